#include "report/page.h"

#include "common/chart.h"
#include "common/html.h"
#include "report/zones.h"

enum { PLOTTED_FRAMES = 3 };

// A cause is named if it explains this much of a frame's excess, and an excess has causes if it is this much of a
// frame.
static const double LEAST_SHARE = 0.1;

/// A figure of each frame, which is worth a word in a slow one that has half as much again, and `least` more.
typedef struct counter {
    const char *key, *title, *unit;
    double least;
} counter;

static const counter counters[] = {
    {"compiles", NULL, "shader compiles", 1},
    {"general_calls", NULL, "calls on the general shader", 1},
    {"actors", "Actors", "actors", 1000},
    {"drawn", "Drawn", "sprites drawn", 1000},
    {"passes", "Passes", "passes", 1},
    {"draw_calls", "Draw calls", "draw calls", 10},
    {"upload_bytes", "Bytes uploaded", "bytes uploaded", 65536},
};

typedef struct usual_counts {
    double of[COUNT_OF(counters)];
} usual_counts;

static void write_time_fact(FILE *stream, const char *name, double milliseconds) {
    begin_fact(stream, name);
    fprintf(stream, "%.3f ms", milliseconds);
    end_fact(stream);
}

static void write_count_fact(FILE *stream, const char *name, double count) {
    begin_fact(stream, name);
    write_count(stream, count);
    end_fact(stream);
}

static void write_facts(FILE *stream, const analysis *found, const usual_counts *usual) {
    fputs("<dl>", stream);
    write_count_fact(stream, "Frames", (double)found->of->tracks[TRACK_FRAMES].count);
    write_count_fact(stream, "Frames a second", found->mean > 0 ? 1000 / found->mean : 0);
    write_time_fact(stream, "Median", found->whole.median);
    write_time_fact(stream, "p95", found->whole.p95);
    write_time_fact(stream, "Slowest", found->whole.max);
    write_count_fact(stream, "Over twice the median", (double)found->hitches);
    fputs("</dl><dl>", stream);
    const double on_device = usual_figure(found, "gpu_ms");
    if (on_device >= 0) {
        write_time_fact(stream, "Device, median", on_device);
    }
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        if (counters[i].title != NULL && usual->of[i] >= 0) {
            write_count_fact(stream, counters[i].title, usual->of[i]);
        }
    }
    fputs("</dl>\n", stream);
}

static void write_plots(FILE *stream, const analysis *found) {
    const frame_time *frames = found->frames;
    fputs("<div class='plots'><figure><figcaption>Frame time</figcaption>\n", stream);
    plot_frames(stream, (frame_times){&frames->whole, &frames->library, &frames->device, sizeof *frames,
                                      found->of->tracks[TRACK_FRAMES].count});
    fputs("</figure><figure><figcaption>Host <small>mean time in a frame, less the zones inside</small></figcaption>\n",
          stream);
    plot_activities(stream, found, TRACK_HOST, TRACK_HOST);
    if (found->of->tracks[TRACK_PASSES].count > 0) {
        fputs("</figure><figure><figcaption>Device <small>mean time in a frame, by pass and by view</small>"
              "</figcaption>\n",
              stream);
        plot_activities(stream, found, TRACK_PASSES, TRACK_VIEWS);
    }
    fputs("</figure></div>\n", stream);
    write_zone_legend(stream);
}

// A device's pass and view are one cause seen twice, so each has only its largest.
static void write_causes(FILE *stream, const analysis *found, const slow_frame *slow) {
    const double excess = found->frames[slow->index].whole - found->whole.median;
    if (excess <= LEAST_SHARE * found->whole.median) {
        fputs("About as long as usual.", stream);
        return;
    }
    // A device's clock runs on while it waits for the compiler, so its times would take the blame.
    const bool compiled = frame_figure(&found->of->tracks[TRACK_FRAMES].items[slow->index], "compiles") > 0;
    fputs(compiled ? "It waited for a <b>shader to compile</b>." : "", stream);
    const char *separator = compiled ? "<br>" : "";
    for (track on = TRACK_HOST; on < (compiled ? TRACK_PASSES : TRACK_COUNT); on++) {
        for (size_t i = 0; i < (on == TRACK_HOST ? MOST_CAUSES : 1); i++) {
            const cause *each = &slow->causes[on][i];
            if (each->zone != NULL && each->excess >= LEAST_SHARE * excess) {
                fprintf(stream, "%s+%.3f ms in ", separator, each->excess);
                write_zone_title(stream, each->zone);
                separator = "<br>";
            }
        }
    }
    fputs(*separator == '\0' ? "Spread over many zones." : "", stream);
}

static void write_unusual_counts(FILE *stream, const slice *frame, const usual_counts *usual) {
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        const double count = frame_figure(frame, counters[i].key);
        if (count >= 1.5 * usual->of[i] && count >= usual->of[i] + counters[i].least) {
            fprintf(stream, "%s%s: ", separator, counters[i].unit);
            write_count(stream, count);
            fputs(" <small>usually ", stream);
            write_count(stream, usual->of[i]);
            fputs("</small>", stream);
            separator = "<br>";
        }
    }
}

static void write_frame_number(FILE *stream, const slice *frame, size_t index) {
    const double number = frame_figure(frame, "frame");
    write_count(stream, number >= 0 ? number : (double)index);
}

static void write_worst_frames(FILE *stream, const analysis *found, const usual_counts *usual) {
    const slice *frames = found->of->tracks[TRACK_FRAMES].items;
    fputs("<h3>Worst frames</h3>\n<div class='scroll'><table class='causes'><tr><th>Frame<th>At s<th>ms<th>Device ms"
          "<th>Longer than usual<th>Also\n",
          stream);
    for (const slow_frame *slow = found->worst; slow < found->worst + found->worst_count; slow++) {
        const slice *frame = &frames[slow->index];
        const double on_device = found->frames[slow->index].device;
        fputs("<tr><td>", stream);
        write_frame_number(stream, frame, slow->index);
        fprintf(stream, "<td>%.2f<td>%.3f<td>", (frame->start - frames->start) / 1000, frame->length);
        fprintf(stream, on_device >= 0 ? "%.3f<td>" : "-<td>", on_device);
        write_causes(stream, found, slow);
        fputs("<td>", stream);
        write_unusual_counts(stream, frame, usual);
        fputc('\n', stream);
    }
    fputs("</table></div>\n", stream);
    for (size_t i = 0; i < found->worst_count && i < PLOTTED_FRAMES; i++) {
        const slice *frame = &frames[found->worst[i].index];
        fputs("<figure class='zones'><figcaption>Frame ", stream);
        write_frame_number(stream, frame, found->worst[i].index);
        fprintf(stream, " <small>%.3f ms</small></figcaption>\n", frame->length);
        plot_zones(stream, found->of, frame);
        fputs("</figure>\n", stream);
    }
}

static void write_process(FILE *stream, const analysis *found) {
    const process *of = found->of;
    fputs("<h2>", stream);
    write_html_text(stream, of->name);
    fputs("</h2>\n<p>Drawn by ", stream);
    write_html_text(stream, of->backend);
    fputs(" on ", stream);
    write_html_text(stream, of->device);
    fputs(".</p>\n", stream);
    write_device_notice(stream, of->backend, of->software);
    usual_counts usual;
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        usual.of[i] = usual_figure(found, counters[i].key);
    }
    write_facts(stream, found, &usual);
    write_plots(stream, found);
    write_worst_frames(stream, found, &usual);
}

trp_result write_trace_page(FILE *stream, const trace *read) {
    begin_page(stream, "troupe report", chart_style, zones_style);
    for (size_t i = 0; i < read->count; i++) {
        analysis found;
        const trp_result result = analyse(&read->processes[i], &found);
        if (result == TRP_OK) {
            write_process(stream, &found);
        }
        free_analysis(&found);
        TRY(result);
    }
    end_page(stream);
    return TRP_OK;
}
