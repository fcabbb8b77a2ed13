#include "support/loading.h"

#include "image/decode.h"
#include "image/read.h"
#include "image/repack.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static trp_sheet *sheets[1024];
static size_t sheet_count;

static void release_sheets(void) {
    while (sheet_count > 0) {
        trp_sheet_release(sheets[--sheet_count]);
    }
}

static void collect(void *context, trp_severity severity, const char *message) {
    loaded *into = context;
    into->problems =
        text_of("%s%s: %s\n", into->problems, severity == TRP_SEVERITY_ERROR ? "error" : "warning", message);
    into->problem_count++;
}

loaded load_with(const char *url, trp_load_options options) {
    loaded made = {.problems = ""};
    options.problems = (trp_problems){collect, &made};
    options.read.io.base_url = options.read.io.base_url != NULL ? options.read.io.base_url : scratch_path("");
    made.result = trp_sheet_load(url, &options, &made.sheet);
    made.desc = trp_sheet_describe(made.sheet);
    if (sheet_count == 0) {
        atexit(release_sheets);
    }
    assert_true(sheet_count < COUNT_OF(sheets));
    sheets[sheet_count++] = made.sheet;
    return made;
}

loaded load_file(const char *url) {
    return load_with(url, (trp_load_options){0});
}

loaded load_text(const char *name, const char *text) {
    static const trp_rgba pixels[32 * 16];
    write_png("a.png", 32, 16, pixels);
    char *quoted = strdup(text);
    assert_non_null(quoted);
    for (char *quote = strchr(quoted, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text(name, quoted);
    free(quoted);
    return load_file(name);
}

static const trp_sheet_desc *desc_of(loaded from) {
    if (from.desc == NULL) {
        fail_msg("the load failed:\n%s", from.problems);
        abort();
    }
    return from.desc;
}

static trp_size upright_size(const trp_frame_desc *frame) {
    return frame->turn % 2 != 0 ? (trp_size){frame->rect.height, frame->rect.width}
                                : (trp_size){frame->rect.width, frame->rect.height};
}

static const char *frame_text(const trp_frame_desc *frame) {
    const trp_rect rect = frame->rect;
    const trp_size stored = upright_size(frame);
    const bool trimmed = stored.width != frame->size.width || stored.height != frame->size.height;
    const bool centred = frame->pivot.x == 0.5F && frame->pivot.y == 0.5F;
    return text_of(
        "%s %d,%d,%d,%d%s%s%s%s", frame->name != NULL ? frame->name : "-", rect.x, rect.y, rect.width, rect.height,
        frame->turn != TRP_TURN_NONE ? text_of(" turn %d", 90 * frame->turn) : "",
        trimmed ? text_of(" at %d,%d of %dx%d", frame->trim.x, frame->trim.y, frame->size.width, frame->size.height)
                : "",
        centred ? "" : text_of(" pivot %ld,%ld", lroundf(frame->pivot.x * 1000), lroundf(frame->pivot.y * 1000)),
        frame->image > 0 ? text_of(" on %u", frame->image) : "");
}

const char *frames_of(loaded from) {
    const char *text = "";
    for (uint32_t i = 0; i < desc_of(from)->frame_count; i++) {
        text = text_of("%s%s%s", text, i > 0 ? "; " : "", frame_text(&from.desc->frames[i]));
    }
    return text;
}

const char *clips_of(loaded from) {
    const char *text = "";
    for (uint32_t i = 0; i < desc_of(from)->clip_count; i++) {
        const trp_clip_desc *clip = &from.desc->clips[i];
        text = text_of("%s%s%s%s:", text, i > 0 ? "; " : "", clip->name, clip->once ? " once" : "");
        for (uint32_t step = 0; step < clip->step_count; step++) {
            text = text_of("%s %u", text, clip->frames[step]);
        }
    }
    return text;
}

const char *timing_of(loaded from, trp_clip_index clip) {
    assert_true(clip < desc_of(from)->clip_count);
    const char *text = "";
    for (uint32_t i = 0; i < from.desc->clips[clip].step_count; i++) {
        text = text_of("%s%s%ld", text, i > 0 ? " " : "", lround(from.desc->clips[clip].durations[i] * 1e6));
    }
    return text;
}

static trp_picture decode_image(const trp_image_desc *image) {
    const trp_read_options options = trp_read_options_filled(&(trp_read_options){.io.decoder = image->decoder});
    trp_picture picture = {0};
    assert_ok(image->encoded.data != NULL ? trp_decode(&(trp_decoding){&options}, image->encoded, &picture)
                                          : trp_picture_load(image->url, &options, &picture));
    assert_ok(image->repack != NULL ? trp_repack_apply(image->repack, &picture) : TRP_OK);
    return picture;
}

trp_picture cut_frame(const trp_sheet_desc *desc, trp_frame_index index) {
    const trp_frame_desc *frame = &desc->frames[index];
    trp_picture image = decode_image(&desc->images[frame->image]);
    const trp_picture cut = {frame->size.width, frame->size.height,
                             calloc((size_t)frame->size.height, 4 * (size_t)frame->size.width)};
    const trp_size stored = upright_size(frame);
    for (int32_t y = 0; y < stored.height; y++) {
        for (int32_t x = 0; x < stored.width; x++) {
            const trp_point turned[] = {{x, y},
                                        {stored.height - 1 - y, x},
                                        {stored.width - 1 - x, stored.height - 1 - y},
                                        {y, stored.width - 1 - x}};
            const int32_t from =
                (frame->rect.y + turned[frame->turn].y) * image.width + frame->rect.x + turned[frame->turn].x;
            const int32_t to = (frame->trim.y + y) * cut.width + frame->trim.x + x;
            memcpy(cut.rgba + 4 * (size_t)to, image.rgba + 4 * (size_t)from, 4);
        }
    }
    trp_picture_destroy(&image);
    return cut;
}

void check_problem(loaded from, trp_result expected, const char *text, const char *file, int line) {
    check_contains(from.problems, text, file, line);
    _assert_string_equal(trp_result_name(from.result), trp_result_name(expected), file, line);
}
