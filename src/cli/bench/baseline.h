// --baseline: a run set against the JSON of an earlier one.
#ifndef CLI_BENCH_BASELINE_H
#define CLI_BENCH_BASELINE_H

#include "bench/profile.h"

/// Takes in the rounds that the baseline has for each profile, before any has run. Fails, naming the file, if it is not
/// what `troupe bench --json` prints, has none of the scenes, or has too few rounds for a run that `gates`.
trp_result match_baseline(profile_list *all, const cJSON *baseline, bool gates);

/// Compares the finished run, and warns of each setting that differs. A scene fails if it is surely more than
/// `most_percent` slower, which may be INFINITY.
void compare_with_baseline(profile_list *all, const cJSON *baseline, double most_percent);

/// "slower", "faster" or "unclear".
const char *change_name(const change *compared);

static inline double percent_of(double ratio) {
    return 100 * (ratio - 1);
}

#endif
