#include "view/shot.h"

#include "base/rect.h"
#include "scene/properties.h"
#include <float.h>
#include <math.h>

// Snapping and rounding move a corner by less than this.
static const double SPARE_PIXELS = 1;

static bool is_unset(trp_box box) {
    return box.x == 0 && box.y == 0 && box.width == 0 && box.height == 0;
}

trp_result trp_box_check(trp_box box) {
    if (!isfinite(box.x) || !isfinite(box.y) || !isfinite(box.width) || !isfinite(box.height) || box.width < 0 ||
        box.height < 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a box on screen must be finite, with no negative size");
    }
    return TRP_OK;
}

trp_result trp_view_check(const trp_view *view) {
    TRP_NEED(view);
    TRP_NEED(view->scene);
    TRP_TRY(trp_box_check(view->viewport));
    TRP_TRY(trp_box_check(view->scissor));
    for (size_t i = 0; i < view->layer_count; i++) {
        TRP_NEED(view->layers);
        TRP_TRY(trp_scene_find_layer(view->scene, view->layers[i], &(uint16_t){0}));
    }
    return view->camera != NULL ? trp_camera_check(view->camera) : TRP_OK;
}

static int32_t pixel_edge(const trp_screen *screen, double units) {
    return (int32_t)fmin(fmax(ceil(units * screen->content_scale - 0.5), -0x1p29), 0x1p29);
}

// The pixels whose centres lie in a box of screen units.
static trp_rect pixels_or_all(const trp_screen *screen, trp_box box) {
    if (is_unset(box)) {
        return (trp_rect){0, 0, screen->size.width, screen->size.height};
    }
    const int32_t left = pixel_edge(screen, box.x);
    const int32_t top = pixel_edge(screen, box.y);
    return (trp_rect){left, top, pixel_edge(screen, (double)box.x + box.width) - left,
                      pixel_edge(screen, (double)box.y + box.height) - top};
}

trp_camera trp_camera_fit(trp_box world, trp_vec2 screen) {
    const float zoom = fminf(screen.x / world.width, screen.y / world.height);
    return (trp_camera){
        .position = {world.x + world.width / 2, world.y + world.height / 2},
        .anchor = {0.5F, 0.5F},
        .zoom = zoom > 0 && isfinite(zoom) ? zoom : 1,
    };
}

static const trp_camera *camera_of(const trp_view *view) {
    return view->camera != NULL ? view->camera : &view->scene->camera;
}

trp_gpu_mapping trp_view_mapping(const trp_view *view, const trp_screen *screen, const trp_layer_desc *layer) {
    const trp_camera camera = layer->screen_space ? trp_camera_default() : *camera_of(view);
    const trp_rect viewport = pixels_or_all(screen, view->viewport);
    const float zoom = camera.zoom * screen->content_scale;
    const trp_gpu_basis basis = trp_basis_of(-camera.rotation, (trp_vec2){zoom, zoom});
    const double x = (double)camera.position.x * layer->parallax.x - layer->offset.x;
    const double y = (double)camera.position.y * layer->parallax.y - layer->offset.y;
    // Whole positions less a whole origin are exact, so tiles that touch in the world share their corners on screen.
    const trp_vec2 origin = {(float)floor(x), (float)floor(y)};
    const trp_vec2 rest = trp_basis_apply(basis, (trp_vec2){(float)(x - origin.x), (float)(y - origin.y)});
    return (trp_gpu_mapping){basis,
                             origin,
                             {(float)viewport.x + camera.anchor.x * (float)viewport.width - rest.x,
                              (float)viewport.y + camera.anchor.y * (float)viewport.height - rest.y}};
}

trp_vec2 trp_mapping_undo(const trp_gpu_mapping *mapping, double x, double y) {
    const trp_gpu_basis view = mapping->view;
    const double determinant = (double)view.a * view.d - (double)view.b * view.c;
    x -= mapping->offset.x;
    y -= mapping->offset.y;
    return (trp_vec2){(float)(mapping->origin.x + (view.d * x - view.c * y) / determinant),
                      (float)(mapping->origin.y + (view.a * y - view.b * x) / determinant)};
}

static trp_bounds bounds_seen(const trp_gpu_mapping *mapping, trp_rect area) {
    trp_bounds bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    const double spare = SPARE_PIXELS + (fabsf(mapping->offset.x) + fabsf(mapping->offset.y)) * 8 * FLT_EPSILON;
    for (int corner = 0; corner < 4; corner++) {
        const trp_vec2 point = trp_mapping_undo(mapping, corner % 2 == 0 ? area.x - spare : area.x + area.width + spare,
                                                corner / 2 == 0 ? area.y - spare : area.y + area.height + spare);
        const float slack = (fabsf(point.x) + fabsf(point.y)) * 4 * FLT_EPSILON;
        if (!isfinite(slack)) {
            return (trp_bounds){-INFINITY, -INFINITY, INFINITY, INFINITY};
        }
        bounds = (trp_bounds){fminf(bounds.left, point.x - slack), fminf(bounds.top, point.y - slack),
                              fmaxf(bounds.right, point.x + slack), fmaxf(bounds.bottom, point.y + slack)};
    }
    return bounds;
}

static bool is_chosen(const trp_view *view, uint16_t index) {
    const trp_layer_desc *layer = &view->scene->layers.items[index];
    bool listed = view->layer_count == 0;
    for (size_t i = 0; i < view->layer_count && !listed; i++) {
        listed = view->layers[i].id == trp_scene_layer_handle(view->scene, index).id;
    }
    return listed && layer->visible &&
           (!view->has_orders || (layer->order >= view->first_order && layer->order <= view->last_order));
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

trp_result trp_shot_aim(trp_shot *shot, const trp_view *view, const trp_screen *screen) {
    const trp_scene *scene = view->scene;
    TRP_TRY(TRP_RESERVE(scene->allocator, shot->lenses, scene->layers.count));
    TRP_TRY(TRP_RESERVE(scene->allocator, shot->sights, scene->layers.count));
    const trp_rect tile = screen->tile;
    const trp_rect area = trp_rect_overlap(
        tile, trp_rect_overlap(pixels_or_all(screen, view->viewport), pixels_or_all(screen, view->scissor)));
    shot->aim_version += !same_bytes(&area, &shot->area, sizeof area);
    shot->area = area;
    shot->snap = camera_of(view)->snap;
    for (size_t i = 0; i < scene->layers.count; i++) {
        const trp_layer_desc *layer = &scene->layers.items[i];
        const trp_kept_effect *effect = trp_effects_find(&scene->cache->effects, layer->effect);
        const trp_gpu_lens lens = {trp_view_mapping(view, screen, layer), layer->opacity,
                                   effect != NULL ? (float)effect->desc.margin : 0};
        const trp_sight sight = {bounds_seen(&lens.mapping, area), area.width > 0 && is_chosen(view, (uint16_t)i),
                                 effect != NULL};
        const bool is_new = i >= shot->lenses.count;
        shot->aim_version += is_new || !same_bytes(&lens, &shot->lenses.items[i], sizeof lens);
        shot->choice_version += is_new || sight.shown != shot->sights.items[i].shown;
        shot->lenses.items[i] = lens;
        shot->sights.items[i] = sight;
    }
    shot->lenses.count = shot->sights.count = scene->layers.count;
    shot->constants = (trp_gpu_constants){
        .mapping = shot->lenses.items[0].mapping,
        .tile = {(float)tile.x, (float)tile.y},
    };
    return TRP_OK;
}

void trp_shot_free(trp_shot *shot, const trp_allocator *allocator) {
    trp_free(allocator, shot->lenses.items);
    trp_free(allocator, shot->sights.items);
}
