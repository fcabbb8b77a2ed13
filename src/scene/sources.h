// What an actor shows, and what it waits to show.
#ifndef TRP_SOURCES_H
#define TRP_SOURCES_H

#include "scene/cursor.h"
#include "sheet/clips.h"

/// The track of a source, or null for none.
trp_result trp_source_resolve(trp_scene *scene, const trp_source *source, trp_track **track);

/// Shows a track, or null, at once if it is ready; otherwise the picture holds still until it is.
/// Call it before the cursor moves, since the picture to hold is found from that.
void trp_source_request(trp_scene *scene, uint32_t slot, trp_track *track);

/// The same for a slot that now stands for something else, so that it shows nothing until the track is ready.
void trp_source_replace(trp_scene *scene, uint32_t slot, trp_track *track);

/// The track that was asked for last, or null.
static inline trp_track *trp_source_newest(const trp_player *player) {
    return player->tracks[player->tracks[TRP_ROLE_WANTED] != NULL ? TRP_ROLE_WANTED : TRP_ROLE_SHOWN];
}

/// The index in the frame table of what is on screen.
static inline uint32_t trp_source_shown_frame(const trp_scene *scene, uint32_t slot) {
    const trp_gpu_look *look = &scene->store.looks[slot];
    const uint32_t steps = look->steps_and_layer & TRP_STEP_MASK;
    if (steps == 1) {
        return look->first_frame;
    }
    const uint64_t phase = trp_cursor_phase(scene, slot);
    // The look is enough for an even clip, which spares a pass over many actors their players.
    return look->first_frame +
           ((look->flags & TRP_LOOK_UNEVEN) != 0
                ? trp_timeline_step(scene->store.players[slot].tracks[TRP_ROLE_SHOWN]->timeline, phase)
                : trp_even_step(steps, phase));
}

#endif
