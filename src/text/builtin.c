// From the drawings of the built-in font to a font with an image in memory.
#include "base/memory.h"
#include "text/builtin_art.h"
#include "text/font.h"
#include <string.h>

enum {
    INK_WIDTH = TRP_BUILTIN_WIDTH - 1,
    CAPITAL_TOP = TRP_BUILTIN_HEIGHT - TRP_STRIP_ROWS,
    SMALL_LETTER_DROP = 2,
    // A clear pixel on every side lets the smoothing filters fade a glyph out.
    CELL_WIDTH = INK_WIDTH + 2,
    CELL_HEIGHT = TRP_BUILTIN_HEIGHT + 2,
    COLUMNS = 16,
    ROWS = 12,
    WIDTH = COLUMNS * CELL_WIDTH,
    HEIGHT = ROWS * CELL_HEIGHT,
};

typedef struct workshop {
    uint8_t rgba[HEIGHT][WIDTH][4];
    trp_frame_desc frames[COLUMNS * ROWS];
    trp_glyph glyphs[COLUMNS * ROWS];
    uint32_t count;
} workshop;

// Draws the glyph that starts at `column` of `rows` into the newest cell, from row `top` of its line down.
static void paint(workshop *shop, const char *const *rows, size_t row_count, size_t column, size_t top) {
    const trp_rect cell = shop->frames[shop->count - 1].rect;
    for (size_t y = 0; y < row_count; y++) {
        for (size_t x = 0; x < INK_WIDTH; x++) {
            if (rows[y][column + x] == '#') {
                memset(shop->rgba[(size_t)cell.y + 1 + top + y][(size_t)cell.x + 1 + x], 255, 4);
            }
        }
    }
}

static void add_glyph(workshop *shop, char32_t code, char32_t letter) {
    const uint32_t index = shop->count++;
    shop->frames[index] = (trp_frame_desc){
        .rect = {(int32_t)(index % COLUMNS * CELL_WIDTH), (int32_t)(index / COLUMNS * CELL_HEIGHT), CELL_WIDTH,
                 CELL_HEIGHT},
        .has_pivot = true,
    };
    shop->glyphs[index] = (trp_glyph){
        code, index, code == ' ' ? TRP_NO_FRAME : index, {-1, -1 - TRP_BUILTIN_BASELINE}, TRP_BUILTIN_WIDTH};
    for (const trp_art_strip *strip = trp_builtin_strips; strip < trp_builtin_strips + TRP_STRIP_COUNT; strip++) {
        for (size_t i = 0; i < TRP_STRIP_GLYPHS; i++) {
            if (strip->codes[i] == letter) {
                paint(shop, strip->rows, TRP_STRIP_ROWS, i * TRP_BUILTIN_WIDTH, CAPITAL_TOP);
            }
        }
    }
}

static void add_all_glyphs(workshop *shop) {
    for (size_t strip = 0; strip < TRP_STRIP_COUNT; strip++) {
        for (const char32_t *code = trp_builtin_strips[strip].codes; *code != 0; code++) {
            add_glyph(shop, *code, *code);
        }
    }
    for (const trp_art_accent *accent = trp_builtin_accents; accent < trp_builtin_accents + TRP_ACCENT_COUNT;
         accent++) {
        for (size_t i = 0; accent->codes[i] != 0; i++) {
            add_glyph(shop, accent->codes[i], accent->letters[i]);
            paint(shop, accent->rows, TRP_ACCENT_ROWS, 0, accent->letters[i] >= 'a' ? SMALL_LETTER_DROP : 0);
        }
    }
}

trp_font_info trp_font_builtin_info(void) {
    trp_font_info info = {
        TRP_BUILTIN_HEIGHT,   TRP_BUILTIN_HEIGHT, TRP_BUILTIN_BASELINE, TRP_STRIP_COUNT * TRP_STRIP_GLYPHS,
        .format = "built-in", .name = "",         .face_count = 1};
    for (size_t accent = 0; accent < TRP_ACCENT_COUNT; accent++) {
        for (const char32_t *code = trp_builtin_accents[accent].codes; *code != 0; code++) {
            info.glyph_count++;
        }
    }
    return info;
}

static bool lists(const char32_t *codes, uint32_t code) {
    while (*codes != 0 && *codes != code) {
        codes++;
    }
    return *codes != 0;
}

bool trp_builtin_has(uint32_t code) {
    bool found = false;
    for (size_t strip = 0; strip < TRP_STRIP_COUNT; strip++) {
        found |= lists(trp_builtin_strips[strip].codes, code);
    }
    for (size_t accent = 0; accent < TRP_ACCENT_COUNT; accent++) {
        found |= lists(trp_builtin_accents[accent].codes, code);
    }
    return found;
}

trp_result trp_font_create_builtin(const trp_allocator *allocator, trp_font **font) {
    workshop *shop = TRP_NEW(allocator, workshop);
    if (shop == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    add_all_glyphs(shop);
    const trp_sheet_desc desc = {
        .images = &(trp_image_desc){.url = "troupe:/font", .pixels = {(const uint8_t *)shop->rgba, WIDTH, HEIGHT}},
        .image_count = 1,
        .frames = shop->frames,
        .frame_count = shop->count,
        .allocator = *allocator,
    };
    trp_font parts = {
        .allocator = *allocator,
        .size = TRP_BUILTIN_HEIGHT,
        .line_height = TRP_BUILTIN_HEIGHT,
        .baseline = TRP_BUILTIN_BASELINE,
        .glyphs = shop->glyphs,
        .glyph_count = shop->count,
    };
    trp_result result = trp_sheet_create(&desc, &parts.sheet);
    result = result == TRP_OK ? trp_font_create(&parts, font) : result;
    trp_sheet_release(parts.sheet);
    trp_free(allocator, shop);
    return result;
}
