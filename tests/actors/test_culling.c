// Culling and occlusion never change the picture. TROUPE_TEST_SEEDS asks for more random scenes.
#include "conformance/random_scene.h"
#include "support/command_output.h"
#include "support/props.h"
#include "support/seeds.h"

#include <math.h>
#include <stdlib.h>

enum {
    PLAIN = USE_PACKING | USE_HOLES | USE_CLIPS | USE_CAMERA,
    UPRIGHT =
        PLAIN | USE_FLIPS | USE_FRACTIONS | USE_SIZES | USE_ORDER | USE_LAYER_OPTIONS | USE_SNAPPING | USE_FILTERS,
    EVERYTHING = UPRIGHT | USE_ROTATION | USE_TRANSLUCENCY | USE_TINT | USE_ADDED | USE_BLENDS | USE_GIANTS,
    MANY = 4500,
    BALLAST = 11 * MANY,
    FRAMES = 9,
};

typedef enum treatment { SENT_WHOLE, CULLED, OCCLUDED, TREATMENTS } treatment;

/// One random scene three times over. Culling has no switch, but it is skipped while most of a layer is in view, so
/// the first copy keeps a mass of actors that show nothing in front of its camera, in every layer.
typedef struct triplets {
    trp_renderer *renderers[TREATMENTS];
    random_scene *scenes[TREATMENTS];
    trp_actor ballast[BALLAST];
} triplets;

/// Counts of frames by the share of their actors that culling kept, and of sprites that occlusion dropped.
typedef struct tally {
    size_t few, some, all, hidden;
} tally;

static void add_ballast(triplets *set) {
    const trp_actor_desc desc = trp_actor_desc_default();
    for (size_t i = 0; i < BALLAST; i++) {
        assert_ok(trp_actor_create(random_scene_handle(set->scenes[SENT_WHOLE]), &desc, &set->ballast[i]));
    }
}

// Each piece goes to the middle of the screen, in the layer of one of the actors. Returns how many are drawn.
static size_t carry_ballast(triplets *set, uint32_t actors, const trp_camera *camera) {
    const trp_view view = {random_scene_handle(set->scenes[SENT_WHOLE]), camera};
    const trp_vec2 screen = trp_renderer_screen_size(set->renderers[SENT_WHOLE]);
    size_t drawn = 0;
    for (uint32_t i = 0; i < actors; i++) {
        trp_actor_info info;
        trp_layer_desc layer;
        assert_ok(trp_actor_get_info(view.scene, random_scene_actor(set->scenes[SENT_WHOLE], i), &info));
        assert_ok(trp_layer_get(view.scene, info.layer, &layer));
        assert_ok(trp_view_to_world(&view, info.layer, (trp_vec2){screen.x / 2, screen.y / 2}, &info.position));
        for (size_t piece = i; piece < BALLAST; piece += actors) {
            assert_ok(trp_actor_set_layer(view.scene, set->ballast[piece], info.layer));
            assert_ok(trp_actor_set_position(view.scene, set->ballast[piece], info.position));
            drawn += layer.visible;
        }
    }
    return drawn;
}

static size_t count_visible(const random_scene *made, uint32_t actors) {
    size_t count = 0;
    for (uint32_t i = 0; i < actors; i++) {
        trp_actor_info info;
        trp_layer_desc layer;
        assert_ok(trp_actor_get_info(random_scene_handle(made), random_scene_actor(made, i), &info));
        assert_ok(trp_layer_get(random_scene_handle(made), info.layer, &layer));
        count += info.visible && layer.visible;
    }
    return count;
}

/// Returns whether the pictures are the same.
static bool compare_frame(triplets *set, uint32_t actors, float zoom, tally *seen) {
    trp_camera camera = trp_scene_camera(random_scene_handle(set->scenes[SENT_WHOLE]));
    camera.zoom *= zoom;
    const size_t ballast = carry_ballast(set, actors, &camera);
    trp_picture pictures[TREATMENTS];
    trp_frame_stats stats[TREATMENTS];
    for (treatment i = 0; i < TREATMENTS; i++) {
        const trp_view view = {random_scene_handle(set->scenes[i]), &camera};
        assert_ok(trp_scene_wait(view.scene, 60));
        assert_ok(trp_renderer_capture(set->renderers[i], &view, 1, (trp_size){0}, &pictures[i]));
        stats[i] = trp_renderer_frame_stats(set->renderers[i]);
    }
    const size_t by_culling = count_differing_pixels(&pictures[SENT_WHOLE], &pictures[CULLED], 0);
    const size_t by_occlusion = count_differing_pixels(&pictures[CULLED], &pictures[OCCLUDED], 0);
    for (treatment i = 0; i < TREATMENTS; i++) {
        trp_picture_destroy(&pictures[i]);
    }
    const size_t visible = count_visible(set->scenes[CULLED], actors);
    assert_int_equal(stats[SENT_WHOLE].drawn, visible + ballast);
    seen->few += stats[CULLED].drawn * 12 < visible;
    seen->some += stats[CULLED].drawn * 6 > visible && stats[CULLED].drawn * 4 < visible * 3;
    seen->all += stats[CULLED].drawn == visible;
    seen->hidden += stats[OCCLUDED].hidden;
    if (by_culling + by_occlusion > 0) {
        print_error("culling changes %zu pixels, and occlusion %zu\n", by_culling, by_occlusion);
    }
    return by_culling + by_occlusion == 0;
}

// Each frame changes one kind of thing, so that no change can hide that another was missed.
static void change(random_scene *scene, uint32_t actors, int frame) {
    if (frame % 3 == 1) {
        assert_ok(random_scene_change_actors(scene, frame % 2 == 0 ? actors / 20 : actors));
    } else if (frame == 2) {
        assert_ok(random_scene_advance(scene, 0.41));
    } else {
        assert_ok(random_scene_change_view(scene));
    }
}

static bool compare_seed(triplets *set, const scene_recipe *recipe, const float zooms[FRAMES], uint64_t seed,
                         tally *seen) {
    for (treatment i = 0; i < TREATMENTS; i++) {
        assert_ok(random_scene_create(set->renderers[i], recipe, seed, &set->scenes[i]));
    }
    add_ballast(set);
    bool same = true;
    for (int frame = 0; frame < FRAMES && same; frame++) {
        for (treatment i = 0; i < TREATMENTS; i++) {
            change(set->scenes[i], recipe->actors, frame);
        }
        same = compare_frame(set, recipe->actors, zooms != NULL ? zooms[frame] : 1, seen);
        if (!same) {
            print_error("in frame %d of seed %llu\n", frame, (unsigned long long)seed);
        }
    }
    for (treatment i = 0; i < TREATMENTS; i++) {
        random_scene_destroy(set->scenes[i]);
    }
    return same;
}

static tally compare(const stage *on, scene_recipe recipe, const float zooms[FRAMES]) {
    static triplets set;
    trp_renderer_desc desc = stage_renderer_desc(on->backend);
    desc.cache.page_side = 256;
    desc.occlusion = TRP_OCCLUSION_OFF;
    assert_ok(trp_renderer_create(&desc, &set.renderers[CULLED]));
    set.renderers[SENT_WHOLE] = set.renderers[CULLED];
    desc.occlusion = TRP_OCCLUSION_ON;
    assert_ok(trp_renderer_create(&desc, &set.renderers[OCCLUDED]));
    tally seen = {0};
    bool same = true;
    for (uint64_t i = 0; i < seed_count(1) && same; i++) {
        same = compare_seed(&set, &recipe, zooms, (i * BACKEND_LIMIT + on->backend) * 7919 + 1, &seen);
    }
    trp_renderer_destroy(set.renderers[CULLED]);
    trp_renderer_destroy(set.renderers[OCCLUDED]);
    assert_true(same);
    return seen;
}

static void a_large_scene_draws_the_same_as_the_camera_takes_in_few_some_or_all(void **state) {
    const float zooms[FRAMES] = {1, 1, 0.2F, 0.03F, 0.03F, 1, 0.14F, 0.26F, 1};
    const tally seen = compare(*state, (scene_recipe){PLAIN, 2, MANY, {64, 48}, 1, 10}, zooms);
    assert_true(seen.few > 0 && seen.some > 0 && seen.all > 0);
}

static void a_large_scene_of_every_kind_draws_the_same(void **state) {
    const float zooms[FRAMES] = {1, 1, 1, 1, 1, 0.17F, 0.12F, 0.02F, 1};
    const tally seen = compare(*state, (scene_recipe){EVERYTHING, 1, MANY, {64, 48}, 1, 14}, zooms);
    assert_true(seen.few > 0 && seen.some > 0);
}

static void a_small_dense_scene_of_upright_sprites_draws_the_same(void **state) {
    const tally seen = compare(*state, (scene_recipe){UPRIGHT, 2, 900, {72, 56}, 1.5F}, NULL);
    assert_in_range(seen.hidden, 100, SIZE_MAX);
}

// Occlusion also trims the hidden edges off these.
static void a_dense_crowd_of_unscaled_sprites_between_pixels_draws_the_same(void **state) {
    const scene_features plain = USE_OWN_SIZE | USE_PACKING | USE_HOLES | USE_CLIPS | USE_FRACTIONS;
    const scene_features mirrored = plain | USE_FLIPS | USE_ORDER | USE_LAYER_OPTIONS | USE_SNAPPING | USE_TRANSLUCENCY;
    assert_in_range(compare(*state, (scene_recipe){plain, 3, 400, {100, 70}, 1}, NULL).hidden, 100, SIZE_MAX);
    assert_in_range(compare(*state, (scene_recipe){mirrored, 3, 900, {100, 70}, 1}, NULL).hidden, 100, SIZE_MAX);
}

/// Fills the world, far from the screen, with enough actors to call for the spatial index.
static trp_actor add_distant_speck(stage *on) {
    trp_actor_desc desc = block_desc(RED, (trp_rect){0, 0, 2, 2});
    for (int i = 0; i < MANY; i++) {
        const div_t cell = div(i, 70);
        desc.position = (trp_vec2){1000 + 30 * (float)cell.rem, 1000 + 30 * (float)cell.quot};
        assert_ok(trp_actor_create(on->scene, &desc, NULL));
    }
    const trp_actor speck = add_actor(on, block_desc(GREEN, (trp_rect){-500, -500, 2, 2}));
    assert_int_equal(draw_stats(on).drawn, 0);
    return speck;
}

static void assert_drawn(stage *on, size_t count) {
    assert_ok(trp_scene_wait(on->scene, 60));
    const trp_frame_stats stats = draw_stats(on);
    assert_int_equal(stats.drawn, count);
    assert_int_equal(stats.culled, stats.actors - count);
}

static void an_actor_that_grows_into_view_is_drawn(void **state) {
    stage *on = *state;
    const trp_actor speck = add_distant_speck(on);
    assert_ok(trp_actor_set_source(on->scene, speck, &(trp_source){.url = solid_path(GREEN, 510, 510)}));
    assert_drawn(on, 1);
    assert_ok(trp_actor_set_source(on->scene, speck, &(trp_source){.url = solid_path(GREEN, 2, 2)}));
    assert_drawn(on, 0);
    assert_ok(trp_actor_set_scale(on->scene, speck, (trp_vec2){255, 255}));
    assert_drawn(on, 1);
    assert_ok(trp_actor_set_scale(on->scene, speck, (trp_vec2){1, 1}));
    assert_drawn(on, 0);
    assert_ok(trp_actor_set_size(on->scene, speck, (trp_vec2){510, 510}, TRP_FIT_STRETCH));
    assert_drawn(on, 1);
    assert_ok(trp_actor_set_size(on->scene, speck, (trp_vec2){510, 510}, TRP_FIT_NATURAL));
    assert_drawn(on, 0);
    assert_ok(trp_actor_set_pivot(on->scene, speck, &(trp_vec2){-255, -255}));
    assert_drawn(on, 1);
    assert_ok(trp_actor_destroy(on->scene, speck));
    assert_drawn(on, 0);
}

// Points the corner that is farthest from the pivot at each edge of the screen in turn, with only its tip inside.
static void poke_corner_in(stage *on, trp_actor_desc desc, trp_vec2 corner) {
    const float away = 64 + hypotf(corner.x, corner.y) - 0.5F;
    for (int side = 0; side < 4; side++) {
        const float towards = (float)side * acosf(0);
        desc.position = (trp_vec2){64 - away * cosf(towards), 64 - away * sinf(towards)};
        desc.rotation = towards - atan2f(corner.y, corner.x);
        const trp_actor actor = add_actor(on, desc);
        assert_drawn(on, 1);
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

static void an_actor_with_only_the_tip_of_a_corner_in_view_is_drawn(void **state) {
    stage *on = *state;
    for (int indexed = 0; indexed < 2; indexed++) {
        trp_actor_desc desc = block_desc(GREEN, (trp_rect){0, 0, 60, 40});
        desc.has_pivot = false;
        poke_corner_in(on, desc, (trp_vec2){30, 20});
        desc.scale = (trp_vec2){-3, 3};
        poke_corner_in(on, desc, (trp_vec2){90, 60});
        desc.has_pivot = true;
        desc.pivot = (trp_vec2){-1, -1};
        poke_corner_in(on, desc, (trp_vec2){-360, 240});
        desc.size = (trp_vec2){10, 100};
        desc.fit = TRP_FIT_STRETCH;
        poke_corner_in(on, desc, (trp_vec2){-60, 600});
        add_distant_speck(on);
    }
}

static void an_actor_whose_image_is_reloaded_larger_is_drawn(void **state) {
    stage *on = *state;
    const trp_actor speck = add_distant_speck(on);
    const trp_image_desc desc = {.url = write_png("grows.png", 1, 1, &GREEN)};
    assert_ok(trp_actor_set_source(on->scene, speck, &(trp_source){.url = desc.url}));
    assert_drawn(on, 0);
    const trp_bytes larger = read_bytes(solid_path(GREEN, 510, 510));
    write_bytes("grows.png", larger.data, larger.size);
    trp_image image;
    assert_ok(trp_image_acquire(on->renderer, &desc, &image));
    assert_ok(trp_image_reload(on->renderer, image));
    assert_ok(trp_renderer_update(on->renderer));
    assert_ok(trp_image_release(on->renderer, image));
    assert_drawn(on, 1);
}

static void an_actor_whose_layer_brings_it_into_view_is_drawn(void **state) {
    stage *on = *state;
    const trp_actor speck = add_distant_speck(on);
    trp_layer_desc descs[] = {trp_layer_desc_default(), trp_layer_desc_default(), trp_layer_desc_default()};
    descs[0].offset = (trp_vec2){-9000, 0};
    descs[1].parallax = (trp_vec2){0, 1};
    descs[2].screen_space = true;
    trp_camera camera = trp_camera_default();
    camera.position.x = -9000;
    assert_ok(trp_scene_set_camera(on->scene, &camera));
    assert_ok(trp_actor_set_position(on->scene, speck, (trp_vec2){50, 50}));
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        trp_layer layer;
        assert_ok(trp_layer_create(on->scene, &descs[i], &layer));
        assert_drawn(on, 0);
        assert_ok(trp_actor_set_layer(on->scene, speck, layer));
        assert_drawn(on, 1);
        const trp_layer_desc plain = trp_layer_desc_default();
        assert_ok(trp_layer_set(on->scene, layer, &plain));
        assert_drawn(on, 0);
        assert_ok(trp_layer_set(on->scene, layer, &descs[i]));
        assert_drawn(on, 1);
        assert_ok(trp_actor_set_layer(on->scene, speck, (trp_layer){0}));
    }
}

// Each of these looks at the scene's changes without uploading them.
static void a_move_survives_picking_counting_and_an_empty_view(void **state) {
    stage *on = *state;
    const trp_actor speck = add_distant_speck(on);
    const trp_view view = {on->scene};
    const trp_view empty = {on->scene, .has_orders = true, .first_order = 1, .last_order = 1};
    for (int32_t i = 0; i < 3; i++) {
        assert_ok(trp_actor_set_position(on->scene, speck, (trp_vec2){(float)(10 * i), 20}));
        assert_ok(i == 0   ? trp_view_pick(&view, (trp_vec2){1, 1}, TRP_PICK_PIXEL, &(trp_hit){0})
                  : i == 1 ? trp_view_count_pixels(&view, NULL, &(uint64_t){0})
                           : trp_renderer_draw(on->renderer, &empty, 1));
        assert_covers(on, 10 * i, 20, 2, 2);
        assert_ok(trp_actor_set_position(on->scene, speck, (trp_vec2){-500, -500}));
        assert_drawn(on, 0);
    }
}

static void occlusion_keeps_under_half_of_a_scaled_crowd(void **state) {
    (void)state;
    const char *sheet = corpus_path("aseprite/SolarLune+goaseprite/16x16Deliveryman.json");
    const char *render = text_of("troupe render '%s' --crowd 40000 --size 640x360 --json", sheet);
    assert_true(json_number_at(json_printed_by(run_command("%s --occlusion off -o off.png", render)), "drawn") > 39000);
    assert_true(json_number_at(json_printed_by(run_command("%s --occlusion on -o on.png", render)), "drawn") < 20000);
    assert_int_equal(count_differing_pixels(scratch_picture("off.png"), scratch_picture("on.png"), 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(a_large_scene_draws_the_same_as_the_camera_takes_in_few_some_or_all),
        ON_ONE(a_large_scene_of_every_kind_draws_the_same),
        ON_EACH(a_small_dense_scene_of_upright_sprites_draws_the_same),
        ON_EACH(a_dense_crowd_of_unscaled_sprites_between_pixels_draws_the_same),
        ON_NULL(an_actor_that_grows_into_view_is_drawn),
        ON_NULL(an_actor_with_only_the_tip_of_a_corner_in_view_is_drawn),
        ON_NULL(an_actor_whose_image_is_reloaded_larger_is_drawn),
        ON_NULL(an_actor_whose_layer_brings_it_into_view_is_drawn),
        ON_ONE(a_move_survives_picking_counting_and_an_empty_view),
        cmocka_unit_test(occlusion_keeps_under_half_of_a_scaled_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
