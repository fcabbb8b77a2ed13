// Panels: a nine-slice frame at any size, with its corners unscaled, shown by a family of nine ordinary actors.
#ifndef TRP_PANEL_H
#define TRP_PANEL_H

#include "actor.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A panel of one scene. Zero is null.
typedef struct trp_panel {
    uint64_t id;
} trp_panel;

/// Start from trp_panel_desc_default(). The fields from `position` on mean what they do for an actor.
typedef struct trp_panel_desc {
    trp_sheet *sheet;
    const char *name;  ///< A frame of the sheet; if null, `index` is used.
    const char *slice; ///< A slice with a centre, to cut out of that frame. If null, the frame's own `center` is used.
    trp_frame_index index;
    trp_vec2 size;   ///< World units before scale, not negative. Borders that do not fit shrink in proportion.
    trp_vec2 anchor; ///< The fraction of `size` that lies at `position`. Default (0, 0).
    trp_vec2 position;
    float rotation;
    trp_vec2 scale; ///< Scales the borders too. Default (1, 1).
    trp_rgb tint;   ///< Default white.
    bool visible;   ///< Default true.
    float opacity;  ///< Default 1.
    trp_filter filter;
    float depth;
    trp_layer layer;
    uint64_t user_data; ///< Each part's actor gets it.
} trp_panel_desc;

/// A visible, untinted panel with no sheet and no size. Any thread.
TRP_API trp_panel_desc trp_panel_desc_default(void);

/// Adds a panel, owned by the scene, which shows once its image has arrived. `panel` may be null.
/// Returns TRP_ERROR_FRAME_BOUNDS for no such frame, _NOT_FOUND for no such slice, and _FRAME_INVALID if the frame or
/// slice has no borders.
TRP_API trp_result trp_panel_create(trp_scene *scene, const trp_panel_desc *desc, trp_panel *panel);

/// Changes anything about a panel, reusing its actors, as trp_label_set() does.
/// This call and the next three return TRP_ERROR_DISPOSED for a panel that was destroyed.
TRP_API trp_result trp_panel_set(trp_scene *scene, trp_panel panel, const trp_panel_desc *desc);

/// The panel as last set. Its sheet and names are valid until it is set again or destroyed.
TRP_API trp_result trp_panel_get(const trp_scene *scene, trp_panel panel, trp_panel_desc *desc);

/// The root of the panel's family, as trp_label_get_actor() gives a label's.
TRP_API trp_result trp_panel_get_actor(const trp_scene *scene, trp_panel panel, trp_actor *actor);

/// Removes the panel and its actors, and gives up its hold on the sheet.
TRP_API trp_result trp_panel_destroy(trp_scene *scene, trp_panel panel);

#ifdef __cplusplus
}
#endif
#endif
