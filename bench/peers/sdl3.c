#include "sdl.h"

#include <SDL3/SDL_vulkan.h>
#include <vulkan/vulkan_core.h>

static void name_vulkan_device(sdl_device *device) {
    const SDL_PropertiesID properties = SDL_GetRendererProperties(device->renderer);
    VkInstance instance = SDL_GetPointerProperty(properties, SDL_PROP_RENDERER_VULKAN_INSTANCE_POINTER, NULL);
    VkPhysicalDevice physical =
        SDL_GetPointerProperty(properties, SDL_PROP_RENDERER_VULKAN_PHYSICAL_DEVICE_POINTER, NULL);
    const PFN_vkGetInstanceProcAddr find = (PFN_vkGetInstanceProcAddr)SDL_Vulkan_GetVkGetInstanceProcAddr();
    VkPhysicalDeviceProperties described;
    ((PFN_vkGetPhysicalDeviceProperties)find(instance, "vkGetPhysicalDeviceProperties"))(physical, &described);
    SDL_strlcpy(device->name, described.deviceName, sizeof device->name);
}

static void describe_gpu_device(sdl_device *device) {
    SDL_GPUDevice *gpu =
        SDL_GetPointerProperty(SDL_GetRendererProperties(device->renderer), SDL_PROP_RENDERER_GPU_DEVICE_POINTER, NULL);
    device->api = SDL_GetGPUDeviceDriver(gpu);
#if SDL_VERSION_ATLEAST(3, 4, 0)
    const char *name = SDL_GetStringProperty(SDL_GetGPUDeviceProperties(gpu), SDL_PROP_GPU_DEVICE_NAME_STRING, "");
    SDL_strlcpy(device->name, name, sizeof device->name);
#endif
}

bool open_sdl_device(sdl_device *device, const char *driver) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (!SDL_Init(SDL_INIT_VIDEO)) {
        return false;
    }
    device->window = SDL_CreateWindow("bench", 64, 64, SDL_WINDOW_HIDDEN);
    device->renderer = device->window != NULL ? SDL_CreateRenderer(device->window, driver) : NULL;
    if (device->renderer == NULL) {
        return false;
    }
#if SDL_VERSION_ATLEAST(3, 4, 0)
    // Left to itself, SDL looks through every vertex to choose a mode.
    SDL_SetRenderTextureAddressMode(device->renderer, SDL_TEXTURE_ADDRESS_CLAMP, SDL_TEXTURE_ADDRESS_CLAMP);
#endif
    device->api = SDL_GetRendererName(device->renderer);
    if (SDL_strcmp(device->api, "vulkan") == 0) {
        name_vulkan_device(device);
    } else if (SDL_strcmp(device->api, "gpu") == 0) {
        describe_gpu_device(device);
    }
    return true;
}

void describe_sdl_version(char *text, size_t size) {
    const int version = SDL_GetVersion();
    SDL_snprintf(text, size, "%d.%d.%d", SDL_VERSIONNUM_MAJOR(version), SDL_VERSIONNUM_MINOR(version),
                 SDL_VERSIONNUM_MICRO(version));
}

bool copy_cell(SDL_Renderer *renderer, SDL_Texture *texture, SDL_Rect cell, SDL_FRect place, double degrees) {
    SDL_FRect source;
    SDL_RectToFRect(&cell, &source);
    return degrees == 0 ? SDL_RenderTexture(renderer, texture, &source, &place)
                        : SDL_RenderTextureRotated(renderer, texture, &source, &place, degrees, NULL, SDL_FLIP_NONE);
}

bool read_target(SDL_Renderer *renderer, const trp_picture *picture) {
    SDL_Surface *read = SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, picture->width, picture->height});
    const bool converted = read != NULL && SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch,
                                                             SDL_PIXELFORMAT_RGBA32, picture->rgba, 4 * picture->width);
    SDL_DestroySurface(read);
    return converted;
}
