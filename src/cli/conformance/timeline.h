// The oracle's model of one actor's own values over time, from the rules of motion.h.
#ifndef CLI_CONFORMANCE_TIMELINE_H
#define CLI_CONFORMANCE_TIMELINE_H

#include <troupe/troupe.h>

enum { PROPERTIES = TRP_TWEEN_OPACITY + 1, PARTS = 3 };

/// One property. Colours and opacity are in levels from 0 to 255, which are whole unless a tween is on its way.
typedef struct timeline_value {
    double part[PARTS];
} timeline_value;

typedef struct timeline_tween {
    bool running;
    trp_tween desc;
    timeline_value from, to;
    double age;
} timeline_tween;

typedef struct timeline {
    timeline_value now[PROPERTIES]; ///< By trp_tweened.
    timeline_tween tweens[PROPERTIES];
    double velocity[2], acceleration[2], spin;
    double lifetime; ///< The seconds left, or INFINITY.
} timeline;

/// Of an actor that has just been created.
timeline timeline_start(const trp_actor_desc *actor);

timeline_value timeline_value_of(const trp_actor_desc *actor, trp_tweened property);

/// Colours and opacity are rounded, as they are stored.
void timeline_set(timeline *line, trp_tweened property, timeline_value value);

void timeline_set_motion(timeline *line, trp_motion motion);
void timeline_start_tween(timeline *line, const trp_tween *desc);
void timeline_stop_tween(timeline *line, trp_tweened property);

/// By seconds of the layer's time. Returns false if the lifetime has run out.
bool timeline_advance(timeline *line, double seconds);

/// Whether levels that are off by `error` could be rounded to other whole ones.
bool timeline_may_round_otherwise(timeline_value levels, double error);

#endif
