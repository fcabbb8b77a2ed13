// Picking agrees with the pictures of random scenes. TROUPE_TEST_SEEDS asks for more of them.
#include "conformance/scenes.h"
#include "support/seeds.h"
#include "support/stage.h"

#include <stdlib.h>

static trp_picture capture(const random_scene *made) {
    trp_picture picture;
    assert_ok(trp_scene_wait(random_scene_handle(made), 60));
    assert_ok(trp_scene_capture(random_scene_handle(made), (trp_size){0}, &picture));
    return picture;
}

// Each actor's number becomes its user data, and its red and green. Particles cannot be picked, so they add nothing.
// Smooth edges would mix the numbers, so with those each actor is white, and only a hit or a miss counts.
static void paint_numbers(const random_scene *made, const scene_recipe *recipe) {
    trp_scene *scene = random_scene_handle(made);
    assert_ok(trp_scene_set_background(scene, (trp_rgba){0, 0, 0, 255}));
    for (uint32_t i = 0; i < recipe->actors; i++) {
        const trp_actor actor = random_scene_actor(made, i);
        if (trp_actor_exists(scene, actor)) {
            const bool emits = trp_actor_get_emitter(scene, actor, &(trp_emitter_desc){0}) == TRP_OK;
            const uint32_t number = emits ? 0 : recipe->extras & WITH_SMOOTH_EDGES ? UINT16_MAX : i + 1;
            assert_ok(trp_actor_set_tint(scene, actor, (trp_rgb){0, 0, 0}));
            assert_ok(trp_actor_set_added(scene, actor, (trp_rgb){(uint8_t)number, (uint8_t)(number >> 8), 0}));
            assert_ok(trp_actor_set_blend(scene, actor, emits ? TRP_BLEND_ADD : TRP_BLEND_NORMAL));
            assert_ok(trp_actor_set_user_data(scene, actor, i + 1));
        }
    }
}

typedef struct agreement {
    size_t pixels, covered, wrong;
} agreement;

// It picks before it draws, so that picking cannot lean on what a draw has brought up to date.
static void compare_picks(const random_scene *made, const scene_recipe *recipe, agreement *total) {
    const trp_size size = recipe->size;
    const trp_view view = {random_scene_handle(made)};
    const int32_t area = size.width * size.height;
    trp_hit *hits = calloc((size_t)area, sizeof *hits);
    assert_non_null(hits);
    assert_ok(trp_scene_wait(view.scene, 60));
    for (int32_t i = 0; i < area; i++) {
        const trp_point pixel = {i % size.width, i / size.width};
        assert_ok(
            trp_view_pick(&view, (trp_vec2){(float)pixel.x + 0.5F, (float)pixel.y + 0.5F}, TRP_PICK_PIXEL, &hits[i]));
    }
    trp_picture picture = capture(made);
    for (int32_t i = 0; i < area; i++) {
        const trp_rgba drawn = pixel_at(&picture, i % size.width, i / size.width);
        const uint64_t number = drawn.r + 256U * drawn.g;
        total->pixels++;
        total->covered += number != 0;
        total->wrong += recipe->extras & WITH_SMOOTH_EDGES ? (number != 0) != (hits[i].user_data != 0)
                                                           : number != hits[i].user_data;
    }
    trp_picture_destroy(&picture);
    free(hits);
}

// The device's own rounding decides a pixel whose centre is on a texel's edge.
static void check_picking(const stage *on, scene_recipe recipe) {
    recipe.features |= USE_HOLES | USE_CLIPS | USE_ORDER | USE_FLIPS | USE_FRACTIONS | USE_ROTATION | USE_Y_SORTING;
    agreement total = {0};
    for (uint64_t seed = 1; seed <= seed_count(1); seed++) {
        random_scene *made = NULL;
        assert_ok(random_scene_create(on->renderer, &recipe, seed, &made));
        assert_ok(random_scene_advance(made, 0.37));
        assert_ok(random_scene_change_actors(made, recipe.actors));
        paint_numbers(made, &recipe);
        for (int frame = 0; frame < 3; frame++) {
            compare_picks(made, &recipe, &total);
            assert_ok(random_scene_advance(made, frame == 0 ? 0.05 : 1.3));
        }
        random_scene_destroy(made);
    }
    assert_true(total.covered * 4 > total.pixels && total.covered < total.pixels);
    assert_in_range(total.wrong, 0, total.covered / 1000);
}

static void picking_finds_moving_actors_and_children_where_they_are_drawn_and_no_particle(void **state) {
    check_picking(*state, (scene_recipe){USE_MOTION | USE_FAMILIES | USE_EMITTERS, 2, 60, {56, 40}, 1});
}

static void picking_through_the_spatial_index_follows_motion(void **state) {
    check_picking(*state, (scene_recipe){USE_MOTION | USE_FAMILIES, 2, 4500, {24, 20}, 1, 30});
}

static void picking_finds_hard_edged_shapes_where_they_are_drawn(void **state) {
    check_picking(*state,
                  (scene_recipe){USE_MOTION | USE_FAMILIES | USE_CAMERA, 1, 40, {72, 56}, 1, .extras = WITH_SHAPES});
}

static void picking_finds_actors_only_inside_their_clip_rectangles_and_masks(void **state) {
    const uint32_t extras = WITH_SHAPES | WITH_CLIP_RECTS | WITH_MASKS;
    check_picking(*state,
                  (scene_recipe){USE_MOTION | USE_FAMILIES | USE_PACKING, 2, 140, {72, 56}, 1, .extras = extras});
    check_picking(*state, (scene_recipe){USE_FAMILIES, 1, 280, {72, 56}, 1, .extras = extras | WITH_DEEP_FAMILIES});
}

static void picking_finds_a_smooth_shape_wherever_it_covers_some_of_the_pixel(void **state) {
    const uint32_t extras = WITH_SHAPES | WITH_SMOOTH_EDGES | WITH_CLIP_RECTS | WITH_MASKS;
    check_picking(*state, (scene_recipe){USE_MOTION | USE_FAMILIES, 1, 150, {96, 72}, 1, .extras = extras});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(picking_finds_moving_actors_and_children_where_they_are_drawn_and_no_particle),
        ON_ONE(picking_through_the_spatial_index_follows_motion),
        ON_ONE(picking_finds_hard_edged_shapes_where_they_are_drawn),
        ON_ONE(picking_finds_actors_only_inside_their_clip_rectangles_and_masks),
        ON_ONE(picking_finds_a_smooth_shape_wherever_it_covers_some_of_the_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
