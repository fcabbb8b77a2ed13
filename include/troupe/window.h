// A window with a renderer in it, through GLFW. Link troupe::window. Main thread only.
#ifndef TRP_WINDOW_H
#define TRP_WINDOW_H

#include "renderer.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A window, its renderer and its input.
typedef struct trp_window trp_window;
struct GLFWwindow;

/// How to open a window.
typedef struct trp_window_desc {
    const char *title;          ///< UTF-8. Default "troupe".
    bool no_vsync;              ///< Present as fast as frames are drawn.
    trp_renderer_desc renderer; ///< Its `size` is the window's, in pixels over the display's content scale.
} trp_window_desc;

/// Keys by their place on a US keyboard, with GLFW's numbers. Those that print are their upper-case ASCII codes.
typedef enum trp_key {
    TRP_KEY_SPACE = ' ',
    TRP_KEY_APOSTROPHE = '\'',
    TRP_KEY_COMMA = ',',
    TRP_KEY_MINUS,
    TRP_KEY_PERIOD,
    TRP_KEY_SLASH,
    TRP_KEY_0 = '0',
    TRP_KEY_1,
    TRP_KEY_2,
    TRP_KEY_3,
    TRP_KEY_4,
    TRP_KEY_5,
    TRP_KEY_6,
    TRP_KEY_7,
    TRP_KEY_8,
    TRP_KEY_9,
    TRP_KEY_SEMICOLON = ';',
    TRP_KEY_EQUAL = '=',
    TRP_KEY_A = 'A',
    TRP_KEY_B,
    TRP_KEY_C,
    TRP_KEY_D,
    TRP_KEY_E,
    TRP_KEY_F,
    TRP_KEY_G,
    TRP_KEY_H,
    TRP_KEY_I,
    TRP_KEY_J,
    TRP_KEY_K,
    TRP_KEY_L,
    TRP_KEY_M,
    TRP_KEY_N,
    TRP_KEY_O,
    TRP_KEY_P,
    TRP_KEY_Q,
    TRP_KEY_R,
    TRP_KEY_S,
    TRP_KEY_T,
    TRP_KEY_U,
    TRP_KEY_V,
    TRP_KEY_W,
    TRP_KEY_X,
    TRP_KEY_Y,
    TRP_KEY_Z,
    TRP_KEY_LEFT_BRACKET,
    TRP_KEY_BACKSLASH,
    TRP_KEY_RIGHT_BRACKET,
    TRP_KEY_GRAVE_ACCENT = '`',
    TRP_KEY_ESCAPE = 256,
    TRP_KEY_ENTER,
    TRP_KEY_TAB,
    TRP_KEY_BACKSPACE,
    TRP_KEY_INSERT,
    TRP_KEY_DELETE,
    TRP_KEY_RIGHT,
    TRP_KEY_LEFT,
    TRP_KEY_DOWN,
    TRP_KEY_UP,
    TRP_KEY_PAGE_UP,
    TRP_KEY_PAGE_DOWN,
    TRP_KEY_HOME,
    TRP_KEY_END,
    TRP_KEY_CAPS_LOCK = 280,
    TRP_KEY_SCROLL_LOCK,
    TRP_KEY_NUM_LOCK,
    TRP_KEY_PRINT_SCREEN,
    TRP_KEY_PAUSE,
    TRP_KEY_F1 = 290,
    TRP_KEY_F2,
    TRP_KEY_F3,
    TRP_KEY_F4,
    TRP_KEY_F5,
    TRP_KEY_F6,
    TRP_KEY_F7,
    TRP_KEY_F8,
    TRP_KEY_F9,
    TRP_KEY_F10,
    TRP_KEY_F11,
    TRP_KEY_F12,
    TRP_KEY_KEYPAD_0 = 320,
    TRP_KEY_KEYPAD_1,
    TRP_KEY_KEYPAD_2,
    TRP_KEY_KEYPAD_3,
    TRP_KEY_KEYPAD_4,
    TRP_KEY_KEYPAD_5,
    TRP_KEY_KEYPAD_6,
    TRP_KEY_KEYPAD_7,
    TRP_KEY_KEYPAD_8,
    TRP_KEY_KEYPAD_9,
    TRP_KEY_KEYPAD_DECIMAL,
    TRP_KEY_KEYPAD_DIVIDE,
    TRP_KEY_KEYPAD_MULTIPLY,
    TRP_KEY_KEYPAD_SUBTRACT,
    TRP_KEY_KEYPAD_ADD,
    TRP_KEY_KEYPAD_ENTER,
    TRP_KEY_LEFT_SHIFT = 340,
    TRP_KEY_LEFT_CONTROL,
    TRP_KEY_LEFT_ALT,
    TRP_KEY_LEFT_SUPER,
    TRP_KEY_RIGHT_SHIFT,
    TRP_KEY_RIGHT_CONTROL,
    TRP_KEY_RIGHT_ALT,
    TRP_KEY_RIGHT_SUPER,
    TRP_KEY_MENU,
} trp_key;

/// The buttons of the mouse.
typedef enum trp_button {
    TRP_BUTTON_LEFT,
    TRP_BUTTON_RIGHT,
    TRP_BUTTON_MIDDLE,
} trp_button;

/// The mouse at the latest poll.
typedef struct trp_pointer {
    trp_vec2 position; ///< Screen units from the screen's top left. In a logical screen's bars it is outside that.
    float wheel;       ///< Notches away from the user since the poll before.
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

/// Makes later polls return false, as if the user had closed the window, or takes back such a request.
TRP_API trp_result trp_window_set_closing(trp_window *window, bool closing);

/// Wall-clock seconds between the latest two polls: the usual step for trp_scene_advance().
TRP_API double trp_window_elapsed(const trp_window *window);

/// Whether a key was held at the latest poll.
TRP_API bool trp_window_key_down(const trp_window *window, trp_key key);

/// Whether a key went down since the poll before, even if it is up again. Repeats do not count.
TRP_API bool trp_window_key_pressed(const trp_window *window, trp_key key);

/// Whether a button was held at the latest poll.
TRP_API bool trp_window_button_down(const trp_window *window, trp_button button);

/// Whether a button went down since the poll before, even if it is up again.
TRP_API bool trp_window_button_pressed(const trp_window *window, trp_button button);

/// The mouse at the latest poll. Zero for a null window.
TRP_API trp_pointer trp_window_pointer(const trp_window *window);

/// `title` is UTF-8.
TRP_API trp_result trp_window_set_title(trp_window *window, const char *title);

/// Whether presenting waits for the display.
TRP_API trp_result trp_window_set_vsync(trp_window *window, bool vsync);

/// The GLFW window, for anything else. Leave its user pointer and its key, button and scroll callbacks alone.
/// Recovering an OpenGL device replaces it, and so does an effect that passes over a Vulkan driver for OpenGL.
TRP_API struct GLFWwindow *trp_window_glfw(const trp_window *window);

#ifdef __cplusplus
}
#endif
#endif
