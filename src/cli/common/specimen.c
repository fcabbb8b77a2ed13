#include "common/specimen.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { MARGIN = 12, WRAP_WIDTH = 936 };

static const char *const ALPHABETS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 .,:;!?&%()";

static const char *const SENTENCES[] = {
    "The quick brown fox jumps over the lazy dog",
    "Съешь же ещё этих мягких французских булок",
    "Καλημέρα κόσμε",
    "שלום עולם",
    "مرحبا بالعالم",
    "नमस्ते दुनिया",
    "สวัสดีชาวโลก",
    "你好世界",
    "こんにちは",
    "안녕하세요",
    "😀🐑🌳🎲",
};

typedef struct page {
    trp_scene *scene;
    trp_label_desc label; ///< Its position is that of the next.
    float width;
} page;

static trp_result add_text(page *on, const char *text, float size) {
    trp_vec2 box;
    on->label.text = text;
    on->label.size = size;
    TRY(trp_label_measure(on->scene, &on->label, &box));
    TRY(trp_label_create(on->scene, &on->label, NULL));
    on->label.position.y += ceilf(box.y) + (float)MARGIN / 2;
    on->width = fmaxf(on->width, box.x);
    return TRP_OK;
}

// Each sentence that the font can show, and the first of them at other sizes too if it scales.
static trp_result fill_page(page *on) {
    static const float sizes[] = {12, 16, 36, 64};
    const trp_font *font = on->label.font;
    const bool scalable = trp_font_describe(font).scalable;
    const char *first = NULL;
    for (size_t i = 0; i < COUNT_OF(SENTENCES); i++) {
        if (trp_font_covers(font, SENTENCES[i])) {
            first = first != NULL ? first : SENTENCES[i];
            TRY(add_text(on, SENTENCES[i], scalable ? 24 : 0));
        }
    }
    TRY(first == NULL || first == SENTENCES[0] ? add_text(on, ALPHABETS, scalable ? 24 : 0) : TRP_OK);
    for (size_t i = 0; scalable && first != NULL && i < COUNT_OF(sizes); i++) {
        TRY(add_text(on, first, sizes[i]));
    }
    return trp_scene_wait(on->scene, INFINITY);
}

static trp_result paint(trp_renderer *renderer, trp_font *font, trp_picture *picture) {
    page on = {.label = trp_label_desc_default()};
    on.label.font = font;
    on.label.position = (trp_vec2){MARGIN, MARGIN};
    on.label.wrap_width = WRAP_WIDTH;
    TRY(trp_scene_create(renderer, &(trp_scene_desc){.background = {32, 32, 40, 255}}, &on.scene));
    TRY(fill_page(&on));
    // A size past this is refused by the capture, with its reason.
    const trp_size size = {(int32_t)fminf(ceilf(on.width) + 2 * MARGIN, 1e9F),
                           (int32_t)fminf(on.label.position.y + MARGIN, 1e9F)};
    return trp_scene_capture(on.scene, size, picture);
}

trp_result make_specimen(trp_font *font, const char *url, const trp_io *io, trp_sheet **sheet) {
    trp_renderer *renderer = NULL;
    trp_picture picture = {0};
    TRY(trp_renderer_create(&(trp_renderer_desc){.backend = TRP_BACKEND_CPU, .io = *io}, &renderer));
    trp_result result = paint(renderer, font, &picture);
    if (result == TRP_OK) {
        const trp_image_desc image = {url, .pixels = {picture.rgba, picture.width, picture.height}};
        result = trp_sheet_create(&(trp_sheet_desc){&image, 1, .url = url, .format = "font"}, sheet);
    }
    trp_picture_destroy(&picture);
    trp_renderer_destroy(renderer);
    return result;
}

bool is_named_as_font(const char *url) {
    static const char *const extensions[] = {".fnt", ".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"};
    const char *extension = strrchr(url, '.');
    bool is_font = false;
    for (size_t i = 0; extension != NULL && i < COUNT_OF(extensions); i++) {
        is_font |= strcasecmp(extension, extensions[i]) == 0;
    }
    return is_font;
}
