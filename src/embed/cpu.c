// The call of cpu.h: a host's pixels as the CPU backend's target.
#include "base/error.h"
#include "frame/hosting.h"
#include <troupe/cpu.h>

static trp_result check_target(const trp_cpu_target *target) {
    const trp_size size = target->size;
    const int64_t row = (int64_t)size.width * 4;
    if (size.width < 0 || size.height < 0 || (unsigned)target->order > TRP_PIXEL_BGRA) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "a target of %d x %d has a negative side, or its order is no trp_pixel_order", size.width,
                        size.height);
    }
    if (target->stride != 0 && target->stride < row && target->stride > -row) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a stride of %lld bytes is less than a row of %d pixels",
                        (long long)target->stride, size.width);
    }
    if (size.width > 0 && size.height > 0) {
        TRP_NEED(target->pixels);
    }
    return TRP_OK;
}

trp_result trp_cpu_draw(trp_renderer *renderer, const trp_cpu_target *target, const trp_view *views, size_t count) {
    TRP_NEED(renderer);
    TRP_NEED(target);
    TRP_TRY(check_target(target));
    const trp_device_info *device = trp_renderer_device(renderer);
    if (device->backend != TRP_BACKEND_CPU) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED,
                        "the renderer is on %s; make it with TRP_BACKEND_CPU to draw into pixels",
                        trp_backend_name(device->backend));
    }
    if (TRP_MAX(target->size.width, target->size.height) > device->max_image_side) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "%d x %d is over the limit of %d a side; trp_scene_capture() has none",
                        target->size.width, target->size.height, device->max_image_side);
    }
    trp_cpu_target filled = *target;
    filled.stride = filled.stride != 0 ? filled.stride : (ptrdiff_t)filled.size.width * 4;
    return trp_hosting_draw(renderer, (trp_host_pass){&filled, &filled.size, .clears = filled.clears}, views, count);
}
