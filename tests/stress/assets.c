#include "stress/assets.h"

#include "stress/journal.h"
#include "stress/values.h"
#include "support/image_files.h"
#include <string.h>

#define SEEDS "../tests/fuzz/seeds/"

enum { PIXELS_SIDE = 48 };

static trp_bytes small_png, large_png;
static uint8_t rows[PIXELS_SIDE * PIXELS_SIDE * 4];
static atomic_uint changes;

void reset_assets(void) {
    changes = 0;
    if (small_png.data != NULL) {
        return;
    }
    small_png = solid_png_file((trp_size){32, 32}, (trp_rgba){200, 100, 50, 255});
    large_png = solid_png_file((trp_size){160, 96}, (trp_rgba){20, 100, 250, 128});
    for (size_t i = 0; i < sizeof rows; i++) {
        rows[i] = (uint8_t)(i / 40 % 3 == 0 ? 0 : i * 37);
    }
}

static trp_result read_asset(void *context, const char *url, trp_sink *sink) {
    (void)context;
    const char *name = strrchr(url, '/') != NULL ? strrchr(url, '/') + 1 : url;
    // Each read of this one gives the next of three contents, as a file that is being edited does.
    const unsigned change = strcmp(name, "edited.png") == 0 ? 1 + changes++ % 3 : 0;
    if (strcmp(name, "large.png") == 0 || change == 1) {
        return trp_sink_write(sink, large_png.data, large_png.size);
    }
    if (strcmp(name, "cut.png") == 0 || change == 3) {
        return trp_sink_write(sink, small_png.data, small_png.size / 2);
    }
    if (strcmp(name, "locked.png") == 0) {
        return trp_error_set(TRP_ERROR_IO, "the archive is locked");
    }
    const bool made_up = strncmp(url, "pak:", 4) == 0 || (strstr(url, "/seeds/") != NULL && strstr(name, ".png"));
    return made_up ? trp_sink_write(sink, small_png.data, small_png.size) : TRP_ERROR_NOT_FOUND;
}

// A file is "T", and then a byte for each side.
static trp_result decode_tiny(void *context, trp_bytes file, trp_canvas *canvas) {
    (void)context;
    const int8_t *bytes = file.data;
    if (file.size != 3 || bytes[0] != 'T') {
        return TRP_ERROR_UNSUPPORTED;
    }
    INSIST(trp_canvas_allocator(canvas)->reallocate != NULL && trp_canvas_limits(canvas)->image_side > 0);
    uint8_t *rgba = NULL;
    const trp_result result = trp_canvas_allocate(canvas, (trp_size){bytes[1], bytes[2]}, &rgba);
    if (result == TRP_OK) {
        memset(rgba, 255, (size_t)bytes[1] * 4);
    }
    return result;
}

trp_read_options any_read_options(void) {
    trp_read_options options = {episode_allocator(), {SOURCE_FOLDER "/samples/", {read_asset}, {decode_tiny}}};
    if (one_in(8)) {
        options.limits = (trp_limits){ONE_OF(int32_t, 0, 40, INT32_MAX), ONE_OF(size_t, 0, 2000, SIZE_MAX),
                                      ONE_OF(uint32_t, 0, 3), ONE_OF(uint32_t, 0, 1, 20, UINT32_MAX)};
        note(" (limits %d, %zu, %u, %u)", options.limits.image_side, options.limits.file_bytes, options.limits.nesting,
             options.limits.actors);
    }
    return options;
}

static void check_problem(void *context, trp_severity severity, const char *message) {
    (void)context;
    INSIST(severity <= TRP_SEVERITY_ERROR && strlen(message) > 0);
}

trp_load_options any_load_options(void) {
    return (trp_load_options){.read = any_read_options(),
                              .problems = {one_in(2) ? check_problem : NULL},
                              .content = one_in(10) ? small_png : (trp_bytes){0},
                              .image_url = one_in(8) ? any_image_url() : NULL,
                              .allow_missing_images = one_in(2),
                              .ignore_repeats = one_in(2),
                              .check_images = one_in(4)};
}

static const char *noted(const char *url) {
    run.expected.unsure = true;
    note(" (%s)", url);
    return url;
}

const char *any_image_url(void) {
    if (one_in(10) || is_odd()) {
        return noted(ONE_OF(const char *, "pak:/cut.png", "pak:/locked.png", "missing.png", "",
                            "data:", "data:,T%00%04", "data:,T%ff%04", "other:/a.png", "file://%", "art"));
    }
    return noted(ONE_OF(const char *, "pak:/a.png", "pak:/b.png", "pak:/c.png", "pak:/large.png", "pak:/edited.png",
                        "data:,T%20%20", "art/hero.png", "pak:/target"));
}

static int32_t any_pixels_side(void) {
    return is_odd() ? ONE_OF(int32_t, 0, -1, INT32_MIN) : ONE_OF(int32_t, 1, 7, 32, 32, PIXELS_SIDE);
}

trp_pixels any_pixels(void) {
    const size_t stride = is_odd() ? ONE_OF(size_t, 1, 30, 190) : ONE_OF(size_t, 0, sizeof rows / PIXELS_SIDE);
    const trp_pixels pixels = {OPTIONAL(rows), any_pixels_side(), any_pixels_side(), stride};
    note(" (%d x %d by %zu)", pixels.width, pixels.height, stride);
    return pixels;
}

trp_image_desc any_image_desc(void) {
    trp_image_desc desc = {OPTIONAL(any_image_url()), one_in(6), one_in(6), one_in(6), {200, 100, 50}};
    const uint32_t content = below(8);
    if (content == 0 || is_odd()) {
        desc.pixels = any_pixels();
    }
    if (content == 1) {
        desc.encoded = (trp_bytes){OPTIONAL(small_png.data), one_in(4) ? below(40) : small_png.size};
        note(" (%zu bytes)", desc.encoded.size);
    }
    return desc;
}

static const char *url_or_odd(const char *usual) {
    return noted(is_odd() ? ONE_OF(const char *, "missing.json", "", "art", "art/hero.json", "kumo/meadow.kumo",
                                   (SEEDS "bmfont/text.fnt"), "data:,{", "data:,<map/>")
                          : usual);
}

const char *any_sheet_url(void) {
    return url_or_odd(ONE_OF(const char *, "art/hero.json", "art/hero.json", "art/fox.json", "pak:/a.png",
                             SEEDS "aseprite_native/layers.aseprite", SEEDS "aseprite_json/hash.json",
                             SEEDS "libgdx/new.atlas", SEEDS "troupe/grid.json", SEEDS "sparrow/atlas.xml",
                             SEEDS "texturepacker/pages.json"));
}

const char *any_font_url(void) {
    return url_or_odd(ONE_OF(const char *, SEEDS "bmfont/text.fnt", SEEDS "bmfont/xml.fnt", SEEDS "bmfont/binary.fnt",
                             SEEDS "bmfont/field.json", SEEDS "truetype/blocks.ttf", SEEDS "truetype/blocks.otf",
                             SEEDS "truetype/blocks.ttc", SEEDS "truetype/painted.ttf"));
}

const char *any_world_url(void) {
    return url_or_odd(ONE_OF(const char *, "kumo/meadow.kumo", "kumo/meadow-short.kumo", SEEDS "kumo/long.kumo",
                             SEEDS "tiled_xml/objects.tmx", SEEDS "tiled_json/chunks.tmj",
                             SEEDS "tiled_xml/packed.tmx"));
}
