#include "view/projection.h"

#include "scene/scene.h"
#include <math.h>
#include <string.h>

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
        return screen->bounds;
    }
    const int32_t left = pixel_edge(screen, box.x);
    const int32_t top = pixel_edge(screen, box.y);
    return (trp_rect){screen->bounds.x + left, screen->bounds.y + top,
                      pixel_edge(screen, (double)box.x + box.width) - left,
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

trp_projection trp_projection_of(const trp_view *view, const trp_screen *screen) {
    const trp_rect viewport = pixels_or_all(screen, view->viewport);
    const trp_rect drawn = trp_rect_overlap(screen->tile, screen->bounds);
    return (trp_projection){
        .viewport = viewport,
        .area = trp_rect_overlap(drawn, trp_rect_overlap(viewport, pixels_or_all(screen, view->scissor))),
        .content_scale = screen->content_scale,
        .camera = view->camera != NULL ? *view->camera : trp_scene_camera(view->scene),
        .coarse = screen->coarse,
    };
}

bool trp_projection_equals(const trp_projection *projection, const trp_projection *other) {
    // Snapping moves no layer, and padding follows it.
    const size_t size = offsetof(trp_projection, camera) + offsetof(trp_camera, snap);
    return memcmp(projection, other, size) == 0;
}

static trp_gpu_mapping mapping_of(const trp_projection *projection, const trp_layer_desc *layer) {
    const trp_camera camera = layer->screen_space ? trp_camera_default() : projection->camera;
    const trp_rect viewport = projection->viewport;
    const float zoom = camera.zoom * projection->content_scale;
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

void trp_project_layer(const trp_projection *projection, const trp_layer_desc *layer, trp_layer_projection *projected) {
    if (projected->layer == NULL || !trp_layers_land_alike(layer, projected->layer)) {
        projected->layer = layer;
        projected->mapping = mapping_of(projection, layer);
        projected->bounds = trp_mapping_bounds(&projected->mapping, projection->area);
    }
}

void trp_layer_filter_begin(trp_layer_filter *filter, const trp_view *view) {
    filter->view = view;
    memset(filter->listed, 0, sizeof filter->listed);
    for (size_t i = 0; i < view->layer_count; i++) {
        const uint16_t index = (uint16_t)view->layers[i].id;
        filter->listed[index / 64] |= (uint64_t)1 << index % 64;
    }
}
