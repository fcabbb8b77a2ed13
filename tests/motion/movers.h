// Short ways to make actors move, follow and emit, and to ask where they are.
#ifndef MOTION_MOVERS_H
#define MOTION_MOVERS_H

#include "support/rig.h"

#define HALF_TURN 3.14159265358979323846
#define QUARTER_TURN ((float)(HALF_TURN / 2))
#define THIRTY_DAYS (30 * 86400.0)
#define FIRST_LAYER ((trp_layer){0})

enum { TWEENED_COUNT = TRP_TWEEN_OPACITY + 1, MOST_PARTICLES = 20000 };

/// Starts a rig that reads the reel, and returns it as a stage. Capture it only with take_picture().
stage *start_stage(rig *on);

/// The same renderer with a new scene, which the caller destroys. Capture it only with take_picture().
stage second_stage(const stage *on);

/// Adds a cell of the reel with its top left corner at (x, y).
trp_actor add_cell(stage *on, trp_frame_index cell, float x, float y);

/// add_cell(), attached to `parent`.
trp_actor add_child(stage *on, trp_actor parent, uint32_t follows, float x, float y);

/// A handle whose actor was destroyed.
trp_actor dead_actor(stage *on);

trp_layer add_timed_layer(stage *on, float time_scale);
void set_time_scale(stage *on, trp_layer layer, float time_scale);
void place(stage *on, trp_actor actor, float x, float y);

#define set_motion(on, actor, ...) assert_ok(trp_actor_set_motion((on)->scene, actor, (trp_motion){__VA_ARGS__}))
#define start_tween(on, actor, ...) assert_ok(trp_actor_tween((on)->scene, actor, &(trp_tween){__VA_ARGS__}))

trp_pose pose_of(const stage *on, trp_actor actor);
trp_motion motion_of(const stage *on, trp_actor actor);
trp_actor parent_of(const stage *on, trp_actor actor);
double lifetime_of(const stage *on, trp_actor actor);

/// The frontmost actor whose frame covers the pixel at (x, y).
trp_actor actor_at(const stage *on, float x, float y);

/// An emitter of particles that each live that long.
trp_emitter_desc lasting(float life);

/// Adds cell 0 of the reel at (x, y), as an emitter.
trp_actor add_emitter(stage *on, trp_emitter_desc desc, float x, float y);

typedef struct particles {
    const trp_particle *items; ///< Valid until the next particles_of().
    size_t count;
} particles;

particles particles_of(stage *on, trp_actor emitter);

/// The latest advance's events, each as its user data and then its text, or "emitter": "7 position, 7 lifetime".
const char *events_of(const stage *on);

/// Advances, and asserts events_of().
#define assert_reports(on, seconds, text) assert_string_equal((advance_by(on, seconds), events_of(on)), text)

/// Asserts where an actor's pivot is drawn, to a thousandth.
#define assert_at(on, actor, x, y) check_at(pose_of(on, actor).matrix, x, y, __FILE__, __LINE__)
#define assert_particle_at(particle, x, y) check_at((particle).matrix, x, y, __FILE__, __LINE__)
void check_at(trp_matrix matrix, double x, double y, const char *file, int line);

/// Asserts a matrix, to a thousandth.
#define assert_matrix(actual, ...) check_matrix(actual, __VA_ARGS__, __FILE__, __LINE__)
void check_matrix(trp_matrix actual, trp_matrix expected, const char *file, int line);

/// Scales, then turns, then moves.
trp_matrix matrix_of(double x, double y, double radians, double scale_x, double scale_y);

/// `inner`, and then `outer`.
trp_matrix product(trp_matrix outer, trp_matrix inner);

/// Asserts a trp_rgb or a trp_rgba's colour, to within 1 in each channel.
#define assert_rgb(color, red, green, blue)                                                                            \
    (assert_near((color).r, red, 1), assert_near((color).g, green, 1), assert_near((color).b, blue, 1))

/// Asserts that two stages draw the same, to within `tolerance` in each channel, and that it is not nothing.
void assert_same_pictures(stage *first, stage *second, int tolerance);

#endif
