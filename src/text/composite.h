// What labels and panels share: each is a composite, which a scene owns and shows as a list of pieces.
#ifndef TRP_COMPOSITE_H
#define TRP_COMPOSITE_H

#include "base/pool.h"
#include "scene/scene.h"
#include "text/cut.h"
#include "text/glyph_cache.h"
#include "text/layout.h"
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
    trp_sheet *sheet;    ///< Its images stay leased even while there are no pieces. May be null.
    size_t least_actors; ///< At least 1.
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
    bool is_label;
} trp_composite_kind;

/// One sprite, in the composite's own space.
typedef struct trp_piece {
    trp_track *track; ///< Null if it has yet to be made.
    trp_vec2 position;
    trp_vec2 scale; ///< Above 0.
    trp_rgba color;
    uint8_t filter;   ///< trp_filter
    bool is_untinted; ///< It does not follow the root's tint.
} trp_piece;

/// A frame of a sheet, or TRP_NO_FRAME for the sheet itself, whose track was looked up lately.
typedef struct trp_known_track {
    const trp_sheet *sheet;
    trp_frame_index frame;
    uint64_t destroyed_tracks; ///< The bindings', at that time.
    trp_track *track;
} trp_known_track;

typedef struct trp_layer_zoom {
    float scale; ///< Pixels to a world unit; 0 if it is not known.
    bool is_upright;
} trp_layer_zoom;

/// The largest at which any view of a frame shows a layer.
typedef struct trp_layer_zooms {
    trp_layer_zoom drawn, coming;
    uint8_t spared_draws; ///< Those into targets that may yet show it smaller without changing `drawn`.
    bool changed;
} trp_layer_zooms;

/// A scene's composites, and what they share.
typedef struct trp_composites {
    trp_pool pool;
    TRP_ARRAY(trp_piece) pieces; ///< Of the composite that is being set.
    trp_known_track known_tracks[128];
    trp_cuts cuts; ///< The panels' frames, each cut in nine.

    trp_font *builtin_font;             ///< Null until it is needed.
    trp_layout layout;                  ///< Of the label that is being set.
    TRP_ARRAY(trp_piece) former_pieces; ///< Of the label that is being rasterised again.
    trp_glyph_cache glyphs;
    trp_list rasterized_labels, restless_labels; ///< See sharpness.h.
    TRP_ARRAY(trp_layer_zooms) zooms;
    bool has_new_zooms;
    uint32_t outline_version; ///< The cache's, as of the latest frame.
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

trp_result trp_composites_search_track(trp_scene *scene, trp_sheet *sheet, trp_frame_index frame,
                                       trp_known_track *known);

/// The track of a frame of a sheet that is never replaced, or for TRP_NO_FRAME the one that stands for that sheet.
static inline trp_result trp_composites_find_track(trp_scene *scene, trp_sheet *sheet, trp_frame_index frame,
                                                   trp_track **track) {
    trp_composites *all = scene->composites;
    trp_known_track *known = &all->known_tracks[((uintptr_t)sheet / 16 + frame) % TRP_COUNT_OF(all->known_tracks)];
    if (known->sheet != sheet || known->frame != frame || known->destroyed_tracks != scene->bindings.destroyed_tracks) {
        TRP_TRY(trp_composites_search_track(scene, sheet, frame, known));
    }
    *track = known->track;
    return TRP_OK;
}

/// Makes the composite's actors show the pieces in the scene's trp_composites, or fails and changes nothing. The caller
/// sweeps the bindings.
trp_result trp_composite_show(trp_scene *scene, trp_composite *composite, const trp_style *style);

/// Has the actors that show the pieces `former` show the scene's instead, which are as many. Unlike a set, this keeps
/// what the host has done to them, and makes no actor.
void trp_composite_exchange(trp_scene *scene, const trp_composite *composite, const trp_piece *former);

#endif
