// A user's program with a window. It draws one frame, and says with which backend. An argument asks for device 0,
// which is a driver's.
#include <stdio.h>
#include <troupe/troupe.h>
#include <troupe/window.h>

int main(int count, char **words) {
    (void)words;
    const trp_window_desc desc = {.renderer = {.has_device = count > 1, .size = {64, 64}}};
    trp_window *window = NULL;
    trp_scene *scene = NULL;
    const bool drawn = trp_window_create(&desc, &window) == TRP_OK &&
                       trp_scene_create(trp_window_renderer(window), NULL, &scene) == TRP_OK &&
                       trp_window_poll(window) && trp_scene_draw(scene) == TRP_OK;
    puts(drawn ? trp_backend_name(trp_renderer_device(trp_window_renderer(window))->backend) : trp_error_message());
    trp_window_destroy(window);
    return drawn ? 0 : 1;
}
