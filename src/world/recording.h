// What a format has asked to be shown, written down on any thread, with no renderer or scene.
//
// To add a kind of piece, give it a member below, a trp_builder call that appends one, and a case in showing.c.
#ifndef TRP_RECORDING_H
#define TRP_RECORDING_H

#include "world/tile_layer.h"

typedef enum trp_piece_kind { TRP_PIECE_LAYER, TRP_PIECE_ACTOR, TRP_PIECE_LABEL, TRP_PIECE_TILEMAP } trp_piece_kind;

typedef struct trp_piece {
    trp_piece_kind kind;
    trp_layer_number layer; ///< That it lies in, or is.
    const trp_node *node;   ///< May be null.
    union {
        trp_layer_desc layer;
        struct {
            trp_actor_desc desc;
            bool paused;
        } actor;
        trp_label_desc label;
        struct {
            trp_tilemap_desc desc;
            trp_cells cells;
        } tilemap;
    } as;
} trp_piece;

/// Set the allocator of `strings`, and leave the rest zero. It outlasts its load, and needs only its world.
typedef struct trp_recording {
    trp_arena strings;
    TRP_ARRAY(trp_piece) pieces; ///< In the order in which they were added.
    trp_layer_number layer_count;
    size_t text_bytes; ///< Of all labels.
    const trp_node *layout;
    trp_framing framing;
} trp_recording;

/// Ends the builder's recording, with the layers and actors of `layout` unless that is null.
void trp_record_layout(trp_builder *builder, const trp_node *layout);

/// Leaves it empty.
void trp_recording_free(trp_recording *recording);

#endif
