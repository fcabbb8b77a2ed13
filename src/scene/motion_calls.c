// The public calls on velocities, tweens and lifetimes.
#include "scene/lists.h"
#include "scene/motions.h"
#include "scene/properties.h"
#include "scene/timers.h"

static bool is_time(double seconds) {
    return seconds >= 0 && seconds < INFINITY;
}

static trp_result check_motion(const void *given) {
    const trp_motion *motion = given;
    if (!trp_is_finite(motion->velocity) || !trp_is_finite(motion->acceleration) || !isfinite(motion->spin)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the velocity, the acceleration and the spin must be finite");
    }
    return TRP_OK;
}

static trp_result check_property(trp_tweened property) {
    return (unsigned)property <= TRP_TWEEN_OPACITY ? TRP_OK
                                                   : TRP_FAIL(TRP_ERROR_ARGUMENT, "the property is not a trp_tweened");
}

static bool has_finite_end(const trp_tween *tween) {
    if (tween->property == TRP_TWEEN_POSITION || tween->property == TRP_TWEEN_SCALE) {
        return trp_is_finite(tween->to.position);
    }
    return tween->property == TRP_TWEEN_TINT || tween->property == TRP_TWEEN_ADDED || isfinite(tween->to.rotation);
}

static trp_result check_tween(const void *given) {
    const trp_tween *tween = given;
    TRP_TRY(check_property(tween->property));
    if ((unsigned)tween->ease >= TRP_EASE_COUNT || (unsigned)tween->repeat > TRP_REPEAT_BACK_AND_FORTH) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the tween's ease must be a trp_ease, and its repeat a trp_repeat");
    }
    if (!is_time(tween->seconds) || !is_time(tween->delay)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the tween's seconds and delay must be finite and not negative");
    }
    if (tween->seconds == 0 && tween->repeat != TRP_REPEAT_ONCE) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a tween that repeats must take more than 0 seconds");
    }
    return has_finite_end(tween) ? TRP_OK
                                 : TRP_FAIL(TRP_ERROR_ARGUMENT, "the value that the tween goes to is not finite");
}

static trp_result check_lifetime(const void *given) {
    return is_time(*(const double *)given) ? TRP_OK
                                           : TRP_FAIL(TRP_ERROR_ARGUMENT, "a lifetime must be finite and not negative");
}

static void store_motion(trp_scene *scene, uint32_t slot, const void *given) {
    trp_motions_set(scene, slot, given);
}

static void store_tween(trp_scene *scene, uint32_t slot, const void *given) {
    trp_motions_tween(scene, slot, given);
}

static void store_lifetime(trp_scene *scene, uint32_t slot, const void *given) {
    const uint64_t death = trp_scene_layer_of(scene, slot)->time.age + trp_ticks_of(*(const double *)given);
    scene->store.timers[slot].death = death;
    trp_timer_hasten(scene, slot, death);
}

/// One of the bulk calls that take a value for each actor. Each inlines its own.
typedef struct setter {
    size_t size;
    size_t records; ///< The most motions that it adds to one actor.
    trp_result (*check)(const void *given);
    void (*store)(trp_scene *scene, uint32_t slot, const void *given);
} setter;

static TRP_INLINE trp_result set_each(trp_scene *scene, trp_actor_list list, const void *values, size_t stride,
                                      setter by) {
    TRP_TRY(trp_list_check_with(scene, list, values));
    union {
        trp_motion motion;
        trp_tween tween;
        double seconds;
    } copy;
    for (size_t i = 0; i < list.count; i++) {
        if (by.check(trp_strided_at(&copy, by.size, values, stride, i)) != TRP_OK) {
            return trp_fail_at_item(TRP_ERROR_ARGUMENT, i, list.count);
        }
    }
    for (size_t i = 0; i < list.count && scene->timed_layers.count < scene->layers.count; i++) {
        TRP_TRY(trp_timers_prepare(scene, scene->store.ranks[trp_list_slot(scene, list, i)].layer));
    }
    TRP_TRY(by.records > 0 && list.count > 0 ? trp_motions_reserve(scene, list.count * by.records) : TRP_OK);
    for (size_t i = 0; i < list.count; i++) {
        by.store(scene, trp_list_slot(scene, list, i), trp_strided_at(&copy, by.size, values, stride, i));
    }
    return TRP_OK;
}

trp_result trp_actors_set_motions(trp_scene *scene, trp_actor_list list, const trp_motion *motions, size_t stride) {
    return set_each(scene, list, motions, stride, (setter){sizeof *motions, 2, check_motion, store_motion});
}

trp_result trp_actors_tween(trp_scene *scene, trp_actor_list list, const trp_tween *tweens, size_t stride) {
    return set_each(scene, list, tweens, stride, (setter){sizeof *tweens, 1, check_tween, store_tween});
}

trp_result trp_actors_set_lifetimes(trp_scene *scene, trp_actor_list list, const double *seconds, size_t stride) {
    return set_each(scene, list, seconds, stride, (setter){sizeof *seconds, 0, check_lifetime, store_lifetime});
}

trp_result trp_actors_stop_tween(trp_scene *scene, trp_actor_list list, trp_tweened property) {
    TRP_TRY(trp_list_check(scene, list));
    TRP_TRY(check_property(property));
    for (size_t i = 0; i < list.count; i++) {
        trp_motions_settle(scene, trp_list_slot(scene, list, i), property);
    }
    return TRP_OK;
}

trp_result trp_actors_clear_lifetimes(trp_scene *scene, trp_actor_list list) {
    TRP_TRY(trp_list_check(scene, list));
    for (size_t i = 0; scene->store.timers != NULL && i < list.count; i++) {
        scene->store.timers[trp_list_slot(scene, list, i)].death = TRP_NEVER;
    }
    return TRP_OK;
}

trp_result trp_actor_set_motion(trp_scene *scene, trp_actor actor, trp_motion motion) {
    return trp_actors_set_motions(scene, (trp_actor_list){&actor, 1}, &motion, 0);
}

trp_result trp_actor_tween(trp_scene *scene, trp_actor actor, const trp_tween *tween) {
    TRP_NEED(tween);
    return trp_actors_tween(scene, (trp_actor_list){&actor, 1}, tween, 0);
}

trp_result trp_actor_stop_tween(trp_scene *scene, trp_actor actor, trp_tweened property) {
    return trp_actors_stop_tween(scene, (trp_actor_list){&actor, 1}, property);
}

trp_result trp_actor_set_lifetime(trp_scene *scene, trp_actor actor, double seconds) {
    return trp_actors_set_lifetimes(scene, (trp_actor_list){&actor, 1}, &seconds, 0);
}

trp_result trp_actor_clear_lifetime(trp_scene *scene, trp_actor actor) {
    return trp_actors_clear_lifetimes(scene, (trp_actor_list){&actor, 1});
}

trp_result trp_actor_get_motion(const trp_scene *scene, trp_actor actor, trp_motion *motion) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_NEED(motion);
    *motion = trp_motions_describe(scene, slot);
    return TRP_OK;
}

trp_result trp_actor_get_lifetime(const trp_scene *scene, trp_actor actor, double *seconds) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_NEED(seconds);
    const uint64_t death = scene->store.timers != NULL ? scene->store.timers[slot].death : TRP_NEVER;
    *seconds = death != TRP_NEVER ? (double)(death - trp_scene_layer_of(scene, slot)->time.age) / 1e6 : INFINITY;
    return TRP_OK;
}
