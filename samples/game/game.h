// The game from level to level. It knows nothing of where its input comes from.
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "hud.h"

/// What the player does in one frame.
typedef struct input {
    trp_vec2 direction;
    trp_vec2 pointer; ///< Screen units.
    bool click, restart;
} input;

/// Seconds. In a longer step a character could pass through a fence.
#define LONGEST_STEP 0.1

typedef enum phase { PHASE_LOADING, PHASE_PLAYING, PHASE_CLEARED, PHASE_WON, PHASES } phase;

typedef struct game {
    trp_renderer *renderer;
    art art;
    hud hud;
    level *level;
    int level_number; ///< From 1.
    uint32_t levels_loaded;
    phase phase;
    float phase_seconds;
    float seconds;  ///< Played since the first level began.
    float progress; ///< Of the loading screen's bar, from 0 to 1.
} game;

game *game_create(trp_renderer *renderer);
void game_destroy(game *play);
void game_update(game *play, const input *player, float seconds);
void game_draw(game *play);
void game_save_picture(game *play, const char *path);

/// Prints the phase, where the shepherd is and the score on one line.
void game_report(const game *play);
const char *phase_name(phase which);

#endif
