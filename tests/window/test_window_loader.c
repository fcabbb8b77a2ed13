// The Vulkan loader that GLFW is given. This program stands in for that call of GLFW 3.4, which 3.3 lacks.
#include "support/check.h"

#include <dlfcn.h>
#include <troupe/window.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static void *given_loader;
static bool given_in_time;

void glfwInitVulkanLoader(void *loader);
void glfwInitVulkanLoader(void *loader) {
    given_loader = loader;
    glfwGetTimerFrequency();
    given_in_time = glfwGetError(NULL) == GLFW_NOT_INITIALIZED;
}

// GLFW starts only once, so a first window with OpenGL must not leave a later one without.
static void glfw_is_given_the_vulkan_loader_before_it_starts(void **state) {
    (void)state;
    trp_window *window = NULL;
    assert_ok(trp_window_create(&(trp_window_desc){.renderer = {.backend = TRP_BACKEND_GL, .size = {8, 8}}}, &window));
    trp_window_destroy(window);
    assert_true(given_in_time);
    assert_ptr_equal(given_loader, dlsym(dlopen("libvulkan.so.1", RTLD_NOW), "vkGetInstanceProcAddr"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(glfw_is_given_the_vulkan_loader_before_it_starts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
