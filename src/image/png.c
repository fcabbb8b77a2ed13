// PNG. stb_image ignores checksums, believes any length, and writes to a global when it meets a chunk that it does not
// know. So it only gets files that have passed this.
#include "base/error.h"
#include "base/memory.h"
#include "image/codec.h"
#include "image/stb.h"
#include <string.h>
#include <zlib.h>

enum {
    SIGNATURE_BYTES = 8,
    CHUNK_FRAME_BYTES = 12, ///< A chunk's length, name and checksum.
    HEADER_START = SIGNATURE_BYTES + 8,
    HEADER_END = HEADER_START + 13,
    OPTIONAL_BIT = 0x20, ///< In the first letter of a chunk's name.
    BEST_PACKING = 1032, ///< The most bytes that deflate can make of one.
};

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool is_named(const uint8_t *chunk, const char *name) {
    return memcmp(chunk + 4, name, 4) == 0;
}

static bool recognises(trp_bytes file) {
    return file.size >= SIGNATURE_BYTES && memcmp(file.data, "\x89PNG\r\n\x1a\n", SIGNATURE_BYTES) == 0;
}

static bool read_size(trp_bytes file, trp_size *size) {
    const uint8_t *bytes = file.data;
    if (file.size < HEADER_END || !is_named(bytes + SIGNATURE_BYTES, "IHDR")) {
        return false;
    }
    size->width = (int32_t)TRP_MIN(big_endian(bytes + HEADER_START), (uint32_t)INT32_MAX);
    size->height = (int32_t)TRP_MIN(big_endian(bytes + HEADER_START + 4), (uint32_t)INT32_MAX);
    return true;
}

static trp_result check_chunk(const uint8_t *chunk, size_t place) {
    const char *name = (const char *)chunk + 4;
    const uint32_t length = big_endian(chunk);
    if (((name[0] & OPTIONAL_BIT) != 0 && !is_named(chunk, "tRNS")) || is_named(chunk, "IEND")) {
        return TRP_OK;
    }
    if (crc32_z(0, chunk + 4, (size_t)length + 4) != big_endian(chunk + 8 + length)) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is damaged: the chunk at byte %zu fails its checksum", place);
    }
    if (!is_named(chunk, "IHDR") && !is_named(chunk, "PLTE") && !is_named(chunk, "tRNS") && !is_named(chunk, "IDAT")) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "needs the chunk %.4s at byte %zu, which is not standard PNG", name,
                        place);
    }
    return TRP_OK;
}

// Decoding starts by taking memory for every row that is declared.
static trp_result check_rows_can_fit(trp_bytes file, size_t packed_bytes) {
    static const uint8_t channels[8] = {1, 0, 3, 1, 2, 0, 4, 0};
    trp_size size;
    if (!read_size(file, &size)) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is damaged: its first chunk is not the header");
    }
    const uint8_t *header = (const uint8_t *)file.data + HEADER_START;
    const double bits = (double)size.width * size.height * header[8] * channels[header[9] % 8];
    if (bits / 8 / BEST_PACKING > (double)packed_bytes) {
        return trp_fail_to_hold(packed_bytes, size);
    }
    return TRP_OK;
}

// Refuses a file that is cut short, is damaged where it matters to the pixels, or needs an unknown chunk.
static trp_result check(trp_bytes file) {
    size_t packed_bytes = 0;
    for (size_t place = SIGNATURE_BYTES;;) {
        const uint8_t *chunk = (const uint8_t *)file.data + place;
        const size_t left = file.size - place;
        if (left < CHUNK_FRAME_BYTES || big_endian(chunk) > left - CHUNK_FRAME_BYTES) {
            return trp_fail_cut_short(file);
        }
        TRP_TRY(check_chunk(chunk, place));
        if (is_named(chunk, "IEND")) {
            return check_rows_can_fit(file, packed_bytes);
        }
        packed_bytes += is_named(chunk, "IDAT") ? big_endian(chunk) : 0;
        place += (size_t)big_endian(chunk) + CHUNK_FRAME_BYTES;
    }
}

static trp_result measure(const trp_allocator *allocator, trp_bytes file, trp_size *size) {
    (void)allocator;
    return read_size(file, size) ? TRP_OK : TRP_ERROR_UNSUPPORTED;
}

static trp_result decode(trp_bytes file, trp_canvas *canvas) {
    trp_size size = {0};
    if (read_size(file, &size)) {
        TRP_TRY(trp_check_image_size(canvas->how, size));
    }
    TRP_TRY(check(file));
    return trp_stb_decode(trp_canvas_allocator(canvas), file, size, &canvas->picture);
}

const trp_codec trp_codec_png = {recognises, measure, decode};
