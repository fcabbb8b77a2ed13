// A host's mistakes, and running out of memory, get an error and leave the renderer usable.
#include "embed_vulkan/engine.h"
#include "embed_vulkan/watch.h"

static void add_block(trp_scene *scene) {
    const trp_actor_desc desc = block_desc(RED, (trp_rect){0, 0, 4, 4});
    assert_ok(trp_actor_create(scene, &desc, NULL));
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_nothing(VkInstance instance, const char *name) {
    (void)instance;
    (void)name;
    return NULL;
}

static void a_host_that_is_incomplete_or_too_old_is_refused(void **state) {
    const engine *on = *state;
    trp_renderer *renderer = NULL;
    assert_fails(trp_vulkan_create_renderer(NULL, NULL, &renderer), TRP_ERROR_ARGUMENT, "host");
    assert_fails(trp_vulkan_create_renderer(&on->host, NULL, NULL), TRP_ERROR_ARGUMENT, "renderer");
    trp_vulkan_host hosts[] = {on->host, on->host, on->host, on->host};
    hosts[0].device = VK_NULL_HANDLE;
    hosts[1].api_version = VK_API_VERSION_1_0;
    hosts[2].queue_family = 99;
    hosts[3].get_instance_proc_addr = find_nothing;
    assert_fails(trp_vulkan_create_renderer(&hosts[0], NULL, &renderer), TRP_ERROR_ARGUMENT, "device");
    assert_fails(trp_vulkan_create_renderer(&hosts[1], NULL, &renderer), TRP_ERROR_NO_DEVICE, "is 1.0, and 1.1");
    assert_fails(trp_vulkan_create_renderer(&hosts[2], NULL, &renderer), TRP_ERROR_ARGUMENT, "queue_family 99");
    assert_fails(trp_vulkan_create_renderer(&hosts[3], NULL, &renderer), TRP_ERROR_ARGUMENT, "no functions");
    assert_null(renderer);
}

static void a_renderer_of_another_kind_is_refused(void **state) {
    engine *on = *state;
    trp_renderer *renderers[2] = {NULL};
    assert_ok(trp_renderer_create(&(trp_renderer_desc){.backend = TRP_BACKEND_NULL}, &renderers[0]));
    VkCommandBuffer commands = on->frames[0].commands;
    for (size_t i = 0; i < COUNT_OF(renderers); i++) {
        const trp_result results[] = {
            trp_vulkan_begin_frame(renderers[i], commands),
            trp_vulkan_drop_frame(renderers[i]),
            trp_vulkan_prepare(renderers[i], &on->target, &(trp_view){.scene = on->scene}, 1),
            trp_vulkan_draw(renderers[i], commands, 0, 0),
            trp_vulkan_forget_render_pass(renderers[i], on->target.render_pass),
            trp_vulkan_wrap_texture(renderers[i], &(trp_vulkan_texture){0}, &(trp_image){0}),
            trp_vulkan_set_host(renderers[i], NULL),
        };
        for (size_t call = 0; call < COUNT_OF(results); call++) {
            assert_fails(results[call], TRP_ERROR_ARGUMENT, "trp_vulkan_create_renderer");
        }
    }
    trp_renderer_destroy(renderers[0]);
}

static void calls_out_of_turn_are_refused(void **state) {
    engine *on = *state;
    add_block(on->scene);
    const trp_view views[] = {{.scene = on->scene}, {.scene = on->scene}};
    trp_image target;
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {1, 1}}, &target));
    assert_fails(trp_vulkan_prepare(on->renderer, &on->target, views, 1), TRP_ERROR_ARGUMENT, "trp_vulkan_begin_frame");
    assert_fails(trp_renderer_draw_into(on->renderer, target, views, 1), TRP_ERROR_ARGUMENT, "trp_vulkan_begin_frame");
    assert_fails(trp_vulkan_drop_frame(on->renderer), TRP_ERROR_ARGUMENT, "trp_vulkan_begin_frame");
    assert_fails(trp_vulkan_begin_frame(on->renderer, VK_NULL_HANDLE), TRP_ERROR_ARGUMENT, "commands");
    assert_fails(trp_scene_draw(on->scene), TRP_ERROR_UNSUPPORTED, "trp_vulkan_draw");
    assert_fails(trp_scene_capture(on->scene, (trp_size){0}, &(trp_picture){0}), TRP_ERROR_UNSUPPORTED, "");
    assert_fails(trp_renderer_finish(on->renderer), TRP_ERROR_UNSUPPORTED, "");

    engine_begin_frame(on);
    assert_fails(trp_vulkan_draw(on->renderer, on->commands, 0, 1), TRP_ERROR_ARGUMENT, "0 are prepared");
    assert_ok(trp_vulkan_prepare(on->renderer, &on->target, views, 2));
    assert_fails(trp_vulkan_draw(on->renderer, on->commands, 1, 2), TRP_ERROR_ARGUMENT, "2 are prepared");
    assert_fails(trp_vulkan_draw(on->renderer, on->commands, 1, SIZE_MAX), TRP_ERROR_ARGUMENT, "2 are prepared");
    assert_fails(trp_vulkan_draw(on->renderer, on->commands, 3, 0), TRP_ERROR_ARGUMENT, "2 are prepared");
    assert_fails(trp_vulkan_draw(on->renderer, VK_NULL_HANDLE, 0, 1), TRP_ERROR_ARGUMENT, "commands");
    assert_ok(trp_renderer_draw_into(on->renderer, target, views, 1));
    assert_fails(trp_vulkan_draw(on->renderer, on->commands, 0, 1), TRP_ERROR_ARGUMENT, "0 are prepared");
    assert_ok(trp_vulkan_prepare(on->renderer, &on->target, views, 2));
    engine_end_frame(on);
    engine_begin_frame(on);
    assert_fails(trp_vulkan_draw(on->renderer, on->commands, 0, 1), TRP_ERROR_ARGUMENT, "0 are prepared");
    engine_end_frame(on);
    assert_pixel(engine_show(on, on->scene), 0, 0, RED);
}

static void a_target_or_texture_that_cannot_be_used_is_refused(void **state) {
    engine *on = *state;
    const trp_view view = {.scene = on->scene};
    static const VkFormat formats[9] = {VK_FORMAT_R32_UINT, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM};
    static const struct {
        trp_vulkan_target target;
        trp_result result;
        const char *text;
    } cases[] = {
        {{.color_count = 1}, TRP_ERROR_ARGUMENT, "color_formats"},
        {{.color_formats = formats}, TRP_ERROR_ARGUMENT, "color_formats"},
        {{.color_formats = formats, .color_count = 9}, TRP_ERROR_ARGUMENT, "color_formats"},
        {{.color_formats = formats, .color_count = 1}, TRP_ERROR_UNSUPPORTED, "cannot blend"},
        {{.color_formats = formats + 3, .color_count = 1}, TRP_ERROR_UNSUPPORTED, "cannot blend"},
        {{.color_formats = formats + 1, .color_count = 2}, TRP_ERROR_UNSUPPORTED, "independent_blend"},
        {{.color_formats = formats + 1, .color_count = 1, .samples = 5}, TRP_ERROR_ARGUMENT, "5 samples"},
        {{.color_formats = formats + 1, .color_count = 1, .samples = 128}, TRP_ERROR_ARGUMENT, "128 samples"},
    };
    engine_begin_frame(on);
    assert_fails(trp_vulkan_prepare(on->renderer, NULL, &view, 1), TRP_ERROR_ARGUMENT, "target");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(trp_vulkan_prepare(on->renderer, &cases[i].target, &view, 1), cases[i].result, cases[i].text);
    }
    engine_end_frame(on);
    trp_image image;
    trp_vulkan_texture texture = {.desc.size = {1, 1}};
    assert_fails(trp_vulkan_wrap_texture(on->renderer, NULL, &image), TRP_ERROR_ARGUMENT, "texture");
    assert_fails(trp_vulkan_wrap_texture(on->renderer, &texture, &image), TRP_ERROR_ARGUMENT, "view");
    texture = (trp_vulkan_texture){.view = on->frames[0].colors[0].view};
    assert_fails(trp_vulkan_wrap_texture(on->renderer, &texture, &image), TRP_ERROR_ARGUMENT, "0 x 0");
}

// A new renderer's first frame, in which one request is refused. Returns whether it got as far as that request.
static bool survives(engine *on, atomic_size_t *requests, atomic_size_t *failing, size_t nth) {
    trp_renderer_destroy(on->renderer);
    const trp_renderer_desc desc = {.size = {ENGINE_SIDE, ENGINE_SIDE},
                                    .loading = TRP_LOADING_INLINE,
                                    .cache.page_side = 64,
                                    .allocator = meter_allocator(&on->memory)};
    *failing = *requests + nth;
    if (trp_vulkan_create_renderer(&on->host, &desc, &on->renderer) != TRP_OK) {
        assert_int_equal(on->driver_blocks, 0);
        assert_ok(trp_vulkan_create_renderer(&on->host, &desc, &on->renderer));
    }
    const size_t left = *failing > *requests ? *failing - *requests : 0;
    *failing = 0;
    assert_ok(trp_scene_create(on->renderer, NULL, &on->scene));
    add_block(on->scene);
    assert_ok(trp_scene_wait(on->scene, 60));
    *failing = left > 0 ? *requests + left : 0;
    engine_begin_frame(on);
    const trp_result result = trp_vulkan_prepare(on->renderer, &on->target, &(trp_view){.scene = on->scene}, 1);
    assert_true(result == TRP_OK || result == TRP_ERROR_OUT_OF_MEMORY);
    const size_t before = *requests;
    engine_begin_pass(on);
    assert_int_equal(trp_vulkan_draw(on->renderer, on->drawing, 0, 1), result == TRP_OK ? TRP_OK : TRP_ERROR_ARGUMENT);
    engine_end_pass(on);
    engine_end_frame(on);
    assert_int_equal(*requests, before);
    const bool reached = *requests >= *failing;
    *failing = 0;
    assert_pixel(engine_show(on, on->scene), 0, 0, RED);
    return reached;
}

static void only_preparing_takes_memory_and_may_fail_to(void **state) {
    engine *on = *state;
    size_t nth = 1;
    while (survives(on, &on->memory.requests, &on->memory.fail_at, nth)) {
        nth++;
    }
    assert_true(nth > 20);
    for (nth = 1; survives(on, &watched.allocations, &watched.failing_allocation, nth);) {
        nth++;
    }
    assert_true(nth > 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ENGINE(a_host_that_is_incomplete_or_too_old_is_refused, .dynamic = false),
        ON_ENGINE(a_renderer_of_another_kind_is_refused, .dynamic = false),
        ON_ENGINE(calls_out_of_turn_are_refused, .dynamic = false),
        ON_ENGINE(a_target_or_texture_that_cannot_be_used_is_refused, .dynamic = true),
        ON_ENGINE(only_preparing_takes_memory_and_may_fail_to, .dynamic = false),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
