// A profile in Chrome's trace format, one event a line. docs/profiling.md describes the events.
#include "frame/renderer.h"
#include "profile/record.h"
#include "text/characters.h"
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { TRACE_VERSION = 1, LONGEST_PIECE = 512 };

/// The trace's threads.
typedef enum track { TRACK_FRAMES = 1, TRACK_HOST, TRACK_PASSES, TRACK_VIEWS, TRACK_END } track;

/// It prints only whole numbers, which no locale changes, and counts time in nanoseconds.
typedef struct writer {
    const trp_allocator *allocator;
    trp_byte_array text;
    trp_result result; ///< After a failure it writes no more.
    uint32_t process;
    uint64_t busy_until[TRACK_END];
} writer;

TRP_PRINTF(2) static void print(writer *out, const char *format, ...) {
    if (out->result == TRP_OK) {
        out->result = TRP_RESERVE(out->allocator, out->text, out->text.count + LONGEST_PIECE);
    }
    if (out->result == TRP_OK) {
        va_list arguments;
        va_start(arguments, format);
        out->text.count +=
            (size_t)vsnprintf((char *)out->text.items + out->text.count, LONGEST_PIECE, format, arguments);
        va_end(arguments);
    }
}

static void print_escaped(writer *out, const char *text) {
    while (*text != '\0') {
        const char *start = text;
        const uint32_t code = trp_take_character(&text);
        const bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);
        if (is_control || code == '"' || code == '\\' || code == TRP_REPLACEMENT) {
            print(out, "\\u%04" PRIx32, code);
        } else {
            print(out, "%.*s", (int)(text - start), start);
        }
    }
}

static uint64_t nanoseconds_of(double seconds) {
    return (uint64_t)llround(seconds * 1e9);
}

static void print_microseconds(writer *out, const char *key, uint64_t nanoseconds) {
    print(out, ",\"%s\":%" PRIu64 ".%03" PRIu64, key, nanoseconds / 1000, nanoseconds % 1000);
}

static void print_milliseconds(writer *out, const char *key, double seconds) {
    const uint64_t nanoseconds = nanoseconds_of(seconds);
    print(out, "\"%s\":%" PRIu64 ".%06" PRIu64, key, nanoseconds / 1000000, nanoseconds % 1000000);
}

// Leaves the event open, inside its name.
static void begin_event(writer *out, char phase, track on) {
    print(out, ",\n{\"ph\":\"%c\",\"pid\":%" PRIu32 ",\"tid\":%d,\"name\":\"", phase, out->process, (int)on);
}

// A device may begin a pass before it has ended the one before, and slices on a track must not cross.
static void print_slice(writer *out, track on, const char *category, double start, double seconds) {
    const uint64_t from = nanoseconds_of(start);
    const uint64_t length = nanoseconds_of(start + seconds) - from;
    const uint64_t placed = on >= TRACK_PASSES ? TRP_MAX(from, out->busy_until[on]) : from;
    out->busy_until[on] = placed + length;
    print(out, "\",\"cat\":\"%s\"", category);
    print_microseconds(out, "ts", placed);
    print_microseconds(out, "dur", length);
}

static void begin_counter(writer *out, const char *name, double start) {
    begin_event(out, 'C', TRACK_FRAMES);
    print(out, "%s\"", name);
    print_microseconds(out, "ts", nanoseconds_of(start));
    print(out, ",\"args\":{");
}

static void print_counters(writer *out, const trp_profile_frame *frame) {
    const trp_frame_stats *stats = &frame->stats;
    begin_counter(out, "sprites", frame->start);
    print(out, "\"drawn\":%zu,\"hidden\":%zu,\"culled\":%zu}}", stats->drawn, stats->hidden, stats->culled);
    begin_counter(out, "upload", frame->start);
    print(out, "\"bytes\":%zu}}", stats->upload_bytes);
    if (stats->gpu_seconds >= 0) {
        begin_counter(out, "gpu", frame->start);
        print_milliseconds(out, "ms", stats->gpu_seconds);
        print(out, "}}");
    }
}

static void print_frame(writer *out, const trp_profile_frame *frame) {
    const trp_frame_stats *stats = &frame->stats;
    begin_event(out, 'X', TRACK_FRAMES);
    print(out, "frame");
    print_slice(out, TRACK_FRAMES, "frame", frame->start, frame->seconds);
    print(out,
          ",\"args\":{\"frame\":%" PRIu64 ",\"passes\":%" PRIu32 ",\"actors\":%zu,\"drawn\":%zu,\"upload_bytes\":%zu,"
          "\"compiles\":%zu,\"general_calls\":%zu,\"draw_calls\":%zu,",
          frame->number, frame->passes, stats->actors, stats->drawn, stats->upload_bytes, stats->compiles,
          stats->general_calls, stats->draw_calls);
    if (stats->gpu_seconds >= 0) {
        print_milliseconds(out, "gpu_ms", stats->gpu_seconds);
        print(out, ",");
    }
    print(out, "\"draw_causes\":\"%s", stats->draw_calls == 0 ? "none" : "");
    const char *separator = "";
    for (trp_cause cause = 0; cause < TRP_CAUSE_COUNT; cause++) {
        if (stats->draw_causes[cause] > 0) {
            print(out, "%s%zu %s", separator, stats->draw_causes[cause], trp_cause_name(cause));
            separator = ", ";
        }
    }
    print(out, "\"}}");
    print_counters(out, frame);
}

static void print_zone(writer *out, const trp_zone *zone) {
    static const char *const categories[] = {"program", "library", "pass", "view"};
    const track on = zone->kind == TRP_ZONE_PASS   ? TRACK_PASSES
                     : zone->kind == TRP_ZONE_VIEW ? TRACK_VIEWS
                                                   : TRACK_HOST;
    begin_event(out, 'X', on);
    print_escaped(out, zone->name);
    if (zone->kind == TRP_ZONE_VIEW) {
        print(out, ", view %" PRIu32, zone->view);
    }
    print_slice(out, on, categories[zone->kind], zone->start, zone->seconds);
    if (on != TRACK_HOST) {
        print(out, ",\"args\":{\"frame\":%" PRIu64 ",\"pass\":%" PRIu32 "}", zone->frame, zone->pass);
    }
    print(out, "}");
}

static void print_device(writer *out, const trp_device_info *device) {
    print(out, "\"backend\":\"%s\",\"software\":%s,\"device\":\"", trp_backend_name(device->backend),
          device->software ? "true" : "false");
    print_escaped(out, device->name);
    print(out, "\"");
}

// The process names its device too, since a merged trace may have several.
static void print_heading(writer *out, const trp_renderer *renderer) {
    static const char *const names[TRACK_END] = {NULL, "frames", "host", "device: passes", "device: views"};
    print(out, "{\"displayTimeUnit\":\"ms\",\"otherData\":{\"troupe\":\"%s\",\"troupe_trace\":%d,", trp_version(),
          TRACE_VERSION);
    print_device(out, &renderer->info);
    print(out, "},\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":%" PRIu32 ",\"name\":\"process_name\",\"args\":{\"name\":\"",
          out->process);
    print_escaped(out, renderer->profiler.record->name);
    print(out, "\",");
    print_device(out, &renderer->info);
    print(out, "}}");
    for (track on = TRACK_FRAMES; on < TRACK_END; on++) {
        begin_event(out, 'M', on);
        print(out, "thread_name\",\"args\":{\"name\":\"%s\"}}", names[on]);
    }
}

static trp_result check_recorded(const trp_profiler *profiler) {
    const trp_record *record = profiler->record;
    if (record == NULL) {
        return TRP_FAIL(TRP_ERROR_NOT_FOUND, "nothing is recorded; call trp_profile_start() before the frames");
    }
    if (record->end == record->first) {
        return TRP_FAIL(TRP_ERROR_NOT_FOUND, "no frame has ended since the profile started; a program that draws only "
                                             "into targets ends each with trp_profile_end_frame()");
    }
    if (trp_record_oldest_frame(profiler) == record->end) {
        return TRP_FAIL(TRP_ERROR_NOT_FOUND, "no whole frame fits in the profile's %zu zones; start it with more",
                        profiler->zones.capacity);
    }
    return TRP_OK;
}

trp_result trp_profile_encode(const trp_renderer *renderer, trp_file *trace) {
    TRP_NEED(renderer);
    TRP_NEED(trace);
    const trp_profiler *profiler = &renderer->profiler;
    TRP_TRY(check_recorded(profiler));
    const trp_record *record = profiler->record;
    const trp_profile_frame *oldest = trp_record_frame(record, trp_record_oldest_frame(profiler));
    writer out = {&renderer->options.allocator, .process = record->process};
    print_heading(&out, renderer);
    for (uint64_t number = oldest->number; number < record->end; number++) {
        print_frame(&out, trp_record_frame(record, number));
    }
    uint64_t cursor = 0;
    for (const trp_zone *zone; (zone = trp_record_next_zone(profiler, oldest, &cursor)) != NULL;) {
        print_zone(&out, zone);
    }
    print(&out, "\n]}\n");
    if (out.result != TRP_OK) {
        trp_free(out.allocator, out.text.items);
        return out.result;
    }
    *trace = (trp_file){out.text.items, out.text.count, .allocator = *out.allocator};
    return TRP_OK;
}

trp_result trp_profile_save(const trp_renderer *renderer, const char *path) {
    TRP_NEED(path);
    trp_file trace;
    TRP_TRY(trp_profile_encode(renderer, &trace));
    const trp_result result = trp_os_write_file(&trace.allocator, path, (trp_bytes){trace.data, trace.size});
    trp_file_destroy(&trace);
    return result == TRP_OK ? TRP_OK : trp_error_at(result, path);
}
