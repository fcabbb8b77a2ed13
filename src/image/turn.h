// Rectangles that a packer stored on their side.
#ifndef TRP_TURN_H
#define TRP_TURN_H

#include <troupe/sheet.h>

/// The size of a stored rectangle once it is upright, and the other way round.
static inline trp_size trp_turned_size(trp_rect rect, trp_turn turn) {
    const bool sideways = turn == TRP_TURN_90 || turn == TRP_TURN_270;
    return sideways ? (trp_size){rect.height, rect.width} : (trp_size){rect.width, rect.height};
}

#endif
