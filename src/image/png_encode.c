// The usual way to choose a filter, by each row's sum of differences, suits photographs. Sprites repeat, and often pack
// a third smaller with no filter. So one is chosen for the whole picture, by packing some of its rows with each.
#include "image/png_encode.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "image/deflate.h"
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef enum png_filter { FILTER_NONE = 0, FILTER_UP = 2, FILTER_PAETH = 4 } png_filter;

enum {
    PIXEL_BYTES = 4,
    HEAD_BYTES = 8 + 12 + 13 + 8, ///< The signature, the header's chunk, and the length and name of the pixels'.
    TAIL_BYTES = 4 + 12,          ///< Their checksum, and the last chunk.
    TRIAL_STRIPS = 8,
    STRIP_ROWS = 8,
    QUICK_LEVEL = 5, ///< Enough for a trial, and for unfiltered sprites, whose repeats are easy to find.
    THOROUGH_LEVEL = 7,
};

typedef struct encoder {
    const trp_picture *picture;
    size_t row_bytes; ///< Without the byte that names its filter.
    uint8_t *filtered, *file;
} encoder;

// With no branch and in 16 bits, so that it is vectorised.
static inline uint8_t paeth(int16_t left, int16_t above, int16_t corner) {
    const int16_t from_left = (int16_t)abs(above - corner);
    const int16_t from_above = (int16_t)abs(left - corner);
    const int16_t from_corner = (int16_t)abs(left + above - 2 * corner);
    const int16_t other = (int16_t)(from_above <= from_corner ? above : corner);
    return (uint8_t)(from_left <= TRP_MIN(from_above, from_corner) ? left : other);
}

static void filter_row(const encoder *with, png_filter filter, size_t y, uint8_t *restrict to) {
    const size_t size = with->row_bytes;
    const uint8_t *row = with->picture->rgba + y * size;
    *to++ = (uint8_t)(y > 0 ? filter : FILTER_NONE);
    if (y == 0 || filter == FILTER_NONE) {
        memcpy(to, row, size);
        return;
    }
    const uint8_t *above = row - size;
    // In a row that repeats the one above, Paeth predicts from above too.
    const size_t predicted_from = filter == FILTER_PAETH && memcmp(row, above, size) != 0 ? PIXEL_BYTES : size;
    for (size_t i = 0; i < predicted_from; i++) {
        to[i] = (uint8_t)(row[i] - above[i]);
    }
    for (size_t i = predicted_from; i < size; i++) {
        to[i] = (uint8_t)(row[i] - paeth(row[i - PIXEL_BYTES], above[i], above[i - PIXEL_BYTES]));
    }
}

TRP_WITH_AVX2 static void filter_row_with_avx2(const encoder *with, png_filter filter, size_t y, uint8_t *to) {
    filter_row(with, filter, y, to);
}

// Packs `strips` runs of rows, spread evenly down the picture, into their place in the file.
static trp_result pack(const encoder *with, png_filter filter, size_t strips, size_t rows, int level, size_t *size) {
    const size_t spacing = (size_t)with->picture->height / strips;
    uint8_t *next = with->filtered;
    for (size_t strip = 0; strip < strips; strip++) {
        for (size_t row = 0; row < rows; row++, next += with->row_bytes + 1) {
            (TRP_HAS_AVX2() ? filter_row_with_avx2 : filter_row)(with, filter,
                                                                 strip * spacing + (spacing - rows) / 2 + row, next);
        }
    }
    return trp_deflate((trp_bytes){with->filtered, (size_t)(next - with->filtered)}, level, with->file + HEAD_BYTES,
                       size);
}

static trp_result choose_filter(const encoder *with, png_filter *best) {
    static const png_filter filters[] = {FILTER_PAETH, FILTER_UP, FILTER_NONE};
    const size_t height = (size_t)with->picture->height;
    const bool is_whole = height <= (size_t)TRIAL_STRIPS * STRIP_ROWS;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < TRP_COUNT_OF(filters); i++) {
        size_t size = 0;
        TRP_TRY(
            pack(with, filters[i], is_whole ? 1 : TRIAL_STRIPS, is_whole ? height : STRIP_ROWS, QUICK_LEVEL, &size));
        *best = size < least ? filters[i] : *best;
        least = TRP_MIN(size, least);
    }
    return TRP_OK;
}

static uint8_t *put_word(uint8_t *to, size_t word) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        *to++ = (uint8_t)(word >> shift);
    }
    return to;
}

// Puts a chunk's frame round its content, which is in place, and returns where it ends.
static uint8_t *frame_chunk(uint8_t *chunk, const char name[4], size_t size) {
    uint8_t *named = memcpy(put_word(chunk, size), name, 4);
    return put_word(named + 4 + size, crc32_z(0, named, 4 + size));
}

static trp_result encode(const encoder *with, size_t *size) {
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    static const uint8_t rgba_of_8_bits[] = {8, 6, 0, 0, 0};
    const trp_picture *picture = with->picture;
    png_filter filter = FILTER_PAETH;
    size_t packed = 0;
    TRP_TRY(choose_filter(with, &filter));
    TRP_TRY(
        pack(with, filter, 1, (size_t)picture->height, filter == FILTER_NONE ? QUICK_LEVEL : THOROUGH_LEVEL, &packed));
    uint8_t *header = (uint8_t *)memcpy(with->file, signature, sizeof signature) + sizeof signature;
    memcpy(put_word(put_word(header + 8, (size_t)picture->width), (size_t)picture->height), rgba_of_8_bits,
           sizeof rgba_of_8_bits);
    uint8_t *end = frame_chunk(frame_chunk(frame_chunk(header, "IHDR", 13), "IDAT", packed), "IEND", 0);
    *end = 0;
    *size = (size_t)(end - with->file);
    return TRP_OK;
}

trp_result trp_png_encode(const trp_picture *picture, trp_file *png) {
    const trp_allocator *allocator = &picture->allocator;
    const uint64_t bytes = ((uint64_t)picture->width * PIXEL_BYTES + 1) * (uint64_t)picture->height;
    if (bytes > INT32_MAX - INT32_MAX / 100) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "%d x %d is over the 2 GiB of pixels that the PNG writer takes",
                        picture->width, picture->height);
    }
    size_t room = HEAD_BYTES + trp_deflate_bound((size_t)bytes) + TAIL_BYTES + 1;
    encoder with = {picture, (size_t)picture->width * PIXEL_BYTES, trp_allocate(allocator, (size_t)bytes, 1)};
    with.file = with.filtered != NULL ? trp_allocate(allocator, room, 1) : NULL;
    size_t size = 0;
    const trp_result result = with.file != NULL ? encode(&with, &size) : TRP_ERROR_OUT_OF_MEMORY;
    trp_free(allocator, with.filtered);
    if (result != TRP_OK) {
        trp_free(allocator, with.file);
        return result;
    }
    trp_shrink(allocator, &with.file, &room, size + 1, 1);
    *png = (trp_file){with.file, size, .allocator = *allocator};
    return TRP_OK;
}
