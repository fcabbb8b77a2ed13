// What a game must work out for a peer in each frame: which sprites are in view, their order and their cells.
#ifndef BENCH_PEERS_SPRITES_H
#define BENCH_PEERS_SPRITES_H

#include "bench/workload.h"

typedef struct sprite {
    trp_vec2 center; ///< On screen.
    uint32_t actor;
    uint16_t image, cell;
} sprite;

/// Writes the sprites of frame `number`, back to front, and returns how many. `sprites` has room for every actor.
size_t list_sprites(const workload *scene, const population *actors, uint32_t number, sprite *sprites);

#endif
