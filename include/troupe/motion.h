// Actors that move, fade and expire by themselves.
//
// Motion is a function of time, which the device evaluates, so it uploads nothing while it runs and a step of any size
// lands where many small ones do. Its time is the layer's: the scene's, in whole microseconds, times the layer's
// `time_scale`. It stands still while the scene is paused. An actor's own speed and playback do not affect it.
//
// Each motion starts from the value that the actor has at the call. Setting a property ends its tween, with no event;
// a velocity or a spin goes on from the new value. A child's values are relative to its parent.
//
// Every call here returns TRP_ERROR_DISPOSED for an actor that was destroyed, and TRP_ERROR_ARGUMENT for NaN, infinity
// or a negative time. A time of over TRP_LONGEST_SECONDS counts as that long.
#ifndef TRP_MOTION_H
#define TRP_MOTION_H

#include "bulk.h"

#ifdef __cplusplus
extern "C" {
#endif

/// About 31,700 years.
#define TRP_LONGEST_SECONDS 1e12

/// After t seconds the actor has moved by `velocity` t + `acceleration` t^2 / 2, and turned by `spin` t.
typedef struct trp_motion {
    trp_vec2 velocity;     ///< World units a second.
    trp_vec2 acceleration; ///< World units a second, each second.
    float spin;            ///< Radians a second, clockwise.
} trp_motion;

/// What a tween changes. An actor has at most one tween of each.
typedef enum trp_tweened {
    TRP_TWEEN_POSITION,
    TRP_TWEEN_ROTATION,
    TRP_TWEEN_SCALE,
    TRP_TWEEN_TINT,
    TRP_TWEEN_ADDED,
    TRP_TWEEN_OPACITY,
} trp_tweened;

/// Robert Penner's curves, with the usual constants. Back and elastic overshoot; colours and opacity are clamped.
typedef enum trp_ease {
    TRP_EASE_LINEAR,
    TRP_EASE_QUAD_IN,
    TRP_EASE_QUAD_OUT,
    TRP_EASE_QUAD_IN_OUT,
    TRP_EASE_CUBIC_IN,
    TRP_EASE_CUBIC_OUT,
    TRP_EASE_CUBIC_IN_OUT,
    TRP_EASE_QUART_IN,
    TRP_EASE_QUART_OUT,
    TRP_EASE_QUART_IN_OUT,
    TRP_EASE_QUINT_IN,
    TRP_EASE_QUINT_OUT,
    TRP_EASE_QUINT_IN_OUT,
    TRP_EASE_SINE_IN,
    TRP_EASE_SINE_OUT,
    TRP_EASE_SINE_IN_OUT,
    TRP_EASE_EXPO_IN,
    TRP_EASE_EXPO_OUT,
    TRP_EASE_EXPO_IN_OUT,
    TRP_EASE_CIRC_IN,
    TRP_EASE_CIRC_OUT,
    TRP_EASE_CIRC_IN_OUT,
    TRP_EASE_BACK_IN,
    TRP_EASE_BACK_OUT,
    TRP_EASE_BACK_IN_OUT,
    TRP_EASE_ELASTIC_IN,
    TRP_EASE_ELASTIC_OUT,
    TRP_EASE_ELASTIC_IN_OUT,
    TRP_EASE_BOUNCE_IN,
    TRP_EASE_BOUNCE_OUT,
    TRP_EASE_BOUNCE_IN_OUT,
    TRP_EASE_COUNT,
} trp_ease;

/// What a tween does when it arrives.
typedef enum trp_repeat {
    TRP_REPEAT_ONCE,           ///< Stays there, and reports TRP_EVENT_TWEEN_ENDED.
    TRP_REPEAT_LOOP,           ///< Starts again from the first value.
    TRP_REPEAT_BACK_AND_FORTH, ///< Retraces its way, in as long again, and so on.
} trp_repeat;

/// A value of any trp_tweened.
typedef union trp_tween_value {
    trp_vec2 position;
    float rotation; ///< A tween turns through the whole difference, which may be several turns.
    trp_vec2 scale;
    trp_rgb tint, added;
    float opacity; ///< Clamped from 0 to 1.
} trp_tween_value;

/// A change of one property, from the value that it has to another.
typedef struct trp_tween {
    trp_tweened property;
    trp_tween_value to; ///< The value to arrive at. Only the member for `property` is read.
    double seconds;     ///< One way. It may be 0 only for TRP_REPEAT_ONCE.
    double delay;       ///< Seconds for which the first value holds, before the first way only.
    trp_ease ease;
    trp_repeat repeat;
} trp_tween;

/// Replaces the actor's velocity, acceleration and spin; all zero stops them. A velocity or an acceleration ends a
/// tween of the position, and a spin ends a tween of the rotation.
TRP_API trp_result trp_actor_set_motion(trp_scene *scene, trp_actor actor, trp_motion motion);

/// The velocity that the actor has reached by now, with its acceleration and spin. Tweens do not count.
TRP_API trp_result trp_actor_get_motion(const trp_scene *scene, trp_actor actor, trp_motion *motion);

/// Starts a tween, in place of any of the same property. One of the position ends the velocity and the acceleration,
/// and one of the rotation ends the spin. Refuses a property, ease or repeat that is unknown.
TRP_API trp_result trp_actor_tween(trp_scene *scene, trp_actor actor, const trp_tween *tween);

/// Holds the property at the value that its tween has reached, with no event. Does nothing if there is no such tween.
TRP_API trp_result trp_actor_stop_tween(trp_scene *scene, trp_actor actor, trp_tweened property);

/// Has the advance that reaches `seconds` from now destroy the actor, with its children, and report TRP_EVENT_EXPIRED
/// for it. Replaces any earlier lifetime.
TRP_API trp_result trp_actor_set_lifetime(trp_scene *scene, trp_actor actor, double seconds);

/// Lets the actor live until it is destroyed.
TRP_API trp_result trp_actor_clear_lifetime(trp_scene *scene, trp_actor actor);

/// The seconds that the actor has left, or INFINITY.
TRP_API trp_result trp_actor_get_lifetime(const trp_scene *scene, trp_actor actor, double *seconds);

/// trp_actor_set_motion() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_motions(trp_scene *scene, trp_actor_list list, const trp_motion *motions,
                                          size_t stride);

/// trp_actor_tween() for each actor, with the tween at its place in the list.
TRP_API trp_result trp_actors_tween(trp_scene *scene, trp_actor_list list, const trp_tween *tweens, size_t stride);

/// trp_actor_stop_tween() for each actor.
TRP_API trp_result trp_actors_stop_tween(trp_scene *scene, trp_actor_list list, trp_tweened property);

/// trp_actor_set_lifetime() for each actor, with the value at its place in the list.
TRP_API trp_result trp_actors_set_lifetimes(trp_scene *scene, trp_actor_list list, const double *seconds,
                                            size_t stride);

/// trp_actor_clear_lifetime() for each actor.
TRP_API trp_result trp_actors_clear_lifetimes(trp_scene *scene, trp_actor_list list);

/// How far a tween has gone at a fraction of its time, which is clamped from 0 to 1. NaN for an unknown ease or for
/// NaN. Any thread.
TRP_API float trp_ease_at(trp_ease ease, float fraction);

#ifdef __cplusplus
}
#endif
#endif
