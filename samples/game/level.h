// One level: a Tiled map, with the shepherd, the sheep and the foxes on it.
#ifndef GAME_LEVEL_H
#define GAME_LEVEL_H

#include "land.h"

typedef struct art {
    trp_sheet *shepherd, *sheep, *fox, *hud;
} art;

/// An actor's user data is its kind, plus KINDS times its place in that kind's list. The map's own actors have 0.
typedef enum kind { KIND_SCENERY, KIND_SHEPHERD, KIND_SHEEP, KIND_FOX, KIND_HEART, KINDS } kind;

typedef enum mood {
    MOOD_RESTING,
    MOOD_ROAMING,   ///< Walks to its `goal`.
    MOOD_CALLING,   ///< The shepherd waves, or a sheep hops for joy, until the clip completes.
    MOOD_FOLLOWING, ///< A sheep keeps its `place` by the shepherd. A fox hunts the flock.
    MOOD_HOMING,    ///< A sheep runs into the fold.
    MOOD_STARTLED,  ///< Hops until the clip completes, and then flees.
    MOOD_FLEEING,   ///< Runs to its `goal`.
} mood;

typedef struct character {
    trp_actor actor;
    trp_vec2 position;
    mood mood;
    float patience; ///< Seconds until it tires of resting, roaming or fleeing.
    trp_vec2 goal;
    trp_vec2 place; ///< Where a sheep walks, from the shepherd.
    int echoes;     ///< How many times more the call that a sheep heard will be passed on.
    bool home;      ///< A sheep is in the fold for good.
} character;

typedef struct crowd {
    character *members;
    size_t count;
} crowd;

typedef struct level {
    const art *art;
    trp_world *world;
    trp_scene *scene;
    trp_layer standing; ///< The map's y-sorted layer of trees and houses, which the characters share.
    trp_rgb light;
    land land;
    trp_box fold;
    route to_fold, to_shepherd, to_click;
    character shepherd;
    crowd sheep, foxes;
    trp_actor ring;  ///< Lies under the shepherd.
    trp_hit hovered; ///< The animal under the pointer, if any.
    dice luck;
    const char *title;
    int goal, home, following;
} level;

// level.c
level *level_create(trp_renderer *renderer, const art *sheets, const char *path, uint32_t seed);
void level_destroy(level *stage);

/// Moves everything on. The shepherd walks in `direction`, unless that is zero.
void level_update(level *stage, trp_vec2 direction, float seconds);

/// Keeps the shepherd in the middle of the screen, as far as the map's edges allow.
void level_aim_camera(level *stage);

/// Finds the animal under the pointer. A click calls it if it is a sheep and scares it if it is a fox, and on
/// anything else sends the shepherd there.
void level_point(level *stage, trp_vec2 screen, bool click);

/// Shows that animal in gold, in front of everything, for this frame.
void level_show_hovered(const level *stage);

// character.c
character character_create(level *stage, trp_sheet *sheet, trp_vec2 position, uint64_t user_data);

/// Walks `reach` towards a point, sliding along whatever is solid. Returns false, and stands, if it got no further.
bool character_walk(level *stage, character *who, trp_vec2 target, float reach);

/// Rests and roams by turns, or flees and then rests.
void character_wander(level *stage, character *who, float seconds);

/// Makes it hop, and afterwards flee from `danger`.
void character_startle(level *stage, character *who, trp_vec2 danger, float flight);

// shepherd.c
void shepherd_update(level *stage, trp_vec2 direction, float seconds);
void shepherd_send(level *stage, trp_vec2 goal);

/// Returns false if the last wave is not over yet.
bool shepherd_wave(level *stage);

// sheep.c
void sheep_create_all(level *stage);
void sheep_update_all(level *stage, float seconds);
bool sheep_is_stray(const character *sheep);
void sheep_call(level *stage, character *sheep, int echoes);
void sheep_answer(level *stage, character *sheep);

/// Scatters the followers that are near `danger`.
void sheep_scare(level *stage, trp_vec2 danger);

// foxes.c
void foxes_create_all(level *stage);
void foxes_update_all(level *stage, float seconds);

#endif
