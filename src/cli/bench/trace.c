// The timed frames in Chrome's trace format: a process for each scene, and a slice for each frame and stage.
#include "bench/results.h"

#include "common/utf8.h"
#include <inttypes.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

/// Times are whole nanoseconds, so that rounding never pushes a slice out of its parent.
typedef struct track {
    FILE *stream;
    size_t process;
    double origin; ///< When the first frame of all started.
} track;

static void write_escaped(FILE *stream, const char *text) {
    for (character next = {0}; *text != '\0'; text += next.size) {
        next = first_character(text);
        if (!next.valid || is_control(next.code) || next.code == '"' || next.code == '\\') {
            fprintf(stream, "\\u%04x", next.valid ? next.code : REPLACEMENT_CHARACTER);
        } else {
            fwrite(text, 1, next.size, stream);
        }
    }
}

static void write_microseconds(FILE *stream, const char *key, uint64_t nanoseconds) {
    fprintf(stream, ",\"%s\":%" PRIu64 ".%03" PRIu64, key, nanoseconds / 1000, nanoseconds % 1000);
}

static uint64_t nanoseconds_of(double milliseconds) {
    return (uint64_t)(milliseconds * 1e6);
}

// The caller closes the event.
static void begin_event(const track *on, char phase, const char *name, uint64_t start) {
    fprintf(on->stream, ",\n{\"ph\":\"%c\",\"pid\":%zu,\"tid\":%zu,\"name\":\"%s\"", phase, on->process, on->process,
            name);
    write_microseconds(on->stream, "ts", start);
}

// The library reports how long its stages took, and not when each began, so they are laid end to end.
static void write_slices(const track *on, const sample *taken, uint64_t start) {
    const uint64_t end = start + nanoseconds_of(taken->whole);
    begin_event(on, 'X', "frame", start);
    write_microseconds(on->stream, "dur", end - start);
    fprintf(on->stream, ",\"args\":{\"draw_calls\":%zu,\"draw_causes\":\"", taken->stats.draw_calls);
    print_draw_causes(on->stream, &taken->stats);
    fputs("\"}}", on->stream);
    for (stage part = 0; part < STAGE_COUNT; part++) {
        const uint64_t length = nanoseconds_of(taken->stages[part]);
        if (length > 0) {
            begin_event(on, 'X', stage_name(part), part == STAGE_WAIT ? end - length : start);
            write_microseconds(on->stream, "dur", length);
            fputc('}', on->stream);
        }
        start += length;
    }
}

static void write_frame(const track *on, const sample *taken) {
    const trp_frame_stats *stats = &taken->stats;
    const uint64_t start = nanoseconds_of(1000 * (taken->started - on->origin));
    write_slices(on, taken, start);
    begin_event(on, 'C', "sprites", start);
    fprintf(on->stream, ",\"args\":{\"drawn\":%zu,\"hidden\":%zu,\"culled\":%zu}}", stats->drawn, stats->hidden,
            stats->culled);
    begin_event(on, 'C', "upload", start);
    fprintf(on->stream, ",\"args\":{\"bytes\":%zu}}", stats->upload_bytes);
    if (taken->gpu >= 0) {
        begin_event(on, 'C', "gpu", start);
        fprintf(on->stream, ",\"args\":{\"ms\":%.6f}}", taken->gpu);
    }
}

void write_trace(FILE *stream, profile_list all) {
    const trp_device_info *device = &all.items[0].measured.typical.device;
    fprintf(stream, "{\"displayTimeUnit\":\"ms\",\"otherData\":{\"backend\":\"%s\",\"software\":%s,\"device\":\"",
            trp_backend_name(device->backend), device->software ? "true" : "false");
    write_escaped(stream, device->name);
    fputs("\"},\"traceEvents\":[", stream);
    for (size_t i = 0; i < all.count; i++) {
        const track on = {stream, i + 1, all.items[0].measured.samples[0].started};
        fprintf(stream, "%s\n{\"ph\":\"M\",\"pid\":%zu,\"name\":\"process_name\",\"args\":{\"name\":\"",
                i > 0 ? "," : "", on.process);
        write_escaped(stream, all.items[i].name);
        fputs("\"}}", stream);
        for (uint32_t frame = 0; frame < all.items[i].measured.count; frame++) {
            write_frame(&on, &all.items[i].measured.samples[frame]);
        }
    }
    fputs("\n]}\n", stream);
}
