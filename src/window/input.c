// Keys, the mouse and the request to close.
#include "window/window_state.h"

#include "base/error.h"
#include <string.h>

static trp_input *gathered_by(GLFWwindow *glfw) {
    trp_window *window = glfwGetWindowUserPointer(glfw);
    return &window->gathered;
}

static bool is_key(int key) {
    return key >= GLFW_KEY_SPACE && key <= GLFW_KEY_LAST;
}

// The buttons share the keys' tables, in the places below the first key.
static bool is_button(int button) {
    return button >= TRP_BUTTON_LEFT && button <= TRP_BUTTON_MIDDLE;
}

static void record(GLFWwindow *glfw, int place, int action) {
    trp_input *input = gathered_by(glfw);
    input->down[place] = action != GLFW_RELEASE;
    input->pressed[place] |= action == GLFW_PRESS;
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    (void)modifiers;
    if (is_key(key)) {
        record(glfw, key, action);
    }
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    (void)modifiers;
    if (is_button(button)) {
        record(glfw, button, action);
    }
}

static void on_scroll(GLFWwindow *glfw, double sideways, double away) {
    (void)sideways;
    gathered_by(glfw)->wheel += (float)away;
}

void trp_window_listen(trp_window *window) {
    // What was held in the window before will never be reported as let go.
    memset(window->gathered.down, 0, sizeof window->gathered.down);
    glfwSetWindowUserPointer(window->glfw, window);
    glfwSetKeyCallback(window->glfw, on_key);
    glfwSetMouseButtonCallback(window->glfw, on_button);
    glfwSetScrollCallback(window->glfw, on_scroll);
}

// GLFW's coordinates are pixels on X11 and Windows, but are scaled on macOS and Wayland.
static void locate_pointer(trp_window *window) {
    trp_size size = {0};
    glfwGetWindowSize(window->glfw, &size.width, &size.height);
    if (size.width == 0 || window->pixels.width == 0) {
        return;
    }
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window->glfw, &x, &y);
    const double pixels = (double)window->pixels.width / size.width;
    window->gathered.cursor = (trp_vec2){(float)(x * pixels), (float)(y * pixels)};
}

void trp_window_take_input(trp_window *window) {
    locate_pointer(window);
    window->input = window->gathered;
    memset(window->gathered.pressed, 0, sizeof window->gathered.pressed);
    window->gathered.wheel = 0;
}

bool trp_window_key_down(const trp_window *window, trp_key key) {
    return window != NULL && is_key((int)key) && window->input.down[key];
}

bool trp_window_key_pressed(const trp_window *window, trp_key key) {
    return window != NULL && is_key((int)key) && window->input.pressed[key];
}

bool trp_window_button_down(const trp_window *window, trp_button button) {
    return window != NULL && is_button((int)button) && window->input.down[button];
}

bool trp_window_button_pressed(const trp_window *window, trp_button button) {
    return window != NULL && is_button((int)button) && window->input.pressed[button];
}

trp_result trp_window_set_closing(trp_window *window, bool closing) {
    TRP_NEED(window);
    glfwSetWindowShouldClose(window->glfw, closing);
    return TRP_OK;
}

trp_pointer trp_window_pointer(const trp_window *window) {
    if (window == NULL) {
        return (trp_pointer){0};
    }
    // Converted only now, since the logical screen may have changed since the poll.
    return (trp_pointer){trp_renderer_pixel_to_screen(window->renderer, window->input.cursor), window->input.wheel};
}
