#include "text/paragraph.h"

#include "base/error.h"
#include "text/unicode.h"
#include <string.h>

// The text libraries count characters in an int.
enum { MOST_CHARACTERS = 1 << 28 };

/// The ways to spell a grapheme, in the order to try them.
typedef struct spellings {
    trp_spelling ways[3];
    size_t count;
} spellings;

static bool covers(const trp_font *font, const uint32_t *codes, size_t count) {
    bool covered = true;
    for (size_t i = 0; i < count && covered; i++) {
        covered = trp_font_has(font, codes[i]) || trp_is_blank(codes[i]);
    }
    return covered;
}

// The normal forms come first, so that a font which has an accent both ways shows both spellings alike. A lone
// character comes before them, since it may be a variant that they would replace.
static void list_spellings(trp_bytes text, const uint32_t *codes, size_t count, spellings *found) {
    trp_spelling given = {.count = TRP_MIN(count, (size_t)TRP_LONGEST_SPELLING)};
    memcpy(given.codes, codes, given.count * sizeof *codes);
    found->count = 0;
    if (count == 1) {
        found->ways[found->count++] = given;
    }
    found->count += count <= TRP_LONGEST_SPELLING && trp_normalize(text, true, &found->ways[found->count]);
    found->count += count <= TRP_LONGEST_SPELLING && trp_normalize(text, false, &found->ways[found->count]);
    if (count > 1) {
        found->ways[found->count++] = given;
    }
}

// Returns the spelling that the first font to have one has, or null.
static const trp_spelling *find_font(const trp_font *font, const spellings *all, bool in_color, uint8_t *link) {
    for (uint32_t i = 0; i < font->chain_length; i++) {
        const trp_font *each = font->chain[i];
        for (size_t way = 0; way < all->count && (!in_color || (each->face != NULL && each->face->has_color)); way++) {
            if (covers(each, all->ways[way].codes, all->ways[way].count)) {
                *link = (uint8_t)i;
                return &all->ways[way];
            }
        }
    }
    return NULL;
}

// The first font that has a character, or else the first of all.
static uint8_t font_with(const trp_font *font, uint32_t code) {
    uint32_t link = 0;
    while (link < font->chain_length && !trp_font_has(font->chain[link], code)) {
        link++;
    }
    return (uint8_t)(link < font->chain_length ? link : 0);
}

// The grapheme is the paragraph's codes from `first` on, after which there is room for any spelling.
static uint8_t respell(trp_paragraph *paragraph, const trp_font *font, size_t first, trp_bytes text) {
    uint32_t *codes = paragraph->codes.items + first;
    const size_t count = paragraph->codes.count - first;
    spellings all;
    list_spellings(text, codes, count, &all);
    uint8_t link = 0;
    const trp_spelling *chosen =
        count > 1 && codes[1] == TRP_EMOJI_SELECTOR ? find_font(font, &all, true, &link) : NULL;
    chosen = chosen != NULL ? chosen : find_font(font, &all, false, &link);
    if (chosen == NULL) {
        chosen = &all.ways[0];
        link = font_with(font, chosen->codes[0]);
    }
    if (count <= TRP_LONGEST_SPELLING) {
        memcpy(codes, chosen->codes, chosen->count * sizeof *codes);
        paragraph->codes.count = first + chosen->count;
    }
    return link;
}

static trp_result end_grapheme(trp_paragraph *paragraph, const trp_allocator *allocator, const trp_font *font,
                               size_t first, trp_bytes text) {
    const size_t room = paragraph->codes.count + TRP_LONGEST_SPELLING;
    TRP_TRY(TRP_RESERVE(allocator, paragraph->codes, room));
    TRP_TRY(TRP_RESERVE(allocator, paragraph->characters, room));
    const uint32_t *codes = paragraph->codes.items;
    const bool is_alone = paragraph->codes.count == first + 1;
    uint8_t link = 0;
    if (is_alone && first > 0 && trp_is_invisible(codes[first])) {
        link = paragraph->characters.items[first - 1].font;
    } else if (!is_alone || !trp_font_has(font, codes[first])) {
        link = respell(paragraph, font, first, text);
    }
    for (size_t i = first; i < paragraph->codes.count; i++) {
        paragraph->characters.items[i] = (trp_character){link, i == first};
    }
    return TRP_OK;
}

static trp_result read_characters(trp_paragraph *paragraph, const trp_allocator *allocator, const trp_font *font,
                                  const char **text) {
    const char *start = *text;
    size_t first = 0;
    int32_t state = 0;
    paragraph->codes.count = 0;
    for (uint32_t before = 0;;) {
        const char *here = *text;
        const uint32_t code = *here != '\0' ? trp_take_character(text) : 0;
        const bool ends = code == 0 || trp_is_line_end(code);
        if (here > start && (ends || trp_starts_grapheme(before, code, &state))) {
            TRP_TRY(end_grapheme(paragraph, allocator, font, first, (trp_bytes){start, (size_t)(here - start)}));
            first = paragraph->codes.count;
            start = here;
        }
        if (ends) {
            *text = code != 0 ? *text + (code == '\r' && **text == '\n') : NULL;
            return TRP_OK;
        }
        if (paragraph->codes.count >= MOST_CHARACTERS) {
            return TRP_FAIL(TRP_ERROR_LIMIT, "a paragraph has at most %d characters", MOST_CHARACTERS);
        }
        TRP_TRY(TRP_RESERVE(allocator, paragraph->codes, paragraph->codes.count + 1));
        paragraph->codes.items[paragraph->codes.count++] = before = code;
    }
}

trp_result trp_paragraph_read(trp_paragraph *paragraph, const trp_allocator *allocator, const trp_font *font,
                              const trp_label_desc *desc, const char **text) {
    TRP_TRY(read_characters(paragraph, allocator, font, text));
    const size_t count = paragraph->codes.count;
    if (count == 0) {
        return TRP_OK;
    }
    TRP_TRY(TRP_RESERVE(allocator, paragraph->levels, count));
    TRP_TRY(TRP_RESERVE(allocator, paragraph->breaks, count));
    TRP_TRY(TRP_RESERVE(allocator, paragraph->scratch, 2 * count));
    memset(paragraph->breaks.items, 0, count);
    if (desc->wrap_width > 0) {
        trp_find_breaks(paragraph->codes.items, count, paragraph->scratch.items, paragraph->breaks.items);
    }
    // Right-to-left text for a bitmap font is mostly stored in the order in which it is to show.
    if (desc->direction == TRP_DIRECTION_AUTO && !font->any_shapes) {
        memset(paragraph->levels.items, 0, count);
        return TRP_OK;
    }
    return trp_find_levels(paragraph->codes.items, count, desc->direction, paragraph->scratch.items,
                           paragraph->levels.items);
}

void trp_paragraph_free(trp_paragraph *paragraph, const trp_allocator *allocator) {
    trp_free(allocator, paragraph->codes.items);
    trp_free(allocator, paragraph->characters.items);
    trp_free(allocator, paragraph->levels.items);
    trp_free(allocator, paragraph->breaks.items);
    trp_free(allocator, paragraph->scratch.items);
}
