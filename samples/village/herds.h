// Who lives where. Characters keep to herds of their own kind, which keeps a large crowd readable.
#ifndef VILLAGE_HERDS_H
#define VILLAGE_HERDS_H

#include "art/figures.h"
#include "land.h"

enum { HERD_TINTS = 6 };

typedef struct species {
    figure_kind first, last;
    terrain habitat;
    int herd_size;
    float range; ///< How far a herd spreads.
    float speed; ///< World units a second, at a playback speed of 1.
    float smallest, largest;
    const color *tints;
} species;

typedef struct herd {
    const species *kind;
    trp_vec2 home;
} herd;

enum { SPACED_HERDS = 256 };

/// The herds so far. Start from zero.
typedef struct herd_list {
    trp_vec2 homes[SPACED_HERDS]; ///< Of the first ones; after those, the map is full wherever a herd goes.
    size_t count;
} herd_list;

/// The next herd: first those around the square, then each where there is most room.
herd herd_found(herd_list *herds, const land *map, dice *luck);

/// Somewhere in a herd's habitat, within `range` of its home.
trp_vec2 herd_place(const land *map, herd group, float range, dice *luck);

#endif
