#include "formats/text/layout.h"

#include "base/memory.h"

enum { NO_BREAK_SPACE = 0xa0, ZERO_WIDTH_SPACE = 0x200b, IDEOGRAPHIC_SPACE = 0x3000, SPACES_PER_TAB = 4 };

// An ill-formed sequence gives one replacement for as much of it as could have begun a character.
static uint32_t take_character(const char **text) {
    const uint8_t lead = (uint8_t) * (*text)++;
    if (lead < 0xc2 || lead > 0xf4) {
        return lead < 0x80 ? lead : TRP_REPLACEMENT;
    }
    const int following = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code = lead & (0x3fU >> following);
    // The second byte's range rules out overlong forms, surrogates and whatever is past U+10FFFF.
    int least = 0x80 + (lead == 0xe0) * 0x20 + (lead == 0xf0) * 0x10;
    int most = 0xbf - (lead == 0xed) * 0x20 - (lead == 0xf4) * 0x30;
    for (int i = 0; i < following; i++, least = 0x80, most = 0xbf) {
        const uint8_t byte = (uint8_t) * *text;
        if (byte < least || byte > most) {
            return TRP_REPLACEMENT;
        }
        code = code << 6 | (byte & 0x3fU);
        ++*text;
    }
    return code;
}

// The soft hyphen, joiners, direction marks, variation selectors and the byte order mark.
static bool is_invisible(uint32_t code) {
    return code == 0xad || (code >= ZERO_WIDTH_SPACE && code <= 0x200f) || code == 0x2060 ||
           (code >= 0xfe00 && code <= 0xfe0f) || code == 0xfeff;
}

static bool is_breaking_space(uint32_t code) {
    return code == ' ' || code == '\t' || code == ZERO_WIDTH_SPACE || code == IDEOGRAPHIC_SPACE;
}

static int64_t space_width(const trp_font *font) {
    const trp_glyph *space = trp_font_find(font, ' ');
    return space != NULL ? space->advance : (font->line_height + 3) / 4;
}

int32_t trp_box_scale(const trp_font *font) {
    return TRP_MAX(font->line_height / TRP_BUILTIN_HEIGHT, 1);
}

// How far a character that the font lacks moves the pen.
static int64_t stand_in(trp_pen *pen) {
    if (pen->code == ' ' || pen->code == NO_BREAK_SPACE || pen->code == IDEOGRAPHIC_SPACE) {
        return space_width(pen->font);
    }
    pen->glyph = pen->font->replacement;
    pen->missing = pen->glyph == NULL;
    return pen->missing ? TRP_BUILTIN_WIDTH * trp_box_scale(pen->font) : pen->glyph->advance;
}

void trp_pen_step(trp_pen *pen) {
    const trp_glyph *previous = pen->glyph;
    pen->code = take_character(&pen->next);
    pen->glyph = NULL;
    pen->missing = false;
    if (pen->code == '\t') {
        const int64_t stop = TRP_MAX(space_width(pen->font), 1) * SPACES_PER_TAB;
        pen->x = (pen->x / stop + 1) * stop;
    } else if (!is_invisible(pen->code)) {
        pen->glyph = trp_font_find(pen->font, pen->code);
        const int64_t advance = pen->glyph != NULL ? pen->glyph->advance : stand_in(pen);
        if (previous != NULL && pen->glyph != NULL) {
            pen->x += trp_font_kerning(pen->font, previous->code, pen->glyph->code);
        }
        pen->origin = pen->x;
        pen->x += advance;
    }
}

static const char *after_line_end(const char *end) {
    if (*end == '\0') {
        return NULL;
    }
    return end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
}

trp_line trp_line_at(const trp_font *font, const char *start, float wrap_width) {
    trp_pen pen = {font, start};
    trp_line inked = {start, start}; // Up to the end of the latest character that is no space.
    trp_line at_space = {0};
    while (*pen.next != '\0' && *pen.next != '\n' && *pen.next != '\r') {
        const char *character = pen.next;
        trp_pen_step(&pen);
        if (is_breaking_space(pen.code)) {
            at_space = (trp_line){start, inked.end, pen.next, inked.width};
            continue;
        }
        // A line takes one character however narrow the room, and a mark of no width stays with its letter.
        if (wrap_width > 0 && (double)pen.x > (double)wrap_width && pen.x > inked.width && inked.end > start) {
            inked.next = character;
            return at_space.end != NULL && at_space.end > start ? at_space : inked;
        }
        inked = (trp_line){start, pen.next, NULL, pen.x};
    }
    const bool spaces_overflow = wrap_width > 0 && (double)pen.x > (double)wrap_width;
    return (trp_line){start, pen.next, after_line_end(pen.next), spaces_overflow ? inked.width : pen.x};
}
