// Sets out everything that stays where it is. It all animates with no further calls.
#include "level.h"

#include "errors.h"
#include <math.h>

typedef struct placement {
    prop_kind kind;
    int variant;
    trp_vec2 at;
} placement;

// clang-format off
static const placement landmarks[] = {
    {PROP_FOUNTAIN, 0, {1016, 628}},
    {PROP_COTTAGE, 0, {950, 548}},  {PROP_COTTAGE, 1, {1100, 544}}, {PROP_COTTAGE, 2, {862, 586}},
    {PROP_COTTAGE, 1, {600, 660}},  {PROP_COTTAGE, 0, {520, 672}},  {PROP_COTTAGE, 2, {1470, 560}},
    {PROP_COTTAGE, 0, {1560, 556}}, {PROP_COTTAGE, 1, {900, 216}},  {PROP_COTTAGE, 2, {1070, 210}},
    {PROP_COTTAGE, 0, {860, 990}},  {PROP_COTTAGE, 1, {1030, 990}}, {PROP_COTTAGE, 2, {200, 160}},
    {PROP_COTTAGE, 0, {1780, 1050}}, {PROP_COTTAGE, 2, {170, 630}},
    {PROP_STALL, 0, {958, 590}},    {PROP_STALL, 1, {1076, 590}},   {PROP_STALL, 2, {1150, 618}},
    {PROP_LANTERN, 0, {1004, 560}}, {PROP_LANTERN, 0, {906, 616}},  {PROP_LANTERN, 0, {1190, 634}},
    {PROP_LANTERN, 0, {1284, 632}}, {PROP_LANTERN, 0, {952, 700}},  {PROP_LANTERN, 0, {1084, 700}},
    {PROP_LANTERN, 0, {770, 632}},  {PROP_LANTERN, 0, {1012, 790}}, {PROP_LANTERN, 0, {440, 690}},
    {PROP_LANTERN, 0, {966, 224}},  {PROP_LANTERN, 0, {962, 1002}}, {PROP_LANTERN, 0, {1736, 600}},
    {PROP_CAMPFIRE, 0, {1120, 764}}, {PROP_CAMPFIRE, 0, {640, 420}}, {PROP_CAMPFIRE, 0, {1560, 400}},
    {PROP_CAMPFIRE, 0, {240, 960}},  {PROP_CAMPFIRE, 0, {1480, 880}},
    {PROP_TREE, 2, {1164, 548}},    {PROP_TREE, 0, {1196, 506}},    {PROP_TREE, 2, {884, 712}},
    {PROP_TREE, 3, {1320, 570}},    {PROP_TREE, 0, {716, 520}},     {PROP_TREE, 3, {890, 500}},
    {PROP_TREE, 1, {1186, 826}},    {PROP_TREE, 0, {712, 832}},     {PROP_TREE, 2, {1336, 730}},
    {PROP_PINE, 1, {756, 494}},     {PROP_PINE, 0, {786, 506}},     {PROP_PINE, 1, {1340, 520}},
    {PROP_PINE, 0, {984, 486}},     {PROP_PINE, 1, {1046, 838}},    {PROP_BUSH, 1, {910, 552}},
    {PROP_BUSH, 2, {1058, 548}},    {PROP_BUSH, 0, {822, 592}},     {PROP_BUSH, 1, {1186, 690}},
};
// clang-format on

static const trp_rect tulip_beds[] = {
    {896, 748, 64, 64}, {520, 760, 144, 120}, {1440, 660, 160, 100}, {720, 300, 160, 80}, {1340, 1120, 176, 80}};
static const trp_rect fences[] = {{736, 696, 96, 0}, {520, 748, 144, 0}, {1440, 650, 160, 0}};

// Planted by hand, as the first thing that is seen.
static const trp_rect village_green = {720, 480, 620, 370};

// What each prop keeps characters out of.
static const trp_rect footprints[PROP_KINDS] = {
    [PROP_TREE] = {-9, -12, 18, 16},   [PROP_PINE] = {-10, -14, 20, 18},     [PROP_BUSH] = {-12, -6, 24, 10},
    [PROP_ROCK] = {-9, -5, 18, 9},     [PROP_TULIPS] = {-10, -7, 20, 12},    [PROP_COTTAGE] = {-33, -44, 66, 48},
    [PROP_STALL] = {-21, -18, 42, 22}, [PROP_FOUNTAIN] = {-30, -22, 60, 38}, [PROP_LANTERN] = {-4, -2, 8, 5},
    [PROP_FENCE] = {-8, -4, 16, 10},   [PROP_CAMPFIRE] = {-18, -14, 36, 28},
};

static trp_actor_desc prop_actor(const village_level *level, placement prop) {
    const prop_clips clips = level->props[prop.kind];
    trp_actor_desc desc = level_actor(level, clips.first + (trp_clip_index)(prop.variant % clips.variants), prop.at);
    // Plants move as one gust crosses them; the rest keep their own time.
    const bool in_wind = prop.kind <= PROP_TULIPS;
    desc.offset = in_wind ? (LAND_WIDTH - prop.at.x) / 120 : 4 * speckle((int)prop.at.x, (int)prop.at.y);
    return desc;
}

static trp_result add_light(const village_level *level, placement light, trp_vec2 scale, color tint) {
    trp_actor_desc desc = prop_actor(level, light);
    desc.layer = level->air;
    desc.blend = TRP_BLEND_ADD;
    desc.scale = scale;
    desc.tint = rgb_of(tint);
    return trp_actor_create(level->scene, &desc, NULL);
}

static trp_result add_glow(const village_level *level, trp_vec2 at, float radius, color tint) {
    return add_light(level, (placement){PROP_GLOW, 0, at}, (trp_vec2){radius / 32, radius / 32}, tint);
}

static trp_result add_flat(const village_level *level, placement prop, trp_layer layer) {
    trp_actor_desc desc = prop_actor(level, prop);
    desc.layer = layer;
    return trp_actor_create(level->scene, &desc, NULL);
}

static trp_result add_prop(const village_level *level, placement prop) {
    const trp_vec2 at = prop.at;
    const trp_rect foot = footprints[prop.kind];
    land_mark(level->map, (trp_rect){(int)at.x + foot.x, (int)at.y + foot.y, foot.width, foot.height}, TERRAIN_BLOCKED);
    TRY(add_flat(level, prop, level->standing));
    switch (prop.kind) {
    case PROP_LANTERN:
        return add_glow(level, (trp_vec2){at.x, at.y - 23}, 26, 0xc05820);
    case PROP_CAMPFIRE:
        return add_glow(level, (trp_vec2){at.x, at.y - 7}, 56, 0xa03808);
    case PROP_COTTAGE:
        return add_flat(level, (placement){PROP_SMOKE, 0, {at.x + 13, at.y - 62}}, level->air);
    default:
        return TRP_OK;
    }
}

static trp_result add_row(const village_level *level, prop_kind kind, int variant, trp_rect row) {
    for (int x = 8; x < row.width + 8; x += 16) {
        TRY(add_prop(level, (placement){kind, variant, {(float)(row.x + x), (float)row.y}}));
    }
    return TRP_OK;
}

static trp_result add_rows(const village_level *level) {
    for (const trp_rect *bed = tulip_beds; bed < tulip_beds + COUNT(tulip_beds); bed++) {
        for (int row = 0; row < bed->height / 8; row++) {
            TRY(add_row(level, PROP_TULIPS, row / 2, (trp_rect){bed->x + row % 2 * 4, bed->y + 8 * row, bed->width}));
        }
    }
    for (int fence = 0; fence < COUNT(fences); fence++) {
        TRY(add_row(level, PROP_FENCE, 0, fences[fence]));
    }
    for (const trp_rect *deck = bridges; deck < bridges + BRIDGE_COUNT; deck++) {
        TRY(add_row(level, PROP_FENCE, 0, (trp_rect){deck->x - 1, deck->y + 1, deck->width}));
        TRY(add_row(level, PROP_FENCE, 0, (trp_rect){deck->x - 1, deck->y + deck->height + 1, deck->width}));
    }
    return TRP_OK;
}

static bool has_room(const land *map, trp_vec2 at, trp_size room) {
    for (int y = -room.height; y <= 8; y += 4) {
        for (int x = -room.width; x <= room.width; x += 4) {
            const trp_vec2 point = {at.x + (float)x, at.y + (float)y};
            if (!land_allows(map, point, TERRAIN_GRASS) && point.y >= 0) {
                return false;
            }
        }
    }
    return true;
}

static bool is_within(trp_rect area, trp_vec2 point) {
    const trp_point at = {(int)point.x - area.x, (int)point.y - area.y};
    return at.x >= 0 && at.x < area.width && at.y >= 0 && at.y < area.height;
}

// Woods stand in patches, and thicken towards the map's edge.
static float woodedness(trp_vec2 at) {
    const float to_edge = fminf(fminf(at.x, LAND_WIDTH - at.x), fminf(at.y, LAND_HEIGHT - at.y));
    return is_within(village_green, at) ? 0 : swell((int)at.x, (int)at.y, 150) + fmaxf(0, 1 - to_edge / 130);
}

static trp_result add_wild(const village_level *level, trp_vec2 at, dice *luck) {
    const spot here = land_at(level->map, at);
    const float chance = roll(luck, 0, 1);
    const int variant = pick(luck, 12);
    if (here.terrain == TERRAIN_WATER) {
        return chance < 0.5F ? add_flat(level, (placement){PROP_RIPPLE, 0, at}, level->floor) : TRP_OK;
    }
    if (here.to_water >= -2 && here.to_water < 4 && here.to_road > 12) {
        return add_prop(level, (placement){PROP_REEDS, 0, at});
    }
    if (chance < 2 * (woodedness(at) - 0.72F) && has_room(level->map, at, (trp_size){16, 16})) {
        const bool pine = swell((int)at.x + 900, (int)at.y, 200) > 0.55F;
        return add_prop(level, (placement){pine ? PROP_PINE : PROP_TREE, variant < 8 ? variant % 2 : variant, at});
    }
    if (chance > 0.988F && has_room(level->map, at, (trp_size){16, 12})) {
        return add_prop(level, (placement){chance > 0.996F ? PROP_ROCK : PROP_BUSH, variant, at});
    }
    if (chance > 0.96F && here.to_road > 0) {
        return add_light(level, (placement){PROP_FIREFLY, 0, at}, (trp_vec2){1, 1}, 0xffe890);
    }
    return TRP_OK;
}

trp_result build_scenery(const village_level *level) {
    trp_actor_desc ground = level_actor(level, level->ground, (trp_vec2){0, 0});
    ground.layer = level->floor;
    TRY(trp_actor_create(level->scene, &ground, NULL));
    for (int index = 0; index < COUNT(landmarks); index++) {
        TRY(add_prop(level, landmarks[index]));
    }
    TRY(add_rows(level));
    dice luck = {2};
    for (int tries = 0; tries < LAND_WIDTH * LAND_HEIGHT / 250; tries++) {
        TRY(add_wild(level, land_anywhere(&luck), &luck));
    }
    return TRP_OK;
}
