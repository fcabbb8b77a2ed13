// Some members of a layer, in order, in chunks with gaps at their ends. One can be added or removed by changing only
// its own chunk, or now and then by sharing the gaps out again among its neighbours: a packed-memory array.
#ifndef TRP_ORDERED_LIST_H
#define TRP_ORDERED_LIST_H

#include "scene/order.h"

enum { TRP_CHUNK_PLACES = 128 };

/// All zero is empty. A list that was made whole has no gaps, and gets what patching needs only if it is patched.
typedef struct trp_ordered_list {
    trp_indices members;       ///< TRP_CHUNK_PLACES for each chunk.
    trp_indices slots;         ///< Theirs, at the same places.
    TRP_ARRAY(uint8_t) counts; ///< The members at the start of each chunk. The last is not 0.
    size_t count;
    trp_bitset changed; ///< Chunks. The list's reader clears it.

    bool is_mapped;
    trp_indices chunk_of; ///< For each member of the layer. TRP_NONE where it is absent, and for all unless mapped.
    bool has_floors;
    TRP_ARRAY(trp_order_key) floors; ///< Each is after all in earlier chunks, and after none in its own.
} trp_ordered_list;

/// The layer whose members a list holds.
typedef struct trp_list_source {
    const trp_snapshot *scene;
    const trp_layer_state *layer;
    trp_counters *counters;
} trp_list_source;

void trp_ordered_list_free(trp_ordered_list *list, const trp_allocator *allocator);

/// To make a list whole, clear it, fill `members` in order, and pack it.
void trp_ordered_list_clear(trp_ordered_list *list);
trp_result trp_ordered_list_pack(trp_ordered_list *list, const trp_list_source *source);

/// To patch a list, map it, remove every member whose key has changed, insert, and tighten it.
/// Those to remove may be absent or repeat, and those to insert are claimed. After a failure the list must be freed.
trp_result trp_ordered_list_map(trp_ordered_list *list, const trp_list_source *source);
void trp_ordered_list_remove(trp_ordered_list *list, const trp_indices *members);
trp_result trp_ordered_list_insert(trp_ordered_list *list, const trp_list_source *source, const trp_indices *members);
trp_result trp_ordered_list_tighten(trp_ordered_list *list, const trp_list_source *source);

/// Gives a list the gaps that its first insertion would, which changes all of it.
trp_result trp_ordered_list_loosen(trp_ordered_list *list, const trp_list_source *source);

/// The list is mapped.
static inline bool trp_ordered_list_has(const trp_ordered_list *list, uint32_t member) {
    return list->chunk_of.items[member] != TRP_NONE;
}

/// Notes that a member is about to be inserted. Returns false if it is there, or has been claimed already.
static inline bool trp_ordered_list_claim(trp_ordered_list *list, uint32_t member) {
    if (trp_ordered_list_has(list, member)) {
        return false;
    }
    list->chunk_of.items[member] = 0;
    return true;
}

static inline uint32_t *trp_ordered_list_chunk(const trp_ordered_list *list, size_t chunk) {
    return list->members.items + chunk * TRP_CHUNK_PLACES;
}

/// The places up to its last member, gaps included.
static inline size_t trp_ordered_list_extent(const trp_ordered_list *list) {
    const size_t chunks = list->counts.count;
    return chunks > 0 ? (chunks - 1) * TRP_CHUNK_PLACES + list->counts.items[chunks - 1] : 0;
}

#endif
