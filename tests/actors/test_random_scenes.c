// Seeded random scenes, changed from frame to frame, against the oracle. TROUPE_TEST_SEEDS asks for more of them.
#include "support/random_scene.h"
#include "support/stage.h"

#include <stdlib.h>

enum {
    SNAPPED = USE_PACKING | USE_HOLES | USE_CLIPS | USE_UNEVEN_CLIPS | USE_FLIPS | USE_ORDER,
    MOVED = USE_FLIPS | USE_FRACTIONS | USE_ROTATION | USE_SIZES | USE_CAMERA,
    COLORED = USE_TRANSLUCENCY | USE_TINT | USE_ADDED | USE_BLENDS,
    EVERYTHING = SNAPPED | MOVED | COLORED | USE_FILTERS,
};

/// Totals over the frames of a recipe.
typedef struct outcome {
    oracle_verdict pixels;
    size_t most_pages;
    size_t drawn[2]; ///< With occlusion off, and on.
} outcome;

/// Each frame changes one kind of thing, so that no change can hide that another was missed.
static void change(random_scene *scene, const scene_recipe *recipe, int frame) {
    switch (frame) {
    case 1:
        random_scene_advance(scene, 0.317);
        break;
    case 2:
        random_scene_change_actors(scene, 3);
        break;
    case 3:
        random_scene_change_view(scene);
        break;
    case 4:
        random_scene_change_actors(scene, recipe->actors);
        random_scene_advance(scene, 1.93);
        break;
    default:
        break;
    }
}

static void compare_frame(trp_renderer *const renderers[2], random_scene *const scenes[2], outcome *total) {
    trp_picture pictures[2];
    for (size_t i = 0; i < 2; i++) {
        assert_ok(trp_scene_wait(random_scene_handle(scenes[i]), 60));
        assert_ok(trp_scene_capture(random_scene_handle(scenes[i]), (trp_size){0}, &pictures[i]));
        total->drawn[i] += trp_renderer_frame_stats(renderers[i]).drawn;
    }
    const oracle_verdict verdict = random_scene_judge(scenes[0], &pictures[0]);
    const int changed_by_occlusion = picture_difference(&pictures[0], &pictures[1]);
    trp_picture_destroy(&pictures[0]);
    trp_picture_destroy(&pictures[1]);
    if (changed_by_occlusion > 0) {
        print_error("occlusion changes a channel by %d\n", changed_by_occlusion);
    }
    total->pixels.wrong += verdict.wrong + (changed_by_occlusion > 0);
    total->pixels.covered += verdict.covered;
    total->pixels.checked += verdict.checked;
    total->pixels.exact += verdict.exact;
    const size_t pages = trp_renderer_cache_stats(renderers[0]).pages;
    total->most_pages = pages > total->most_pages ? pages : total->most_pages;
}

static void compare_seed(trp_renderer *const renderers[2], const scene_recipe *recipe, uint64_t seed, outcome *total) {
    random_scene *const scenes[2] = {random_scene_create(renderers[0], recipe, seed),
                                     random_scene_create(renderers[1], recipe, seed)};
    for (int frame = 0; frame < 5 && total->pixels.wrong == 0; frame++) {
        change(scenes[0], recipe, frame);
        change(scenes[1], recipe, frame);
        compare_frame(renderers, scenes, total);
        if (total->pixels.wrong > 0) {
            print_error("in frame %d of seed %llu\n", frame, (unsigned long long)seed);
        }
    }
    random_scene_destroy(scenes[0]);
    random_scene_destroy(scenes[1]);
}

static outcome compare(const stage *on, scene_recipe recipe, int32_t page_side) {
    trp_renderer *renderers[2];
    for (size_t i = 0; i < 2; i++) {
        trp_renderer_desc desc = stage_renderer_desc(on->backend);
        desc.occlusion = i == 0 ? TRP_OCCLUSION_OFF : TRP_OCCLUSION_ON;
        desc.cache.page_side = page_side;
        assert_ok(trp_renderer_create(&desc, &renderers[i]));
    }
    const char *asked = getenv("TROUPE_TEST_SEEDS");
    const uint64_t seeds = asked != NULL ? strtoull(asked, NULL, 10) : 1;
    outcome total = {0};
    for (uint64_t i = 0; i < seeds && total.pixels.wrong == 0; i++) {
        compare_seed(renderers, &recipe, (i * BACKEND_LIMIT + on->backend) * 1000003 + recipe.features, &total);
    }
    trp_renderer_destroy(renderers[0]);
    trp_renderer_destroy(renderers[1]);
    assert_int_equal(total.pixels.wrong, 0);
    assert_true(total.pixels.covered > seeds * (size_t)recipe.size.width * (size_t)recipe.size.height);
    assert_true(total.pixels.checked * 100 >= total.pixels.covered * 70);
    return total;
}

static void plain_grid_sprites_match_exactly(void **state) {
    const outcome total = compare(*state, (scene_recipe){0, 1, 60, {96, 64}, 1}, 256);
    assert_int_equal(total.pixels.exact, total.pixels.covered);
}

static void snapped_opaque_sprites_on_several_pages_match_exactly(void **state) {
    const outcome total = compare(*state, (scene_recipe){SNAPPED | USE_TINT, 4, 80, {101, 67}, 1}, 64);
    assert_int_equal(total.pixels.exact, total.pixels.covered);
    assert_in_range(total.most_pages, 2, 16);
}

static void snapped_sprites_far_from_the_origin_match_exactly(void **state) {
    const scene_recipe recipe = {USE_DISTANCE | USE_CLIPS | USE_FLIPS | USE_ADDED, 2, 40, {128, 96}, 2};
    const outcome total = compare(*state, recipe, 256);
    assert_int_equal(total.pixels.exact, total.pixels.covered);
}

static void transformed_sprites_match(void **state) {
    compare(*state, (scene_recipe){SNAPPED | MOVED, 3, 70, {96, 80}, 1}, 256);
}

static void blended_sprites_match(void **state) {
    compare(*state, (scene_recipe){COLORED | USE_HOLES, 2, 70, {80, 64}, 1}, 256);
}

static void filtered_sprites_far_from_the_origin_match(void **state) {
    const scene_features features = MOVED | USE_FILTERS | USE_HOLES | USE_PACKING | USE_DISTANCE;
    compare(*state, (scene_recipe){features, 3, 40, {96, 72}, 1.5F}, 256);
}

static void sprites_on_more_pages_than_a_draw_binds_match_exactly(void **state) {
    const outcome total = compare(*state, (scene_recipe){SNAPPED, 18, 80, {112, 96}, 1}, 64);
    assert_int_equal(total.pixels.exact, total.pixels.covered);
    assert_true(total.most_pages > 16);
}

// Few pages, since each one makes the smoothing shader slower to compile.
static void every_feature_at_once_matches(void **state) {
    const outcome total = compare(*state, (scene_recipe){EVERYTHING, 1, 80, {112, 96}, 1}, 64);
    assert_true(total.most_pages >= 2);
}

static void sprites_in_layers_with_every_option_match(void **state) {
    compare(*state, (scene_recipe){SNAPPED | MOVED | USE_LAYER_OPTIONS, 2, 70, {96, 72}, 1.5F}, 256);
}

static void sprites_under_a_snapping_camera_match(void **state) {
    const scene_features features = USE_PACKING | USE_FLIPS | USE_FRACTIONS | USE_CAMERA | USE_SNAPPING;
    compare(*state, (scene_recipe){features, 1, 60, {96, 72}, 1}, 256);
}

static void a_dense_snapped_crowd_matches_with_hidden_sprites_dropped(void **state) {
    const outcome total = compare(*state, (scene_recipe){SNAPPED, 3, 700, {90, 50}, 1}, 256);
    assert_int_equal(total.pixels.exact, total.pixels.covered);
    assert_true(total.drawn[1] < total.drawn[0] * 3 / 4);
}

static void a_dense_crowd_of_every_kind_matches_with_hidden_sprites_dropped(void **state) {
    const outcome total = compare(*state, (scene_recipe){EVERYTHING & ~USE_BLENDS, 3, 300, {40, 32}, 1}, 256);
    assert_true(total.drawn[1] < total.drawn[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(plain_grid_sprites_match_exactly),
        ON_EACH(snapped_opaque_sprites_on_several_pages_match_exactly),
        ON_EACH(snapped_sprites_far_from_the_origin_match_exactly),
        ON_EACH(transformed_sprites_match),
        ON_EACH(blended_sprites_match),
        ON_EACH(filtered_sprites_far_from_the_origin_match),
        ON_EACH(sprites_on_more_pages_than_a_draw_binds_match_exactly),
        ON_EACH(every_feature_at_once_matches),
        ON_EACH(sprites_in_layers_with_every_option_match),
        ON_EACH(sprites_under_a_snapping_camera_match),
        ON_EACH(a_dense_snapped_crowd_matches_with_hidden_sprites_dropped),
        ON_EACH(a_dense_crowd_of_every_kind_matches_with_hidden_sprites_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
