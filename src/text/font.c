#include "text/font.h"

#include "base/compare.h"
#include "base/error.h"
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

bool trp_font_has(const trp_font *font, uint32_t code) {
    return trp_font_shapes(font) ? font->face->calls->has(font->face, code) : trp_font_find(font, code) != NULL;
}

bool trp_font_covers(const trp_font *font, const char *text) {
    bool covered = true;
    while (text != NULL && *text != '\0' && covered) {
        const uint32_t code = trp_take_character(&text);
        covered = trp_is_blank(code) || trp_is_line_end(code) || (font == NULL && trp_builtin_has(code));
        for (uint32_t link = 0; font != NULL && link < font->chain_length && !covered; link++) {
            covered = trp_font_has(font->chain[link], code);
        }
    }
    return covered;
}

float trp_font_search_kerning(const trp_font *font, const trp_glyph *first, const trp_glyph *second) {
    const trp_kerning *found = bsearch(&(trp_kerning){first->code, second->code}, font->kernings + first->first_kerning,
                                       first->kerning_count, sizeof *font->kernings, compare_pairs);
    return found != NULL ? found->amount : 0;
}

// Both lists are sorted.
static void index_lists(trp_font *font) {
    uint32_t first = 0;
    uint32_t end = 0;
    for (trp_glyph *glyph = font->glyphs; glyph < font->glyphs + font->glyph_count; glyph++) {
        while (first < font->kerning_count && font->kernings[first].first < glyph->code) {
            first++;
        }
        end = TRP_MAX(end, first);
        while (end < font->kerning_count && font->kernings[end].first == glyph->code) {
            end++;
        }
        glyph->first_kerning = first;
        glyph->kerning_count = end - first;
        if (glyph->code >= ' ' && glyph->code <= '~') {
            font->printable[glyph->code] = glyph;
        }
    }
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

static trp_font_info complete_info(const trp_font *font) {
    trp_font_info info = font->info;
    if (font->sheet != NULL) {
        info = (trp_font_info){.glyph_count = font->glyph_count, font->kerning_count, font->sheet, "bmfont", "", 1};
    }
    info.size = (int32_t)lroundf(font->size);
    info.line_height = (int32_t)lroundf(font->line_height);
    info.baseline = (int32_t)lroundf(font->baseline);
    info.scalable = font->face != NULL;
    return info;
}

trp_result trp_font_create(const trp_font *parts, trp_font **font) {
    static atomic_uint fonts_made;
    const trp_allocator *allocator = &parts->allocator;
    trp_font *made = trp_duplicate(allocator, parts, sizeof *parts);
    if (made == NULL) {
        trp_face_destroy(parts->face);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    atomic_init(&made->holds, 1);
    made->sheet = parts->sheet != NULL ? trp_sheet_retain(parts->sheet) : NULL;
    made->glyphs = trp_duplicate(allocator, parts->glyphs, parts->glyph_count * sizeof *parts->glyphs);
    made->kernings = trp_duplicate(allocator, parts->kernings, parts->kerning_count * sizeof *parts->kernings);
    if (made->glyphs == NULL || made->kernings == NULL) {
        trp_font_release(made);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    sort_lists(made);
    index_lists(made);
    made->serial = atomic_fetch_add(&fonts_made, 1);
    made->info = complete_info(made);
    made->replacement = find_replacement(made);
    made->chain[made->chain_length++] = made;
    made->any_shapes = trp_font_shapes(made);
    made->any_scalable = made->face != NULL;
    *font = made;
    return TRP_OK;
}

trp_result trp_font_check_options(const trp_font_options *options) {
    if (!trp_is_font_size(options->size)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a font's size must be from 1 to %d pixels, not %g", TRP_LARGEST_FONT_SIZE,
                        options->size);
    }
    if (!isfinite(options->distance_range) || options->distance_range < 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a font's distance range must be finite and not negative");
    }
    size_t total = 0;
    for (size_t i = 0; i < options->fallback_count; i++) {
        if (options->fallbacks == NULL || options->fallbacks[i] == NULL) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT, "fallback %zu is null", i);
        }
        total += options->fallbacks[i]->chain_length;
        if (total > TRP_MOST_FALLBACKS) {
            return TRP_FAIL(TRP_ERROR_LIMIT, "a font has at most %d fallbacks, with theirs", TRP_MOST_FALLBACKS);
        }
    }
    return TRP_OK;
}

void trp_font_add_fallbacks(trp_font *font, const trp_font_options *options) {
    for (size_t i = 0; i < options->fallback_count; i++) {
        const trp_font *fallback = options->fallbacks[i];
        font->any_shapes |= fallback->any_shapes;
        font->any_scalable |= fallback->any_scalable;
        for (uint32_t link = 0; link < fallback->chain_length; link++) {
            trp_font_retain(fallback->chain[link]);
            font->chain[font->chain_length++] = fallback->chain[link];
        }
    }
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
    for (uint32_t link = 1; link < font->chain_length; link++) {
        trp_font_release(font->chain[link]);
    }
    trp_face_destroy(font->face);
    trp_sheet_release(font->sheet);
    trp_free(&allocator, font->glyphs);
    trp_free(&allocator, font->kernings);
    trp_free(&allocator, font);
}

trp_font_info trp_font_describe(const trp_font *font) {
    return font != NULL ? font->info : trp_font_builtin_info();
}
