// Where the screen's units lie in a picture, with or without a logical size.
#include "frame/renderer.h"
#include <math.h>

enum { LARGEST_LOGICAL_SIDE = 16384 };

static trp_result check_logical(const trp_renderer *renderer, const trp_logical_screen *logical) {
    const trp_size size = logical->size;
    if (size.width < 0 || size.height < 0 || (size.width == 0) != (size.height == 0)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a logical size of %d x %d has no area; 0 x 0 turns it off", size.width,
                        size.height);
    }
    if ((unsigned)logical->scaling > TRP_SCALING_WHOLE) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a scaling of %d is neither TRP_SCALING_FIT nor TRP_SCALING_WHOLE",
                        (int)logical->scaling);
    }
    const int32_t side = TRP_MAX(size.width, size.height);
    if (side > LARGEST_LOGICAL_SIDE) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a logical size of %d x %d is over the limit of %d a side", size.width,
                        size.height, LARGEST_LOGICAL_SIDE);
    }
    const int32_t most = TRP_MIN(renderer->max_target_side, renderer->info.max_image_side);
    if (logical->pixelated && side > most) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a pixelated logical size of %d x %d is over the device's limit of %d a side",
                        size.width, size.height, most);
    }
    return TRP_OK;
}

trp_result trp_renderer_set_logical_screen(trp_renderer *renderer, const trp_logical_screen *logical) {
    TRP_NEED(renderer);
    const trp_logical_screen given = logical != NULL ? *logical : (trp_logical_screen){0};
    TRP_TRY(check_logical(renderer, &given));
    const trp_logical_screen next = trp_logical_is_on(&given) ? given : (trp_logical_screen){0};
    if (!next.pixelated || !trp_same_size(next.size, renderer->logical.size)) {
        trp_canvas_empty(&renderer->canvas, &renderer->cache);
    }
    renderer->logical = next;
    return TRP_OK;
}

trp_logical_screen trp_renderer_logical_screen(const trp_renderer *renderer) {
    return renderer != NULL ? renderer->logical : (trp_logical_screen){0};
}

trp_screen trp_renderer_plain_screen(const trp_renderer *renderer, trp_size size) {
    const trp_rect whole = {0, 0, size.width, size.height};
    return (trp_screen){.size = size, .bounds = whole, .content_scale = 1, .tile = whole, .coarse = renderer->coarse};
}

static float scale_in(const trp_logical_screen *logical, trp_size size) {
    const double fitting = fmin((double)size.width / logical->size.width, (double)size.height / logical->size.height);
    return (float)(logical->scaling == TRP_SCALING_WHOLE && fitting >= 1 ? floor(fitting) : fitting);
}

// Rounded as a viewport is, so that one of the logical size fills the screen.
static int32_t scaled_side(int32_t side, float scale) {
    return (int32_t)fmax(ceil((double)side * scale - 0.5), 1);
}

trp_screen trp_renderer_shown_screen(const trp_renderer *renderer, trp_size size) {
    const trp_logical_screen *logical = &renderer->logical;
    trp_screen screen = trp_renderer_plain_screen(renderer, size);
    if (!trp_logical_is_on(logical)) {
        screen.content_scale = renderer->content_scale;
    } else if (size.width == 0 || size.height == 0) {
        // Points still convert while a window is minimised.
        screen.bounds = (trp_rect){0, 0, logical->size.width, logical->size.height};
    } else {
        screen.content_scale = scale_in(logical, size);
        const int32_t width = scaled_side(logical->size.width, screen.content_scale);
        const int32_t height = scaled_side(logical->size.height, screen.content_scale);
        screen.bounds = (trp_rect){(size.width - width) / 2, (size.height - height) / 2, width, height};
    }
    return screen;
}

trp_screen trp_renderer_screen(const trp_renderer *renderer) {
    return renderer->logical.pixelated ? trp_renderer_plain_screen(renderer, renderer->logical.size)
                                       : trp_renderer_shown_screen(renderer, renderer->size);
}

trp_result trp_renderer_target_screen(const trp_renderer *renderer, trp_image target, trp_screen *screen) {
    const trp_page *page = NULL;
    TRP_TRY(trp_renderer_find_target(renderer, target, &page));
    *screen = trp_renderer_plain_screen(renderer, page->shelves.size);
    screen->target = page;
    return TRP_OK;
}

trp_result trp_view_screen(const trp_view *view, trp_screen *screen) {
    const trp_renderer *renderer = trp_stage_of(view->scene)->renderer;
    if (view->target.id != 0) {
        return trp_renderer_target_screen(renderer, view->target, screen);
    }
    *screen = trp_renderer_screen(renderer);
    return TRP_OK;
}

trp_vec2 trp_renderer_screen_size(const trp_renderer *renderer) {
    if (renderer == NULL) {
        return (trp_vec2){0};
    }
    if (trp_logical_is_on(&renderer->logical)) {
        return (trp_vec2){(float)renderer->logical.size.width, (float)renderer->logical.size.height};
    }
    return (trp_vec2){(float)renderer->size.width / renderer->content_scale,
                      (float)renderer->size.height / renderer->content_scale};
}

trp_rect trp_renderer_screen_rect(const trp_renderer *renderer) {
    if (renderer == NULL) {
        return (trp_rect){0};
    }
    const trp_screen screen = trp_renderer_shown_screen(renderer, renderer->size);
    return trp_rect_overlap(screen.bounds, screen.tile);
}

// A side of `units` is rounded to a whole number of `pixels`, and a quotient to a float. Neither may take a point into
// the pixel before its own, or across the edge of the screen.
static float to_logical(float pixel, float scale, int32_t pixels, int32_t units) {
    float point = pixel / scale;
    point = point * scale < floorf(pixel) ? nextafterf(point, INFINITY) : point;
    if (pixel >= (float)pixels) {
        return fmaxf(point, (float)units);
    }
    return point >= (float)units ? nextafterf((float)units, 0) : point;
}

trp_vec2 trp_renderer_pixel_to_screen(const trp_renderer *renderer, trp_vec2 pixel) {
    if (renderer == NULL) {
        return (trp_vec2){0};
    }
    const trp_screen screen = trp_renderer_shown_screen(renderer, renderer->size);
    const float scale = screen.content_scale;
    if (!trp_logical_is_on(&renderer->logical)) {
        return (trp_vec2){pixel.x / scale, pixel.y / scale};
    }
    const trp_rect bounds = screen.bounds;
    const trp_size units = renderer->logical.size;
    return (trp_vec2){to_logical(pixel.x - (float)bounds.x, scale, bounds.width, units.width),
                      to_logical(pixel.y - (float)bounds.y, scale, bounds.height, units.height)};
}
