// Finding the actors that a shot can show. Leaving one in is always safe, so how hard to look is chosen by cost.
#ifndef TRP_CULL_H
#define TRP_CULL_H

#include "view/grid.h"

typedef enum trp_culling {
    TRP_CULL_NONE, ///< Most are in view: keep every visible actor, and with that the same list from frame to frame.
    TRP_CULL_SCAN, ///< Test each.
    TRP_CULL_GRID, ///< Few are in view: test those that the spatial index offers.
} trp_culling;

/// What a scene keeps for culling and sorting, shared by its views. All zero is empty.
typedef struct trp_finder {
    trp_grid grid;
    trp_sorter sorter;
} trp_finder;

/// Decides from a sample of the actors, in constant time.
trp_culling trp_cull_choose(const trp_scene *scene, const trp_shot *shot);

/// Lists the slots that are kept, in order of creation.
trp_result trp_cull(trp_finder *finder, trp_scene *scene, const trp_shot *shot, trp_culling how, trp_slots *slots);

void trp_finder_free(trp_finder *finder, const trp_allocator *allocator);

#endif
