#include "bench/plots.h"

#include <math.h>

enum { WIDTH = 480, HEIGHT = 270, LEFT = 48, RIGHT = 462, TOP = 22, BOTTOM = 228, MOST_STEPS = 5, HEAT_BANDS = 9 };

/// From 0 up to a round number.
typedef struct axis {
    double step;
    int steps;
} axis;

typedef struct chart {
    FILE *stream;
    axis x, y;
} chart;

static axis axis_up_to(double most, double least_step) {
    const double rough = fmax(most / MOST_STEPS, least_step);
    const double power = pow(10, floor(log10(rough)));
    const double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    return (axis){step, (int)fmax(ceil(most / step), 1)};
}

static double x_of(const chart *on, double value) {
    return LEFT + (RIGHT - LEFT) * value / (on->x.step * on->x.steps);
}

static double y_of(const chart *on, double value) {
    return BOTTOM + (TOP - BOTTOM) * value / (on->y.step * on->y.steps);
}

static void write_tick(FILE *stream, const char *anchor, double x, double y, double value) {
    fprintf(stream, "<text x='%.1f' y='%.1f' text-anchor='%s'>%g%s</text>", x, y, anchor,
            value / (value >= 1e6   ? 1e6
                     : value >= 1e3 ? 1e3
                                    : 1),
            value >= 1e6   ? "M"
            : value >= 1e3 ? "k"
                           : "");
}

static void begin_picture(FILE *stream, const char *label) {
    fprintf(stream, "<svg viewBox='0 0 %d %d' role='img' aria-label='%s'>", WIDTH, HEIGHT, label);
}

static chart begin_chart(FILE *stream, const char *label, const char *x_name, double most_x, double most_ms) {
    const chart on = {stream, axis_up_to(most_x, 1), axis_up_to(most_ms, 1e-4)};
    begin_picture(stream, label);
    for (int i = 0; i <= on.y.steps; i++) {
        const double y = y_of(&on, i * on.y.step);
        fprintf(stream, "<path class='rule' d='M%d %.1fH%d'/>", LEFT, y, RIGHT);
        write_tick(stream, "end", LEFT - 6, y + 4, i * on.y.step);
    }
    for (int i = 0; i <= on.x.steps; i++) {
        write_tick(stream, "middle", x_of(&on, i * on.x.step), BOTTOM + 17, i * on.x.step);
    }
    fprintf(stream, "<text x='%d' y='11' text-anchor='end'>ms</text>", LEFT - 6);
    fprintf(stream, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", (LEFT + RIGHT) / 2, HEIGHT - 6, x_name);
    return on;
}

static void write_key(FILE *stream, const char *style, const char *name) {
    fprintf(stream, "<span><i class='%s'></i>%s</span>", style, name);
}

static void end_chart(FILE *stream, const char *third_style, const char *third_name) {
    fputs("</svg><p class='legend'>", stream);
    write_key(stream, "frame", "whole frame");
    write_key(stream, "cpu", "library");
    if (third_name != NULL) {
        write_key(stream, third_style, third_name);
    }
    fputs("</p>\n", stream);
}

typedef enum curve { CURVE_FRAME, CURVE_CPU, CURVE_GPU, CURVE_COUNT } curve;
static const char *const curve_styles[CURVE_COUNT] = {"frame", "cpu", "gpu"};

// Where there are more frames than the plot is wide, each point is the slowest of its frames, so that no spike is lost.
static void plot_curve(const chart *on, const measurement *measured, curve kind) {
    const uint32_t group = (measured->count - 1) / WIDTH + 1;
    fprintf(on->stream, "<path class='line %s' d='", curve_styles[kind]);
    char command = 'M';
    for (uint32_t first = 0; first < measured->count; first += group) {
        double slowest = -1;
        for (uint32_t i = first; i < first + group && i < measured->count; i++) {
            const sample *taken = &measured->samples[i];
            slowest = fmax(slowest, kind == CURVE_FRAME ? taken->whole : kind == CURVE_CPU ? taken->cpu : taken->gpu);
        }
        if (slowest >= 0) {
            fprintf(on->stream, "%c%.1f %.1f", command, x_of(on, first + 1), y_of(on, slowest));
            command = 'L';
        }
    }
    // A line of no length shows as a dot, for a run of one frame.
    fprintf(on->stream, "%s'/>\n", command == 'L' ? "h0" : "");
}

void plot_frame_times(FILE *stream, const measurement *measured) {
    const chart on = begin_chart(stream, "Time of each frame", "frame", measured->count,
                                 fmax(measured->frame.max, measured->gpu.max));
    for (curve kind = CURVE_COUNT; kind-- > 0;) {
        plot_curve(&on, measured, kind);
    }
    end_chart(stream, "gpu", measured->has_gpu ? "device timestamps" : NULL);
}

static void plot_points(const chart *on, const profile *found, curve kind, const char *unit) {
    fprintf(on->stream, "<path class='line %s' d='", curve_styles[kind]);
    for (size_t i = 0; i < found->scaling_count; i++) {
        const scaling_point *point = &found->scaling[i];
        fprintf(on->stream, "%c%.1f %.1f", i == 0 ? 'M' : 'L', x_of(on, point->amount),
                y_of(on, kind == CURVE_FRAME ? point->frame : point->cpu));
    }
    fputs("'/>", on->stream);
    for (const scaling_point *point = found->scaling; point < found->scaling + found->scaling_count; point++) {
        const double time = kind == CURVE_FRAME ? point->frame : point->cpu;
        fprintf(on->stream, "<circle class='%s' cx='%.1f' cy='%.1f' r='3.5'><title>%.0f %s: %.3f ms</title></circle>\n",
                curve_styles[kind], x_of(on, point->amount), y_of(on, time), point->amount, unit, time);
    }
}

void plot_scaling(FILE *stream, const profile *found) {
    const char *unit = found->scales_by_pixels ? "pixels" : "actors";
    double slowest = 0;
    for (size_t i = 0; i < found->scaling_count; i++) {
        slowest = fmax(slowest, found->scaling[i].frame);
    }
    const chart on = begin_chart(stream, "Frame time as the scene grows", unit,
                                 found->scaling[found->scaling_count - 1].amount, slowest);
    const bool shows_budget = found->wanted_fps > 0 && 1000 / found->wanted_fps <= on.y.step * on.y.steps;
    char budget[48];
    snprintf(budget, sizeof budget, "%g frames a second", found->wanted_fps);
    if (shows_budget) {
        fprintf(stream, "<path class='line budget' d='M%d %.1fH%d'/>", LEFT, y_of(&on, 1000 / found->wanted_fps),
                RIGHT);
    }
    plot_points(&on, found, CURVE_CPU, unit);
    plot_points(&on, found, CURVE_FRAME, unit);
    end_chart(stream, "budget", shows_budget ? budget : NULL);
}

void plot_stages(FILE *stream, const measurement *measured) {
    enum { ROW = HEIGHT / STAGE_COUNT, BAR_LEFT = 64, LONGEST_BAR = WIDTH - BAR_LEFT - 80 };
    double slowest = 1e-9;
    for (stage part = 0; part < STAGE_COUNT; part++) {
        slowest = fmax(slowest, measured->stages[part].median);
    }
    begin_picture(stream, "Median time in each stage");
    for (stage part = 0; part < STAGE_COUNT; part++) {
        const double time = measured->stages[part].median;
        const double length = LONGEST_BAR * time / slowest;
        const int top = (int)part * ROW + 5;
        fprintf(stream, "<text x='%d' y='%d' text-anchor='end'>%s</text>", BAR_LEFT - 8, top + 12, stage_name(part));
        fprintf(stream, "<rect class='frame' x='%d' y='%d' width='%.1f' height='16'/>", BAR_LEFT, top, length);
        fprintf(stream, "<text x='%.1f' y='%d'>%.3f ms</text>\n", BAR_LEFT + length + 6, top + 12, time);
    }
    fputs("</svg>\n", stream);
}

// 0 for none; then up to 1, 2, 4 and so on.
static int heat_band(float mean) {
    return mean == 0 ? 0 : (int)fmin(fmax(ceil(log2((double)mean)), 0) + 1, HEAT_BANDS - 1);
}

// Each run of squares in a row is a stroke one square wide.
static void plot_band(FILE *stream, const overdraw *shaded, int band) {
    fprintf(stream, "<path class='heat%d' d='", band);
    for (int32_t y = 0; y < shaded->cells.height; y++) {
        const float *row = shaded->means + (size_t)y * (size_t)shaded->cells.width;
        for (int32_t first = 0, end = 0; first < shaded->cells.width; first = end + 1) {
            for (end = first; end < shaded->cells.width && heat_band(row[end]) == band; end++) {
            }
            if (end > first) {
                fprintf(stream, "M%d %dh%d", first, y, end - first);
            }
        }
    }
    fputs("'/>\n", stream);
}

void plot_overdraw(FILE *stream, const overdraw *shaded) {
    static const char *const names[HEAT_BANDS] = {"0", "≤1", "≤2", "≤4", "≤8", "≤16", "≤32", "≤64", "more"};
    fprintf(stream, "<svg class='map' viewBox='0 -0.5 %d %d' role='img' aria-label='Overdraw heat map'>\n",
            shaded->cells.width, shaded->cells.height);
    for (int band = 0; band < HEAT_BANDS; band++) {
        plot_band(stream, shaded, band);
    }
    fputs("</svg><p class='legend'>", stream);
    for (int band = 0; band < HEAT_BANDS; band++) {
        char style[16];
        snprintf(style, sizeof style, "heat%d", band);
        write_key(stream, style, names[band]);
    }
    fputs("</p>\n", stream);
}
