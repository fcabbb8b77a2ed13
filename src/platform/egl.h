// OpenGL with no display, through EGL, which is loaded at run time.
#ifndef TRP_EGL_H
#define TRP_EGL_H

#include "device.h"

/// Opens the device that the options name, or else the first hardware one, or else the first.
trp_result trp_egl_open(const trp_device_options *options, trp_device **device);

/// As trp_backend_list_devices().
trp_result trp_egl_list(trp_device_info *devices, size_t capacity, size_t *count);

#endif
