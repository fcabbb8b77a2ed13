// A user's program with a window. It draws one frame, and says with which backend.
#include <stdio.h>
#include <troupe/troupe.h>
#include <troupe/window.h>

int main(void) {
    trp_window *window = NULL;
    trp_scene *scene = NULL;
    const bool drawn = trp_window_create(&(trp_window_desc){.renderer.size = {64, 64}}, &window) == TRP_OK &&
                       trp_scene_create(trp_window_renderer(window), NULL, &scene) == TRP_OK &&
                       trp_window_poll(window) && trp_scene_draw(scene) == TRP_OK;
    puts(drawn ? trp_backend_name(trp_renderer_device(trp_window_renderer(window))->backend) : trp_error_message());
    trp_window_destroy(window);
    return drawn ? 0 : 1;
}
