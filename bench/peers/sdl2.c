#include "sdl.h"

bool open_sdl_device(sdl_device *device, const char *driver) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
    // Naming a driver turns batching off, unless it is asked for.
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    device->window = SDL_CreateWindow("bench", 0, 0, 64, 64, SDL_WINDOW_HIDDEN);
    device->renderer = device->window != NULL ? SDL_CreateRenderer(device->window, -1, 0) : NULL;
    SDL_RendererInfo info;
    if (device->renderer == NULL || SDL_GetRendererInfo(device->renderer, &info) != 0) {
        return false;
    }
    // SDL2 takes the driver as a wish, and falls back to others.
    if (SDL_strcmp(info.name, driver) != 0) {
        SDL_SetError("that renderer is not available");
        return false;
    }
    device->api = info.name;
    return true;
}

void describe_sdl_version(char *text, size_t size) {
    SDL_version version;
    SDL_GetVersion(&version);
    SDL_snprintf(text, size, "%d.%d.%d", version.major, version.minor, version.patch);
}

bool copy_cell(SDL_Renderer *renderer, SDL_Texture *texture, SDL_Rect cell, SDL_FRect place, double degrees) {
    return (degrees == 0 ? SDL_RenderCopyF(renderer, texture, &cell, &place)
                         : SDL_RenderCopyExF(renderer, texture, &cell, &place, degrees, NULL, SDL_FLIP_NONE)) == 0;
}

bool read_target(SDL_Renderer *renderer, const trp_picture *picture) {
    const SDL_Rect area = {0, 0, picture->width, picture->height};
    return SDL_RenderReadPixels(renderer, &area, SDL_PIXELFORMAT_RGBA32, picture->rgba, 4 * picture->width) == 0;
}
