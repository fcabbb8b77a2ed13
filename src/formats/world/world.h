// A world's state.
#ifndef TRP_WORLD_STATE_H
#define TRP_WORLD_STATE_H

#include "base/map.h"
#include "base/memory.h"
#include "formats/world/builder.h"

typedef struct trp_attribute_record {
    trp_attribute attribute;
    const struct trp_node_record *owner;
    struct trp_attribute_record *next;
} trp_attribute_record;

typedef struct trp_node_record {
    trp_node node;
    trp_map_node by_id;
    struct trp_node_record *next; ///< In file order.
    const trp_node *layout;       ///< The one it lies in, if any.
    bool apart;                   ///< It only defines others, or is a value, and so has no place of its own.
    const trp_node **children;
    uint32_t child_count, shared_count; ///< The first `shared_count` children pass to the nodes that inherit.
    trp_attribute_record *first_attribute, *last_attribute;
    trp_actor actor;
    trp_label label;
    void *data;
} trp_node_record;

/// URLs, each once.
typedef struct trp_url_list {
    TRP_ARRAY(const char *) urls;
    trp_map seen;
} trp_url_list;

/// An actor that was made for a node.
typedef struct trp_role_of {
    trp_actor actor;
    trp_node_record *node;
} trp_role_of;

typedef struct trp_caption {
    trp_label label;
    trp_node_record *node;
} trp_caption;

/// What one layout, or a map, has put in the scene.
typedef struct trp_cast {
    TRP_ARRAY(trp_world_layer) layers;
    TRP_ARRAY(trp_actor) actors;  ///< Kept only where there are layouts to switch between.
    TRP_ARRAY(trp_role_of) roles; ///< In order of actor, once shown.
    TRP_ARRAY(trp_caption) captions;
} trp_cast;

struct trp_world {
    const trp_world_format *format;
    trp_read_options read;
    trp_filter filter;
    bool force_filter;
    trp_scene *scene;
    trp_arena arena; ///< The nodes and all strings.
    trp_node_record *first_node, *last_node;
    trp_map nodes_by_id;
    TRP_ARRAY(const trp_node *) layouts;
    const trp_node *first_layout;
    TRP_ARRAY(trp_sheet *) sheets;
    trp_url_list images, files;
    TRP_ARRAY(trp_layer) layers; ///< The scene's, which every layout uses in turn.
    trp_cast cast;
    trp_framing framing;
    trp_world_info info;
};

enum { TRP_ACTORS_PER_BATCH = 128 };

/// A cast on its way into the scene. The one shown is not touched until this one is whole.
typedef struct trp_showing {
    trp_cast cast;
    TRP_ARRAY(trp_layer_desc) layer_descs;
    size_t text_bytes; ///< Of all labels.
    size_t waiting;
    trp_actor_desc descs[TRP_ACTORS_PER_BATCH];
    trp_node_record *nodes[TRP_ACTORS_PER_BATCH];
    trp_actor *handles[TRP_ACTORS_PER_BATCH];
    bool paused[TRP_ACTORS_PER_BATCH];
} trp_showing;

/// A node is read-only to the host alone.
static inline trp_node_record *trp_record_of(const trp_node *node) {
    const union {
        const trp_node *node;
        trp_node_record *record;
    } same = {node};
    return same.record;
}

/// Makes room for one more item in a TRP_ARRAY of the world's, and gives whether there is.
#define TRP_MAKE_ROOM(builder, array)                                                                                  \
    trp_loader_check((builder)->loader, TRP_RESERVE(&(builder)->world->read.allocator, array, (array).count + 1))

void trp_builder_list_file(trp_builder *builder, const char *url);

/// Gives the builder what it needs to add layers and actors, and returns whether that worked.
bool trp_showing_begin(trp_builder *builder);

/// Puts what was built in place of what is shown or, after an error, takes it away again.
void trp_showing_end(trp_builder *builder, const trp_node *layout);

/// Frees all but the scene, whose end calls this.
void trp_world_free(trp_world *world);

/// Frees the lists, and leaves the actors alone.
void trp_cast_free(trp_cast *cast, const trp_allocator *allocator);

/// The layout with that name, else with that id. Null, with the message set, if there is none.
const trp_node *trp_world_find_layout(const trp_world *world, const char *name);

#endif
