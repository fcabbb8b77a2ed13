// Text from a font file: a title with an outline and a shadow, over a wrapped paragraph. The camera zooms in and out,
// and the text stays sharp.
#include <math.h>
#include <stdio.h>
#include <troupe/troupe.h>
#include <troupe/window.h>

static bool add_text(trp_scene *scene, trp_font *font) {
    trp_label_desc title = trp_label_desc_default();
    title.font = font;
    title.text = "Game over";
    title.size = 48;
    title.anchor = (trp_vec2){0.5F, 1};
    title.tint = (trp_rgb){255, 208, 64};
    title.outline = (trp_text_outline){.width = 2, .color = {96, 32, 0}};
    title.shadow = (trp_text_shadow){.offset = {2, 3}, .color = {0, 0, 0, 128}};

    trp_label_desc story = trp_label_desc_default();
    story.font = font;
    story.text = "The sheep have left the meadow. Овцы ушли с луга. הכבשים עזבו את האחו. غادرت الخراف المرج.";
    story.wrap_width = 280;
    story.align = TRP_ALIGN_CENTER;
    story.anchor = (trp_vec2){0.5F, 0};
    return trp_label_create(scene, &title, NULL) == TRP_OK && trp_label_create(scene, &story, NULL) == TRP_OK;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("Usage: text FONT\n", stderr);
        return 2;
    }
    trp_font *font = NULL;
    trp_window *window = NULL;
    trp_scene *scene = NULL;
    const trp_scene_desc dusk = {.background = {48, 56, 96, 255}};
    bool ok = trp_font_load(arguments[1], NULL, &font) == TRP_OK &&
              trp_window_create(&(trp_window_desc){.title = "Text"}, &window) == TRP_OK &&
              trp_scene_create(trp_window_renderer(window), &dusk, &scene) == TRP_OK && add_text(scene, font);
    while (ok && trp_window_poll(window) && !trp_window_key_pressed(window, TRP_KEY_ESCAPE)) {
        const trp_camera camera = {.anchor = {0.5F, 0.5F}, .zoom = (float)exp2(1.5 - cos(trp_scene_time(scene) / 2))};
        ok = trp_scene_advance(scene, trp_window_elapsed(window)) == TRP_OK &&
             trp_scene_set_camera(scene, &camera) == TRP_OK && trp_scene_draw(scene) == TRP_OK;
    }
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_window_destroy(window);
    trp_font_release(font);
    return ok ? 0 : 1;
}
