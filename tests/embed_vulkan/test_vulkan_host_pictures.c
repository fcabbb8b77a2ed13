// What troupe draws into a host's pass.
#include "conformance/random_scene.h"
#include "embed_vulkan/engine.h"
#include "embed_vulkan/watch.h"
#include "support/effects.h"

#include <string.h>

static void add_block(trp_scene *scene, trp_rgba color, trp_rect rect, trp_layer layer) {
    trp_actor_desc desc = block_desc(color, rect);
    desc.layer = layer;
    assert_ok(trp_actor_create(scene, &desc, NULL));
}

static void assert_same_as_headless(engine *on, scene_features features) {
    trp_renderer *headless = NULL;
    trp_renderer_desc desc = stage_renderer_desc(TRP_BACKEND_VULKAN);
    desc.cache.page_side = 256;
    assert_ok(trp_renderer_create(&desc, &headless));
    const scene_recipe recipe = {features, 2, 12, {ENGINE_SIDE, ENGINE_SIDE}, 1};
    random_scene *scenes[2];
    assert_ok(random_scene_create(headless, &recipe, 5, &scenes[0]));
    assert_ok(random_scene_create(on->renderer, &recipe, 5, &scenes[1]));
    assert_ok(trp_scene_set_background(random_scene_handle(scenes[0]), BLACK));
    for (int frame = 0; frame < 3; frame++) {
        trp_picture expected;
        assert_ok(trp_scene_capture(random_scene_handle(scenes[0]), (trp_size){0}, &expected));
        assert_true(trp_renderer_frame_stats(headless).drawn > 0);
        assert_int_equal(picture_difference(engine_show(on, random_scene_handle(scenes[1])), &expected), 0);
        trp_picture_destroy(&expected);
        for (size_t i = 0; i < COUNT_OF(scenes); i++) {
            assert_ok(random_scene_advance(scenes[i], 0.37));
            assert_ok(random_scene_change_actors(scenes[i], 4));
        }
    }
    random_scene_destroy(scenes[0]);
    random_scene_destroy(scenes[1]);
    trp_renderer_destroy(headless);
}

static void any_picture_equals_the_headless_one(void **state) {
    assert_same_as_headless(*state, USE_PACKING | USE_HOLES | USE_CLIPS | USE_FRACTIONS | USE_ROTATION |
                                        USE_TRANSLUCENCY | USE_TINT | USE_FILTERS);
}

static void opaque_pixels_equal_the_headless_ones(void **state) {
    assert_same_as_headless(*state, USE_HOLES | USE_CLIPS | USE_FLIPS);
}

static void a_layer_that_the_hosts_device_sorts_equals_the_headless_one(void **state) {
    const size_t before = watched.indirect_draws;
    assert_same_as_headless(*state, USE_HOLES | USE_CLIPS | USE_Y_SORTING | USE_MOTION | USE_FAMILIES);
    assert_int_equal(watched.indirect_draws - before, 3);
}

// The frames in flight share the sort's buffers.
static void each_frame_in_flight_shows_the_order_of_its_own_time(void **state) {
    engine *on = *state;
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, plain_layer(0, true)));
    add_block(on->scene, RED, (trp_rect){0, 4, 16, 16}, (trp_layer){0});
    trp_actor walker;
    const trp_actor_desc desc = block_desc(BLUE, (trp_rect){0, 0, 16, 16});
    assert_ok(trp_actor_create(on->scene, &desc, &walker));
    const trp_tween walk = {TRP_TWEEN_POSITION, .to.position = {0, 8}, 1, .repeat = TRP_REPEAT_BACK_AND_FORTH};
    assert_ok(trp_actor_tween(on->scene, walker, &walk));
    int shown = 0;
    for (int frame = 0; frame < 9; frame++) {
        const trp_picture *earlier = engine_begin_frame(on);
        if (earlier != NULL) {
            assert_pixel(earlier, 8, 12, shown++ % 2 == 0 ? RED : BLUE);
        }
        engine_draw_views(on, &(trp_view){.scene = on->scene}, 1);
        assert_int_equal(trp_renderer_frame_stats(on->renderer).device_ordered, 2);
        engine_end_frame(on);
        assert_ok(trp_scene_advance(on->scene, 1));
    }
    assert_int_equal(shown, 6);
}

static void every_level_survives_an_srgb_target(void **state) {
    engine *on = *state;
    static trp_rgba texels[ENGINE_SIDE * ENGINE_SIDE];
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        texels[i] = (trp_rgba){(uint8_t)i, (uint8_t)(i / 4), (uint8_t)(255 - i), 255};
    }
    trp_image image;
    assert_ok(trp_image_acquire(
        on->renderer, &(trp_image_desc){.url = "levels", .pixels = {&texels->r, ENGINE_SIDE, ENGINE_SIDE}}, &image));
    const trp_actor_desc desc = corner_desc((trp_source){.image = image}, 0, 0);
    assert_ok(trp_actor_create(on->scene, &desc, NULL));
    assert_memory_equal(engine_show(on, on->scene)->rgba, texels, sizeof texels);
}

static void a_linear_target_gets_linear_light(void **state) {
    engine *on = *state;
    add_block(on->scene, (trp_rgba){128, 188, 255, 255}, (trp_rect){0, 0, 4, 4}, (trp_layer){0});
    on->target.linear = true;
    assert_pixel(engine_show(on, on->scene), 0, 0, (trp_rgba){55, 128, 255, 255});
    on->target.linear = false;
    assert_pixel(engine_show(on, on->scene), 0, 0, (trp_rgba){128, 188, 255, 255});
}

static void multisampling_smooths_a_sprites_edge(void **state) {
    engine *on = *state;
    trp_actor_desc desc = block_desc(WHITE, (trp_rect){0, 0, 4, 4});
    desc.position.x += 0.5F;
    assert_ok(trp_actor_create(on->scene, &desc, NULL));
    const trp_picture *picture = engine_show(on, on->scene);
    assert_pixel(picture, 0, 1, (trp_rgba){128, 128, 128, 255});
    assert_pixel(picture, 1, 1, WHITE);
}

// Each thing drawn starts further right than the one before, and runs to the right edge.
static void the_host_draws_between_ranges_of_layers(void **state) {
    engine *on = *state;
    trp_layer front;
    assert_ok(trp_layer_create(on->scene, plain_layer(5, false), &front));
    add_block(on->scene, BLUE, (trp_rect){12, 0, 20, 8}, front);
    add_block(on->scene, RED, (trp_rect){4, 0, 28, 8}, (trp_layer){0});
    const trp_view views[] = {
        {.scene = on->scene, .has_orders = true, .first_order = INT32_MIN, .last_order = 4},
        {.scene = on->scene, .has_orders = true, .first_order = 5, .last_order = INT32_MAX},
    };
    engine_begin_frame(on);
    assert_ok(trp_vulkan_prepare(on->renderer, &on->target, views, 2));
    engine_begin_pass(on);
    engine_draw_box(on, (trp_rect){0, 0, 32, 8}, WHITE);
    assert_ok(trp_vulkan_draw(on->renderer, on->drawing, 0, 1));
    engine_draw_box(on, (trp_rect){8, 0, 24, 8}, GREEN);
    assert_ok(trp_vulkan_draw(on->renderer, on->drawing, 1, 1));
    engine_draw_box(on, (trp_rect){16, 0, 16, 8}, WHITE);
    engine_end_pass(on);
    engine_end_frame(on);
    const trp_picture *picture = engine_finish(on);
    const trp_rgba expected[] = {WHITE, RED, GREEN, BLUE, WHITE};
    for (int32_t i = 0; i < (int32_t)COUNT_OF(expected); i++) {
        assert_pixel(picture, i * 4, 7, expected[i]);
        assert_pixel(picture, i * 4, 8, BLACK);
    }
    const size_t bytes = sizeof(trp_rgba[ENGINE_SIDE][ENGINE_SIDE]);
    for (size_t i = bytes; i < bytes * on->target.color_count; i++) {
        assert_int_equal(picture->rgba[i], 255);
    }
}

typedef struct wrapping {
    VkFormat format;
    VkImageLayout layout;
    trp_texture_desc desc;
    trp_rgba texel; ///< Of its first row. The second is blue.
} wrapping;

static const trp_picture *show_wrapped(engine *on, const wrapping *how) {
    const trp_rgba texels[] = {how->texel, how->texel, BLUE, BLUE};
    const engine_buffer source = engine_create_buffer(on, sizeof texels);
    memcpy(source.mapped, texels, sizeof texels);
    const engine_image own = engine_create_image(on, how->format, 2, VK_SAMPLE_COUNT_1_BIT, VK_IMAGE_USAGE_SAMPLED_BIT);
    trp_vulkan_texture texture = {own.view, how->layout, how->desc};
    texture.desc.size = (trp_size){2, 2};
    trp_image image;
    assert_ok(trp_vulkan_wrap_texture(on->renderer, &texture, &image));
    const trp_actor_desc desc = corner_desc((trp_source){.image = image}, 0, 0);
    trp_actor actor;
    assert_ok(trp_actor_create(on->scene, &desc, &actor));

    engine_begin_frame(on);
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {2, 2, 1}};
    engine_change_use(on, own.image, USE_NONE, USE_DESTINATION);
    vkCmdCopyBufferToImage(on->commands, source.buffer, own.image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    engine_change_use(on, own.image, USE_DESTINATION,
                      how->layout == VK_IMAGE_LAYOUT_GENERAL ? USE_GENERAL : USE_SAMPLED);
    engine_draw_views(on, &(trp_view){.scene = on->scene}, 1);
    engine_end_frame(on);
    assert_ok(trp_actor_destroy(on->scene, actor));
    assert_ok(trp_image_release(on->renderer, image));
    const trp_picture *picture = engine_finish(on);
    engine_destroy_image(on, own);
    engine_destroy_buffer(on, source);
    return picture;
}

static void a_wrapped_texture_is_read_as_it_is_described(void **state) {
    const wrapping wrappings[] = {
        {VK_FORMAT_R8G8B8A8_UNORM, .texel = {200, 100, 40, 128}},
        {VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_LAYOUT_GENERAL, {.premultiplied = true}, {100, 50, 20, 128}},
        {VK_FORMAT_R8G8B8A8_UNORM, .desc.bottom_first = true, .texel = {200, 100, 40, 128}},
        {VK_FORMAT_R8G8B8A8_SRGB, .desc.linear = true, .texel = {200, 100, 40, 128}},
        {VK_FORMAT_R8G8B8A8_SRGB, .desc = {.linear = true, .premultiplied = true}, .texel = {100, 50, 20, 255}},
    };
    for (const wrapping *how = wrappings; how < wrappings + COUNT_OF(wrappings); how++) {
        const trp_picture *picture = show_wrapped(*state, how);
        assert_pixel(picture, 1, how->desc.bottom_first, (trp_rgba){100, 50, 20, 255});
        assert_pixel(picture, 1, !how->desc.bottom_first, BLUE);
    }
}

static void an_effect_shades_its_layer_even_if_destroyed_once_prepared(void **state) {
    engine *on = *state;
    const trp_effect_desc desc = {
        .spirv = compile_effect("vec4 effect(vec2 texel) { return trp_sample(texel).bgra + trp_parameters[2]; }")};
    trp_layer_desc layer_desc = trp_layer_desc_default();
    layer_desc.parameters[9] = 0.4F;
    assert_ok(trp_effect_create(on->renderer, &desc, &layer_desc.effect));
    trp_layer layer;
    assert_ok(trp_layer_create(on->scene, &layer_desc, &layer));
    add_block(on->scene, RED, (trp_rect){0, 0, 4, 4}, layer);
    engine_begin_frame(on);
    assert_ok(trp_vulkan_prepare(on->renderer, &on->target, &(trp_view){.scene = on->scene}, 1));
    assert_ok(trp_effect_destroy(on->renderer, layer_desc.effect));
    engine_begin_pass(on);
    assert_ok(trp_vulkan_draw(on->renderer, on->drawing, 0, 1));
    engine_end_pass(on);
    engine_end_frame(on);
    assert_pixel(engine_finish(on), 3, 3, (trp_rgba){0, 102, 255, 255});
    assert_pixel(engine_show(on, on->scene), 3, 3, RED);
}

static void the_host_draws_between_the_views_of_a_logical_screen_and_keeps_its_bars(void **state) {
    engine *on = *state;
    trp_layer layers[2] = {0};
    assert_ok(trp_layer_create(on->scene, plain_layer(5, false), &layers[1]));
    add_block(on->scene, RED, (trp_rect){2, -4, 14, 8}, layers[0]);
    add_block(on->scene, BLUE, (trp_rect){6, -4, 10, 8}, layers[1]);
    const trp_view views[] = {{on->scene, .layers = &layers[0], 1}, {on->scene, .layers = &layers[1], 1}};
    for (int pixelated = 0; pixelated < 2; pixelated++) {
        const trp_logical_screen logical = {{16, 8}, .pixelated = pixelated};
        assert_ok(trp_renderer_set_logical_screen(on->renderer, &logical));
        engine_begin_frame(on);
        assert_ok(trp_vulkan_prepare(on->renderer, &on->target, views, 2));
        assert_ok(trp_renderer_set_logical_screen(on->renderer, NULL));
        engine_begin_pass(on);
        engine_draw_box(on, (trp_rect){0, 0, 32, 32}, WHITE);
        assert_ok(trp_vulkan_draw(on->renderer, on->drawing, 0, 1));
        engine_draw_box(on, (trp_rect){8, 8, 24, 8}, GREEN);
        assert_ok(trp_vulkan_draw(on->renderer, on->drawing, 1, 1));
        engine_end_pass(on);
        engine_end_frame(on);
        const trp_picture *picture = engine_finish(on);
        const trp_rgba expected[] = {WHITE, RED, GREEN, BLUE};
        for (int32_t i = 0; i < (int32_t)COUNT_OF(expected); i++) {
            assert_pixel(picture, i * 4, 7, WHITE);
            assert_pixel(picture, i * 4, 8, expected[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ENGINE(any_picture_equals_the_headless_one, .depth = true),
        ON_ENGINE(any_picture_equals_the_headless_one, .dynamic = true),
        ON_ENGINE(opaque_pixels_equal_the_headless_ones, .multisampled = true),
        ON_ENGINE(opaque_pixels_equal_the_headless_ones, .srgb = true),
        ON_ENGINE(a_layer_that_the_hosts_device_sorts_equals_the_headless_one, .ordering = TRP_ORDERING_DEVICE),
        ON_ENGINE(each_frame_in_flight_shows_the_order_of_its_own_time, .dynamic = true, .secondary = true,
                  .ordering = TRP_ORDERING_DEVICE),
        ON_ENGINE(every_level_survives_an_srgb_target, .srgb = true),
        ON_ENGINE(a_linear_target_gets_linear_light, .dynamic = false),
        ON_ENGINE(multisampling_smooths_a_sprites_edge, .multisampled = true),
        ON_ENGINE(the_host_draws_between_ranges_of_layers, .depth = true, .two_colors = true),
        ON_ENGINE(the_host_draws_between_ranges_of_layers, .dynamic = true, .secondary = true, .two_colors = true),
        ON_ENGINE(the_host_draws_between_the_views_of_a_logical_screen_and_keeps_its_bars, .srgb = true),
        ON_ENGINE(the_host_draws_between_the_views_of_a_logical_screen_and_keeps_its_bars, .dynamic = true,
                  .secondary = true),
        ON_ENGINE(a_wrapped_texture_is_read_as_it_is_described, .dynamic = false),
        ON_ENGINE(an_effect_shades_its_layer_even_if_destroyed_once_prepared, .srgb = true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
