// What lies over the level: the score, the minimap, a banner and the loading screen.
#ifndef GAME_HUD_H
#define GAME_HUD_H

#include "level.h"

/// Some text on a panel that fits it.
typedef struct sign {
    trp_panel panel;
    trp_label label;
} sign;

typedef struct minimap {
    trp_image picture; ///< A render target, which holds the level's scenery.
    trp_camera camera; ///< Shows the whole level in the minimap's place.
} minimap;

typedef struct hud {
    const art *art;
    trp_scene *scene;
    trp_layer playing, loading; ///< A frame draws one of the two.
    sign score, hint, banner;
    minimap map;
    trp_label destination;
    trp_actor runner;
} hud;

// hud.c
hud hud_create(trp_renderer *renderer, const art *sheets);

/// `progress` is from 0 to 1.
void hud_show_loading(hud *display, const char *title, float progress);

/// `banner` may be null.
void hud_show_level(hud *display, const level *stage, float seconds, const char *banner);

/// Adds a shape for this frame only, in front of the panels.
void hud_submit(const hud *display, trp_layer layer, trp_shape shape);

// minimap.c
extern const trp_box minimap_place;
void minimap_create(hud *display, trp_renderer *renderer);

/// Draws a level's scenery into the picture. Its images must have arrived.
void minimap_paint(hud *display, trp_renderer *renderer, const level *stage);

void minimap_show(const hud *display, const level *stage);

/// A view that is never drawn: it converts between screen units and the level's.
trp_view minimap_view(const minimap *map, const level *stage);

#endif
