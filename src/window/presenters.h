// Showing the CPU backend's pixels in a window, through the window system alone.
#ifndef TRP_PRESENTERS_H
#define TRP_PRESENTERS_H

#include "cpu/cpu_backend.h"

struct GLFWwindow;
struct trp_wayland;

/// Each fills in a presenter, which its `close` ends. What they are given outlives it. They return TRP_ERROR_NO_DEVICE
/// where they cannot be used.
trp_result trp_wayland_presenter_open(const trp_allocator *allocator, const struct trp_wayland *wayland,
                                      struct GLFWwindow *glfw, trp_cpu_window *presenter);
trp_result trp_x11_presenter_open(const trp_allocator *allocator, struct GLFWwindow *glfw, trp_cpu_window *presenter);
trp_result trp_gdi_presenter_open(const trp_allocator *allocator, struct GLFWwindow *glfw, trp_cpu_window *presenter);

#endif
