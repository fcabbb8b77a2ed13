#include "common/chart.h"

#include "common/html.h"
#include <string.h>

enum { WIDTH = 480, HEIGHT = 270, LEFT = 48, RIGHT = 462, TOP = 22, BOTTOM = 228, MOST_STEPS = 5 };

const char chart_style[] =
    "dl{display:flex;flex-wrap:wrap;gap:8px 28px}dd{margin:0}td{overflow-wrap:break-word}td small{white-space:nowrap}\n"
    ".plots{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(400px,100%),1fr));gap:16px;margin:16px 0}\n"
    "svg{display:block;width:100%}text{fill:var(--faint);font-size:12px}\n"
    ".rule{stroke:var(--rule)}rect,circle{fill:var(--c)}\n"
    ".line{fill:none;stroke:var(--c);stroke-width:2;stroke-linecap:round;stroke-linejoin:round}\n"
    ".legend{display:flex;flex-wrap:wrap;gap:0 12px;margin:6px 0 0}i{background:var(--c)}\n"
    ".legend i{display:inline-block;width:10px;height:10px;margin-right:4px;outline:1px solid var(--rule)}\n"
    ".bars{display:grid;grid-template-columns:fit-content(40%) 1fr auto;gap:3px 10px;align-items:center;"
    "font-size:13px;overflow-wrap:anywhere;font-variant-numeric:tabular-nums}\n"
    ".bars div{position:relative;height:14px}.bars i,.bars b{position:absolute;height:100%}\n"
    ".bars b{top:6px;height:2px;background:var(--ink)}.bars>:nth-child(3n){text-align:right}\n"
    ".frame,.fill{--c:var(--blue)}.cpu{--c:var(--orange)}.gpu,.vertices{--c:var(--green)}.upload{--c:var(--purple)}\n"
    ".rose{--c:#d6447c}.teal{--c:#1aa0b4}.olive{--c:#9a9422}.plain,.budget{--c:var(--faint)}\n"
    ".budget{stroke-dasharray:3 6}\n";

const char *series_style(size_t number) {
    static const char *const styles[] = {"frame", "cpu", "gpu", "upload", "rose", "teal", "olive", "plain"};
    return styles[number % COUNT_OF(styles)];
}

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
    static const char *const prefixes[] = {"", "k", "M"};
    const int thousands = (value >= 1e3) + (value >= 1e6);
    fprintf(stream, "<text x='%.1f' y='%.1f' text-anchor='%s'>%g%s</text>", x, y, anchor, value / pow(1e3, thousands),
            prefixes[thousands]);
}

chart begin_chart(FILE *stream, const char *label, const char *x_name, double most_x, double most_ms) {
    const chart on = {stream, x_name, axis_up_to(most_x, 1), axis_up_to(most_ms, 1e-4)};
    fprintf(stream, "<svg viewBox='0 0 %d %d' role='img' aria-label='%s'>", WIDTH, HEIGHT, label);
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

void begin_legend(FILE *stream) {
    fputs("<p class='legend'>", stream);
}

void end_chart(const chart *on) {
    fputs("</svg>", on->stream);
    begin_legend(on->stream);
}

void write_key(FILE *stream, const char *style, const char *name) {
    fprintf(stream, "<span><i class='%s'></i>", style);
    write_html_text(stream, name);
    fputs("</span>", stream);
}

void end_legend(FILE *stream) {
    fputs("</p>\n", stream);
}

// Negative if none is known.
static double slowest_in(const double *first, size_t stride, size_t start, size_t end) {
    double slowest = -1;
    for (size_t i = start; i < end; i++) {
        double time = 0;
        memcpy(&time, (const char *)first + i * stride, sizeof time);
        slowest = fmax(slowest, time);
    }
    return slowest;
}

// Where there are more times than the plot is wide, each point is the slowest of its own, so that no spike is lost.
static void plot_sequence(const chart *on, const char *style, const double *first, size_t stride, size_t count) {
    const size_t group = (count - 1) / WIDTH + 1;
    fprintf(on->stream, "<path class='line %s' d='", style);
    char command = 'M';
    for (size_t start = 0; start < count; start += group) {
        const double slowest = slowest_in(first, stride, start, start + group < count ? start + group : count);
        if (slowest >= 0) {
            fprintf(on->stream, "%c%.1f %.1f", command, x_of(on, (double)start + 1), y_of(on, slowest));
            command = 'L';
        }
    }
    // A line of no length shows as a dot, for a single time.
    fprintf(on->stream, "%s'/>\n", command == 'L' ? "h0" : "");
}

void plot_frames(FILE *stream, frame_times times) {
    const double on_device = slowest_in(times.device, times.stride, 0, times.count);
    const chart on = begin_chart(stream, "Time of each frame", "frame", (double)times.count,
                                 fmax(slowest_in(times.whole, times.stride, 0, times.count), on_device));
    if (on_device >= 0) {
        plot_sequence(&on, "gpu", times.device, times.stride, times.count);
    }
    plot_sequence(&on, "cpu", times.library, times.stride, times.count);
    plot_sequence(&on, "frame", times.whole, times.stride, times.count);
    end_chart(&on);
    write_key(stream, "frame", "whole frame");
    write_key(stream, "cpu", "library");
    if (on_device >= 0) {
        write_key(stream, "gpu", "device timestamps");
    }
    end_legend(stream);
}

void plot_point(const chart *on, const char *style, chart_point point, const chart_point *before) {
    const double x = x_of(on, point.x);
    const double y = y_of(on, point.time.value);
    fprintf(on->stream, "<path class='line %s' d='M%.1f %.1f", style, x, y);
    if (before != NULL) {
        fprintf(on->stream, "L%.1f %.1f", x_of(on, before->x), y_of(on, before->time.value));
    }
    if (has_bounds(point.time)) {
        fprintf(on->stream, "M%.1f %.1fV%.1f", x, y_of(on, point.time.low), y_of(on, point.time.high));
    }
    fprintf(on->stream, "'/><circle class='%s' cx='%.1f' cy='%.1f' r='3.5'><title>%.0f %s: %.3f ms</title></circle>\n",
            style, x, y, point.x, on->x_name, point.time.value);
}

bool plot_level(const chart *on, double milliseconds) {
    const bool fits = milliseconds <= on->y.step * on->y.steps;
    if (fits) {
        fprintf(on->stream, "<path class='line budget' d='M%d %.1fH%d'/>", LEFT, y_of(on, milliseconds), RIGHT);
    }
    return fits;
}

void begin_bars(FILE *stream) {
    fputs("<div class='bars'>", stream);
}

void plot_bar(FILE *stream, const char *style, const char *name, interval figure, double most, const char *unit) {
    const interval percent = scaled(figure, most > 0 ? 100 / most : 0);
    fputs("<span>", stream);
    write_html_text(stream, name);
    fprintf(stream, "</span><div><i class='%s' style='width:%.2f%%'></i>", style, percent.value);
    if (has_bounds(figure)) {
        fprintf(stream, "<b style='left:%.2f%%;width:%.2f%%'></b>", percent.low, percent.high - percent.low);
    }
    fputs("</div><span>", stream);
    write_interval(stream, figure, 3);
    fprintf(stream, " %s</span>\n", unit);
}

void end_bars(FILE *stream) {
    fputs("</div>\n", stream);
}

void write_interval(FILE *stream, interval figure, int decimals) {
    fprintf(stream, "%.*f", decimals, figure.value);
    if (has_bounds(figure)) {
        fprintf(stream, " <small>±%.*f</small>", decimals, margin_of(figure));
    }
}

void write_count(FILE *stream, double count) {
    char digits[32];
    const int length = snprintf(digits, sizeof digits, "%.0f", fmin(fmax(count, 0), 1e18));
    for (int i = 0; i < length; i++) {
        fprintf(stream, "%s%c", i > 0 && (length - i) % 3 == 0 ? "," : "", digits[i]);
    }
}
