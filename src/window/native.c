// Making the GLFW window, and swapping it for another without the user losing their place.
#include "base/error.h"
#include "window/window_state.h"

trp_result trp_window_glfw_failure(const char *what) {
    const char *reason = NULL;
    glfwGetError(&reason);
    return TRP_FAIL(TRP_ERROR_NO_DEVICE, "%s: %s", what, reason != NULL ? reason : "GLFW gave no reason");
}

static void take_place(GLFWwindow *made, const trp_window *window) {
    GLFWwindow *old = window->glfw;
    trp_size size = {0};
    glfwGetWindowSize(old, &size.width, &size.height);
    // Some systems give a minimised window no size and a place far off the screen.
    if (size.width > 0 && size.height > 0) {
        glfwSetWindowSize(made, size.width, size.height);
        // Wayland neither tells a window its place nor lets it choose one.
        if (!trp_window_is_on_wayland(window)) {
            trp_point corner = {0};
            glfwGetWindowPos(old, &corner.x, &corner.y);
            glfwSetWindowPos(made, corner.x, corner.y);
        }
    }
    glfwSetWindowShouldClose(made, glfwWindowShouldClose(old));
    if (glfwGetWindowAttrib(old, GLFW_MAXIMIZED)) {
        glfwMaximizeWindow(made);
    }
    const bool minimised = glfwGetWindowAttrib(old, GLFW_ICONIFIED);
    if (minimised || glfwGetWindowAttrib(old, GLFW_VISIBLE)) {
        glfwShowWindow(made);
    }
    if (minimised) {
        glfwIconifyWindow(made);
    }
}

trp_result trp_window_replace_glfw(trp_window *window) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    // GLFW makes a new context current for a moment, and then puts back only one of its own.
    const trp_current_context displaced = trp_context_set_aside();
    GLFWwindow *made = glfwCreateWindow(window->first_size.width, window->first_size.height, window->title, NULL, NULL);
    trp_context_restore(&displaced);
    if (made == NULL) {
        return trp_window_glfw_failure("could not open a window");
    }
    if (window->glfw != NULL) {
        take_place(made, window);
        trp_frame_callback_cancel(&window->pacing.callback);
        glfwDestroyWindow(window->glfw);
    }
    window->glfw = made;
    window->has_spare_context = false;
    trp_window_listen(window);
    return TRP_OK;
}
