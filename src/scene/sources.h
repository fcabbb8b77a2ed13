// What an actor shows, and what it waits to show.
#ifndef TRP_SOURCES_H
#define TRP_SOURCES_H

#include "scene/scene.h"

/// The track of a source, or null for none.
trp_result trp_source_resolve(trp_scene *scene, const trp_source *source, trp_track **track);

/// Shows a track, or null, at once if it is ready; otherwise the picture holds still until it is.
/// Call it before the cursor moves, since the picture to hold is found from that.
void trp_source_request(trp_scene *scene, uint32_t slot, trp_track *track);

/// Keeps the picture from following the cursor.
void trp_source_hold_still(trp_scene *scene, uint32_t slot);

/// The track that was asked for last, or null.
static inline trp_track *trp_source_newest(const trp_player *player) {
    return player->tracks[player->tracks[TRP_ROLE_WANTED] != NULL ? TRP_ROLE_WANTED : TRP_ROLE_SHOWN];
}

/// The index in the frame table of what is on screen.
uint32_t trp_source_shown_frame(const trp_scene *scene, uint32_t slot);

#endif
