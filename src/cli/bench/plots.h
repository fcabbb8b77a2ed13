// The pictures of the benchmark's report. Each is a whole figure, with its caption.
#ifndef CLI_BENCH_PLOTS_H
#define CLI_BENCH_PLOTS_H

#include "bench/profile.h"

/// The rules that they need besides `chart_style`.
extern const char plots_style[];

void plot_frame_times(FILE *stream, const profile *found);
void plot_scaling(FILE *stream, const profile *found, double wanted_fps);
void plot_stages(FILE *stream, const profile *found);
void plot_overdraw(FILE *stream, const profile *found);

/// `combinations` are one scene's profiles. Gives bars for them all, and lines along each sweep of numbers.
void plot_sweeps(FILE *stream, const sweep_list *sweeps, const profile *combinations);

#endif
