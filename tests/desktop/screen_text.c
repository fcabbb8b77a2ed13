#include "desktop/screen_text.h"

enum { CELL_WIDTH = 6, MOST_CHARACTERS = 100 };

typedef struct search {
    trp_picture line;
    trp_point inks[MOST_CHARACTERS]; ///< Each character's first pixel; for a space, that of the one before.
    bool wanted;
} search;

static bool is_ink(const trp_picture *line, int32_t x, int32_t y) {
    return line->rgba[((size_t)y * (size_t)line->width + (size_t)x) * 4 + 3] > 0;
}

static const uint8_t *address_of(const trp_picture *screen, trp_point corner, int32_t scale, int32_t x, int32_t y) {
    return screen->rgba + ((size_t)(corner.y + y * scale) * (size_t)screen->width + (size_t)(corner.x + x * scale)) * 4;
}

static bool is_same(const uint8_t *first, const uint8_t *second) {
    return first[0] == second[0] && first[1] == second[1] && first[2] == second[2];
}

// Each character is of one colour, which is nowhere else in its cell. The first rules out most places at once.
static bool lies_at(const trp_picture *screen, const trp_picture *line, trp_point corner, int32_t scale,
                    const trp_point *inks) {
    for (int32_t x = inks[0].x; x < line->width; x++) {
        const trp_point ink = inks[x / CELL_WIDTH];
        const uint8_t *color = address_of(screen, corner, scale, ink.x, ink.y);
        for (int32_t y = 0; y < line->height; y++) {
            if (is_same(address_of(screen, corner, scale, x, y), color) != is_ink(line, x, y)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_as_wanted(const trp_picture *screen, void *context) {
    const search *sought = context;
    for (int32_t scale = 1; scale <= 2; scale++) {
        for (int32_t y = 0; y + sought->line.height * scale <= screen->height; y++) {
            for (int32_t x = 0; x + sought->line.width * scale <= screen->width; x++) {
                if (lies_at(screen, &sought->line, (trp_point){x, y}, scale, sought->inks)) {
                    return sought->wanted;
                }
            }
        }
    }
    return !sought->wanted;
}

static trp_picture draw_line(const char *text) {
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    trp_label_desc label = trp_label_desc_default();
    label.text = text;
    trp_vec2 size;
    trp_picture line;
    assert_ok(trp_renderer_create(&(trp_renderer_desc){.backend = USUAL_BACKEND, .cache.page_side = 256}, &renderer));
    assert_ok(trp_scene_create(renderer, NULL, &scene));
    assert_ok(trp_label_create(scene, &label, NULL));
    assert_ok(trp_label_measure(scene, &label, &size));
    assert_ok(trp_scene_wait(scene, 600));
    assert_ok(trp_scene_capture(scene, (trp_size){(int32_t)size.x, (int32_t)size.y}, &line));
    trp_renderer_destroy(renderer);
    return line;
}

static trp_point first_ink(const trp_picture *line, int32_t from) {
    trp_point ink = {from, 0};
    while (!is_ink(line, ink.x, ink.y)) {
        ink.y = (ink.y + 1) % line->height;
        ink.x += ink.y == 0;
        assert_true(ink.x < line->width);
    }
    return ink;
}

static const trp_picture *await(const char *text, bool wanted) {
    search sought = {draw_line(text), .wanted = wanted};
    assert_true(text[0] != ' ' && sought.line.width <= CELL_WIDTH * MOST_CHARACTERS);
    for (int32_t cell = 0; text[cell] != '\0'; cell++) {
        sought.inks[cell] = text[cell] == ' ' ? sought.inks[cell - 1] : first_ink(&sought.line, cell * CELL_WIDTH);
    }
    const trp_picture *screen = desktop_await(is_as_wanted, &sought);
    trp_picture_destroy(&sought.line);
    return screen;
}

const trp_picture *desktop_await_text(const char *text) {
    return await(text, true);
}

const trp_picture *desktop_await_no_text(const char *text) {
    return await(text, false);
}
