// What an actor shows, and what it waits to show.
#ifndef TRP_SOURCES_H
#define TRP_SOURCES_H

#include "base/masks.h"
#include "scene/scene.h"
#include <string.h>

/// The track of a source, or null for none.
trp_result trp_source_resolve(trp_scene *scene, const trp_source *source, trp_track **track);

static inline void trp_mask_source_fields(trp_source *mask) {
    TRP_MASK_FIELD(mask, sheet);
    TRP_MASK_FIELD(mask, name);
    TRP_MASK_FIELD(mask, index);
    TRP_MASK_FIELD(mask, url);
    TRP_MASK_FIELD(mask, image);
    TRP_MASK_FIELD(mask, rect);
    TRP_MASK_FIELD(mask, cell);
}

enum { TRP_MEMO_BITS = 7 };

/// Sources that one call has resolved. Within a call, equal pointers mean equal text.
typedef struct trp_source_memo {
    size_t last_place;
    trp_source fields;                     ///< A mask of them all.
    trp_track *tracks[1 << TRP_MEMO_BITS]; ///< Null where none is known.
    trp_source sources[1 << TRP_MEMO_BITS];
} trp_source_memo;

/// Empties a memo for that many sources.
static inline void trp_source_memo_begin(trp_source_memo *memo, size_t count) {
    memo->last_place = count > 1 ? (1 << TRP_MEMO_BITS) - 1 : 0;
    memset(memo->tracks, 0, (memo->last_place + 1) * sizeof(trp_track *));
    memset(&memo->fields, 0, sizeof memo->fields);
    trp_mask_source_fields(&memo->fields);
}

/// trp_source_resolve(), through a memo.
static inline trp_result trp_source_recall(trp_scene *scene, trp_source_memo *memo, const trp_source *source,
                                           trp_track **track) {
    uint64_t corner = 0;
    memcpy(&corner, &source->rect, sizeof corner);
    const uint64_t key = ((uintptr_t)source->sheet ^ (uintptr_t)source->name ^ (uintptr_t)source->url ^
                          source->image.id ^ corner << 12) +
                         source->index;
    const size_t place = (size_t)(key * 0x9e3779b97f4a7c15U >> (64 - TRP_MEMO_BITS)) & memo->last_place;
    if (memo->tracks[place] == NULL ||
        !trp_masked_equal(&memo->sources[place], source, &memo->fields, 0, sizeof *source)) {
        memo->sources[place] = *source;
        TRP_TRY(trp_source_resolve(scene, &memo->sources[place], &memo->tracks[place]));
    }
    *track = memo->tracks[place];
    return TRP_OK;
}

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
    const trp_streams streams = trp_scene_streams(scene);
    return trp_shown_frame(&streams, slot);
}

#endif
