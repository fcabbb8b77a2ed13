#include "conformance/timeline.h"

#include "conformance/easing.h"
#include <math.h>

static bool is_in_levels(trp_tweened property) {
    return property >= TRP_TWEEN_TINT;
}

static double clamp_level(double level) {
    return fmin(fmax(level, 0), 255);
}

timeline_value timeline_value_of(const trp_actor_desc *actor, trp_tweened property) {
    const timeline_value values[PROPERTIES] = {
        {{actor->position.x, actor->position.y}},
        {{actor->rotation}},
        {{actor->scale.x, actor->scale.y}},
        {{actor->tint.r, actor->tint.g, actor->tint.b}},
        {{actor->added.r, actor->added.g, actor->added.b}},
        {{round(clamp_level(actor->opacity * 255.0))}},
    };
    return values[property];
}

timeline timeline_start(const trp_actor_desc *actor) {
    timeline line = {.lifetime = INFINITY};
    for (int property = 0; property < PROPERTIES; property++) {
        line.now[property] = timeline_value_of(actor, (trp_tweened)property);
    }
    return line;
}

void timeline_set(timeline *line, trp_tweened property, timeline_value value) {
    for (int i = 0; i < PARTS; i++) {
        line->now[property].part[i] = is_in_levels(property) ? round(value.part[i]) : value.part[i];
    }
    line->tweens[property].running = false;
}

void timeline_stop_tween(timeline *line, trp_tweened property) {
    timeline_set(line, property, line->now[property]);
}

void timeline_set_motion(timeline *line, trp_motion motion) {
    line->velocity[0] = motion.velocity.x;
    line->velocity[1] = motion.velocity.y;
    line->acceleration[0] = motion.acceleration.x;
    line->acceleration[1] = motion.acceleration.y;
    line->spin = motion.spin;
    if (motion.velocity.x != 0 || motion.velocity.y != 0 || motion.acceleration.x != 0 || motion.acceleration.y != 0) {
        timeline_stop_tween(line, TRP_TWEEN_POSITION);
    }
    if (motion.spin != 0) {
        timeline_stop_tween(line, TRP_TWEEN_ROTATION);
    }
}

static void follow_tween(timeline *line, timeline_tween *tween) {
    const trp_tween *desc = &tween->desc;
    const double elapsed = tween->age - desc->delay;
    if (desc->repeat == TRP_REPEAT_ONCE && elapsed >= desc->seconds) {
        timeline_set(line, desc->property, tween->to);
        return;
    }
    const double ways = elapsed > 0 ? elapsed / desc->seconds : 0;
    const double fraction = desc->repeat == TRP_REPEAT_BACK_AND_FORTH ? 1 - fabs(fmod(ways, 2) - 1) : fmod(ways, 1);
    const double gone = oracle_ease(desc->ease, fraction);
    for (int i = 0; i < PARTS; i++) {
        const double value = tween->from.part[i] + (tween->to.part[i] - tween->from.part[i]) * gone;
        line->now[desc->property].part[i] = is_in_levels(desc->property) ? clamp_level(value) : value;
    }
}

static timeline_value target_of(const trp_tween *desc) {
    const trp_actor_desc arrived = {.position = desc->to.position,
                                    .rotation = desc->to.rotation,
                                    .scale = desc->to.scale,
                                    .tint = desc->to.tint,
                                    .added = desc->to.added,
                                    .opacity = desc->to.opacity};
    return timeline_value_of(&arrived, desc->property);
}

void timeline_start_tween(timeline *line, const trp_tween *desc) {
    const trp_tweened property = desc->property;
    timeline_stop_tween(line, property);
    for (int i = 0; i < 2 && property == TRP_TWEEN_POSITION; i++) {
        line->velocity[i] = line->acceleration[i] = 0;
    }
    line->spin = property == TRP_TWEEN_ROTATION ? 0 : line->spin;
    line->tweens[property] = (timeline_tween){true, *desc, line->now[property], target_of(desc), 0};
    follow_tween(line, &line->tweens[property]);
}

bool timeline_advance(timeline *line, double seconds) {
    for (int i = 0; i < 2; i++) {
        line->now[TRP_TWEEN_POSITION].part[i] += (line->velocity[i] + line->acceleration[i] * seconds / 2) * seconds;
        line->velocity[i] += line->acceleration[i] * seconds;
    }
    line->now[TRP_TWEEN_ROTATION].part[0] += line->spin * seconds;
    for (timeline_tween *tween = line->tweens; tween < line->tweens + PROPERTIES; tween++) {
        if (tween->running) {
            tween->age += seconds;
            follow_tween(line, tween);
        }
    }
    line->lifetime -= seconds;
    return line->lifetime > 0;
}

bool timeline_may_round_otherwise(timeline_value levels, double error) {
    bool may = false;
    for (int i = 0; i < PARTS; i++) {
        may |= fabs(levels.part[i] - round(levels.part[i])) > 0.5 - error;
    }
    return may;
}
