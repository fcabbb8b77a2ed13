#include "view/steering.h"

#include "common/keys.h"
#include <math.h>

enum { MOST_FITTED_ZOOM = 16, NOTCHES_TO_DOUBLE = 2 };

/// In screen units.
enum { CLICK_SLACK = 4, PAN_A_SECOND = 700, PAN_A_TAP = 16 };

static float clamp_zoom(float zoom) {
    return fmaxf((float)LEAST_VIEW_ZOOM, fminf(zoom, (float)MOST_VIEW_ZOOM));
}

void fit(steering *eye, trp_box box, trp_vec2 screen) {
    const float zoom = fminf(screen.x / fmaxf(box.width, 1), screen.y / fmaxf(box.height, 1));
    eye->center = (trp_vec2){box.x + box.width / 2, box.y + box.height / 2};
    eye->zoom = clamp_zoom(zoom >= 1 ? fminf(floorf(zoom), MOST_FITTED_ZOOM) : zoom);
}

static void pan(steering *eye, float x, float y) {
    eye->center = (trp_vec2){eye->center.x + x / eye->zoom, eye->center.y + y / eye->zoom};
}

/// `fixed`, measured from the middle of the window, keeps showing the same point.
static void zoom_about(steering *eye, trp_vec2 fixed, float zoom) {
    pan(eye, fixed.x, fixed.y);
    // Notches in and out again leave rounding behind, which would make whole pixels uneven.
    eye->zoom = clamp_zoom(fabsf(zoom / roundf(zoom) - 1) < 1e-4F ? roundf(zoom) : zoom);
    pan(eye, -fixed.x, -fixed.y);
}

static void follow_keys(steering *eye, const trp_window *window) {
    const float held_reach = PAN_A_SECOND * fminf((float)trp_window_elapsed(window), 0.1F);
    const trp_vec2 held = heading_of_keys(window, trp_window_key_down);
    const trp_vec2 tapped = heading_of_keys(window, trp_window_key_pressed);
    pan(eye, held.x * held_reach + tapped.x * PAN_A_TAP, held.y * held_reach + tapped.y * PAN_A_TAP);
    const int notches = presses_between(window, TRP_KEY_MINUS, TRP_KEY_EQUAL);
    if (notches != 0) {
        zoom_about(eye, (trp_vec2){0, 0}, eye->zoom * exp2f((float)notches / NOTCHES_TO_DOUBLE));
    }
    if (trp_window_key_pressed(window, '1')) {
        eye->zoom = 1;
    }
}

static bool follow_button(steering *eye, const trp_window *window) {
    const trp_pointer pointer = trp_window_pointer(window);
    if (trp_window_button_pressed(window, TRP_BUTTON_LEFT)) {
        eye->holding = true;
        eye->dragging = false;
        eye->held_at = pointer.position;
    }
    if (!eye->holding) {
        return false;
    }
    const trp_vec2 moved = {pointer.position.x - eye->held_at.x, pointer.position.y - eye->held_at.y};
    eye->dragging |= hypotf(moved.x, moved.y) > CLICK_SLACK;
    if (eye->dragging) {
        pan(eye, -moved.x, -moved.y);
        eye->held_at = pointer.position;
    }
    eye->holding = trp_window_button_down(window, TRP_BUTTON_LEFT);
    return !eye->holding && !eye->dragging;
}

bool steer(steering *eye, const trp_window *window) {
    follow_keys(eye, window);
    const trp_pointer pointer = trp_window_pointer(window);
    if (pointer.wheel != 0) {
        const trp_vec2 screen = trp_renderer_screen_size(trp_window_renderer(window));
        zoom_about(eye, (trp_vec2){pointer.position.x - screen.x / 2, pointer.position.y - screen.y / 2},
                   eye->zoom * exp2f(pointer.wheel / NOTCHES_TO_DOUBLE));
    }
    return follow_button(eye, window);
}

static float on_whole_unit(float center, float zoom, float screen) {
    return (float)((screen / 2.0 - round(screen / 2.0 - (double)center * zoom)) / zoom);
}

trp_camera camera_of(const steering *eye, trp_vec2 screen) {
    trp_camera camera = trp_camera_default();
    camera.anchor = (trp_vec2){0.5F, 0.5F};
    camera.zoom = eye->zoom;
    camera.position = (trp_vec2){on_whole_unit(eye->center.x, eye->zoom, screen.x),
                                 on_whole_unit(eye->center.y, eye->zoom, screen.y)};
    return camera;
}
