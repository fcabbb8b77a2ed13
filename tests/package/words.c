// A user's program that wraps two words, in the font that it is given or else the built-in one.
#include <stdio.h>
#include <troupe/troupe.h>

int main(int count, char **arguments) {
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    trp_vec2 size = {0};
    trp_label_desc label = trp_label_desc_default();
    label.text = "AVA VAV";
    label.wrap_width = 35;
    const bool ok = (count < 2 || trp_font_load(arguments[1], NULL, &label.font) == TRP_OK) &&
                    trp_renderer_create(&(trp_renderer_desc){.backend = TRP_BACKEND_NULL}, &renderer) == TRP_OK &&
                    trp_scene_create(renderer, NULL, &scene) == TRP_OK &&
                    trp_label_create(scene, &label, NULL) == TRP_OK &&
                    trp_label_measure(scene, &label, &size) == TRP_OK;
    if (ok) {
        printf("%d lines\n", (int)size.y / trp_font_describe(label.font).line_height);
    } else {
        puts(trp_error_message());
    }
    trp_renderer_destroy(renderer);
    trp_font_release(label.font);
    return ok ? 0 : 1;
}
