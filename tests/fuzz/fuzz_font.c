// A libFuzzer target for fonts. A font that loads then shows the end of the input as a label. It touches no
// file and no network.
#include <stdlib.h>
#include <string.h>
#include <troupe/troupe.h>

enum { MOST_TEXT = 96 };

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

static void check(trp_result result) {
    if (result != TRP_OK && result != TRP_ERROR_FORMAT && result != TRP_ERROR_LIMIT && result != TRP_ERROR_ARGUMENT) {
        abort();
    }
}

// Whatever the font and the text, the label shows or is refused, and leaves nothing behind.
static void show(trp_font *font, const char *text, const trp_read_options *read, size_t choice) {
    const trp_renderer_desc desc = {
        .backend = TRP_BACKEND_NULL, .io = read->io, .limits = read->limits, .loading = TRP_LOADING_INLINE};
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    if (trp_renderer_create(&desc, &renderer) != TRP_OK || trp_scene_create(renderer, NULL, &scene) != TRP_OK) {
        abort();
    }
    trp_label_desc label = trp_label_desc_default();
    label.font = font;
    label.text = text;
    label.wrap_width = (float)(choice % 61);
    label.direction = (trp_direction)(choice % 3);
    label.size = choice % 4 == 0 ? 7 : 0;
    label.outline.width = choice % 7 == 0 ? 1.5F : 0;
    trp_label shown = {0};
    check(trp_label_create(scene, &label, &shown));
    check(trp_scene_set_camera(scene, &(trp_camera){.zoom = choice % 5 == 0 ? 1.7F : 1}));
    check(trp_scene_draw(scene));
    label.text = "AV fi 0112 \u05d0(A\u0301)\ta";
    check(shown.id != 0 ? trp_label_set(scene, shown, &label) : TRP_OK);
    check(shown.id != 0 ? trp_label_destroy(scene, shown) : TRP_OK);
    if (trp_renderer_cache_stats(renderer).images != 0) {
        abort();
    }
    trp_renderer_destroy(renderer);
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
    const size_t length = size < MOST_TEXT ? size : MOST_TEXT;
    char *text = loaded ? calloc(length + 1, 1) : NULL;
    if (text != NULL) {
        for (size_t from = size - length, to = 0; from < size; from++) {
            text[to] = (char)data[from];
            to += data[from] != 0;
        }
        show(font, text, &options.read, size);
    }
    free(text);
    trp_font_release(font);
    return 0;
}
