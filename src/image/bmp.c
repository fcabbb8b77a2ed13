// BMP. stb_image 2.27 misreads several of its headers, takes missing rows for zeros, and has no run lengths. So it is
// given checked rows under one header that it does read, and run lengths are unpacked here.
#include "base/bits.h"
#include "base/cursor.h"
#include "base/memory.h"
#include "image/codec.h"
#include "image/stb.h"
#include <string.h>

enum { FILE_HEADER_BYTES = 14, CORE_BYTES = 12, INFO_BYTES = 40, V4_BYTES = 108, V5_BYTES = 124 };
enum { PLAIN, RUNS_OF_8, RUNS_OF_4, MASKS, ALPHA_MASKS = 6 };
enum { END_OF_ROW, END_OF_IMAGE, JUMP };
enum { MOST_COLORS = 256 };

typedef struct layout {
    uint32_t header_bytes, packing, bits;
    trp_size size;
    bool top_down;
    uint32_t masks[4]; ///< Of red, green, blue and alpha.
    size_t color_count;
    uint8_t colors[MOST_COLORS][4]; ///< Blue first.
    trp_bytes pixels;
} layout;

static bool recognises(trp_bytes file) {
    trp_cursor cursor = trp_cursor_over(file);
    trp_take(&cursor, FILE_HEADER_BYTES);
    const uint32_t length = trp_take_u32(&cursor);
    return length >= CORE_BYTES && length <= V5_BYTES && memcmp(file.data, "BM", 2) == 0;
}

// Returns where the pixels start.
static size_t read_size(trp_cursor *file, layout *bmp) {
    trp_take(file, FILE_HEADER_BYTES - 4);
    const size_t start = trp_take_u32(file);
    bmp->header_bytes = trp_take_u32(file);
    const size_t field_bytes = bmp->header_bytes == CORE_BYTES ? 2 : 4;
    const int32_t width = (int32_t)trp_take_unsigned(file, field_bytes);
    const int32_t height = (int32_t)trp_take_unsigned(file, field_bytes);
    bmp->top_down = height < 0;
    bmp->size = (trp_size){width, height < 0 ? -TRP_MAX(height, -INT32_MAX) : height};
    return start;
}

static trp_result measure(const trp_allocator *allocator, trp_bytes file, trp_size *size) {
    (void)allocator;
    trp_cursor cursor = trp_cursor_over(file);
    layout bmp;
    read_size(&cursor, &bmp);
    if (cursor.overran || bmp.size.width <= 0 || bmp.size.height == 0) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is a BMP image that declares no size");
    }
    *size = bmp.size;
    return TRP_OK;
}

static bool has_masks(const layout *bmp) {
    return bmp->packing == MASKS || bmp->packing == ALPHA_MASKS;
}

static trp_result check_packing(const layout *bmp) {
    const uint32_t bits = bmp->bits;
    const bool maskable = bits == 16 || bits == 32;
    const bool known = bmp->packing == PLAIN       ? bits == 1 || bits == 4 || bits == 8 || bits == 24 || maskable
                       : bmp->packing == RUNS_OF_8 ? bits == 8
                       : bmp->packing == RUNS_OF_4 ? bits == 4
                                                   : has_masks(bmp) && maskable;
    return known ? TRP_OK
                 : TRP_FAIL(TRP_ERROR_UNSUPPORTED,
                            "is a BMP image of %u bits a pixel with compression %u, which is not supported", bits,
                            bmp->packing);
}

// Keeps the highest 8 bits of each mask, which is as many as stb_image takes.
static trp_result narrow_masks(layout *bmp) {
    for (size_t i = 0; i < 4 && (i < 3 || bmp->masks[i] != 0); i++) {
        const uint64_t mask = bmp->masks[i];
        const uint64_t run = mask != 0 ? mask >> trp_trailing_zeros(mask) : 0;
        if (run == 0 || (run & (run + 1)) != 0 || mask >> bmp->bits != 0) {
            return TRP_FAIL(TRP_ERROR_FORMAT, "is damaged: 0x%x is no mask of a colour", bmp->masks[i]);
        }
        bmp->masks[i] = (uint32_t)(mask & ~(mask >> 8));
    }
    return TRP_OK;
}

static trp_result read_layout(trp_bytes file, layout *bmp) {
    trp_cursor cursor = trp_cursor_over(file);
    const size_t start = read_size(&cursor, bmp);
    // A short header leaves its later fields zero.
    const size_t taken = file.size - cursor.left - FILE_HEADER_BYTES;
    trp_cursor header = trp_cursor_over(trp_take(&cursor, bmp->header_bytes - taken));
    trp_take(&header, 2);
    bmp->bits = trp_take_u16(&header);
    bmp->packing = trp_take_u32(&header);
    trp_take(&header, 12);
    const uint32_t declared_colors = trp_take_u32(&header);
    trp_take(&header, 4);
    const bool masks_follow = bmp->header_bytes <= INFO_BYTES;
    for (size_t i = 0; has_masks(bmp) && i < (masks_follow && bmp->packing == MASKS ? 3 : 4); i++) {
        bmp->masks[i] = trp_take_u32(masks_follow ? &cursor : &header);
    }
    if (cursor.overran || start > file.size) {
        return trp_fail_cut_short(file);
    }
    TRP_TRY(check_packing(bmp));
    if (start < file.size - cursor.left) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is damaged: its pixels start in its header, at byte %zu", start);
    }
    bmp->pixels = (trp_bytes){(const uint8_t *)file.data + start, file.size - start};
    const size_t color_bytes = bmp->header_bytes == CORE_BYTES ? 3 : 4;
    const size_t most = bmp->bits <= 8 ? TRP_MIN((cursor.left - bmp->pixels.size) / color_bytes, 1U << bmp->bits) : 0;
    bmp->color_count = declared_colors != 0 ? TRP_MIN(declared_colors, most) : most;
    for (size_t i = 0; i < bmp->color_count; i++) {
        memcpy(bmp->colors[i], trp_take(&cursor, color_bytes).data, 3);
    }
    return has_masks(bmp) ? narrow_masks(bmp) : TRP_OK;
}

static size_t index_at(const uint8_t *indexes, size_t place, uint32_t bits) {
    return (size_t)indexes[place * bits / 8] >> (8 - bits - place * bits % 8) & ((1U << bits) - 1);
}

// Writers pad a row with pixels past its end, which are dropped. With null `rgba` it only checks.
static trp_result paint_run(const layout *bmp, trp_bytes indexes, size_t count, size_t x, size_t y, uint8_t *rgba) {
    const size_t width = (size_t)bmp->size.width;
    const size_t height = (size_t)bmp->size.height;
    if (y >= height) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is damaged: it has more than its %zu rows", height);
    }
    for (size_t i = 0; i < count && x + i < width; i++) {
        const size_t index = index_at(indexes.data, i % (indexes.size * 8 / bmp->bits), bmp->bits);
        TRP_TRY(trp_check_color_index(index, bmp->color_count));
        if (rgba != NULL) {
            const uint8_t *color = bmp->colors[index];
            const size_t pixel = (bmp->top_down ? y : height - 1 - y) * width + x + i;
            memcpy(rgba + pixel * 4, &(trp_rgba){color[2], color[1], color[0], UINT8_MAX}, 4);
        }
    }
    return TRP_OK;
}

// Pixels that the runs skip stay transparent, as in a browser.
static trp_result paint_runs(const layout *bmp, uint8_t *rgba) {
    trp_cursor runs = trp_cursor_over(bmp->pixels);
    size_t x = 0;
    size_t y = 0;
    while (y < (size_t)bmp->size.height || runs.left > 0) {
        const size_t repeats = trp_take_u8(&runs);
        const uint8_t code = trp_take_u8(&runs);
        const bool is_literal = repeats == 0 && code > JUMP;
        const trp_bytes indexes =
            is_literal ? trp_take(&runs, ((size_t)code * bmp->bits + 15) / 16 * 2) : (trp_bytes){&code, 1};
        if (runs.overran) {
            return trp_fail_to_hold(bmp->pixels.size, bmp->size);
        }
        if (repeats > 0 || is_literal) {
            const size_t count = is_literal ? code : repeats;
            TRP_TRY(paint_run(bmp, indexes, count, x, y, rgba));
            x += count;
        } else if (code == END_OF_IMAGE) {
            break;
        } else {
            x = code == JUMP ? x + trp_take_u8(&runs) : 0;
            y += code == JUMP ? trp_take_u8(&runs) : 1;
        }
    }
    return runs.overran ? trp_fail_to_hold(bmp->pixels.size, bmp->size) : TRP_OK;
}

static trp_result check_rows(const layout *bmp) {
    const uint64_t row_bits = (uint64_t)bmp->size.width * bmp->bits;
    const uint64_t stride = (row_bits + 31) / 32 * 4;
    // Some writers leave the last row's padding out.
    if (stride * (uint64_t)(bmp->size.height - 1) + (row_bits + 7) / 8 > bmp->pixels.size) {
        return trp_fail_to_hold(bmp->pixels.size, bmp->size);
    }
    for (size_t y = 0; bmp->bits <= 8 && bmp->color_count < 1U << bmp->bits && y < (size_t)bmp->size.height; y++) {
        const trp_bytes row = {(const uint8_t *)bmp->pixels.data + y * stride, (size_t)stride};
        TRP_TRY(paint_run(bmp, row, (size_t)bmp->size.width, 0, y, NULL));
    }
    return TRP_OK;
}

static void put_u32(uint8_t *bytes, uint32_t value) {
    for (size_t i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

// A header of version 4, into zeroed bytes.
static void write_header(const layout *bmp, uint32_t start, uint8_t *file) {
    file[0] = 'B';
    file[1] = 'M';
    put_u32(file + 10, start);
    uint8_t *header = file + FILE_HEADER_BYTES;
    put_u32(header, V4_BYTES);
    put_u32(header + 4, (uint32_t)bmp->size.width);
    put_u32(header + 8, (uint32_t)(bmp->top_down ? -bmp->size.height : bmp->size.height));
    put_u32(header + 12, 1 | bmp->bits << 16);
    put_u32(header + 16, has_masks(bmp) ? MASKS : PLAIN);
    for (size_t i = 0; i < 4; i++) {
        put_u32(header + INFO_BYTES + 4 * i, bmp->masks[i]);
    }
}

static trp_result decode_rows(const layout *bmp, trp_canvas *canvas) {
    const uint32_t palette_bytes = bmp->bits <= 8 ? sizeof bmp->colors : 0;
    const uint32_t start = FILE_HEADER_BYTES + V4_BYTES + palette_bytes;
    const size_t size = start + bmp->pixels.size;
    const trp_allocator *allocator = trp_canvas_allocator(canvas);
    uint8_t *file = trp_allocate_zeroed(allocator, size, 1);
    if (file == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    write_header(bmp, start, file);
    memcpy(file + start - palette_bytes, bmp->colors, palette_bytes);
    memcpy(file + start, bmp->pixels.data, bmp->pixels.size);
    const trp_result result = trp_stb_decode(allocator, (trp_bytes){file, size}, bmp->size, &canvas->picture);
    trp_free(allocator, file);
    return result;
}

static trp_result decode(trp_bytes file, trp_canvas *canvas) {
    layout bmp = {0};
    TRP_TRY(read_layout(file, &bmp));
    TRP_TRY(trp_check_image_size(canvas->how, bmp.size));
    if (bmp.packing != RUNS_OF_8 && bmp.packing != RUNS_OF_4) {
        TRP_TRY(check_rows(&bmp));
        return decode_rows(&bmp, canvas);
    }
    uint8_t *rgba = NULL;
    TRP_TRY(paint_runs(&bmp, NULL));
    TRP_TRY(trp_canvas_allocate(canvas, bmp.size, &rgba));
    return paint_runs(&bmp, rgba);
}

const trp_codec trp_codec_bmp = {recognises, measure, decode};
