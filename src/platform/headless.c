#include "platform/headless.h"

#include "base/error.h"
#include "cpu/cpu_backend.h"
#include "null/null_backend.h"
#include "platform/egl.h"
#include "vulkan/vulkan_backend.h"

const char *trp_backend_name(trp_backend backend) {
    static const char *const names[] = {"auto", "vulkan", "gl", "null", "cpu"};
    return (unsigned)backend < TRP_COUNT_OF(names) ? names[backend] : "unknown";
}

trp_result trp_headless_open(void *context, trp_backend backend, const trp_device_options *options,
                             trp_device **device) {
    (void)context;
    if (backend == TRP_BACKEND_VULKAN) {
        return trp_vulkan_open(NULL, options, device);
    }
    if (backend == TRP_BACKEND_CPU) {
        return trp_cpu_open(NULL, options, device);
    }
    return backend == TRP_BACKEND_GL ? trp_egl_open(options, device) : trp_null_open(options, device);
}

trp_result trp_backend_list_devices(trp_backend backend, trp_device_info *devices, size_t capacity, size_t *count) {
    TRP_NEED(count);
    if (capacity > 0) {
        TRP_NEED(devices);
    }
    *count = 0;
    if (backend == TRP_BACKEND_VULKAN || backend == TRP_BACKEND_GL) {
        return (backend == TRP_BACKEND_GL ? trp_egl_list : trp_vulkan_list)(devices, capacity, count);
    }
    if (backend == TRP_BACKEND_CPU) {
        return trp_cpu_list(devices, capacity, count);
    }
    if (backend != TRP_BACKEND_NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "devices are listed for one backend at a time, not for %s",
                        trp_backend_name(backend));
    }
    trp_device *device = NULL;
    TRP_TRY(trp_null_open(&(trp_device_options){0}, &device));
    if (capacity > 0) {
        devices[0] = device->info;
    }
    *count = 1;
    device->ops->destroy(device);
    return TRP_OK;
}
