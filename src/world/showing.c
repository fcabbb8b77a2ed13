#include "world/showing.h"

#include "base/compare.h"
#include "scene/families.h"
#include "world/world.h"
#include <stdlib.h>
#include <string.h>
#include <troupe/bulk.h>

enum { ACTORS_PER_BATCH = 128 };

/// Contents on their way into the scene. Those shown are not touched until these are whole.
typedef struct trp_showing {
    trp_contents contents;
    TRP_ARRAY(trp_layer_desc) layer_descs;
    size_t text_bytes; ///< Of all labels.
    size_t waiting;
    trp_actor_desc descs[ACTORS_PER_BATCH];
    trp_node_record *nodes[ACTORS_PER_BATCH];
    trp_actor *handles[ACTORS_PER_BATCH];
    bool paused[ACTORS_PER_BATCH];
} trp_showing;

bool trp_showing_begin(trp_builder *builder) {
    builder->showing = trp_loader_allocate(builder->loader, 1, sizeof *builder->showing);
    return builder->showing != NULL;
}

void trp_builder_reserve(trp_builder *builder, size_t actors) {
    trp_scene *scene = builder->world->scene;
    const uint32_t capacity = (uint32_t)TRP_MIN(actors, builder->world->read.limits.actors);
    trp_loader_check(builder->loader, trp_store_reserve(&scene->store, scene->allocator, capacity));
}

// Layers cannot be destroyed, so every layout uses the same ones.
static bool provide_layer(trp_builder *builder, size_t number) {
    trp_world *world = builder->world;
    if (number < world->layers.count) {
        return true;
    }
    const trp_layer_desc desc = trp_layer_desc_default();
    if (!TRP_MAKE_ROOM(builder, world->layers) ||
        !trp_loader_check(builder->loader, trp_layer_create(world->scene, &desc, &world->layers.items[number]))) {
        return false;
    }
    world->layers.count++;
    return true;
}

trp_layer_number trp_builder_add_layer(trp_builder *builder, const trp_node *node, trp_layer_desc desc) {
    trp_showing *showing = builder->showing;
    trp_contents *contents = &showing->contents;
    const size_t number = contents->layers.count;
    if (trp_builder_failed(builder) || !provide_layer(builder, number) || !TRP_MAKE_ROOM(builder, contents->layers)) {
        return 0;
    }
    // Below zero, so that the scene's first layer, and any that the host makes by default, lie in front.
    desc.order = (int32_t)number - TRP_MAX_LAYERS;
    TRP_APPEND(builder->loader, showing->layer_descs, desc);
    contents->layers.items[contents->layers.count++] =
        (trp_world_layer){node != NULL ? node->name : "", builder->world->layers.items[number], .node = node};
    return (trp_layer_number)number;
}

static trp_result create_waiting(trp_world *world, trp_showing *showing, size_t count) {
    trp_contents *contents = &showing->contents;
    const bool keeps_actors = world->show != NULL;
    trp_actor actors[ACTORS_PER_BATCH];
    TRP_TRY(TRP_RESERVE(&world->read.allocator, contents->actors, keeps_actors ? contents->actors.count + count : 0));
    TRP_TRY(TRP_RESERVE(&world->read.allocator, contents->actor_links, contents->actor_links.count + count));
    TRP_TRY(trp_actors_create(world->scene, showing->descs, 0, count, actors));
    for (size_t i = 0; i < count; i++) {
        if (keeps_actors) {
            contents->actors.items[contents->actors.count++] = actors[i];
        }
        if (showing->handles[i] != NULL) {
            *showing->handles[i] = actors[i];
        }
        if (showing->nodes[i] != NULL) {
            contents->actor_links.items[contents->actor_links.count++] = (trp_actor_link){actors[i], showing->nodes[i]};
        }
    }
    for (size_t i = 0; i < count; i++) {
        TRP_TRY(showing->paused[i] ? trp_actor_pause(world->scene, actors[i]) : TRP_OK);
    }
    return TRP_OK;
}

static void flush(trp_builder *builder) {
    trp_showing *showing = builder->showing;
    if (showing->waiting > 0 && !trp_builder_failed(builder)) {
        trp_loader_check(builder->loader, create_waiting(builder->world, showing, showing->waiting));
    }
    showing->waiting = 0;
}

void trp_builder_add_actor(trp_builder *builder, trp_layer_number layer, const trp_actor_desc *desc,
                           const trp_node *node) {
    trp_showing *showing = builder->showing;
    if (showing->waiting == ACTORS_PER_BATCH) {
        flush(builder);
    }
    if (trp_builder_failed(builder)) {
        return;
    }
    trp_world_layer *owner = &showing->contents.layers.items[layer];
    owner->actors++;
    showing->descs[showing->waiting] = *desc;
    showing->descs[showing->waiting].layer = owner->layer;
    showing->nodes[showing->waiting] = trp_record_of(node);
    showing->handles[showing->waiting] = NULL;
    showing->paused[showing->waiting++] = false;
}

void trp_builder_pause_latest(trp_builder *builder) {
    if (builder->showing->waiting > 0) {
        builder->showing->paused[builder->showing->waiting - 1] = true;
    }
}

void trp_builder_track_latest(trp_builder *builder, trp_actor *handle) {
    if (builder->showing->waiting > 0) {
        builder->showing->handles[builder->showing->waiting - 1] = handle;
    }
}

// Any number of instances can inherit one text, and each label keeps a copy.
static trp_result claim_text(trp_builder *builder, const char *text) {
    const size_t most = builder->world->read.limits.file_bytes;
    builder->showing->text_bytes += strlen(text);
    return builder->showing->text_bytes > most
               ? TRP_FAIL(TRP_ERROR_LIMIT, "the layout's texts are over the limit file_bytes of %zu", most)
               : TRP_OK;
}

void trp_builder_add_label(trp_builder *builder, trp_layer_number layer, trp_label_desc desc, const trp_node *node) {
    trp_contents *contents = &builder->showing->contents;
    flush(builder);
    if (trp_builder_failed(builder) || !trp_loader_check(builder->loader, claim_text(builder, desc.text)) ||
        !TRP_MAKE_ROOM(builder, contents->label_links)) {
        return;
    }
    trp_label_link link = {.node = trp_record_of(node)};
    desc.layer = contents->layers.items[layer].layer;
    desc.user_data = (uintptr_t)node;
    if (trp_loader_check(builder->loader, trp_label_create(builder->world->scene, &desc, &link.label))) {
        contents->label_links.items[contents->label_links.count++] = link;
        contents->layers.items[layer].actors++;
    }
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
    destroy_contents(world, &world->contents);
    world->contents = *contents;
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

static trp_layer_desc layer_desc_of(const trp_showing *showing, size_t number) {
    return number < showing->layer_descs.count ? showing->layer_descs.items[number] : trp_layer_desc_default();
}

// A layer whose time scale changes is retimed as it is set. This makes room for all of that: each clip may start to
// run, and each layer then asks for room for all of its own again.
static trp_result reserve_retiming(const trp_world *world, const trp_showing *showing) {
    for (size_t i = 0; i < world->layers.count; i++) {
        trp_layer_desc desc;
        TRP_TRY(trp_layer_get(world->scene, world->layers.items[i], &desc));
        if (desc.time_scale != layer_desc_of(showing, i).time_scale) {
            return trp_families_reserve_clips(world->scene, 2 * (size_t)world->scene->store.living);
        }
    }
    return TRP_OK;
}

// Once it has changed anything, it fails only for numbers that a format should have refused.
static trp_result configure_scene(trp_world *world, const trp_showing *showing, const trp_framing *framing) {
    TRP_TRY(reserve_retiming(world, showing));
    const trp_camera camera = camera_of(framing);
    TRP_TRY(trp_scene_set_camera(world->scene, &camera));
    for (size_t i = 0; i < world->layers.count; i++) {
        const trp_layer_desc desc = layer_desc_of(showing, i);
        TRP_TRY(trp_layer_set(world->scene, world->layers.items[i], &desc));
    }
    return trp_scene_set_background(world->scene, framing->background);
}

// Puts what was built in place of what is shown or, after an error, takes it away again.
static void end_showing(trp_builder *builder, const trp_node *layout) {
    trp_world *world = builder->world;
    trp_showing *showing = builder->showing;
    flush(builder);
    if (trp_builder_failed(builder) ||
        !trp_loader_check(builder->loader, configure_scene(world, showing, &builder->framing))) {
        destroy_contents(world, &showing->contents);
        return;
    }
    replace_contents(world, &showing->contents);
    world->framing = builder->framing;
    world->info.layout = layout;
    world->info.size = world->framing.size;
    world->info.camera = camera_of(&world->framing);
    world->info.background = world->framing.background;
    world->info.bounds = world->framing.bounds;
    world->info.cells = world->framing.cells;
    world->info.layers = world->contents.layers.items;
    world->info.layer_count = world->contents.layers.count;
}

// Null after an error, and for a file with no layouts.
static const trp_node *choose_layout(trp_builder *builder, const trp_place *place, const char *name) {
    const trp_world *world = builder->world;
    if (trp_builder_failed(builder)) {
        return NULL;
    }
    if (name == NULL) {
        return world->first_layout != NULL || world->layouts.count == 0 ? world->first_layout : world->layouts.items[0];
    }
    const trp_node *layout = trp_world_find_layout(world, name);
    if (layout == NULL) {
        trp_report(place, TRP_ERROR_NOT_FOUND, "%s", trp_error_message());
    }
    return layout;
}

static void describe_file(trp_world *world) {
    world->info.root = world->first_node != NULL ? &world->first_node->node : NULL;
    world->info.images = world->images.urls.items;
    world->info.image_count = world->images.urls.count;
    world->info.files = world->files.urls.items;
    world->info.file_count = world->files.urls.count;
    world->info.sheets = world->sheets.items;
    world->info.sheet_count = world->sheets.count;
    world->info.layouts = world->layouts.items;
    world->info.layout_count = world->layouts.count;
}

void trp_showing_finish_load(trp_builder *builder, const trp_place *place, const char *name) {
    const trp_node *layout = choose_layout(builder, place, name);
    if (layout != NULL) {
        builder->world->show(builder, layout);
    }
    end_showing(builder, layout);
    describe_file(builder->world);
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
    trp_builder builder = {&loader, world};
    if (trp_showing_begin(&builder)) {
        world->show(&builder, node);
        end_showing(&builder, node);
    }
    return trp_loader_end(&loader);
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
