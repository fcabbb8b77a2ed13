// A renderer with a scene of small sprites, whose frames are timed until the device has finished them.
#ifndef BENCH_TRIAL_H
#define BENCH_TRIAL_H

#include "common/report.h"
#include "conformance/dice.h"

typedef struct trial {
    trp_renderer *renderer;
    trp_scene *scene;
    trp_actor *actors;
    size_t actor_count;
    dice rolls;
} trial;

typedef struct trial_desc {
    trp_renderer_desc renderer;
    size_t actors;
    size_t textures; ///< Actors take turns among this many targets, each a texture of its own; or for 0 show an image.
    bool y_sorted;
} trial_desc;

/// End the trial also if this fails.
trp_result trial_begin(const trial_desc *desc, trial *run);
void trial_end(trial *run);

/// Draws one frame.
trp_result trial_frame(trial *run, double *milliseconds);

/// The median of some frames, before each of which `moves` actors move: all, or so many at random.
trp_result trial_median(trial *run, size_t moves, double *milliseconds);

/// Each prints one table.
trp_result measure_uploads(trp_renderer_desc desc);
trp_result measure_textures(trp_renderer_desc desc);
trp_result measure_stalls(trp_renderer_desc desc);
trp_result measure_warmed(trp_renderer_desc desc);

#endif
