#include "world/world.h"

#include "frame/renderer.h"
#include "scene/scene.h"
#include <stdio.h>
#include <string.h>

void trp_contents_free(trp_contents *contents, const trp_allocator *allocator) {
    trp_free(allocator, contents->layers.items);
    trp_free(allocator, contents->actors.items);
    trp_free(allocator, contents->actor_links.items);
    trp_free(allocator, contents->label_links.items);
    trp_free(allocator, contents->tilemaps.items);
    *contents = (trp_contents){0};
}

void trp_world_clear(trp_world *world) {
    const trp_allocator allocator = world->read.allocator;
    for (size_t i = 0; i < world->sheets.count; i++) {
        trp_sheet_release(world->sheets.items[i]);
    }
    trp_contents_free(&world->contents, &allocator);
    trp_map_free(&world->nodes_by_id, &allocator);
    trp_map_free(&world->images.seen, &allocator);
    trp_map_free(&world->files.seen, &allocator);
    trp_free(&allocator, world->images.urls.items);
    trp_free(&allocator, world->files.urls.items);
    trp_free(&allocator, world->sheets.items);
    trp_free(&allocator, world->layouts.items);
    trp_free(&allocator, world->layers.items);
    trp_arena_free(&world->arena);
    *world = trp_world_like(world);
}

void trp_world_free(trp_world *world) {
    const trp_allocator allocator = world->read.allocator;
    if (world->loading != NULL) {
        trp_load_queue_abandon(world->loading);
    }
    trp_world_clear(world);
    trp_free(&allocator, world);
}

trp_world trp_world_like(const trp_world *world) {
    return (trp_world){.read = world->read,
                       .filter = world->filter,
                       .force_filter = world->force_filter,
                       .arena.allocator = world->read.allocator};
}

trp_result trp_world_create(trp_renderer *renderer, const trp_world_options *options, trp_world **world) {
    const trp_read_options *read = &renderer->cache.options;
    trp_world *made = TRP_NEW(&read->allocator, trp_world);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made = (trp_world){.read = *read, .filter = options->filter, .force_filter = options->force_filter};
    const trp_result result = trp_scene_create(renderer, NULL, &made->scene);
    if (result != TRP_OK) {
        trp_world_free(made);
        return result;
    }
    made->scene->world = made;
    made->scene->free_world = trp_world_free;
    *world = made;
    return TRP_OK;
}

void trp_world_destroy(trp_world *world) {
    trp_scene_destroy(trp_world_scene(world));
}

trp_scene *trp_world_scene(const trp_world *world) {
    return world != NULL ? world->scene : NULL;
}

const trp_world_info *trp_world_describe(const trp_world *world) {
    return world != NULL ? &world->info : NULL;
}

static void report_no_layout(const trp_world *world, const char *name) {
    char known[TRP_MESSAGE_SIZE / 2] = "";
    for (size_t i = 0, length = 0; i < world->layouts.count && length < sizeof known; i++) {
        const trp_node *layout = world->layouts.items[i];
        length += (size_t)snprintf(known + length, sizeof known - length, "%s\"%.100s\"", i > 0 ? ", " : "",
                                   layout->name[0] == '\0' && layout->id != NULL ? layout->id : layout->name);
    }
    trp_error_set(TRP_ERROR_NOT_FOUND, "there is no layout \"%.200s\"; the file has %s", name,
                  known[0] != '\0' ? known : "none");
}

const trp_node *trp_world_find_layout(const trp_world *world, const char *name) {
    for (size_t i = 0; i < world->layouts.count; i++) {
        if (strcmp(world->layouts.items[i]->name, name) == 0) {
            return world->layouts.items[i];
        }
    }
    const trp_node *node = trp_world_find(world, name);
    if (node != NULL && trp_record_of(node)->layout == node) {
        return node;
    }
    report_no_layout(world, name);
    return NULL;
}

trp_vec2 trp_world_from_file(const trp_world *world, trp_vec2 point) {
    const trp_framing framing = world != NULL ? world->framing : (trp_framing){0};
    return (trp_vec2){framing.origin.x + point.x, framing.origin.y + (framing.y_up ? -point.y : point.y)};
}

trp_vec2 trp_world_to_file(const trp_world *world, trp_vec2 point) {
    const trp_framing framing = world != NULL ? world->framing : (trp_framing){0};
    return (trp_vec2){point.x - framing.origin.x,
                      framing.y_up ? framing.origin.y - point.y : point.y - framing.origin.y};
}
