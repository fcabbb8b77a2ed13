#include "conformance/random_motion.h"

#include "common/report.h"
#include "conformance/easing.h"
#include "conformance/pose.h"
#include "conformance/random_look.h"

static double roll_whole_microseconds(dice *rolls, double low, double high) {
    return round(roll_real(rolls, low, high) * 1e6) / 1e6;
}

/// Now and then only one axis, or neither.
static trp_vec2 random_rate(dice *rolls, double most) {
    const trp_vec2 rate = roll_vec2(rolls, -most, most);
    const uint32_t choice = roll_below(rolls, 8);
    return (trp_vec2){choice < 3 ? 0 : rate.x, choice < 2 || choice == 3 ? 0 : rate.y};
}

static trp_result set_motion(random_scene *made, figure *who) {
    // Positions are floats, so what is to move for a month has to creep.
    const double pace = made->month_ahead ? 1.0 / MONTH_SECONDS : who->parent != NULL ? 0.4 : 1;
    trp_motion motion = {.velocity = random_rate(&made->rolls, 20 * pace)};
    if (roll_chance(&made->rolls, 0.5)) {
        motion.acceleration = random_rate(&made->rolls, 10 * pace * pace);
    }
    if (!who->look.has_matrix && sometimes(made, USE_ROTATION)) {
        motion.spin = roll_float(&made->rolls, -6, 6);
    }
    timeline_set_motion(who->own, motion);
    return trp_actor_set_motion(made->scene, who->handle, motion);
}

/// How a matrix is split for a tween is the library's choice, and so is the rounding of a level that is near a half.
static bool may_tween(const random_scene *made, const figure *who, trp_tweened property) {
    static const scene_features needs[PROPERTIES] = {USE_MOTION, USE_ROTATION, USE_FRACTIONS,
                                                     USE_TINT,   USE_ADDED,    USE_TRANSLUCENCY};
    if (!(made->recipe.features & needs[property])) {
        return false;
    }
    if (property >= TRP_TWEEN_TINT) {
        return !timeline_may_round_otherwise(who->own->now[property], LEVEL_ERROR);
    }
    return property == TRP_TWEEN_POSITION || !who->look.has_matrix;
}

static void choose_target(random_scene *made, const figure *who, trp_tween *tween) {
    dice *rolls = &made->rolls;
    switch (tween->property) {
    case TRP_TWEEN_POSITION: {
        const double *now = who->own->now[TRP_TWEEN_POSITION].part;
        const trp_vec2 step = random_offset(made);
        const trp_vec2 nearby = {(float)round(now[0]) + 3 * step.x, (float)round(now[1]) + 3 * step.y};
        tween->to.position = who->parent != NULL ? step : nearby;
        break;
    }
    case TRP_TWEEN_ROTATION:
        tween->to.rotation = roll_float(rolls, -15, 15);
        break;
    case TRP_TWEEN_SCALE:
        tween->to.scale.x = random_scale(made);
        tween->to.scale.y = random_scale(made);
        break;
    case TRP_TWEEN_OPACITY:
        tween->to.opacity = roll_float(rolls, -0.1, 1.3);
        break;
    default:
        tween->to.tint = roll_rgb(rolls);
    }
}

/// A spin may drop whole turns from the rotation, which shows only in how far a tween then has to turn.
static trp_result take_up_whole_turns(const random_scene *made, figure *who) {
    trp_actor_info info;
    TRY(trp_actor_get_info(made->scene, who->handle, &info));
    double *radians = who->own->now[TRP_TWEEN_ROTATION].part;
    *radians += round((info.rotation - *radians) / FULL_TURN) * FULL_TURN;
    return TRP_OK;
}

static trp_result start_tween(random_scene *made, figure *who, trp_tweened property) {
    dice *rolls = &made->rolls;
    trp_tween tween = {.property = property};
    choose_target(made, who, &tween);
    tween.ease = (trp_ease)roll_below(rolls, TRP_EASE_COUNT);
    tween.repeat = (trp_repeat)roll_below(rolls, 3);
    tween.seconds = tween.repeat == TRP_REPEAT_ONCE && roll_chance(rolls, 0.1) ? 0 : roll_real(rolls, 0.2, 3);
    tween.delay = roll_chance(rolls, 0.3) ? roll_whole_microseconds(rolls, 0, 1) : 0;
    if (made->month_ahead) {
        tween.delay += roll_chance(rolls, 0.1) ? MONTH_SECONDS : 0;
        tween.seconds *= roll_chance(rolls, 0.1) ? MONTH_SECONDS : 1;
    }
    if (property == TRP_TWEEN_ROTATION) {
        TRY(take_up_whole_turns(made, who));
    }
    timeline_start_tween(who->own, &tween);
    return trp_actor_tween(made->scene, who->handle, &tween);
}

static trp_result change_lifetime(random_scene *made, figure *who) {
    if (isfinite(who->own->lifetime) && roll_chance(&made->rolls, 0.5)) {
        who->own->lifetime = INFINITY;
        return trp_actor_clear_lifetime(made->scene, who->handle);
    }
    who->own->lifetime = roll_whole_microseconds(&made->rolls, 0.1, 4) + (made->month_ahead ? MONTH_SECONDS : 0);
    return trp_actor_set_lifetime(made->scene, who->handle, who->own->lifetime);
}

/// Half of the time it is one whose tween is running, if there is any.
static trp_tweened choose_property(dice *rolls, const timeline *own) {
    const uint32_t first = roll_below(rolls, PROPERTIES);
    const uint32_t tries = roll_chance(rolls, 0.5) ? PROPERTIES : 0;
    for (uint32_t i = first; i < first + tries; i++) {
        if (own->tweens[i % PROPERTIES].running) {
            return (trp_tweened)(i % PROPERTIES);
        }
    }
    return (trp_tweened)first;
}

trp_result random_motion_change(random_scene *made, figure *who) {
    const uint32_t choice = roll_below(&made->rolls, 20);
    const trp_tweened property = choose_property(&made->rolls, who->own);
    if (choice == 0) {
        return change_lifetime(made, who);
    }
    if (choice < 5 || !may_tween(made, who, property)) {
        return set_motion(made, who);
    }
    if (choice < 7) {
        timeline_stop_tween(who->own, property);
        return trp_actor_stop_tween(made->scene, who->handle, property);
    }
    return start_tween(made, who, property);
}
