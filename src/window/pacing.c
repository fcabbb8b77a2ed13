// Vsync on Wayland. A compositor does not say that a window is minimised or covered: it only stops sending frame
// callbacks, for which a driver's own vsync would wait for good. So the driver presents without waiting, which on
// Wayland does not tear, and the window waits for the callback, for a limited time.
#include "base/os.h"
#include "window/window_state.h"

/// A window whose frame has not been shown after this long is taken to be out of sight.
#define PATIENCE_SECONDS 0.1

/// Such a window still presents now and then: a compositor may want a frame before it shows it again.
#define HIDDEN_PRESENT_SECONDS 0.25

// Returns whether the frame is worth drawing.
static bool wait_for_turn(trp_window *window, bool vsync) {
    trp_pacing *pacing = &window->pacing;
    // Counting from the frame before leaves alone a loop that another window paces.
    const double hidden_turn = pacing->turn_at + TRP_HIDDEN_FRAME_SECONDS;
    // Presenting to a window that the host has hidden would show it, or break the protocol.
    if (!glfwGetWindowAttrib(window->glfw, GLFW_VISIBLE)) {
        trp_frame_callback_cancel(&pacing->callback);
        trp_os_wait_for_input(-1, hidden_turn);
        return false;
    }
    const double overdue_at = pacing->requested_at + PATIENCE_SECONDS;
    if (trp_os_seconds() < overdue_at) {
        trp_frame_callback_wait(&pacing->callback, &window->wayland, vsync ? overdue_at : 0);
        return true;
    }
    trp_frame_callback_wait(&pacing->callback, &window->wayland, hidden_turn);
    return pacing->callback.awaited == NULL || trp_os_seconds() >= pacing->presented_at + HIDDEN_PRESENT_SECONDS;
}

static trp_result present(trp_window *window, trp_device *device, const trp_pass *pass) {
    trp_pacing *pacing = &window->pacing;
    // A compositor keeps each request that it has not answered, so there is only ever one.
    const bool requests = pacing->callback.awaited == NULL;
    if (requests) {
        trp_frame_callback_request(&pacing->callback, &window->wayland, window->glfw);
    }
    const trp_result result = pacing->backend->draw(device, pass);
    pacing->presented_at = trp_os_seconds();
    if (requests) {
        pacing->requested_at = pacing->presented_at;
    }
    return result;
}

static trp_result draw(trp_device *device, const trp_pass *pass) {
    trp_window *window = ((const trp_paced_ops *)device->ops)->window;
    trp_pacing *pacing = &window->pacing;
    if (pass->destination != TRP_TO_SCREEN) {
        return pacing->backend->draw(device, pass);
    }
    const bool due = wait_for_turn(window, pass->vsync);
    pacing->turn_at = trp_os_seconds();
    return due ? present(window, device, pass) : TRP_OK;
}

void trp_window_pace(trp_window *window, trp_device *device) {
    trp_pacing *pacing = &window->pacing;
    pacing->backend = device->ops;
    pacing->paced = (trp_paced_ops){*device->ops, window};
    pacing->paced.ops.draw = draw;
    device->ops = &pacing->paced.ops;
}
