// The forms that the results take.
#ifndef CLI_BENCH_RESULTS_H
#define CLI_BENCH_RESULTS_H

#include "bench/profile.h"

/// The first table is printed a row at a time, as each scene ends its last round. `all` needs its labels, and the rows
/// up to `index`.
void print_times_row(const profile_list *all, size_t index);
void print_other_tables(const profile_list *all);

/// Such as "1 view, 2 blend".
void print_draw_causes(FILE *stream, const trp_frame_stats *stats);

/// Whether no profile before this one ran on its device.
bool is_first_on_its_device(const profile_list *all, const profile *found);

/// A list with an object for each profile, for print_json().
cJSON *profiles_as_json(const profile_list *all);

/// Adds all that two runs must share to be comparable.
void add_settings(cJSON *object, const profile_list *all, const profile *found);

/// Takes what profiles_as_json() gives.
void write_csv(FILE *stream, const cJSON *results);

/// Joins the traces of the latest round.
void write_trace(FILE *stream, const profile_list *all);

/// An HTML page that needs no other file.
void write_report(FILE *stream, const profile_list *all);

#endif
