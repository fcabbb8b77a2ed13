// JPEG: its outer structure is checked here, and stb_image decodes it.
#include "base/error.h"
#include "image/codec.h"
#include "image/exif.h"
#include "image/stb.h"
#include <string.h>

enum {
    MARKER = 0xff,
    PROGRESSIVE_FRAME = 0xc2,
    HUFFMAN_TABLES = 0xc4,
    FIRST_RESTART = 0xd0,
    START_OF_IMAGE = 0xd8,
    END_OF_IMAGE = 0xd9,
    START_OF_SCAN = 0xda,
    APP1 = 0xe1,
    CODE_LENGTHS = 16,
    MOST_CODES = 256,
    // A file spends at least a bit on each block of 8 x 8 samples, and a sample may stand for several pixels.
    PIXELS_PER_BYTE = 8 * 64 * 4,
};

typedef struct survey {
    bool progressive, scanned;
    bool has_table[256]; ///< By the byte that names it: 0x0n for DC, 0x1n for AC.
} survey;

static bool read_tables(survey *found, const uint8_t *body, size_t size) {
    for (size_t next = 0; next < size;) {
        if (size - next <= CODE_LENGTHS) {
            return false;
        }
        found->has_table[body[next]] = true;
        size_t codes = 0;
        for (size_t length = 1; length <= CODE_LENGTHS; length++) {
            codes += body[next + length];
        }
        next += 1 + CODE_LENGTHS + codes;
        if (codes > MOST_CODES || next > size) {
            return false;
        }
    }
    return true;
}

static bool read_scan(survey *found, const uint8_t *body, size_t size) {
    if (size == 0 || size != 4 + 2 * (size_t)body[0]) {
        return false;
    }
    // A progressive scan holds either DC or AC values, and refining DC values takes no table.
    const bool starts_at_dc = body[size - 3] == 0;
    const bool needs_dc = !found->progressive || (starts_at_dc && body[size - 1] >> 4 == 0);
    const bool needs_ac = !found->progressive || !starts_at_dc;
    bool complete = true;
    for (size_t component = 0; component < body[0]; component++) {
        const uint8_t tables = body[2 + 2 * component];
        complete &=
            (!needs_dc || found->has_table[tables >> 4]) && (!needs_ac || found->has_table[0x10 | (tables & 0xf)]);
    }
    found->scanned = true;
    return complete;
}

// Stuffed bytes, fill bytes and restarts stand alone, with no segment after them.
static bool starts_a_segment(const uint8_t *bytes) {
    return bytes[0] == MARKER && bytes[1] != 0 && bytes[1] != MARKER &&
           (bytes[1] < FIRST_RESTART || bytes[1] > START_OF_IMAGE);
}

static bool recognises(trp_bytes file) {
    return file.size >= 3 && memcmp(file.data, "\xff\xd8\xff", 3) == 0;
}

// Refuses what stb_image 2.27 would take on trust: a Huffman table with too many codes, which it writes past the end
// of, and a scan whose tables were never given. Sets `orientation` if the file has one.
static trp_result check(trp_bytes file, trp_exif_orientation *orientation) {
    const uint8_t *bytes = file.data;
    survey found = {0};
    for (size_t next = 0; next + 2 <= file.size; next++) {
        if (!starts_a_segment(bytes + next)) {
            continue;
        }
        const uint8_t kind = bytes[next + 1];
        if (kind == END_OF_IMAGE) {
            return found.scanned ? TRP_OK : TRP_FAIL(TRP_ERROR_FORMAT, "is damaged: it ends before any pixels");
        }
        const size_t length = next + 4 <= file.size ? (size_t)bytes[next + 2] << 8 | bytes[next + 3] : 0;
        if (length < 2 || length > file.size - next - 2) {
            break;
        }
        if (kind == APP1 && !found.scanned) {
            trp_exif_read((trp_bytes){bytes + next + 4, length - 2}, orientation);
        }
        found.progressive |= kind == PROGRESSIVE_FRAME;
        if ((kind == HUFFMAN_TABLES && !read_tables(&found, bytes + next + 4, length - 2)) ||
            (kind == START_OF_SCAN && !read_scan(&found, bytes + next + 4, length - 2))) {
            return TRP_FAIL(TRP_ERROR_FORMAT, "is damaged: a Huffman table is wrong or missing at byte %zu", next);
        }
        next += length + 1;
    }
    return TRP_FAIL(TRP_ERROR_FORMAT, "is damaged or cut short: it has no end marker");
}

static trp_result measure_upright(const trp_allocator *allocator, trp_bytes file, trp_size *size,
                                  trp_exif_orientation *orientation) {
    trp_size stored = {0};
    TRP_TRY(check(file, orientation));
    TRP_TRY(trp_stb_measure(allocator, file, &stored));
    *size = orientation->swapped ? (trp_size){stored.height, stored.width} : stored;
    return TRP_OK;
}

static trp_result measure(const trp_allocator *allocator, trp_bytes file, trp_size *size) {
    return measure_upright(allocator, file, size, &(trp_exif_orientation){0});
}

static trp_result decode(trp_bytes file, trp_canvas *canvas) {
    trp_size size = {0};
    trp_exif_orientation orientation = {0};
    TRP_TRY(measure_upright(trp_canvas_allocator(canvas), file, &size, &orientation));
    TRP_TRY(trp_check_image_size(canvas->how, size));
    if ((uint64_t)size.width * (uint64_t)size.height / PIXELS_PER_BYTE > file.size) {
        return trp_fail_to_hold(file.size, size);
    }
    TRP_TRY(trp_stb_decode(trp_canvas_allocator(canvas), file, size, &canvas->picture));
    return trp_exif_apply(orientation, &canvas->picture);
}

const trp_codec trp_codec_jpeg = {recognises, measure, decode, .measures_whole_file = true};
