// The forms that the results take.
#ifndef CLI_BENCH_RESULTS_H
#define CLI_BENCH_RESULTS_H

#include "bench/profile.h"

/// The first table is printed a row at a time, as each scene ends. `all` needs its names, and the rows up to `index`.
void print_times_row(profile_list all, size_t index, const run_options *run);
void print_other_tables(profile_list all);

/// Such as "1 view, 2 blend".
void print_draw_causes(FILE *stream, const trp_frame_stats *stats);

trp_result print_profiles_as_json(profile_list all);

/// Chrome's trace format.
void write_trace(FILE *stream, profile_list all);

/// An HTML page that needs no other file.
void write_report(FILE *stream, profile_list all);

#endif
