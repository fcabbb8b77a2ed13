// Paints the land as one picture.
#include "art/props.h"
#include "land.h"

#include <math.h>

static const ramp grass = {{0x9ccc68, 0x80bc60, 0x70b05c, 0x62a45a, 0x4a8c54}};
static const ramp sand = {{0xf4e0ac, 0xe8cc98, 0xdcbc8c, 0xc4a078, 0x9c7860}};
static const ramp cobbles = {{0xe8dcc4, 0xdccfb8, 0xd2c4b2, 0xc8b8ac, 0xb0a09c}};

// Pushes an edge up and down from one column to the next, so that it looks like blades of grass.
static float fringe(int x, int y) {
    return speckle(x, (y + x % 2 * 2) / 3);
}

static color grass_color(int x, int y) {
    const float patch = 0.7F * swell(x, y * 3 / 2, 110) + 0.3F * swell(x, y * 3 / 2, 27) + 0.035F * fringe(x, y);
    return grass.shades[patch < 0.42F ? 1 : patch < 0.64F ? 2 : 3];
}

// Stones laid in rings around the fountain.
static color cobble_color(int x, int y, spot here) {
    const int ring = (-here.to_square - 1) / 6;
    const float turn = atan2f((float)(y - SQUARE_Y), (float)(x - SQUARE_X) * 0.62F) / (2 * (float)M_PI) + 1;
    const int stones = 64 - 5 * ring;
    const float along = turn * (float)stones + (float)ring * 0.4F;
    if (-here.to_square % 6 == 0 || along - floorf(along) < 0.13F) {
        return cobbles.shades[4];
    }
    const float wear = speckle((int)along % stones, ring);
    return ring == 0 || ring == 6 ? (wear < 0.5F ? 0xdcac94 : 0xd0a090) : shade_of(&cobbles, 3 * wear);
}

static color water_color(const land *map, int x, int y, spot here) {
    // The far bank shows its face, and the near one hides it.
    const int8_t above = map->spots[y > 4 ? y - 4 : 0][x].to_water;
    if (above >= 0) {
        return wood.shades[here.to_water == -1 ? 3 : 2 + (speckle(x / 2, y / 2) < 0.3F)];
    }
    const int depth = -(above > here.to_water ? above : here.to_water);
    if (depth == 1) {
        return water.shades[0];
    }
    const float wobble = 5 * swell(x, y * 4, 12);
    return water.shades[depth < 3 + (int)wobble ? 1 : depth < 13 + (int)wobble ? 2 : 3];
}

static color ground_color(const land *map, int x, int y) {
    const spot here = map->spots[y][x];
    if (here.to_water < 0) {
        return water_color(map, x, y, here);
    }
    if (here.to_water < 2) {
        return grass.shades[here.to_water == 0 ? 4 : 0];
    }
    if (here.to_square < 0) {
        return cobble_color(x, y, here);
    }
    const int verge = here.to_road < 2 ? here.to_road + (int)(2.4F * fringe(x, y)) : here.to_road;
    if (verge < 0) {
        return sand.shades[verge == -1 ? 3 : (float)verge > -2 - 7 * swell(x, y * 2, 14) ? 2 : 1];
    }
    return verge == 0 ? grass.shades[4] : grass_color(x, y);
}

static void paint_tuft(const canvas *on, int x, int y, color ink) {
    box(on, (trp_rect){x - 2, y - 2, 1, 1}, ink);
    box(on, (trp_rect){x - 1, y - 1, 1, 2}, ink);
    box(on, (trp_rect){x + 1, y - 2, 1, 3}, ink);
    dot(on, x + 2, y - 3, ink);
}

static void paint_flower(const canvas *on, int x, int y) {
    static const color petals[] = {0xfffcf4, 0xffe070, 0xffb0cc, 0xb8c8ff};
    const color petal = petals[(int)(speckle(x / 90, y / 70) * 3.99F)];
    box(on, (trp_rect){x - 1, y + 1, 3, 1}, grass.shades[4]);
    dot(on, x, y + 2, grass.shades[4]);
    box(on, (trp_rect){x - 1, y, 3, 1}, petal);
    box(on, (trp_rect){x, y - 1, 1, 3}, petal);
    dot(on, x, y, 0xf2a040);
}

static void paint_lily(const canvas *on, int x, int y, bool blooms) {
    oval(on, (trp_point){x, y + 1}, (trp_size){4, 2}, water.shades[4]);
    oval(on, (trp_point){x, y}, (trp_size){4, 2}, grass.shades[1]);
    box(on, (trp_rect){x + 1, y, 3, 1}, grass.shades[4]);
    if (blooms) {
        box(on, (trp_rect){x - 2, y - 2, 3, 2}, 0xffb0cc);
        box(on, (trp_rect){x - 1, y - 3, 1, 2}, 0xfffcf4);
    }
}

static void paint_detail(const canvas *on, spot here, int x, int y, float chance) {
    if (here.terrain == TERRAIN_WATER && here.to_water > -15 && chance < 0.2F) {
        paint_lily(on, x, y, chance < 0.08F);
    } else if (here.to_water < 6 || here.to_square < 3) {
        return;
    } else if (here.to_road < -3 && chance < 0.5F) {
        box(on, (trp_rect){x, y, 2 + (chance < 0.1F), 1}, sand.shades[0]);
        box(on, (trp_rect){x, y + 1, 2 + (chance < 0.1F), 1}, sand.shades[3]);
    } else if (here.to_road > 4 && chance < 4 * (swell(x + 500, y, 44) - 0.72F)) {
        paint_flower(on, x, y);
    } else if (here.to_road > 4 && chance > 0.7F) {
        paint_tuft(on, x, y, chance > 0.82F ? 0x579a58 : 0x90c664);
    }
}

static void paint_bridge(const canvas *on, trp_rect deck) {
    const int bottom = deck.y + deck.height;
    glaze(on, (trp_rect){deck.x + 3, bottom, deck.width - 3, 8}, DUSK, 24);
    for (int x = 0; x < deck.width; x++) {
        const float darkness = x % 5 == 4 ? 2 : 0.2F + speckle(x / 5, deck.y);
        box(on, (trp_rect){deck.x + x, deck.y, 1, deck.height}, shade_of(&wood, darkness));
    }
    box(on, (trp_rect){deck.x, bottom, deck.width, 3}, wood.shades[3]);
    box(on, (trp_rect){deck.x, bottom + 2, deck.width, 1}, wood.shades[4]);
    box(on, (trp_rect){deck.x, deck.y, deck.width, 1}, wood.shades[3]);
}

void paint_ground(const canvas *on, const land *map) {
    for (int y = 0; y < LAND_HEIGHT; y++) {
        for (int x = 0; x < LAND_WIDTH; x++) {
            dot(on, x, y, ground_color(map, x, y));
        }
    }
    dice luck = {1};
    for (int detail = 0; detail < LAND_WIDTH * LAND_HEIGHT / 90; detail++) {
        const trp_vec2 at = land_anywhere(&luck);
        paint_detail(on, land_at(map, at), (int)at.x, (int)at.y, roll(&luck, 0, 1));
    }
    for (int bridge = 0; bridge < BRIDGE_COUNT; bridge++) {
        paint_bridge(on, bridges[bridge]);
    }
}
