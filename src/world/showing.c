#include "world/showing.h"

#include "base/compare.h"
#include "scene/families.h"
#include "tiles/tilemaps.h"
#include "world/world.h"
#include <stdlib.h>
#include <string.h>
#include <troupe/bulk.h>

enum { ACTORS_PER_BATCH = 128 };

/// Contents on their way into the scene. Those shown are not touched until these are whole.
typedef struct showing {
    trp_world *world;
    const trp_allocator *allocator;
    trp_contents contents;
    TRP_ARRAY(trp_layer_desc) layer_descs;
} showing;

// Layers cannot be destroyed, so every layout uses the same ones.
static trp_result provide_layer(trp_world *world, size_t number) {
    if (number < world->layers.count) {
        return TRP_OK;
    }
    const trp_layer_desc desc = trp_layer_desc_default();
    TRP_TRY(TRP_RESERVE(&world->read.allocator, world->layers, number + 1));
    TRP_TRY(trp_layer_create(world->scene, &desc, &world->layers.items[number]));
    world->layers.count++;
    return TRP_OK;
}

static trp_result add_layer(showing *next, const trp_piece *piece) {
    trp_contents *contents = &next->contents;
    const size_t number = contents->layers.count;
    TRP_TRY(provide_layer(next->world, number));
    next->layer_descs.items[next->layer_descs.count++] = piece->as.layer;
    // Below zero, so that the scene's first layer, and any that the host makes by default, lie in front.
    next->layer_descs.items[number].order = (int32_t)number - TRP_MAX_LAYERS;
    contents->layers.items[contents->layers.count++] = (trp_world_layer){
        piece->node != NULL ? piece->node->name : "", next->world->layers.items[number], .node = piece->node};
    return TRP_OK;
}

// Counts a piece as one of its layer's actors, and gives that layer.
static trp_layer join_layer(showing *next, const trp_piece *piece) {
    trp_world_layer *layer = &next->contents.layers.items[piece->layer];
    layer->actors++;
    return layer->layer;
}

static trp_result add_actors(showing *next, trp_piece *pieces, size_t count) {
    trp_scene *scene = next->world->scene;
    trp_contents *contents = &next->contents;
    TRP_TRY(TRP_RESERVE(next->allocator, contents->actors, contents->actors.count + count));
    TRP_TRY(TRP_RESERVE(next->allocator, contents->actor_links, contents->actor_links.count + count));
    for (size_t i = 0; i < count; i++) {
        pieces[i].as.actor.desc.layer = join_layer(next, &pieces[i]);
    }
    trp_actor *actors = contents->actors.items + contents->actors.count;
    TRP_TRY(trp_actors_create(scene, &pieces->as.actor.desc, sizeof *pieces, count, actors));
    contents->actors.count += count;
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].node != NULL) {
            contents->actor_links.items[contents->actor_links.count++] =
                (trp_actor_link){actors[i], trp_record_of(pieces[i].node)};
        }
        TRP_TRY(pieces[i].as.actor.paused ? trp_actor_pause(scene, actors[i]) : TRP_OK);
    }
    return TRP_OK;
}

static trp_result add_label(showing *next, const trp_piece *piece) {
    trp_contents *contents = &next->contents;
    trp_label_link link = {.node = trp_record_of(piece->node)};
    trp_label_desc desc = piece->as.label;
    desc.layer = join_layer(next, piece);
    desc.user_data = (uintptr_t)piece->node;
    TRP_TRY(TRP_RESERVE(next->allocator, contents->label_links, contents->label_links.count + 1));
    TRP_TRY(trp_label_create(next->world->scene, &desc, &link.label));
    contents->label_links.items[contents->label_links.count++] = link;
    return TRP_OK;
}

static trp_result add_tilemap(showing *next, trp_piece *piece) {
    trp_contents *contents = &next->contents;
    trp_world_layer *layer = &contents->layers.items[piece->layer];
    trp_tile_layer *tiles = trp_record_of(piece->node)->tiles;
    const size_t count = contents->tilemaps.count;
    layer->actors += piece->as.tilemap.cells.filled;
    piece->as.tilemap.desc.layer = layer->layer;
    TRP_TRY(TRP_RESERVE(next->allocator, contents->tilemaps, count + 1));
    contents->tilemaps.items[count].tiles = tiles;
    TRP_TRY(trp_tilemaps_adopt(next->world->scene, &piece->as.tilemap.desc, &piece->as.tilemap.cells, tiles->library,
                               &contents->tilemaps.items[count].tilemap));
    contents->tilemaps.count++;
    return TRP_OK;
}

// How many of the `count` pieces that are left can be added together.
static size_t batch_of(const trp_piece *pieces, size_t count) {
    size_t actors = 0;
    while (actors < TRP_MIN(count, (size_t)ACTORS_PER_BATCH) && pieces[actors].kind == TRP_PIECE_ACTOR) {
        actors++;
    }
    return TRP_MAX(actors, 1);
}

static trp_result add_pieces(showing *next, trp_recording *recording) {
    const size_t layers = (size_t)recording->layer_count + 1;
    TRP_TRY(TRP_RESERVE(next->allocator, next->contents.layers, layers));
    TRP_TRY(TRP_RESERVE(next->allocator, next->layer_descs, layers));
    for (size_t done = 0, count = 0; done < recording->pieces.count; done += count) {
        trp_piece *piece = &recording->pieces.items[done];
        count = batch_of(piece, recording->pieces.count - done);
        switch (piece->kind) {
        case TRP_PIECE_LAYER:
            TRP_TRY(add_layer(next, piece));
            break;
        case TRP_PIECE_ACTOR:
            TRP_TRY(add_actors(next, piece, count));
            break;
        case TRP_PIECE_LABEL:
            TRP_TRY(add_label(next, piece));
            break;
        case TRP_PIECE_TILEMAP:
            TRP_TRY(add_tilemap(next, piece));
            break;
        }
    }
    return TRP_OK;
}

static void destroy_contents(trp_world *world, trp_contents *contents) {
    // The host may have destroyed some.
    size_t living = 0;
    for (size_t i = 0; i < contents->actors.count; i++) {
        if (trp_actor_exists(world->scene, contents->actors.items[i])) {
            contents->actors.items[living++] = contents->actors.items[i];
        }
    }
    trp_actors_destroy(world->scene, (trp_actor_list){contents->actors.items, living});
    for (size_t i = 0; i < contents->label_links.count; i++) {
        trp_label_destroy(world->scene, contents->label_links.items[i].label);
    }
    for (size_t i = 0; i < contents->tilemaps.count; i++) {
        trp_tilemap_destroy(world->scene, contents->tilemaps.items[i].tilemap);
    }
    trp_contents_free(contents, &world->read.allocator);
}

static int compare_links(const void *first, const void *second) {
    return TRP_COMPARE(((const trp_actor_link *)first)->actor.id, ((const trp_actor_link *)second)->actor.id);
}

static void replace_contents(trp_world *world, const trp_contents *contents) {
    for (size_t i = 0; i < world->contents.actor_links.count; i++) {
        world->contents.actor_links.items[i].node->actor = (trp_actor){0};
    }
    for (size_t i = 0; i < world->contents.label_links.count; i++) {
        world->contents.label_links.items[i].node->label = (trp_label){0};
    }
    for (size_t i = 0; i < world->contents.tilemaps.count; i++) {
        world->contents.tilemaps.items[i].tiles->tilemap_count = 0;
    }
    destroy_contents(world, &world->contents);
    world->contents = *contents;
    for (size_t i = contents->tilemaps.count; i-- > 0;) {
        trp_tile_layer *tiles = contents->tilemaps.items[i].tiles;
        tiles->scene = world->scene;
        tiles->tilemaps = &contents->tilemaps.items[i];
        tiles->tilemap_count++;
    }
    for (size_t i = 0; i < contents->label_links.count; i++) {
        contents->label_links.items[i].node->label = contents->label_links.items[i].label;
    }
    // Backwards, so that a node with several actors is left with its first.
    for (size_t i = contents->actor_links.count; i > 0; i--) {
        contents->actor_links.items[i - 1].node->actor = contents->actor_links.items[i - 1].actor;
    }
    if (contents->actor_links.count > 0) {
        qsort(contents->actor_links.items, contents->actor_links.count, sizeof *contents->actor_links.items,
              compare_links);
    }
}

static trp_camera camera_of(const trp_framing *framing) {
    return (trp_camera){.position = framing->center,
                        .anchor = {0.5F, 0.5F},
                        .zoom = framing->zoom != 0 ? framing->zoom : 1,
                        .snap = framing->snap};
}

static trp_layer_desc layer_desc_of(const showing *next, size_t number) {
    return number < next->layer_descs.count ? next->layer_descs.items[number] : trp_layer_desc_default();
}

// A layer whose time scale changes is retimed as it is set. This makes room for all of that: each clip may start to
// run, and each layer then asks for room for all of its own again.
static trp_result reserve_retiming(const trp_world *world, const showing *next) {
    for (size_t i = 0; i < world->layers.count; i++) {
        trp_layer_desc desc;
        TRP_TRY(trp_layer_get(world->scene, world->layers.items[i], &desc));
        if (desc.time_scale != layer_desc_of(next, i).time_scale) {
            return trp_families_reserve_clips(world->scene, 2 * (size_t)world->scene->store.living);
        }
    }
    return TRP_OK;
}

// Once it has changed anything, it fails only for numbers that a format should have refused.
static trp_result configure_scene(trp_world *world, const showing *next, const trp_framing *framing) {
    TRP_TRY(reserve_retiming(world, next));
    const trp_camera camera = camera_of(framing);
    TRP_TRY(trp_scene_set_camera(world->scene, &camera));
    for (size_t i = 0; i < world->layers.count; i++) {
        const trp_layer_desc desc = layer_desc_of(next, i);
        TRP_TRY(trp_layer_set(world->scene, world->layers.items[i], &desc));
    }
    return trp_scene_set_background(world->scene, framing->background);
}

static void describe_layout(trp_world *world, const trp_recording *recording) {
    world->framing = recording->framing;
    world->info.layout = recording->layout;
    world->info.size = world->framing.size;
    world->info.camera = camera_of(&world->framing);
    world->info.background = world->framing.background;
    world->info.bounds = world->framing.bounds;
    world->info.cells = world->framing.cells;
    world->info.layers = world->contents.layers.items;
    world->info.layer_count = world->contents.layers.count;
}

trp_result trp_world_show(trp_world *world, trp_recording *recording) {
    showing next = {world, &world->read.allocator};
    trp_result result = add_pieces(&next, recording);
    result = result == TRP_OK ? configure_scene(world, &next, &recording->framing) : result;
    trp_free(next.allocator, next.layer_descs.items);
    if (result != TRP_OK) {
        destroy_contents(world, &next.contents);
        return result;
    }
    if (world->show == NULL) {
        trp_free(next.allocator, next.contents.actors.items);
        memset(&next.contents.actors, 0, sizeof next.contents.actors);
    }
    replace_contents(world, &next.contents);
    describe_layout(world, recording);
    return TRP_OK;
}

trp_result trp_world_show_layout(trp_world *world, const char *layout) {
    TRP_NEED(world);
    TRP_NEED(layout);
    const trp_node *node = trp_world_find_layout(world, layout);
    if (node == NULL) {
        return TRP_ERROR_NOT_FOUND;
    }
    trp_loader loader;
    trp_loader_begin(&loader, &(trp_load_options){.read = world->read});
    trp_recording recording = {.strings.allocator = world->read.allocator};
    trp_record_layout(&(trp_builder){&loader, world, .recording = &recording}, node);
    trp_result result = trp_loader_end(&loader);
    result = result == TRP_OK ? trp_world_show(world, &recording) : result;
    trp_recording_free(&recording);
    return result;
}

static const trp_node *node_of_glyph(const trp_world *world, trp_actor actor) {
    trp_actor_info info;
    if (!trp_actor_exists(world->scene, actor) || trp_actor_get_info(world->scene, actor, &info) != TRP_OK) {
        return NULL;
    }
    for (size_t i = 0; i < world->contents.label_links.count; i++) {
        const trp_node *node = &world->contents.label_links.items[i].node->node;
        if (info.user_data == (uintptr_t)node) {
            return node;
        }
    }
    return NULL;
}

const trp_node *trp_world_node_of(const trp_world *world, trp_actor actor) {
    if (world == NULL) {
        return NULL;
    }
    const trp_contents *contents = &world->contents;
    const trp_actor_link key = {actor};
    const trp_actor_link *link =
        contents->actor_links.count > 0
            ? bsearch(&key, contents->actor_links.items, contents->actor_links.count, sizeof key, compare_links)
            : NULL;
    return link != NULL ? &link->node->node : node_of_glyph(world, actor);
}
