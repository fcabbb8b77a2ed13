// The lie of the land: where the water and the roads run, and so who can go where.
#ifndef VILLAGE_LAND_H
#define VILLAGE_LAND_H

#include "art/canvas.h"
#include "art/chance.h"

enum { LAND_WIDTH = 2048, LAND_HEIGHT = 1280, SQUARE_X = 1016, SQUARE_Y = 630 };

/// Bits, so that a set of them says where someone may go.
typedef enum terrain {
    TERRAIN_BLOCKED = 0,
    TERRAIN_GRASS = 1,
    TERRAIN_ROAD = 2,
    TERRAIN_WATER = 4,
    TERRAIN_LAND = TERRAIN_GRASS | TERRAIN_ROAD,
} terrain;

/// One pixel. Distances are to the nearest edge, negative inside, and level off far from it.
typedef struct spot {
    int8_t to_water, to_road, to_square;
    uint8_t terrain;
} spot;

typedef struct land {
    spot spots[LAND_HEIGHT][LAND_WIDTH];
} land;

enum { BRIDGE_COUNT = 3 };
extern const trp_rect bridges[BRIDGE_COUNT];

void land_shape(land *map);
void land_mark(land *map, trp_rect area, terrain kind);

/// Off the map, everything is blocked.
spot land_at(const land *map, trp_vec2 point);
bool land_allows(const land *map, trp_vec2 point, terrain allowed);

trp_vec2 land_anywhere(dice *luck);

/// Paints the whole ground, with its top left at (0, 0).
void paint_ground(const canvas *on, const land *map);

#endif
