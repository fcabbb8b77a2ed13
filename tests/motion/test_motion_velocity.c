// Velocity, acceleration and spin, and the time that they run on.
#include "movers.h"

#include <math.h>

static const trp_matrix SHEARED = {2, 0.5F, 1, -3, 10, 20};

static void an_actor_moves_by_velocity_and_half_the_acceleration_and_turns_by_spin(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 10, 20);
    assert_ok(trp_actor_set_rotation(on->scene, actor, 0.25F));
    advance_by(on, 7);
    set_motion(on, actor, {3, -4}, {2, 6}, -0.5F);
    for (int step = 0; step < 8; step++) {
        const double t = step * 0.7;
        const trp_matrix expected = matrix_of(10 + 3 * t + t * t, 20 - 4 * t + 3 * t * t, 0.25 - t / 2, 1, 1);
        const trp_actor_info info = actor_info(on, actor);
        assert_matrix(pose_of(on, actor).matrix, expected);
        assert_matrix(info.matrix, expected);
        assert_matrix(matrix_of(info.position.x, info.position.y, info.rotation, info.scale.x, info.scale.y), expected);
        assert_reports(on, 0.7, "");
    }
}

static void the_motion_read_back_has_the_velocity_reached_and_no_tween(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    trp_motion motion = motion_of(on, actor);
    assert_memory_equal(&motion, &(trp_motion){0}, sizeof motion);
    set_motion(on, actor, {3, -4}, {2, 6}, 0.5F);
    advance_by(on, 2);
    motion = motion_of(on, actor);
    assert_memory_equal(&motion, (&(trp_motion){{7, 8}, {2, 6}, 0.5F}), sizeof motion);
    start_tween(on, actor, TRP_TWEEN_POSITION, .to.position = {99, 99}, 4);
    start_tween(on, actor, TRP_TWEEN_ROTATION, .to.rotation = 9, 4);
    advance_by(on, 1);
    motion = motion_of(on, actor);
    assert_memory_equal(&motion, &(trp_motion){0}, sizeof motion);
}

static void a_new_motion_starts_where_the_actor_is_and_all_zero_stops_it(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    set_motion(on, actor, {10, 0}, {0, 2}, 1);
    advance_by(on, 2);
    set_motion(on, actor, {0, -1}, .spin = -3);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(20, 4, 2, 1, 1));
    advance_by(on, 1);
    set_motion(on, actor, 0);
    advance_by(on, 5);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(20, 3, -1, 1, 1));
}

static void an_actor_with_a_matrix_moves_and_spins_with_no_jump(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    assert_ok(trp_actor_set_matrix(on->scene, actor, SHEARED));
    set_motion(on, actor, .velocity = {1, 2});
    advance_by(on, 2);
    assert_matrix(pose_of(on, actor).matrix, (trp_matrix){2, 0.5F, 1, -3, 12, 24});
    assert_true(actor_info(on, actor).rotation == 0 && actor_info(on, actor).scale.y == 1);
    set_motion(on, actor, .spin = QUARTER_TURN);
    assert_matrix(pose_of(on, actor).matrix, (trp_matrix){2, 0.5F, 1, -3, 12, 24});
    advance_by(on, 1);
    assert_matrix(pose_of(on, actor).matrix, (trp_matrix){-0.5F, 2, 3, 1, 12, 24});
    set_motion(on, actor, 0);
    advance_by(on, 1);
    assert_matrix(pose_of(on, actor).matrix, (trp_matrix){-0.5F, 2, 3, 1, 12, 24});
}

static void a_velocity_and_a_spin_go_on_from_a_value_that_is_set(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 5, 5);
    set_motion(on, actor, {10, 0}, {0, 2}, 1);
    advance_by(on, 2);
    // The very values that it started from.
    place(on, actor, 5, 5);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(5, 5, 2, 1, 1));
    assert_ok(trp_actor_set_rotation(on->scene, actor, 0));
    advance_by(on, 1);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(15, 10, 1, 1, 1));
    assert_ok(trp_actor_set_scale(on->scene, actor, (trp_vec2){-2, 3}));
    advance_by(on, 1);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(25, 17, 2, -2, 3));
    assert_ok(trp_actor_set_matrix(on->scene, actor, SHEARED));
    assert_matrix(pose_of(on, actor).matrix, SHEARED);
    advance_by(on, 1);
    assert_matrix(pose_of(on, actor).matrix, product(matrix_of(20, 29, 1, 1, 1), (trp_matrix){2, 0.5F, 1, -3}));
}

static void bulk_setters_over_a_long_run_of_actors_act_on_motion_as_single_ones_do(void **state) {
    stage *on = *state;
    enum { RUN = 900 };
    static trp_actor actors[RUN];
    static trp_vec2 positions[RUN];
    static float angles[RUN];
    for (size_t i = 0; i < RUN; i++) {
        actors[i] = add_cell(on, 0, 0, 0);
        positions[i] = (trp_vec2){(float)(i % 5), 0};
    }
    // The scene first meets them as runs of plain actors.
    assert_ok(trp_actors_set_positions(on->scene, (trp_actor_list){actors, RUN}, positions, 0));
    for (size_t i = 0; i < RUN; i++) {
        if (i % 300 == 290) {
            set_motion(on, actors[i], {1, 0}, {0, 2}, 1);
        } else if (i % 300 == 291) {
            start_tween(on, actors[i], TRP_TWEEN_POSITION, .to.position = {50, 50}, 2.5);
            start_tween(on, actors[i], TRP_TWEEN_ROTATION, .to.rotation = 3, 2.5);
        }
    }
    for (int round = 0; round < 2; round++) {
        advance_by(on, 1);
        assert_ok(trp_actors_set_positions(on->scene, (trp_actor_list){actors, RUN}, positions, 0));
        assert_ok(trp_actors_set_rotations(on->scene, (trp_actor_list){actors, RUN}, angles, 0));
    }
    assert_reports(on, 1, "");
    for (size_t i = 0; i < RUN; i++) {
        const double moves = i % 300 == 290;
        assert_matrix(pose_of(on, actors[i]).matrix, matrix_of(positions[i].x + moves, 5 * moves, moves, 1, 1));
    }
}

static void motion_stands_still_while_the_scene_is_paused(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    set_motion(on, actor, .velocity = {1, 0});
    start_tween(on, actor, TRP_TWEEN_SCALE, .to.scale = {5, 5}, 4);
    assert_ok(trp_actor_set_lifetime(on->scene, actor, 3));
    advance_by(on, 1);
    assert_ok(trp_scene_set_paused(on->scene, true));
    assert_reports(on, 100, "");
    assert_reports(on, THIRTY_DAYS, "");
    assert_matrix(pose_of(on, actor).matrix, matrix_of(1, 0, 0, 2, 2));
    assert_ok(trp_scene_set_paused(on->scene, false));
    advance_by(on, 1);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(2, 0, 0, 3, 3));
    assert_near(lifetime_of(on, actor), 1, 1e-9);
}

static void an_actors_own_speed_and_playback_do_not_affect_its_motion(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, player_desc(hero_sheet(), "walk"));
    set_motion(on, actor, .velocity = {1, 0});
    assert_ok(trp_actor_set_speed(on->scene, actor, -3));
    advance_by(on, 1);
    assert_ok(trp_actor_pause(on->scene, actor));
    advance_by(on, 1);
    assert_ok(trp_actor_set_animation_enabled(on->scene, actor, false));
    advance_by(on, 1);
    assert_ok(trp_actor_remove_animation(on->scene, actor));
    assert_ok(trp_actor_set_visible(on->scene, actor, false));
    advance_by(on, 1);
    assert_at(on, actor, 4, 0);
}

// It is at (t, t^2) and scaled by 1 + t after t seconds of its own time, of which it has 10.
static trp_actor add_clockwork(stage *on) {
    const trp_actor actor = add_cell(on, 0, 0, 0);
    set_motion(on, actor, {1, 0}, {0, 2}, 1);
    start_tween(on, actor, TRP_TWEEN_SCALE, .to.scale = {9, 9}, 8);
    assert_ok(trp_actor_set_lifetime(on->scene, actor, 10));
    return actor;
}

static void assert_clockwork(const stage *on, trp_actor actor, double t) {
    assert_matrix(pose_of(on, actor).matrix, matrix_of(t, t * t, t, 1 + t, 1 + t));
    assert_near(lifetime_of(on, actor), 10 - t, 1e-5);
    assert_near(motion_of(on, actor).velocity.y, 2 * t, 1e-4);
}

static void motion_follows_its_layers_time_scale_through_changes_with_no_jump(void **state) {
    stage *on = *state;
    set_time_scale(on, FIRST_LAYER, 0.5F);
    advance_by(on, 3);
    const trp_actor actor = add_clockwork(on);
    const float scales[] = {0.5F, 3, 0, 0.1F, 1};
    double t = 0;
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        set_time_scale(on, FIRST_LAYER, scales[i]);
        assert_clockwork(on, actor, t);
        assert_reports(on, scales[i] > 0 ? 1 : THIRTY_DAYS, "");
        t += scales[i];
        assert_clockwork(on, actor, t);
    }
    set_time_scale(on, FIRST_LAYER, 4);
    assert_reports(on, 0.84, "");
    assert_reports(on, 0.02, "0 scale");
    assert_reports(on, 0.5, "0 lifetime");
}

static void an_actor_that_changes_layer_goes_on_from_where_it_is_at_that_layers_pace(void **state) {
    stage *on = *state;
    const trp_layer layers[] = {add_timed_layer(on, 3), add_timed_layer(on, 0), add_timed_layer(on, 0.25F), {0}};
    const double paces[] = {3, 0, 0.25, 1};
    advance_by(on, 1000);
    const trp_actor actor = add_clockwork(on);
    advance_by(on, 1);
    double t = 1;
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        assert_ok(i % 2 == 0 ? trp_actor_set_layer(on->scene, actor, layers[i])
                             : trp_actors_set_layers(on->scene, (trp_actor_list){&actor, 1}, &layers[i], 0));
        assert_clockwork(on, actor, t);
        assert_reports(on, 1, "");
        t += paces[i];
        assert_clockwork(on, actor, t);
    }
    assert_reports(on, 2.75, "0 scale");
    assert_reports(on, 2, "0 lifetime");
}

static void steps_of_less_than_a_microsecond_add_up(void **state) {
    stage *on = *state;
    set_time_scale(on, FIRST_LAYER, 0.25F);
    const trp_actor actor = add_cell(on, 0, 0, 0);
    set_motion(on, actor, .velocity = {1e6F, 0});
    for (int step = 0; step < 1000; step++) {
        advance_by(on, 4e-7);
    }
    assert_near(pose_of(on, actor).matrix.tx, 100, 1);
}

static void motion_is_exact_after_thirty_days(void **state) {
    stage *on = *state;
    const trp_actor old = add_cell(on, 0, 0, 0);
    set_motion(on, old, {0x1p-16F, 0}, {0, 0x1p-36F}, 3);
    advance_by(on, THIRTY_DAYS);
    const trp_actor young = add_clockwork(on);
    for (int frame = 1; frame <= 3; frame++) {
        advance_by(on, 0.016);
        const double t = THIRTY_DAYS + frame * 0.016;
        assert_matrix(pose_of(on, old).matrix, matrix_of(t * 0x1p-16, t * t * 0x1p-37, 3 * t, 1, 1));
        assert_clockwork(on, young, frame * 0.016);
    }
    // A new motion takes the angle over whole, though a float cannot hold so many turns.
    set_motion(on, old, .spin = 1);
    assert_near(pose_of(on, old).matrix.b, sin(3 * (THIRTY_DAYS + 0.048)), 1e-3);
}

static void a_step_that_takes_motion_past_146000_years_is_refused(void **state) {
    stage *on = *state;
    const double year = 365.25 * 86400;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    set_motion(on, actor, .velocity = {0x1p-40F, 0});
    set_time_scale(on, FIRST_LAYER, 2);
    assert_fails(trp_scene_advance(on->scene, 74000 * year), TRP_ERROR_LIMIT, "");
    assert_fails(trp_scene_advance(on->scene, 1e300), TRP_ERROR_LIMIT, "");
    assert_true(trp_scene_time(on->scene) == 0);
    advance_by(on, 72000 * year);
    assert_fails(trp_scene_advance(on->scene, 2000 * year), TRP_ERROR_LIMIT, "");
    assert_at(on, actor, 144000 * year * 0x1p-40, 0);
}

static void a_scene_with_no_motion_takes_any_step_and_can_move_afterwards(void **state) {
    stage *on = *state;
    add_cell(on, 0, 0, 0);
    advance_by(on, 1e18);
    const trp_actor actor = add_clockwork(on);
    advance_by(on, 1.5);
    assert_clockwork(on, actor, 1.5);
}

static void an_actor_in_a_reused_slot_inherits_nothing(void **state) {
    stage *on = *state;
    const trp_actor parent = add_cell(on, 0, 50, 50);
    const trp_actor first = add_clockwork(on);
    trp_emitter_desc desc = lasting(1);
    desc.burst = 3;
    assert_ok(trp_actor_set_emitter(on->scene, first, &desc));
    assert_ok(trp_actor_attach(on->scene, first, parent, TRP_FOLLOW_ALL));
    draw_stats(on);
    assert_ok(trp_actor_destroy(on->scene, first));
    const trp_actor heir = add_cell(on, 0, 1, 2);
    assert_reports(on, 20, "");
    assert_matrix(pose_of(on, heir).matrix, matrix_of(1, 2, 0, 1, 1));
    assert_true(isinf(lifetime_of(on, heir)) && parent_of(on, heir).id == 0);
    assert_fails(trp_actor_burst(on->scene, heir, 1), TRP_ERROR_ARGUMENT, "");
    assert_ok(trp_actor_destroy(on->scene, parent));
    assert_covers(on, 1, 2, 4, 4);
}

static void a_moving_actor_is_drawn_where_it_is(void **state) {
    stage *on = *state;
    advance_by(on, THIRTY_DAYS);
    const trp_actor actor = add_actor(on, block_desc(RED, (trp_rect){20, 10, 8, 2}));
    set_motion(on, actor, {10, 0}, {0, 4}, QUARTER_TURN);
    assert_covers(on, 20, 10, 8, 2);
    advance_by(on, 1);
    assert_covers(on, 28, 12, 2, 8);
    set_time_scale(on, FIRST_LAYER, 2);
    advance_by(on, 0.5);
    assert_covers(on, 32, 16, 8, 2);
    place(on, actor, 20, 10);
    assert_ok(trp_actor_set_layer(on->scene, actor, add_timed_layer(on, 0.5F)));
    assert_covers(on, 12, 8, 8, 2);
    advance_by(on, 2);
    assert_covers(on, 30, 12, 2, 8);
    set_motion(on, actor, 0);
    advance_by(on, 2);
    assert_covers(on, 30, 12, 2, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(an_actor_moves_by_velocity_and_half_the_acceleration_and_turns_by_spin),
        ON_NULL(the_motion_read_back_has_the_velocity_reached_and_no_tween),
        ON_NULL(a_new_motion_starts_where_the_actor_is_and_all_zero_stops_it),
        ON_NULL(an_actor_with_a_matrix_moves_and_spins_with_no_jump),
        ON_NULL(a_velocity_and_a_spin_go_on_from_a_value_that_is_set),
        ON_NULL(bulk_setters_over_a_long_run_of_actors_act_on_motion_as_single_ones_do),
        ON_NULL(motion_stands_still_while_the_scene_is_paused),
        ON_NULL(an_actors_own_speed_and_playback_do_not_affect_its_motion),
        ON_NULL(motion_follows_its_layers_time_scale_through_changes_with_no_jump),
        ON_NULL(an_actor_that_changes_layer_goes_on_from_where_it_is_at_that_layers_pace),
        ON_NULL(steps_of_less_than_a_microsecond_add_up),
        ON_NULL(motion_is_exact_after_thirty_days),
        ON_NULL(a_step_that_takes_motion_past_146000_years_is_refused),
        ON_NULL(a_scene_with_no_motion_takes_any_step_and_can_move_afterwards),
        ON_ONE(an_actor_in_a_reused_slot_inherits_nothing),
        ON_EACH(a_moving_actor_is_drawn_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
