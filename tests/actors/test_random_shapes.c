// Shapes, clip rectangles and masks against the oracle: the scenes of `troupe check` that have them, with other seeds
// and a stricter tolerance, and scenes that each dwell on one rule. TROUPE_TEST_SEEDS asks for more of them.
#include "comparison.h"

enum {
    STILL = USE_ORDER | USE_FLIPS | USE_FRACTIONS | USE_ROTATION | USE_TINT,
    ALL_SHAPES = WITH_SHAPES | WITH_SMOOTH_EDGES | WITH_SUBMITTED,
    ALL_CLIPPING = WITH_CLIP_RECTS | WITH_MASKS,
};

static void compare_recipe(const stage *on, scene_recipe recipe, size_t percent_checked) {
    compare_with_oracle(on, &(conformance_scene){.recipe = recipe, .page_side = 256}, percent_checked);
}

static void shapes_among_moving_sprites_match(void **state) {
    compare_with_oracle(*state, find_conformance_scene("shapes"), 80);
}

static void a_centre_on_a_hard_edge_takes_what_is_right_of_it_or_below_it(void **state) {
    compare_with_oracle(*state, find_conformance_scene("shapes-ties"), 80);
}

static void clipped_and_masked_layers_and_families_match(void **state) {
    compare_with_oracle(*state, find_conformance_scene("clipping"), 80);
}

static void translucent_fills_and_joins_are_blended_once(void **state) {
    compare_recipe(*state, (scene_recipe){STILL | USE_TRANSLUCENCY, 1, 120, {224, 160}, 1, 1, ALL_SHAPES}, 80);
}

static void a_camera_snaps_upright_rectangles_and_circles_and_the_masks_made_of_them(void **state) {
    const scene_features features = (STILL & ~USE_ROTATION) | USE_SNAPPING | USE_CAMERA;
    compare_recipe(*state, (scene_recipe){features, 1, 90, {128, 96}, 1, .extras = ALL_SHAPES | ALL_CLIPPING}, 80);
}

static void past_four_rotated_clip_rectangles_each_clips_to_its_upright_box(void **state) {
    const uint32_t extras = WITH_SHAPES | ALL_CLIPPING | WITH_DEEP_FAMILIES;
    compare_recipe(*state, (scene_recipe){STILL | USE_FAMILIES | USE_HOLES, 1, 280, {128, 96}, 1, 1, extras}, 80);
}

static void each_view_clips_and_masks_through_its_own_viewport_and_camera(void **state) {
    const scene_recipe recipe = {STILL | USE_LAYER_OPTIONS, 1, 60, {128, 96}, 2, .extras = ALL_SHAPES | ALL_CLIPPING};
    compare_with_oracle(*state, &(conformance_scene){.recipe = recipe, .page_side = 256, .route = ROUTE_VIEWS}, 80);
}

static void hidden_sprites_are_dropped_only_behind_what_is_left_of_a_shape_or_a_clipped_sprite(void **state) {
    const scene_recipe recipe = {USE_ORDER | USE_FLIPS, 1, 500, {80, 56}, 1, .extras = ALL_SHAPES | ALL_CLIPPING};
    assert_true(compare_with_oracle(*state, &(conformance_scene){.recipe = recipe, .page_side = 256}, 80).most_hidden >
                0);
}

static void what_an_effect_returns_is_cut_to_the_shape_the_clip_and_the_mask(void **state) {
    const uint32_t extras = ALL_SHAPES | ALL_CLIPPING | WITH_PARAMETERS;
    const scene_recipe recipe = {
        STILL | USE_FAMILIES | USE_TRANSLUCENCY | USE_HOLES, 1, 130, {128, 96}, 1, .extras = extras};
    compare_with_oracle(*state, &(conformance_scene){.recipe = recipe, .page_side = 256, .effect = EFFECT_PRECOMPILED},
                        85);
}

// For rules that the drivers share all the code of. Vulkan takes longest to compile.
#define ON_GL_AND_CPU(test)                                                                                            \
    NAMED_TEST_ON("gl", TRP_BACKEND_GL, test, stage_open, stage_close),                                                \
        NAMED_TEST_ON("cpu", TRP_BACKEND_CPU, test, stage_open, stage_close)

int main(int count, char **words) {
    cmocka_set_test_filter(count > 1 ? words[1] : "*");
    const struct CMUnitTest tests[] = {
        ON_EACH(shapes_among_moving_sprites_match),
        ON_EACH(a_centre_on_a_hard_edge_takes_what_is_right_of_it_or_below_it),
        ON_EACH(clipped_and_masked_layers_and_families_match),
        ON_EACH(translucent_fills_and_joins_are_blended_once),
        ON_GL_AND_CPU(a_camera_snaps_upright_rectangles_and_circles_and_the_masks_made_of_them),
        ON_GL_AND_CPU(past_four_rotated_clip_rectangles_each_clips_to_its_upright_box),
        ON_GL_AND_CPU(each_view_clips_and_masks_through_its_own_viewport_and_camera),
        ON_GL_AND_CPU(hidden_sprites_are_dropped_only_behind_what_is_left_of_a_shape_or_a_clipped_sprite),
        ON_DRIVERS(what_an_effect_returns_is_cut_to_the_shape_the_clip_and_the_mask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
