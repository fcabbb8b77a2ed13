// An actor's place in its clip: a phase, which is a fraction of one cycle over 2^64. The phase stream is the only
// record of it, so the frame queried and the frame drawn cannot differ.
#ifndef TRP_CURSOR_H
#define TRP_CURSOR_H

#include "scene/scene.h"

static inline uint64_t trp_cursor_phase(const trp_scene *scene, uint32_t slot) {
    return trp_phase_at(scene->store.phases[slot], scene->clock.ticks);
}

/// The track that the cursor runs over, or null.
static inline trp_track *trp_cursor_clip(const trp_player *player) {
    trp_track *track = player->tracks[TRP_ROLE_CLIP];
    return track != NULL && track->timeline != NULL ? track : NULL;
}

/// A one-shot that ran while its image was on the way could end unseen.
static inline bool trp_cursor_waits(const trp_player *player) {
    return player->state == TRP_PLAY_PLAYING && player->once && player->tracks[TRP_ROLE_CLIP]->delays;
}

static inline bool trp_cursor_is_running(const trp_player *player) {
    return player->state == TRP_PLAY_PLAYING && !player->disabled && !trp_cursor_waits(player);
}

/// The actor's speed, times its layer's.
static inline double trp_cursor_speed(const trp_scene *scene, uint32_t slot) {
    return (double)scene->store.players[slot].speed * trp_scene_layer_of(scene, slot)->desc.time_scale;
}

/// Makes room for the calls below to be made on that many actors; they cannot fail.
static inline trp_result trp_cursor_reserve(trp_scene *scene, size_t actors) {
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->finishes, scene->finishes.count + actors));
    return TRP_RESERVE(scene->allocator, scene->watched, scene->watched.count + actors);
}

/// The phase that is `seconds` into a clip: a loop wraps, and a one-shot clamps.
uint64_t trp_phase_into(const trp_track *clip, bool once, double seconds);

static inline uint64_t trp_cursor_phase_at(const trp_player *player, double seconds) {
    return trp_phase_into(trp_cursor_clip(player), player->once, seconds);
}

/// Seconds into the clip.
double trp_cursor_seconds(const trp_scene *scene, uint32_t slot);

/// Moves the cursor, and has it run from there as the player's state and speed say.
void trp_cursor_place(trp_scene *scene, uint32_t slot, uint64_t phase);

/// Places the cursors of trp_edit_add_copies(), each that many seconds into their clip.
void trp_cursor_start_copies(trp_scene *scene, const uint32_t *slots, const double *seconds, size_t count);

/// Follows a change in the player's state or speed, without a jump.
void trp_cursor_retime(trp_scene *scene, uint32_t slot);

/// Has advances visit the actor, if it has markers to report or a source to take back.
void trp_cursor_watch(trp_scene *scene, uint32_t slot);

/// A number of cycles as a phase, less the whole ones. Rounds up; 0 if it is not finite.
uint64_t trp_phase_of_cycles(double cycles);

#endif
