#include "image/gif.h"

#include "base/memory.h"
#include "image/codec.h"
#include <string.h>

enum { EXTENSION = 0x21, PICTURE = 0x2c, TRAILER = 0x3b };
enum { CONTROL = 0xf9, APPLICATION = 0xff };
enum { HAS_PALETTE = 0x80, INTERLACED = 0x40, PALETTE_BITS = 7, HAS_TRANSPARENT_INDEX = 1 };

static trp_bytes take_palette(trp_cursor *file, uint8_t flags, trp_bytes otherwise) {
    return (flags & HAS_PALETTE) != 0 ? trp_take(file, (size_t)6 << (flags & PALETTE_BITS)) : otherwise;
}

static trp_bytes take_blocks(trp_cursor *file) {
    const uint8_t *start = file->next;
    while (trp_take(file, trp_take_u8(file)).size > 0) {
    }
    return (trp_bytes){start, (size_t)(file->next - start)};
}

static void read_control(trp_cursor body, trp_gif_picture *picture) {
    // Some writers put 4 for 3, which browsers allow.
    static const trp_gif_disposal disposals[8] = {[2] = TRP_GIF_CLEAR, TRP_GIF_RESTORE, TRP_GIF_RESTORE};
    trp_take(&body, 1);
    const uint8_t flags = trp_take_u8(&body);
    picture->disposal = disposals[flags >> 2 & 7];
    picture->has_transparent_index = (flags & HAS_TRANSPARENT_INDEX) != 0;
    picture->centiseconds = trp_take_u16(&body);
    picture->transparent_index = trp_take_u8(&body);
}

// The file counts the passes after the first.
static void read_application(trp_cursor body, trp_gif *gif) {
    static const char looping[] = "\013NETSCAPE2.0\003\001";
    const trp_bytes name = trp_take(&body, sizeof looping - 1);
    if (!body.overran && memcmp(name.data, looping, name.size) == 0) {
        const uint32_t repeats = trp_take_u16(&body);
        gif->passes = repeats > 0 ? repeats + 1 : 0;
    }
}

static void read_picture(trp_gif *gif, trp_gif_picture *picture) {
    trp_cursor *file = &gif->blocks;
    picture->rect.x = trp_take_u16(file);
    picture->rect.y = trp_take_u16(file);
    picture->rect.width = trp_take_u16(file);
    picture->rect.height = trp_take_u16(file);
    const uint8_t flags = trp_take_u8(file);
    picture->interlaced = (flags & INTERLACED) != 0;
    picture->palette = take_palette(file, flags, gif->palette);
    picture->index_bits = trp_take_u8(file);
    picture->packed = take_blocks(file);
}

// Reads extensions, and returns the kind of the block after them. If that is a picture, it is read too.
static uint8_t read_on(trp_gif *gif, trp_gif_picture *picture) {
    *picture = (trp_gif_picture){0};
    for (;;) {
        const uint8_t kind = trp_take_u8(&gif->blocks);
        if (kind == EXTENSION) {
            const uint8_t label = trp_take_u8(&gif->blocks);
            const trp_cursor body = trp_cursor_over(take_blocks(&gif->blocks));
            if (label == CONTROL) {
                read_control(body, picture);
            } else if (label == APPLICATION) {
                read_application(body, gif);
            }
        } else if (kind != 0 || gif->blocks.overran) { // Some writers end a list of blocks twice.
            if (kind == PICTURE) {
                read_picture(gif, picture);
            }
            return kind;
        }
    }
}

trp_gif_picture trp_gif_next(trp_gif *gif) {
    trp_gif_picture picture;
    read_on(gif, &picture);
    return picture;
}

static void read_header(trp_bytes file, trp_gif *gif) {
    *gif = (trp_gif){.passes = 1, .blocks = trp_cursor_over(file)};
    trp_take(&gif->blocks, 6);
    gif->grid.frame.width = trp_take_u16(&gif->blocks);
    gif->grid.frame.height = trp_take_u16(&gif->blocks);
    const uint8_t flags = trp_take_u8(&gif->blocks);
    trp_take(&gif->blocks, 2);
    gif->palette = take_palette(&gif->blocks, flags, (trp_bytes){0});
}

trp_result trp_gif_open(trp_bytes file, trp_gif *gif) {
    read_header(file, gif);
    const trp_cursor start = gif->blocks;
    trp_size *frame = &gif->grid.frame;
    trp_gif_picture picture;
    uint8_t kind = 0;
    while ((kind = read_on(gif, &picture)) == PICTURE) {
        // As in a browser, the frame grows to hold the first picture, and cuts off the later ones.
        if (gif->grid.count++ == 0) {
            *frame = (trp_size){TRP_MAX(frame->width, picture.rect.x + picture.rect.width),
                                TRP_MAX(frame->height, picture.rect.y + picture.rect.height)};
        }
        gif->pixel_count += (uint64_t)picture.rect.width * (uint64_t)picture.rect.height;
    }
    if (gif->blocks.overran) {
        return trp_fail_cut_short(file);
    }
    if (kind != TRAILER) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is damaged: no block starts at byte %zu", file.size - gif->blocks.left - 1);
    }
    if (gif->grid.count == 0 || frame->width == 0 || frame->height == 0) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "has %zu pictures of %d x %d, so no pixels", gif->grid.count, frame->width,
                        frame->height);
    }
    gif->blocks = start;
    return TRP_OK;
}
