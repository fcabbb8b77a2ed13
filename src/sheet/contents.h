// What a definition holds, and finding its frames and clips by name.
#ifndef TRP_SHEET_CONTENTS_H
#define TRP_SHEET_CONTENTS_H

#include "base/arena.h"
#include "base/map.h"
#include <stdatomic.h>
#include <troupe/sheet.h>

/// Finds the first of a list's items that has a name.
typedef struct trp_names {
    trp_map map;
    trp_map_node *nodes; ///< One per item.
} trp_names;

/// A clip's timing, as the shader and the queries both use it.
typedef struct trp_timeline {
    double seconds;
    uint32_t step_count;
    bool uneven;
    uint32_t *starts;         ///< For each step, the top 32 bits of the phase at which it begins.
    uint32_t *marker_leaders; ///< For each marker, the first that has its name.
} trp_timeline;

typedef struct trp_definition {
    atomic_size_t holds;
    trp_arena arena;
    trp_sheet_desc desc;
    uint32_t kept_images; ///< Those whose downloads it holds.
    trp_names frame_names, clip_names;
    trp_timeline *timelines; ///< One per clip.
} trp_definition;

trp_result trp_definition_find_frame(const trp_definition *definition, const char *name, trp_frame_index *frame);
trp_result trp_definition_find_clip(const trp_definition *definition, const char *name, trp_clip_index *clip);

trp_result trp_names_begin(trp_names *names, trp_arena *arena, uint32_t count);
/// Sets `first` to the first item that has this name, which may be `item` itself. A null name is not recorded.
trp_result trp_names_add(trp_names *names, const trp_allocator *allocator, const char *name, uint32_t item,
                         uint32_t *first);

#endif
