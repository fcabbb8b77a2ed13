// No getter shows a running tween or the particles to come, so these tests watch what follows a call that failed,
// beside a twin scene that never had the call.
#include "support/rig.h"
#include <math.h>

enum { CAST = 80, BUSY = 12 };

typedef struct cast {
    trp_scene *scene;
    trp_layer layer; ///< Empty at first, with another time scale.
    trp_actor actors[CAST];
} cast;

/// Changes `count` actors from `first` on. With `spoilt`, the last value is one to refuse.
typedef trp_result change(const cast *on, size_t first, size_t count, bool spoilt);

static trp_emitter_desc fountain(float rate) {
    trp_emitter_desc desc = trp_emitter_desc_default();
    desc.rate = rate;
    desc.speed = (trp_range){5, 20};
    return desc;
}

static void make_busy(const cast *on, size_t index) {
    const trp_actor actor = on->actors[index];
    for (trp_tweened property = 0; property <= TRP_TWEEN_OPACITY; property++) {
        const trp_tween tween = {property, .to.position = {0.3F, 7}, .seconds = 1 + 0.1 * (int)property};
        assert_ok(trp_actor_tween(on->scene, actor, &tween));
    }
    if (index % 2 == 1) {
        assert_ok(trp_actor_set_motion(on->scene, actor, (trp_motion){{3, 4}, {1, 2}, 5}));
        assert_ok(trp_actor_set_lifetime(on->scene, actor, 1.3));
    }
    if (index % 3 > 0) {
        assert_ok(trp_actor_attach(on->scene, actor, on->actors[index - 1], TRP_FOLLOW_ALL));
    }
    const trp_emitter_desc desc = fountain(9);
    assert_ok(trp_actor_set_emitter(on->scene, actor, index % 4 == 0 ? &desc : NULL));
}

static cast make_cast(rig *on) {
    cast made = {0};
    trp_layer_desc layer = trp_layer_desc_default();
    layer.time_scale = 2;
    assert_ok(trp_scene_create(on->renderer, NULL, &made.scene));
    assert_ok(trp_layer_create(made.scene, &layer, &made.layer));
    const trp_actor_desc desc = trp_actor_desc_default();
    for (size_t i = 0; i < CAST; i++) {
        assert_ok(trp_actor_create(made.scene, &desc, &made.actors[i]));
    }
    for (size_t i = 0; i < BUSY; i++) {
        make_busy(&made, i);
    }
    assert_ok(trp_scene_advance(made.scene, 0.25));
    return made;
}

static void assert_same_actor(const cast twins[2], size_t index) {
    trp_pose poses[2] = {0};
    trp_particle oldest[2] = {0};
    size_t counts[2] = {0};
    trp_result results[2];
    for (size_t i = 0; i < 2; i++) {
        results[i] = trp_actor_get_pose(twins[i].scene, twins[i].actors[index], &poses[i]);
        trp_actor_get_particles(twins[i].scene, twins[i].actors[index], &oldest[i], 1, &counts[i]);
    }
    assert_int_equal(results[0], results[1]);
    assert_memory_equal(&poses[0], &poses[1], offsetof(trp_pose, added) + sizeof(trp_rgb));
    assert_true(poses[0].opacity == poses[1].opacity);
    assert_int_equal(counts[0], counts[1]);
    assert_memory_equal(&oldest[0], &oldest[1], sizeof *oldest);
}

static void assert_same_future(const cast twins[2]) {
    for (int step = 0; step < 3; step++) {
        assert_ok(trp_scene_advance(twins[0].scene, 0.45));
        assert_ok(trp_scene_advance(twins[1].scene, 0.45));
        assert_int_equal(trp_scene_events(twins[0].scene).count, trp_scene_events(twins[1].scene).count);
        for (size_t i = 0; i < CAST; i++) {
            assert_same_actor(twins, i);
        }
    }
    trp_scene_destroy(twins[0].scene);
    trp_scene_destroy(twins[1].scene);
}

/// Makes a bulk call with `value` for each actor, and `bad` as the one to refuse.
#define BULK_CHANGE(name, function, type, value, bad)                                                                  \
    static trp_result name(const cast *on, size_t first, size_t count, bool spoilt) {                                  \
        type values[CAST]; /* NOLINT(bugprone-macro-parentheses) */                                                    \
        for (size_t i = 0; i < count; i++) {                                                                           \
            values[i] = spoilt && i == count - 1 ? (bad) : (value);                                                    \
        }                                                                                                              \
        return function(on->scene, (trp_actor_list){on->actors + first, count, 0}, values, 0);                         \
    }

static trp_result attach_loosely(trp_scene *scene, trp_actor_list list, const trp_actor *parents, size_t stride) {
    return trp_actors_attach(scene, list, parents, stride, TRP_FOLLOW_SCALE);
}

BULK_CHANGE(set_motions, trp_actors_set_motions, trp_motion, ((trp_motion){{9, 8}, {7, 6}, 1}),
            (trp_motion){.spin = NAN})
BULK_CHANGE(tween, trp_actors_tween, trp_tween, ((trp_tween){(trp_tweened)(i % 6), .seconds = 2}),
            (trp_tween){.delay = -1})
BULK_CHANGE(set_lifetimes, trp_actors_set_lifetimes, double, 0.6, -1)
BULK_CHANGE(set_positions, trp_actors_set_positions, trp_vec2, ((trp_vec2){5, 6}), ((trp_vec2){0, NAN}))
BULK_CHANGE(set_rotations, trp_actors_set_rotations, float, 2.0F, NAN)
BULK_CHANGE(set_opacities, trp_actors_set_opacities, float, 0.5F, NAN)
BULK_CHANGE(set_matrices, trp_actors_set_matrices, trp_matrix, ((trp_matrix){1, 2, 3, 4}), (trp_matrix){NAN})
BULK_CHANGE(set_layers, trp_actors_set_layers, trp_layer, on->layer, (trp_layer){UINT64_MAX})
// All go under the last, which then closes a cycle.
BULK_CHANGE(attach, attach_loosely, trp_actor, on->actors[CAST - 1], on->actors[first])

static trp_result detach(const cast *on, size_t first, size_t count, bool spoilt) {
    trp_actor actors[CAST];
    for (size_t i = 0; i < count; i++) {
        actors[i] = spoilt && i == count - 1 ? (trp_actor){0} : on->actors[first + i];
    }
    return trp_actors_detach(on->scene, (trp_actor_list){actors, count, 0});
}

static trp_result set_emitter(const cast *on, size_t first, size_t count, bool spoilt) {
    (void)count;
    const trp_emitter_desc desc = fountain(spoilt ? 1e30F : 40);
    return trp_actor_set_emitter(on->scene, on->actors[first], &desc);
}

static trp_result burst(const cast *on, size_t first, size_t count, bool spoilt) {
    (void)count;
    return trp_actor_burst(on->scene, on->actors[first % BUSY / 4 * 4], spoilt ? UINT32_MAX : 30);
}

static change *const changes[] = {set_motions,  tween,      set_lifetimes, set_positions, set_rotations, set_opacities,
                                  set_matrices, set_layers, attach,        detach,        set_emitter,   burst};

static void a_refused_call_ends_no_tween_and_starts_nothing(void **state) {
    rig *on = rig_start(*state);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const cast twins[] = {make_cast(on), make_cast(on)};
        assert_int_not_equal(changes[i](&twins[0], 0, CAST, true), TRP_OK);
        assert_same_future(twins);
    }
}

/// Changes the cast `count` actors at a time, until request number `failing` of those calls is refused, if it comes.
static bool runs_out_of_memory(rig *on, change *apply, size_t count, size_t failing) {
    const cast twins[] = {make_cast(on), make_cast(on)};
    bool refused = false;
    // The last actor is left to be a parent.
    for (size_t first = 0; first + count < CAST && !refused; first += count) {
        const size_t before = on->memory.requests;
        on->memory.fail_at = before + failing;
        const trp_result result = apply(&twins[0], first, count, false);
        refused = meter_has_refused(&on->memory);
        failing -= on->memory.requests - before;
        on->memory.fail_at = 0;
        if (result == TRP_OK) {
            assert_ok(apply(&twins[1], first, count, false));
        } else {
            assert_int_equal(result, TRP_ERROR_OUT_OF_MEMORY);
        }
    }
    assert_same_future(twins);
    return refused;
}

static void a_call_that_runs_out_of_memory_ends_no_tween_and_starts_nothing(void **state) {
    rig *on = rig_start(*state);
    size_t refusals = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(changes); i++) {
        const size_t count = i % 2 == 0 ? 1 : CAST - 1;
        for (size_t failing = 1; runs_out_of_memory(on, changes[i / 2], count, failing); failing++) {
            refusals++;
        }
    }
    assert_true(refusals >= COUNT_OF(changes));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(a_refused_call_ends_no_tween_and_starts_nothing),
        RIG_NULL(a_call_that_runs_out_of_memory_ends_no_tween_and_starts_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
