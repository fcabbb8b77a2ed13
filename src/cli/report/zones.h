// How a page shows zones: by name, as bars, and along one frame.
#ifndef CLI_REPORT_ZONES_H
#define CLI_REPORT_ZONES_H

#include "report/analysis.h"

/// The rules that these need besides `chart_style`.
extern const char zones_style[];

/// Whose it is and what it is called, and for the library's what it does.
void write_zone_title(FILE *stream, const slice *zone);

/// Bars for the activities of the tracks from `first` to `last`.
void plot_activities(FILE *stream, const analysis *found, track first, track last);

/// The zones that overlap a frame, each track and depth in a row of its own.
void plot_zones(FILE *stream, const process *of, const slice *frame);

void write_zone_legend(FILE *stream);

#endif
