#include "conformance/routes.h"

#include "common/report.h"

#define WAIT_SECONDS 60

size_t route_views(scene_route route, trp_scene *scene, trp_view views[MOST_ROUTE_VIEWS]) {
    if (route != ROUTE_VIEWS) {
        views[0] = (trp_view){scene};
        return 1;
    }
    // For a screen of 64 x 48 units. Nothing is symmetrical, so that a box that is upside down shows.
    static const trp_camera centred = {.position = {30, 20}, .anchor = {0.5F, 0.5F}, .zoom = 0.5F};
    views[0] = (trp_view){scene, .viewport = {2, 1, 27.5F, 30}};
    views[1] = (trp_view){scene, &centred, .viewport = {31, -4, 40, 28}, .scissor = {33.2F, 2.7F, 50, 17.4F}};
    views[2] = (trp_view){scene, .scissor = {5.5F, 34, 30, 11}};
    views[3] = (trp_view){scene, &centred, .viewport = {24, 26, 36, 20}};
    return 4;
}

static trp_result read_back(trp_renderer *renderer, trp_image target, trp_picture *picture) {
    trp_readback readback = {0};
    TRY(trp_readback_create(renderer, target, &readback));
    const trp_result result = trp_readback_wait(renderer, readback, WAIT_SECONDS, picture);
    trp_readback_destroy(renderer, readback);
    return result;
}

static trp_result show(trp_renderer *renderer, trp_image target, trp_picture *picture) {
    trp_scene *scene = NULL;
    TRY(trp_scene_create(renderer, NULL, &scene));
    trp_actor_desc actor = trp_actor_desc_default();
    actor.source.image = target;
    actor.has_pivot = true;
    actor.pivot = (trp_vec2){0, 0};
    trp_result result = trp_actor_create(scene, &actor, NULL);
    result = result == TRP_OK ? trp_scene_capture(scene, (trp_size){0}, picture) : result;
    trp_scene_destroy(scene);
    return result;
}

trp_result route_draw(scene_route route, trp_renderer *renderer, trp_scene *scene, trp_picture *picture) {
    trp_view views[MOST_ROUTE_VIEWS];
    const size_t count = route_views(route, scene, views);
    TRY(trp_scene_wait(scene, WAIT_SECONDS));
    if (route == ROUTE_CAPTURE || route == ROUTE_VIEWS) {
        return trp_renderer_capture(renderer, views, count, (trp_size){0}, picture);
    }
    const trp_vec2 size = trp_renderer_screen_size(renderer);
    trp_image target = {0};
    TRY(trp_image_create_target(renderer, &(trp_target_desc){.size = {(int32_t)size.x, (int32_t)size.y}}, &target));
    trp_result result = trp_renderer_draw_into(renderer, target, views, count);
    if (result == TRP_OK) {
        result = route == ROUTE_READBACK ? read_back(renderer, target, picture) : show(renderer, target, picture);
    }
    trp_image_release(renderer, target);
    return result;
}
