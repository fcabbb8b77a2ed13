// What differs between SDL2 and SDL3. Each has a source file; on failure, SDL_GetError() says why.
#ifndef BENCH_PEERS_SDL_H
#define BENCH_PEERS_SDL_H

#include <troupe/troupe.h>

#if PEER_SDL_VERSION == 3
#include <SDL3/SDL.h>
typedef SDL_FColor vertex_color;
#define VERTEX_COLOR(tint) ((SDL_FColor){(tint).r * (1.0F / 255), (tint).g * (1.0F / 255), (tint).b * (1.0F / 255), 1})
#define SUCCEEDED(call) (call)
#define NEAREST_FILTER SDL_SCALEMODE_NEAREST
#define LINEAR_FILTER SDL_SCALEMODE_LINEAR
#define CREATE_SURFACE SDL_CreateSurface
#define DESTROY_SURFACE SDL_DestroySurface
#else
#include <SDL.h>
typedef SDL_Color vertex_color;
#define VERTEX_COLOR(tint) ((SDL_Color){(tint).r, (tint).g, (tint).b, 255})
#define SUCCEEDED(call) ((call) == 0)
#define NEAREST_FILTER SDL_ScaleModeNearest
#define LINEAR_FILTER SDL_ScaleModeLinear
#define CREATE_SURFACE(width, height, format) SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format)
#define DESTROY_SURFACE SDL_FreeSurface
#endif

typedef struct sdl_device {
    SDL_Window *window;
    SDL_Renderer *renderer;
    const char *api; ///< The graphics API beneath the renderer.
    char name[TRP_DEVICE_NAME_SIZE];
} sdl_device;

/// Starts SDL with a hidden window, and the renderer called `driver`, with batching on.
bool open_sdl_device(sdl_device *device, const char *driver);

void describe_sdl_version(char *text, size_t size);

bool copy_cell(SDL_Renderer *renderer, SDL_Texture *texture, SDL_Rect cell, SDL_FRect place, double degrees);

/// Reads the target's top left corner into the picture's own pixels, and so waits for the device.
bool read_target(SDL_Renderer *renderer, const trp_picture *picture);

#endif
