// Reading the built-in font off a screenshot.
#ifndef DESKTOP_SCREEN_TEXT_H
#define DESKTOP_SCREEN_TEXT_H

#include "desktop/desktop.h"

/// Waits until the desktop shows a line of ASCII somewhere, in any colours, at once or twice its size.
const trp_picture *desktop_await_text(const char *text);

/// Waits until it does not.
const trp_picture *desktop_await_no_text(const char *text);

#endif
