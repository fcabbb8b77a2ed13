// What ends in one step of a scene's time: tweens, emitters and lifetimes. They are found first, which can fail, and
// then reported in order of time, and among equals of creation.
#ifndef TRP_ENDINGS_H
#define TRP_ENDINGS_H

#include "scene/scene.h"

/// Finds the layers' next ages and the workspace's `endings`, for a step of that many ticks of the scene's time.
trp_result trp_endings_plan(trp_scene *scene, double ticks);

/// The ticks into that step at which an actor or an ancestor expires; infinite if none does.
double trp_endings_survival(const trp_scene *scene, uint32_t slot);

/// Moves the layers' clocks on, after the scene's.
void trp_endings_begin(trp_scene *scene);

/// Reports the next endings, up to but not at `ticks` into the step.
void trp_endings_report(trp_scene *scene, size_t *next, uint64_t ticks);

/// Sets the timers that went off again.
void trp_endings_finish(trp_scene *scene);

#endif
