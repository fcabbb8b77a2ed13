// TGA. stb_image 2.27 takes missing pixels for zeros, so it only gets files that have all of theirs. It overlooks the
// order of columns and what the header says of alpha, which are seen to afterwards.
#include "base/cursor.h"
#include "base/memory.h"
#include "image/codec.h"
#include "image/exif.h"
#include "image/stb.h"

enum { MAPPED = 1, COLOR = 2, GREY = 3, RUNS = 8 };
enum { ALPHA_BITS = 0x0f, RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20, INTERLEAVED = 0xc0 };
enum { REPEATS = 0x80, USUAL_COLORS = 256 };

typedef struct layout {
    uint8_t has_map, kind, map_bits, bits, flags;
    bool has_runs;
    uint16_t first_color, color_count;
    trp_size size;
    trp_cursor pixels;
} layout;

/// Pixels that are stored together. If there are fewer values than pixels, there is one for all.
typedef struct run {
    size_t count;
    trp_cursor values;
} run;

static size_t bytes_for(uint8_t bits) {
    return (bits + 7U) / 8;
}

static bool is_color_depth(uint8_t bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

// With no signature to go by, every field has to make sense. No text does, even in UTF-16 with no byte order mark.
static bool read_layout(trp_bytes file, layout *tga) {
    trp_cursor cursor = trp_cursor_over(file);
    const uint8_t label_bytes = trp_take_u8(&cursor);
    tga->has_map = trp_take_u8(&cursor);
    const uint8_t type = trp_take_u8(&cursor);
    tga->kind = type & (uint8_t)~RUNS;
    tga->has_runs = (type & RUNS) != 0;
    tga->first_color = trp_take_u16(&cursor);
    tga->color_count = trp_take_u16(&cursor);
    tga->map_bits = trp_take_u8(&cursor);
    trp_take(&cursor, 4);
    tga->size.width = trp_take_u16(&cursor);
    tga->size.height = trp_take_u16(&cursor);
    tga->bits = trp_take_u8(&cursor);
    tga->flags = trp_take_u8(&cursor);
    tga->pixels = cursor;
    trp_take(&tga->pixels, label_bytes + (tga->has_map != 0 ? tga->color_count * bytes_for(tga->map_bits) : 0));
    const bool map_is_sound = tga->has_map == 0 ? tga->kind != MAPPED && tga->color_count <= USUAL_COLORS
                                                : tga->has_map == 1 && is_color_depth(tga->map_bits);
    const bool depth_is_sound = tga->kind == COLOR
                                    ? is_color_depth(tga->bits)
                                    : (tga->kind == MAPPED || tga->kind == GREY) && (tga->bits == 8 || tga->bits == 16);
    return !cursor.overran && map_is_sound && depth_is_sound && tga->size.width > 0 && tga->size.height > 0 &&
           (tga->flags & INTERLEAVED) == 0;
}

static bool recognises(trp_bytes file) {
    return read_layout(file, &(layout){0});
}

static trp_result measure(const trp_allocator *allocator, trp_bytes file, trp_size *size) {
    (void)allocator;
    layout tga;
    read_layout(file, &tga);
    *size = tga.size;
    return TRP_OK;
}

static size_t pixel_count(const layout *tga) {
    return (size_t)tga->size.width * (size_t)tga->size.height;
}

static run take_run(const layout *tga, trp_cursor *pixels, size_t left) {
    const uint8_t code = tga->has_runs ? trp_take_u8(pixels) : 0;
    const size_t count = tga->has_runs ? TRP_MIN(code % REPEATS + 1U, left) : (size_t)tga->size.width;
    return (run){count, trp_cursor_over(trp_take(pixels, (code >= REPEATS ? 1 : count) * bytes_for(tga->bits)))};
}

static trp_result check_pixels(trp_bytes file, const layout *tga) {
    if (tga->has_map != 0 && (tga->kind != MAPPED || tga->first_color != 0)) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "is a TGA image with a colour map that %s, which is not supported",
                        tga->kind != MAPPED ? "it does not use" : "does not start at 0");
    }
    trp_cursor pixels = tga->pixels;
    for (size_t left = pixel_count(tga); left > 0 && !pixels.overran;) {
        run next = take_run(tga, &pixels, left);
        while (tga->kind == MAPPED && next.values.left > 0) {
            TRP_TRY(trp_check_color_index(trp_take_unsigned(&next.values, bytes_for(tga->bits)), tga->color_count));
        }
        left -= next.count;
    }
    return pixels.overran ? trp_fail_to_hold(file.size, tga->size) : TRP_OK;
}

// In 16 bits of colour, the highest is alpha.
static void take_alpha_bits(const layout *tga, uint8_t *rgba) {
    const size_t width = (size_t)tga->size.width;
    trp_cursor pixels = tga->pixels;
    for (size_t done = 0; done < pixel_count(tga);) {
        run next = take_run(tga, &pixels, pixel_count(tga) - done);
        uint16_t value = 0;
        for (const size_t end = done + next.count; done < end; done++) {
            value = next.values.left > 0 ? trp_take_u16(&next.values) : value;
            const size_t y = (tga->flags & TOP_DOWN) != 0 ? done / width : (size_t)tga->size.height - 1 - done / width;
            rgba[(y * width + done % width) * 4 + 3] = value > INT16_MAX ? UINT8_MAX : 0;
        }
    }
}

static void make_opaque_if_blank(const layout *tga, uint8_t *rgba) {
    size_t clear = 0;
    while (clear < pixel_count(tga) && rgba[clear * 4 + 3] == 0) {
        clear++;
    }
    for (size_t i = 0; clear == pixel_count(tga) && i < clear; i++) {
        rgba[i * 4 + 3] = UINT8_MAX;
    }
}

static trp_result decode(trp_bytes file, trp_canvas *canvas) {
    layout tga;
    read_layout(file, &tga);
    TRP_TRY(trp_check_image_size(canvas->how, tga.size));
    TRP_TRY(check_pixels(file, &tga));
    TRP_TRY(trp_stb_decode(trp_canvas_allocator(canvas), file, tga.size, &canvas->picture));
    const bool declares_alpha = (tga.flags & ALPHA_BITS) != 0;
    const bool has_alpha_bit = declares_alpha && tga.kind == COLOR && tga.bits == 16;
    if (has_alpha_bit) {
        take_alpha_bits(&tga, canvas->picture.rgba);
    }
    // Writers both fill a channel that they do not declare, and declare a bit that they never set.
    if (!declares_alpha || has_alpha_bit) {
        make_opaque_if_blank(&tga, canvas->picture.rgba);
    }
    return trp_exif_apply((trp_exif_orientation){.mirrored_x = (tga.flags & RIGHT_TO_LEFT) != 0}, &canvas->picture);
}

const trp_codec trp_codec_tga = {recognises, measure, decode};
