#include "text/shaping.h"

#include "base/error.h"
#include "text/unicode.h"
#include <math.h>

float trp_space_width(const trp_font *font) {
    return font->printable[' '] != NULL ? font->printable[' ']->advance : ceilf(font->line_height / 4);
}

int32_t trp_box_scale(const trp_font *font) {
    return TRP_MAX((int32_t)font->line_height / TRP_BUILTIN_HEIGHT, 1);
}

// `listed` is set to the glyph, or to null if the character has none that could be kerned.
static trp_shaped_glyph look_up(const trp_font *font, uint32_t code, const trp_glyph **listed) {
    const bool has_no_width = code == '\t' || trp_is_invisible(code);
    const trp_glyph *glyph = has_no_width ? NULL : trp_font_find(font, code);
    *listed = glyph = glyph == NULL && !has_no_width && !trp_is_space(code) ? font->replacement : glyph;
    if (glyph != NULL) {
        return (trp_shaped_glyph){glyph->frame, 0, glyph->offset, glyph->advance};
    }
    if (has_no_width || trp_is_space(code)) {
        return (trp_shaped_glyph){TRP_NO_FRAME, .advance = has_no_width ? 0 : trp_space_width(font)};
    }
    return (trp_shaped_glyph){TRP_MISSING_GLYPH, .advance = (float)(TRP_BUILTIN_WIDTH * trp_box_scale(font))};
}

// One glyph for each character, from the font's lists, and one cluster for each grapheme.
static trp_result set_listed(trp_shaping *shaping, const trp_allocator *allocator, const trp_paragraph *paragraph,
                             const trp_font *font, const trp_text_run *run, float scale) {
    TRP_TRY(TRP_RESERVE(allocator, shaping->glyphs, shaping->glyphs.count + run->end - run->first));
    const trp_glyph *previous = NULL;
    for (uint32_t i = run->first; i < run->end; i++) {
        const uint32_t mirrored = run->right_to_left ? trp_mirror_of(run->codes[i]) : run->codes[i];
        const bool mirrors = mirrored != run->codes[i] && trp_font_has(font, mirrored);
        const trp_glyph *listed = NULL;
        trp_shaped_glyph glyph = look_up(font, mirrors ? mirrored : run->codes[i], &listed);
        const float kerning =
            previous != NULL && listed != NULL && !run->right_to_left ? trp_font_kerning(font, previous, listed) : 0;
        if (i == run->first || paragraph->characters.items[i].starts_grapheme) {
            shaping->clusters.items[shaping->clusters.count++] =
                (trp_cluster){(uint32_t)shaping->glyphs.count, 0, i, kerning * scale};
        } else {
            glyph.offset.x += kerning;
            glyph.advance += kerning;
        }
        trp_cluster *cluster = &shaping->clusters.items[shaping->clusters.count - 1];
        cluster->glyph_count++;
        cluster->width += glyph.advance * scale;
        shaping->glyphs.items[shaping->glyphs.count++] = glyph;
        previous = listed;
    }
    return TRP_OK;
}

static trp_result set_shaped(trp_shaping *shaping, const trp_allocator *allocator, const trp_font *font,
                             const trp_text_run *run, float scale) {
    const size_t first = shaping->glyphs.count;
    TRP_TRY(font->face->calls->shape(font->face, run, allocator, &shaping->glyphs));
    TRP_TRY(TRP_RESERVE(allocator, shaping->clusters, shaping->clusters.count + shaping->glyphs.count - first));
    for (size_t i = first; i < shaping->glyphs.count; i++) {
        const trp_shaped_glyph *glyph = &shaping->glyphs.items[i];
        if (i == first || glyph->character != glyph[-1].character) {
            shaping->clusters.items[shaping->clusters.count++] = (trp_cluster){(uint32_t)i, 0, glyph->character};
        }
        trp_cluster *cluster = &shaping->clusters.items[shaping->clusters.count - 1];
        cluster->glyph_count++;
        cluster->width += glyph->advance * scale;
    }
    return TRP_OK;
}

// The longest run of one font, level and script. What has no script goes with its neighbours, and a tab is alone.
static trp_text_run run_from(const trp_paragraph *paragraph, const trp_font *font, uint32_t first) {
    const uint32_t *codes = paragraph->codes.items;
    const trp_character *characters = paragraph->characters.items;
    const int8_t *levels = paragraph->levels.items;
    trp_text_run run = {
        codes, (uint32_t)paragraph->codes.count, first, first, TRP_COMMON_SCRIPT, levels[first] % 2 != 0};
    for (; run.end < run.code_count; run.end++) {
        const uint32_t i = run.end;
        const bool counts = trp_font_shapes(font) && characters[i].starts_grapheme;
        const uint32_t script = counts ? trp_script_of(codes[i]) : TRP_COMMON_SCRIPT;
        const bool differs = script != run.script && script != TRP_COMMON_SCRIPT && run.script != TRP_COMMON_SCRIPT;
        if (i > first && characters[i].starts_grapheme &&
            (differs || characters[i].font != characters[first].font || levels[i] != levels[first] ||
             codes[i] == '\t' || codes[first] == '\t')) {
            break;
        }
        run.script = script != TRP_COMMON_SCRIPT ? script : run.script;
    }
    return run;
}

trp_result trp_shape_paragraph(trp_shaping *shaping, const trp_allocator *allocator, const trp_paragraph *paragraph,
                               const trp_font *font, float size) {
    shaping->glyphs.count = shaping->clusters.count = 0;
    for (uint32_t first = 0; first < paragraph->codes.count;) {
        const trp_font *own = font->chain[paragraph->characters.items[first].font];
        const trp_text_run run = run_from(paragraph, own, first);
        TRP_TRY(TRP_RESERVE(allocator, shaping->clusters, shaping->clusters.count + run.end - run.first));
        TRP_TRY(trp_font_shapes(own) && run.codes[first] != '\t'
                    ? set_shaped(shaping, allocator, own, &run, size / own->size)
                    : set_listed(shaping, allocator, paragraph, own, &run, size / own->size));
        first = run.end;
    }
    return TRP_OK;
}
