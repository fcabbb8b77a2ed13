#include "land.h"

#include <math.h>

enum { FAR = 14, MOST_BENDS = 12, STEPS_PER_BEND = 40 };

typedef struct bend {
    float x, y, radius;
} bend;

/// A curve through its bends, up to the first with no radius.
typedef struct course {
    bool wet;
    bend bends[MOST_BENDS];
} course;

// clang-format off
static const course courses[] = {
    {true, {{1400, -40, 30}, {1330, 110, 28}, {1340, 250, 22}, {1330, 400, 34}, {1252, 520, 30}, {1236, 650, 23},
            {1262, 770, 36}, {1200, 890, 30}, {1190, 1020, 22}, {1260, 1170, 34}, {1240, 1320, 30}}},
    {true, {{270, 400, 50}, {360, 420, 76}, {470, 380, 48}}},
    {true, {{1660, 850, 44}, {1740, 820, 70}, {1850, 860, 54}}},
    {true, {{700, 1150, 36}, {790, 1160, 50}}},
    {false, {{-40, 700, 15}, {200, 660, 15}, {450, 710, 15}, {700, 668, 16}, {860, 634, 17}, {1016, 640, 17},
             {1150, 650, 16}, {1300, 650, 16}, {1480, 590, 15}, {1760, 620, 15}, {2090, 560, 15}}},
    {false, {{940, -40, 13}, {990, 240, 14}, {1040, 420, 14}, {1016, 630, 17}, {990, 800, 15}, {940, 1020, 14},
             {1000, 1320, 13}}},
    {false, {{-40, 190, 12}, {330, 200, 12}, {640, 260, 12}, {990, 240, 13}, {1260, 250, 13}, {1420, 250, 13},
             {1700, 300, 12}, {1760, 620, 12}}},
    {false, {{450, 710, 12}, {420, 900, 12}, {600, 1000, 12}, {940, 1020, 13}, {1110, 1020, 13}, {1280, 1020, 13},
             {1600, 1090, 12}, {2090, 1050, 12}}},
};
// clang-format on

const trp_rect bridges[BRIDGE_COUNT] = {{1198, 636, 78, 28}, {1302, 238, 76, 24}, {1152, 1008, 76, 24}};

static trp_rect on_map(trp_rect area) {
    const int left = area.x > 0 ? area.x : 0;
    const int top = area.y > 0 ? area.y : 0;
    const int right = area.x + area.width < LAND_WIDTH ? area.x + area.width : LAND_WIDTH;
    const int bottom = area.y + area.height < LAND_HEIGHT ? area.y + area.height : LAND_HEIGHT;
    return (trp_rect){left, top, right - left, bottom - top};
}

static void dig(land *map, bend disc, bool wet) {
    const int reach = (int)disc.radius + FAR;
    const trp_rect area = on_map((trp_rect){(int)disc.x - reach, (int)disc.y - reach, 2 * reach, 2 * reach});
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            int8_t *nearest = wet ? &map->spots[y][x].to_water : &map->spots[y][x].to_road;
            const trp_vec2 apart = {(float)x - disc.x, (float)y - disc.y};
            const float distance = sqrtf(apart.x * apart.x + apart.y * apart.y) - disc.radius;
            if (distance < (float)*nearest) {
                *nearest = (int8_t)floorf(distance);
            }
        }
    }
}

// A Catmull-Rom spline, between `from` and `to`.
static float curve(float before, float from, float to, float after, float part) {
    const float cubic = 3 * (from - to) + after - before;
    const float square = 2 * before - 5 * from + 4 * to - after;
    return from + part * (to - before + part * (square + part * cubic)) / 2;
}

static void follow(land *map, const course *way) {
    for (const bend *from = way->bends; from[1].radius > 0; from++) {
        const bend *before = from == way->bends ? from : from - 1;
        const bend *to = from + 1;
        const bend *after = to[1].radius > 0 ? to + 1 : to;
        for (int step = 0; step < STEPS_PER_BEND; step++) {
            const float part = (float)step / STEPS_PER_BEND;
            bend disc = {curve(before->x, from->x, to->x, after->x, part),
                         curve(before->y, from->y, to->y, after->y, part),
                         curve(before->radius, from->radius, to->radius, after->radius, part)};
            disc.radius += 4 * swell((int)disc.x + 100, (int)disc.y + 100, 24) - 2;
            dig(map, disc, way->wet);
        }
    }
}

static int8_t distance_to_square(int x, int y) {
    const trp_vec2 apart = {(float)(x - SQUARE_X) * 0.62F, (float)(y - SQUARE_Y)};
    const float distance = sqrtf(apart.x * apart.x + apart.y * apart.y) - 68;
    return (int8_t)(distance < FAR ? floorf(distance) : FAR);
}

static void settle(spot *here) {
    if (here->to_square - 4 < here->to_road && here->to_square < FAR) {
        here->to_road = (int8_t)(here->to_square - 4);
    }
    if (here->to_water < 5) {
        here->terrain = here->to_water < -9 ? TERRAIN_WATER : TERRAIN_BLOCKED;
    } else {
        here->terrain = here->to_road < 0 ? TERRAIN_ROAD : TERRAIN_GRASS;
    }
}

void land_shape(land *map) {
    for (int y = 0; y < LAND_HEIGHT; y++) {
        for (int x = 0; x < LAND_WIDTH; x++) {
            map->spots[y][x] = (spot){.to_water = FAR, .to_road = FAR, .to_square = distance_to_square(x, y)};
        }
    }
    for (int index = 0; index < COUNT(courses); index++) {
        follow(map, &courses[index]);
    }
    for (int y = 0; y < LAND_HEIGHT; y++) {
        for (int x = 0; x < LAND_WIDTH; x++) {
            settle(&map->spots[y][x]);
        }
    }
    for (const trp_rect *deck = bridges; deck < bridges + BRIDGE_COUNT; deck++) {
        land_mark(map, (trp_rect){deck->x, deck->y - 8, deck->width, deck->height + 28}, TERRAIN_BLOCKED);
        land_mark(map, (trp_rect){deck->x, deck->y + 2, deck->width, deck->height - 5}, TERRAIN_ROAD);
    }
}

void land_mark(land *map, trp_rect area, terrain kind) {
    area = on_map(area);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            map->spots[y][x].terrain = (uint8_t)kind;
        }
    }
}

spot land_at(const land *map, trp_vec2 point) {
    const bool inside = point.x >= 0 && point.x < LAND_WIDTH && point.y >= 0 && point.y < LAND_HEIGHT;
    return inside ? map->spots[(int)point.y][(int)point.x] : (spot){FAR, FAR, FAR, TERRAIN_BLOCKED};
}

bool land_allows(const land *map, trp_vec2 point, terrain allowed) {
    return (land_at(map, point).terrain & allowed) != 0;
}

trp_vec2 land_anywhere(dice *luck) {
    const float x = roll(luck, 0, LAND_WIDTH);
    return (trp_vec2){floorf(x), floorf(roll(luck, 0, LAND_HEIGHT))};
}
