#include "formats/tiled/show.h"

#include "base/rect.h"
#include "formats/tiled/bounds.h"
#include "formats/tiled/images.h"
#include "formats/tiled/lookup.h"
#include "tiles/kinds.h"
#include <math.h>

typedef struct stage {
    trp_tiled_map *map;
    const trp_tiled_layer *layer;
    trp_layer_number number;
    trp_actor_desc common;   ///< What the layer's actors share.
    trp_tiled_extent bounds; ///< Of the whole picture, from the map's origin.
    const trp_kept_tiles *tiles;
} stage;

// A row or column of the copies of a repeating image.
typedef struct run {
    double start, count;
} run;

static const trp_tiled_tile *tile_of(const stage *on, trp_tiled_stamp stamp) {
    return on->map->stock->frames.items[stamp & TRP_TILE_NUMBER];
}

static trp_actor_desc actor_of(const stage *on, const trp_tiled_tile *tile) {
    trp_actor_desc actor = on->common;
    tile = on->layer->unsupported_blend != NULL ? on->layer->refusal : tile;
    if (tile == NULL) {
        actor.sheet = NULL;
    } else if (tile->has_clip) {
        actor.clip = tile->name;
    } else {
        actor.source = (trp_source){actor.sheet, .index = tile->frame};
    }
    return actor;
}

// An actor that shows the stamp in a box of `size` whose bottom left is at the origin.
static trp_actor_desc actor_in_box(const stage *on, trp_tiled_stamp stamp, trp_vec2 size) {
    const trp_tiled_tile *tile = tile_of(on, stamp);
    const trp_tileset *tileset = tile->tileset;
    trp_actor_desc actor = actor_of(on, tile);
    if (size.x != (float)tile->rect.width || size.y != (float)tile->rect.height || tile->steps_vary) {
        actor.size = size;
        actor.fit = tileset->fit;
    }
    const trp_vec2 upright =
        trp_tile_orient(&actor, stamp, on->map->grid.orientation) ? (trp_vec2){size.y, size.x} : size;
    const trp_vec2 offset = trp_tiled_scaled_offset(tileset->offset, tileset->fit, tile->rect, size);
    actor.position = (trp_vec2){upright.x / 2 + offset.x, -upright.y / 2 + offset.y};
    return actor;
}

static void show_cells(const stage *on) {
    trp_tiled_map *map = on->map;
    const trp_tiled_layer *layer = on->layer;
    const trp_tilemap_desc desc = {
        .grid = map->grid,
        .cells = trp_rect_union(map->infinite ? TRP_DEFAULT_CELLS : trp_tiled_extent_rect(trp_tiled_cell_bounds(map)),
                                layer->area),
        .tint = layer->tint,
        .blend = layer->blend,
        .filter = on->common.filter,
    };
    trp_tiled_keep_layer(map, on->tiles, layer);
    trp_builder_add_tilemap(map->builder, on->number, desc, layer->cells, layer->node);
}

// On exactly half a pixel Tiled rounds up, and the device down.
static float nudge_of(float edge) {
    return fabsf(edge - floorf(edge) - 0.5F) < 1e-4F ? 1.0F / 128 : 0;
}

// How far to move a box of `size`, whose middle is at `center` from the object's position. Both that and the result are
// in the object's own, turned, axes.
static trp_vec2 nudge_object(const stage *on, const trp_node *node, trp_vec2 center, trp_vec2 size) {
    const float cosine = cosf(node->rotation);
    const float sine = sinf(node->rotation);
    const trp_vec2 corner = {center.x - size.x / 2, center.y - size.y / 2};
    const trp_vec2 offset = on->layer->desc.offset;
    const trp_vec2 nudge = {nudge_of(offset.x + node->position.x + cosine * corner.x - sine * corner.y),
                            nudge_of(offset.y + node->position.y + sine * corner.x + cosine * corner.y)};
    return (trp_vec2){cosine * nudge.x + sine * nudge.y, cosine * nudge.y - sine * nudge.x};
}

// The actor's position and pivot are the object's, so that the host moves and turns it as the editor does.
static void show_sprite(const stage *on, const trp_tiled_sprite *sprite) {
    const trp_node *node = sprite->node;
    const trp_vec2 size = {fmaxf(fabsf(node->size.x), 1e-6F), fmaxf(fabsf(node->size.y), 1e-6F)};
    const trp_tileset *tileset = tile_of(on, sprite->stamp)->tileset;
    const trp_vec2 usual = {on->map->grid.orientation == TRP_ORIENTATION_ISOMETRIC ? 0.5F : 0, 1};
    const trp_vec2 alignment = tileset->has_alignment ? tileset->alignment : usual;
    trp_actor_desc actor = actor_in_box(on, sprite->stamp, size);
    trp_vec2 center = {actor.position.x - alignment.x * size.x, actor.position.y + (1 - alignment.y) * size.y};
    const trp_vec2 nudge = nudge_object(on, node, center, size);
    center = (trp_vec2){center.x + nudge.x, center.y + nudge.y};
    const float cosine = cosf(actor.rotation);
    const float sine = sinf(actor.rotation);
    actor.has_pivot = true;
    actor.pivot = (trp_vec2){0.5F - actor.scale.x * (cosine * center.x + sine * center.y) / size.x,
                             0.5F - actor.scale.y * (cosine * center.y - sine * center.x) / size.y};
    actor.position = node->position;
    actor.rotation += node->rotation;
    actor.opacity = sprite->opacity;
    actor.visible = sprite->visible;
    trp_builder_add_actor(on->map->builder, on->number, &actor, node);
}

// The copies that any view within `low` to `high` can see: those at its two ends, and those of the widest view.
static run run_of(double low, double high, double offset, double parallax, double side) {
    const double middle = (low + high) / 2 * parallax;
    const double half = (high - low) / 2;
    const double first = fmin(fmin(low * parallax, high * parallax), middle - half) - offset;
    const double last = fmax(fmax(low * parallax, high * parallax), middle + half) - offset;
    return (run){floor(first / side) * side, ceil(last / side) - floor(first / side)};
}

static void show_picture(const stage *on, const trp_layer_desc *desc) {
    const trp_tiled_layer *layer = on->layer;
    const trp_size size = layer->picture->image->size;
    const trp_tiled_extent *bounds = &on->bounds;
    const run columns = layer->repeats_x
                            ? run_of(bounds->left, bounds->right, desc->offset.x, desc->parallax.x, size.width)
                            : (run){0, 1};
    const run rows = layer->repeats_y
                         ? run_of(bounds->top, bounds->bottom, desc->offset.y, desc->parallax.y, size.height)
                         : (run){0, 1};
    const uint32_t most = on->map->loader->options.read.limits.actors;
    if (fmax(columns.count, 1) * fmax(rows.count, 1) > most) {
        trp_report(&on->map->document->place, TRP_ERROR_LIMIT,
                   "the image of layer \"%.200s\" repeats %.0f x %.0f times, over the limit actors of %u",
                   layer->node->name, columns.count, rows.count, most);
        return;
    }
    trp_actor_desc actor = actor_of(on, layer->picture);
    for (uint32_t row = 0; row < rows.count; row++) {
        for (uint32_t column = 0; column < columns.count; column++) {
            actor.position = (trp_vec2){(float)(columns.start + (column + 0.5) * size.width),
                                        (float)(rows.start + (row + 0.5) * size.height)};
            trp_builder_add_actor(on->map->builder, on->number, &actor, layer->node);
        }
    }
}

// A layer lies where it was drawn when the middle of the view is on the parallax origin.
static float offset_of(float offset, float parallax, float origin) {
    return offset + nudge_of(offset) - (1 - parallax) * origin;
}

static void show_layer(stage *on, const trp_tiled_layer *layer) {
    trp_layer_desc desc = layer->desc;
    desc.offset = (trp_vec2){offset_of(desc.offset.x, desc.parallax.x, on->map->parallax_origin.x),
                             offset_of(desc.offset.y, desc.parallax.y, on->map->parallax_origin.y)};
    on->layer = layer;
    // The map's position moves its parallax origin too.
    trp_layer_desc placed = desc;
    placed.offset.x += on->map->node->position.x * desc.parallax.x;
    placed.offset.y += on->map->node->position.y * desc.parallax.y;
    on->number = trp_builder_add_layer(on->map->builder, layer->node, placed);
    on->common.tint = layer->tint;
    on->common.blend = layer->blend;
    if (layer->cells != NULL) {
        show_cells(on);
    }
    for (size_t i = 0; i < layer->sprites.count; i++) {
        show_sprite(on, &layer->sprites.items[i]);
    }
    if (layer->picture != NULL) {
        show_picture(on, &desc);
    }
}

// Gives the map its size, and widens `whole` to hold it. False after an error.
static bool add_bounds(const trp_tiled_map *map, trp_tiled_extent *whole) {
    const trp_tiled_extent own = trp_tiled_bounds(map);
    const trp_vec2 at = map->node->position;
    map->node->size = (trp_vec2){(float)(own.right - own.left), (float)(own.bottom - own.top)};
    *whole = (trp_tiled_extent){fmin(whole->left, own.left + at.x), fmin(whole->top, own.top + at.y),
                                fmax(whole->right, own.right + at.x), fmax(whole->bottom, own.bottom + at.y)};
    if (!trp_tiled_extent_is_within_reach(own) || !trp_tiled_extent_is_within_reach(*whole) ||
        (map->painted.width > 0 && !trp_lattice_is_within_reach(&map->grid, map->painted))) {
        trp_report(&map->document->place, TRP_ERROR_LIMIT, "reaches more than %d pixels from %s origin", TRP_TILE_REACH,
                   map->node->parent != NULL ? "the world's" : "its");
        return false;
    }
    return true;
}

static trp_framing framing_of(const trp_tiled_map *first, trp_tiled_extent bounds) {
    const trp_size size = {(int32_t)(bounds.right - bounds.left), (int32_t)(bounds.bottom - bounds.top)};
    return (trp_framing){
        .size = size,
        .center = {(float)(bounds.left + bounds.right) / 2, (float)(bounds.top + bounds.bottom) / 2},
        .bounds = {(float)bounds.left, (float)bounds.top, (float)size.width, (float)size.height},
        .cells = trp_tiled_extent_rect(trp_tiled_cell_bounds(first)),
        .grid = first->grid,
        .background = first->node->parent == NULL ? first->background : (trp_rgba){0},
    };
}

void trp_tiled_show(trp_tiled_map *maps, size_t count) {
    trp_builder *builder = maps->builder;
    trp_tiled_extent whole = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        if (!add_bounds(&maps[i], &whole)) {
            return;
        }
    }
    builder->framing = framing_of(maps, whole);
    trp_actor_desc common = trp_actor_desc_default();
    common.sheet = trp_tiled_create_sheet(maps);
    common.filter = trp_builder_filter(builder, false, TRP_FILTER_NEAREST);
    const trp_kept_tiles *tiles = trp_tiled_keep_tiles(builder, maps->stock, common.sheet);
    for (trp_tiled_map *map = maps; map < maps + count; map++) {
        const trp_vec2 at = map->node->position;
        const trp_tiled_extent bounds = {whole.left - at.x, whole.top - at.y, whole.right - at.x, whole.bottom - at.y};
        stage on = {map, .common = common, .bounds = bounds, .tiles = trp_tiled_keep_gids(map, tiles)};
        for (size_t i = 0; i < map->layers.count && !trp_builder_failed(builder); i++) {
            show_layer(&on, &map->layers.items[i]);
        }
    }
}
