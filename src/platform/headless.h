// Devices that need no display.
#ifndef TRP_HEADLESS_H
#define TRP_HEADLESS_H

#include "device.h"

/// A trp_device_opener's `open`, for any backend. It uses no context.
trp_result trp_headless_open(void *context, trp_backend backend, const trp_device_options *options,
                             trp_device **device);

#endif
