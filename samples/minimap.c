// A render target: a field of sheep is drawn from afar into an image, which the same scene then shows in its corner.
// Saves the screen as a PNG, and the minimap as another.
#include <math.h>
#include <stdio.h>
#include <troupe/troupe.h>

enum { SHEEP = 400, MAP_SIDE = 128 };

static bool add_flock(trp_scene *scene, trp_sheet *sheet) {
    trp_actor_desc sheep = trp_actor_desc_default();
    sheep.sheet = sheet;
    bool ok = true;
    for (int index = 0; ok && index < SHEEP; index++) {
        const float reach = 24 * sqrtf((float)index);
        sheep.position = (trp_vec2){reach * cosf(2.4F * (float)index), reach * sinf(2.4F * (float)index)};
        ok = trp_actor_create(scene, &sheep, NULL) == TRP_OK;
    }
    return ok;
}

static bool add_map(trp_renderer *renderer, trp_scene *scene, trp_image *map) {
    trp_layer_desc hud = trp_layer_desc_default();
    hud.screen_space = true;
    trp_actor_desc corner = trp_actor_desc_default();
    corner.position = (trp_vec2){72, 72};
    corner.tint = (trp_rgb){160, 160, 255};
    if (trp_image_create_target(renderer, &(trp_target_desc){.size = {MAP_SIDE, MAP_SIDE}}, map) != TRP_OK) {
        return false;
    }
    corner.source.image = *map;
    return trp_layer_create(scene, &hud, &corner.layer) == TRP_OK && trp_actor_create(scene, &corner, NULL) == TRP_OK;
}

static bool draw_map(trp_renderer *renderer, trp_scene *scene, trp_image map) {
    const trp_camera afar = trp_camera_fit((trp_box){-512, -512, 1024, 1024}, (trp_vec2){MAP_SIDE, MAP_SIDE});
    return trp_renderer_draw_into(renderer, map, &(trp_view){.scene = scene, .camera = &afar}, 1) == TRP_OK;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("Usage: minimap SCREEN.png MAP.png\n", stderr);
        return 2;
    }
    trp_sheet *sheet = NULL;
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    trp_image map = {0};
    trp_readback readback = {0};
    trp_picture pictures[2] = {0};
    bool ok = trp_sheet_load("samples/art/sheep.json", NULL, &sheet) == TRP_OK &&
              trp_renderer_create(NULL, &renderer) == TRP_OK &&
              trp_scene_create(renderer, &(trp_scene_desc){.background = {112, 176, 92, 255}}, &scene) == TRP_OK &&
              trp_scene_set_camera(scene, &(trp_camera){.anchor = {0.5F, 0.5F}, .zoom = 2}) == TRP_OK &&
              add_flock(scene, sheet) && add_map(renderer, scene, &map) && trp_scene_wait(scene, INFINITY) == TRP_OK;

    // A game would go on drawing, and ask each frame with a wait of 0 seconds.
    ok = ok && draw_map(renderer, scene, map) && trp_readback_create(renderer, map, &readback) == TRP_OK &&
         trp_scene_capture(scene, (trp_size){480, 320}, &pictures[0]) == TRP_OK &&
         trp_readback_wait(renderer, readback, INFINITY, &pictures[1]) == TRP_OK;
    for (int index = 0; index < 2; index++) {
        ok = ok && trp_picture_save(&pictures[index], arguments[1 + index]) == TRP_OK;
        trp_picture_destroy(&pictures[index]);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_renderer_destroy(renderer);
    trp_sheet_release(sheet);
    return ok ? 0 : 1;
}
