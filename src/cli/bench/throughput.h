// --throughput: scenes that each load one part of a device, and the rates that come of them.
#ifndef CLI_BENCH_THROUGHPUT_H
#define CLI_BENCH_THROUGHPUT_H

#include "bench/profile.h"

/// Null after the last.
const probe *probe_at(size_t index);

/// Has the description draw a probe's scene.
void aim_probe(const probe *chosen, trial_desc *desc);

/// Gives the description as many actors as make a frame's fixed cost small beside theirs, on this device.
trp_result size_probe(trial_desc *desc);

/// Such as "sprites".
const char *unit_name(probe_unit unit);

/// Of a profile that has a probe: its units a second.
interval throughput_of(const profile *found);

/// Whether it tries a filter or a blend mode, and so has a relative_cost().
bool has_relative_cost(const profile *found);

/// The time for a pixel, over that with the nearest filter and normal blending.
interval relative_cost(const profile_list *all, const profile *found);

#endif
