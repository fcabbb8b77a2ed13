// Tint, opacity, blend modes and filters.
#include "support/files.h"
#include "support/props.h"

static const trp_rect patch = {0, 0, 4, 4};

static void tint_multiplies_colour_and_leaves_alpha(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, block_desc((trp_rgba){200, 100, 255, 255}, patch));
    assert_ok(trp_actor_set_tint(on->scene, actor, (trp_rgb){51, 255, 0}));
    assert_pixel(stage_capture(on), 1, 1, (trp_rgba){40, 100, 0, 255});
}

static void added_colour_follows_the_tint_and_spares_what_is_transparent(void **state) {
    stage *on = *state;
    const trp_rgba pixels[] = {{200, 100, 0, 255}, {255, 255, 255, 0}, {255, 255, 255, 102}};
    trp_actor_desc desc = corner_desc((trp_source){.url = write_png("flash.png", 3, 1, pixels)}, 0, 0);
    desc.tint = (trp_rgb){51, 255, 255};
    desc.added = (trp_rgb){100, 200, 30};
    add_actor(on, desc);
    assert_ok(trp_scene_set_background(on->scene, BLACK));
    assert_pixel(stage_capture(on), 0, 0, (trp_rgba){140, 255, 30, 255});
    assert_pixel(&on->picture, 1, 0, BLACK);
    assert_pixel(&on->picture, 2, 0, (trp_rgba){60, 102, 102, 255});
}

static void opacity_multiplies_everything_and_is_clamped(void **state) {
    stage *on = *state;
    trp_actor_desc desc = block_desc(RED, patch);
    desc.added = (trp_rgb){0, 0, 255};
    const trp_actor actor = add_actor(on, desc);
    assert_ok(trp_actor_set_opacity(on->scene, actor, 0.4F));
    assert_pixel(stage_capture(on), 1, 1, (trp_rgba){255, 0, 255, 102});
    assert_ok(trp_actor_set_opacity(on->scene, actor, 7));
    assert_pixel(stage_capture(on), 1, 1, (trp_rgba){255, 0, 255, 255});
    assert_near(actor_info(on, actor).opacity, 1, 0);
    assert_ok(trp_actor_set_opacity(on->scene, actor, -7));
    assert_covers(on, 0, 0, 0, 0);
}

static void each_blend_mode_follows_its_equation_on_stored_values(void **state) {
    stage *on = *state;
    // Premultiplied, the source is (0.4, 0.2, 0, 0.4) and the destination (0.8, 0.4, 0.2, 1).
    const trp_rgba expected[] = {
        [TRP_BLEND_NORMAL] = {224, 112, 31, 255},
        [TRP_BLEND_ADD] = {255, 153, 51, 255},
        [TRP_BLEND_MULTIPLY] = {204, 82, 31, 255},
        [TRP_BLEND_SCREEN] = {224, 133, 51, 255},
    };
    assert_ok(trp_scene_set_background(on->scene, (trp_rgba){204, 102, 51, 255}));
    const trp_actor actor = add_actor(on, block_desc((trp_rgba){255, 128, 0, 102}, patch));
    for (trp_blend blend = TRP_BLEND_NORMAL; blend <= TRP_BLEND_SCREEN; blend++) {
        assert_ok(trp_actor_set_blend(on->scene, actor, blend));
        assert_pixel(stage_capture(on), 1, 1, expected[blend]);
    }
}

static void each_blend_mode_follows_its_equation_in_alpha(void **state) {
    stage *on = *state;
    const uint8_t expected[] = {163, 102, 102, 163};
    assert_ok(trp_scene_set_background(on->scene, (trp_rgba){0, 0, 0, 102}));
    const trp_actor actor = add_actor(on, block_desc((trp_rgba){0, 0, 0, 102}, patch));
    for (trp_blend blend = TRP_BLEND_NORMAL; blend <= TRP_BLEND_SCREEN; blend++) {
        assert_ok(trp_actor_set_blend(on->scene, actor, blend));
        assert_pixel(stage_capture(on), 1, 1, (trp_rgba){0, 0, 0, expected[blend]});
    }
}

static void added_light_survives_on_transparency(void **state) {
    stage *on = *state;
    trp_actor_desc desc = block_desc((trp_rgba){204, 102, 0, 255}, patch);
    desc.blend = TRP_BLEND_ADD;
    add_actor(on, desc);
    assert_pixel(stage_capture(on), 1, 1, (trp_rgba){255, 128, 0, 204});
    assert_pixel(&on->picture, 9, 9, CLEAR);
}

static void the_background_has_straight_alpha(void **state) {
    stage *on = *state;
    assert_ok(trp_scene_set_background(on->scene, (trp_rgba){255, 100, 0, 153}));
    assert_pixel(stage_capture(on), 127, 127, (trp_rgba){255, 100, 0, 153});
}

static void a_transparent_texels_colour_never_fringes(void **state) {
    stage *on = *state;
    const trp_rgba pixels[] = {RED, {0, 255, 0, 0}};
    trp_actor_desc desc = corner_desc((trp_source){.url = write_png("fringe.png", 2, 1, pixels)}, 0, 0);
    desc.scale = (trp_vec2){5, 5};
    desc.filter = TRP_FILTER_LINEAR;
    add_actor(on, desc);
    assert_pixel(stage_capture(on), 5, 2, (trp_rgba){255, 0, 0, 102});
}

static void nearest_steps_linear_ramps_and_pixel_art_smooths_one_pixel(void **state) {
    stage *on = *state;
    const trp_rgba pixels[] = {BLACK, WHITE};
    const uint8_t expected[][10] = {
        [TRP_FILTER_NEAREST] = {0, 0, 0, 0, 0, 255, 255, 255, 255, 255},
        [TRP_FILTER_LINEAR] = {0, 0, 0, 38, 89, 140, 191, 242, 255, 255},
        [TRP_FILTER_PIXEL_ART] = {0, 0, 0, 0, 0, 191, 255, 255, 255, 255},
    };
    trp_actor_desc desc = corner_desc((trp_source){.url = write_png("edge.png", 2, 1, pixels)}, 0.25F, 0);
    desc.scale = (trp_vec2){5, 5};
    const trp_actor actor = add_actor(on, desc);
    for (trp_filter filter = TRP_FILTER_NEAREST; filter <= TRP_FILTER_PIXEL_ART; filter++) {
        assert_ok(trp_actor_set_filter(on->scene, actor, filter));
        assert_covers(on, 0, 0, 10, 5);
        for (int32_t x = 0; x < 10; x++) {
            const uint8_t grey = expected[filter][x];
            assert_pixel(&on->picture, x, 2, (trp_rgba){grey, grey, grey, 255});
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(tint_multiplies_colour_and_leaves_alpha),
        ON_EACH(added_colour_follows_the_tint_and_spares_what_is_transparent),
        ON_EACH(opacity_multiplies_everything_and_is_clamped),
        ON_EACH(each_blend_mode_follows_its_equation_on_stored_values),
        ON_EACH(each_blend_mode_follows_its_equation_in_alpha),
        ON_EACH(added_light_survives_on_transparency),
        ON_EACH(the_background_has_straight_alpha),
        ON_EACH(a_transparent_texels_colour_never_fringes),
        ON_EACH(nearest_steps_linear_ramps_and_pixel_art_smooths_one_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
