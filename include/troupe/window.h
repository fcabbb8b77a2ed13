// A window with a renderer in it, through GLFW. Link troupe::window. Main thread only.
#ifndef TRP_WINDOW_H
#define TRP_WINDOW_H

#include "renderer.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct trp_window trp_window;
struct GLFWwindow;

typedef struct trp_window_desc {
    const char *title;          ///< UTF-8. Default "troupe".
    bool no_vsync;              ///< Present as fast as frames are drawn.
    trp_renderer_desc renderer; ///< Its `size` is the window's, in screen units.
} trp_window_desc;

/// Keys by their place on a US keyboard. A letter or digit is its upper-case ASCII code: (trp_key)'W'.
typedef enum trp_key {
    TRP_KEY_SPACE = ' ',
    TRP_KEY_MINUS = '-',
    TRP_KEY_EQUAL = '=',
    TRP_KEY_ESCAPE = 256,
    TRP_KEY_ENTER,
    TRP_KEY_TAB,
    TRP_KEY_RIGHT = 262,
    TRP_KEY_LEFT,
    TRP_KEY_DOWN,
    TRP_KEY_UP,
    TRP_KEY_LEFT_SHIFT = 340,
} trp_key;

/// The mouse at the latest poll.
typedef struct trp_pointer {
    trp_vec2 position; ///< Screen units from the window's top left.
    float wheel;       ///< Notches away from the user since the poll before.
    bool down;         ///< The main button is held.
    bool pressed;      ///< It went down since the poll before.
} trp_pointer;

/// Opens a resizable window. `desc` may be null. Returns TRP_ERROR_NO_DEVICE if there is no display or no device,
/// and _LIMIT for a side over 16,384. With OpenGL the system picks the device, which counts as device 0.
TRP_API trp_result trp_window_create(const trp_window_desc *desc, trp_window **window);

/// Closes the window and destroys its renderer. GLFW stays initialised, for the host's own windows. Accepts null.
TRP_API void trp_window_destroy(trp_window *window);

/// The window's renderer, which the window owns. Null for a null window.
TRP_API trp_renderer *trp_window_renderer(const trp_window *window);

/// Takes in input and follows the window's size; call it once a frame. Returns false once the user has closed it.
TRP_API bool trp_window_poll(trp_window *window);

/// Wall-clock seconds between the latest two polls: the usual step for trp_scene_advance().
TRP_API double trp_window_elapsed(const trp_window *window);

/// Whether a key is held, and whether it went down since the poll before.
TRP_API bool trp_window_key_down(const trp_window *window, trp_key key);
TRP_API bool trp_window_key_pressed(const trp_window *window, trp_key key);

TRP_API trp_pointer trp_window_pointer(const trp_window *window);

TRP_API trp_result trp_window_set_title(trp_window *window, const char *title);
TRP_API trp_result trp_window_set_vsync(trp_window *window, bool vsync);

/// The GLFW window, for anything else. Leave its user pointer and its key, button and scroll callbacks alone.
/// Recovering an OpenGL device replaces it.
TRP_API struct GLFWwindow *trp_window_glfw(const trp_window *window);

#ifdef __cplusplus
}
#endif
#endif
