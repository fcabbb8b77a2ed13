// GLFW, and those of its calls that only some versions and builds have.
#ifndef TRP_WINDOW_GLFW_H
#define TRP_WINDOW_GLFW_H

// GLFW declares its Vulkan calls only after Vulkan's header.
#if TRP_HAS_VULKAN
#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>
#endif

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

struct wl_display;
struct wl_surface;

/// As glfwInit(), but where GLFW can be told, it then uses the Vulkan loader that troupe does.
int trp_glfw_init(void);

/// Null unless GLFW runs on Wayland.
struct wl_display *trp_glfw_wayland_display(void);

/// Only where there is such a display.
struct wl_surface *trp_glfw_wayland_surface(GLFWwindow *glfw);

/// Likewise for X11: a Display, and a Window.
void *trp_glfw_x11_display(void);
unsigned long trp_glfw_x11_window(GLFWwindow *glfw);

#endif
