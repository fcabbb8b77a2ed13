// The header and the frames of an Aseprite file, and what composing it would cost.
#include "formats/aseprite/sprite.h"

#include "base/compare.h"
#include <math.h>
#include <stdlib.h>

enum {
    HEADER_BYTES = 128,
    FRAME_HEADER_BYTES = 16,
    CHUNK_HEADER_BYTES = 6,
    FILE_MAGIC = 0xA5E0,
    FRAME_MAGIC = 0xF1FA,
    HAS_LAYER_OPACITY = 1,
    GROUPS_APART = 2,
    DEFAULT_MILLISECONDS = 100,
    // A linked cel takes a few bytes of the file and can cover the frame, so the work needs a bound of its own.
    BLENDS_PER_LIMIT_BYTE = 4,
};

typedef struct timeline {
    uint16_t frame_count, milliseconds;
} timeline;

bool trp_is_ase(trp_bytes file) {
    const uint8_t *bytes = file.data;
    return file.size >= 6 && (bytes[4] | bytes[5] << 8) == FILE_MAGIC;
}

// A ratio with a 0 in it stands for square pixels.
static trp_size lowest_terms(int32_t width, int32_t height) {
    int32_t divisor = TRP_MIN(width, height);
    while (divisor > 0 && (width % divisor != 0 || height % divisor != 0)) {
        divisor--;
    }
    return divisor > 0 ? (trp_size){width / divisor, height / divisor} : (trp_size){1, 1};
}

static timeline read_header(trp_ase_sprite *sprite, trp_cursor *file) {
    trp_cursor header = trp_cursor_over(trp_take(file, HEADER_BYTES));
    trp_take(&header, 6);
    timeline frames = {trp_take_u16(&header)};
    sprite->size.width = trp_take_u16(&header);
    sprite->size.height = trp_take_u16(&header);
    const uint16_t bits = trp_take_u16(&header);
    const uint32_t flags = trp_take_u32(&header);
    frames.milliseconds = trp_take_u16(&header);
    trp_take(&header, 8);
    sprite->transparent_index = trp_take_u8(&header);
    trp_take(&header, 5);
    const uint8_t pixel_width = trp_take_u8(&header);
    const uint8_t pixel_height = trp_take_u8(&header);
    sprite->pixel = lowest_terms(pixel_width, pixel_height);
    sprite->pixel_bytes = bits / 8;
    sprite->has_layer_opacity = (flags & HAS_LAYER_OPACITY) != 0;
    sprite->groups_apart = (flags & GROUPS_APART) != 0;
    if (file->overran) {
        trp_complain(sprite->place, "is cut short in its header");
    } else if (bits != 8 && bits != 16 && bits != 32) {
        trp_complain(sprite->place, "has %u bits a pixel, where Aseprite writes 8, 16 or 32", bits);
    } else if (frames.frame_count == 0 || sprite->size.width == 0 || sprite->size.height == 0) {
        trp_complain(sprite->place, "has %u frames of %d x %d, so no pixels", frames.frame_count, sprite->size.width,
                     sprite->size.height);
    }
    return frames;
}

static void read_chunks(trp_ase_sprite *sprite, const trp_place *frame, trp_cursor *body, uint32_t count) {
    for (uint32_t i = 0; i < count && !frame->loader->out_of_memory; i++) {
        const trp_place place = trp_place_item(frame, "chunks", i);
        const uint32_t size = trp_take_u32(body);
        const uint16_t type = trp_take_u16(body);
        trp_cursor chunk = trp_cursor_over(trp_take(body, (size_t)size - CHUNK_HEADER_BYTES));
        if (body->overran) {
            trp_complain(&place, "does not fit in its frame; the file is damaged");
            return;
        }
        trp_ase_read_chunk(sprite, &place, type, &chunk);
        if (chunk.overran) {
            trp_complain(&place, "is cut short; the file is damaged");
        }
    }
}

static bool read_frame(trp_ase_sprite *sprite, trp_cursor *file, uint16_t usual_milliseconds) {
    const size_t index = sprite->frames.count;
    const trp_place place = trp_place_item(sprite->place, "frames", index);
    const uint32_t size = trp_take_u32(file);
    const uint16_t magic = trp_take_u16(file);
    const uint16_t old_count = trp_take_u16(file);
    const uint16_t milliseconds = trp_take_u16(file);
    trp_take(file, 2);
    const uint32_t count = trp_take_u32(file);
    if (!file->overran && (magic != FRAME_MAGIC || size < FRAME_HEADER_BYTES)) {
        trp_complain(&place, "does not start as a frame does; the file is damaged");
        return false;
    }
    trp_cursor body = trp_cursor_over(trp_take(file, (size_t)size - FRAME_HEADER_BYTES));
    if (file->overran) {
        trp_complain(&place, "the file is cut short here");
        return false;
    }
    const trp_ase_frame frame = {(milliseconds != 0 ? milliseconds : usual_milliseconds) / 1000.0,
                                 index > 0 ? sprite->frames.items[index - 1].palette : NULL};
    if (!TRP_APPEND(place.loader, sprite->frames, frame)) {
        return false;
    }
    read_chunks(sprite, &place, &body, count != 0 ? count : old_count);
    const trp_ase_frame *read = &sprite->frames.items[index];
    if (sprite->pixel_bytes == TRP_ASE_INDEXED && read->palette == NULL) {
        trp_complain(&place, "the sprite is indexed, but has no palette");
        return false;
    }
    if (read->cels.count > 1) {
        qsort(read->cels.items, read->cels.count, sizeof *read->cels.items, trp_ase_compare_cels);
    }
    return true;
}

static int compare_tilesets(const void *first, const void *second) {
    return TRP_COMPARE(((const trp_ase_tileset *)first)->id, ((const trp_ase_tileset *)second)->id);
}

static void find_tilesets(trp_ase_sprite *sprite) {
    const size_t count = sprite->tilesets.count;
    if (count > 1) {
        qsort(sprite->tilesets.items, count, sizeof(trp_ase_tileset), compare_tilesets);
    }
    for (size_t i = 0; i < sprite->layers.count; i++) {
        trp_ase_layer *layer = &sprite->layers.items[i];
        if (layer->kind != TRP_ASE_TILEMAP_LAYER || !layer->shown) {
            continue;
        }
        trp_place place = trp_place_item(sprite->place, "layers", i);
        place.name = layer->name;
        const trp_ase_tileset key = {layer->tileset_id};
        const trp_ase_tileset *found =
            count > 0 ? bsearch(&key, sprite->tilesets.items, count, sizeof key, compare_tilesets) : NULL;
        if (found == NULL) {
            trp_complain(&place, "uses tileset %u, which the file lacks", key.id);
        } else if (found->bitmap == NULL) {
            layer->fault = trp_report_fault(&place, "an external tileset is not supported" TRP_ASE_SO_FAILS);
        } else {
            layer->tileset = found;
        }
    }
    for (size_t i = 0; i < sprite->frames.count; i++) {
        trp_ase_frame *frame = &sprite->frames.items[i];
        for (size_t j = 0; j < frame->cels.count && frame->fault == NULL; j++) {
            frame->fault = sprite->layers.items[frame->cels.items[j].layer].fault;
        }
    }
}

trp_size trp_ase_cel_size(const trp_ase_sprite *sprite, const trp_ase_cel *cel) {
    const trp_ase_tileset *tileset = sprite->layers.items[cel->layer].tileset;
    const trp_size unit = !cel->bitmap->is_tilemap ? (trp_size){1, 1} : tileset != NULL ? tileset->tile : (trp_size){0};
    return (trp_size){(int32_t)TRP_MIN((int64_t)cel->bitmap->width * unit.width, 1 << 20),
                      (int32_t)TRP_MIN((int64_t)cel->bitmap->height * unit.height, 1 << 20)};
}

static trp_size frame_size(const trp_ase_sprite *sprite) {
    return (trp_size){sprite->size.width * sprite->pixel.width, sprite->size.height * sprite->pixel.height};
}

static size_t column_count(const trp_ase_sprite *sprite) {
    const trp_size frame = frame_size(sprite);
    const double columns = ceil(sqrt((double)sprite->frames.count * frame.height / frame.width));
    return columns < 2 || sprite->frames.count < 2 ? 1 : TRP_MIN((size_t)columns, sprite->frames.count);
}

trp_size trp_ase_image_size(const trp_ase_sprite *sprite) {
    const trp_size frame = frame_size(sprite);
    const size_t columns = column_count(sprite);
    const size_t rows = (sprite->frames.count + columns - 1) / columns;
    return (trp_size){(int32_t)fmin((double)columns * frame.width, INT32_MAX),
                      (int32_t)fmin((double)rows * frame.height, INT32_MAX)};
}

trp_rect trp_ase_frame_rect(const trp_ase_sprite *sprite, size_t frame) {
    const trp_size size = frame_size(sprite);
    const size_t columns = column_count(sprite);
    return (trp_rect){(int32_t)(frame % columns) * size.width, (int32_t)(frame / columns) * size.height, size.width,
                      size.height};
}

static void check_cost(const trp_ase_sprite *sprite) {
    const trp_limits *limits = &sprite->place->loader->options.read.limits;
    const double area = (double)sprite->size.width * sprite->size.height;
    double blends = 0;
    uint32_t canvases = 0;
    for (size_t i = 0; sprite->groups_apart && i < sprite->layers.count; i++) {
        const trp_ase_layer *layer = &sprite->layers.items[i];
        if (layer->kind == TRP_ASE_GROUP && layer->shown) {
            // A group costs something to order even in the smallest sprite.
            blends += fmax(area, 256) * (double)sprite->frames.count;
            canvases = TRP_MAX(canvases, layer->depth + 1);
        }
    }
    for (size_t i = 0; i < sprite->frames.count; i++) {
        for (size_t j = 0; j < sprite->frames.items[i].cels.count; j++) {
            const trp_size size = trp_ase_cel_size(sprite, &sprite->frames.items[i].cels.items[j]);
            blends += fmin(size.width, sprite->size.width) * fmin(size.height, sprite->size.height);
        }
    }
    const double bytes = (double)sprite->unpacked_bytes + canvases * area * sizeof(trp_rgba);
    const trp_size image = trp_ase_image_size(sprite);
    if (image.width > limits->image_side || image.height > limits->image_side) {
        trp_report(sprite->place, TRP_ERROR_LIMIT, "its %zu frames need %d x %d, over the limit image_side of %d",
                   sprite->frames.count, image.width, image.height, limits->image_side);
    } else if (bytes > (double)limits->file_bytes) {
        trp_report(sprite->place, TRP_ERROR_LIMIT, "unpacks to %.0f bytes, over the limit file_bytes of %zu", bytes,
                   limits->file_bytes);
    } else if (blends > (double)limits->file_bytes * BLENDS_PER_LIMIT_BYTE) {
        trp_report(sprite->place, TRP_ERROR_LIMIT,
                   "has %.0f pixels to blend, over %d times the limit file_bytes of %zu", blends, BLENDS_PER_LIMIT_BYTE,
                   limits->file_bytes);
    }
}

bool trp_ase_parse(const trp_place *place, trp_bytes file, trp_ase_sprite *sprite) {
    *sprite = (trp_ase_sprite){place};
    trp_cursor cursor = trp_cursor_over(file);
    const timeline frames = read_header(sprite, &cursor);
    bool going = place->loader->result == TRP_OK;
    while (going && sprite->frames.count < frames.frame_count) {
        going = read_frame(sprite, &cursor, frames.milliseconds != 0 ? frames.milliseconds : DEFAULT_MILLISECONDS);
    }
    if (going) {
        find_tilesets(sprite);
        check_cost(sprite);
    }
    return place->loader->result == TRP_OK;
}
