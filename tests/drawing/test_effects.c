// Effects on layers.
#include "support/effects.h"
#include "support/rig.h"
#include <math.h>
#include <string.h>

static const char UNCHANGED[] = "vec4 effect(vec2 texel) { return trp_sample(texel); }";
static const char PAINT[] = "vec4 effect(vec2 texel) { return trp_parameters[2]; }";

static trp_effect make_effect(trp_renderer *renderer, const char *glsl, int32_t margin) {
    trp_effect effect = {0};
    assert_ok(trp_effect_create(renderer, &(trp_effect_desc){.glsl = glsl, .margin = margin}, &effect));
    return effect;
}

// PAINT fills the layer's quads with `color`.
static trp_layer_desc painted(trp_effect effect, int32_t order, trp_rgba color) {
    trp_layer_desc desc = *plain_layer(order, false);
    const uint8_t channels[] = {color.r, color.g, color.b, color.a};
    for (size_t i = 0; i < 4; i++) {
        desc.parameters[8 + i] = (float)channels[i] / 255;
    }
    desc.effect = effect;
    return desc;
}

static void paint_first_layer(trp_scene *scene, trp_effect effect, trp_rgba color) {
    const trp_layer_desc desc = painted(effect, 0, color);
    assert_ok(trp_layer_set(scene, (trp_layer){0}, &desc));
}

static void an_effect_that_only_samples_changes_no_pixel(void **state) {
    stage *on = *state;
    for (uint32_t i = 0; i < 12; i++) {
        trp_actor_desc desc = corner_desc((trp_source){.url = reel_path()}, 0, 0);
        desc.source.rect = (trp_rect){(int32_t)i, 1, 9, 7};
        const uint32_t row = i / 4;
        desc.position = (trp_vec2){(float)(20 + i % 4 * 28), (float)(20 + row * 36)};
        desc.scale = (trp_vec2){i % 2 == 0 ? 2 : -1, 3};
        desc.tint = (trp_rgb){255, 200, (uint8_t)(20 * i)};
        desc.opacity = i % 3 == 0 ? 0.5F : 1;
        add_actor(on, desc);
    }
    trp_picture plain = take_picture(on);
    const trp_effect effect = make_effect(on->renderer, UNCHANGED, 3);
    paint_first_layer(on->scene, effect, CLEAR);
    assert_looks_like(on, &plain);
    assert_ok(trp_effect_destroy(on->renderer, effect));
    trp_picture_destroy(&plain);
}

static void an_effect_knows_its_place_in_the_untrimmed_frame_and_on_the_target(void **state) {
    stage *on = *state;
    const trp_frame_desc frame = {.rect = {0, 0, 6, 4}, .turn = TRP_TURN_90, .trim = {3, 5}, .size = {20, 30}};
    trp_sheet *sheet = kept_sheet(&(trp_sheet_desc){&(trp_image_desc){.url = reel_path()}, 1, &frame, 1});
    add_actor(on, corner_desc((trp_source){.sheet = sheet}, 40, 50));
    const trp_effect effect = make_effect(on->renderer,
                                          "vec4 effect(vec2 texel) {\n"
                                          "    vec2 values = trp_parameters[2].r > 0.5 ? texel : trp_parameters[2].g > "
                                          "0.5 ? trp_pixel() : trp_frame_size();\n"
                                          "    return vec4(floor(values) / 255.0, 0.0, 1.0);\n"
                                          "}",
                                          1);
    paint_first_layer(on->scene, effect, RED);
    assert_covers(on, 42, 54, 6, 8);
    assert_pixel(&on->picture, 42, 54, (trp_rgba){2, 4, 0, 255});
    assert_pixel(&on->picture, 47, 61, (trp_rgba){7, 11, 0, 255});
    paint_first_layer(on->scene, effect, GREEN);
    assert_pixel(stage_capture(on), 47, 61, (trp_rgba){47, 61, 0, 255});
    paint_first_layer(on->scene, effect, BLUE);
    assert_pixel(stage_capture(on), 47, 61, (trp_rgba){20, 30, 0, 255});
    uint64_t shaded = 0;
    assert_ok(trp_view_count_pixels(&(trp_view){.scene = on->scene}, NULL, &shaded));
    assert_int_equal(shaded, 6 * 8);
    assert_ok(trp_effect_destroy(on->renderer, effect));
}

static void each_layer_has_its_own_parameters_and_keeps_its_place_in_the_order(void **state) {
    stage *on = *state;
    const trp_effect effect = make_effect(on->renderer, PAINT, 0);
    const trp_layer_desc layers[] = {*plain_layer(1, false), *plain_layer(2, false), painted(effect, 3, RED),
                                     painted(effect, 4, GREEN), *plain_layer(5, false)};
    trp_actor_desc block = {0};
    for (int32_t i = 0; i < (int32_t)COUNT_OF(layers); i++) {
        block = block_desc(WHITE, (trp_rect){i * 2, 0, 8, 2});
        assert_ok(trp_layer_create(on->scene, &layers[i], &block.layer));
        add_actor(on, block);
    }
    const trp_rgba expected[] = {WHITE, WHITE, RED, GREEN, WHITE};
    stage_capture(on);
    for (int32_t i = 0; i < (int32_t)COUNT_OF(layers); i++) {
        assert_pixel(&on->picture, i * 2, 0, expected[i]);
    }
    assert_int_equal(draw_stats(on).draw_calls, 4);
    assert_int_equal(draw_stats(on).draw_causes[TRP_CAUSE_EFFECT], 3);

    assert_ok(trp_effect_destroy(on->renderer, effect));
    assert_pixel(stage_capture(on), 4, 0, WHITE);
    assert_int_equal(draw_stats(on).draw_calls, 1);
    assert_fails(trp_layer_set(on->scene, block.layer, &layers[2]), TRP_ERROR_DISPOSED, "effect");
    assert_fails(trp_effect_destroy(on->renderer, effect), TRP_ERROR_DISPOSED, "effect");
}

static void a_margin_shows_when_its_sprite_is_out_of_view_or_hidden(void **state) {
    rig *on = *state;
    on->desc.occlusion = TRP_OCCLUSION_ON;
    rig_start(on);
    const trp_source square = {.url = solid_path(WHITE, 4, 4)};
    rig_show(on, square, -30, 10);
    rig_show(on, square, 80, 80);
    trp_actor_desc cover = corner_desc((trp_source){.url = solid_path(BLUE, 8, 8)}, 78, 78);
    assert_ok(trp_layer_create(on->scene, plain_layer(1, false), &cover.layer));
    assert_ok(trp_actor_create(on->scene, &cover, NULL));
    assert_pixel(rig_capture(on), 1, 10, CLEAR);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).drawn, 1);

    paint_first_layer(on->scene, make_effect(on->renderer, PAINT, 28), RED);
    assert_pixel(rig_capture(on), 1, 10, RED);
    assert_pixel(&on->picture, 2, 10, CLEAR);
    assert_pixel(&on->picture, 77, 80, RED);
    assert_pixel(&on->picture, 80, 80, BLUE);
}

static void a_sprite_with_an_effect_hides_nothing_and_survives_a_lost_device(void **state) {
    rig *on = *state;
    on->desc.occlusion = TRP_OCCLUSION_ON;
    rig_start(on);
    rig_show(on, (trp_source){.url = solid_path(BLUE, 4, 4)}, 2, 2);
    trp_actor_desc ghost = corner_desc((trp_source){.url = solid_path(WHITE, 8, 8)}, 0, 0);
    const trp_layer_desc faint = painted(make_effect(on->renderer, PAINT, 0), 1, (trp_rgba){128, 0, 0, 128});
    assert_ok(trp_layer_create(on->scene, &faint, &ghost.layer));
    assert_ok(trp_actor_create(on->scene, &ghost, NULL));
    for (int round = 0; round < 2; round++) {
        assert_pixel(rig_capture(on), 3, 3, (trp_rgba){128, 0, 127, 255});
        on->device.lost = true;
    }
    assert_int_equal(on->device.opens, 2);
}

static void a_compile_error_comes_back_with_the_users_line(void **state) {
    trp_renderer *renderer = ((stage *)*state)->renderer;
    trp_effect effect = {0};
    trp_effect_desc desc = {"vec4 effect(vec2 texel) {\n\n    return glitter;\n}", .name = "shine.glsl"};
    assert_fails(trp_effect_create(renderer, &desc, &effect), TRP_ERROR_FORMAT, "shine.glsl: ");
    assert_contains(trp_error_message(), "glitter");
    assert_true(strstr(trp_error_message(), ":3") != NULL || strstr(trp_error_message(), "(3)") != NULL);
    desc.glsl = "vec4 another(vec2 texel) { return vec4(0.0); }";
    assert_fails(trp_effect_create(renderer, &desc, &effect), TRP_ERROR_FORMAT, "effect");
    assert_int_equal(effect.id, 0);
}

static void an_effect_needs_code_and_a_margin_within_the_limit(void **state) {
    const rig *on = rig_start(*state);
    trp_effect effect = make_effect(on->renderer, PAINT, TRP_MAX_EFFECT_MARGIN);
    assert_fails(
        trp_effect_create(on->renderer, &(trp_effect_desc){PAINT, .margin = TRP_MAX_EFFECT_MARGIN + 1}, &effect),
        TRP_ERROR_LIMIT, "TRP_MAX_EFFECT_MARGIN");
    assert_fails(trp_effect_create(on->renderer, &(trp_effect_desc){PAINT, .margin = -1}, &effect), TRP_ERROR_ARGUMENT,
                 "margin");
    assert_fails(trp_effect_create(on->renderer, &(trp_effect_desc){0}, &effect), TRP_ERROR_ARGUMENT, "glsl or spirv");
    assert_fails(trp_effect_create(on->renderer, &(trp_effect_desc){.spirv.size = 4}, &effect), TRP_ERROR_ARGUMENT,
                 "spirv");
    trp_layer_desc layer = painted(effect, 0, RED);
    layer.parameters[TRP_EFFECT_PARAMETERS - 1] = NAN;
    assert_fails(trp_layer_set(on->scene, (trp_layer){0}, &layer), TRP_ERROR_ARGUMENT, "parameter 11");
}

int main(void) {
    need_glsl_compiler();
    const struct CMUnitTest tests[] = {
        ON_DRIVERS(an_effect_that_only_samples_changes_no_pixel),
        ON_DRIVERS(an_effect_knows_its_place_in_the_untrimmed_frame_and_on_the_target),
        ON_DRIVERS(each_layer_has_its_own_parameters_and_keeps_its_place_in_the_order),
        RIG_DRIVERS(a_margin_shows_when_its_sprite_is_out_of_view_or_hidden),
        RIG_DRIVERS(a_sprite_with_an_effect_hides_nothing_and_survives_a_lost_device),
        ON_DRIVERS(a_compile_error_comes_back_with_the_users_line),
        RIG_NULL(an_effect_needs_code_and_a_margin_within_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
