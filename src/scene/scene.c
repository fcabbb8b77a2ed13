#include "scene/scene.h"

#include "scene/order.h"
#include <math.h>

trp_camera trp_camera_default(void) {
    return (trp_camera){.zoom = 1};
}

trp_result trp_scene_init(trp_scene *scene, trp_cache *cache, trp_zone_log *zones, uint64_t serial,
                          const trp_scene_desc *desc) {
    *scene = (trp_scene){
        .cache = cache,
        .allocator = &cache->options.allocator,
        .zones = zones,
        .serial = serial,
        .store.handles = trp_handles_begin(trp_hash((uintptr_t)cache, (trp_bytes){&serial, sizeof serial})),
        .bindings.pixels_per_unit = desc->pixels_per_unit,
        .background = desc->background,
        .camera = trp_camera_default(),
    };
    TRP_TRY(trp_frame_table_init(&scene->bindings.table, cache));
    if (!isfinite(desc->pixels_per_unit) || desc->pixels_per_unit < 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "pixels_per_unit must be finite and not negative");
    }
    if (desc->capacity > cache->options.limits.actors) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a capacity of %u is over the limit actors of %u", desc->capacity,
                        cache->options.limits.actors);
    }
    const trp_layer_desc first_layer = trp_layer_desc_default();
    TRP_TRY(trp_layer_create(scene, &first_layer, &(trp_layer){0}));
    return trp_store_reserve(&scene->store, scene->allocator, desc->capacity);
}

void trp_scene_free(trp_scene *scene) {
    // Tiles go first, since their actors take along any label or panel that is attached to them.
    if (scene->tiles != NULL) {
        scene->tile_calls->free(scene);
    }
    if (scene->composites != NULL) {
        scene->free_composites(scene);
    }
    trp_event_log_free(&scene->events, scene->allocator);
    trp_bindings_free(&scene->bindings);
    trp_store_free(&scene->store, scene->allocator);
    trp_free(scene->allocator, scene->finishes.items);
    trp_free(scene->allocator, scene->watched.items);
    for (size_t i = 0; i < scene->layers.count; i++) {
        trp_layer_free(&scene->layers.items[i], scene->allocator);
    }
    for (size_t i = 0; i < scene->emitters.count; i++) {
        trp_free(scene->allocator, scene->emitters.items[i].waves.items);
    }
    trp_free(scene->allocator, scene->emitters.items);
    trp_table_free(&scene->motions, scene->allocator);
    trp_table_free(&scene->waves, scene->allocator);
    trp_table_free(&scene->origins, scene->allocator);
    trp_table_free(&scene->records, scene->allocator);
    trp_tessellation_free(&scene->tessellation, scene->allocator);
    trp_free(scene->allocator, scene->clippers.all.items);
    trp_bitset_free(&scene->clippers.unused, scene->allocator);
    trp_free(scene->allocator, scene->motion_ends.items);
    trp_free(scene->allocator, scene->timed_layers.items);
    trp_free(scene->allocator, scene->layers.items);
    trp_free(scene->allocator, scene->back_to_front.items);
    trp_workspace_free(&scene->work, scene->allocator);
    trp_free(scene->allocator, scene->submitted.slots.items);
    trp_free(scene->allocator, scene->resolved.items);
    if (scene->world != NULL) {
        scene->free_world(scene->world);
    }
}

trp_snapshot trp_scene_snapshot(trp_scene *scene) {
    return (trp_snapshot){
        .allocator = scene->allocator,
        .zones = scene->zones,
        .streams = trp_scene_streams(scene),
        .ranks = scene->store.ranks,
        .births = scene->store.births,
        .kin = scene->store.kin,
        .emitters = scene->emitters.items,
        .actors = scene->store.living - scene->unseen_actors + scene->particle_places + scene->more_pieces,
        .clippers = &scene->clippers,
        .slot_count = scene->store.slot_count,
        .table = &scene->bindings.table,
        .effects = &scene->cache->effects,
        .features = scene->bindings.features,
        .clips_span_pages = scene->bindings.clips_span_pages,
        .source_version = scene->source_version,
        .layers = scene->layers.items,
        .back_to_front = scene->back_to_front.items,
        .layer_count = scene->layers.count,
        .layers_version = scene->layers_version,
    };
}

trp_result trp_scene_find_players(trp_scene *scene, trp_slot_range range, bool (*test)(const trp_player *player)) {
    trp_indices *found = &scene->work.found;
    found->count = 0;
    for (uint32_t slot = range.first; slot < range.end; slot++) {
        if (test(&scene->store.players[slot])) {
            TRP_TRY(TRP_RESERVE(scene->allocator, *found, found->count + 1));
            found->items[found->count++] = slot;
        }
    }
    scene->work.counters.visited += range.end - range.first;
    const trp_snapshot snapshot = trp_scene_snapshot(scene);
    return trp_order_slots(&snapshot, &scene->work, found);
}

trp_result trp_scene_expect(trp_scene *scene, uint16_t layer, size_t more) {
    trp_layer_state *state = &scene->layers.items[layer];
    state->expected = (state->expected_in == scene->joinings ? state->expected : 0) + more;
    state->expected_in = scene->joinings;
    return trp_layer_reserve(state, scene->allocator, state->expected);
}

trp_events trp_scene_events(const trp_scene *scene) {
    return scene != NULL ? (trp_events){scene->events.current.items, scene->events.current.count} : (trp_events){0};
}

trp_result trp_scene_set_paused(trp_scene *scene, bool paused) {
    TRP_NEED(scene);
    scene->paused = paused;
    return TRP_OK;
}

double trp_scene_time(const trp_scene *scene) {
    return scene != NULL ? scene->seconds : 0;
}

size_t trp_scene_actor_count(const trp_scene *scene) {
    return scene != NULL ? trp_handles_in_use(&scene->store.handles) - scene->bare_actors : 0;
}

trp_result trp_scene_check_room(const trp_scene *scene, size_t submitted, size_t more) {
    // Slots of a list that has ended may linger beside as many actors, and as many roots of labels. All need an index.
    const size_t most = TRP_MIN(scene->cache->options.limits.actors, (TRP_PIECE - 1) / 3);
    const size_t present = trp_scene_actor_count(scene) + scene->particle_places + scene->more_pieces + submitted;
    if (present > most || more > most - present) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "%zu more would take the scene's %zu over the limit actors of %zu", more,
                        present, most);
    }
    return TRP_OK;
}

trp_result trp_scene_set_background(trp_scene *scene, trp_rgba color) {
    TRP_NEED(scene);
    scene->background = color;
    return TRP_OK;
}

trp_result trp_camera_check(const trp_camera *camera) {
    if (!isfinite(camera->position.x) || !isfinite(camera->position.y) || !isfinite(camera->anchor.x) ||
        !isfinite(camera->anchor.y) || !isfinite(camera->rotation) || !isfinite(camera->zoom) || camera->zoom <= 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "a camera must be finite, with a zoom above 0; start from trp_camera_default()");
    }
    return TRP_OK;
}

trp_result trp_scene_set_camera(trp_scene *scene, const trp_camera *camera) {
    TRP_NEED(scene);
    TRP_NEED(camera);
    TRP_TRY(trp_camera_check(camera));
    scene->camera = *camera;
    return TRP_OK;
}

trp_camera trp_scene_camera(const trp_scene *scene) {
    return scene != NULL ? scene->camera : trp_camera_default();
}
