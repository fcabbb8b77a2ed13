#include "herds.h"

#include <math.h>

static const color faint[HERD_TINTS] = {0xffffff, 0xffffff, 0xfff4e8, 0xf4f0ff, 0xffeef0, 0xf0f8f0};
static const color pond[HERD_TINTS] = {0xffffff, 0xffffff, 0xc0f0ff, 0xffe8b0, 0xa0e8e0, 0xfff8d0};
static const color wool[HERD_TINTS] = {0xffffff, 0xffffff, 0xffffff, 0xfff0d8, 0xffd8e4, 0xe4dcff};
static const color feathers[HERD_TINTS] = {0xffffff, 0xffffff, 0xffffff, 0xffe878, 0xffe0b0, 0xf0b078};
static const color jelly[HERD_TINTS] = {0xffa8d0, 0x90e0ff, 0xfff080, 0xd0b0ff, 0xa0ffe0, 0xffb888};

// clang-format off
//                                first            last             habitat        size range speed scales   tints
static const species people    = {FIGURE_LAD,      FIGURE_WIZARD,   TERRAIN_ROAD,  10, 170, 20, 1,     1,    faint};
static const species strollers = {FIGURE_LAD,      FIGURE_FARMER,   TERRAIN_LAND,  16, 110, 18, 0.75F, 1,    faint};
static const species wizards   = {FIGURE_WIZARD,   FIGURE_WIZARD,   TERRAIN_GRASS, 8,  48,  10, 1,     1,    faint};
static const species mushrooms = {FIGURE_MUSHROOM, FIGURE_MUSHROOM, TERRAIN_GRASS, 28, 80,  14, 0.75F, 1.5F, faint};
static const species foxes     = {FIGURE_FOX,      FIGURE_FOX,      TERRAIN_LAND,  6,  90,  34, 0.75F, 1,    faint};
static const species frogs     = {FIGURE_FROG,     FIGURE_FROG,     TERRAIN_GRASS, 9,  46,  20, 0.75F, 1,    pond};
static const species sheep     = {FIGURE_SHEEP,    FIGURE_SHEEP,    TERRAIN_GRASS, 28, 92,  11, 0.75F, 1,    wool};
static const species hens      = {FIGURE_HEN,      FIGURE_HEN,      TERRAIN_LAND,  14, 60,  19, 0.75F, 1,    feathers};
static const species slimes    = {FIGURE_SLIME,    FIGURE_SLIME,    TERRAIN_GRASS, 26, 84,  17, 0.75F, 2,    jelly};
static const species ducks     = {FIGURE_DUCK,     FIGURE_DUCK,     TERRAIN_WATER, 7,  80,  9,  0.75F, 1,    feathers};
// clang-format on

static const herd neighbors[] = {
    {&people, {1016, 680}},    {&slimes, {1120, 706}}, {&sheep, {790, 760}},   {&mushrooms, {763, 566}},
    {&ducks, {1262, 760}},     {&people, {930, 640}},  {&hens, {860, 612}},    {&wizards, {1120, 782}},
    {&ducks, {1250, 540}},     {&frogs, {1306, 700}},  {&foxes, {1160, 580}},  {&people, {1110, 646}},
    {&people, {780, 650}},     {&slimes, {1370, 580}}, {&people, {1034, 500}}, {&people, {1016, 590}},
    {&strollers, {1130, 500}}, {&hens, {960, 780}},    {&people, {1300, 650}}, {&frogs, {1196, 716}},
    {&foxes, {840, 510}},
};

static const species *const elsewhere[] = {&slimes, &sheep, &people, &mushrooms, &hens,      &strollers, &slimes,
                                           &ducks,  &sheep, &frogs,  &people,    &mushrooms, &foxes};

static bool is_near_square(trp_vec2 at) {
    return fabsf(at.x - SQUARE_X) < 370 && fabsf(at.y - SQUARE_Y) < 230;
}

static trp_vec2 somewhere_for(const species *kind, const land *map, dice *luck) {
    trp_vec2 place;
    do {
        place = land_anywhere(luck);
    } while (!land_allows(map, place, kind->habitat) || is_near_square(place));
    return place;
}

static float elbow_room(const herd_list *herds, trp_vec2 place) {
    float least = 2 * fminf(fminf(place.x, LAND_WIDTH - place.x), fminf(place.y, LAND_HEIGHT - place.y));
    for (size_t index = 0; index < herds->count; index++) {
        least = fminf(least, hypotf(place.x - herds->homes[index].x, 1.4F * (place.y - herds->homes[index].y)));
    }
    return least;
}

static trp_vec2 roomiest_for(const species *kind, const herd_list *herds, const land *map, dice *luck) {
    trp_vec2 best = {0};
    float most = -1;
    for (int tries = 0; tries < 24; tries++) {
        const trp_vec2 place = somewhere_for(kind, map, luck);
        const float room = elbow_room(herds, place);
        if (room > most) {
            best = place;
            most = room;
        }
    }
    return best;
}

herd herd_found(herd_list *herds, const land *map, dice *luck) {
    const size_t index = herds->count;
    const species *kind = elsewhere[index % (size_t)COUNT(elsewhere)];
    if (index >= SPACED_HERDS) {
        herds->count++;
        return (herd){kind, somewhere_for(kind, map, luck)};
    }
    const herd group =
        index < (size_t)COUNT(neighbors) ? neighbors[index] : (herd){kind, roomiest_for(kind, herds, map, luck)};
    herds->homes[herds->count++] = group.home;
    return group;
}

trp_vec2 herd_place(const land *map, herd group, float range, dice *luck) {
    for (int tries = 0; tries < 64; tries++) {
        const float turn = roll(luck, 0, 2 * (float)M_PI);
        const float out = range * sqrtf(roll(luck, 0, 1));
        const trp_vec2 place = {group.home.x + out * cosf(turn), group.home.y + 0.7F * out * sinf(turn)};
        if (land_allows(map, place, group.kind->habitat)) {
            return place;
        }
    }
    return group.home;
}
