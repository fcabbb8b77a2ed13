// A definition's clips: checking them, and laying their steps out over a cycle.
#ifndef TRP_CLIPS_H
#define TRP_CLIPS_H

#include "sheet/contents.h"

/// Checks the description's clips, points it at filled-in copies, and makes the timelines. The frames are kept first.
trp_result trp_clips_keep(trp_definition *definition);

/// The step that shows at a phase, exactly as the vertex shader finds it.
uint32_t trp_timeline_step(const trp_timeline *timeline, uint64_t phase);

/// The same for a clip whose steps are all of one length.
static inline uint32_t trp_even_step(uint32_t step_count, uint64_t phase) {
    return (uint32_t)((phase >> 32) * step_count >> 32);
}

#endif
