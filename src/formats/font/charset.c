#include "formats/font/charset.h"

#include "formats/common/field.h"
#include "formats/common/text.h"
#include <errno.h>
#include <iconv.h>

enum { FIRST_HIGH = 0x80, BYTE_CODES = 0x100, NO_CHARACTER = 0x110000 };

struct trp_charset {
    const char *name;
    uint8_t number;
    const char *encoding; ///< For iconv. Null if that depends on the machine that made the file.
};

static const trp_charset charsets[] = {
    {"ANSI", 0, "CP1252"},      {"DEFAULT", 1, "CP1252"},      {"MAC", 77, "MACINTOSH"},
    {"SHIFTJIS", 128, "CP932"}, {"HANGUL", 129, "CP949"},      {"JOHAB", 130, "JOHAB"},
    {"GB2312", 134, "CP936"},   {"CHINESEBIG5", 136, "CP950"}, {"GREEK", 161, "CP1253"},
    {"TURKISH", 162, "CP1254"}, {"VIETNAMESE", 163, "CP1258"}, {"HEBREW", 177, "CP1255"},
    {"ARABIC", 178, "CP1256"},  {"BALTIC", 186, "CP1257"},     {"RUSSIAN", 204, "CP1251"},
    {"THAI", 222, "CP874"},     {"EASTEUROPE", 238, "CP1250"}, {"OEM", 255, NULL},
};

const trp_charset *trp_charset_numbered(uint8_t number) {
    for (size_t i = 0; i < TRP_COUNT_OF(charsets); i++) {
        if (charsets[i].number == number) {
            return &charsets[i];
        }
    }
    return NULL;
}

const trp_charset *trp_charset_named(const char *name) {
    double number = -1;
    const bool is_number = trp_field_to_number((trp_field){.text = name}, &number);
    for (size_t i = 0; i < TRP_COUNT_OF(charsets); i++) {
        if (is_number ? number == charsets[i].number : trp_text_matches(name, charsets[i].name)) {
            return &charsets[i];
        }
    }
    return NULL;
}

static uint32_t convert_byte(iconv_t converter, char byte) {
    uint8_t code[4] = {0};
    char *input = &byte;
    char *output = (char *)code;
    size_t left = 1;
    size_t room = sizeof code;
    iconv(converter, &input, &left, &output, &room);
    // Some encodings hold a letter back, to see if an accent follows.
    iconv(converter, NULL, NULL, &output, &room);
    return room == 0 ? (uint32_t)code[1] << 16 | (uint32_t)code[2] << 8 | code[3] : NO_CHARACTER;
}

static void fill_table(const trp_bmfont *file, uint32_t table[BYTE_CODES]) {
    const char *encoding = file->charset->encoding;
    errno = 0;
    iconv_t converter = encoding != NULL ? iconv_open("UTF-32BE", encoding) : NULL;
    const bool known = encoding != NULL && (intptr_t)converter != -1;
    for (uint32_t code = 0; code < BYTE_CODES; code++) {
        table[code] = code < FIRST_HIGH ? code : known ? convert_byte(converter, (char)code) : NO_CHARACTER;
    }
    if (known) {
        iconv_close(converter);
    } else {
        trp_report(&file->document->place, errno == ENOMEM ? TRP_ERROR_OUT_OF_MEMORY : TRP_OK,
                   "nothing says which characters the charset %s has past 127, so those are left out; export the font "
                   "as Unicode",
                   file->charset->name);
    }
}

static uint32_t converted(const uint32_t table[BYTE_CODES], uint32_t code) {
    return code < BYTE_CODES ? table[code] : code;
}

void trp_charset_convert(trp_bmfont *file) {
    uint32_t highest = 0;
    for (size_t i = 0; i < file->chars.count; i++) {
        const uint32_t code = file->chars.items[i].code;
        highest = code != TRP_FALLBACK_CODE ? TRP_MAX(highest, code) : highest;
    }
    // Some exporters name a charset over codes that are Unicode's all the same.
    if (file->charset == NULL || highest < FIRST_HIGH || highest >= BYTE_CODES) {
        return;
    }
    uint32_t table[BYTE_CODES];
    fill_table(file, table);
    for (size_t i = 0; i < file->chars.count; i++) {
        file->chars.items[i].code = converted(table, file->chars.items[i].code);
    }
    for (size_t i = 0; i < file->kernings.count; i++) {
        trp_kerning *pair = &file->kernings.items[i];
        pair->first = converted(table, pair->first);
        pair->second = converted(table, pair->second);
    }
}
