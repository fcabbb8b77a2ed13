// Bulk moves of actors in consecutive slots, which take a path of their own, against one move at a time.
#include "support/stage.h"
#include <math.h>

enum { ACTORS = 1000 };

static trp_actor actors[ACTORS];
static trp_vec2 places[ACTORS];

static void add_actors(const stage *on) {
    const trp_actor_desc desc = trp_actor_desc_default();
    for (int i = 0; i < ACTORS; i++) {
        assert_ok(trp_actor_create(on->scene, &desc, &actors[i]));
        places[i] = (trp_vec2){(float)i, (float)-i};
    }
}

static trp_result move_all(const stage *on) {
    return trp_actors_set_positions(on->scene, (trp_actor_list){actors, ACTORS}, places, 0);
}

static void assert_at(const stage *on, trp_actor actor, trp_vec2 place) {
    trp_actor_info info;
    assert_ok(trp_actor_get_info(on->scene, actor, &info));
    assert_true(info.position.x == place.x && info.position.y == place.y);
}

static void each_actor_gets_its_own_position_though_a_run_is_shuffled_inside(void **state) {
    add_actors(*state);
    const trp_actor swapped = actors[300];
    actors[300] = actors[301];
    actors[301] = swapped;
    assert_ok(move_all(*state));
    for (int i = 0; i < ACTORS; i++) {
        assert_at(*state, actors[i], places[i]);
    }
}

static void a_number_that_is_not_finite_inside_a_run_moves_nobody(void **state) {
    add_actors(*state);
    places[600].y = INFINITY;
    assert_fails(move_all(*state), TRP_ERROR_ARGUMENT, "item 600");
    places[600] = (trp_vec2){NAN, 0};
    assert_fails(move_all(*state), TRP_ERROR_ARGUMENT, "item 600");
    assert_at(*state, actors[1], (trp_vec2){0});
    places[600] = (trp_vec2){3.4e38F, -3.4e38F};
    assert_ok(move_all(*state));
}

static void a_stale_handle_inside_a_run_moves_nobody_though_its_slot_is_reused(void **state) {
    const stage *on = *state;
    add_actors(on);
    assert_ok(trp_actor_destroy(on->scene, actors[600]));
    assert_fails(move_all(on), TRP_ERROR_DISPOSED, "item 600");
    const trp_actor_desc desc = trp_actor_desc_default();
    assert_ok(trp_actor_create(on->scene, &desc, NULL));
    assert_fails(move_all(on), TRP_ERROR_DISPOSED, "item 600");
    assert_at(on, actors[1], (trp_vec2){0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(each_actor_gets_its_own_position_though_a_run_is_shuffled_inside),
        ON_NULL(a_number_that_is_not_finite_inside_a_run_moves_nobody),
        ON_NULL(a_stale_handle_inside_a_run_moves_nobody_though_its_slot_is_reused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
