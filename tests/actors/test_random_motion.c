// What holds for the moving conformance scenes besides their pictures. TROUPE_TEST_SEEDS asks for more of them.
#include "conformance/easing.h"
#include "conformance/scenes.h"
#include "support/seeds.h"
#include "support/stage.h"

#include <stdlib.h>

static void every_ease_is_the_curve_of_that_name(void **state) {
    (void)state;
    for (trp_ease ease = 0; ease < TRP_EASE_COUNT; ease++) {
        for (int step = -2; step <= 514; step++) {
            const float fraction = (float)step / 512;
            if (!(fabs(trp_ease_at(ease, fraction) - oracle_ease(ease, fraction)) < 1e-5)) {
                fail_msg("ease %u at %g is %g, not %g", ease, fraction, trp_ease_at(ease, fraction),
                         oracle_ease(ease, fraction));
            }
        }
    }
}

static trp_picture capture(const random_scene *made) {
    trp_picture picture;
    assert_ok(trp_scene_wait(random_scene_handle(made), 60));
    assert_ok(trp_scene_capture(random_scene_handle(made), (trp_size){0}, &picture));
    return picture;
}

// A draw in between leaves bounds, an order and uploads behind, which must not show later.
static void advance_in_steps(random_scene *made, int steps, double seconds) {
    for (int i = 0; i < steps; i++) {
        assert_ok(random_scene_advance(made, seconds));
        if (i % 4 == 1) {
            assert_ok(trp_scene_draw(random_scene_handle(made)));
        }
    }
}

static void compare_steps(const stage *on, const conformance_scene *scene, uint64_t seed) {
    random_scene *copies[2] = {0};
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        assert_ok(random_scene_create(on->renderer, &scene->recipe, seed, &copies[i]));
        assert_ok(trp_scene_wait(random_scene_handle(copies[i]), 60));
    }
    for (int round = 0; round < 3; round++) {
        assert_ok(random_scene_advance(copies[0], 0.833325));
        advance_in_steps(copies[1], 25, 0.033333);
        trp_picture pictures[] = {capture(copies[0]), capture(copies[1])};
        if (picture_difference(&pictures[0], &pictures[1]) != 0) {
            fail_msg("%s, seed %llu, differs in round %d", scene->name, (unsigned long long)seed, round);
        }
        for (size_t i = 0; i < COUNT_OF(copies); i++) {
            trp_picture_destroy(&pictures[i]);
            assert_ok(random_scene_change_actors(copies[i], scene->recipe.actors / 2));
            assert_ok(random_scene_change_view(copies[i]));
            assert_ok(trp_scene_wait(random_scene_handle(copies[i]), 60));
        }
    }
    random_scene_destroy(copies[0]);
    random_scene_destroy(copies[1]);
}

static void one_step_gives_the_same_bytes_as_many(void **state) {
    for (size_t i = 0; i < conformance_scene_count; i++) {
        for (uint64_t seed = 1; seed <= seed_count(1) && conformance_scenes[i].recipe.features & USE_MOTION; seed++) {
            compare_steps(*state, &conformance_scenes[i], seed);
        }
    }
}

// Each actor's number becomes its user data, and its red and green. Particles cannot be picked, so they add nothing.
static void paint_numbers(const random_scene *made, uint32_t actors) {
    trp_scene *scene = random_scene_handle(made);
    assert_ok(trp_scene_set_background(scene, (trp_rgba){0, 0, 0, 255}));
    for (uint32_t i = 0; i < actors; i++) {
        const trp_actor actor = random_scene_actor(made, i);
        if (trp_actor_exists(scene, actor)) {
            const bool emits = trp_actor_get_emitter(scene, actor, &(trp_emitter_desc){0}) == TRP_OK;
            const uint32_t number = emits ? 0 : i + 1;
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
static void compare_picks(const random_scene *made, trp_size size, agreement *total) {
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
        total->wrong += number != hits[i].user_data;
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
        paint_numbers(made, recipe.actors);
        for (int frame = 0; frame < 3; frame++) {
            compare_picks(made, recipe.size, &total);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ease_is_the_curve_of_that_name),
        ON_EACH(one_step_gives_the_same_bytes_as_many),
        ON_ONE(picking_finds_moving_actors_and_children_where_they_are_drawn_and_no_particle),
        ON_ONE(picking_through_the_spatial_index_follows_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
