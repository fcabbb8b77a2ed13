// The public calls that get shaders compiled ahead of the frames that need them.
#include "frame/renderer.h"

#include "scene/sync.h"
#include <stdio.h>
#include <zlib.h>

static trp_features features_for(uint32_t uses) {
    static const struct {
        trp_use use;
        trp_features features;
    } needs[] = {
        {TRP_USE_TRANSFORMS, TRP_FEATURE_TRANSFORMED},
        {TRP_USE_SIZES, TRP_FEATURE_BOXED},
        {TRP_USE_ORDER, TRP_FEATURE_ORDERED},
        {TRP_USE_ADDED, TRP_FEATURE_ADDED},
        {TRP_USE_FILTERS, TRP_FEATURE_SMOOTH},
        {TRP_USE_CLIPS, TRP_FEATURE_ANIMATED | TRP_FEATURE_UNEVEN},
        {TRP_USE_PACKED_SHEETS, TRP_FEATURE_TURNED | TRP_FEATURE_RESCALED},
        {TRP_USE_LAYER_OPTIONS, TRP_FEATURE_LAYERED},
        {TRP_USE_MOTION, TRP_FEATURE_MOVING},
        {TRP_USE_FAMILIES, TRP_FEATURE_ATTACHED | TRP_FEATURE_ORDERED},
        {TRP_USE_PARTICLES, TRP_FEATURE_PARTICLES | TRP_FEATURE_ORDERED},
        {TRP_USE_SHAPES,
         TRP_FEATURE_EXTRAS | TRP_FEATURE_SHAPED | TRP_FEATURE_LINES | TRP_FEATURE_BOXED | TRP_FEATURE_ORDERED},
        {TRP_USE_CLIPPING, TRP_FEATURE_EXTRAS | TRP_FEATURE_CLIPPED | TRP_FEATURE_MASKED | TRP_FEATURE_LAYERED},
        {TRP_USE_PARAMETERS, TRP_FEATURE_EXTRAS},
    };
    trp_features features = 0;
    for (size_t i = 0; i < TRP_COUNT_OF(needs); i++) {
        features |= (uses & needs[i].use) != 0 ? needs[i].features : 0;
    }
    return features;
}

static trp_result compile_for_layers(trp_gpu *gpu, const trp_snapshot *scene, trp_features features) {
    TRP_TRY(trp_gpu_compile(gpu, features, NULL));
    for (size_t i = 0; i < scene->layer_count; i++) {
        const trp_kept_effect *effect = trp_effects_find(scene->effects, scene->layers[i].desc.effect);
        TRP_TRY(effect != NULL ? trp_gpu_compile(gpu, features | TRP_FEATURE_EFFECT, effect->shader) : TRP_OK);
    }
    return TRP_OK;
}

static trp_result warm_up(trp_renderer *renderer, trp_stage *stage) {
    TRP_TRY(trp_scene_sync(&stage->scene));
    const trp_screen screen = trp_renderer_screen(renderer);
    TRP_TRY(renderer->logical.pixelated ? trp_canvas_compile(&renderer->gpu, &screen) : TRP_OK);
    TRP_TRY(trp_stage_show_tiles(&(trp_view){.scene = &stage->scene}, 1, &screen, &(trp_frame_stats){0}));
    const trp_snapshot scene = trp_scene_snapshot(&stage->scene);
    trp_view_cache *view = NULL;
    TRP_TRY(trp_stage_update_view(&(trp_view){.scene = &stage->scene}, &scene, &screen, ++renderer->passes,
                                  renderer->cost, &(trp_frame_stats){0}, &view));
    bool may_sort = false;
    for (size_t i = 0; i < scene.layer_count; i++) {
        stage->warmed |= scene.layers[i].features;
        may_sort |= scene.layers[i].desc.y_sorted && renderer->cost.ordering.most_places > 0;
    }
    TRP_TRY(may_sort ? trp_gpu_compile_sorter(&renderer->gpu, true) : TRP_OK);
    // Occlusion comes and goes, and leaves sprites out.
    const bool may_occlude = renderer->cost.mode != TRP_OCCLUSION_OFF;
    stage->warmed |= may_occlude || may_sort ? TRP_FEATURE_ORDERED : 0;
    const trp_features features = trp_features_of(stage, &view->list);
    TRP_TRY(compile_for_layers(&renderer->gpu, &scene, features & ~TRP_FEATURE_TRIMMED));
    return may_occlude ? compile_for_layers(&renderer->gpu, &scene, features | TRP_FEATURE_TRIMMED) : TRP_OK;
}

trp_result trp_scene_warm_up(trp_scene *scene, uint32_t uses) {
    TRP_NEED(scene);
    if ((uses & ~(uint32_t)TRP_USE_ALL) != 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "0x%x is not a set of trp_use", uses);
    }
    trp_stage *stage = trp_stage_of(scene);
    trp_renderer *renderer = stage->renderer;
    TRP_TRY(trp_renderer_regain(renderer));
    stage->warmed |= features_for(uses);
    trp_gpu_enter(&renderer->gpu);
    const trp_result result = warm_up(renderer, stage);
    trp_gpu_leave(&renderer->gpu);
    return result;
}

// A cache is the device's bytes after this sum of them. Drivers trust those bytes, and may crash on others.
static uint32_t checksum_of(const trp_renderer *renderer, const uint8_t *bytes, size_t size) {
    char maker[TRP_DEVICE_NAME_SIZE + 32];
    const int length = snprintf(maker, sizeof maker, "%s %s %s", TRP_VERSION, trp_backend_name(renderer->info.backend),
                                renderer->info.name);
    return (uint32_t)crc32_z(crc32_z(0, (const Bytef *)maker, (size_t)length), bytes, size);
}

static trp_result save(trp_renderer *renderer, trp_byte_array *cache) {
    uint32_t checksum = 0;
    TRP_TRY(TRP_RESERVE(&renderer->options.allocator, *cache, sizeof checksum));
    cache->count = sizeof checksum;
    TRP_TRY(trp_gpu_save_cache(&renderer->gpu, cache));
    checksum = checksum_of(renderer, cache->items + sizeof checksum, cache->count - sizeof checksum);
    memcpy(cache->items, &checksum, sizeof checksum);
    return TRP_OK;
}

trp_result trp_renderer_save_shader_cache(trp_renderer *renderer, void *data, size_t capacity, size_t *size) {
    TRP_NEED(renderer);
    TRP_NEED(size);
    if (capacity > 0) {
        TRP_NEED(data);
    }
    trp_byte_array cache = {0};
    const trp_result result = save(renderer, &cache);
    if (result == TRP_OK) {
        *size = cache.count;
    }
    if (result == TRP_OK && capacity > 0 && cache.count <= capacity) {
        memcpy(data, cache.items, cache.count);
    }
    trp_free(&renderer->options.allocator, cache.items);
    return result;
}

trp_result trp_renderer_load_shader_cache(trp_renderer *renderer, trp_bytes cache) {
    TRP_NEED(renderer);
    if (cache.size > 0) {
        TRP_NEED(cache.data);
    }
    uint32_t checksum = 0;
    if (cache.size < sizeof checksum) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "a shader cache of %zu bytes is cut short", cache.size);
    }
    memcpy(&checksum, cache.data, sizeof checksum);
    const trp_bytes rest = {(const uint8_t *)cache.data + sizeof checksum, cache.size - sizeof checksum};
    if (checksum != checksum_of(renderer, rest.data, rest.size)) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "the shader cache is damaged, or was not saved by troupe %s on %s (%s)",
                        TRP_VERSION, renderer->info.name, trp_backend_name(renderer->info.backend));
    }
    return rest.size > 0 ? trp_gpu_load_cache(&renderer->gpu, rest) : TRP_OK;
}
