#include "formats/font/glyph_channels.h"

#include "formats/common/probe.h"

enum { RED, GREEN, BLUE, ALPHA, NO_CHANNEL };
enum { BLUE_BIT = 1, GREEN_BIT = 2, RED_BIT = 4, ALPHA_BIT = 8, ALL_BITS = 15 };

static void survey(const trp_picture *picture, trp_bmfont_page *page) {
    bool varies = false;
    bool white_beyond = page->reach.width < picture->width || page->reach.height < picture->height;
    page->has_alpha = false;
    page->is_grey = true;
    for (int32_t y = 0; y < picture->height && !page->has_alpha; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            const uint8_t *pixel = picture->rgba + ((size_t)y * (size_t)picture->width + (size_t)x) * 4;
            varies |= pixel[RED] != picture->rgba[RED];
            page->has_alpha |= pixel[ALPHA] != picture->rgba[ALPHA];
            page->is_grey &= pixel[RED] == pixel[GREEN] && pixel[RED] == pixel[BLUE];
            white_beyond &= (x < page->reach.width && y < page->reach.height) || pixel[RED] == UINT8_MAX;
        }
    }
    page->is_grey &= varies && !page->has_alpha;
    page->is_inverse = page->is_grey && white_beyond;
}

// Once a page has alpha the rest are taken to have it, which spares a usual font all but one decode.
void trp_bmfont_survey_pages(trp_bmfont *file, const trp_image_desc *images) {
    bool settled = file->common.packed || file->distance_field.encoding != TRP_ENCODING_COLOR;
    for (size_t i = 0; i < file->pages.count; i++) {
        trp_bmfont_page *page = &file->pages.items[i];
        page->has_alpha = settled || file->common.contents[ALPHA] <= TRP_BMFONT_BOTH;
        trp_picture picture = {0};
        const trp_result result = settled || images[i].url == NULL
                                      ? TRP_ERROR_NOT_FOUND
                                      : trp_probe_decode(file->loader, &images[i], &picture);
        trp_loader_check(file->loader, result == TRP_ERROR_OUT_OF_MEMORY ? result : TRP_OK);
        if (result == TRP_OK) {
            survey(&picture, page);
            settled = page->has_alpha;
        }
        trp_picture_destroy(&picture);
    }
}

// With no outline, a channel for both is one for the glyph.
static trp_channels alone(const trp_bmfont *file, uint32_t channel, trp_bmfont_content content) {
    const bool halves = content == TRP_BMFONT_BOTH && !file->lacks_outline;
    return (trp_channels){halves ? TRP_ENCODING_HALVES : TRP_ENCODING_COVERAGE, channel};
}

static uint32_t find_channel(const trp_bmfont_content contents[4], trp_bmfont_content wanted) {
    uint32_t channel = RED;
    while (channel < NO_CHANNEL && contents[channel] != wanted) {
        channel++;
    }
    return contents[ALPHA] == wanted ? ALPHA : channel;
}

static trp_channels combine(const trp_bmfont *file, const trp_bmfont_content contents[4]) {
    const uint32_t glyph = find_channel(contents, TRP_BMFONT_GLYPH);
    const uint32_t outline = find_channel(contents, TRP_BMFONT_OUTLINE);
    const uint32_t both = find_channel(contents, TRP_BMFONT_BOTH);
    if (glyph != NO_CHANNEL && outline != NO_CHANNEL) {
        return (trp_channels){TRP_ENCODING_OUTLINED, outline, glyph};
    }
    const uint32_t channel = both != NO_CHANNEL ? both : TRP_MIN(glyph, outline);
    return channel != NO_CHANNEL ? alone(file, channel, contents[channel]) : (trp_channels){0};
}

// Whether red, green and blue are a colour, and not data of their own.
static bool have_color(const trp_bmfont_content contents[4]) {
    const bool alike = contents[RED] == contents[GREEN] && contents[RED] == contents[BLUE];
    return (alike && contents[RED] != TRP_BMFONT_BOTH) ||
           TRP_MIN(contents[RED], TRP_MIN(contents[GREEN], contents[BLUE])) >= TRP_BMFONT_ZERO;
}

trp_channels trp_bmfont_channels(const trp_bmfont *file, const trp_bmfont_page *page, const trp_bmfont_char *record) {
    const trp_bmfont_content *contents = file->common.contents;
    const bool alpha_is_used = contents[ALPHA] <= TRP_BMFONT_BOTH;
    const int32_t bits = record->channels & ALL_BITS;
    if (file->distance_field.encoding != TRP_ENCODING_COLOR) {
        return file->distance_field;
    }
    // A page of 8 bits holds what the file says of alpha.
    if (page->is_grey) {
        return page->is_inverse && !alpha_is_used ? (trp_channels){TRP_ENCODING_INVERSE}
                                                  : alone(file, RED, contents[alpha_is_used ? ALPHA : RED]);
    }
    if (bits != 0 && bits != ALL_BITS) {
        const uint32_t channel = bits & ALPHA_BIT ? ALPHA : bits & RED_BIT ? RED : bits & GREEN_BIT ? GREEN : BLUE;
        return alone(file, channel, contents[contents[ALPHA] == TRP_BMFONT_BOTH ? ALPHA : channel]);
    }
    // In a packed font, what has all four channels is a picture.
    const bool as_it_is = alpha_is_used
                              ? !page->has_alpha || (contents[ALPHA] != TRP_BMFONT_BOTH && have_color(contents))
                              : page->has_alpha;
    return file->common.packed || as_it_is ? (trp_channels){0} : combine(file, contents);
}
