// The frames of an Aseprite file, and what composing it would cost.
#include "formats/aseprite/sprite.h"

#include "base/compare.h"
#include <math.h>
#include <stdlib.h>

enum {
    FRAME_HEADER_BYTES = 16,
    CHUNK_HEADER_BYTES = 6,
    FRAME_MAGIC = 0xF1FA,
    // A linked cel takes a few bytes of the file and can cover the frame, so the work needs a bound of its own.
    BLENDS_PER_LIMIT_BYTE = 4,
};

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

static bool read_frame(trp_ase_sprite *sprite, trp_cursor *file) {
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
    const trp_ase_frame frame = {(milliseconds != 0 ? milliseconds : sprite->header.milliseconds) / 1000.0,
                                 index > 0 ? sprite->frames.items[index - 1].palette : NULL};
    if (!TRP_APPEND(place.loader, sprite->frames, frame)) {
        return false;
    }
    read_chunks(sprite, &place, &body, count != 0 ? count : old_count);
    const trp_ase_frame *read = &sprite->frames.items[index];
    if (sprite->header.pixel_bytes == TRP_ASE_INDEXED && read->palette == NULL) {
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

trp_frame_grid trp_ase_grid(const trp_ase_sprite *sprite) {
    return (trp_frame_grid){trp_ase_frame_size(&sprite->header), sprite->frames.count};
}

static void check_cost(const trp_ase_sprite *sprite) {
    const trp_limits *limits = &sprite->place->loader->options.read.limits;
    const double area = (double)sprite->header.size.width * sprite->header.size.height;
    double blends = 0;
    uint32_t canvases = 0;
    for (size_t i = 0; sprite->header.groups_apart && i < sprite->layers.count; i++) {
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
            blends += fmin(size.width, sprite->header.size.width) * fmin(size.height, sprite->header.size.height);
        }
    }
    const double bytes = (double)sprite->unpacked_bytes + canvases * area * sizeof(trp_rgba);
    if (!trp_place_check(sprite->place, trp_frame_grid_check(trp_ase_grid(sprite), limits))) {
        return;
    }
    if (bytes > (double)limits->file_bytes) {
        trp_report(sprite->place, TRP_ERROR_LIMIT, "unpacks to %.0f bytes, over the limit file_bytes of %zu", bytes,
                   limits->file_bytes);
    } else if (blends > (double)limits->file_bytes * BLENDS_PER_LIMIT_BYTE) {
        trp_report(sprite->place, TRP_ERROR_LIMIT,
                   "has %.0f pixels to blend, over %d times the limit file_bytes of %zu", blends, BLENDS_PER_LIMIT_BYTE,
                   limits->file_bytes);
    }
}

bool trp_ase_parse(const trp_place *place, trp_bytes file, size_t most_frames, trp_ase_sprite *sprite) {
    *sprite = (trp_ase_sprite){place};
    trp_cursor cursor = trp_cursor_over(file);
    bool going = trp_place_check(place, trp_ase_read_header(&cursor, &sprite->header));
    while (going && sprite->frames.count < sprite->header.frame_count) {
        going = read_frame(sprite, &cursor);
    }
    if (going) {
        sprite->frames.count = TRP_MIN(sprite->frames.count, most_frames);
        find_tilesets(sprite);
        check_cost(sprite);
    }
    return place->loader->result == TRP_OK;
}
