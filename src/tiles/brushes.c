#include "tiles/brushes.h"

#include "cache/outline.h"
#include <string.h>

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
    uint64_t sums[TRP_CHANNELS] = {0};
    for (int32_t y = 0; y < brush->size.height; y++) {
        for (int32_t x = 0; x < brush->size.width; x++) {
            for (int i = 0; i < TRP_CHANNELS; i++) {
                sums[i] += brush->texels[y * brush->down + x * brush->across + i];
            }
        }
    }
    const trp_gpu_basis to = brush->to_texels;
    const trp_vec2 brick = trp_lattice_brick(grid);
    const double texels = fabs((double)to.a * to.d - (double)to.b * to.c) * brick.x * brick.y;
    const trp_bounds box = brush->box;
    const bool at_home = is_at_home(grid, brush);
    brush->span = brush->texels == NULL ? 0 : at_home ? fmaxf(box.right - box.left, box.bottom - box.top) : INFINITY;
    for (int i = 0; i < TRP_CHANNELS && texels > 0 && at_home; i++) {
        brush->mean[i] = (float)((double)sums[i] / texels * brush->opacity / 255);
        brush->ground[i] = (float)(brush->mean[i] / fmax((double)sums[3] / texels / 255, 1));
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
        overview->widest_span = fmaxf(i > 0 ? overview->widest_span : 0, overview->brushes.items[i].span);
    }
    overview->brushes.count = map->kinds.count;
    overview->checked_at = map->measured_at;
    return TRP_OK;
}
