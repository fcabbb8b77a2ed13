// What a scene's actors share. A binding is a sheet with leases on its images; a track is one of its frames or clips,
// laid out in the frame table. A frame given by URL gets a sheet of its own.
//
// Nothing here is destroyed when its last hold goes, only by trp_bindings_sweep(). So a call can look up all it
// needs, fail at any point with nothing to undo, and sweep at its end.
#ifndef TRP_BINDINGS_H
#define TRP_BINDINGS_H

#include "scene/frame_table.h"
#include "scene/store.h"
#include "sheet/definition.h"

typedef struct trp_lease {
    trp_entry *entry;
    uint64_t version;      ///< The entry's, when the binding's tracks were last settled.
    uint64_t first_pixels; ///< The entry's pixel_version when the binding first had it ready; else 0.
} trp_lease;

typedef struct trp_binding_key {
    const void *owner; ///< The sheet, or the entry of a frame given directly.
    const trp_definition *definition;
    trp_rect rect;
    trp_size cell;
} trp_binding_key;

/// Actors mostly come many to a sheet and a clip, so small tables of recent finds stand before the maps.
enum { TRP_RECENT_BINDINGS = 64, TRP_RECENT_TRACKS = 8 };

typedef struct trp_binding {
    trp_map_node node;
    trp_binding_key key;
    trp_link link, sheet_link, idle_link;
    bool idle;              ///< `idle_link` is in a list,
    bool spared;            ///< and that is the list of spared ones.
    bool submitted;         ///< An immediate list has used it.
    bool withdrawn;         ///< Its sheet and its pixels have both been replaced, so its frames would show other art.
    bool lapsed;            ///< A track that actors hold has stopped being ready since they were last reviewed.
    trp_slot_range range;   ///< Holds every actor that uses it.
    size_t users;           ///< Actors that hold any of its tracks, and `holds`.
    size_t holds;           ///< By trp_scene_hold_sheet().
    trp_sheet *sheet;       ///< Null for a frame given directly.
    uint64_t sheet_version; ///< The sheet's, when the binding's actors were last rebound.
    trp_definition *definition;
    trp_map by_key;
    trp_track *recent[TRP_RECENT_TRACKS];
    trp_list tracks;
    uint32_t lease_count;
    trp_lease leases[];
} trp_binding;

typedef enum trp_track_kind {
    TRP_TRACK_FRAME,
    TRP_TRACK_CLIP,
    TRP_TRACK_SHEET, ///< Shows nothing; keeps the sheet of an actor that has no clip.
} trp_track_kind;

typedef struct trp_track_key {
    trp_track_kind kind;
    uint32_t index;
} trp_track_key;

/// How fast a cursor runs over a clip.
typedef struct trp_rate {
    double speed, cycles_per_tick;
    uint64_t increment;
} trp_rate;

struct trp_track {
    trp_map_node node;
    trp_track_key key;
    trp_link link, idle_link;
    bool idle;
    trp_binding *binding;
    size_t holds[TRP_ROLE_COUNT];
    trp_status status;
    trp_failure *failure;
    bool delays;   ///< It is loading off the frame, so a one-shot of it must wait.
    bool reported; ///< This scene has been told of that failure.
    uint32_t first_frame, step_count;
    const trp_timeline *timeline; ///< Null unless it is a clip.
    trp_rate rate;                ///< The one that was last worked out for it.
};

typedef struct trp_bindings {
    trp_frame_table table;
    float pixels_per_unit;
    trp_map by_key;
    trp_binding *recent[TRP_RECENT_BINDINGS];
    trp_list all, of_sheets;
    trp_list idle_bindings, idle_tracks;
    trp_list spared_bindings;
    trp_track *white; ///< The pixel that shapes show, while there is one.
    size_t failed_tracks;
    uint64_t destroyed_tracks; ///< So far. While this stays the same, a pointer to a track stays good.
    trp_features features;     ///< Those that any track has needed.
    bool clips_span_pages;     ///< Some clip has had its frames on more than one.
    bool needs_review;         ///< Some actor's source has arrived or failed.
    bool keeps_idle;           ///< An immediate list is open, so a sweep spares the bindings that such lists used.
} trp_bindings;

/// These find or make a binding. The sheet's is for its present definition.
trp_result trp_bind_sheet(trp_bindings *bindings, trp_sheet *sheet, trp_binding **binding);
trp_result trp_bind_entry(trp_bindings *bindings, const trp_entry *entry, trp_rect rect, trp_size cell,
                          trp_binding **binding);

/// Takes that many of a binding's users away.
void trp_binding_leave(trp_bindings *bindings, trp_binding *binding, size_t users);

/// Destroys the bindings that have no users, and such tracks as keep too many crops alive.
void trp_bindings_sweep(trp_bindings *bindings);

/// Sets `keeps_idle`. Once that is false, the next sweep has the bindings that were spared.
void trp_bindings_keep_idle(trp_bindings *bindings, bool keeps_idle);

/// Has each binding's range hold every slot below `slot_count`, and no other.
void trp_bindings_widen_ranges(trp_bindings *bindings, uint32_t slot_count);

/// Destroys every binding, whoever holds it.
void trp_bindings_free(trp_bindings *bindings);

/// World units per pixel of a frame, which is one of the sheet's.
float trp_bindings_unit(const trp_bindings *bindings, const trp_sheet_desc *sheet, const trp_frame_desc *frame);

/// Finds or makes a track. The index is checked.
trp_result trp_track_find(trp_bindings *bindings, trp_binding *binding, trp_track_key key, trp_track **track);

/// Brings a track's status and frames up to date with the cache. Fails only if memory runs out.
trp_result trp_track_settle(trp_bindings *bindings, trp_track *track);

/// Puts a track, or null, in one of an actor's roles.
void trp_track_assign(trp_bindings *bindings, trp_store *store, uint32_t slot, trp_role role, trp_track *track);

/// Take and give up the holds on all of a player's tracks: for copies of one, in rising slots, and for one that is
/// about to go.
void trp_tracks_share(trp_store *store, const uint32_t *slots, size_t count);
void trp_tracks_release(trp_bindings *bindings, const trp_player *player);

void trp_track_destroy(trp_bindings *bindings, trp_track *track);

/// The sheet's frame at one of the track's steps, and the entry that it is in.
trp_frame_index trp_track_frame(const trp_track *track, uint32_t step);
trp_entry *trp_track_entry(const trp_track *track, uint32_t step);

static inline bool trp_track_is_held(const trp_track *track) {
    return track->holds[TRP_ROLE_SHOWN] + track->holds[TRP_ROLE_WANTED] + track->holds[TRP_ROLE_CLIP] > 0;
}

static inline const trp_clip_desc *trp_track_clip(const trp_track *track) {
    return &track->binding->definition->desc.clips[track->key.index];
}

static inline const trp_allocator *trp_bindings_allocator(const trp_bindings *bindings) {
    return &bindings->table.cache->options.allocator;
}

/// Whether its sheet was replaced, and its actors have yet to be rebound.
static inline bool trp_binding_is_outdated(const trp_binding *binding) {
    return binding->sheet != NULL && binding->sheet_version != binding->sheet->version &&
           binding->definition != binding->sheet->definition;
}

static inline bool trp_track_is_outdated(const trp_track *track) {
    return track != NULL && trp_binding_is_outdated(track->binding);
}

#endif
