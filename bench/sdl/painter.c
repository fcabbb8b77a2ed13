#include "painter.h"

#include "common/saving.h"
#include <stdlib.h>
#include <string.h>

static trp_result sdl_result(bool succeeded) {
    return succeeded ? TRP_OK : FAIL(TRP_ERROR_DEVICE, "SDL: %s", SDL_GetError());
}

static void describe_gl_device(sdl_device *device) {
    enum { GL_RENDERER = 0x1F01 };
    const char *(*get_string)(unsigned name) =
        __extension__(const char *(*)(unsigned)) SDL_GL_GetProcAddress("glGetString");
    SDL_strlcpy(device->name, get_string(GL_RENDERER), sizeof device->name);
    device->api = "gl";
}

static trp_result create_image(painter *opened, const workload *scene, uint32_t number) {
    trp_picture picture;
    TRY(paint_workload_image(scene, number, &picture));
    SDL_Texture *texture = SDL_CreateTexture(opened->device.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             picture.width, picture.height);
    const bool made = texture != NULL && SUCCEEDED(SDL_UpdateTexture(texture, NULL, picture.rgba, 4 * picture.width)) &&
                      SUCCEEDED(SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND)) &&
                      SUCCEEDED(SDL_SetTextureScaleMode(texture, NEAREST_FILTER));
    trp_picture_destroy(&picture);
    opened->images[number] = texture;
    return sdl_result(made);
}

trp_result open_painter(painter *opened, const workload *scene, const char *driver, paint_method method) {
    static const uint16_t corners[] = {0, 1, 2, 0, 2, 3};
    *opened = (painter){.method = method, .cell = scene->cell};
    for (size_t i = 0; i < COUNT_OF(opened->indices); i++) {
        opened->indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    if (!open_sdl_device(&opened->device, driver)) {
        return FAIL(TRP_ERROR_NO_DEVICE, "SDL's %s renderer: %s", driver, SDL_GetError());
    }
    if (strncmp(driver, "opengl", strlen("opengl")) == 0) {
        describe_gl_device(&opened->device);
    }
    for (uint32_t i = 0; i < scene->images; i++) {
        TRY(create_image(opened, scene, i));
    }
    SDL_Texture *target = SDL_CreateTexture(opened->device.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                            WORKLOAD_WIDTH, WORKLOAD_HEIGHT);
    return sdl_result(target != NULL && SUCCEEDED(SDL_SetRenderTarget(opened->device.renderer, target)) &&
                      SUCCEEDED(SDL_SetRenderDrawColor(opened->device.renderer, 0, 0, 0, 255)));
}

void close_painter(painter *opened) {
    SDL_DestroyRenderer(opened->device.renderer);
    SDL_DestroyWindow(opened->device.window);
    SDL_Quit();
}

static SDL_FRect place_of(const painter *opened, const sprite *drawn) {
    const float side = (float)opened->cell;
    return (SDL_FRect){drawn->center.x - side / 2, drawn->center.y - side / 2, side, side};
}

static bool copy_sprites(const painter *opened, const sprite *sprites, size_t count, const trp_rgb *tints) {
    bool drawn = true;
    for (size_t i = 0; i < count && drawn; i++) {
        SDL_Texture *texture = opened->images[sprites[i].image];
        const trp_rgb tint = tints[sprites[i].actor];
        const SDL_Rect cell = {sprites[i].cell * opened->cell, 0, opened->cell, opened->cell};
        drawn = SUCCEEDED(SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b)) &&
                copy_cell(opened->device.renderer, texture, cell, place_of(opened, &sprites[i]));
    }
    return drawn;
}

static void write_quad(vertex *quad, SDL_FRect place, uint16_t cell, trp_rgb tint) {
    const vertex_color color = VERTEX_COLOR(tint);
    const float left = (float)cell / WORKLOAD_CELLS;
    const float right = left + 1.0F / WORKLOAD_CELLS;
    quad[0] = (vertex){{place.x, place.y}, color, {left, 0}};
    quad[1] = (vertex){{place.x + place.w, place.y}, color, {right, 0}};
    quad[2] = (vertex){{place.x + place.w, place.y + place.h}, color, {right, 1}};
    quad[3] = (vertex){{place.x, place.y + place.h}, color, {left, 1}};
}

static bool submit_geometry(painter *opened, const sprite *sprites, size_t count, const trp_rgb *tints) {
    const vertex *first = opened->vertices;
    bool drawn = true;
    for (size_t next = 0; next < count && drawn;) {
        const uint16_t image = sprites[next].image;
        size_t run = 0;
        for (; run < MOST_RUN_SPRITES && next < count && sprites[next].image == image; run++, next++) {
            const sprite *added = &sprites[next];
            write_quad(&opened->vertices[4 * run], place_of(opened, added), added->cell, tints[added->actor]);
        }
        drawn =
            SUCCEEDED(SDL_RenderGeometryRaw(opened->device.renderer, opened->images[image], &first->position.x,
                                            sizeof *first, &first->color, sizeof *first, &first->uv.x, sizeof *first,
                                            4 * (int)run, opened->indices, 6 * (int)run, sizeof *opened->indices));
    }
    return drawn;
}

trp_result paint(painter *opened, const sprite *sprites, size_t count, const trp_rgb *tints) {
    TRY(sdl_result(SUCCEEDED(SDL_RenderClear(opened->device.renderer))));
    TRY(sdl_result(opened->method == PAINT_COPY ? copy_sprites(opened, sprites, count, tints)
                                                : submit_geometry(opened, sprites, count, tints)));
    // SDL has no call that only waits; reading one pixel is the cheapest that does.
    uint8_t pixel[4];
    return sdl_result(read_target(opened->device.renderer, &(trp_picture){1, 1, pixel}));
}

trp_result save_painting(const painter *opened, const char *path) {
    trp_picture picture = {WORKLOAD_WIDTH, WORKLOAD_HEIGHT, calloc((size_t)WORKLOAD_WIDTH * WORKLOAD_HEIGHT, 4)};
    if (picture.rgba == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    trp_result result = sdl_result(read_target(opened->device.renderer, &picture));
    result = result == TRP_OK ? save_picture(&picture, path) : result;
    trp_picture_destroy(&picture);
    return result;
}
