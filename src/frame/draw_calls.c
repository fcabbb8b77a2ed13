// The public calls that draw and capture.
#include "frame/draw.h"

#include <troupe/target.h>

enum { LARGEST_PICTURE_SIDE = 1 << 20 };

static trp_result check_views(const trp_renderer *renderer, const trp_view *views, size_t count) {
    TRP_NEED(renderer);
    if (count == 0 || count > UINT32_MAX) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a frame cannot have %zu views", count);
    }
    TRP_NEED(views);
    for (size_t i = 0; i < count; i++) {
        TRP_TRY(trp_view_check(&views[i]));
        if (trp_stage_of(views[i].scene)->renderer != renderer) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT, "the scene of view %zu is another renderer's", i);
        }
    }
    return TRP_OK;
}

// The renderer's screen, in a picture of that size.
static trp_drawing screen_drawing(const trp_renderer *renderer, const trp_view *views, size_t count, trp_size size,
                                  trp_destination destination) {
    return (trp_drawing){views, count, trp_renderer_shown_screen(renderer, size), destination,
                         renderer->logical.pixelated};
}

trp_result trp_renderer_draw(trp_renderer *renderer, const trp_view *views, size_t count) {
    TRP_TRY(check_views(renderer, views, count));
    if (trp_renderer_is_hosted(renderer)) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "the screen is the host's; draw with trp_%s_draw()",
                        trp_backend_name(renderer->info.backend));
    }
    const trp_drawing to = screen_drawing(renderer, views, count, renderer->size, TRP_TO_SCREEN);
    return trp_draw(renderer, &to);
}

trp_result trp_hosting_draw(trp_renderer *renderer, trp_host_pass host, const trp_view *views, size_t count) {
    TRP_TRY(check_views(renderer, views, count));
    trp_drawing to =
        screen_drawing(renderer, views, count, host.size != NULL ? *host.size : renderer->size, TRP_TO_HOST);
    to.screen.multisampled = host.multisampled;
    to.host = host;
    return trp_draw(renderer, &to);
}

trp_result trp_renderer_draw_into(trp_renderer *renderer, trp_image target, const trp_view *views, size_t count) {
    TRP_TRY(check_views(renderer, views, count));
    trp_drawing to = {views, count, .destination = TRP_TO_TARGET};
    TRP_TRY(trp_renderer_target_screen(renderer, target, &to.screen));
    return trp_draw(renderer, &to);
}

trp_result trp_renderer_capture(trp_renderer *renderer, const trp_view *views, size_t count, trp_size size,
                                trp_picture *picture) {
    TRP_TRY(check_views(renderer, views, count));
    TRP_NEED(picture);
    TRP_TRY(trp_renderer_check_waiting(renderer, "capture; draw into a target and read that back"));
    const bool own_size = size.width != 0 || size.height != 0;
    size = own_size ? size : renderer->size;
    if (size.width <= 0 || size.height <= 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "cannot capture %d x %d pixels", size.width, size.height);
    }
    if (TRP_MAX(size.width, size.height) > LARGEST_PICTURE_SIDE) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "%d x %d is over the limit for a capture, of %d a side", size.width,
                        size.height, LARGEST_PICTURE_SIDE);
    }
    trp_drawing to = own_size ? (trp_drawing){views, count, trp_renderer_plain_screen(renderer, size), TRP_TO_CAPTURE}
                              : screen_drawing(renderer, views, count, size, TRP_TO_CAPTURE);
    const trp_allocator *allocator = &renderer->options.allocator;
    to.rgba = trp_allocate(allocator, (size_t)size.height, (size_t)size.width * 4);
    if (to.rgba == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = trp_draw(renderer, &to);
    if (result != TRP_OK) {
        trp_free(allocator, to.rgba);
        return result;
    }
    trp_unpremultiply(to.rgba, (size_t)size.width * (size_t)size.height);
    *picture = (trp_picture){size.width, size.height, to.rgba, *allocator};
    return TRP_OK;
}

trp_result trp_scene_draw(trp_scene *scene) {
    TRP_NEED(scene);
    return trp_renderer_draw(trp_stage_of(scene)->renderer, &(trp_view){.scene = scene}, 1);
}

trp_result trp_scene_capture(trp_scene *scene, trp_size size, trp_picture *picture) {
    TRP_NEED(scene);
    return trp_renderer_capture(trp_stage_of(scene)->renderer, &(trp_view){.scene = scene}, 1, size, picture);
}
