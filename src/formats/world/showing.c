// Putting a layout's layers and actors into the scene, all or nothing.
#include "base/compare.h"
#include "formats/world/world.h"
#include "scene/scene.h"
#include <stdlib.h>
#include <string.h>
#include <troupe/bulk.h>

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
    trp_cast *cast = &showing->cast;
    const size_t number = cast->layers.count;
    if (trp_builder_failed(builder) || !provide_layer(builder, number) || !TRP_MAKE_ROOM(builder, cast->layers)) {
        return 0;
    }
    // Below zero, so that the scene's first layer, and any that the host makes by default, lie in front.
    desc.order = (int32_t)number - TRP_MAX_LAYERS;
    TRP_APPEND(builder->loader, showing->layer_descs, desc);
    cast->layers.items[cast->layers.count++] =
        (trp_world_layer){node != NULL ? node->name : "", builder->world->layers.items[number], .node = node};
    return (trp_layer_number)number;
}

static trp_result create_waiting(trp_world *world, trp_showing *showing, size_t count) {
    trp_cast *cast = &showing->cast;
    const bool keeps_actors = world->format->show != NULL;
    trp_actor actors[TRP_ACTORS_PER_BATCH];
    TRP_TRY(TRP_RESERVE(&world->read.allocator, cast->actors, keeps_actors ? cast->actors.count + count : 0));
    TRP_TRY(TRP_RESERVE(&world->read.allocator, cast->roles, cast->roles.count + count));
    TRP_TRY(trp_actors_create(world->scene, showing->descs, 0, count, actors));
    for (size_t i = 0; i < count; i++) {
        if (keeps_actors) {
            cast->actors.items[cast->actors.count++] = actors[i];
        }
        if (showing->handles[i] != NULL) {
            *showing->handles[i] = actors[i];
        }
        if (showing->nodes[i] != NULL) {
            cast->roles.items[cast->roles.count++] = (trp_role_of){actors[i], showing->nodes[i]};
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
    if (showing->waiting == TRP_ACTORS_PER_BATCH) {
        flush(builder);
    }
    if (trp_builder_failed(builder)) {
        return;
    }
    trp_world_layer *owner = &showing->cast.layers.items[layer];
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
    trp_cast *cast = &builder->showing->cast;
    flush(builder);
    if (trp_builder_failed(builder) || !trp_loader_check(builder->loader, claim_text(builder, desc.text)) ||
        !TRP_MAKE_ROOM(builder, cast->captions)) {
        return;
    }
    trp_caption caption = {.node = trp_record_of(node)};
    desc.layer = cast->layers.items[layer].layer;
    desc.user_data = (uintptr_t)node;
    if (trp_loader_check(builder->loader, trp_label_create(builder->world->scene, &desc, &caption.label))) {
        cast->captions.items[cast->captions.count++] = caption;
        cast->layers.items[layer].actors++;
    }
}

void trp_cast_free(trp_cast *cast, const trp_allocator *allocator) {
    trp_free(allocator, cast->layers.items);
    trp_free(allocator, cast->actors.items);
    trp_free(allocator, cast->roles.items);
    trp_free(allocator, cast->captions.items);
    *cast = (trp_cast){0};
}

static void dismiss(trp_world *world, trp_cast *cast) {
    // The host may have destroyed some.
    size_t living = 0;
    for (size_t i = 0; i < cast->actors.count; i++) {
        if (trp_actor_exists(world->scene, cast->actors.items[i])) {
            cast->actors.items[living++] = cast->actors.items[i];
        }
    }
    trp_actors_destroy(world->scene, (trp_actor_list){cast->actors.items, living});
    for (size_t i = 0; i < cast->captions.count; i++) {
        trp_label_destroy(world->scene, cast->captions.items[i].label);
    }
    trp_cast_free(cast, &world->read.allocator);
}

static int compare_roles(const void *first, const void *second) {
    return TRP_COMPARE(((const trp_role_of *)first)->actor.id, ((const trp_role_of *)second)->actor.id);
}

static void replace_cast(trp_world *world, const trp_cast *cast) {
    for (size_t i = 0; i < world->cast.roles.count; i++) {
        world->cast.roles.items[i].node->actor = (trp_actor){0};
    }
    for (size_t i = 0; i < world->cast.captions.count; i++) {
        world->cast.captions.items[i].node->label = (trp_label){0};
    }
    dismiss(world, &world->cast);
    world->cast = *cast;
    for (size_t i = 0; i < cast->captions.count; i++) {
        cast->captions.items[i].node->label = cast->captions.items[i].label;
    }
    // Backwards, so that a node with several actors is left with its first.
    for (size_t i = cast->roles.count; i > 0; i--) {
        cast->roles.items[i - 1].node->actor = cast->roles.items[i - 1].actor;
    }
    if (cast->roles.count > 0) {
        qsort(cast->roles.items, cast->roles.count, sizeof *cast->roles.items, compare_roles);
    }
}

static trp_camera camera_of(const trp_framing *framing) {
    return (trp_camera){.position = framing->center,
                        .anchor = {0.5F, 0.5F},
                        .zoom = framing->zoom != 0 ? framing->zoom : 1,
                        .snap = framing->snap};
}

// A label takes its way of sorting from its layer when it is set, and was made before the layer had its options.
// Setting the same text again needs no memory.
static trp_result refit_captions(trp_scene *scene, const trp_cast *cast) {
    for (size_t i = 0; i < cast->captions.count; i++) {
        trp_label_desc desc;
        TRP_TRY(trp_label_get(scene, cast->captions.items[i].label, &desc));
        TRP_TRY(trp_label_set(scene, cast->captions.items[i].label, &desc));
    }
    return TRP_OK;
}

// Fails only for numbers that a format should have refused.
static trp_result set_stage(trp_world *world, const trp_showing *showing, const trp_framing *framing) {
    const trp_camera camera = camera_of(framing);
    TRP_TRY(trp_scene_set_camera(world->scene, &camera));
    for (size_t i = 0; i < world->layers.count; i++) {
        const trp_layer_desc unused = trp_layer_desc_default();
        TRP_TRY(trp_layer_set(world->scene, world->layers.items[i],
                              i < showing->layer_descs.count ? &showing->layer_descs.items[i] : &unused));
    }
    TRP_TRY(refit_captions(world->scene, &showing->cast));
    return trp_scene_set_background(world->scene, framing->background);
}

void trp_showing_end(trp_builder *builder, const trp_node *layout) {
    trp_world *world = builder->world;
    trp_showing *showing = builder->showing;
    flush(builder);
    if (trp_builder_failed(builder) ||
        !trp_loader_check(builder->loader, set_stage(world, showing, &builder->framing))) {
        dismiss(world, &showing->cast);
        return;
    }
    replace_cast(world, &showing->cast);
    world->framing = builder->framing;
    world->info.layout = layout;
    world->info.size = world->framing.size;
    world->info.camera = camera_of(&world->framing);
    world->info.background = world->framing.background;
    world->info.bounds = world->framing.bounds;
    world->info.cells = world->framing.cells;
    world->info.layers = world->cast.layers.items;
    world->info.layer_count = world->cast.layers.count;
}

static const trp_node *node_of_glyph(const trp_world *world, trp_actor actor) {
    trp_actor_info info;
    if (!trp_actor_exists(world->scene, actor) || trp_actor_get_info(world->scene, actor, &info) != TRP_OK) {
        return NULL;
    }
    for (size_t i = 0; i < world->cast.captions.count; i++) {
        const trp_node *node = &world->cast.captions.items[i].node->node;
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
    const trp_cast *cast = &world->cast;
    const trp_role_of key = {actor};
    const trp_role_of *role =
        cast->roles.count > 0 ? bsearch(&key, cast->roles.items, cast->roles.count, sizeof key, compare_roles) : NULL;
    return role != NULL ? &role->node->node : node_of_glyph(world, actor);
}
