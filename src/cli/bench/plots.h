// The report's pictures, as inline SVG with a legend. Their colours come from the page's style sheet.
#ifndef CLI_BENCH_PLOTS_H
#define CLI_BENCH_PLOTS_H

#include "bench/profile.h"

void plot_frame_times(FILE *stream, const measurement *measured);
void plot_scaling(FILE *stream, const profile *found);
void plot_stages(FILE *stream, const measurement *measured);
void plot_overdraw(FILE *stream, const overdraw *shaded);

#endif
