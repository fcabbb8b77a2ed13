#include "image/lzw.h"

#include "base/cursor.h"
#include "base/memory.h"

enum { MOST_CODE_BITS = 12, MOST_CODES = 1 << MOST_CODE_BITS };

typedef struct bit_reader {
    trp_cursor blocks, block;
    uint32_t bits, bit_count;
} bit_reader;

/// Indexes that have been written before.
typedef struct phrase {
    uint32_t start, length;
} phrase;

// Gives MOST_CODES once the blocks have run out.
static uint32_t take_code(bit_reader *reader, uint32_t width) {
    for (; reader->bit_count < width; reader->bit_count += 8) {
        if (reader->block.left == 0) {
            reader->block = trp_cursor_over(trp_take(&reader->blocks, trp_take_u8(&reader->blocks)));
        }
        if (reader->block.left == 0) {
            return MOST_CODES;
        }
        reader->bits |= (uint32_t)trp_take_u8(&reader->block) << reader->bit_count;
    }
    const uint32_t code = reader->bits & ((1U << width) - 1);
    reader->bits >>= width;
    reader->bit_count -= width;
    return code;
}

bool trp_lzw_unpack(trp_bytes blocks, uint32_t index_bits, uint8_t *indexes, uint32_t count) {
    if (index_bits < 1 || index_bits > 8) {
        return false;
    }
    const uint32_t clear = 1U << index_bits;
    bit_reader reader = {trp_cursor_over(blocks)};
    phrase phrases[MOST_CODES];
    uint32_t code_count = clear + 2;
    uint32_t width = index_bits + 1;
    for (uint32_t done = 0; done < count;) {
        const uint32_t code = take_code(&reader, width);
        if (code == clear) {
            code_count = clear + 2;
            width = index_bits + 1;
            continue;
        }
        if (code == clear + 1 || code >= code_count) {
            return false;
        }
        const uint32_t length = code < clear ? 1 : TRP_MIN(phrases[code].length, count - done);
        // One at a time, since a phrase may end with the first index that it writes.
        for (uint32_t i = 0; i < length; i++) {
            indexes[done + i] = code < clear ? (uint8_t)code : indexes[phrases[code].start + i];
        }
        if (code_count < MOST_CODES) {
            phrases[code_count++] = (phrase){done, length + 1};
            width += code_count > 1U << width;
        }
        done += length;
    }
    return true;
}
