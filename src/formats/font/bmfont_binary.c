// BMFont's binary form: "BMF", a version, then blocks that each start with their kind and size.
#include "base/cursor.h"
#include "formats/font/charset.h"
#include <string.h>

enum {
    VERSION = 3,
    BYTES_BEFORE_OUTLINE = 9, ///< Stretch, antialiasing, padding and spacing.
    // The format's text calls them bits 1 and 7, and exporters differ in which end they count from.
    UNICODE_BITS = 0x42,
    PACKED_BITS = 0x81,
};

static void read_info(trp_bmfont *file, trp_cursor *block) {
    file->size = trp_take_i16(block);
    const bool is_unicode = (trp_take_u8(block) & UNICODE_BITS) != 0;
    const uint8_t charset = trp_take_u8(block);
    file->charset = is_unicode ? NULL : trp_charset_numbered(charset);
    if (block->left > BYTES_BEFORE_OUTLINE) {
        trp_take(block, BYTES_BEFORE_OUTLINE);
        file->lacks_outline = trp_take_u8(block) == 0;
    }
}

static void read_common(trp_bmfont *file, trp_cursor *block) {
    trp_bmfont_common common = {.line_height = trp_take_u16(block)};
    common.baseline = trp_take_u16(block);
    common.page_size.width = trp_take_u16(block);
    common.page_size.height = trp_take_u16(block);
    trp_take_u16(block); // The count of pages
    common.packed = (trp_take_u8(block) & PACKED_BITS) != 0;
    // Alpha comes first.
    for (size_t i = 0; i < TRP_COUNT_OF(common.contents) && block->left > 0; i++) {
        common.contents[(i + 3) % 4] = (trp_bmfont_content)trp_take_u8(block);
    }
    if (!block->overran) {
        trp_bmfont_set_common(file, &file->document->place, common);
    }
}

static void read_pages(trp_bmfont *file, trp_cursor *block) {
    while (block->left > 0) {
        const trp_bytes name = trp_take(block, strnlen((const char *)block->next, block->left) + 1);
        // Names that are shorter than the longest may be padded with zeros.
        if (name.size > 1) {
            const trp_bmfont_page page = {trp_place_item(&file->document->place, "pages", file->pages.count),
                                          (int32_t)file->pages.count, name.data};
            TRP_APPEND(file->loader, file->pages, page);
        }
    }
}

static void read_chars(trp_bmfont *file, trp_cursor *block) {
    while (block->left > 0) {
        trp_bmfont_char record = {trp_place_item(&file->document->place, "chars", file->chars.count)};
        record.code = trp_take_u32(block);
        record.rect.x = trp_take_u16(block);
        record.rect.y = trp_take_u16(block);
        record.rect.width = trp_take_u16(block);
        record.rect.height = trp_take_u16(block);
        record.offset.x = trp_take_i16(block);
        record.offset.y = trp_take_i16(block);
        record.advance = trp_take_i16(block);
        record.page = trp_take_u8(block);
        record.channels = trp_take_u8(block);
        TRP_APPEND(file->loader, file->chars, record);
    }
}

static void read_kernings(trp_bmfont *file, trp_cursor *block) {
    while (block->left > 0) {
        const uint32_t first = trp_take_u32(block);
        const uint32_t second = trp_take_u32(block);
        trp_bmfont_add_kerning(file, first, second, trp_take_i16(block));
    }
}

static void read_block(trp_bmfont *file, trp_cursor *rest) {
    static const struct {
        const char *name;
        void (*read)(trp_bmfont *file, trp_cursor *block);
    } kinds[] = {{"info", read_info},
                 {"common", read_common},
                 {"pages", read_pages},
                 {"chars", read_chars},
                 {"kerning", read_kernings}};
    const size_t start = file->document->bytes.size - rest->left;
    const size_t kind = trp_take_u8(rest) - (size_t)1;
    trp_cursor block = trp_cursor_over(trp_take(rest, trp_take_u32(rest)));
    if (rest->overran) {
        trp_complain(&file->document->place, "is cut short in the block at byte %zu", start);
    } else if (kind < TRP_COUNT_OF(kinds)) {
        kinds[kind].read(file, &block);
        if (block.overran) {
            trp_complain(&file->document->place, "the %s block at byte %zu ends inside a record", kinds[kind].name,
                         start);
        }
    }
}

bool trp_bmfont_read_binary(trp_bmfont *file) {
    trp_cursor rest = trp_cursor_over(file->document->bytes);
    const trp_bytes magic = trp_take(&rest, 3);
    const uint8_t version = trp_take_u8(&rest);
    // A text file may start with the word "BMFont".
    if (rest.overran || memcmp(magic.data, "BMF", 3) != 0 || version >= ' ') {
        return false;
    }
    if (version != VERSION) {
        trp_report(&file->document->place, TRP_ERROR_UNSUPPORTED,
                   "is version %u of the binary BMFont format; only version %d is supported", version, VERSION);
        return true;
    }
    while (rest.left > 0) {
        read_block(file, &rest);
    }
    return true;
}
