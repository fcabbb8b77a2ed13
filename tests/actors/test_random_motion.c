// What holds for the moving conformance scenes besides their pictures. TROUPE_TEST_SEEDS asks for more of them.
#include "conformance/easing.h"
#include "conformance/scenes.h"
#include "support/seeds.h"
#include "support/stage.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ease_is_the_curve_of_that_name),
        ON_EACH(one_step_gives_the_same_bytes_as_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
