// A device that draws with the processor's own vector instructions and threads. It needs no driver.
#ifndef TRP_CPU_BACKEND_H
#define TRP_CPU_BACKEND_H

#include "device.h"
#include <troupe/cpu.h>

/// A window's side of presenting.
typedef struct trp_cpu_window {
    void *handle;
    /// Gives the pixels to draw a frame of that size in, or leaves them null to have the frame skipped.
    trp_result (*acquire)(void *handle, trp_size size, trp_cpu_target *target);
    /// Shows what was last acquired.
    void (*present)(void *handle, bool vsync);
    /// Called when the device is destroyed.
    void (*close)(void *handle);
} trp_cpu_window;

/// As trp_backend_list_devices().
trp_result trp_cpu_list(trp_device_info *devices, size_t capacity, size_t *count);

/// `window` is copied, and may be null. Exported for the window library.
TRP_API trp_result trp_cpu_open(const trp_cpu_window *window, const trp_device_options *options, trp_device **device);

#endif
