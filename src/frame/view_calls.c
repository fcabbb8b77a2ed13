// The public calls that go from the screen back to the world and its actors.
#include "frame/picking.h"
#include "frame/renderer.h"
#include "scene/sync.h"
#include <math.h>

static trp_result find_mapping(const trp_view *view, trp_layer layer, trp_vec2 point, trp_gpu_mapping *mapping,
                               float *content_scale) {
    uint16_t index = 0;
    TRP_TRY(trp_view_check(view));
    TRP_TRY(trp_scene_find_layer(view->scene, layer, &index));
    if (!isfinite(point.x) || !isfinite(point.y)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the point is not finite");
    }
    const trp_screen screen = trp_renderer_screen(trp_stage_of(view->scene)->renderer);
    const trp_projection projection = trp_projection_of(view, &screen);
    trp_layer_projection projected = {0};
    trp_project_layer(&projection, &view->scene->layers.items[index].desc, &projected);
    *mapping = projected.mapping;
    *content_scale = screen.content_scale;
    return TRP_OK;
}

trp_result trp_view_to_world(const trp_view *view, trp_layer layer, trp_vec2 screen, trp_vec2 *world) {
    trp_gpu_mapping mapping;
    float scale = 1;
    TRP_NEED(world);
    TRP_TRY(find_mapping(view, layer, screen, &mapping, &scale));
    *world = trp_mapping_undo(&mapping, (double)screen.x * scale, (double)screen.y * scale);
    return TRP_OK;
}

trp_result trp_view_to_screen(const trp_view *view, trp_layer layer, trp_vec2 world, trp_vec2 *screen) {
    trp_gpu_mapping mapping;
    float scale = 1;
    TRP_NEED(screen);
    TRP_TRY(find_mapping(view, layer, world, &mapping, &scale));
    const trp_vec2 pixel = trp_mapping_apply(&mapping, world, (trp_vec2){0});
    *screen = (trp_vec2){pixel.x / scale, pixel.y / scale};
    return TRP_OK;
}

static int32_t clamped_pixel(float pixel, int32_t size) {
    return (int32_t)fminf(fmaxf(pixel, 0), (float)size);
}

// The probe's pixels serve as the tile, so that culling finds just the actors near them.
static trp_result pick(const trp_view *view, trp_probe at, trp_findings *found) {
    trp_scene *scene = view->scene;
    trp_screen screen = trp_renderer_screen(trp_stage_of(scene)->renderer);
    screen.tile.x = clamped_pixel(floorf(at.pixels.left), screen.size.width);
    screen.tile.y = clamped_pixel(floorf(at.pixels.top), screen.size.height);
    screen.tile.width =
        clamped_pixel(fmaxf(ceilf(at.pixels.right), floorf(at.pixels.left) + 1), screen.size.width) - screen.tile.x;
    screen.tile.height =
        clamped_pixel(fmaxf(ceilf(at.pixels.bottom), floorf(at.pixels.top) + 1), screen.size.height) - screen.tile.y;
    TRP_TRY(trp_scene_sync(scene));
    const trp_projection projection = trp_projection_of(view, &screen);
    return trp_pick(view, &projection, at, found);
}

trp_result trp_view_pick(const trp_view *view, trp_vec2 screen, trp_pick_mode mode, trp_hit *hit) {
    TRP_TRY(trp_view_check(view));
    TRP_NEED(hit);
    if (!isfinite(screen.x) || !isfinite(screen.y) || (unsigned)mode > TRP_PICK_BOX) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the point must be finite, and the mode a trp_pick_mode");
    }
    const float scale = trp_stage_of(view->scene)->renderer->content_scale;
    const trp_vec2 centre = {floorf(screen.x * scale) + 0.5F, floorf(screen.y * scale) + 0.5F};
    trp_hit front = {0};
    TRP_TRY(pick(view, (trp_probe){{centre.x, centre.y, centre.x, centre.y}, mode, true}, &(trp_findings){&front, 1}));
    *hit = front;
    return TRP_OK;
}

trp_result trp_view_pick_all(const trp_view *view, trp_box screen, trp_hit *hits, size_t capacity, size_t *count) {
    TRP_TRY(trp_view_check(view));
    TRP_NEED(count);
    if (capacity > 0) {
        TRP_NEED(hits);
    }
    TRP_TRY(trp_box_check(screen));
    const float scale = trp_stage_of(view->scene)->renderer->content_scale;
    const trp_bounds pixels = {screen.x * scale, screen.y * scale, (screen.x + screen.width) * scale,
                               (screen.y + screen.height) * scale};
    trp_findings found = {hits, capacity};
    TRP_TRY(pick(view, (trp_probe){pixels, TRP_PICK_BOX}, &found));
    *count = found.count;
    return TRP_OK;
}
