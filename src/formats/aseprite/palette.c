#include "formats/aseprite/palette.h"

enum { COLOR_HAS_NAME = 1 };

// The palette of the last frame, made its own so that earlier frames keep theirs. Null if none is needed.
static trp_ase_palette *own_palette(const trp_ase_sprite *sprite) {
    trp_ase_frame *frame = trp_ase_last_frame(sprite);
    const trp_ase_palette *earlier = sprite->frames.count > 1 ? frame[-1].palette : NULL;
    if (sprite->header.pixel_bytes == TRP_ASE_INDEXED && frame->palette == earlier) {
        frame->palette = earlier != NULL ? (void *)trp_loader_copy(sprite->place->loader, earlier, sizeof *earlier)
                                         : trp_loader_allocate(sprite->place->loader, 1, sizeof *earlier);
    }
    return frame->palette;
}

static uint8_t take_channel(trp_cursor *chunk, bool six_bits) {
    const uint8_t value = trp_take_u8(chunk);
    return (uint8_t)(six_bits ? value << 2 | value >> 4 : value);
}

void trp_ase_read_old_palette(const trp_ase_sprite *sprite, trp_cursor *chunk, bool six_bits) {
    trp_ase_palette *palette = sprite->has_new_palette ? NULL : own_palette(sprite);
    size_t start = 0;
    for (size_t packets = trp_take_u16(chunk); palette != NULL && packets > 0 && !chunk->overran; packets--) {
        start += trp_take_u8(chunk);
        const uint8_t count = trp_take_u8(chunk);
        for (size_t i = start; i < start + (count != 0 ? count : 256); i++) {
            trp_rgba color = {.a = 255};
            color.r = take_channel(chunk, six_bits);
            color.g = take_channel(chunk, six_bits);
            color.b = take_channel(chunk, six_bits);
            if (i < TRP_COUNT_OF(palette->colors)) {
                palette->colors[i] = color;
            }
        }
    }
}

void trp_ase_read_palette(trp_ase_sprite *sprite, trp_cursor *chunk) {
    sprite->has_new_palette = true;
    trp_ase_palette *palette = own_palette(sprite);
    trp_take(chunk, 4);
    const uint32_t first = trp_take_u32(chunk);
    const uint32_t last = trp_take_u32(chunk);
    trp_take(chunk, 8);
    for (size_t i = first; palette != NULL && i <= last && i < TRP_COUNT_OF(palette->colors); i++) {
        const uint16_t flags = trp_take_u16(chunk);
        const uint32_t color = trp_take_u32(chunk);
        palette->colors[i] = (trp_rgba){color & 255, color >> 8 & 255, color >> 16 & 255, (uint8_t)(color >> 24)};
        trp_take(chunk, (flags & COLOR_HAS_NAME) != 0 ? trp_take_u16(chunk) : 0);
    }
}
