// motion.h.
#include "stress/values.h"
#include <math.h>

static trp_motion any_motion(void) {
    trp_motion motion = {0};
    motion.velocity = one_in(4) ? motion.velocity : any_vec2(-60, 60);
    motion.acceleration = one_in(2) ? motion.acceleration : any_vec2(-60, 60);
    motion.spin = one_in(2) ? 0 : any_float(-9, 9);
    return motion;
}

static trp_tweened any_property(void) {
    return any_enum(TRP_TWEEN_OPACITY + 1);
}

static trp_tween any_tween(void) {
    // Only the member for the property may be read.
    trp_tween tween = {.property = any_property(), .to.position = {NAN, NAN}};
    if (tween.property == TRP_TWEEN_POSITION) {
        tween.to.position = any_vec2(-20, 100);
    } else if (tween.property == TRP_TWEEN_SCALE) {
        tween.to.scale = any_vec2(-3, 3);
    } else if (tween.property == TRP_TWEEN_ROTATION) {
        tween.to.rotation = any_float(-20, 20);
    } else if (tween.property == TRP_TWEEN_OPACITY) {
        tween.to.opacity = any_float(-0.5, 1.5);
    } else {
        tween.to.tint = any_rgb();
    }
    tween.seconds = any_seconds(1);
    tween.delay = one_in(3) ? any_seconds(0.5) : 0;
    tween.ease = any_enum(TRP_EASE_COUNT);
    tween.repeat = any_enum(3);
    run.expected.invalid |= tween.seconds == 0 && tween.repeat != TRP_REPEAT_ONCE;
    return tween;
}

static void set_motion(void) {
    CALL(trp_actor_set_motion(the_scene(), any_actor(), any_motion()));
    CALL(trp_actor_get_motion(the_scene(), any_actor(), OUTPUT(&(trp_motion){0})));
}

static void tween(void) {
    const trp_tween desc = any_tween();
    CALL(trp_actor_tween(the_scene(), any_actor(), NEEDED(&desc)));
    SOMETIMES(trp_actor_stop_tween, any_actor(), any_property());
}

static void set_lifetime(void) {
    const trp_actor actor = any_actor();
    if (CALL(trp_actor_set_lifetime(the_scene(), actor, any_seconds(3)))) {
        doubt_handle(ACTOR, actor.id);
    }
    SOMETIMES(trp_actor_clear_lifetime, any_actor());
    CALL(trp_actor_get_lifetime(the_scene(), any_actor(), OUTPUT(&(double){0})));
}

static void move_many(void) {
    SOMETIMES_FOR_EACH(trp_actors_set_motions, trp_motion, any_motion())
    SOMETIMES_FOR_EACH(trp_actors_tween, trp_tween, any_tween())
    SOMETIMES(trp_actors_stop_tween, any_list(), any_property());
    SOMETIMES(trp_actors_clear_lifetimes, any_list());
}

static void set_many_lifetimes(void) {
    const trp_actor_list list = any_list();
    double seconds[MOST_LISTED];
    for (size_t i = 0; i < list.count; i++) {
        seconds[i] = any_seconds(3);
    }
    if (CALL(trp_actors_set_lifetimes(the_scene(), list, NEEDED(seconds), one_in(2) ? sizeof *seconds : 0))) {
        doubt_listed(list);
    }
}

static void ease(void) {
    const trp_ease curve = any_enum(TRP_EASE_COUNT);
    const float fraction = any_float(-0.2, 1.2);
    const float gone = PLAIN_CALL(trp_ease_at(curve, fraction));
    INSIST((unsigned)curve >= TRP_EASE_COUNT || isnan(fraction) ? isnan(gone) : gone > -0.4F && gone < 1.4F);
}

const step motion_steps[] = {
    {set_motion, 6, 1 << ACTOR},
    {tween, 12, 1 << ACTOR},
    {set_lifetime, 3, 1 << ACTOR},
    {move_many, 6, 1 << ACTOR},
    {set_many_lifetimes, 1, 1 << ACTOR},
    {ease, 1},
    {0},
};
