// The scenes on SDL's renderer, in either of the ways that it offers.
#include "peer.h"

#include "sdl.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEXT_OF(value) #value
#define PROGRAM_FOR(version) "bench_sdl" TEXT_OF(version)

/// Short enough to stay in the processor's cache until SDL has copied it. SDL joins the runs up again.
enum { MOST_RUN_SPRITES = 512 };

typedef struct vertex {
    SDL_FPoint position;
    vertex_color color;
    SDL_FPoint uv;
} vertex;

/// A renderer, and the rows that it draws. Only the software renderer has more than one.
typedef struct sdl_slice {
    int32_t top, rows;
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    SDL_Texture *images[WORKLOAD_MOST_IMAGES];
    vertex vertices[MOST_RUN_SPRITES * 4];
} sdl_slice;

struct painter {
    workload scene;
    paint_method method;
    SDL_Window *window;
    uint16_t indices[MOST_RUN_SPRITES * 6];
    uint32_t slice_count;
    sdl_slice slices[];
};

const char peer_program[] = PROGRAM_FOR(PEER_SDL_VERSION);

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

// Filtering needs premultiplied alpha. The images that are filtered have only clear and opaque texels, so they have it.
static SDL_BlendMode blend_mode_of(const workload *scene) {
    const SDL_BlendFactor rest = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    return scene->spins ? SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, rest, SDL_BLENDOPERATION_ADD,
                                                     SDL_BLENDFACTOR_ONE, rest, SDL_BLENDOPERATION_ADD)
                        : SDL_BLENDMODE_BLEND;
}

static trp_result create_image(sdl_slice *slice, const workload *scene, uint32_t number) {
    trp_picture picture;
    TRY(paint_workload_image(scene, number, &picture));
    // The software renderer's fast blitters are for ARGB.
    const int stride = 4 * picture.width;
    const uint32_t format = slice->surface != NULL ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGBA32;
    void *texels = malloc((size_t)stride * (size_t)picture.height);
    SDL_Texture *texture =
        SDL_CreateTexture(slice->renderer, format, SDL_TEXTUREACCESS_STATIC, picture.width, picture.height);
    const bool made = texture != NULL &&
                      SUCCEEDED(SDL_ConvertPixels(picture.width, picture.height, SDL_PIXELFORMAT_RGBA32, picture.rgba,
                                                  stride, format, texels, stride)) &&
                      SUCCEEDED(SDL_UpdateTexture(texture, NULL, texels, stride)) &&
                      SUCCEEDED(SDL_SetTextureBlendMode(texture, blend_mode_of(scene))) &&
                      SUCCEEDED(SDL_SetTextureScaleMode(texture, scene->spins ? LINEAR_FILTER : NEAREST_FILTER));
    free(texels);
    trp_picture_destroy(&picture);
    slice->images[number] = texture;
    return sdl_result(made);
}

static trp_result open_on_device(painter *opened, const char *driver, sdl_device *device) {
    const bool started = open_sdl_device(device, driver);
    opened->window = device->window;
    opened->slices[0] = (sdl_slice){0, WORKLOAD_HEIGHT, .renderer = device->renderer};
    if (!started) {
        return FAIL(TRP_ERROR_NO_DEVICE, "SDL's %s renderer: %s", driver, SDL_GetError());
    }
    if (strncmp(driver, "opengl", strlen("opengl")) == 0) {
        describe_gl_device(device);
    }
    SDL_Texture *target = SDL_CreateTexture(device->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                            WORKLOAD_WIDTH, WORKLOAD_HEIGHT);
    return sdl_result(target != NULL && SUCCEEDED(SDL_SetRenderTarget(device->renderer, target)));
}

static trp_result open_in_software(painter *opened) {
    for (uint32_t i = 0; i < opened->slice_count; i++) {
        sdl_slice *slice = &opened->slices[i];
        slice->top = slice_top(i, opened->slice_count);
        slice->rows = slice_top(i + 1, opened->slice_count) - slice->top;
        slice->surface = CREATE_SURFACE(WORKLOAD_WIDTH, slice->rows, SDL_PIXELFORMAT_XRGB8888);
        slice->renderer = slice->surface != NULL ? SDL_CreateSoftwareRenderer(slice->surface) : NULL;
        TRY(sdl_result(slice->renderer != NULL));
    }
    return TRP_OK;
}

trp_result open_painter(const painter_desc *desc, painter **opened, painter_info *info) {
    static const uint16_t corners[] = {0, 1, 2, 0, 2, 3};
    const char *driver = desc->driver != NULL ? desc->driver : "opengl";
    const bool in_software = strcmp(driver, "software") == 0;
    const uint32_t slices = in_software ? desc->threads : 1;
    painter *made = *opened = calloc(1, sizeof *made + slices * sizeof *made->slices);
    if (made == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    *made = (painter){*desc->scene, desc->method, .slice_count = slices};
    for (size_t i = 0; i < COUNT_OF(made->indices); i++) {
        made->indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    sdl_device device = {.api = "cpu", .name = "CPU"};
    TRY(in_software ? open_in_software(made) : open_on_device(made, driver, &device));
    for (sdl_slice *slice = made->slices; slice < made->slices + slices; slice++) {
        for (uint32_t i = 0; i < desc->scene->images; i++) {
            TRY(create_image(slice, desc->scene, i));
        }
        TRY(sdl_result(SUCCEEDED(SDL_SetRenderDrawColor(slice->renderer, 0, 0, 0, 255))));
    }
    *info = (painter_info){device.api, .slices = slices};
    SDL_strlcpy(info->device, device.name, sizeof info->device);
    describe_sdl_version(info->version, sizeof info->version);
    return TRP_OK;
}

void close_painter(painter *opened) {
    for (uint32_t i = 0; opened != NULL && i < opened->slice_count; i++) {
        SDL_DestroyRenderer(opened->slices[i].renderer);
        DESTROY_SURFACE(opened->slices[i].surface);
    }
    SDL_DestroyWindow(opened != NULL ? opened->window : NULL);
    SDL_Quit();
    free(opened);
}

// Before it turns.
static SDL_FRect place_of(const painter *opened, const sdl_slice *slice, const painting *frame, const sprite *drawn) {
    const float side = (float)opened->scene.cell * (opened->scene.spins ? frame->actors->scales[drawn->actor] : 1);
    const SDL_FRect place = {drawn->center.x - side / 2, drawn->center.y - side / 2 - (float)slice->top, side, side};
    // The software renderer would cut a place's fraction off.
    return slice->surface != NULL ? (SDL_FRect){ceilf(place.x - 0.5F), ceilf(place.y - 0.5F), side, side} : place;
}

static bool is_in(const painter *opened, const sdl_slice *slice, SDL_FRect place) {
    return opened->slice_count == 1 || (place.y < (float)slice->rows && place.y + place.h > 0);
}

static bool copy_sprites(const painter *opened, const sdl_slice *slice, const painting *frame) {
    const int32_t side = opened->scene.cell;
    bool drawn = true;
    for (const sprite *next = frame->sprites; next < frame->sprites + frame->count && drawn; next++) {
        SDL_Texture *texture = slice->images[next->image];
        const trp_rgb tint = frame->actors->tints[next->actor];
        const SDL_FRect place = place_of(opened, slice, frame, next);
        const double degrees = opened->scene.spins ? frame->actors->rotations[next->actor] * (180 / M_PI) : 0;
        drawn = !is_in(opened, slice, place) ||
                (SUCCEEDED(SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b)) &&
                 copy_cell(slice->renderer, texture, (SDL_Rect){next->cell * side, 0, side, side}, place, degrees));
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

static void turn_quad(vertex *quad, trp_vec2 center, float radians) {
    const float cosine = cosf(radians);
    const float sine = sinf(radians);
    for (vertex *corner = quad; corner < quad + 4; corner++) {
        const SDL_FPoint from = {corner->position.x - center.x, corner->position.y - center.y};
        corner->position =
            (SDL_FPoint){center.x + cosine * from.x - sine * from.y, center.y + sine * from.x + cosine * from.y};
    }
}

static bool submit_geometry(const painter *opened, sdl_slice *slice, const painting *frame) {
    const vertex *first = slice->vertices;
    const sprite *end = frame->sprites + frame->count;
    bool drawn = true;
    for (const sprite *next = frame->sprites; next < end && drawn;) {
        const uint16_t image = next->image;
        size_t run = 0;
        for (; run < MOST_RUN_SPRITES && next < end && next->image == image; next++) {
            const SDL_FRect place = place_of(opened, slice, frame, next);
            write_quad(&slice->vertices[4 * run], place, next->cell, frame->actors->tints[next->actor]);
            if (opened->scene.spins) {
                turn_quad(&slice->vertices[4 * run], next->center, frame->actors->rotations[next->actor]);
            }
            run += is_in(opened, slice, place);
        }
        drawn = run == 0 || SUCCEEDED(SDL_RenderGeometryRaw(slice->renderer, slice->images[image], &first->position.x,
                                                            sizeof *first, &first->color, sizeof *first, &first->uv.x,
                                                            sizeof *first, 4 * (int)run, opened->indices, 6 * (int)run,
                                                            sizeof *opened->indices));
    }
    return drawn;
}

trp_result paint(painter *opened, uint32_t slice, const painting *frame) {
    sdl_slice *own = &opened->slices[slice];
    TRY(sdl_result(SUCCEEDED(SDL_RenderClear(own->renderer))));
    TRY(sdl_result(opened->method == PAINT_COPY ? copy_sprites(opened, own, frame)
                                                : submit_geometry(opened, own, frame)));
    // SDL has no call that only waits; reading one pixel is the cheapest that does.
    uint8_t pixel[4];
    return sdl_result(read_target(own->renderer, &(trp_picture){1, 1, pixel}));
}

trp_result read_slice(painter *opened, uint32_t slice, const painting *frame, const trp_picture *picture) {
    (void)frame;
    const sdl_slice *own = &opened->slices[slice];
    uint8_t *rows = picture->rgba + (size_t)own->top * WORKLOAD_WIDTH * 4;
    return sdl_result(read_target(own->renderer, &(trp_picture){WORKLOAD_WIDTH, own->rows, rows}));
}
