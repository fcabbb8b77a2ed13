// The chunks of an Aseprite file, as docs/ase-file-specs.md in Aseprite's repository lays them out.
#include "base/compare.h"
#include "formats/aseprite/palette.h"
#include "formats/aseprite/sprite.h"
#include <stdlib.h>

enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,
};

enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP };
enum { TILESET_EXTERNAL = 1, TILESET_EMBEDDED = 2, TILESET_ZERO_IS_EMPTY = 4 };
enum { SLICE_HAS_CENTER = 1, SLICE_HAS_PIVOT = 2 };

// Deflate packs at most this many bytes into one.
enum { MOST_COMPRESSION = 1032 };

static const char *take_name(trp_loader *loader, trp_cursor *chunk) {
    const trp_bytes text = trp_take(chunk, trp_take_u16(chunk));
    const char *name = trp_loader_copy(loader, text.data, text.size);
    return name != NULL ? name : "";
}

// Layers are listed from the bottom, each group before what it holds.
static void place_in_group(const trp_ase_sprite *sprite, const trp_place *place, trp_ase_layer *layer) {
    uint32_t group = (uint32_t)sprite->layers.count;
    while (group > 0 && sprite->layers.items[group - 1].depth >= layer->depth) {
        group = sprite->layers.items[group - 1].group;
    }
    const trp_ase_layer *around = group > 0 ? &sprite->layers.items[group - 1] : NULL;
    const uint32_t most = place->loader->options.read.limits.nesting;
    layer->group = group;
    layer->shown &= around == NULL || around->shown;
    layer->fault = around != NULL ? around->fault : NULL;
    if (layer->depth > most) {
        trp_report(place, TRP_ERROR_LIMIT, "is nested deeper than the limit nesting of %u", most);
    } else if (around != NULL ? around->kind != TRP_ASE_GROUP || around->depth + 1 != layer->depth : layer->depth > 0) {
        trp_complain(place, "is in a group that the file lacks");
    }
}

static void read_layer(trp_ase_sprite *sprite, trp_cursor *chunk) {
    trp_place place = trp_place_item(sprite->place, "layers", sprite->layers.count);
    const uint16_t flags = trp_take_u16(chunk);
    const uint16_t kind = trp_take_u16(chunk);
    trp_ase_layer layer = {.kind = (trp_ase_layer_kind)kind, .depth = trp_take_u16(chunk)};
    trp_take(chunk, 4);
    const uint16_t mode = trp_take_u16(chunk);
    const uint8_t opacity = trp_take_u8(chunk);
    trp_take(chunk, 3);
    layer.name = place.name = take_name(place.loader, chunk);
    layer.tileset_id = kind == TRP_ASE_TILEMAP_LAYER ? trp_take_u32(chunk) : 0;
    layer.shown = (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE;
    layer.background = (flags & LAYER_BACKGROUND) != 0;
    place_in_group(sprite, &place, &layer);
    const bool blends = layer.shown && !layer.background && (kind != TRP_ASE_GROUP || sprite->header.groups_apart);
    if (layer.shown && kind > TRP_ASE_TILEMAP_LAYER) {
        layer.fault = trp_report_fault(&place, "a layer of type %u is not supported" TRP_ASE_SO_FAILS, kind);
    } else if (blends && mode > TRP_ASE_DIVIDE) {
        layer.fault = trp_report_fault(&place, "the blend mode %u is not supported" TRP_ASE_SO_FAILS, mode);
    }
    layer.mode = blends && mode <= TRP_ASE_DIVIDE ? (trp_ase_mode)mode : TRP_ASE_NORMAL;
    layer.opacity = blends && sprite->header.has_layer_opacity ? opacity : 255;
    TRP_APPEND(place.loader, sprite->layers, layer);
}

// Keeps a bitmap whose size and bytes have been read, unless those bytes cannot be enough.
static trp_ase_bitmap *keep_bitmap(trp_ase_sprite *sprite, const trp_place *place, trp_ase_bitmap bitmap, bool raw) {
    const uint64_t size = (uint64_t)bitmap.width * (uint64_t)bitmap.height * bitmap.element;
    if (size / (raw ? 1 : MOST_COMPRESSION) > bitmap.packed.size) {
        trp_complain(place, "is cut short: %zu bytes cannot hold %d x %d", bitmap.packed.size, bitmap.width,
                     bitmap.height);
        return NULL;
    }
    bitmap.unpacked = raw ? bitmap.packed.data : NULL;
    sprite->unpacked_bytes += raw ? 0 : size;
    return (void *)trp_loader_copy(place->loader, &bitmap, sizeof bitmap);
}

static trp_ase_bitmap *read_cel_bitmap(trp_ase_sprite *sprite, const trp_place *place, uint16_t kind,
                                       trp_cursor *chunk) {
    trp_ase_bitmap bitmap = {.element = sprite->header.pixel_bytes, .is_tilemap = kind == CEL_TILEMAP};
    bitmap.width = trp_take_u16(chunk);
    bitmap.height = trp_take_u16(chunk);
    if (bitmap.is_tilemap) {
        const uint16_t bits = trp_take_u16(chunk);
        if (bits != 8 && bits != 16 && bits != 32) {
            trp_complain(place, "has %u bits a tile, where Aseprite writes 8, 16 or 32", bits);
            return NULL;
        }
        bitmap.element = bits / 8;
        bitmap.tile_mask = trp_take_u32(chunk);
        bitmap.x_flip = trp_take_u32(chunk);
        bitmap.y_flip = trp_take_u32(chunk);
        bitmap.diagonal_flip = trp_take_u32(chunk);
        trp_take(chunk, 10);
    }
    bitmap.packed = trp_take(chunk, chunk->left);
    return bitmap.width > 0 && bitmap.height > 0 ? keep_bitmap(sprite, place, bitmap, kind == CEL_RAW) : NULL;
}

int trp_ase_compare_cels(const void *first, const void *second) {
    return TRP_COMPARE(((const trp_ase_cel *)first)->layer, ((const trp_ase_cel *)second)->layer);
}

static trp_ase_bitmap *find_linked(const trp_ase_sprite *sprite, const trp_place *place, const trp_ase_cel *cel,
                                   uint16_t index) {
    const trp_ase_frame *frame = index + 1U < sprite->frames.count ? &sprite->frames.items[index] : NULL;
    const trp_ase_cel *found =
        frame != NULL && frame->cels.count > 0
            ? bsearch(cel, frame->cels.items, frame->cels.count, sizeof *cel, trp_ase_compare_cels)
            : NULL;
    if (found == NULL) {
        trp_warn(place, "links to a cel in frame %u that is not there, so it is left out", index);
    }
    return found != NULL ? found->bitmap : NULL;
}

static void read_cel(trp_ase_sprite *sprite, const trp_place *place, trp_cursor *chunk) {
    trp_ase_cel cel = {trp_take_u16(chunk)};
    cel.corner.x = trp_take_i16(chunk);
    cel.corner.y = trp_take_i16(chunk);
    cel.opacity = trp_take_u8(chunk);
    const uint16_t kind = trp_take_u16(chunk);
    cel.z_index = trp_take_i16(chunk);
    trp_take(chunk, 5);
    const trp_ase_layer *layer = cel.layer < sprite->layers.count ? &sprite->layers.items[cel.layer] : NULL;
    if (layer == NULL || layer->kind == TRP_ASE_GROUP || (kind == CEL_TILEMAP && layer->kind == TRP_ASE_IMAGE_LAYER)) {
        trp_complain(place, "is a cel for layer %u, which is missing or of another kind", cel.layer);
        return;
    }
    if (!layer->shown) {
        return;
    }
    trp_ase_frame *frame = trp_ase_last_frame(sprite);
    if (layer->fault != NULL || kind > CEL_TILEMAP) {
        frame->fault =
            layer->fault != NULL
                ? layer->fault
                : trp_report_fault(place, "a cel of type %u, in layer \"%.200s\", is not supported" TRP_ASE_SO_FAILS,
                                   kind, layer->name);
        return;
    }
    cel.bitmap = kind == CEL_LINKED ? find_linked(sprite, place, &cel, trp_take_u16(chunk))
                                    : read_cel_bitmap(sprite, place, kind, chunk);
    if (cel.bitmap != NULL) {
        TRP_APPEND(place->loader, frame->cels, cel);
    }
}

static void read_tileset(trp_ase_sprite *sprite, const trp_place *place, trp_cursor *chunk) {
    trp_ase_tileset tileset = {trp_take_u32(chunk)};
    const uint32_t flags = trp_take_u32(chunk);
    tileset.zero_is_empty = (flags & TILESET_ZERO_IS_EMPTY) != 0;
    tileset.tile_count = trp_take_u32(chunk);
    tileset.tile.width = trp_take_u16(chunk);
    tileset.tile.height = trp_take_u16(chunk);
    trp_take(chunk, 16);
    trp_take(chunk, trp_take_u16(chunk));
    trp_take(chunk, (flags & TILESET_EXTERNAL) != 0 ? 8 : 0);
    const int64_t height = (int64_t)tileset.tile.height * tileset.tile_count;
    if (tileset.tile.width == 0 || tileset.tile.height == 0 || height > INT32_MAX) {
        trp_complain(place, "a tileset cannot have %u tiles of %d x %d", tileset.tile_count, tileset.tile.width,
                     tileset.tile.height);
    } else if ((flags & TILESET_EMBEDDED) != 0) {
        const trp_bytes packed = trp_take(chunk, trp_take_u32(chunk));
        const trp_ase_bitmap tiles = {tileset.tile.width, (int32_t)height, sprite->header.pixel_bytes, packed};
        tileset.bitmap = keep_bitmap(sprite, place, tiles, false);
    }
    TRP_APPEND(place->loader, sprite->tilesets, tileset);
}

static void read_tags(trp_ase_sprite *sprite, trp_cursor *chunk) {
    const uint16_t count = trp_take_u16(chunk);
    trp_take(chunk, 8);
    for (size_t i = 0; i < count && !chunk->overran; i++) {
        trp_tag tag = {trp_place_item(sprite->place, "tags", sprite->tags.count)};
        tag.from = trp_take_u16(chunk);
        tag.to = trp_take_u16(chunk);
        const uint8_t direction = trp_take_u8(chunk);
        tag.repeat = trp_take_u16(chunk);
        trp_take(chunk, 10);
        tag.place.name = take_name(tag.place.loader, chunk);
        if (direction < TRP_DIRECTION_COUNT) {
            tag.direction = (trp_direction)direction;
        } else {
            trp_warn(&tag.place, "the direction %u is unknown, so it plays forward", direction);
        }
        TRP_APPEND(tag.place.loader, sprite->tags, tag);
    }
}

static trp_point take_point(trp_cursor *chunk) {
    const int32_t x = trp_take_i32(chunk);
    return (trp_point){x, trp_take_i32(chunk)};
}

static trp_rect take_rect(trp_cursor *chunk) {
    const trp_point corner = take_point(chunk);
    const trp_point size = take_point(chunk);
    return (trp_rect){corner.x, corner.y, size.x, size.y};
}

static void read_slice(trp_ase_sprite *sprite, trp_loader *loader, trp_cursor *chunk) {
    const uint32_t count = trp_take_u32(chunk);
    const uint32_t flags = trp_take_u32(chunk);
    trp_take(chunk, 4);
    trp_ase_slice slice = {take_name(loader, chunk)};
    for (uint32_t i = 0; i < count && !chunk->overran; i++) {
        trp_slice_key key = {trp_take_u32(chunk), .has_pivot = (flags & SLICE_HAS_PIVOT) != 0};
        key.bounds = take_rect(chunk);
        key.center = (flags & SLICE_HAS_CENTER) != 0 ? take_rect(chunk) : key.center;
        key.pivot = key.has_pivot ? take_point(chunk) : key.pivot;
        TRP_APPEND(loader, slice.keys, key);
    }
    TRP_APPEND(loader, sprite->slices, slice);
}

void trp_ase_read_chunk(trp_ase_sprite *sprite, const trp_place *place, uint16_t type, trp_cursor *chunk) {
    switch (type) {
    case CHUNK_OLD_PALETTE:
    case CHUNK_SIX_BIT_PALETTE:
        trp_ase_read_old_palette(sprite, chunk, type == CHUNK_SIX_BIT_PALETTE);
        break;
    case CHUNK_PALETTE:
        trp_ase_read_palette(sprite, chunk);
        break;
    case CHUNK_LAYER:
        read_layer(sprite, chunk);
        break;
    case CHUNK_CEL:
        read_cel(sprite, place, chunk);
        break;
    case CHUNK_TILESET:
        read_tileset(sprite, place, chunk);
        break;
    case CHUNK_TAGS:
        read_tags(sprite, chunk);
        break;
    case CHUNK_SLICE:
        read_slice(sprite, place->loader, chunk);
        break;
    default:
        break;
    }
}
