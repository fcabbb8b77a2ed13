#include "window/glfw.h"

#include "vulkan/vulkan_backend.h"

#define HAS_3_4_HEADER (GLFW_VERSION_MAJOR > 3 || GLFW_VERSION_MINOR >= 4)

#ifdef __ELF__

// Any GLFW from 3.3 on can stand in for the one that the program was built with. A weak symbol that it lacks is null.
#if !HAS_3_4_HEADER
enum { GLFW_PLATFORM_WAYLAND = 0x00060003, GLFW_PLATFORM_X11 };
int glfwGetPlatform(void);
#endif
struct wl_display *glfwGetWaylandDisplay(void);
struct wl_surface *glfwGetWaylandWindow(GLFWwindow *window);
void *glfwGetX11Display(void);
unsigned long glfwGetX11Window(GLFWwindow *window);
#pragma weak glfwGetX11Display
#pragma weak glfwGetX11Window
#pragma weak glfwGetPlatform
#pragma weak glfwGetWaylandDisplay
#pragma weak glfwGetWaylandWindow

struct wl_display *trp_glfw_wayland_display(void) {
    // GLFW 3.3 is built for one platform. To a later one, asking for the display of another is an error.
    const bool on_wayland =
        glfwGetWaylandDisplay != NULL && (glfwGetPlatform == NULL || glfwGetPlatform() == GLFW_PLATFORM_WAYLAND);
    return on_wayland ? glfwGetWaylandDisplay() : NULL;
}

struct wl_surface *trp_glfw_wayland_surface(GLFWwindow *glfw) {
    return glfwGetWaylandWindow(glfw);
}

void *trp_glfw_x11_display(void) {
    const bool on_x11 =
        glfwGetX11Display != NULL && (glfwGetPlatform == NULL || glfwGetPlatform() == GLFW_PLATFORM_X11);
    return on_x11 ? glfwGetX11Display() : NULL;
}

unsigned long trp_glfw_x11_window(GLFWwindow *glfw) {
    return glfwGetX11Window(glfw);
}

#else

void *trp_glfw_x11_display(void) {
    return NULL;
}

unsigned long trp_glfw_x11_window(GLFWwindow *glfw) {
    (void)glfw;
    return 0;
}

struct wl_display *trp_glfw_wayland_display(void) {
    return NULL;
}

struct wl_surface *trp_glfw_wayland_surface(GLFWwindow *glfw) {
    (void)glfw;
    return NULL;
}

#endif

#if TRP_HAS_VULKAN && defined(__ELF__)
#if !HAS_3_4_HEADER
void glfwInitVulkanLoader(PFN_vkGetInstanceProcAddr loader);
#endif
#pragma weak glfwInitVulkanLoader
#endif

int trp_glfw_init(void) {
#if TRP_HAS_VULKAN && (HAS_3_4_HEADER || defined(__ELF__))
    // GLFW starts once, so this is for a later window too if the first one uses OpenGL.
    void (*const give)(PFN_vkGetInstanceProcAddr) = glfwInitVulkanLoader;
    const trp_function loader = give != NULL ? trp_vulkan_loader() : NULL;
    if (loader != NULL) {
        give((PFN_vkGetInstanceProcAddr)loader);
    }
#endif
    return glfwInit();
}
