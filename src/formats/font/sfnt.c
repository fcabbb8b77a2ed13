#include "formats/font/sfnt.h"

#include "base/cursor.h"
#include "text/truetype.h"
#include <string.h>

static bool starts_with(trp_bytes file, const char tag[4]) {
    return file.size >= 4 && memcmp(file.data, tag, 4) == 0;
}

static bool is_web_font(trp_bytes file) {
    return starts_with(file, "wOFF") || starts_with(file, "wOF2");
}

bool trp_is_sfnt(trp_bytes file) {
    return starts_with(file, "\0\1\0\0") || starts_with(file, "OTTO") || starts_with(file, "true") ||
           starts_with(file, "ttcf") || is_web_font(file);
}

static uint32_t take_big_endian(trp_cursor *cursor, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | trp_take_u8(cursor);
    }
    return value;
}

// Finds the table directory of the font that the options ask for.
static bool find_directory(const trp_document *document, trp_cursor *directory) {
    const uint32_t face = document->place.loader->options.font.face;
    const bool is_collection = starts_with(document->bytes, "ttcf");
    trp_cursor header = *directory = trp_cursor_over(document->bytes);
    trp_take(&header, 8);
    const uint32_t count = is_collection ? take_big_endian(&header, 4) : 1;
    if (face >= count && count > 0) {
        trp_report(&document->place, TRP_ERROR_NOT_FOUND, "has no face %u: it has %u, counted from 0", face, count);
        return false;
    }
    if (is_collection) {
        trp_take(&header, (size_t)face * 4);
        const uint32_t offset = take_big_endian(&header, 4);
        trp_take(directory, header.overran ? SIZE_MAX : offset);
    }
    return true;
}

// The libraries pass over a table that is cut short, and would draw the font without it.
static bool check_tables(const trp_document *document, trp_cursor directory) {
    trp_take(&directory, 4);
    const uint32_t count = take_big_endian(&directory, 2);
    trp_take(&directory, 6);
    for (uint32_t i = 0; i < count && !directory.overran; i++) {
        char tag[5] = {0};
        for (size_t j = 0; j < 4; j++) {
            const uint8_t letter = trp_take_u8(&directory);
            tag[j] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
        }
        trp_take(&directory, 4);
        const uint64_t offset = take_big_endian(&directory, 4);
        if (offset + take_big_endian(&directory, 4) > document->bytes.size && !directory.overran) {
            trp_complain(&document->place, "the font's table `%s` ends outside the file, which may be cut short", tag);
            return false;
        }
    }
    if (directory.overran) {
        trp_complain(&document->place, "the font's list of tables ends outside the file, which may be cut short");
    }
    return !directory.overran;
}

static trp_result create(const trp_document *document, trp_font **font) {
#if TRP_HAS_TEXT
    const trp_load_options *options = &document->place.loader->options;
    return trp_truetype_create(&options->read.allocator, document->bytes, document->place.file, &options->font, font);
#else
    (void)document;
    (void)font;
    return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "is a TrueType or OpenType font, which needs a build of troupe with "
                                           "TROUPE_TEXT: FreeType, HarfBuzz, FriBidi, libunibreak and utf8proc");
#endif
}

void trp_sfnt_read(const trp_document *document, trp_font **font) {
    trp_cursor directory;
    if (is_web_font(document->bytes)) {
        trp_report(&document->place, TRP_ERROR_UNSUPPORTED, "is a WOFF web font; convert it to TrueType or OpenType");
    } else if (find_directory(document, &directory) && check_tables(document, directory)) {
        trp_place_check(&document->place, create(document, font));
    }
}
