// From an Aseprite file's cels to its frames' pixels.
#include "base/compare.h"
#include "formats/aseprite/sprite.h"
#include "formats/common/inflate.h"
#include <stdlib.h>

/// A frame's pixels, in the image or on their own.
typedef struct surface {
    trp_rgba *pixels;
    size_t stride;
} surface;

/// A cel, or with none a group that is composed apart.
typedef struct stroke {
    uint32_t group, layer;
    int32_t z_index;
    const trp_ase_cel *cel;
} stroke;

typedef struct painter {
    const trp_ase_sprite *sprite;
    trp_loader *loader;
    trp_place place; ///< Of the frame.
    const trp_ase_palette *palette;
    TRP_ARRAY(stroke) groups, strokes;
    size_t *first_strokes; ///< For each trp_ase_layer.group, where its strokes start, if it has any.
} painter;

// Takes no more than the size that the bitmap declares, however much the data holds.
static bool unpack(const painter *paint, const trp_ase_layer *layer, trp_ase_bitmap *bitmap) {
    if (bitmap->unpacked != NULL) {
        return true;
    }
    const size_t size = (size_t)bitmap->width * (size_t)bitmap->height * bitmap->element;
    uint8_t *bytes = trp_loader_allocate(paint->loader, size, 1);
    if (bytes == NULL) {
        return false;
    }
    const trp_unpacked unpacked = trp_inflate(paint->loader, bitmap->packed, bytes, size);
    if (unpacked.size != size || unpacked.ending == TRP_ENDING_DAMAGED) {
        trp_complain(&paint->place, "the compressed pixels of layer \"%.200s\" are damaged", layer->name);
        return false;
    }
    bitmap->unpacked = bytes;
    return true;
}

static trp_rgba pixel_at(const painter *paint, const trp_ase_layer *layer, const trp_ase_bitmap *bitmap, size_t x,
                         size_t y) {
    const uint8_t *bytes = bitmap->unpacked + (y * (size_t)bitmap->width + x) * bitmap->element;
    if (bitmap->element == TRP_ASE_RGBA) {
        return (trp_rgba){bytes[0], bytes[1], bytes[2], bytes[3]};
    }
    if (bitmap->element == TRP_ASE_GREY) {
        return (trp_rgba){bytes[0], bytes[0], bytes[0], bytes[1]};
    }
    const bool clear = bytes[0] == paint->sprite->header.transparent_index && !layer->background;
    return clear ? (trp_rgba){0} : paint->palette->colors[bytes[0]];
}

static trp_rgba tile_pixel_at(const painter *paint, const trp_ase_layer *layer, const trp_ase_bitmap *map, size_t x,
                              size_t y) {
    const trp_ase_tileset *tileset = layer->tileset;
    const size_t width = (size_t)tileset->tile.width;
    const size_t height = (size_t)tileset->tile.height;
    trp_cursor cell = {map->unpacked + (y / height * (size_t)map->width + x / width) * map->element, map->element};
    const uint32_t reference = trp_take_unsigned(&cell, map->element);
    const uint32_t tile = reference & map->tile_mask;
    const size_t across = (reference & map->x_flip) != 0 ? width - 1 - x % width : x % width;
    const size_t down = (reference & map->y_flip) != 0 ? height - 1 - y % height : y % height;
    const bool swapped = (reference & map->diagonal_flip) != 0;
    const size_t column = swapped ? down : across;
    const size_t row = swapped ? across : down;
    if (tile >= tileset->tile_count || (tile == 0 && tileset->zero_is_empty) || column >= width || row >= height) {
        return (trp_rgba){0};
    }
    return pixel_at(paint, layer, tileset->bitmap, column, tile * height + row);
}

static void paint_cel(const painter *paint, const trp_ase_cel *cel, surface target) {
    const trp_ase_layer *layer = &paint->sprite->layers.items[cel->layer];
    const trp_size size = trp_ase_cel_size(paint->sprite, cel);
    const bool tiled = cel->bitmap->is_tilemap;
    if (size.width == 0 || !unpack(paint, layer, cel->bitmap) ||
        (tiled && !unpack(paint, layer, layer->tileset->bitmap))) {
        return;
    }
    const uint8_t opacity = (uint8_t)trp_ase_multiply(cel->opacity, layer->opacity);
    const int32_t right = TRP_MIN(cel->corner.x + size.width, paint->sprite->header.size.width);
    const int32_t bottom = TRP_MIN(cel->corner.y + size.height, paint->sprite->header.size.height);
    for (int32_t y = TRP_MAX(cel->corner.y, 0); y < bottom; y++) {
        trp_rgba *row = target.pixels + (size_t)y * target.stride;
        for (int32_t x = TRP_MAX(cel->corner.x, 0); x < right; x++) {
            const trp_rgba above = (tiled ? tile_pixel_at : pixel_at)(
                paint, layer, cel->bitmap, (size_t)(x - cel->corner.x), (size_t)(y - cel->corner.y));
            row[x] = trp_ase_blend(layer->mode, row[x], above, opacity);
        }
    }
}

static void paint_strokes(const painter *paint, uint32_t group, surface target);

static void paint_group(const painter *paint, uint32_t index, surface target) {
    const trp_ase_layer *layer = &paint->sprite->layers.items[index];
    const size_t width = (size_t)paint->sprite->header.size.width;
    const size_t height = (size_t)paint->sprite->header.size.height;
    const trp_allocator *allocator = &paint->loader->arena.allocator;
    const surface apart = {trp_allocate_zeroed(allocator, width * height, sizeof(trp_rgba)), width};
    if (apart.pixels == NULL) {
        trp_loader_check(paint->loader, TRP_ERROR_OUT_OF_MEMORY);
        return;
    }
    paint_strokes(paint, index + 1, apart);
    for (size_t y = 0; y < height; y++) {
        trp_rgba *row = target.pixels + y * target.stride;
        for (size_t x = 0; x < width; x++) {
            row[x] = trp_ase_blend(layer->mode, row[x], apart.pixels[y * width + x], layer->opacity);
        }
    }
    trp_free(allocator, apart.pixels);
}

// A group with no strokes in this frame has a stale start, at which no stroke of its own stands.
static void paint_strokes(const painter *paint, uint32_t group, surface target) {
    for (size_t i = paint->first_strokes[group];
         i < paint->strokes.count && paint->strokes.items[i].group == group && paint->loader->result == TRP_OK; i++) {
        const stroke *next = &paint->strokes.items[i];
        if (next->cel != NULL) {
            paint_cel(paint, next->cel, target);
        } else {
            paint_group(paint, next->layer, target);
        }
    }
}

// A z-index moves a cel that many layers up, and settles ties.
static int compare_strokes(const void *first, const void *second) {
    const stroke *a = first;
    const stroke *b = second;
    const int64_t height = ((int64_t)a->layer + a->z_index) - ((int64_t)b->layer + b->z_index);
    const int64_t order = a->group != b->group ? (int64_t)a->group - b->group
                          : height != 0        ? height
                                               : a->z_index - b->z_index;
    return TRP_COMPARE(order, 0);
}

static void order_strokes(painter *paint, const trp_ase_frame *frame) {
    paint->strokes.count = 0;
    for (size_t i = 0; i < paint->groups.count; i++) {
        TRP_APPEND(paint->loader, paint->strokes, paint->groups.items[i]);
    }
    for (size_t i = 0; i < frame->cels.count; i++) {
        const trp_ase_cel *cel = &frame->cels.items[i];
        const uint32_t group = paint->sprite->header.groups_apart ? paint->sprite->layers.items[cel->layer].group : 0;
        const stroke added = {group, cel->layer, cel->z_index, cel};
        TRP_APPEND(paint->loader, paint->strokes, added);
    }
    if (paint->strokes.count > 1) {
        qsort(paint->strokes.items, paint->strokes.count, sizeof(stroke), compare_strokes);
    }
    for (size_t i = paint->strokes.count; i > 0; i--) {
        paint->first_strokes[paint->strokes.items[i - 1].group] = i - 1;
    }
}

// In place, so from the bottom right: no pixel is written over before its last use.
static void stretch(surface frame, trp_rect rect, trp_size pixel) {
    for (size_t y = (size_t)rect.height; y-- > 0;) {
        const trp_rgba *from = frame.pixels + y / (size_t)pixel.height * frame.stride;
        for (size_t x = (size_t)rect.width; x-- > 0;) {
            frame.pixels[y * frame.stride + x] = from[x / (size_t)pixel.width];
        }
    }
}

static void paint_frames(const trp_ase_sprite *sprite, surface image) {
    painter paint = {sprite, sprite->place->loader};
    paint.first_strokes = trp_loader_allocate(paint.loader, sprite->layers.count + 1, sizeof(size_t));
    for (uint32_t i = 0; sprite->header.groups_apart && i < sprite->layers.count; i++) {
        const trp_ase_layer *layer = &sprite->layers.items[i];
        const stroke group = {layer->group, i};
        if (layer->kind == TRP_ASE_GROUP && layer->shown) {
            TRP_APPEND(paint.loader, paint.groups, group);
        }
    }
    for (size_t i = 0; paint.first_strokes != NULL && i < sprite->frames.count; i++) {
        const trp_ase_frame *frame = &sprite->frames.items[i];
        const trp_rect rect = trp_frame_grid_rect(trp_ase_grid(sprite), i);
        paint.place = trp_place_item(sprite->place, "frames", i);
        paint.palette = frame->palette;
        order_strokes(&paint, frame);
        const surface target = {image.pixels + (size_t)rect.y * image.stride + rect.x, image.stride};
        paint_strokes(&paint, 0, target);
        if (sprite->header.pixel.width != sprite->header.pixel.height) {
            stretch(target, rect, sprite->header.pixel);
        }
    }
}

// A sheet marks a frame that cannot be drawn right. An image has no way to.
static bool check_first_frame(const trp_ase_sprite *sprite) {
    const char *fault = sprite->frames.items[0].fault;
    if (fault != NULL) {
        trp_report(sprite->place, TRP_ERROR_UNSUPPORTED, "%s", fault);
    }
    return fault == NULL;
}

trp_result trp_ase_compose(trp_bytes file, bool all_frames, trp_canvas *canvas) {
    const trp_load_options options = {.read = {*trp_canvas_allocator(canvas), .limits = *trp_canvas_limits(canvas)}};
    trp_loader loader;
    trp_loader_begin(&loader, &options);
    const trp_place place = {&loader, .fault = TRP_ERROR_FORMAT};
    trp_ase_sprite sprite;
    if (trp_ase_parse(&place, file, all_frames ? SIZE_MAX : 1, &sprite) && (all_frames || check_first_frame(&sprite))) {
        const trp_size size = trp_frame_grid_size(trp_ase_grid(&sprite));
        uint8_t *rgba = NULL;
        if (trp_loader_check(&loader, trp_canvas_allocate(canvas, size, &rgba))) {
            paint_frames(&sprite, (surface){(trp_rgba *)rgba, (size_t)size.width});
        }
    }
    return trp_loader_end(&loader);
}
