#include "village.h"

#include "errors.h"
#include <math.h>

// The camera looks a little above the hero's feet.
enum { EYE_LEVEL = 44 };

static float clamp(float value, float least, float most) {
    return fmaxf(least, fminf(value, most));
}

// Keeps the view on the map, and on whole screen units so that the ground does not shimmer.
static float frame_axis(float focus, float screen, float zoom, float map) {
    const float slack = map * zoom - screen;
    return roundf(slack > 0 ? clamp(focus * zoom - screen / 2, 0, slack) : slack / 2) / zoom;
}

static trp_result aim_camera(const village *town) {
    const trp_vec2 screen = trp_renderer_screen_size(town->renderer);
    trp_camera camera = trp_camera_default();
    camera.zoom = town->zoom;
    camera.position = (trp_vec2){frame_axis(town->focus.x, screen.x, town->zoom, LAND_WIDTH),
                                 frame_axis(town->focus.y - EYE_LEVEL, screen.y, town->zoom, LAND_HEIGHT)};
    return trp_scene_set_camera(town->level.scene, &camera);
}

static void turn_wheel(village *town, float notches) {
    const trp_vec2 screen = trp_renderer_screen_size(town->renderer);
    const float filling = fmaxf(screen.x / LAND_WIDTH, screen.y / LAND_HEIGHT);
    const float least = clamp(filling, (float)LEAST_ZOOM, town->wanted_zoom);
    town->wanted_zoom = clamp(town->wanted_zoom * exp2f(notches / 3), least, (float)MOST_ZOOM);
}

static float approach(float from, float to, float seconds) {
    return fabsf(to - from) < 1e-3F ? to : to + (from - to) * expf(-7 * seconds);
}

trp_result village_open(village *town, trp_renderer *renderer, uint32_t villagers, float zoom) {
    *town = (village){.renderer = renderer, .zoom = zoom, .wanted_zoom = zoom};
    TRY(level_open(&town->level, renderer, villagers));
    TRY(build_scenery(&town->level));
    TRY(crowd_create(&town->villagers, &town->level, villagers));
    TRY(hero_create(&town->knight, &town->level));
    town->focus = town->knight.position;
    TRY(aim_camera(town));
    return trp_scene_wait(town->level.scene, INFINITY);
}

void village_close(village *town) {
    crowd_free(&town->villagers);
    level_close(&town->level);
}

trp_result village_step(village *town, controls input, float seconds) {
    if (input.cheer) {
        TRY(hero_wave(&town->knight));
        crowd_cheer(&town->villagers, town->knight.position);
    }
    TRY(trp_scene_advance(town->level.scene, seconds));
    TRY(crowd_step(&town->villagers, town->knight.position, seconds));
    TRY(hero_step(&town->knight, input.heading, seconds));

    turn_wheel(town, input.wheel);
    town->zoom = approach(town->zoom, town->wanted_zoom, seconds);
    town->focus.x = approach(town->focus.x, town->knight.position.x, seconds);
    town->focus.y = approach(town->focus.y, town->knight.position.y, seconds);
    return aim_camera(town);
}
