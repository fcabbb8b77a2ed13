#include "report/trace.h"

#include <stdlib.h>
#include <string.h>

enum { NEWEST_VERSION = 1 };

// Of microseconds, or of anything that a frame counts.
static const double LARGEST_FIGURE = 1e17;

static double figure_at(const cJSON *object, const char *key) {
    const cJSON *item = json_at(object, key);
    return cJSON_IsNumber(item) && item->valuedouble >= 0 && item->valuedouble <= LARGEST_FIGURE ? item->valuedouble
                                                                                                 : -1;
}

double frame_figure(const slice *frame, const char *key) {
    return figure_at(frame->arguments, key);
}

static const char *text_at(const cJSON *object, const char *key, const char *otherwise) {
    const char *text = cJSON_GetStringValue(json_at(object, key));
    return text != NULL ? text : otherwise;
}

// TRACK_COUNT for an event that is not troupe's. A trace with no version is the benchmark's, and has no categories.
static track track_of(const cJSON *event, bool has_version, bool *is_library) {
    static const struct {
        const char *category;
        track on;
    } kinds[] = {{"frame", TRACK_FRAMES},
                 {"program", TRACK_HOST},
                 {"library", TRACK_HOST},
                 {"pass", TRACK_PASSES},
                 {"view", TRACK_VIEWS}};
    const char *phase = text_at(event, "ph", "");
    const char *name = text_at(event, "name", "");
    if (strcmp(phase, "M") == 0 && strcmp(name, "process_name") == 0) {
        return TRACK_NAMES;
    }
    const char *category = text_at(event, "cat", has_version ? "" : strcmp(name, "frame") == 0 ? "frame" : "library");
    *is_library = strcmp(category, "library") == 0;
    for (size_t i = 0; i < COUNT_OF(kinds) && strcmp(phase, "X") == 0; i++) {
        if (strcmp(category, kinds[i].category) == 0) {
            return kinds[i].on;
        }
    }
    return TRACK_COUNT;
}

static trp_result read_slices(const char *path, const cJSON *events, bool has_version, slice_list *slices) {
    slices->items = calloc((size_t)cJSON_GetArraySize(events) + 1, sizeof *slices->items);
    if (slices->items == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    size_t index = 0;
    for (const cJSON *event = events->child; event != NULL; event = event->next, index++) {
        slice read = {figure_at(event, "pid"), .name = text_at(event, "name", ""),
                      .start = figure_at(event, "ts") / 1000, .length = figure_at(event, "dur") / 1000,
                      .arguments = json_at(event, "args")};
        read.on = track_of(event, has_version, &read.is_library);
        if (read.on == TRACK_COUNT) {
            continue;
        }
        if (read.on != TRACK_NAMES && (read.start < 0 || read.length < 0)) {
            return FAIL(TRP_ERROR_FORMAT,
                        "%s: traceEvents[%zu] \"%s\": \"ts\" and \"dur\" must be microseconds, from 0", path, index,
                        read.name);
        }
        slices->items[slices->count++] = read;
    }
    return TRP_OK;
}

static int compare_slices(const void *first, const void *second) {
    const slice *left = first;
    const slice *right = second;
    const double differences[] = {left->process - right->process, (int)left->on - (int)right->on,
                                  left->start - right->start, right->length - left->length};
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i] > 0 ? 1 : -1;
        }
    }
    return 0;
}

// The process of the slice at `*next`, which moves past it. Its device is the trace's unless it names its own.
static process take_process(slice_list slices, size_t *next, const cJSON *heading) {
    process found = {0};
    for (const double number = slices.items[*next].process;
         *next < slices.count && slices.items[*next].process == number; ++*next) {
        slice_list *list = &found.tracks[slices.items[*next].on];
        list->items = list->count++ == 0 ? &slices.items[*next] : list->items;
    }
    const cJSON *own = found.tracks[TRACK_NAMES].count > 0 ? found.tracks[TRACK_NAMES].items->arguments : NULL;
    const cJSON *device = json_at(own, "backend") != NULL ? own : heading;
    found.name = text_at(own, "name", "troupe");
    found.backend = text_at(device, "backend", "an unknown backend");
    found.device = text_at(device, "device", "an unknown device");
    found.software = cJSON_IsTrue(json_at(device, "software"));
    return found;
}

// Stores them too, once there is room.
static size_t find_processes(trace *read, const cJSON *heading) {
    size_t count = 0;
    for (size_t next = 0; next < read->slices.count;) {
        const process found = take_process(read->slices, &next, heading);
        if (found.tracks[TRACK_FRAMES].count > 0 && read->processes != NULL) {
            read->processes[count] = found;
        }
        count += found.tracks[TRACK_FRAMES].count > 0;
    }
    return count;
}

trp_result read_trace(const char *path, const cJSON *document, trace *read) {
    *read = (trace){0};
    const cJSON *heading = json_at(document, "otherData");
    const cJSON *events = json_at(document, "traceEvents");
    const double version = figure_at(heading, "troupe_trace");
    if (!cJSON_IsArray(events)) {
        return FAIL(TRP_ERROR_FORMAT,
                    "%s: has no \"traceEvents\"; trp_profile_save() and `troupe bench --trace` save traces", path);
    }
    if (version > NEWEST_VERSION) {
        return FAIL(TRP_ERROR_UNSUPPORTED, "%s: is a trace of version %g, and this troupe reads up to %d", path,
                    version, NEWEST_VERSION);
    }
    TRY(read_slices(path, events, version >= 0, &read->slices));
    qsort(read->slices.items, read->slices.count, sizeof *read->slices.items, compare_slices);
    read->count = find_processes(read, heading);
    if (read->count == 0) {
        return FAIL(TRP_ERROR_FORMAT, "%s: has no frames of troupe's; trp_profile_save() saves a trace that has", path);
    }
    read->processes = calloc(read->count, sizeof *read->processes);
    if (read->processes == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    find_processes(read, heading);
    return TRP_OK;
}

void free_trace(trace *read) {
    free(read->slices.items);
    free(read->processes);
}
