// Making a renderer over any kind of device: headless, in a window, or a test's own.
// These calls are exported for the window library.
#ifndef TRP_RENDERER_OPEN_H
#define TRP_RENDERER_OPEN_H

#include "device.h"

/// trp_renderer_create(), with the devices that `opener` makes. The opener must outlive the renderer, and is never
/// asked for TRP_BACKEND_AUTO. It has at most one device open at a time.
TRP_API trp_result trp_renderer_open(const trp_renderer_desc *desc, trp_device_opener opener, trp_renderer **renderer);

/// Whether presenting waits for the display. It does at first.
TRP_API void trp_renderer_set_vsync(trp_renderer *renderer, bool vsync);

#endif
