#include "report/zones.h"

#include "common/chart.h"
#include "common/html.h"
#include <string.h>

enum { MOST_BARS = 14, WIDTH = 1000, ROW = 20, MOST_DEPTH = 6, LETTER_WIDTH = 7 };

const char zones_style[] = ".causes td{vertical-align:top}.causes tr>:nth-last-child(-n+2){text-align:left}\n"
                           ".zones{margin-top:16px}.zones text{fill:var(--page)}.zones rect{stroke:var(--card)}\n";

#define OUTSIDE_NAME "in no zone"

static const char *style_of(const slice *zone) {
    if (zone->on != TRACK_HOST) {
        return zone->on == TRACK_PASSES ? "gpu" : "teal";
    }
    return is_outside_zones(zone) ? "plain" : zone->is_library ? "cpu" : "upload";
}

static const char *meaning_of(const char *name) {
    static const char *const meanings[][2] = {
        {"advance", "the clock, events and lifetimes"},
        {"images", "taking in and uploading images and glyphs"},
        {"cull", "finding what is in view"},
        {"sort", "putting sprites in order"},
        {"occlude", "dropping hidden sprites"},
        {"upload", "sending actor data"},
        {"batch", "cutting draw calls"},
        {"submit", "the driver, or waiting for it"},
        {"finish", "waiting for the device"},
    };
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (strcmp(name, meanings[i][0]) == 0) {
            return meanings[i][1];
        }
    }
    return NULL;
}

void write_zone_title(FILE *stream, const slice *zone) {
    if (is_outside_zones(zone)) {
        fputs("program: <b>" OUTSIDE_NAME "</b>", stream);
        return;
    }
    fprintf(stream, "%s: <b>", zone->on != TRACK_HOST ? "device" : zone->is_library ? "library" : "program");
    write_html_text(stream, zone->name);
    fputs("</b>", stream);
    const char *meaning = zone->is_library ? meaning_of(zone->name) : NULL;
    if (meaning != NULL) {
        fprintf(stream, " (%s)", meaning);
    }
}

void plot_activities(FILE *stream, const analysis *found, track first, track last) {
    size_t count = 0;
    double longest = 0;
    double rest = 0;
    begin_bars(stream);
    for (const activity *each = found->activities; each < found->activities + found->activity_count; each++) {
        const slice *zone = each->zone;
        if (zone->on < first || zone->on > last) {
            continue;
        }
        longest = fmax(longest, each->mean);
        if (count++ < MOST_BARS) {
            plot_bar(stream, style_of(zone), is_outside_zones(zone) ? OUTSIDE_NAME : zone->name,
                     without_bounds(each->mean), longest, "ms");
        } else {
            rest += each->mean;
        }
    }
    if (count > MOST_BARS) {
        char name[48];
        snprintf(name, sizeof name, "%zu more", count - MOST_BARS);
        plot_bar(stream, "plain", name, without_bounds(rest), fmax(longest, rest), "ms");
    }
    end_bars(stream);
}

/// Where a zone shows, or a width of 0 if it does not.
typedef struct place {
    double x, width;
} place;

static place place_of(const slice *zone, const slice *frame) {
    const double from = fmax(zone->start, frame->start) - frame->start;
    const double to = fmin(end_of(zone), end_of(frame)) - frame->start;
    const bool shows = to > from && (to - from) * WIDTH >= frame->length && zone->depth < MOST_DEPTH;
    return shows ? (place){WIDTH * from / frame->length, WIDTH * (to - from) / frame->length} : (place){0};
}

static size_t rows_of(slice_list zones, const slice *frame) {
    size_t rows = 0;
    for (size_t i = 0; i < zones.count; i++) {
        const slice *zone = &zones.items[i];
        rows = place_of(zone, frame).width > 0 && zone->depth >= rows ? zone->depth + 1 : rows;
    }
    return rows;
}

static void plot_zone(FILE *stream, const slice *zone, place at, size_t row) {
    fprintf(stream, "<g><rect class='%s' x='%.1f' y='%zu' width='%.1f' height='%d'/><title>", style_of(zone), at.x,
            row * ROW, at.width, ROW);
    write_html_text(stream, zone->name);
    fprintf(stream, ": %.3f ms</title>", zone->length);
    if ((double)(strlen(zone->name) + 1) * LETTER_WIDTH <= at.width) {
        fprintf(stream, "<text x='%.1f' y='%zu'>", at.x + 4, row * ROW + 14);
        write_html_text(stream, zone->name);
        fputs("</text>", stream);
    }
    fputs("</g>\n", stream);
}

void plot_zones(FILE *stream, const process *of, const slice *frame) {
    size_t tops[TRACK_COUNT + 1] = {0};
    for (track on = TRACK_HOST; on < TRACK_COUNT; on++) {
        tops[on + 1] = tops[on] + rows_of(of->tracks[on], frame);
    }
    fprintf(stream, "<svg viewBox='0 0 %d %zu' role='img' aria-label='The zones of a frame'>\n", WIDTH,
            tops[TRACK_COUNT] * ROW + 1);
    for (track on = TRACK_HOST; on < TRACK_COUNT; on++) {
        for (size_t i = 0; i < of->tracks[on].count; i++) {
            const slice *zone = &of->tracks[on].items[i];
            const place at = place_of(zone, frame);
            if (at.width > 0) {
                plot_zone(stream, zone, at, tops[on] + zone->depth);
            }
        }
    }
    fputs("</svg>", stream);
}

void write_zone_legend(FILE *stream) {
    begin_legend(stream);
    write_key(stream, style_of(&(slice){.on = TRACK_HOST}), "program");
    write_key(stream, style_of(&(slice){.on = TRACK_HOST, .is_library = true}), "library");
    write_key(stream, style_of(&(slice){.on = TRACK_PASSES}), "device, by pass");
    write_key(stream, style_of(&(slice){.on = TRACK_VIEWS}), "device, by view");
    end_legend(stream);
}
