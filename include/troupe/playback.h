// Playing clips. Each actor has its own cursor, and only trp_scene_advance() moves it.
//
// Every call here returns TRP_ERROR_DISPOSED for an actor that was destroyed. An actor's sheet is the one that it was
// given, or else that of its source.
//
// With TRP_LOADING_THREADS, a one-shot whose image is pending waits where it is until that arrives or fails.
#ifndef TRP_PLAYBACK_H
#define TRP_PLAYBACK_H

#include "actor.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Where an actor is with its clip.
typedef enum trp_play_state {
    TRP_PLAY_STOPPED, ///< Also the state of an actor with no clip.
    TRP_PLAY_PLAYING,
    TRP_PLAY_PAUSED,
    TRP_PLAY_COMPLETED,
} trp_play_state;

/// Whether one playing of a clip loops, whatever the clip itself says.
typedef enum trp_looping {
    TRP_LOOPING_AS_DEFINED,
    TRP_LOOPING_FOREVER,
    TRP_LOOPING_ONCE,
} trp_looping;

/// Which clip to play, and how.
typedef struct trp_play_desc {
    const char *clip; ///< If null, `index` is used.
    trp_clip_index index;
    trp_sheet *sheet; ///< Becomes the actor's sheet. Default: the one it has.
    bool restart;     ///< Start again even if that clip is already playing or paused.
    bool keep_phase;  ///< Start as far through the new clip as the old one had got, and not at `offset`.
    double offset;    ///< Seconds into the clip, as for trp_actor_seek().
    trp_looping looping;
} trp_play_desc;

/// An actor's clip and cursor.
typedef struct trp_playback_info {
    trp_play_state state;
    const char *clip; ///< Null if there is none. Valid until the next call that changes the scene.
    trp_clip_index index;
    uint32_t step;  ///< Position in the clip's list of frames.
    double seconds; ///< Position in the cycle.
    float speed;
    bool enabled;
} trp_playback_info;

/// Switches to `clip` and shows its first frame at once. Does nothing if that clip is already playing or paused.
/// Returns TRP_ERROR_CLIP_INVALID, and keeps the current clip, if the actor's sheet has no such clip.
TRP_API trp_result trp_actor_play(trp_scene *scene, trp_actor actor, const char *clip);

/// trp_actor_play() with options.
TRP_API trp_result trp_actor_play_with(trp_scene *scene, trp_actor actor, const trp_play_desc *desc);

/// Plays the current clip from its first frame. Returns TRP_ERROR_CLIP_INVALID if there is none.
TRP_API trp_result trp_actor_restart(trp_scene *scene, trp_actor actor);

/// Holds a playing actor where it is; does nothing in any other state.
TRP_API trp_result trp_actor_pause(trp_scene *scene, trp_actor actor);

/// Lets a paused actor go on; does nothing in any other state.
TRP_API trp_result trp_actor_resume(trp_scene *scene, trp_actor actor);

/// Stops at the clip's first frame, and reports no completion.
TRP_API trp_result trp_actor_stop(trp_scene *scene, trp_actor actor);

/// Shows the frame `seconds` into the clip, crossing no marker. A loop wraps; a one-shot clamps to its ends.
/// A stopped or completed actor becomes paused. Returns TRP_ERROR_CLIP_INVALID if there is no clip.
TRP_API trp_result trp_actor_seek(trp_scene *scene, trp_actor actor, double seconds);

/// Scales time without a jump: 0 holds, and negative runs backwards. A one-shot that runs backwards completes at its
/// first frame, so seek to its end first.
TRP_API trp_result trp_actor_set_speed(trp_scene *scene, trp_actor actor, float speed);

/// Disabling freezes the actor's animation without changing its playback state.
TRP_API trp_result trp_actor_set_animation_enabled(trp_scene *scene, trp_actor actor, bool enabled);

/// Forgets the clip, and leaves the frame that is showing.
TRP_API trp_result trp_actor_remove_animation(trp_scene *scene, trp_actor actor);

/// Opts in to TRP_EVENT_MARKER. A marker on the step where a clip starts is reported by the next advance.
TRP_API trp_result trp_actor_set_markers_enabled(trp_scene *scene, trp_actor actor, bool enabled);

/// Reads the actor's clip and cursor at the scene's present time.
TRP_API trp_result trp_actor_get_playback(const trp_scene *scene, trp_actor actor, trp_playback_info *info);

#ifdef __cplusplus
}
#endif
#endif
