// Drawing on a device that has the specification's least limits, and a discrete card's memory.
#include "embed_vulkan/churn.h"
#include "support/least_vulkan.h"

#include <stdlib.h>

enum { LEAST_SIDE = 4096, LEAST_TEXELS = 65536 };

static void validation_enforces_the_lowered_limits(void **state) {
    engine *on = *state;
    const VkPushConstantRange range = {VK_SHADER_STAGE_VERTEX_BIT, 0, 128};
    const VkDescriptorSetLayoutCreateInfo empty = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
    VkDescriptorSetLayout set = VK_NULL_HANDLE;
    assert_vk(vkCreateDescriptorSetLayout(on->host.device, &empty, NULL, &set));
    const VkDescriptorSetLayout sets[] = {set, set, set, set, set};
    for (uint32_t count = 4; count <= 5; count++) {
        const VkPipelineLayoutCreateInfo info = {
            VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, count, sets, 1, &range};
        VkPipelineLayout layout = VK_NULL_HANDLE;
        (void)vkCreatePipelineLayout(on->host.device, &info, NULL, &layout);
        vkDestroyPipelineLayout(on->host.device, layout, NULL);
        assert_int_equal(atomic_exchange(&on->messages, 0), count - 4);
    }
    vkDestroyDescriptorSetLayout(on->host.device, set, NULL);
}

static void a_busy_hosts_frames_come_out_right(void **state) {
    churn(*state, 40, 0);
}

static void a_scene_with_more_actors_than_a_buffer_holds_is_drawn_whole(void **state) {
    engine *on = *state;
    const size_t count = LEAST_TEXELS + 1;
    trp_actor_desc *descs = malloc(count * sizeof *descs);
    assert_non_null(descs);
    descs[0] = block_desc(WHITE, (trp_rect){0, 0, 1, 1});
    // Added light hides nothing, so none of them can be left out.
    descs[0].blend = TRP_BLEND_ADD;
    for (size_t i = 1; i < count; i++) {
        descs[i] = descs[0];
        descs[i].position.x += i + 2 < count ? 1 : (float)(count - i + 1);
    }
    assert_ok(trp_actors_create(on->scene, descs, 0, count, NULL));
    free(descs);
    const trp_picture *picture = engine_show(on, on->scene);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_causes[TRP_CAUSE_BUFFER], 1);
    for (int32_t x = 0; x < 5; x++) {
        assert_pixel(picture, x, 0, x < 4 ? WHITE : BLACK);
    }
}

static void images_targets_and_captures_hold_to_the_least_side(void **state) {
    stage *on = *state;
    assert_int_equal(trp_renderer_device(on->renderer)->max_image_side, LEAST_SIDE);
    trp_image target;
    assert_fails(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {LEAST_SIDE + 1, 1}}, &target),
                 TRP_ERROR_LIMIT, "4096");
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {LEAST_SIDE, 1}}, &target));
    add_actor(on, corner_desc((trp_source){.url = solid_path(RED, LEAST_SIDE, 1)}, 0, 0));
    assert_ok(trp_renderer_draw_into(on->renderer, target, &(trp_view){.scene = on->scene}, 1));
    add_actor(on, corner_desc((trp_source){.image = target}, 2, 1));
    assert_ok(trp_scene_capture(on->scene, (trp_size){LEAST_SIDE + 3, 2}, &on->picture));
    assert_pixel(&on->picture, LEAST_SIDE + 1, 1, RED);
    assert_pixel(&on->picture, LEAST_SIDE + 2, 1, CLEAR);
    assert_ok(trp_image_release(on->renderer, target));
}

int main(void) {
    use_least_vulkan_limits();
    const struct CMUnitTest tests[] = {
        ON_ENGINE(validation_enforces_the_lowered_limits, .dynamic = false),
        ON_ENGINE(a_busy_hosts_frames_come_out_right, .multisampled = true, .depth = true),
        ON_ENGINE(a_scene_with_more_actors_than_a_buffer_holds_is_drawn_whole, .dynamic = false),
        TEST_ON(TRP_BACKEND_VULKAN, images_targets_and_captures_hold_to_the_least_side, stage_open, stage_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
