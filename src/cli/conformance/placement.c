#include "conformance/placement.h"

#define SNAPPING_DOUBT (1.0 / 256) // Pixels round a half within which snapping may go either way.
#define LEVEL_SLOPE 1e-4

typedef oracle_point point;
typedef oracle_affine affine;

/// The pixels whose centres lie in a box of screen units; `otherwise` for a box that is not set.
static trp_rect pixels_in(trp_box box, double content_scale, trp_rect otherwise) {
    const int32_t left = (int32_t)ceil(box.x * content_scale - 0.5);
    const int32_t top = (int32_t)ceil(box.y * content_scale - 0.5);
    const int32_t right = (int32_t)ceil((box.x + box.width) * content_scale - 0.5);
    const int32_t bottom = (int32_t)ceil((box.y + box.height) * content_scale - 0.5);
    return box.width > 0 ? (trp_rect){left, top, right - left, bottom - top} : otherwise;
}

static trp_rect overlap(trp_rect a, trp_rect b) {
    const int32_t left = a.x > b.x ? a.x : b.x;
    const int32_t top = a.y > b.y ? a.y : b.y;
    return (trp_rect){left, top, (int32_t)fmin(a.x + a.width, b.x + b.width) - left,
                      (int32_t)fmin(a.y + a.height, b.y + b.height) - top};
}

trp_rect oracle_viewport(const oracle_view *view) {
    return pixels_in(view->viewport, view->content_scale, (trp_rect){0, 0, view->size.width, view->size.height});
}

trp_rect oracle_drawn_area(const oracle_view *view) {
    const trp_rect whole = {0, 0, view->size.width, view->size.height};
    return overlap(overlap(whole, oracle_viewport(view)), pixels_in(view->scissor, view->content_scale, whole));
}

static affine clockwise(double radians) {
    return (affine){cos(radians), sin(radians), -sin(radians), cos(radians), 0, 0};
}

affine oracle_pivot_to_screen(const oracle_view *view, const oracle_sprite *sprite) {
    const trp_rect viewport = oracle_viewport(view);
    const trp_actor_desc *actor = &sprite->actor;
    const trp_layer_desc *layer = &sprite->layer;
    const trp_camera *camera = layer->screen_space ? &(trp_camera){.zoom = 1} : &view->camera;
    const trp_matrix *m = &sprite->matrix;
    affine placed = sprite->has_matrix
                        ? (affine){m->a, m->b, m->c, m->d, 0, 0}
                        : affine_then((affine){actor->scale.x, 0, 0, actor->scale.y, 0, 0}, clockwise(actor->rotation));
    placed.tx = (double)actor->position.x + layer->offset.x - (double)camera->position.x * layer->parallax.x;
    placed.ty = (double)actor->position.y + layer->offset.y - (double)camera->position.y * layer->parallax.y;
    const double zoom = (double)camera->zoom * view->content_scale;
    const point anchor = {viewport.x + (double)camera->anchor.x * viewport.width,
                          viewport.y + (double)camera->anchor.y * viewport.height};
    return affine_then(affine_then(placed, clockwise(-camera->rotation)),
                       (affine){zoom, 0, 0, zoom, anchor.x, anchor.y});
}

static double snap_edge(double edge, bool *doubtful) {
    if (oracle_is_whole(edge - 0.5)) {
        return floor(edge);
    }
    *doubtful |= fabs(edge - round(edge)) > 0.5 - SNAPPING_DOUBT;
    return round(edge);
}

bool oracle_snap(const oracle_view *view, point size, affine *to_screen) {
    if (!view->camera.snap) {
        return false;
    }
    if (to_screen->b != 0 || to_screen->c != 0) {
        // A box that is sheared, or barely rotated, may count as upright if its top is level.
        return fabs(to_screen->b) < LEVEL_SLOPE * fabs(to_screen->a);
    }
    bool doubtful = false;
    const point far = affine_apply(*to_screen, size);
    to_screen->tx = snap_edge(to_screen->tx, &doubtful);
    to_screen->ty = snap_edge(to_screen->ty, &doubtful);
    to_screen->a = (snap_edge(far.x, &doubtful) - to_screen->tx) / size.x;
    to_screen->d = (snap_edge(far.y, &doubtful) - to_screen->ty) / size.y;
    return doubtful;
}
