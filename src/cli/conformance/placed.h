// A sprite on the oracle's screen, whether it shows a frame or a shape.
#ifndef CLI_CONFORMANCE_PLACED_H
#define CLI_CONFORMANCE_PLACED_H

#include "conformance/outline.h"
#include "conformance/quad.h"

typedef struct oracle_placed {
    const oracle_sprite *sprite;
    oracle_bounds bounds;
    bool doubtful; ///< Snapping, or its order, could have gone either way.
    union {
        oracle_quad quad;
        oracle_outline outline; ///< If the sprite has a shape.
    };
} oracle_placed;

static inline void oracle_place(const oracle_view *view, const oracle_sprite *sprite, oracle_placed *placed) {
    placed->sprite = sprite;
    if (sprite->shape != NULL) {
        oracle_place_outline(view, sprite, &placed->outline);
        placed->bounds = placed->outline.bounds;
        placed->doubtful = placed->outline.doubtful;
    } else {
        placed->quad = oracle_place_quad(view, sprite);
        placed->bounds = placed->quad.bounds;
        placed->doubtful = placed->quad.doubtful;
    }
}

#endif
