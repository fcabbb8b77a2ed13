// What a random scene knows of itself, and of each of its actors.
#ifndef CLI_CONFORMANCE_FIGURE_H
#define CLI_CONFORMANCE_FIGURE_H

#include "conformance/oracle.h"
#include "conformance/random_sheet.h"
#include "conformance/timeline.h"

enum { LAYERS = 4, MONTH_SECONDS = 30 * 24 * 60 * 60, MOST_SUBMITTED = 16 };

/// Of a figure or a layer.
typedef struct figure_clipping {
    bool has_rect;
    trp_box rect;
    const struct figure *mask; ///< It has been destroyed if it is not alive, or has another serial.
    uint32_t mask_serial;
} figure_clipping;

typedef struct figure {
    trp_actor handle;
    uint32_t serial;    ///< In order of creation.
    bool alive;         ///< False once it has expired, or gone with its parent.
    oracle_sprite look; ///< As last set, but for its frame, its rank and its layer's settings.
    const random_sheet *sheet;
    const random_clip *clip; ///< Null for a still frame.
    trp_frame_index still;
    double seconds;
    bool paused;
    timeline *own; ///< Null in a scene that has none of POSED_FEATURES.
    struct figure *parent;
    uint32_t follows;
    bool unsettled; ///< Detaching gave it its matrix, which the library may hold as any rotation and scale.
    bool emits;
    figure_clipping clipping;
    bool has_parameters;
    float parameters[TRP_ACTOR_PARAMETERS];
} figure;

typedef struct random_scene {
    scene_recipe recipe;
    dice rolls;
    trp_scene *scene;
    oracle_view view;
    trp_layer layers[LAYERS];
    trp_layer_desc layer_descs[LAYERS];
    random_sheet *sheets;
    figure_clipping layer_clippings[LAYERS];
    figure *figures;      ///< The actors, and then what is submitted.
    oracle_shape *shapes; ///< One for each figure, or null.
    timeline *timelines;  ///< One for each actor, or null.
    uint32_t created;
    bool paused;
    bool month_ahead; ///< The next advance passes MONTH_SECONDS first.
} random_scene;

static inline uint32_t submitted_count(const random_scene *made) {
    return made->recipe.extras & WITH_SUBMITTED ? MOST_SUBMITTED : 0;
}

/// Tells the figure's timeline that a property has been set to what `look` has.
void figure_take_up(figure *who, trp_tweened property);

/// Does that, and sets it on the actor too.
trp_result figure_set(random_scene *made, figure *who, trp_tweened property);

/// True also if they are the same.
bool figure_descends_from(const figure *who, const figure *ancestor);

bool figure_has_children(const random_scene *made, const figure *who);

/// Whether it shows a frame, a rectangle or a circle.
bool figure_can_mask(const figure *who);

// These two change only the model.
void figure_move_family(random_scene *made, figure *member, uint32_t layer_number);
void figure_end(random_scene *made, figure *who);

#endif
