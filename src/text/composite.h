// What labels and panels share: each is a composite, which a scene owns and shows as a list of pieces.
#ifndef TRP_COMPOSITE_H
#define TRP_COMPOSITE_H

#include "base/pool.h"
#include "scene/scene.h"
#include "text/cut.h"
#include <troupe/text.h>

/// The properties of a composite's root, and what its pieces have in common.
typedef struct trp_style {
    trp_vec2 position, scale;
    float rotation, opacity, depth;
    trp_rgb tint;
    bool visible;
    trp_filter filter;
    trp_layer layer;
    uint64_t user_data;
    float unit;          ///< Of the pieces, in world units before scale.
    trp_sheet *sheet;    ///< Its images stay leased even while there are no pieces.
    size_t least_actors; ///< At least 1.
    bool joined;         ///< The pieces touch, so no seam may show between them.
} trp_style;

/// The start of a label's or a panel's state.
typedef struct trp_composite {
    const struct trp_composite_kind *kind;
    trp_actor root;
    trp_style style;             ///< As last shown.
    TRP_ARRAY(trp_actor) actors; ///< The root's children: one for each piece, then spare ones that show nothing.
} trp_composite;

typedef struct trp_composite_kind {
    const char *name;
    size_t size; ///< Of its state, which starts out zero.
    /// Shows a descriptor, or fails and changes nothing.
    trp_result (*set)(trp_scene *scene, trp_composite *composite, const void *desc);
    /// Shows it again if its sheet has been replaced. May be null.
    trp_result (*rebind)(trp_scene *scene, trp_composite *composite);
    /// Frees what `set` has kept, and leaves the actors alone.
    void (*release)(trp_scene *scene, trp_composite *composite);
} trp_composite_kind;

/// One frame, whose pivot is its top left, in the composite's own space.
typedef struct trp_piece {
    trp_sheet *sheet;
    trp_frame_index frame;
    trp_vec2 corner;
    trp_vec2 stretch; ///< Above 0.
    trp_track *track; ///< For trp_composite_show() to fill in.
} trp_piece;

/// A scene's composites, and what they share.
typedef struct trp_composites {
    trp_pool pool;
    TRP_ARRAY(trp_piece) pieces; ///< Of the composite that is being set.
    trp_font *builtin_font;      ///< Null until it is needed.
    trp_cuts cuts;               ///< The panels' frames, each cut in nine.
} trp_composites;

/// The fields of a trp_style that a trp_label_desc and a trp_panel_desc both have.
#define TRP_STYLE_FIELDS(desc)                                                                                         \
    .position = (desc)->position, .scale = (desc)->scale, .rotation = (desc)->rotation, .opacity = (desc)->opacity,    \
    .depth = (desc)->depth, .tint = (desc)->tint, .visible = (desc)->visible, .filter = (desc)->filter,                \
    .layer = (desc)->layer, .user_data = (desc)->user_data

/// Gives the scene its trp_composites, unless it has them.
trp_result trp_composites_begin(trp_scene *scene);

/// These check their pointers, and that `id` is a live composite of that kind. Creating takes a null `id`.
trp_result trp_composite_create(trp_scene *scene, const trp_composite_kind *kind, const void *desc, uint64_t *id);
trp_result trp_composite_find(const trp_scene *scene, const trp_composite_kind *kind, uint64_t id,
                              trp_composite **composite);
trp_result trp_composite_set(trp_scene *scene, const trp_composite_kind *kind, uint64_t id, const void *desc);
trp_result trp_composite_get_actor(const trp_scene *scene, const trp_composite_kind *kind, uint64_t id,
                                   trp_actor *actor);
trp_result trp_composite_destroy(trp_scene *scene, const trp_composite_kind *kind, uint64_t id);

/// Makes the composite's actors show the pieces in the scene's trp_composites, or fails and changes nothing.
trp_result trp_composite_show(trp_scene *scene, trp_composite *composite, const trp_style *style);

#endif
