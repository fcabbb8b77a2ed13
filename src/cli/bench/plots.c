#include "bench/plots.h"

#include "common/chart.h"
#include <stdlib.h>
#include <string.h>

enum { HEAT_BANDS = 9 };

const char plots_style[] =
    ".map{aspect-ratio:16/9}.map path{stroke:var(--c);shape-rendering:crispEdges}\n"
    ".shares{display:flex;height:14px;margin-top:8px;border-radius:4px;overflow:hidden}\n"
    ".heat0{--c:var(--none)}.heat1{--c:#27307a}.heat2{--c:#5b3a9e}.heat3{--c:#95419e}.heat4{--c:#c94f82}"
    ".heat5{--c:#ee6f58}.heat6{--c:#faa040}.heat7{--c:#fbd24e}.heat8{--c:#fdf7b4}\n";

static double top_of(interval figure) {
    return fmax(figure.value, figure.high);
}

void plot_frame_times(FILE *stream, const profile *found) {
    const measurement *measured = &found->measured;
    const sample *samples = measured->samples;
    fputs("<figure><figcaption>Frame time <small>last round</small></figcaption>\n", stream);
    plot_frames(stream, (frame_times){&samples->whole, &samples->cpu, &samples->gpu, sizeof *samples, measured->count});
    fputs("</figure>", stream);
}

static void plot_scaling_line(const chart *on, const profile *found, bool is_library) {
    chart_point before = {0};
    for (size_t i = 0; i < found->scaling_count; i++) {
        const scaling_point *run = &found->scaling[i];
        const chart_point point = {run->amount, median_of(is_library ? &run->cpu : &run->frame)};
        plot_point(on, is_library ? "cpu" : "frame", point, i > 0 ? &before : NULL);
        before = point;
    }
}

void plot_scaling(FILE *stream, const profile *found, double wanted_fps) {
    double slowest = 0;
    for (size_t i = 0; i < found->scaling_count; i++) {
        slowest = fmax(slowest, top_of(median_of(&found->scaling[i].frame)));
    }
    fputs("<figure><figcaption>Scaling <small>medians</small></figcaption>\n", stream);
    const chart on = begin_chart(stream, "Frame time as the scene grows", found->scales_by_pixels ? "pixels" : "actors",
                                 found->scaling[found->scaling_count - 1].amount, slowest);
    const bool shows_budget = wanted_fps > 0 && plot_level(&on, 1000 / wanted_fps);
    plot_scaling_line(&on, found, true);
    plot_scaling_line(&on, found, false);
    end_chart(&on);
    write_key(stream, "frame", "whole frame");
    write_key(stream, "cpu", "library");
    if (shows_budget) {
        char budget[48];
        snprintf(budget, sizeof budget, "%g frames a second", wanted_fps);
        write_key(stream, "budget", budget);
    }
    end_legend(stream);
    fputs("</figure>", stream);
}

void plot_stages(FILE *stream, const profile *found) {
    double slowest = 0;
    for (stage part = 0; part < STAGE_COUNT; part++) {
        slowest = fmax(slowest, top_of(median_of(&found->stages[part].median)));
    }
    fputs("<figure><figcaption>Time in each stage <small>medians</small></figcaption>\n", stream);
    begin_bars(stream);
    for (stage part = 0; part < STAGE_COUNT; part++) {
        plot_bar(stream, "frame", stage_name(part), median_of(&found->stages[part].median), slowest, "ms");
    }
    end_bars(stream);
    fputs("</figure>", stream);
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

void plot_overdraw(FILE *stream, const profile *found) {
    static const char *const names[HEAT_BANDS] = {"0", "≤1", "≤2", "≤4", "≤8", "≤16", "≤32", "≤64", "more"};
    const overdraw *shaded = &found->shaded;
    fprintf(stream,
            "<figure><figcaption>Overdraw <small>%.2f on average, %u at most; squares of %d px</small></figcaption>\n",
            mean_overdraw(found), shaded->most, shaded->cell);
    fprintf(stream, "<svg class='map' viewBox='0 -0.5 %d %d' role='img' aria-label='Overdraw heat map'>\n",
            shaded->cells.width, shaded->cells.height);
    for (int band = 0; band < HEAT_BANDS; band++) {
        plot_band(stream, shaded, band);
    }
    fputs("</svg>", stream);
    begin_legend(stream);
    for (int band = 0; band < HEAT_BANDS; band++) {
        char style[16];
        snprintf(style, sizeof style, "heat%d", band);
        write_key(stream, style, names[band]);
    }
    end_legend(stream);
    fputs("</figure>", stream);
}

// A size counts as its pixels.
static double amount_at(const sweep *swept, size_t place) {
    char *end = NULL;
    const double number = strtod(swept->values[place], &end);
    return *end == 'x' ? number * strtod(end + 1, NULL) : number;
}

static int compare_points(const void *first, const void *second) {
    const double left = ((const chart_point *)first)->x;
    const double right = ((const chart_point *)second)->x;
    return (left > right) - (left < right);
}

static void plot_sweep_line(const chart *on, const char *style, const sweep *swept, const profile *first) {
    chart_point points[MOST_SWEEP_VALUES];
    for (size_t i = 0; i < swept->count; i++) {
        points[i] = (chart_point){amount_at(swept, i), frame_time(first + i * swept->stride)};
    }
    qsort(points, swept->count, sizeof *points, compare_points);
    for (size_t i = 0; i < swept->count; i++) {
        plot_point(on, style, points[i], i > 0 ? &points[i - 1] : NULL);
    }
}

// It has a line for each combination of the other sweeps.
static void plot_along(FILE *stream, const sweep_list *sweeps, const sweep *swept, const profile *combinations,
                       double slowest) {
    double most = amount_at(swept, 0);
    for (size_t i = 1; i < swept->count; i++) {
        most = fmax(most, amount_at(swept, i));
    }
    fprintf(stream, "<figure><figcaption>Frame time by %s <small>medians</small></figcaption>\n", sweep_key(swept));
    const chart on = begin_chart(stream, "Frame time along a sweep",
                                 swept->target->size != NULL ? "pixels" : sweep_key(swept), most, slowest);
    for (size_t i = 0, line = 0; i < sweeps->combinations; i++) {
        if (sweep_place(swept, i) == 0) {
            plot_sweep_line(&on, series_style(line++), swept, &combinations[i]);
        }
    }
    end_chart(&on);
    for (size_t i = 0, line = 0; i < sweeps->combinations && sweeps->count > 1; i++) {
        if (sweep_place(swept, i) == 0) {
            char others[COMBINATION_SIZE];
            describe_combination(sweeps, i, swept, others);
            write_key(stream, series_style(line++), others);
        }
    }
    end_legend(stream);
    fputs("</figure>", stream);
}

void plot_sweeps(FILE *stream, const sweep_list *sweeps, const profile *combinations) {
    double slowest = 0;
    for (size_t i = 0; i < sweeps->combinations; i++) {
        slowest = fmax(slowest, top_of(frame_time(&combinations[i])));
    }
    for (const sweep *swept = sweeps->items; swept < sweeps->items + sweeps->count; swept++) {
        const bool is_amount = swept->target->whole != NULL || swept->target->size != NULL;
        if (is_amount && strcmp(sweep_key(swept), "device") != 0) {
            plot_along(stream, sweeps, swept, combinations, slowest);
        }
    }
    fputs("<figure><figcaption>Frame time of each combination <small>medians</small></figcaption>\n", stream);
    begin_bars(stream);
    for (size_t i = 0; i < sweeps->combinations; i++) {
        char values[COMBINATION_SIZE];
        describe_combination(sweeps, i, NULL, values);
        plot_bar(stream, "frame", values, frame_time(&combinations[i]), slowest, "ms");
    }
    end_bars(stream);
    fputs("</figure>", stream);
}
