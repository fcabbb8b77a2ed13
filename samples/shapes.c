// Shapes: each kind filled and stroked, smooth above and hard-edged below. Saves a PNG.
#include <math.h>
#include <stdio.h>
#include <troupe/troupe.h>

enum { STAR_POINTS = 10, WAVE_POINTS = 40 };
static const trp_rgb gold = {255, 208, 96}, sky = {112, 200, 255}, rose = {255, 120, 150};

// The panel is an actor, and stays from frame to frame.
static bool add_panel(trp_scene *scene, float top) {
    trp_shape panel = trp_shape_rectangle((trp_box){10, top, 620, 130}, (trp_rgb){52, 64, 96});
    panel.radius = 16;
    return trp_shape_create(scene, &panel, NULL) == TRP_OK;
}

// These are for one frame.
static bool submit_row(trp_scene *scene, float top, bool hard_edged) {
    trp_vec2 star[STAR_POINTS];
    for (int i = 0; i < STAR_POINTS; i++) {
        const float reach = i % 2 == 0 ? 48 : 20;
        star[i] = (trp_vec2){350 + reach * sinf((float)i * 0.6283F), 68 - reach * cosf((float)i * 0.6283F)};
    }
    trp_vec2 wave[WAVE_POINTS];
    for (int i = 0; i < WAVE_POINTS; i++) {
        wave[i] = (trp_vec2){420 + 5 * (float)i, 65 + (float)i * sinf((float)i * 0.45F)};
    }
    trp_shape shapes[] = {
        trp_shape_rectangle((trp_box){30, 25, 80, 80}, rose),
        trp_shape_circle((trp_vec2){170, 65}, 42, sky),
        trp_shape_circle((trp_vec2){170, 65}, 24, gold),
        trp_shape_line((trp_vec2){230, 105}, (trp_vec2){260, 25}, 1, sky),
        trp_shape_line((trp_vec2){255, 105}, (trp_vec2){285, 25}, 9, rose),
        trp_shape_polygon(star, STAR_POINTS, gold),
        trp_shape_polyline(wave, WAVE_POINTS, 10, sky),
    };
    shapes[0].radius = 20;
    shapes[0].stroke = 6;
    shapes[1].stroke = 2;
    shapes[6].round_ends = true;
    shapes[6].opacity = 0.6F;
    const size_t count = sizeof shapes / sizeof *shapes;
    for (size_t i = 0; i < count; i++) {
        shapes[i].position.y += top;
        shapes[i].hard_edged = hard_edged;
    }
    return trp_scene_submit_shapes(scene, shapes, 0, count) == TRP_OK;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("Usage: shapes OUT.png\n", stderr);
        return 2;
    }
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    trp_picture picture = {0};
    const bool ok = trp_renderer_create(NULL, &renderer) == TRP_OK &&
                    trp_scene_create(renderer, &(trp_scene_desc){.background = {28, 32, 52, 255}}, &scene) == TRP_OK &&
                    add_panel(scene, 10) && add_panel(scene, 150) && submit_row(scene, 10, false) &&
                    submit_row(scene, 150, true) &&
                    trp_scene_capture(scene, (trp_size){640, 290}, &picture) == TRP_OK &&
                    trp_picture_save(&picture, arguments[1]) == TRP_OK;
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_picture_destroy(&picture);
    trp_renderer_destroy(renderer);
    return ok ? 0 : 1;
}
