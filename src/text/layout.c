#include "text/layout.h"

#include "base/memory.h"
#include <math.h>

enum { ZERO_WIDTH_SPACE = 0x200b, SPACES_PER_TAB = 4 };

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

static bool is_within(uint32_t code, uint32_t first, uint32_t last) {
    return code >= first && code <= last;
}

// The soft hyphen, joiners, marks and brackets of direction, invisible operators, variation selectors and the byte
// order mark.
static bool is_invisible(uint32_t code) {
    return code == 0xad || code == 0x34f || code == 0x61c || is_within(code, 0x180b, 0x180f) ||
           is_within(code, ZERO_WIDTH_SPACE, 0x200f) || is_within(code, 0x202a, 0x202e) ||
           is_within(code, 0x2060, 0x206f) || is_within(code, 0xfe00, 0xfe0f) || code == 0xfeff ||
           is_within(code, 0xe0100, 0xe01ef);
}

static bool is_no_break_space(uint32_t code) {
    return code == 0xa0 || code == 0x2007 || code == 0x202f;
}

// Unicode's category Zs.
static bool is_space(uint32_t code) {
    return code == ' ' || is_no_break_space(code) || code == 0x1680 || is_within(code, 0x2000, 0x200a) ||
           code == 0x205f || code == 0x3000;
}

static bool is_breaking_space(uint32_t code) {
    return code == '\t' || code == ZERO_WIDTH_SPACE || (is_space(code) && !is_no_break_space(code));
}

// The bytes in the line end that `text` starts with, or 0.
static size_t line_end_length(const char *text) {
    if (text[0] == '\r' && text[1] == '\n') {
        return 2;
    }
    const char *next = text;
    const uint32_t code = take_character(&next);
    return is_within(code, '\n', '\r') || code == 0x85 || code == 0x2028 || code == 0x2029 ? (size_t)(next - text) : 0;
}

static double space_width(const trp_font *font) {
    const trp_glyph *space = trp_font_find(font, ' ');
    return space != NULL ? space->advance : ceilf(font->line_height / 4);
}

int32_t trp_box_scale(const trp_font *font) {
    return TRP_MAX((int32_t)font->line_height / TRP_BUILTIN_HEIGHT, 1);
}

// How far a character that the font lacks moves the pen.
static double stand_in(trp_pen *pen) {
    if (is_space(pen->code)) {
        return space_width(pen->font);
    }
    pen->glyph = pen->font->replacement;
    pen->missing = pen->glyph == NULL;
    return pen->missing ? (float)(TRP_BUILTIN_WIDTH * trp_box_scale(pen->font)) : pen->glyph->advance;
}

void trp_pen_step(trp_pen *pen) {
    const trp_glyph *previous = pen->glyph;
    pen->code = take_character(&pen->next);
    pen->glyph = NULL;
    pen->missing = false;
    if (pen->code == '\t') {
        const double stop = TRP_MAX(space_width(pen->font), 1) * SPACES_PER_TAB;
        pen->x = (trunc(pen->x / stop) + 1) * stop;
    } else if (!is_invisible(pen->code)) {
        pen->glyph = trp_font_find(pen->font, pen->code);
        const double advance = pen->glyph != NULL ? pen->glyph->advance : stand_in(pen);
        if (previous != NULL && pen->glyph != NULL) {
            pen->x += trp_font_kerning(pen->font, previous->code, pen->glyph->code);
        }
        pen->origin = pen->x;
        pen->x += advance;
    }
}

trp_line trp_line_at(const trp_font *font, const char *start, float wrap_width) {
    trp_pen pen = {font, start};
    trp_line inked = {start, start}; // Up to the end of the latest character that is no space.
    trp_line at_space = {0};
    while (*pen.next != '\0' && line_end_length(pen.next) == 0) {
        const char *character = pen.next;
        trp_pen_step(&pen);
        if (is_breaking_space(pen.code)) {
            at_space = (trp_line){start, inked.end, pen.next, inked.width};
            continue;
        }
        // A line takes one character however narrow the room, and a mark of no width stays with its letter.
        if (wrap_width > 0 && pen.x > wrap_width && pen.x > inked.width && inked.end > start) {
            inked.next = character;
            return at_space.end != NULL && at_space.end > start ? at_space : inked;
        }
        inked = (trp_line){start, pen.next, NULL, pen.x};
    }
    const bool spaces_overflow = wrap_width > 0 && pen.x > wrap_width;
    const char *next = *pen.next != '\0' ? pen.next + line_end_length(pen.next) : NULL;
    return (trp_line){start, pen.next, next, spaces_overflow ? inked.width : pen.x};
}
