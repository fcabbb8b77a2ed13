// Bulk forms, and calls that are refused or run out of memory.
#include "parade.h"

#include <math.h>

enum { UNITS = 5, LAST = UNITS - 1 };

/// A host's own struct, which the bulk calls stride over.
typedef struct unit {
    char before;
    trp_actor actor, parent;
    trp_motion motion;
    trp_tween tween;
    double lifetime;
} unit;

typedef struct squad {
    unit units[UNITS];
    trp_actor actors[2 * UNITS]; ///< The units', and then their parents.
    trp_actor_list list;
} squad;

static void add_squad(stage *on, squad *all) {
    for (size_t i = 0; i < UNITS; i++) {
        const float n = (float)i + 1;
        all->actors[i] = add_cell(on, 0, 0, 0);
        all->actors[UNITS + i] = add_cell(on, 0, 0, 10 * n);
        all->units[i] = (unit){.actor = all->actors[i],
                               .parent = all->actors[UNITS + i],
                               .motion = {.velocity = {n, 0}},
                               .tween = {TRP_TWEEN_SCALE, .to.scale = {1 + 4 * n, 1}, 4},
                               .lifetime = 2 * n};
    }
    all->list = (trp_actor_list){&all->units[0].actor, UNITS, sizeof(unit)};
}

typedef enum bulk_call { MOTIONS, TWEENS, LIFETIMES, ATTACH, STOP, CLEAR_LIFETIMES, DETACH, BULK_CALLS } bulk_call;

static trp_result call_in_bulk(const stage *on, const squad *all, bulk_call call) {
    const unit *first = all->units;
    switch (call) {
    case MOTIONS:
        return trp_actors_set_motions(on->scene, all->list, &first->motion, sizeof(unit));
    case TWEENS:
        return trp_actors_tween(on->scene, all->list, &first->tween, sizeof(unit));
    case LIFETIMES:
        return trp_actors_set_lifetimes(on->scene, all->list, &first->lifetime, sizeof(unit));
    case ATTACH:
        return trp_actors_attach(on->scene, all->list, &first->parent, sizeof(unit), TRP_FOLLOW_TINT);
    case STOP:
        return trp_actors_stop_tween(on->scene, all->list, TRP_TWEEN_SCALE);
    case CLEAR_LIFETIMES:
        return trp_actors_clear_lifetimes(on->scene, all->list);
    default:
        return trp_actors_detach(on->scene, all->list);
    }
}

static void call_each_before(const stage *on, const squad *all, bulk_call end) {
    for (bulk_call call = 0; call < end; call++) {
        assert_ok(call_in_bulk(on, all, call));
    }
}

static void bulk_calls_give_each_actor_the_value_at_its_stride(void **state) {
    stage *on = *state;
    squad all;
    add_squad(on, &all);
    call_each_before(on, &all, STOP);
    advance_by(on, 1);
    for (size_t i = 0; i < UNITS; i++) {
        const double n = (double)i + 1;
        assert_matrix(pose_of(on, all.actors[i]).matrix, matrix_of(n, 10 * n, 0, 1 + n, 1));
        assert_near(lifetime_of(on, all.actors[i]), 2 * n - 1, 1e-9);
    }
    for (bulk_call call = STOP; call < BULK_CALLS; call++) {
        assert_ok(call_in_bulk(on, &all, call));
    }
    assert_reports(on, 19, "");
    for (size_t i = 0; i < UNITS; i++) {
        const double n = (double)i + 1;
        assert_matrix(pose_of(on, all.actors[i]).matrix, matrix_of(20 * n, 10 * n, 0, 1 + n, 1));
        assert_int_equal(parent_of(on, all.actors[i]).id, 0);
    }
}

static void a_stride_of_zero_is_tightly_packed_and_the_last_value_for_an_actor_wins(void **state) {
    stage *on = *state;
    const trp_actor actors[] = {add_cell(on, 0, 0, 0), add_cell(on, 0, 0, 0)};
    const trp_actor_list list = {(trp_actor[]){actors[0], actors[1], actors[0]}, 3};
    const trp_actor parents[] = {add_cell(on, 0, 0, 10), add_cell(on, 0, 0, 20), add_cell(on, 0, 0, 30)};
    const trp_tween tweens[] = {
        {TRP_TWEEN_TINT, .seconds = 1}, {TRP_TWEEN_SCALE, .seconds = 2}, {TRP_TWEEN_TINT, .seconds = 3}};
    assert_ok(trp_actors_set_motions(on->scene, list, (trp_motion[]){{{1, 0}}, {{2, 0}}, {{3, 0}}}, 0));
    assert_ok(trp_actors_tween(on->scene, list, tweens, 0));
    assert_ok(trp_actors_set_lifetimes(on->scene, list, (double[]){1, 5, 4}, 0));
    assert_ok(trp_actors_attach(on->scene, list, parents, 0, 0));
    assert_reports(on, 1, "");
    assert_at(on, actors[0], 3, 30);
    assert_at(on, actors[1], 2, 20);
    assert_reports(on, 3, "0 scale, 0 tint, 0 lifetime");
    assert_true(trp_actor_exists(on->scene, actors[1]));
}

static void bulk_calls_accept_an_empty_list(void **state) {
    stage *on = *state;
    call_each_before(on, &(squad){0}, BULK_CALLS);
}

// What a squad has come to a second from now.
static uint64_t outcome(stage *on, const squad *all) {
    advance_by(on, 1);
    return digest_of(on, all->actors, COUNT_OF(all->actors));
}

static uint64_t outcome_of_calls_before(const stage *on, bulk_call end) {
    stage twin = second_stage(on);
    squad all;
    add_squad(&twin, &all);
    call_each_before(&twin, &all, end);
    const uint64_t digest = outcome(&twin, &all);
    trp_scene_destroy(twin.scene);
    return digest;
}

static void a_bulk_call_that_fails_at_its_last_actor_changes_none(void **state) {
    stage *on = *state;
    for (bulk_call call = 0; call < BULK_CALLS; call++) {
        stage twin = second_stage(on);
        squad all;
        add_squad(&twin, &all);
        call_each_before(&twin, &all, call);
        all.units[LAST] = (unit){.actor = all.actors[LAST], .parent = all.actors[LAST], .lifetime = -1};
        all.units[LAST].motion.spin = NAN;
        all.units[LAST].tween.ease = TRP_EASE_COUNT;
        if (call < STOP) {
            assert_fails(call_in_bulk(&twin, &all, call), TRP_ERROR_ARGUMENT, "");
        }
        all.units[LAST] = all.units[0];
        all.units[LAST].actor = dead_actor(&twin);
        assert_fails(call_in_bulk(&twin, &all, call), TRP_ERROR_DISPOSED, "");
        assert_int_equal(outcome(&twin, &all), outcome_of_calls_before(on, call));
        trp_scene_destroy(twin.scene);
    }
}

// Each request is refused in turn.
static void a_bulk_call_that_runs_out_of_memory_changes_nothing(void **state) {
    rig *watched = *state;
    stage *on = start_stage(watched);
    for (bulk_call call = 0; call < BULK_CALLS; call++) {
        const uint64_t outcomes[] = {outcome_of_calls_before(on, call), outcome_of_calls_before(on, call + 1)};
        assert_int_not_equal(outcomes[0], outcomes[1]);
        for (size_t refused = 1, done = 0; done == 0; refused++) {
            stage twin = second_stage(on);
            squad all;
            add_squad(&twin, &all);
            call_each_before(&twin, &all, call);
            watched->memory.fail_at = watched->memory.requests + refused;
            const trp_result result = call_in_bulk(&twin, &all, call);
            done = !meter_has_refused(&watched->memory);
            watched->memory.fail_at = 0;
            assert_true(result == TRP_OK || (result == TRP_ERROR_OUT_OF_MEMORY && done == 0));
            assert_int_equal(outcome(&twin, &all), outcomes[result == TRP_OK]);
            trp_scene_destroy(twin.scene);
        }
    }
}

static trp_result try_frame_call(stage *on, const parade *all, int call) {
    trp_emitter_desc desc = lasting(1);
    desc.rate = 20;
    const trp_actor actor = all->actors[2];
    trp_actor_desc copy = player_desc(hero_sheet(), "walk");
    switch (call % 8) {
    case 0:
        return trp_actor_set_emitter(on->scene, actor, &desc);
    case 1:
        return trp_actor_burst(on->scene, actor, 30);
    case 2:
        return trp_actor_set_position(on->scene, actor, (trp_vec2){(float)call, 50});
    case 3:
        return trp_actor_set_layer(on->scene, actor, actor_info(on, all->actors[call]).layer);
    case 4:
        return trp_actor_create(on->scene, &copy, NULL);
    case 5:
        return trp_scene_advance(on->scene, 0.3);
    case 6:
        return trp_scene_draw(on->scene);
    default:
        return trp_view_pick(&(trp_view){on->scene}, (trp_vec2){60, 60}, TRP_PICK_PIXEL, &(trp_hit){0});
    }
}

// Each call is tried with its first request refused, then its second, and so on until it succeeds.
static void a_frame_that_runs_out_of_memory_can_be_tried_again(void **state) {
    rig *watched = *state;
    stage *on = start_stage(watched);
    stage twin = second_stage(on);
    const parade starved = add_parade(on);
    const parade fed = add_parade(&twin);
    assert_ok(trp_actor_clear_lifetime(on->scene, starved.actors[2]));
    assert_ok(trp_actor_clear_lifetime(twin.scene, fed.actors[2]));
    for (int call = 0; call < 40; call++) {
        if (call % 8 == 3 && !trp_actor_exists(on->scene, starved.actors[call])) {
            continue;
        }
        trp_result result = TRP_ERROR_OUT_OF_MEMORY;
        for (size_t refused = 1; result == TRP_ERROR_OUT_OF_MEMORY; refused++) {
            assert_int_equal(digest_of(on, starved.actors, PARADE), digest_of(&twin, fed.actors, PARADE));
            watched->memory.fail_at = watched->memory.requests + refused;
            result = try_frame_call(on, &starved, call);
            watched->memory.fail_at = 0;
        }
        assert_ok(result);
        assert_ok(try_frame_call(&twin, &fed, call));
    }
    assert_same_pictures(on, &twin, 0);
}

static void numbers_that_are_not_finite_and_negative_times_are_refused_and_change_nothing(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    set_motion(on, actor, {1, 0}, .spin = 1);
    start_tween(on, actor, TRP_TWEEN_SCALE, .to.scale = {3, 3}, 2);
    assert_ok(trp_actor_set_lifetime(on->scene, actor, 3));
    const float bads[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(bads); i++) {
        const float bad = bads[i];
        const trp_motion motions[] = {{{bad, 0}}, {{0, bad}}, {{0}, {bad, 0}}, {{0}, {0, bad}}, {.spin = bad}};
        const trp_tween tweens[] = {{TRP_TWEEN_POSITION, .to.position = {0, bad}, 1},
                                    {TRP_TWEEN_ROTATION, .to.rotation = bad, 1},
                                    {TRP_TWEEN_SCALE, .to.scale = {bad, 0}, 1},
                                    {TRP_TWEEN_OPACITY, .to.opacity = bad, 1},
                                    {.seconds = bad},
                                    {.delay = bad},
                                    {.seconds = -1e-9},
                                    {.delay = -1e-9},
                                    {.repeat = TRP_REPEAT_LOOP, .delay = 1},
                                    {.repeat = TRP_REPEAT_BACK_AND_FORTH},
                                    {.seconds = 1, .repeat = TRP_REPEAT_BACK_AND_FORTH + 1},
                                    {.ease = TRP_EASE_COUNT},
                                    {.ease = (trp_ease)-1},
                                    {(trp_tweened)TWEENED_COUNT}};
        for (size_t each = 0; each < COUNT_OF(motions); each++) {
            assert_fails(trp_actor_set_motion(on->scene, actor, motions[each]), TRP_ERROR_ARGUMENT, "");
        }
        for (size_t each = 0; each < COUNT_OF(tweens); each++) {
            assert_fails(trp_actor_tween(on->scene, actor, &tweens[each]), TRP_ERROR_ARGUMENT, "");
        }
        assert_fails(trp_actor_set_lifetime(on->scene, actor, bad), TRP_ERROR_ARGUMENT, "");
        assert_fails(trp_actor_set_scale(on->scene, actor, (trp_vec2){bad, 1}), TRP_ERROR_ARGUMENT, "");
    }
    assert_fails(trp_actor_set_lifetime(on->scene, actor, -1e-9), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_actor_stop_tween(on->scene, actor, (trp_tweened)TWEENED_COUNT), TRP_ERROR_ARGUMENT, "");
    assert_reports(on, 1, "");
    assert_matrix(pose_of(on, actor).matrix, matrix_of(1, 0, 1, 2, 2));
    assert_reports(on, 2, "0 scale, 0 lifetime");
}

static void only_the_member_for_a_tweens_property_is_read(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    trp_tween tween = {TRP_TWEEN_ROTATION, .to.position = {1, NAN}};
    assert_ok(trp_actor_tween(on->scene, actor, &tween));
    tween = (trp_tween){TRP_TWEEN_TINT, .to.position = {NAN, NAN}};
    tween.to.tint = (trp_rgb){255, 255, 255};
    assert_ok(trp_actor_tween(on->scene, actor, &tween));
    assert_matrix(pose_of(on, actor).matrix, matrix_of(0, 0, 1, 1, 1));
}

static void assert_each_call_fails(trp_scene *scene, trp_actor actor, trp_actor living, trp_result expected) {
    const trp_emitter_desc desc = lasting(1);
    size_t count = 0;
    const trp_result results[] = {
        trp_actor_set_motion(scene, actor, (trp_motion){0}),
        trp_actor_get_motion(scene, actor, &(trp_motion){0}),
        trp_actor_tween(scene, actor, &(trp_tween){0}),
        trp_actor_stop_tween(scene, actor, TRP_TWEEN_TINT),
        trp_actor_set_lifetime(scene, actor, 1),
        trp_actor_clear_lifetime(scene, actor),
        trp_actor_get_lifetime(scene, actor, &(double){0}),
        trp_actor_attach(scene, actor, living, 0),
        trp_actor_attach(scene, living, actor, 0),
        trp_actors_attach(scene, (trp_actor_list){&living, 1}, &actor, 0, 0),
        trp_actor_detach(scene, actor),
        trp_actor_get_parent(scene, actor, &(trp_actor){0}, NULL),
        trp_actor_get_children(scene, actor, NULL, 0, &count),
        trp_actor_get_pose(scene, actor, &(trp_pose){0}),
        trp_actor_set_emitter(scene, actor, &desc),
        trp_actor_set_emitter(scene, actor, NULL),
        trp_actor_get_emitter(scene, actor, &(trp_emitter_desc){0}),
        trp_actor_burst(scene, actor, 1),
        trp_actor_stop_emitting(scene, actor),
        trp_actor_get_particles(scene, actor, NULL, 0, &count),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i], expected);
    }
}

static void every_call_refuses_an_actor_that_is_destroyed_or_another_scenes(void **state) {
    stage *on = *state;
    stage other = second_stage(on);
    const trp_actor foreign = add_cell(&other, 0, 0, 0);
    const trp_actor living = add_cell(on, 0, 1, 2);
    const trp_actor dead = dead_actor(on);
    add_cell(on, 0, 0, 0);
    assert_each_call_fails(on->scene, dead, living, TRP_ERROR_DISPOSED);
    assert_each_call_fails(on->scene, foreign, living, TRP_ERROR_DISPOSED);
    assert_each_call_fails(NULL, living, living, TRP_ERROR_ARGUMENT);
    assert_int_equal(parent_of(on, living).id, 0);
    trp_scene_destroy(other.scene);
}

static void null_pointers_and_unknown_flags_are_refused(void **state) {
    stage *on = *state;
    trp_scene *scene = on->scene;
    const trp_actor actor = add_emitter(on, lasting(1), 0, 0);
    const trp_actor parent = add_cell(on, 0, 0, 0);
    const trp_actor_list list = {&actor, 1};
    size_t count = 0;
    const trp_result results[] = {
        trp_actor_get_motion(scene, actor, NULL),
        trp_actor_tween(scene, actor, NULL),
        trp_actor_get_lifetime(scene, actor, NULL),
        trp_actors_set_motions(scene, list, NULL, 0),
        trp_actors_tween(scene, list, NULL, 0),
        trp_actors_set_lifetimes(scene, list, NULL, 0),
        trp_actors_attach(scene, list, NULL, 0, 0),
        trp_actors_detach(scene, (trp_actor_list){NULL, 1}),
        trp_actor_attach(scene, actor, parent, TRP_FOLLOW_ALL + 1),
        trp_actor_get_parent(scene, actor, NULL, NULL),
        trp_actor_get_children(scene, actor, NULL, 0, NULL),
        trp_actor_get_children(scene, actor, NULL, 1, &count),
        trp_actor_get_pose(scene, actor, NULL),
        trp_actor_get_emitter(scene, actor, NULL),
        trp_actor_get_particles(scene, actor, NULL, 0, NULL),
        trp_actor_get_particles(scene, actor, NULL, 1, &count),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i], TRP_ERROR_ARGUMENT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(bulk_calls_give_each_actor_the_value_at_its_stride),
        ON_NULL(a_stride_of_zero_is_tightly_packed_and_the_last_value_for_an_actor_wins),
        ON_NULL(bulk_calls_accept_an_empty_list),
        ON_NULL(a_bulk_call_that_fails_at_its_last_actor_changes_none),
        RIG_NULL(a_bulk_call_that_runs_out_of_memory_changes_nothing),
        TEST_ON(TRP_BACKEND_CPU, a_frame_that_runs_out_of_memory_can_be_tried_again, rig_set_up, rig_tear_down),
        ON_NULL(numbers_that_are_not_finite_and_negative_times_are_refused_and_change_nothing),
        ON_NULL(only_the_member_for_a_tweens_property_is_read),
        ON_NULL(every_call_refuses_an_actor_that_is_destroyed_or_another_scenes),
        ON_NULL(null_pointers_and_unknown_flags_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
