// Which of the sprites that views have needed are kept.
#ifndef TRP_RESIDENTS_H
#define TRP_RESIDENTS_H

#include "tiles/tiles.h"

enum {
    TRP_IDLE_PASSES = 16,      ///< A camera that comes back within this many finds its sprites still there,
    TRP_IDLE_WEIGHT = 1 << 17, ///< unless more than this are idle.
};

/// A new one has no weight, and is not used yet.
static inline void trp_residents_add(trp_residents *all, trp_resident *resident, uint64_t pass) {
    *resident = (trp_resident){0};
    all->grown_at = pass;
    trp_list_append(&all->list, &resident->link);
}

static inline void trp_residents_remove(trp_residents *all, trp_resident *resident) {
    trp_list_remove(&all->list, &resident->link);
    all->weight -= resident->weight;
}

static inline void trp_residents_weigh(trp_residents *all, trp_resident *resident, size_t weight) {
    all->weight += weight - resident->weight;
    resident->weight = weight;
}

/// Notes that a pass needs it, once it has its weight.
static inline void trp_residents_use(trp_residents *all, trp_resident *resident, uint64_t pass) {
    all->used_weight += resident->used_at != pass ? resident->weight : 0;
    resident->used_at = pass;
    trp_list_remove(&all->list, &resident->link);
    trp_list_append(&all->list, &resident->link);
}

/// One that should go at the end of a pass, or null. Each that goes changes its layer's lists, so while a camera rests
/// they stay.
static inline trp_resident *trp_residents_surplus(const trp_tiles *tiles, const trp_residents *all) {
    trp_resident *oldest = all->list.first != NULL ? TRP_OWNER(all->list.first, trp_resident, link) : NULL;
    const uint64_t age = oldest != NULL ? tiles->passes - oldest->used_at : 0;
    const bool has_grown = tiles->sprites.grown_at == tiles->passes || tiles->patches.grown_at == tiles->passes;
    return (age > 0 && all->weight > all->used_weight + TRP_IDLE_WEIGHT) || (age > TRP_IDLE_PASSES && has_grown)
               ? oldest
               : NULL;
}

#endif
