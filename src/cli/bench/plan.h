// What `troupe bench` was asked to do, and doing it.
#ifndef CLI_BENCH_PLAN_H
#define CLI_BENCH_PLAN_H

#include "bench/profile.h"
#include "common/drawing.h"

typedef struct bench_settings {
    word_list names; ///< None means the usual scenes.
    run_options run;
    uint32_t rounds;
    trp_size size;
    uint32_t sprite;
    trp_blend blend;
    subject_options subject;
    drawing_options drawing;
    bool has_occlusion;
    text_list sweeps;
    double wanted_fps;
    const char *baseline;
    double most_percent; ///< INFINITY without --fail-over.
    const char *trace, *report, *csv;
    bool throughput, times_only, json;
} bench_settings;

/// Makes a profile, with nothing measured, for each scene and each combination of the sweeps that `all` has. That
/// changes the swept settings. Call free_profiles() whatever this returns.
trp_result plan_profiles(bench_settings *settings, profile_list *all);
void free_profiles(profile_list *all);

/// Adds a round to a profile. The last one also counts its overdraw, and keeps any trace and picture.
trp_result run_round(const bench_settings *settings, const profile_list *all, profile *found);

#endif
