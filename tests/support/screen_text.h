// Reading the built-in font off a screenshot.
#ifndef SUPPORT_SCREEN_TEXT_H
#define SUPPORT_SCREEN_TEXT_H

#include "support/desktop.h"

/// Waits until the desktop shows a line of ASCII somewhere, in any colours, at once or twice its size.
const trp_picture *desktop_await_text(const char *text);

/// Waits until it does not.
const trp_picture *desktop_await_no_text(const char *text);

#endif
