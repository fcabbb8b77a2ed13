#include "support/image_files.h"

#include "base/arena.h"
#include "base/memory.h"
#include "support/check.h"
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { MEGABYTE = 1 << 20, PACKED_PIECE_BYTES = 1 << 14 };

typedef TRP_ARRAY(uint8_t) byte_list;

static trp_arena kept;

static void append(byte_list *list, const void *data, size_t size) {
    if (size > 0) {
        assert_ok(TRP_RESERVE(&kept.allocator, *list, list->count + size));
        memcpy(list->items + list->count, data, size);
    }
    list->count += size;
}

static void append_big_endian(byte_list *list, uint32_t value) {
    append(list, (uint8_t[]){(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value}, 4);
}

static trp_bytes keep(byte_list list) {
    const trp_bytes bytes = {trp_arena_copy(&kept, list.items, list.count), list.count};
    free(list.items);
    return bytes;
}

static void append_chunk(byte_list *file, const char *name, trp_bytes content) {
    append_big_endian(file, (uint32_t)content.size);
    const size_t start = file->count;
    append(file, name, 4);
    append(file, content.data, content.size);
    append_big_endian(file, (uint32_t)crc32(0, file->items + start, (uInt)(file->count - start)));
}

int32_t png_channels(png_color color) {
    return (color == PNG_RGB || color == PNG_RGBA ? 3 : 1) + (color >= PNG_GREY_ALPHA);
}

static void append_row(byte_list *rows, const png_recipe *recipe, int32_t y, int32_t first, int32_t step) {
    const int32_t channels = png_channels(recipe->color);
    uint32_t bits = 0;
    // The row's filter, none, is its first 8 bits.
    uint32_t bit_count = 8;
    for (int32_t x = first; x < recipe->size.width; x += step) {
        for (int32_t channel = 0; channel < channels; channel++) {
            bits = bits << recipe->depth | recipe->samples[(y * recipe->size.width + x) * channels + channel];
            for (bit_count += recipe->depth; bit_count >= 8; bit_count -= 8) {
                append(rows, &(uint8_t){(uint8_t)(bits >> (bit_count - 8))}, 1);
            }
        }
    }
    append(rows, &(uint8_t){(uint8_t)(bits << (8 - bit_count))}, bit_count > 0);
}

static trp_bytes rows_of(const png_recipe *recipe) {
    // Each pass's first pixel and its steps: the plain one, then Adam7's.
    static const trp_rect passes[] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                                      {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    byte_list rows = {0};
    const size_t end = recipe->interlaced ? COUNT_OF(passes) : 1;
    for (size_t i = recipe->interlaced; i < end && recipe->samples != NULL; i++) {
        for (int32_t y = passes[i].y; y < recipe->size.height && passes[i].x < recipe->size.width;
             y += passes[i].height) {
            append_row(&rows, recipe, y, passes[i].x, passes[i].width);
        }
    }
    return keep(rows);
}

// A full flush ends on a whole byte and forgets what came before, so the result can be repeated.
static trp_bytes pack(z_stream *stream, trp_bytes input, int flush) {
    byte_list packed = {0};
    stream->next_in = input.data;
    stream->avail_in = (uInt)input.size;
    do {
        uint8_t piece[PACKED_PIECE_BYTES];
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        deflate(stream, flush);
        append(&packed, piece, sizeof piece - stream->avail_out);
    } while (stream->avail_out == 0);
    return keep(packed);
}

static void append_rows(byte_list *file, const png_recipe *recipe) {
    z_stream stream = {0};
    assert_int_equal(deflateInit(&stream, Z_DEFAULT_COMPRESSION), Z_OK);
    append_chunk(file, "IDAT", pack(&stream, rows_of(recipe), Z_FULL_FLUSH));
    if (recipe->surplus_megabytes > 0) {
        const trp_bytes zeros = {trp_arena_allocate(&kept, MEGABYTE, 1), MEGABYTE};
        const trp_bytes packed = pack(&stream, zeros, Z_FULL_FLUSH);
        const uLong checksum = adler32(1, zeros.data, MEGABYTE);
        append_chunk(file, "IDAT", packed);
        for (size_t i = 1; i < recipe->surplus_megabytes; i++) {
            append_chunk(file, "IDAT", packed);
            stream.adler = adler32_combine(stream.adler, checksum, MEGABYTE);
        }
    }
    append_chunk(file, "IDAT", pack(&stream, (trp_bytes){0}, Z_FINISH));
    deflateEnd(&stream);
}

trp_bytes png_file(const png_recipe *recipe) {
    byte_list header = {0};
    append_big_endian(&header, (uint32_t)recipe->size.width);
    append_big_endian(&header, (uint32_t)recipe->size.height);
    append(&header, (uint8_t[]){recipe->depth, (uint8_t)recipe->color, 0, 0, recipe->interlaced}, 5);

    byte_list file = {0};
    append(&file, "\x89PNG\r\n\x1a\n", 8);
    append_chunk(&file, "IHDR", keep(header));
    if (recipe->palette.size > 0) {
        append_chunk(&file, "PLTE", recipe->palette);
    }
    if (recipe->transparency.size > 0) {
        append_chunk(&file, "tRNS", recipe->transparency);
    }
    if (recipe->extra_chunk != NULL) {
        append_chunk(&file, recipe->extra_chunk, (trp_bytes){0});
    }
    append_rows(&file, recipe);
    append_chunk(&file, "IEND", (trp_bytes){0});
    return keep(file);
}

trp_bytes solid_png_file(trp_size size, trp_rgba color) {
    return png_file(&(png_recipe){
        .size = size,
        .color = PNG_PALETTE,
        .depth = 1,
        .samples = trp_arena_allocate(&kept, (size_t)size.width * (size_t)size.height, sizeof(uint16_t)),
        .palette = {&color, 3},
        .transparency = {&color.a, 1},
    });
}

const char *data_url_of(trp_bytes file) {
    static const char start[] = "data:image/png;base64,";
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *bytes = file.data;
    byte_list url = {0};
    append(&url, start, strlen(start));
    for (size_t bit = 0; bit < (file.size + 2) / 3 * 24; bit += 6) {
        const size_t at = bit / 8;
        const uint32_t pair = at < file.size ? (uint32_t)bytes[at] << 8 | (at + 1 < file.size ? bytes[at + 1] : 0) : 0;
        append(&url, at < file.size ? &digits[pair >> (10 - bit % 8) & 63] : "=", 1);
    }
    return keep(url).data;
}
