// Keys that the commands with a window read alike.
#ifndef CLI_KEYS_H
#define CLI_KEYS_H

#include <troupe/window.h>

/// Where WASD and the arrows point, with each part -1, 0 or 1. `counts` says which keys do: those held, or pressed.
static inline trp_vec2 heading_of_keys(const trp_window *window, bool (*counts)(const trp_window *, trp_key)) {
    const int left = counts(window, 'A') || counts(window, TRP_KEY_LEFT);
    const int right = counts(window, 'D') || counts(window, TRP_KEY_RIGHT);
    const int up = counts(window, 'W') || counts(window, TRP_KEY_UP);
    const int down = counts(window, 'S') || counts(window, TRP_KEY_DOWN);
    return (trp_vec2){(float)(right - left), (float)(down - up)};
}

/// -1 if `less` was pressed, and 1 if `more` was.
static inline int presses_between(const trp_window *window, trp_key less, trp_key more) {
    return trp_window_key_pressed(window, more) - trp_window_key_pressed(window, less);
}

#endif
