// A definition's clips: checking them, and laying their steps out over a cycle.
#ifndef TRP_CLIPS_H
#define TRP_CLIPS_H

#include "sheet/definition.h"

/// Checks the description's clips, points it at filled-in copies, and makes the timelines. The frames are kept first.
trp_result trp_clips_keep(trp_definition *definition);

/// The step that shows at a phase, exactly as the vertex shader finds it.
uint32_t trp_timeline_step(const trp_timeline *timeline, uint64_t phase);

#endif
