// Running `troupe demo`, and reading what it reports.
#ifndef SUPPORT_DEMO_H
#define SUPPORT_DEMO_H

#include "support/command_output.h"

typedef struct demo_figures {
    double actors, draw_calls, images;
    trp_vec2 hero;
    const char *backend;
} demo_figures;

typedef struct demo_result {
    demo_figures figures;
    trp_picture picture; ///< The caller frees it.
} demo_result;

/// What a run with --json printed.
demo_figures demo_figures_of(command_run run);

/// Saves a picture of the demo on the usual backend.
demo_result run_demo(const char *options);

/// The share of pixels that differ by more than rounding.
double share_changed(const trp_picture *first, const trp_picture *second);

/// The demo after one second, between this cmocka set-up and tear-down. Painting the village takes a while under the
/// sanitizers, so a program's tests share one picture to compare with.
extern demo_result usual_demo;
int run_usual_demo(void **state);
int free_usual_demo(void **state);

#endif
