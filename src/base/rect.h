// Rectangles of whole pixels.
#ifndef TRP_RECT_H
#define TRP_RECT_H

#include "base/memory.h"

/// What two rectangles have in common; all zero if that is nothing.
static inline trp_rect trp_rect_overlap(trp_rect a, trp_rect b) {
    const int32_t left = TRP_MAX(a.x, b.x);
    const int32_t top = TRP_MAX(a.y, b.y);
    const int64_t width = TRP_MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width) - left;
    const int64_t height = TRP_MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height) - top;
    return width > 0 && height > 0 ? (trp_rect){left, top, (int32_t)width, (int32_t)height} : (trp_rect){0};
}

/// The least that holds both, of which an empty one counts for nothing. It must fit in an int32_t.
static inline trp_rect trp_rect_union(trp_rect a, trp_rect b) {
    if (a.width <= 0 || b.width <= 0) {
        return a.width > 0 ? a : b;
    }
    const int32_t left = TRP_MIN(a.x, b.x);
    const int32_t top = TRP_MIN(a.y, b.y);
    return (trp_rect){left, top, TRP_MAX(a.x + a.width, b.x + b.width) - left,
                      TRP_MAX(a.y + a.height, b.y + b.height) - top};
}

static inline int64_t trp_rect_area(trp_rect rect) {
    return (int64_t)rect.width * rect.height;
}

static inline bool trp_same_size(trp_size a, trp_size b) {
    return a.width == b.width && a.height == b.height;
}

#endif
