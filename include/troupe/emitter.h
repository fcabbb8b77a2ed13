// Emitters: actors that show particles in place of themselves.
//
// An emitter is an ordinary actor in all else, so it holds its images, and can move, be attached, be hidden and expire.
// Its particles show its frame or clip, with its size, pivot, blend mode, filter and added colour, and are multiplied
// by its tint and opacity as those are now. They are drawn at its place in the order, and cannot be picked. Within one
// burst, or one steady flow, the newest is in front; a later burst or flow is in front of an earlier one.
//
// A particle is a function of its emitter, its number and the layer's time, as in motion.h. So the same seed and the
// same calls give the same pictures, whatever the steps.
//
// Every call here returns TRP_ERROR_DISPOSED for an actor that was destroyed.
#ifndef TRP_EMITTER_H
#define TRP_EMITTER_H

#include "actor.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Each particle takes a value from `least` to `most`, evenly at random. `most` is not less than `least`.
typedef struct trp_range {
    float least, most;
} trp_range;

/// Where in its area a particle starts, evenly at random.
typedef enum trp_emitter_shape {
    TRP_EMIT_BOX,  ///< With no width or no height this is a line, and with neither a point.
    TRP_EMIT_DISC, ///< Inside the ellipse that fills the area.
    TRP_EMIT_RING, ///< On that ellipse, evenly by the angle of a circle.
} trp_emitter_shape;

/// A particle's look at one point of its life.
typedef struct trp_particle_stage {
    float scale;    ///< Multiplies its own. Not negative.
    trp_rgba color; ///< Its tint and opacity.
} trp_particle_stage;

enum { TRP_MAX_PARTICLE_STAGES = 4 };

/// Start from trp_emitter_desc_default(). Lengths and angles are along the emitter's own axes, but for gravity.
typedef struct trp_emitter_desc {
    float rate;            ///< Particles a second, not negative. The first is born after 1 / `rate` seconds.
    uint32_t burst;        ///< Particles born at once, at the start.
    double burst_interval; ///< Seconds after which that burst comes again and again. 0, the default, is never.
    double duration;       ///< Seconds after which no more are born. 0, the default, is no end.
    trp_emitter_shape shape;
    trp_vec2 area;       ///< The shape's width and height, about the emitter's position. Not negative.
    trp_range life;      ///< Seconds, above 0 and at most 3,600. Default 1.
    trp_range speed;     ///< World units a second, at birth.
    trp_range direction; ///< Radians clockwise from the x axis. Default: all round.
    trp_range rotation;  ///< Radians, at birth.
    trp_range spin;      ///< Radians a second.
    trp_range scale;     ///< Not negative. Default 1.
    trp_vec2 gravity;    ///< World units a second, each second, along the layer's axes.
    float drag;          ///< Not negative. Each second, velocity changes by `gravity` less `drag` times itself.
    /// Spread evenly from birth to death, and blended linearly. Default: one, of scale 1 and opaque white.
    trp_particle_stage stages[TRP_MAX_PARTICLE_STAGES];
    uint32_t stage_count; ///< From 1 to TRP_MAX_PARTICLE_STAGES.
    bool faces_direction; ///< A particle's direction at birth is added to its rotation.
    bool fits_clip;       ///< The clip plays once over each particle's life, and not at the actor's speed from birth.
    bool follows;         ///< Particles move with the emitter. By default each stays where it was born.
    bool expires;         ///< TRP_EVENT_EMITTER_ENDED also destroys the actor.
    uint32_t seed;
} trp_emitter_desc;

/// A living particle, as it is drawn now.
typedef struct trp_particle {
    trp_matrix matrix; ///< Its `tx` and `ty` are where its pivot is in the layer.
    trp_rgba color;    ///< Its tint and opacity, with the emitter's.
    uint32_t step;     ///< Position in the clip's list of frames; 0 for a still frame.
    float age, life;   ///< Seconds.
} trp_particle;

/// An emitter of no particles. Any thread.
TRP_API trp_emitter_desc trp_emitter_desc_default(void);

/// Makes the actor an emitter that starts now. If it is one already, its living particles go on as they were, and
/// its flow keeps its place between two births, so it can be set in every frame. With a null `desc` it is an ordinary
/// actor again, and they vanish. Returns TRP_ERROR_ARGUMENT for a value that is not finite or is out of its range. The
/// most particles that can be alive at once count towards trp_limits.actors.
TRP_API trp_result trp_actor_set_emitter(trp_scene *scene, trp_actor actor, const trp_emitter_desc *desc);

/// The emitter as last set. This call and the rest return TRP_ERROR_ARGUMENT for an actor that is no emitter.
TRP_API trp_result trp_actor_get_emitter(const trp_scene *scene, trp_actor actor, trp_emitter_desc *desc);

/// Has `count` particles born at once, where the emitter is now.
TRP_API trp_result trp_actor_burst(trp_scene *scene, trp_actor actor, uint32_t count);

/// Ends the steady flow and the repeated bursts. The living particles go on.
TRP_API trp_result trp_actor_stop_emitting(trp_scene *scene, trp_actor actor);

/// Lists, back to front, up to `capacity` of the living particles, and sets `count` to how many there are in all.
/// Like a draw, it takes in finished loads, and can run out of memory.
TRP_API trp_result trp_actor_get_particles(trp_scene *scene, trp_actor actor, trp_particle *particles, size_t capacity,
                                           size_t *count);

#ifdef __cplusplus
}
#endif
#endif
