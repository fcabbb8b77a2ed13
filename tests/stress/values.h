// Arguments: mostly ordinary, and now and then extreme, invalid or stale. Each tells run.expected what it deserves.
#ifndef STRESS_VALUES_H
#define STRESS_VALUES_H

#include "stress/episode.h"

/// The values must have no side effects.
#define ONE_OF(type, ...) ((type[]){__VA_ARGS__}[below(COUNT_OF(((type[]){__VA_ARGS__})))])

/// The pointer, or now and then null: where that must be refused, and where it may be accepted.
#define NEEDED(pointer) (goes_missing(true) ? NULL : (pointer))
#define OPTIONAL(pointer) (goes_missing(false) ? NULL : (pointer))

/// A NEEDED() pointer that the call writes through, and must leave alone if it fails.
#define OUTPUT(pointer) NEEDED(watch_output(pointer, sizeof *(pointer)))

/// Makes the call at one chance in four.
#define SOMETIMES(function, ...) (void)(one_in(4) && CALL(function(the_scene(), __VA_ARGS__)))

/// Makes a bulk call with a value for each actor, at one chance in six.
#define SOMETIMES_FOR_EACH(function, type, value)                                                                      \
    if (one_in(6)) {                                                                                                   \
        const trp_actor_list list = any_list();                                                                        \
        type values[MOST_LISTED]; /* NOLINT(bugprone-macro-parentheses) */                                             \
        for (size_t i = 0; i < list.count; i++) {                                                                      \
            values[i] = value;                                                                                         \
        }                                                                                                              \
        CALL(function(the_scene(), list, NEEDED(values), 0));                                                          \
    }

enum { MOST_LISTED = 5 };

uint32_t below(uint32_t count);
bool one_in(uint32_t count);

/// True at the episode's rate of odd values, and then the call may fail.
bool is_odd(void);
bool goes_missing(bool needed);

double any_double(double low, double high);
float any_float(double low, double high);
int32_t any_int(int32_t low, int32_t high);
unsigned any_enum(unsigned count);
trp_vec2 any_vec2(double low, double high);
trp_size any_size(int32_t most);
trp_rect any_rect(int32_t most);
trp_matrix any_matrix(void);
trp_rgb any_rgb(void);

/// A time that must not be negative.
double any_seconds(double most);

/// Seconds to wait.
double any_patience(void);

/// Names that many of the episode's sheets have.
const char *any_frame_name(void);
const char *any_clip_name(void);

/// This step's own, or null.
trp_renderer *the_renderer(void);
trp_scene *the_scene(void);

/// Null if none has been made.
trp_sheet *any_sheet(void);

/// Whether this step's scene or renderer has a handle of that kind that has not ended.
bool holds_any(handle_kind kind);

/// One of those, or now and then a null, ended, foreign or made-up one.
uint64_t any_handle(handle_kind kind);

/// Returns false if the pool has no room, and the handle will not be used.
bool keep_handle(handle_kind kind, uint64_t id, handle_life life);
void end_handle(handle_kind kind, uint64_t id);

/// Keeps an actor that a query gave. A cell's handle is valid again once the cell is filled again.
void keep_found(trp_actor actor);

/// From now on something else may end it.
void doubt_handle(handle_kind kind, uint64_t id);
void doubt_listed(trp_actor_list list);

/// Marks as ended those of this step's scene that have expired, or gone with what they were part of.
void end_vanished_actors(void);

/// For a renderer's handles, which must all be released for its statistics to return to zero.
void keep_or_release(handle_kind kind, uint64_t id);
void release_renderer_handles(void);

/// Marks the handles of a scene or renderer as ended, and keeps them to be tried on others.
void end_handles_of(uint32_t serial);

trp_actor any_actor(void);
trp_layer any_layer(void);
trp_image any_image(void);
trp_image any_target(void);
trp_camera any_camera(void);
trp_source any_source(void);

/// An actor may be in it twice. It is valid until the next call.
trp_actor_list any_list(void);

/// Of this step's scene, and of others of its renderer. They are valid until the next call.
size_t any_views(const trp_view **views);

#endif
