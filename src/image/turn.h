// Rectangles that a packer stored on their side.
#ifndef TRP_TURN_H
#define TRP_TURN_H

#include <troupe/sheet.h>

/// The size of a stored rectangle once it is upright, and the other way round.
static inline trp_size trp_turned_size(trp_rect rect, trp_turn turn) {
    const bool sideways = turn == TRP_TURN_90 || turn == TRP_TURN_270;
    return sideways ? (trp_size){rect.height, rect.width} : (trp_size){rect.width, rect.height};
}

/// Where a part of a rectangle of `size` lies once that rectangle is turned.
static inline trp_rect trp_turned_part(trp_rect part, trp_size size, trp_turn turn) {
    const int32_t from_right = size.width - part.x - part.width;
    const int32_t from_bottom = size.height - part.y - part.height;
    const trp_rect turned[] = {
        [TRP_TURN_NONE] = part,
        [TRP_TURN_90] = {from_bottom, part.x, part.height, part.width},
        [TRP_TURN_180] = {from_right, from_bottom, part.width, part.height},
        [TRP_TURN_270] = {part.y, from_right, part.height, part.width},
    };
    return turned[turn];
}

#endif
