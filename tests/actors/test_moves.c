// Bulk moves of actors in consecutive slots, which take a path of their own, against one move at a time.
#include "support/props.h"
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

static void a_run_that_was_moved_before_is_checked_again_once_one_has_gone(void **state) {
    const stage *on = *state;
    add_actors(on);
    for (size_t first = 0; first < 200; first += 100) {
        const trp_actor_list list = {actors + first, ACTORS - first};
        assert_ok(trp_actors_set_positions(on->scene, list, places, 0));
        assert_ok(trp_actor_destroy(on->scene, actors[first * 5 + 20]));
        assert_fails(trp_actors_set_positions(on->scene, list, places, 0), TRP_ERROR_DISPOSED, "item");
    }
}

static void one_of_a_run_that_changes_layer_is_sorted_there_when_the_run_moves(void **state) {
    const stage *on = *state;
    trp_actor_desc desc = block_desc(RED, (trp_rect){0, 0, 8, 8});
    for (int i = 0; i < ACTORS; i++) {
        assert_ok(trp_actor_create(on->scene, &desc, &actors[i]));
        places[i] = (trp_vec2){0, 1};
    }
    assert_ok(move_all(on));
    assert_ok(trp_layer_create(on->scene, plain_layer(1, true), &desc.layer));
    assert_ok(trp_actor_set_layer(on->scene, actors[300], desc.layer));
    desc.position.y = 2;
    desc.tint = (trp_rgb){0};
    assert_ok(trp_actor_create(on->scene, &desc, NULL));
    assert_pixel(stage_capture(*state), 4, 4, BLACK);
    for (int i = 0; i < ACTORS; i++) {
        places[i].y = 3;
    }
    assert_ok(move_all(on));
    assert_pixel(stage_capture(*state), 4, 4, RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(each_actor_gets_its_own_position_though_a_run_is_shuffled_inside),
        ON_NULL(a_number_that_is_not_finite_inside_a_run_moves_nobody),
        ON_NULL(a_stale_handle_inside_a_run_moves_nobody_though_its_slot_is_reused),
        ON_NULL(a_run_that_was_moved_before_is_checked_again_once_one_has_gone),
        ON_ONE(one_of_a_run_that_changes_layer_is_sorted_there_when_the_run_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
