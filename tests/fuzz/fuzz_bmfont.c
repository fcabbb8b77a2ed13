// A libFuzzer target for fonts. A font that loads then lays out the input as text. It touches no file and no network.
#include "text/layout.h"
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Every page is in the mock folder. Only there may one be "not found", which leaves it to troupe.
static trp_result read_page(void *context, const char *url, trp_sink *sink) {
    (void)context;
    if (strncmp(url, "mock:/", strlen("mock:/")) != 0) {
        return trp_error_set(TRP_ERROR_IO, "is outside the mock folder");
    }
    return strstr(url, "missing") != NULL ? TRP_ERROR_NOT_FOUND : trp_sink_write(sink, "page", 4);
}

static trp_result decode_page(void *context, trp_bytes file, trp_canvas *canvas) {
    (void)context, (void)file;
    return trp_canvas_allocate(canvas, (trp_size){32, 16}, &(uint8_t *){NULL});
}

static void note_error(void *failed, trp_severity severity, const char *message) {
    *(bool *)failed |= severity == TRP_SEVERITY_ERROR && message[0] != '\0';
}

// Each line must move on, end on a character's end, and draw only frames that the font has.
static void lay_out(const trp_font *font, const char *text, float wrap_width) {
    const uint32_t frame_count = trp_sheet_describe(font->sheet)->frame_count;
    while (text != NULL) {
        const trp_line line = trp_line_at(font, text, wrap_width);
        trp_pen pen = {font, line.start};
        while (pen.next < line.end) {
            trp_pen_step(&pen);
            if (pen.glyph != NULL && pen.glyph->frame != TRP_NO_FRAME && pen.glyph->frame >= frame_count) {
                abort();
            }
        }
        if (pen.next != line.end || (line.next != NULL && (line.next <= text || line.next < line.end))) {
            abort();
        }
        text = line.next;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool failed = false;
    const trp_load_options options = {
        .read = {.io = {.base_url = "mock:/", .reader = {read_page}, .decoder = {decode_page}},
                 .limits = {.image_side = 256, .file_bytes = 1 << 18, .nesting = 16}},
        .problems = {note_error, &failed},
        .content = {data, size},
        .allow_missing_images = size % 2 == 0,
        .check_images = size % 5 == 0,
    };
    trp_font *font = NULL;
    const bool loaded = trp_font_load("font.fnt", &options, &font) == TRP_OK;
    if (loaded == failed || loaded != (font != NULL)) {
        abort();
    }
    char *text = loaded ? strndup((const char *)data, size) : NULL;
    if (text != NULL) {
        lay_out(font, text, (float)(size % 61));
    }
    free(text);
    trp_font_release(font);
    return 0;
}
