// troupe inside a Vulkan program that has its own window, device and frame loop. This file is all that concerns troupe:
// the program draws a sky and a field, has troupe draw a sprite, and draws a fence in front. Escape ends it.
#include "engine.h"

#include <stdio.h>
#include <troupe/troupe.h>
#include <troupe/vulkan.h>

static bool set_up(const engine *game, trp_renderer **renderer, trp_scene **scene) {
    const trp_vulkan_host host = {
        .get_instance_proc_addr = vkGetInstanceProcAddr,
        .instance = game->instance,
        .api_version = VK_API_VERSION_1_1,
        .physical_device = game->physical_device,
        .device = game->device,
        .queue_family = game->queue_family,
        .frames_in_flight = FRAMES_IN_FLIGHT,
    };
    trp_camera camera = trp_camera_default();
    camera.anchor = (trp_vec2){0.5F, 0.7F};
    camera.zoom = 10;
    trp_actor_desc fox = trp_actor_desc_default();
    fox.clip = "walk";
    const bool ok = trp_vulkan_create_renderer(&host, NULL, renderer) == TRP_OK &&
                    trp_scene_create(*renderer, NULL, scene) == TRP_OK &&
                    trp_scene_set_camera(*scene, &camera) == TRP_OK &&
                    trp_sheet_load("samples/art/fox.json", NULL, &fox.sheet) == TRP_OK &&
                    trp_actor_create(*scene, &fox, NULL) == TRP_OK && trp_scene_wait(*scene, 10) == TRP_OK;
    trp_sheet_release(fox.sheet);
    return ok;
}

static bool draw_frame(engine *game, trp_renderer *renderer, trp_scene *scene) {
    VkCommandBuffer commands = engine_begin_frame(game);
    const trp_size size = {(int32_t)game->extent.width, (int32_t)game->extent.height};
    const trp_vulkan_target target = {
        .render_pass = game->render_pass, .color_formats = &game->format, .color_count = 1};
    bool ok = trp_vulkan_begin_frame(renderer, commands) == TRP_OK &&
              trp_renderer_resize(renderer, size, 1) == TRP_OK && trp_scene_advance(scene, game->elapsed) == TRP_OK &&
              trp_vulkan_prepare(renderer, &target, &(trp_view){.scene = scene}, 1) == TRP_OK;

    engine_begin_pass(game);
    draw_landscape(game);
    ok = ok && trp_vulkan_draw(renderer, commands, 0, 1) == TRP_OK;
    draw_fence(game);
    engine_end_pass_and_present(game);
    return ok;
}

int main(void) {
    engine game;
    engine_open(&game);
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    bool ok = set_up(&game, &renderer, &scene);
    while (ok && engine_poll(&game)) {
        ok = draw_frame(&game, renderer, scene);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    vkDeviceWaitIdle(game.device);
    trp_renderer_destroy(renderer);
    engine_close(&game);
    return ok ? 0 : 1;
}
