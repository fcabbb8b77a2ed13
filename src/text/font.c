#include "text/font.h"

#include "base/compare.h"
#include "base/memory.h"
#include "sheet/definition.h"
#include <math.h>
#include <stdlib.h>

static int compare_codes(const void *first, const void *second) {
    return TRP_COMPARE(((const trp_glyph *)first)->code, ((const trp_glyph *)second)->code);
}

static int compare_glyphs(const void *first, const void *second) {
    const int codes = compare_codes(first, second);
    return codes != 0 ? codes : TRP_COMPARE(((const trp_glyph *)first)->order, ((const trp_glyph *)second)->order);
}

static int compare_pairs(const void *first, const void *second) {
    const trp_kerning *a = first;
    const trp_kerning *b = second;
    return a->first != b->first ? TRP_COMPARE(a->first, b->first) : TRP_COMPARE(a->second, b->second);
}

static int compare_kernings(const void *first, const void *second) {
    const int pairs = compare_pairs(first, second);
    return pairs != 0 ? pairs : TRP_COMPARE(((const trp_kerning *)first)->order, ((const trp_kerning *)second)->order);
}

// Gives all that share a key the values of the first, so that a search may land on any of them.
static void sort_lists(trp_font *font) {
    qsort(font->glyphs, font->glyph_count, sizeof *font->glyphs, compare_glyphs);
    for (uint32_t i = 1; i < font->glyph_count; i++) {
        if (compare_codes(&font->glyphs[i - 1], &font->glyphs[i]) == 0) {
            font->glyphs[i] = font->glyphs[i - 1];
        }
    }
    qsort(font->kernings, font->kerning_count, sizeof *font->kernings, compare_kernings);
    for (uint32_t i = 1; i < font->kerning_count; i++) {
        if (compare_pairs(&font->kernings[i - 1], &font->kernings[i]) == 0) {
            font->kernings[i] = font->kernings[i - 1];
        }
    }
}

const trp_glyph *trp_font_find(const trp_font *font, uint32_t code) {
    return bsearch(&(trp_glyph){code}, font->glyphs, font->glyph_count, sizeof *font->glyphs, compare_codes);
}

float trp_font_kerning(const trp_font *font, uint32_t first, uint32_t second) {
    const trp_kerning *found = bsearch(&(trp_kerning){first, second}, font->kernings, font->kerning_count,
                                       sizeof *font->kernings, compare_pairs);
    return found != NULL ? found->amount : 0;
}

static const trp_glyph *find_replacement(const trp_font *font) {
    const uint32_t codes[] = {TRP_REPLACEMENT, TRP_FALLBACK_CODE, '?'};
    for (size_t i = 0; i < TRP_COUNT_OF(codes); i++) {
        const trp_glyph *glyph = trp_font_find(font, codes[i]);
        if (glyph != NULL && glyph->frame != TRP_NO_FRAME) {
            return glyph;
        }
    }
    return NULL;
}

trp_result trp_font_create(const trp_font *parts, trp_font **font) {
    const trp_allocator *allocator = &parts->allocator;
    trp_font *made = trp_duplicate(allocator, parts, sizeof *parts);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    atomic_init(&made->holds, 1);
    trp_sheet_retain(made->sheet);
    made->glyphs = trp_duplicate(allocator, parts->glyphs, parts->glyph_count * sizeof *parts->glyphs);
    made->kernings = trp_duplicate(allocator, parts->kernings, parts->kerning_count * sizeof *parts->kernings);
    if (made->glyphs == NULL || made->kernings == NULL) {
        trp_font_release(made);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    sort_lists(made);
    made->replacement = find_replacement(made);
    *font = made;
    return TRP_OK;
}

void trp_font_retain(trp_font *font) {
    if (font != NULL) {
        atomic_fetch_add(&font->holds, 1);
    }
}

void trp_font_release(trp_font *font) {
    if (font == NULL || atomic_fetch_sub(&font->holds, 1) > 1) {
        return;
    }
    const trp_allocator allocator = font->allocator;
    trp_sheet_release(font->sheet);
    trp_free(&allocator, font->glyphs);
    trp_free(&allocator, font->kernings);
    trp_free(&allocator, font);
}

trp_font_info trp_font_describe(const trp_font *font) {
    if (font == NULL) {
        return trp_font_builtin_info();
    }
    return (trp_font_info){font->size,
                           (int32_t)lroundf(font->line_height),
                           (int32_t)lroundf(font->baseline),
                           font->glyph_count,
                           font->kerning_count,
                           font->sheet};
}
