// What TRP_BACKEND_AUTO stands for.
#include "frame/renderer.h"

#include <stdio.h>

static trp_result open_backend(trp_renderer *renderer, trp_backend backend) {
    return trp_renderer_open_backend(renderer, renderer->opener, backend);
}

// Listing a software device is much quicker than opening it.
static bool vulkan_has_hardware(void) {
    trp_device_info devices[8];
    size_t count = 0;
    trp_backend_list_devices(TRP_BACKEND_VULKAN, devices, TRP_COUNT_OF(devices), &count);
    bool found = false;
    for (size_t i = 0; i < TRP_MIN(count, TRP_COUNT_OF(devices)); i++) {
        found |= !devices[i].software;
    }
    return found;
}

static bool open_hardware(trp_renderer *renderer, trp_backend backend) {
    if (open_backend(renderer, backend) == TRP_OK && renderer->info.software) {
        trp_renderer_close_backend(renderer);
    }
    return renderer->gpu.device != NULL;
}

// OpenGL is not listed first, since a window may have hardware that EGL does not know of.
static bool open_fastest(trp_renderer *renderer) {
    if ((vulkan_has_hardware() && open_hardware(renderer, TRP_BACKEND_VULKAN)) ||
        open_hardware(renderer, TRP_BACKEND_GL)) {
        return true;
    }
    renderer->may_leave_cpu = open_backend(renderer, TRP_BACKEND_CPU) == TRP_OK;
    return renderer->may_leave_cpu;
}

trp_result trp_renderer_open_best(trp_renderer *renderer) {
    if ((!renderer->options.has_index && open_fastest(renderer)) ||
        open_backend(renderer, TRP_BACKEND_VULKAN) == TRP_OK) {
        return TRP_OK;
    }
    char vulkan_reason[TRP_MESSAGE_SIZE];
    snprintf(vulkan_reason, sizeof vulkan_reason, "%s", trp_error_message());
    const trp_result gl = open_backend(renderer, TRP_BACKEND_GL);
    return gl == TRP_OK ? TRP_OK : TRP_FAIL(gl, "no usable device. %s; %s", vulkan_reason, trp_error_message());
}
