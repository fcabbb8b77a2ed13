// A large scene with the small parts of a game beside it: a hero in a y-sorted layer of his own, and a HUD.
#ifndef CPU_GAME_H
#define CPU_GAME_H

#include "field.h"

enum { GAME_VIEWS = 4, GAME_IMAGE_SIDE = 4096 };

typedef enum game_kind {
    GAME_PLAIN,
    GAME_Y_SORTED,
    GAME_WORLD,    ///< Spread over 10 x 10 screens.
    GAME_PARALLAX, ///< Likewise, in a layer that lags the camera.
    GAME_LAYERS,   ///< Dealt out over 256 layers.
    GAME_SPLIT,    ///< Y-sorted, and seen whole in four views.
    GAME_KINDS,
} game_kind;

const char *game_kind_name(game_kind kind);

typedef struct game {
    field crowd;
    trp_layer hero_layer, hud_layer;
    trp_actor hero, icon;
    trp_label label;
    trp_panel panel;
    trp_sheet *hud_sheets[3]; ///< The HUD's, and two that can replace it.
    trp_image canvas;         ///< Large and nearly all clear. An actor of the HUD shows it.
    trp_camera cameras[GAME_VIEWS];
    trp_view views[GAME_VIEWS];
    size_t view_count;
} game;

/// `made` starts as zero and stays in place. Call close_game() whatever this returns.
trp_result open_game(game *made, game_kind kind, uint32_t actors);
void close_game(game *made);

/// Advances by one frame, and draws every view.
trp_result draw_game(const game *made);

#endif
