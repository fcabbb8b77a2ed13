#include "tiles/painting.h"

#include "base/bits.h"
#include "base/radix.h"
#include "base/rect.h"
#include "tiles/brushes.h"
#include <string.h>

typedef struct painter {
    const trp_tilemap_state *map;
    const trp_brush *brushes;
    trp_easel easel;
    trp_rect cells;
    trp_vec2 corners[TRP_CHUNK_CELLS]; ///< Of any chunk's cells, from that of its first.

    // Null and zero unless a cell fits in a texel.
    float *sums;              ///< Of the easel's texels, with a border of one all round.
    trp_vec2 brick, to_brick; ///< In texels: its size, and its top left in the sums, from a cell's corner.
} painter;

static TRP_INLINE void add_color(float *restrict sum, const float *restrict color, float weight) {
    for (int i = 0; i < TRP_CHANNELS; i++) {
        sum[i] += color[i] * weight;
    }
}

// Shares a cell's brick among the texels that it lies on. Bricks cover the plane once, so opaque tiles leave no seam.
static TRP_INLINE void spread(float *sums, trp_size size, trp_vec2 start, trp_vec2 brick, const float *color) {
    if (!(start.x >= 0 && start.y >= 0 && start.x < (float)size.width + 1 && start.y < (float)size.height + 1)) {
        return;
    }
    const trp_point first = {(int32_t)start.x, (int32_t)start.y};
    const trp_vec2 inside = {TRP_MIN((float)(first.x + 1) - start.x, brick.x),
                             TRP_MIN((float)(first.y + 1) - start.y, brick.y)};
    const ptrdiff_t stride = (ptrdiff_t)(size.width + 2) * TRP_CHANNELS;
    float *sum = sums + first.y * stride + (ptrdiff_t)first.x * TRP_CHANNELS;
    add_color(sum, color, inside.x * inside.y);
    if (inside.x < brick.x || inside.y < brick.y) {
        add_color(sum + TRP_CHANNELS, color, (brick.x - inside.x) * inside.y);
        add_color(sum + stride, color, inside.x * (brick.y - inside.y));
        add_color(sum + stride + TRP_CHANNELS, color, (brick.x - inside.x) * (brick.y - inside.y));
    }
}

// An empty cell's brush is clear, which is quicker to add than to pass over.
static void spread_chunk(const painter *with, const trp_tile_chunk *chunk, trp_vec2 first) {
    const float scale = 1 / with->easel.texel;
    const trp_vec2 start = {first.x * scale + with->to_brick.x, first.y * scale + with->to_brick.y};
    const trp_size size = with->easel.size;
    const trp_vec2 brick = with->brick;
    // In long strides, since a sum waits for the one before it in the same texel.
    for (uint32_t i = 0; i < TRP_CHUNK_CELLS; i++) {
        const uint32_t place = i * (TRP_CHUNK_CELLS / 2 + TRP_TILE_CHUNK_SIDE / 2 + 1) % TRP_CHUNK_CELLS;
        const uint32_t kind = chunk->kinds[place] < TRP_CELL_LIFTED ? chunk->kinds[place] : 0;
        const trp_vec2 at = {start.x + with->corners[place].x * scale, start.y + with->corners[place].y * scale};
        const trp_brush *brush = &with->brushes[kind];
        spread(with->sums, size, at, brick, brush->span > with->easel.texel ? brush->ground : brush->mean);
    }
}

static void store_means(const painter *with) {
    const trp_size size = with->easel.size;
    for (int32_t y = 0; y < size.height; y++) {
        const float *restrict sums = with->sums + (ptrdiff_t)((y + 1) * (size.width + 2) + 1) * TRP_CHANNELS;
        uint8_t *restrict bytes = with->easel.rgba + (ptrdiff_t)y * size.width * TRP_CHANNELS;
        for (int32_t x = 0; x < size.width * TRP_CHANNELS; x += TRP_CHANNELS) {
            // Tiles that overlap can add up to more than an opaque texel.
            const float scale = UINT8_MAX / TRP_MAX(sums[x + 3], (float)UINT8_MAX);
            for (int32_t i = x; i < x + TRP_CHANNELS; i++) {
                bytes[i] = (uint8_t)TRP_MIN(sums[i] * scale + 0.5F, (float)UINT8_MAX);
            }
        }
    }
}

static TRP_INLINE void blend(uint8_t *under, const uint8_t *texel, uint32_t opacity) {
    uint32_t old = 0;
    memcpy(&old, under, sizeof old);
    if (opacity == UINT8_MAX && (old == 0 || texel[3] == UINT8_MAX)) {
        memcpy(under, texel, TRP_CHANNELS);
        return;
    }
    const uint32_t left = 255 * 255 - texel[3] * opacity;
    for (int i = 0; i < TRP_CHANNELS; i++) {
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
        uint8_t *row = easel.rgba + (ptrdiff_t)y * easel.size.width * TRP_CHANNELS;
        const float below = ((float)y + 0.5F) * easel.texel - corner.y - brush.origin.y;
        for (int32_t x = left; x < right; x++) {
            const float beside = ((float)x + 0.5F) * easel.texel - corner.x - brush.origin.x;
            const trp_vec2 at = trp_basis_apply(brush.to_texels, (trp_vec2){beside, below});
            if (at.x >= 0 && at.y >= 0 && at.x < (float)brush.size.width && at.y < (float)brush.size.height) {
                blend(row + (ptrdiff_t)x * TRP_CHANNELS,
                      brush.texels + (int32_t)at.y * brush.down + (int32_t)at.x * brush.across, brush.opacity);
            }
        }
    }
}

// Lists, with their keys, the cells whose tiles are more than a mean can show. There is room for them.
static void list_strokes(trp_scene *scene, const painter *with, const trp_tile_chunk *chunk, trp_vec2 first) {
    const trp_rect part = trp_rect_overlap(trp_chunk_area(chunk), with->cells);
    const float least_span = with->sums != NULL ? with->easel.texel : 0;
    trp_tiles *tiles = scene->tiles;
    for (trp_point cell = {part.x, part.y}; cell.y < part.y + part.height; cell.y++) {
        for (cell.x = part.x; cell.x < part.x + part.width; cell.x++) {
            const uint32_t kind = chunk->kinds[trp_chunk_place(cell)];
            if (trp_cell_draws(kind) && with->brushes[kind].span > least_span) {
                const uint64_t rank = trp_lattice_rank(&with->map->desc.grid, with->cells, cell);
                scene->work.keys.items[tiles->strokes.count] = TRP_MIN(rank, UINT32_MAX) << 32 | tiles->strokes.count;
                tiles->strokes.items[tiles->strokes.count++] =
                    (trp_stroke){trp_sum_of(first, with->corners[trp_chunk_place(cell)]), kind};
            }
        }
    }
}

static trp_result begin(trp_scene *scene, painter *with) {
    const trp_tile_grid *grid = &with->map->desc.grid;
    const trp_easel *easel = &with->easel;
    const double texel = easel->texel;
    with->cells = trp_cells_reaching(with->map, (trp_bounds){(float)easel->left, (float)easel->top,
                                                             (float)(easel->left + texel * easel->size.width),
                                                             (float)(easel->top + texel * easel->size.height)});
    const trp_vec2 first = trp_lattice_corner(grid, (trp_point){0, 0});
    for (uint32_t place = 0; place < TRP_CHUNK_CELLS; place++) {
        const trp_vec2 corner = trp_lattice_corner(grid, trp_chunk_offset(place));
        with->corners[place] = (trp_vec2){corner.x - first.x, corner.y - first.y};
    }
    const trp_vec2 brick = trp_lattice_brick(grid);
    if (brick.x > texel || brick.y > texel) {
        return TRP_OK;
    }
    const size_t count = (size_t)(easel->size.width + 2) * (size_t)(easel->size.height + 2) * TRP_CHANNELS;
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->tiles->sums, count));
    with->sums = memset(scene->tiles->sums.items, 0, count * sizeof *with->sums);
    const trp_vec2 middle = trp_lattice_middle(grid);
    with->brick = (trp_vec2){brick.x / easel->texel, brick.y / easel->texel};
    with->to_brick =
        (trp_vec2){1 + (middle.x - brick.x / 2) / easel->texel, 1 + (middle.y - brick.y / 2) / easel->texel};
    return TRP_OK;
}

static trp_result visit_chunks(trp_scene *scene, const painter *with) {
    const trp_tilemap_state *map = with->map;
    trp_tiles *tiles = scene->tiles;
    trp_chunk_walk walk = trp_cells_walk(&map->cells, with->cells);
    for (const trp_tile_chunk *chunk = NULL; (chunk = trp_chunk_walk_next(&walk)) != NULL;) {
        const trp_vec2 corner = trp_lattice_corner(&map->desc.grid, chunk->first);
        const trp_vec2 first = {(float)(corner.x - with->easel.left), (float)(corner.y - with->easel.top)};
        if (with->sums != NULL) {
            spread_chunk(with, chunk, first);
        }
        if (with->sums == NULL || map->overview.widest_span > with->easel.texel) {
            TRP_TRY(TRP_RESERVE(scene->allocator, tiles->strokes, tiles->strokes.count + TRP_CHUNK_CELLS));
            TRP_TRY(TRP_RESERVE(scene->allocator, scene->work.keys, tiles->strokes.count + TRP_CHUNK_CELLS));
            list_strokes(scene, with, chunk, first);
        }
    }
    return TRP_RESERVE(scene->allocator, scene->work.spare_keys, tiles->strokes.count);
}

trp_result trp_paint(trp_scene *scene, const trp_tilemap_state *map, const trp_easel *easel) {
    trp_tiles *tiles = scene->tiles;
    painter with = {map, map->overview.brushes.items, *easel};
    tiles->strokes.count = 0;
    TRP_TRY(begin(scene, &with));
    TRP_TRY(visit_chunks(scene, &with));
    if (with.sums != NULL) {
        store_means(&with);
    }
    const size_t count = tiles->strokes.count;
    const uint64_t *order =
        count > 0 ? trp_radix_sort(scene->work.keys.items, scene->work.spare_keys.items, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        stamp(&with, tiles->strokes.items[(uint32_t)order[i]]);
    }
    return TRP_OK;
}
