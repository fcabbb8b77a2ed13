// Finding the members of a layer that may draw inside some bounds, by its grid or by testing each.
#ifndef TRP_BROAD_PHASE_H
#define TRP_BROAD_PHASE_H

#include "scene/disc.h"

/// Which members of a layer are wanted: the visible ones that reach into `bounds`.
typedef struct trp_query {
    const trp_snapshot *scene;
    trp_layer_state *layer;
    trp_bounds bounds;
    bool is_bounded;     ///< If not, every visible member is wanted.
    float largest_reach; ///< No plain member reaches farther. Infinite once any has a scale, a size or a margin.
    trp_detail detail;   ///< Of the tilemaps' sprites that are wanted. At first none is.
} trp_query;

trp_query trp_query_of(const trp_snapshot *scene, trp_layer_state *layer, trp_bounds bounds);

static inline bool trp_query_sees_all(const trp_query *query) {
    return query->layer->hidden == 0 && query->layer->tiles.tilemaps.count == 0;
}

/// Whether a member is there, of the detail, and not hidden. A hidden parent may have children that show.
static inline bool trp_query_sees(const trp_query *query, uint32_t slot) {
    if (slot == TRP_NONE || trp_query_sees_all(query)) {
        return slot != TRP_NONE;
    }
    const trp_rank rank = query->scene->ranks[slot];
    return (rank.visible || rank.expands) && (rank.detail == TRP_DETAIL_ANY || rank.detail == query->detail);
}

static inline bool trp_query_is_posed(const trp_query *query, uint32_t slot) {
    return query->scene->streams.links != NULL && query->scene->ranks[slot].posed;
}

/// Holds all that the member in a slot can draw.
static inline trp_disc trp_query_disc(const trp_query *query, uint32_t slot) {
    const trp_streams *streams = &query->scene->streams;
    const trp_layer_state *layer = query->layer;
    return trp_query_is_posed(query, slot)
               ? trp_member_disc(query->scene, layer, slot)
               : (trp_disc){streams->positions[slot], trp_reach(streams, layer->features, layer->margin, slot)};
}

/// Written so that NaN, from an overflow, counts as in bounds.
static inline bool trp_query_reaches(const trp_query *query, uint32_t slot) {
    const trp_streams *streams = &query->scene->streams;
    const float distance = trp_distance_outside(&query->bounds, streams->positions[slot]);
    if (trp_query_is_posed(query, slot) && (distance > 0 || query->scene->ranks[slot].has_motion)) {
        const trp_disc disc = trp_member_disc(query->scene, query->layer, slot);
        return !(trp_distance_outside(&query->bounds, disc.center) > disc.reach);
    }
    return !(distance > query->largest_reach) &&
           (distance <= 0 || !(distance > trp_reach(streams, query->layer->features, query->layer->margin, slot)));
}

static inline bool trp_query_wants(const trp_query *query, uint32_t member) {
    const uint32_t slot = query->layer->members.items[member];
    return slot != TRP_NONE && (!query->is_bounded || trp_query_reaches(query, slot)) && trp_query_sees(query, slot);
}

/// Lists the members that are wanted, and says whether their numbers rise.
trp_result trp_query_run(const trp_query *query, trp_workspace *work, trp_indices *members, bool *ascending);

/// Counts them by testing each, for validation.
size_t trp_query_count(const trp_query *query);

/// Lists, in no order, the members that are wanted in only one of the query's bounds and `before`.
/// Sets `listed` to false instead, if running the query again is quicker.
trp_result trp_query_border(const trp_query *query, trp_bounds before, trp_workspace *work, trp_indices *members,
                            bool *listed);

/// The slot of a sample of a layer that has members, or TRP_NONE. Samples are spread over the layer in a way that rows
/// of tiles do not line up with.
static inline uint32_t trp_sample_slot(const trp_layer_state *layer, uint32_t sample) {
    return layer->members.items[(uint64_t)(sample * 0x9e3779b9U) * layer->members.count >> 32];
}

#endif
