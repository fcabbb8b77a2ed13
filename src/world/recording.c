#include "world/recording.h"

#include "world/world.h"
#include <string.h>

static void append(trp_builder *builder, const trp_piece *piece) {
    trp_recording *recording = builder->recording;
    const uint32_t most = builder->world->read.limits.actors;
    // The scene would refuse them too, but only after they had taken their memory here.
    if (piece->kind != TRP_PIECE_LAYER && recording->pieces.count - recording->layer_count >= most &&
        !trp_builder_failed(builder)) {
        trp_loader_check(builder->loader,
                         TRP_FAIL(TRP_ERROR_LIMIT, "the file would take its scene over the limit actors of %u", most));
    }
    if (!trp_builder_failed(builder) && TRP_MAKE_ROOM(builder, recording->pieces)) {
        recording->pieces.items[recording->pieces.count++] = *piece;
        recording->layer_count += piece->kind == TRP_PIECE_LAYER;
    }
}

static void keep_text(trp_builder *builder, const char **text) {
    if (!trp_builder_failed(builder)) {
        trp_loader_check(builder->loader, trp_arena_keep_text(&builder->recording->strings, text));
    }
}

trp_layer_number trp_builder_add_layer(trp_builder *builder, const trp_node *node, trp_layer_desc desc) {
    const trp_layer_number number = builder->recording->layer_count;
    append(builder, &(trp_piece){TRP_PIECE_LAYER, number, node, .as.layer = desc});
    return trp_builder_failed(builder) ? 0 : number;
}

void trp_builder_add_actor(trp_builder *builder, trp_layer_number layer, const trp_actor_desc *desc,
                           const trp_node *node) {
    trp_piece piece = {TRP_PIECE_ACTOR, layer, node, .as.actor.desc = *desc};
    keep_text(builder, &piece.as.actor.desc.clip);
    keep_text(builder, &piece.as.actor.desc.source.name);
    keep_text(builder, &piece.as.actor.desc.source.url);
    append(builder, &piece);
}

// Null after an error, and if the latest piece is of another kind.
static trp_piece *latest_actor(const trp_builder *builder) {
    const trp_recording *recording = builder->recording;
    trp_piece *piece = recording->pieces.count > 0 ? &recording->pieces.items[recording->pieces.count - 1] : NULL;
    return piece != NULL && piece->kind == TRP_PIECE_ACTOR && !trp_builder_failed(builder) ? piece : NULL;
}

void trp_builder_pause_latest(trp_builder *builder) {
    trp_piece *piece = latest_actor(builder);
    if (piece != NULL) {
        piece->as.actor.paused = true;
    }
}

void trp_builder_add_tilemap(trp_builder *builder, trp_layer_number layer, trp_tilemap_desc desc, trp_cells *cells,
                             const trp_node *node) {
    if (!trp_builder_failed(builder)) {
        append(builder, &(trp_piece){TRP_PIECE_TILEMAP, layer, node, .as.tilemap = {desc, *cells}});
    }
    if (!trp_builder_failed(builder)) {
        *cells = (trp_cells){0};
    }
}

// Any number of instances can inherit one text, and each label keeps a copy.
static trp_result claim_text(trp_builder *builder, const char *text) {
    const size_t most = builder->world->read.limits.file_bytes;
    builder->recording->text_bytes += strlen(text);
    return builder->recording->text_bytes > most
               ? TRP_FAIL(TRP_ERROR_LIMIT, "the layout's texts are over the limit file_bytes of %zu", most)
               : TRP_OK;
}

void trp_builder_add_label(trp_builder *builder, trp_layer_number layer, trp_label_desc desc, const trp_node *node) {
    if (!trp_builder_failed(builder) && trp_loader_check(builder->loader, claim_text(builder, desc.text))) {
        keep_text(builder, &desc.text);
        append(builder, &(trp_piece){TRP_PIECE_LABEL, layer, node, .as.label = desc});
    }
}

void trp_record_layout(trp_builder *builder, const trp_node *layout) {
    if (layout != NULL) {
        builder->world->show(builder, layout);
    }
    builder->recording->layout = layout;
    builder->recording->framing = builder->framing;
}

void trp_recording_free(trp_recording *recording) {
    const trp_allocator allocator = recording->strings.allocator;
    for (size_t i = 0; i < recording->pieces.count; i++) {
        if (recording->pieces.items[i].kind == TRP_PIECE_TILEMAP) {
            trp_cells_free(&recording->pieces.items[i].as.tilemap.cells, &allocator);
        }
    }
    trp_free(&allocator, recording->pieces.items);
    trp_arena_free(&recording->strings);
    *recording = (trp_recording){.strings.allocator = allocator};
}
