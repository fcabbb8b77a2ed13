// Plots of milliseconds for a page, as inline SVG and HTML. A style is a class of `chart_style`. Names are escaped.
#ifndef CLI_CHART_H
#define CLI_CHART_H

#include "common/interval.h"
#include "common/report.h"

/// Rules for begin_page().
extern const char chart_style[];

/// From 0 up to a round number.
typedef struct axis {
    double step;
    int steps;
} axis;

typedef struct chart {
    FILE *stream;
    const char *x_name;
    axis x, y;
} chart;

chart begin_chart(FILE *stream, const char *label, const char *x_name, double most_x, double most_ms);

/// Ends the picture, and begins its legend. Write the keys, then call end_legend().
void end_chart(const chart *on);
void begin_legend(FILE *stream);
void write_key(FILE *stream, const char *style, const char *name);
void end_legend(FILE *stream);

/// The times of at least one frame, each `stride` bytes after the one before. A device's is negative if it is unknown.
typedef struct frame_times {
    const double *whole, *library, *device;
    size_t stride, count;
} frame_times;

/// A whole chart of them, with its legend.
void plot_frames(FILE *stream, frame_times times);

/// A point with its bounds, joined to the one before, which may be null.
typedef struct chart_point {
    double x;
    interval time;
} chart_point;
void plot_point(const chart *on, const char *style, chart_point point, const chart_point *before);

/// A dashed line across. Returns false, and draws none, if it lies above the plot.
bool plot_level(const chart *on, double milliseconds);

/// One of a few styles that tell lines apart.
const char *series_style(size_t number);

/// Bars, one below the other. `most` is the value that fills a row.
void begin_bars(FILE *stream);
void plot_bar(FILE *stream, const char *style, const char *name, interval figure, double most, const char *unit);
void end_bars(FILE *stream);

/// Such as "1.234 ±0.020".
void write_interval(FILE *stream, interval figure, int decimals);

/// Such as "1,234".
void write_count(FILE *stream, double count);

#endif
