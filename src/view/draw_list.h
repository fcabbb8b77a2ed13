// Which of a scene's actors one view sends to the device, and in what order. Each step runs only if its inputs changed.
#ifndef TRP_DRAW_LIST_H
#define TRP_DRAW_LIST_H

#include "view/cull.h"
#include "view/governor.h"
#include "view/occlusion.h"

/// Counts of changes, each of which only goes up.
typedef struct trp_list_inputs {
    uint64_t order;    ///< Which actors there are, their order, and which layers are shown.
    uint64_t geometry; ///< Where actors and the camera are.
} trp_list_inputs;

/// What a scene's draw lists share. All zero is empty.
typedef struct trp_list_maker {
    trp_list_inputs inputs;
    trp_finder finder;
    trp_coverage coverage;
} trp_list_maker;

/// All zero is empty.
typedef struct trp_draw_list {
    trp_shot shot;
    trp_list_inputs inputs;
    trp_culling culling;
    trp_governor governor;
    bool occluded;
    trp_slots in_view, unhidden, spare; ///< Back to front.
    trp_slots trims, spare_trims;       ///< For those that are unhidden.
    bool needs_order;                   ///< They have, at some time, not been simply 0, 1, 2 and so on.
    uint64_t version;                   ///< Changes with the slots to draw.
} trp_draw_list;

/// The shot is aimed. Adds to the counts and times in `stats`.
trp_result trp_draw_list_update(trp_draw_list *list, trp_list_maker *maker, trp_scene *scene,
                                const trp_device_cost *cost, trp_frame_stats *stats);

static inline const trp_slots *trp_draw_list_slots(const trp_draw_list *list) {
    return list->occluded ? &list->unhidden : &list->in_view;
}

void trp_draw_list_free(trp_draw_list *list, const trp_allocator *allocator);
void trp_list_maker_free(trp_list_maker *maker, const trp_allocator *allocator);

/// Adds the time since `*mark` to one of the stats' stages, moves the mark to now, and returns that time.
double trp_stats_lap(trp_frame_stats *stats, trp_work work, double *mark);

#endif
