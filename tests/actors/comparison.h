// Holds random scenes to the oracle's pictures. TROUPE_TEST_SEEDS asks for more of them.
#ifndef ACTORS_COMPARISON_H
#define ACTORS_COMPARISON_H

#include "conformance/trial.h"
#include "support/stage.h"

/// Under the strict tolerance, which must judge at least `percent_checked` of the covered pixels. Returns the totals
/// over the seeds.
trial_outcome compare_with_oracle(const stage *on, const conformance_scene *scene, size_t percent_checked);

#endif
