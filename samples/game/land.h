// Where one can walk on a map, and the way from anywhere to a goal.
#ifndef GAME_LAND_H
#define GAME_LAND_H

#include "common.h"

typedef struct land {
    const trp_world *world;
    trp_rect cells;
    bool *open; ///< For each cell, row by row.
} land;

typedef struct route {
    int32_t *steps; ///< For each cell, how far it is from the goal's, or UNREACHABLE.
    trp_vec2 goal;
} route;

enum { UNREACHABLE = INT32_MAX };

/// Reads the tiles' property `solid`, and the `footprint` of each object of class Obstacle.
land land_read(const trp_world *world);
void land_destroy(land *ground);
bool land_is_open(const land *ground, trp_vec2 point);

/// Points a route, which starts zeroed, at a goal.
void route_plan(route *way, const land *ground, trp_vec2 goal);
void route_destroy(route *way);
int32_t route_steps(const route *way, const land *ground, trp_vec2 from);

/// Where to head next: the middle of a neighbouring cell, or at last the goal.
trp_vec2 route_next(const route *way, const land *ground, trp_vec2 from);

#endif
