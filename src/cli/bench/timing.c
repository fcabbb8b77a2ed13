#include "bench/timing.h"

#include "common/crowd.h"
#include <math.h>
#include <stdlib.h>

enum { MOST_FRAMES = 1000000 };

run_options default_run_options(void) {
    return (run_options){.warmup = 5, .frames = 30};
}

option actors_option(run_options *run) {
    return (option){"--actors",         "N", "In place of the scene's own number", .whole = &run->actors, .least = 1,
                    .most = MOST_ACTORS};
}

option warmup_option(run_options *run) {
    return (option){"--warmup", "N", "Frames before the timed ones (default 5)", .whole = &run->warmup,
                    .most = MOST_FRAMES};
}

option frames_option(run_options *run) {
    return (option){"--frames",         "N", "Timed frames (default 30)", .whole = &run->frames, .least = 1,
                    .most = MOST_FRAMES};
}

option last_picture_option(run_options *run) {
    return (option){"--output", "LAST.png", "Save the last frame", "-o", .text = &run->output};
}

static int compare_times(const void *first, const void *second) {
    const double left = *(const double *)first;
    const double right = *(const double *)second;
    return (left > right) - (left < right);
}

static double percentile(const double *sorted, size_t count, size_t percent) {
    return sorted[(count * percent + 99) / 100 - 1];
}

timing summarize_times(double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_times);
    return (timing){percentile(times, count, 50), percentile(times, count, 95), times[count - 1]};
}

double round_milliseconds(double milliseconds) {
    return round(milliseconds * 1e6) / 1e6;
}

void add_milliseconds(cJSON *object, const char *key, double milliseconds) {
    cJSON_AddNumberToObject(object, key, round_milliseconds(milliseconds));
}

void add_timing(cJSON *object, const char *key, timing milliseconds) {
    cJSON *entry = cJSON_AddObjectToObject(object, key);
    add_milliseconds(entry, "median", milliseconds.median);
    add_milliseconds(entry, "p95", milliseconds.p95);
    add_milliseconds(entry, "max", milliseconds.max);
}
