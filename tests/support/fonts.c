#include "support/fonts.h"

#include <stdlib.h>

static trp_font *kept[256];
static size_t kept_count;

static void release_fonts(void) {
    while (kept_count > 0) {
        trp_font_release(kept[--kept_count]);
    }
}

trp_font *kept_font_with(const char *path, trp_font_options options) {
    assert_true(kept_count < COUNT_OF(kept));
    assert_ok(trp_font_load(path, &(trp_load_options){.font = options}, &kept[kept_count]));
    if (kept_count == 0) {
        atexit(release_fonts);
    }
    return kept[kept_count++];
}

trp_font *kept_font(const char *path, float size) {
    return kept_font_with(path, (trp_font_options){.size = size});
}

trp_font *kept_font_before(const char *path, trp_font *fallback) {
    return kept_font_with(path, (trp_font_options){.fallbacks = &fallback, .fallback_count = 1});
}

trp_label_desc label_in(trp_font *font, const char *text) {
    trp_label_desc desc = trp_label_desc_default();
    desc.font = font;
    desc.text = text;
    return desc;
}

trp_label add_text(trp_scene *scene, trp_label_desc desc) {
    trp_label label = {0};
    assert_ok(trp_label_create(scene, &desc, &label));
    return label;
}

trp_actor root_of_label(const trp_scene *scene, trp_label label) {
    trp_actor root = {0};
    assert_ok(trp_label_get_actor(scene, label, &root));
    return root;
}

trp_vec2 measure_text(trp_scene *scene, trp_label_desc desc) {
    trp_vec2 size = {0};
    assert_ok(trp_label_measure(scene, &desc, &size));
    return size;
}

const trp_picture *picture_of_text(stage *on, trp_label_desc desc) {
    const trp_label label = add_text(on->scene, desc);
    stage_capture(on);
    assert_ok(trp_label_destroy(on->scene, label));
    return &on->picture;
}

void check_draw_alike(stage *on, trp_label_desc first, trp_label_desc second, const char *file, int line) {
    const trp_label label = add_text(on->scene, first);
    trp_picture one = take_picture(on);
    assert_ok(trp_label_destroy(on->scene, label));
    const int difference = picture_difference(&one, picture_of_text(on, second));
    const size_t clear = count_near(&one, (trp_rect){0, 0, one.width, one.height}, CLEAR);
    const bool is_empty = clear == (size_t)one.width * (size_t)one.height;
    trp_picture_destroy(&one);
    if (difference != 0 || is_empty) {
        print_error("\"%s\" and \"%s\" %s\n", first.text, second.text, is_empty ? "draw nothing" : "differ");
        _fail(file, line);
    }
}

size_t count_soft_pixels(const trp_picture *picture) {
    size_t count = 0;
    for (int32_t i = 0; i < picture->width * picture->height; i++) {
        const uint8_t alpha = pixel_at(picture, i % picture->width, i / picture->width).a;
        count += alpha > 2 && alpha < 253;
    }
    return count;
}

char *put_utf8(char *text, uint32_t code) {
    const int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *text++ = (char)(following == 0 ? code : 0xff80U >> following | code >> 6 * following);
    for (int i = following - 1; i >= 0; i--) {
        *text++ = (char)(0x80 | (code >> 6 * i & 0x3f));
    }
    *text = '\0';
    return text;
}
