// The public calls that go from the screen back to the world and its actors.
#include "frame/picking.h"
#include "frame/renderer.h"
#include "scene/sync.h"
#include <math.h>

static trp_result find_mapping(const trp_view *view, trp_layer layer, trp_vec2 point, trp_gpu_mapping *mapping,
                               trp_screen *screen) {
    uint16_t index = 0;
    TRP_TRY(trp_view_check(view));
    TRP_TRY(trp_scene_find_layer(view->scene, layer, &index));
    if (!isfinite(point.x) || !isfinite(point.y)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the point is not finite");
    }
    TRP_TRY(trp_view_screen(view, screen));
    // The bars shift both ends of a conversion alike.
    screen->bounds.x = screen->bounds.y = 0;
    const trp_projection projection = trp_projection_of(view, screen);
    trp_layer_projection projected = {0};
    trp_project_layer(&projection, &view->scene->layers.items[index].desc, &projected);
    *mapping = projected.mapping;
    return TRP_OK;
}

trp_result trp_view_to_world(const trp_view *view, trp_layer layer, trp_vec2 screen, trp_vec2 *world) {
    trp_gpu_mapping mapping;
    trp_screen on;
    TRP_NEED(world);
    TRP_TRY(find_mapping(view, layer, screen, &mapping, &on));
    *world = trp_mapping_undo(&mapping, (double)screen.x * on.content_scale, (double)screen.y * on.content_scale);
    return TRP_OK;
}

trp_result trp_view_to_screen(const trp_view *view, trp_layer layer, trp_vec2 world, trp_vec2 *screen) {
    trp_gpu_mapping mapping;
    trp_screen on;
    TRP_NEED(screen);
    TRP_TRY(find_mapping(view, layer, world, &mapping, &on));
    const trp_vec2 pixel = trp_mapping_apply(&mapping, world, (trp_vec2){0});
    *screen = (trp_vec2){pixel.x / on.content_scale, pixel.y / on.content_scale};
    return TRP_OK;
}

// A logical screen's last pixel can reach a little past its last unit.
static bool is_past_logical_screen(const trp_view *view, float x, float y) {
    const trp_logical_screen *logical = &trp_stage_of(view->scene)->renderer->logical;
    return view->target.id == 0 && trp_logical_is_on(logical) &&
           (x >= (float)logical->size.width || y >= (float)logical->size.height);
}

static int32_t clamped_pixel(float pixel, int32_t size) {
    return (int32_t)fminf(fmaxf(pixel, 0), (float)size);
}

// The probe's pixels serve as the tile, so that culling finds just the actors near them.
static trp_result pick(const trp_view *view, trp_screen screen, trp_probe at, trp_findings *found) {
    trp_scene *scene = view->scene;
    at.target = screen.target;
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
    trp_screen on;
    TRP_TRY(trp_view_screen(view, &on));
    const trp_vec2 centre = {(float)on.bounds.x + floorf(screen.x * on.content_scale) + 0.5F,
                             (float)on.bounds.y + floorf(screen.y * on.content_scale) + 0.5F};
    const trp_probe at = {{centre.x, centre.y, centre.x, centre.y}, mode, true};
    trp_hit front = {0};
    if (!is_past_logical_screen(view, screen.x, screen.y)) {
        TRP_TRY(pick(view, on, at, &(trp_findings){&front, 1}));
    }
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
    trp_screen on;
    TRP_TRY(trp_view_screen(view, &on));
    const float scale = on.content_scale;
    const trp_vec2 corner = {(float)on.bounds.x, (float)on.bounds.y};
    const trp_bounds pixels = {corner.x + screen.x * scale, corner.y + screen.y * scale,
                               corner.x + (screen.x + screen.width) * scale,
                               corner.y + (screen.y + screen.height) * scale};
    trp_findings found = {hits, capacity};
    if (!is_past_logical_screen(view, screen.x, screen.y)) {
        TRP_TRY(pick(view, on, (trp_probe){pixels, TRP_PICK_BOX}, &found));
    }
    *count = found.count;
    return TRP_OK;
}
