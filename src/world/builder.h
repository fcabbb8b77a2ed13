// What a scene format fills in: a tree of nodes, then layers of actors. It may be on any thread, so the layers and
// actors are only recorded, and the renderer's thread puts them in the scene afterwards.
//
// Like a parser, a builder reports a failure to its loader and goes on. Every call here accepts the null or zero that
// an earlier one gave when it failed. Strings are copied unless a comment says otherwise.
#ifndef TRP_BUILDER_H
#define TRP_BUILDER_H

#include "loader/loader.h"
#include "world/framing.h"

/// A layer of the layout being built: its position from the back, from 0.
typedef uint32_t trp_layer_number;

typedef struct trp_builder {
    trp_loader *loader;
    trp_world *world;
    trp_framing framing; ///< The format sets it.
    struct trp_recording *recording;
} trp_builder;

/// Whether there has been an error. No actor is made after one, so long loops may as well stop.
bool trp_builder_failed(const trp_builder *builder);

/// Zeroed memory, and copies of items and of a string, that last as long as the world; or null.
void *trp_builder_allocate(trp_builder *builder, size_t count, size_t element);
void *trp_builder_copy(trp_builder *builder, const void *items, size_t count, size_t element);
const char *trp_builder_keep(trp_builder *builder, const char *text);

/// Adds a copy of `desc`, with its points, as the last child of its `parent`. The first node is the root; a later one
/// with no parent is reached only by reference. `type` is not copied. A repeated id is an error at `place`.
/// The caller may go on to change any field but `id` and `parent`; a chain of `base` must never loop.
trp_node *trp_builder_add_node(trp_builder *builder, const trp_place *place, const trp_node *desc);

/// Adds a copy of `attribute`, whose `node` the caller may set later. Of two with one name the first counts.
trp_attribute *trp_builder_add_attribute(trp_builder *builder, trp_node *node, trp_attribute attribute);

/// Keeps `node`, and the children that it goes on to get, out of trp_world_next_of_class(), as those with no parent
/// are.
void trp_builder_set_apart(trp_node *node);

/// Makes the children that `node` has so far pass to the nodes that inherit from it.
void trp_builder_share_children(trp_node *node);

/// trp_node_child() without those that it inherits.
const trp_node *trp_builder_own_child(const trp_node *node, size_t index);

/// A pointer of the format's own on a node, null at first.
void trp_builder_set_data(trp_node *node, void *data);
void *trp_builder_data(const trp_node *node);

/// Lists a layout, before its children are added.
void trp_builder_add_layout(trp_builder *builder, const trp_node *layout);

/// The layout to show unless the caller names another. Default: the first.
void trp_builder_start_with(trp_builder *builder, const trp_node *layout);

/// Makes a sheet with the world's allocator, reporting a failure at `place`. The world holds it, and lists its images.
trp_sheet *trp_builder_create_sheet(trp_builder *builder, const trp_place *place, const trp_sheet_desc *desc);

/// The same for a sheet that the caller made, whose hold passes to the world. Its file is listed too.
trp_sheet *trp_builder_adopt_sheet(trp_builder *builder, trp_sheet *sheet);

/// Lists the resolved URL of an image that actors use without a sheet.
void trp_builder_list_image(trp_builder *builder, const char *url);

/// Lists the resolved URL of a file that was read. Accepts null.
void trp_builder_list_file(trp_builder *builder, const char *url);

/// The filter for an actor: `wanted` if the file `says` so, unless the caller forces another; else the caller's.
trp_filter trp_builder_filter(const trp_builder *builder, bool says, trp_filter wanted);

/// Adds a layer in front of those so far, which sets `order`. It takes its name from `node`.
trp_layer_number trp_builder_add_layer(trp_builder *builder, const trp_node *node, trp_layer_desc desc);

/// Adds an actor to `layer`, in front of those so far at its depth. `node` may be null.
void trp_builder_add_actor(trp_builder *builder, trp_layer_number layer, const trp_actor_desc *desc,
                           const trp_node *node);

/// Makes the actor that was added last start paused.
void trp_builder_pause_latest(trp_builder *builder);

/// trp_builder_add_actor() for a text, which must have a node.
void trp_builder_add_label(trp_builder *builder, trp_layer_number layer, trp_label_desc desc, const trp_node *node);

#endif
