// Draws a conformance scene through a series of changes, under several renderer settings, and judges each picture.
#ifndef CLI_CONFORMANCE_TRIAL_H
#define CLI_CONFORMANCE_TRIAL_H

#include "conformance/evidence.h"
#include "conformance/scenes.h"

typedef enum trial_status { TRIAL_FAILED, TRIAL_SKIPPED, TRIAL_PASSED } trial_status;

enum { TRIAL_REASON_SIZE = 512 };

typedef struct trial_outcome {
    const conformance_scene *scene;
    trial_status status;
    char reason[TRIAL_REASON_SIZE]; ///< Empty if it passed.
    oracle_verdict pixels;          ///< Summed over the frames. The first one that is wrong is the last.
    size_t most_pages, most_drawn, most_hidden, most_device_ordered; ///< In any one picture.
    evidence pictures;                                               ///< Of the last frame; empty after an error.
} trial_outcome;

/// Makes its renderers from `desc`. Each setting must give the right picture, and all the very same one, as far
/// as the tolerance asks. An error is a failure too. The caller destroys the outcome's pictures.
trial_outcome run_trial(const conformance_scene *scene, const trp_renderer_desc *desc, uint64_t seed,
                        const oracle_tolerance *tolerance);

/// "failed", "skipped" or "passed".
const char *trial_status_name(trial_status status);

#endif
