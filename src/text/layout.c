#include "text/layout.h"

#include "base/error.h"
#include <math.h>

enum { SPACES_PER_TAB = 4, LONGEST_PLAIN_LINE = 1024 };

/// What holds for the whole of a text.
typedef struct setting {
    const trp_font *font;
    float size, scale; ///< The second is the label's pixels to one of the font's.
    float line_height, baseline;
    float wrap_width;
} setting;

/// The clusters of one line. Spaces at which it wraps belong to no line.
typedef struct span {
    size_t end, next;
    double width;
} span;

static setting setting_of(const trp_font *font, const trp_label_desc *desc) {
    const float scale = desc->size != 0 ? desc->size / font->size : 1;
    setting made = {font,
                    desc->size != 0 ? desc->size : font->size,
                    scale,
                    font->line_height * scale,
                    font->baseline * scale,
                    desc->wrap_width};
    // Whole pixels keep the lines evenly spaced. A BMFont says for itself what it wants.
    if (trp_font_shapes(font)) {
        made.line_height = fmaxf((float)lrintf(made.line_height), 1);
        made.baseline = (float)lrintf(made.baseline);
    }
    return made;
}

// Most labels that change often are one short line, which needs only the font's lists. False if this one is not.
static bool set_plain_line(trp_layout *layout, const setting *how, const char *text, size_t length) {
    const trp_font *font = how->font;
    trp_placed_glyph *placed = layout->glyphs.items;
    const trp_glyph *previous = NULL;
    double x = 0;
    for (size_t i = 0; i < length; i++) {
        const uint8_t code = (uint8_t)text[i];
        const trp_glyph *glyph = code < TRP_ASCII_CODES ? font->printable[code] : NULL;
        if (glyph == NULL) {
            return false;
        }
        x += previous != NULL ? trp_font_kerning(font, previous, glyph) * how->scale : 0;
        *placed = (trp_placed_glyph){
            font,
            glyph->frame,
            how->scale,
            {(float)(x + glyph->offset.x * how->scale), how->baseline + glyph->offset.y * how->scale}};
        placed += glyph->frame != TRP_NO_FRAME;
        x += glyph->advance * how->scale;
        if (how->wrap_width > 0 && x > how->wrap_width) {
            return false;
        }
        previous = glyph;
    }
    layout->glyphs.count = (size_t)(placed - layout->glyphs.items);
    layout->width = TRP_MAX(x, 0);
    layout->height = how->line_height;
    return true;
}

// It also gives each tab on the line its width.
static span find_line(trp_layout *layout, const setting *how, size_t first) {
    const trp_paragraph *paragraph = &layout->paragraph;
    const size_t count = layout->shaping.clusters.count;
    span inked = {first}; // Up to the end of the latest cluster that is no space.
    span at_break = {first};
    double x = 0;
    for (size_t i = first; i < count; i++) {
        trp_cluster *cluster = &layout->shaping.clusters.items[i];
        const uint32_t code = paragraph->codes.items[cluster->character];
        const bool may_part = inked.end > first && paragraph->characters.items[cluster->character].starts_grapheme;
        if (code == '\t') {
            const double stop = TRP_MAX(trp_space_width(how->font) * how->scale, 1) * SPACES_PER_TAB;
            cluster->width = (float)((trunc(x / stop) + 1) * stop - x);
        }
        x += (i > first ? (double)cluster->kerning : 0) + cluster->width;
        if (trp_is_breaking_space(code)) {
            continue;
        }
        inked.next = i;
        at_break = may_part && paragraph->breaks.items[cluster->character - 1] ? inked : at_break;
        // A line takes one cluster however narrow the room, and a mark of no width stays with its letter.
        if (how->wrap_width > 0 && x > how->wrap_width && x > inked.width && may_part) {
            return at_break.end > first ? at_break : inked;
        }
        inked = (span){i + 1, 0, x};
    }
    const bool spaces_overflow = how->wrap_width > 0 && x > how->wrap_width;
    return (span){count, count, spaces_overflow ? inked.width : x};
}

static void reverse(trp_cluster *first, trp_cluster *end) {
    for (; first + 1 < end; first++, end--) {
        const trp_cluster kept = *first;
        *first = end[-1];
        end[-1] = kept;
    }
}

// Rule L2 of Unicode's bidirectional algorithm, over clusters.
static void reorder(const int8_t *levels, trp_cluster *clusters, size_t count) {
    int highest = 0;
    for (size_t i = 0; i < count; i++) {
        highest = TRP_MAX(highest, levels[clusters[i].character]);
    }
    for (int level = highest; level > 0; level--) {
        for (size_t start = 0, end = 0; start < count; start = ++end) {
            while (end < count && levels[clusters[end].character] >= level) {
                end++;
            }
            reverse(clusters + start, clusters + end);
        }
    }
}

static void place_cluster(trp_layout *layout, const setting *how, const trp_cluster *cluster, double x) {
    const trp_font *font = how->font->chain[layout->paragraph.characters.items[cluster->character].font];
    const float scale = how->size / font->size;
    const double y = layout->height + how->baseline;
    const trp_shaped_glyph *glyphs = layout->shaping.glyphs.items + cluster->first_glyph;
    for (const trp_shaped_glyph *glyph = glyphs; glyph < glyphs + cluster->glyph_count; glyph++) {
        const trp_vec2 origin = {(float)(x + glyph->offset.x * scale), (float)(y + glyph->offset.y * scale)};
        if (glyph->id == TRP_MISSING_GLYPH) {
            layout->glyphs.items[layout->glyphs.count++] =
                (trp_placed_glyph){NULL, 0, scale * (float)trp_box_scale(font), origin};
        } else if (glyph->id != TRP_NO_FRAME) {
            layout->glyphs.items[layout->glyphs.count++] = (trp_placed_glyph){font, glyph->id, scale, origin};
        }
        x += glyph->advance * scale;
    }
}

static trp_result set_paragraph(trp_layout *layout, const trp_allocator *allocator, const setting *how) {
    TRP_TRY(TRP_RESERVE(allocator, layout->glyphs, layout->glyphs.count + layout->shaping.glyphs.count));
    size_t first = 0;
    do {
        const span line = find_line(layout, how, first);
        TRP_TRY(TRP_RESERVE(allocator, layout->lines, layout->lines.count + 1));
        layout->lines.items[layout->lines.count++] = (trp_line){layout->glyphs.count, line.width};
        if (line.end > first) {
            layout->shaping.clusters.items[first].kerning = 0;
            reorder(layout->paragraph.levels.items, layout->shaping.clusters.items + first, line.end - first);
        }
        double x = 0;
        for (size_t i = first; i < line.end; i++) {
            const trp_cluster *cluster = &layout->shaping.clusters.items[i];
            place_cluster(layout, how, cluster, x + cluster->kerning);
            x += (double)cluster->kerning + cluster->width;
        }
        layout->width = fmax(layout->width, line.width);
        layout->height += how->line_height;
        first = line.next;
    } while (first < layout->shaping.clusters.count);
    return TRP_OK;
}

// Lines start on whole pixels, so that centring does not blur them.
static void align_lines(trp_layout *layout, trp_align align) {
    size_t end = layout->glyphs.count;
    for (size_t i = layout->lines.count; i-- > 0;) {
        const trp_line line = layout->lines.items[i];
        const float indent = (float)floor((layout->width - line.width) * (double)align / TRP_ALIGN_RIGHT);
        for (; end > line.first_glyph; end--) {
            layout->glyphs.items[end - 1].origin.x += indent;
        }
    }
}

static trp_result set_paragraphs(trp_layout *layout, const trp_allocator *allocator, const setting *how,
                                 const trp_label_desc *desc) {
    layout->glyphs.count = layout->lines.count = 0;
    layout->width = layout->height = 0;
    for (const char *text = desc->text != NULL ? desc->text : ""; text != NULL;) {
        TRP_TRY(trp_paragraph_read(&layout->paragraph, allocator, how->font, desc, &text));
        TRP_TRY(trp_shape_paragraph(&layout->shaping, allocator, &layout->paragraph, how->font, how->size));
        TRP_TRY(set_paragraph(layout, allocator, how));
    }
    align_lines(layout, desc->align);
    return TRP_OK;
}

trp_result trp_lay_out(trp_layout *layout, const trp_allocator *allocator, const trp_font *font,
                       const trp_label_desc *desc, size_t length) {
    const setting how = setting_of(font, desc);
    const bool may_be_plain = length <= LONGEST_PLAIN_LINE && desc->direction != TRP_DIRECTION_RIGHT_TO_LEFT;
    TRP_TRY(TRP_RESERVE(allocator, layout->glyphs, may_be_plain ? length + 1 : 0));
    if (may_be_plain && set_plain_line(layout, &how, desc->text, length)) {
        return TRP_OK;
    }
    return set_paragraphs(layout, allocator, &how, desc);
}

void trp_layout_free(trp_layout *layout, const trp_allocator *allocator) {
    trp_paragraph_free(&layout->paragraph, allocator);
    trp_free(allocator, layout->shaping.glyphs.items);
    trp_free(allocator, layout->shaping.clusters.items);
    trp_free(allocator, layout->lines.items);
    trp_free(allocator, layout->glyphs.items);
}
