// A definition's clips: checking them, and laying their steps out over a cycle.
#ifndef TRP_CLIPS_H
#define TRP_CLIPS_H

#include "sheet/contents.h"

/// Checks the description's clips, points it at filled-in copies, and makes the timelines. The frames are kept first.
trp_result trp_clips_keep(trp_definition *definition);

/// The step that shows at a phase, exactly as the vertex shader finds it.
static inline uint32_t trp_timeline_step(const trp_timeline *timeline, uint64_t phase) {
    const uint32_t top = (uint32_t)(phase >> 32);
    if (!timeline->uneven) {
        return (uint32_t)((uint64_t)top * timeline->step_count >> 32);
    }
    uint32_t found = 0;
    for (uint32_t left = timeline->step_count; left > 1; left -= left / 2) {
        found += timeline->starts[found + left / 2] <= top ? left / 2 : 0;
    }
    return found;
}

#endif
