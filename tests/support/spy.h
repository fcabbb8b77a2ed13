// A device that passes every call on to a headless one, and counts, checks or fails it on the way.
#ifndef SUPPORT_SPY_H
#define SUPPORT_SPY_H

#include "device.h"

/// All zero is ready for use.
typedef struct spy {
    trp_device device;
    trp_device *inner;

    /// Used, and left open, in place of opening a device. Opening and compiling shaders costs more than most tests.
    trp_device *borrowed;
    /// Each lowers the device's own, unless it is 0.
    int32_t max_image_side, max_target_side;
    uint32_t max_buffer_texels, page_slots, subpixel_bits;
    bool poses_as_hardware;

    size_t fail_at;     ///< The call, counted from 1 over all that can fail, that gives `failure`. 0 for none.
    trp_result failure; ///< TRP_ERROR_DEVICE_LOST also sets `lost`.
    bool lost;          ///< Every call fails until the device is opened again.
    bool unplugged;     ///< Opening fails.
    void (*before_texture_dies)(void *context);
    void *context;

    size_t opens, calls, passes;
    size_t waits; ///< Calls that may block until the device is done.
    size_t textures, buffers, downloads, shaders;
    size_t texture_bytes, bytes, peak_bytes; ///< The last two include buffers.
    size_t written_texture_bytes, buffer_writes;
    size_t faults; ///< Calls that broke the contract of device.h, each of which was printed.
} spy;

trp_device_opener spy_opener(spy *watcher);

#endif
