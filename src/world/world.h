// A world's state.
#ifndef TRP_WORLD_STATE_H
#define TRP_WORLD_STATE_H

#include "base/arena.h"
#include "base/map.h"
#include "base/memory.h"
#include "world/framing.h"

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
    struct trp_tile_layer *tiles;
    void *data;
} trp_node_record;

/// URLs, each once.
typedef struct trp_url_list {
    TRP_ARRAY(const char *) urls;
    trp_map seen;
} trp_url_list;

/// An actor that was made for a node.
typedef struct trp_actor_link {
    trp_actor actor;
    trp_node_record *node;
} trp_actor_link;

typedef struct trp_label_link {
    trp_label label;
    trp_node_record *node;
} trp_label_link;

typedef struct trp_tilemap_link {
    trp_tilemap tilemap;
    struct trp_tile_layer *tiles;
} trp_tilemap_link;

/// What one layout, or a map, has put in the scene.
typedef struct trp_contents {
    TRP_ARRAY(trp_world_layer) layers;
    TRP_ARRAY(trp_actor) actors;           ///< Once shown, only where there are layouts to switch between.
    TRP_ARRAY(trp_actor_link) actor_links; ///< In order of actor, once shown.
    TRP_ARRAY(trp_label_link) label_links;
    TRP_ARRAY(trp_tilemap_link) tilemaps; ///< Those of one node lie together.
} trp_contents;

struct trp_builder;

struct trp_world {
    /// The format's way to add one layout's layers and actors. Null for a format without layouts.
    void (*show)(struct trp_builder *builder, const trp_node *layout);
    trp_read_options read;
    trp_filter filter;
    bool force_filter;
    trp_scene *scene;
    struct trp_task *loading;      ///< Until a load off the frame is in the scene, and for good if it fails.
    size_t files_read, bytes_read; ///< Once it is.
    trp_arena arena;               ///< The nodes and all strings.
    trp_node_record *first_node, *last_node;
    trp_map nodes_by_id;
    TRP_ARRAY(const trp_node *) layouts;
    const trp_node *first_layout;
    TRP_ARRAY(trp_sheet *) sheets;
    trp_url_list images, files;
    TRP_ARRAY(trp_layer) layers; ///< The scene's, which every layout uses in turn.
    trp_contents contents;
    trp_framing framing;
    trp_world_info info;
};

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

/// An empty world, in a scene of its own. trp_world_destroy() ends both.
trp_result trp_world_create(trp_renderer *renderer, const trp_world_options *options, trp_world **world);

/// Frees all but the scene, whose end calls this.
void trp_world_free(trp_world *world);

/// An empty world with the same options, and no scene.
trp_world trp_world_like(const trp_world *world);

/// Frees what it holds, but for the scene and its actors, and leaves it as trp_world_like() gives it.
void trp_world_clear(trp_world *world);

/// Frees the lists, and leaves the actors alone.
void trp_contents_free(trp_contents *contents, const trp_allocator *allocator);

/// The layout with that name, else with that id. Null, with the message set, if there is none.
const trp_node *trp_world_find_layout(const trp_world *world, const char *name);

#endif
