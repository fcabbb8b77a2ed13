#include "tiles/painting.h"

#include "base/bits.h"
#include "base/radix.h"
#include "base/rect.h"
#include "cache/outline.h"
#include <string.h>

enum { CHANNELS = 4 };

static void place_brush(const trp_quad *quad, trp_brush *brush) {
    const trp_vec2 across = quad->across;
    const trp_vec2 down = quad->down;
    const float area = across.x * down.y - across.y * down.x;
    const trp_vec2 right = {across.x * (float)brush->size.width, across.y * (float)brush->size.width};
    const trp_vec2 below = {down.x * (float)brush->size.height, down.y * (float)brush->size.height};
    const trp_vec2 origin = trp_quad_point(quad, quad->frame->corner.x, quad->frame->corner.y);
    brush->origin = origin;
    brush->to_texels = (trp_gpu_basis){down.y / area, -across.y / area, -down.x / area, across.x / area};
    brush->box = (trp_bounds){
        origin.x + fminf(right.x, 0) + fminf(below.x, 0), origin.y + fminf(right.y, 0) + fminf(below.y, 0),
        origin.x + fmaxf(right.x, 0) + fmaxf(below.x, 0), origin.y + fmaxf(right.y, 0) + fmaxf(below.y, 0)};
}

// All but the mean. The brush has been zeroed, padding and all.
static void aim_brush(const trp_scene *scene, uint32_t model, trp_brush *brush) {
    static const trp_gpu_mapping unmoved = {{1, 0, 0, 1}};
    const trp_streams streams = trp_scene_streams(scene);
    trp_instance instance = trp_instance_of(&streams, TRP_FEATURE_TRANSFORMED, 0, model);
    instance.look.steps_and_layer = 1;
    const trp_quad quad = trp_quad_of(&streams, TRP_FEATURE_TRANSFORMED, &unmoved, &instance);
    const trp_crop *crop = scene->bindings.table.crops.items[quad.frame_index];
    if (crop == NULL || quad.frame->width == 0) {
        return;
    }
    const trp_turn turn = (trp_turn)quad.frame->turn;
    brush->size = (trp_size){quad.frame->width, quad.frame->height};
    brush->texels = trp_crop_texel(crop, turn, 0, 0);
    brush->across = trp_crop_texel(crop, turn, brush->size.width > 1, 0) - brush->texels;
    brush->down = trp_crop_texel(crop, turn, 0, brush->size.height > 1) - brush->texels;
    brush->pixel_version = crop->entry->pixel_version;
    brush->opacity = instance.look.opacity;
    place_brush(&quad, brush);
}

// Whether a tile lies in its own cell at all.
static bool is_at_home(const trp_tile_grid *grid, const trp_brush *brush) {
    const trp_bounds box = brush->box;
    return box.left < (float)grid->cell.width && box.right > 0 && box.top < 0 && box.bottom > (float)-grid->cell.height;
}

static void mix_brush(const trp_tile_grid *grid, trp_brush *brush) {
    uint64_t sums[CHANNELS] = {0};
    for (int32_t y = 0; y < brush->size.height; y++) {
        for (int32_t x = 0; x < brush->size.width; x++) {
            for (int i = 0; i < CHANNELS; i++) {
                sums[i] += brush->texels[y * brush->down + x * brush->across + i];
            }
        }
    }
    const trp_gpu_basis to = brush->to_texels;
    const trp_vec2 brick = trp_lattice_brick(grid);
    const double texels =
        fmax(fabs((double)to.a * to.d - (double)to.b * to.c) * brick.x * brick.y, (double)sums[3] / 255);
    for (int i = 0; i < CHANNELS && texels > 0 && is_at_home(grid, brush); i++) {
        brush->mean[i] = (float)((double)sums[i] / texels * brush->opacity / 255);
    }
}

trp_result trp_brushes_update(const trp_scene *scene, trp_tilemap_state *map, bool *changed) {
    trp_overview *overview = &map->overview;
    if (overview->checked_at == map->measured_at) {
        return TRP_OK;
    }
    TRP_TRY(TRP_RESERVE(scene->allocator, overview->brushes, map->kinds.count));
    for (size_t i = 0; i < map->kinds.count; i++) {
        trp_brush brush;
        memset(&brush, 0, sizeof brush);
        if (i > 0) {
            aim_brush(scene, map->kinds.items[i].model, &brush);
        }
        const void *old = &overview->brushes.items[i];
        if (i >= overview->brushes.count || memcmp(old, (const void *)&brush, offsetof(trp_brush, mean)) != 0) {
            *changed |= i < overview->brushes.count;
            mix_brush(&map->desc.grid, &brush);
            memcpy(&overview->brushes.items[i], &brush, sizeof brush);
        }
    }
    overview->brushes.count = map->kinds.count;
    overview->checked_at = map->measured_at;
    return TRP_OK;
}

typedef struct painter {
    const trp_tilemap_state *map;
    const trp_brush *brushes;
    trp_easel easel;
    bool averages; ///< A cell fits in a texel.
    trp_rect cells;
    trp_vec2 brick, to_brick; ///< In texels: its size, and its top left from a cell's corner.
    float *sums;              ///< Of the easel's texels, with a border of one all round.
} painter;

/// How a length of at most one texel is shared between two neighbours.
typedef struct share {
    int32_t first;
    float weights[2];
} share;

// `start` counts from the border, and is not negative.
static TRP_INLINE share share_of(float start, float length) {
    const int32_t first = (int32_t)start;
    const float inside = TRP_MIN((float)(first + 1) - start, length);
    return (share){first, {inside / length, 1 - inside / length}};
}

static TRP_INLINE void add_color(float *restrict sum, const float *restrict color, float weight) {
    for (int i = 0; i < CHANNELS; i++) {
        sum[i] += color[i] * weight;
    }
}

// Bricks cover the plane once, so opaque tiles leave no seam.
static TRP_INLINE void spread(const painter *with, trp_vec2 corner, const trp_brush *brush) {
    const trp_size size = with->easel.size;
    const float scale = 1 / with->easel.texel;
    const trp_vec2 start = {corner.x * scale + with->to_brick.x + 1, corner.y * scale + with->to_brick.y + 1};
    if (!(start.x >= 0 && start.y >= 0 && start.x < (float)size.width + 1 && start.y < (float)size.height + 1)) {
        return;
    }
    const share across = share_of(start.x, with->brick.x);
    const share down = share_of(start.y, with->brick.y);
    float *sum = with->sums + (ptrdiff_t)(down.first * (size.width + 2) + across.first) * CHANNELS;
    for (int y = 0; y < 2 && down.weights[y] > 0; y++, sum += (ptrdiff_t)(size.width + 2) * CHANNELS) {
        add_color(sum, brush->mean, across.weights[0] * down.weights[y]);
        add_color(sum + CHANNELS, brush->mean, across.weights[1] * down.weights[y]);
    }
}

static void store_means(const painter *with) {
    const trp_size size = with->easel.size;
    const float area = with->brick.x * with->brick.y;
    uint8_t *byte = with->easel.rgba;
    for (int32_t y = 0; y < size.height; y++) {
        const float *sums = with->sums + (ptrdiff_t)((y + 1) * (size.width + 2) + 1) * CHANNELS;
        for (int32_t i = 0; i < size.width * CHANNELS; i++) {
            *byte++ = (uint8_t)TRP_MIN(sums[i] * area + 0.5F, 255);
        }
    }
}

static TRP_INLINE void blend(uint8_t *under, const uint8_t *texel, uint32_t opacity) {
    if ((texel[3] & opacity) == UINT8_MAX) {
        memcpy(under, texel, CHANNELS);
        return;
    }
    const uint32_t left = 255 * 255 - texel[3] * opacity;
    for (int i = 0; i < CHANNELS; i++) {
        under[i] = (uint8_t)TRP_MIN((texel[i] * opacity * 255 + under[i] * left + 255 * 255 / 2) / (255 * 255), 255);
    }
}

// The first texel whose middle is not before an edge.
static TRP_INLINE int32_t texel_from(float edge, float scale, int32_t count) {
    const float middle = edge * scale - 0.5F;
    return middle > 0 ? (middle < (float)count ? (int32_t)middle + ((float)(int32_t)middle < middle) : count) : 0;
}

static void stamp(const painter *with, trp_stroke stroke) {
    const trp_brush brush = with->brushes[stroke.kind];
    const trp_easel easel = with->easel;
    const float scale = 1 / easel.texel;
    // As on a device, a sample that falls on an edge takes what is to the right of it and below.
    const trp_vec2 corner = {stroke.corner.x - TRP_TIE_SLACK, stroke.corner.y - TRP_TIE_SLACK};
    const int32_t left = texel_from(stroke.corner.x + brush.box.left, scale, easel.size.width);
    const int32_t right = texel_from(stroke.corner.x + brush.box.right, scale, easel.size.width);
    const int32_t bottom = texel_from(stroke.corner.y + brush.box.bottom, scale, easel.size.height);
    for (int32_t y = texel_from(stroke.corner.y + brush.box.top, scale, easel.size.height); y < bottom; y++) {
        uint8_t *row = easel.rgba + (ptrdiff_t)y * easel.size.width * CHANNELS;
        const float below = ((float)y + 0.5F) * easel.texel - corner.y - brush.origin.y;
        for (int32_t x = left; x < right; x++) {
            const float beside = ((float)x + 0.5F) * easel.texel - corner.x - brush.origin.x;
            const trp_vec2 at = trp_basis_apply(brush.to_texels, (trp_vec2){beside, below});
            if (at.x >= 0 && at.y >= 0 && at.x < (float)brush.size.width && at.y < (float)brush.size.height) {
                blend(row + (ptrdiff_t)x * CHANNELS,
                      brush.texels + (int32_t)at.y * brush.down + (int32_t)at.x * brush.across, brush.opacity);
            }
        }
    }
}

// A tile that is larger than a texel, or lies elsewhere, is more than its cell's mean can show.
static TRP_INLINE bool needs_stamping(const painter *with, const trp_brush *brush) {
    const trp_bounds box = brush->box;
    return brush->texels != NULL &&
           (!with->averages || box.right - box.left > with->easel.texel || box.bottom - box.top > with->easel.texel ||
            !is_at_home(&with->map->desc.grid, brush));
}

// Spreads the chunk's means, and lists its strokes with their keys, for which there is room.
static void visit_chunk(trp_scene *scene, const painter *with, const trp_tile_chunk *chunk) {
    const trp_tile_grid *grid = &with->map->desc.grid;
    const trp_rect part = trp_rect_overlap(trp_chunk_area(chunk), with->cells);
    trp_tiles *tiles = scene->tiles;
    for (int32_t y = 0; y < part.height; y++) {
        trp_point cell = {part.x, part.y + y};
        const uint32_t *kinds = &chunk->kinds[trp_chunk_place(cell)];
        for (int32_t x = 0; x < part.width; x++, cell.x++) {
            if (!trp_cell_draws(kinds[x])) {
                continue;
            }
            const trp_vec2 in_layer = trp_lattice_corner(grid, cell);
            const trp_vec2 corner = {(float)(in_layer.x - with->easel.left), (float)(in_layer.y - with->easel.top)};
            if (with->averages) {
                spread(with, corner, &with->brushes[kinds[x]]);
            }
            if (needs_stamping(with, &with->brushes[kinds[x]])) {
                const uint64_t rank = TRP_MIN(trp_lattice_rank(grid, with->cells, cell), UINT32_MAX);
                scene->work.keys.items[tiles->strokes.count] = rank << 32 | tiles->strokes.count;
                tiles->strokes.items[tiles->strokes.count++] = (trp_stroke){corner, kinds[x]};
            }
        }
    }
}

static trp_result begin_averaging(trp_scene *scene, painter *with) {
    const trp_easel *easel = &with->easel;
    const size_t count = (size_t)(easel->size.width + 2) * (size_t)(easel->size.height + 2) * CHANNELS;
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->tiles->sums, count));
    with->sums = memset(scene->tiles->sums.items, 0, count * sizeof *with->sums);
    const trp_vec2 middle = trp_lattice_middle(&with->map->desc.grid);
    with->brick = (trp_vec2){with->brick.x / easel->texel, with->brick.y / easel->texel};
    with->to_brick =
        (trp_vec2){middle.x / easel->texel - with->brick.x / 2, middle.y / easel->texel - with->brick.y / 2};
    return TRP_OK;
}

trp_result trp_paint(trp_scene *scene, const trp_tilemap_state *map, const trp_easel *easel) {
    trp_tiles *tiles = scene->tiles;
    painter with = {map, map->overview.brushes.items, *easel, .brick = trp_lattice_brick(&map->desc.grid)};
    with.averages = with.brick.x <= easel->texel && with.brick.y <= easel->texel;
    with.cells = trp_cells_reaching(map, (trp_bounds){(float)easel->left, (float)easel->top,
                                                      (float)(easel->left + (double)easel->texel * easel->size.width),
                                                      (float)(easel->top + (double)easel->texel * easel->size.height)});
    TRP_TRY(with.averages ? begin_averaging(scene, &with) : TRP_OK);
    tiles->strokes.count = 0;
    trp_chunk_walk walk = trp_cells_walk(&map->cells, with.cells);
    for (const trp_tile_chunk *chunk = NULL; (chunk = trp_chunk_walk_next(&walk)) != NULL;) {
        TRP_TRY(TRP_RESERVE(scene->allocator, tiles->strokes, tiles->strokes.count + TRP_CHUNK_CELLS));
        TRP_TRY(TRP_RESERVE(scene->allocator, scene->work.keys, tiles->strokes.count + TRP_CHUNK_CELLS));
        visit_chunk(scene, &with, chunk);
    }
    if (with.averages) {
        store_means(&with);
    }
    const size_t count = tiles->strokes.count;
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->work.spare_keys, count));
    const uint64_t *order =
        count > 0 ? trp_radix_sort(scene->work.keys.items, scene->work.spare_keys.items, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        stamp(&with, tiles->strokes.items[(uint32_t)order[i]]);
    }
    return TRP_OK;
}
