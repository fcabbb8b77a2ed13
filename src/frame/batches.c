#include "frame/batches.h"

trp_features trp_features_of(const trp_snapshot *scene, const trp_draw_list *list, const trp_device *device) {
    trp_features features = scene->features | list->features | (list->occluded ? TRP_FEATURE_TRIMMED : 0) |
                            trp_projection_features(&list->projection);
    if ((features & TRP_FEATURE_SMOOTH) == 0) {
        features &= ~TRP_FEATURE_MIPMAPPED;
    }
    const size_t slots = TRP_MIN(scene->table->pages.count, (size_t)TRP_PAGE_SLOTS);
    if (slots > 1 && device->indexes_pages) {
        return features | TRP_FEATURE_INDEXED;
    }
    for (uint32_t doubling = 0; 1U << doubling < slots; doubling++) {
        features |= TRP_FEATURE_PAGES_2 << doubling;
    }
    return features;
}

static void give_streams(trp_batch *batch, const trp_run *run, const trp_mirror *actors, const trp_view_cache *view) {
    const size_t texels = view->plan.inputs.buffer_texels > 0 ? view->plan.inputs.buffer_texels : SIZE_MAX;
    for (trp_stream stream = 0; stream < TRP_STREAM_COUNT; stream++) {
        const bool per_view = trp_stream_is_per_view(stream);
        const bool is_table = stream == TRP_STREAM_LAYER || stream == TRP_STREAM_FRAME;
        if (trp_stream_is_read(stream, batch->features)) {
            const size_t chunk = (per_view ? run->first : run->first_slot) / texels;
            batch->streams[stream] =
                (per_view ? &view->mirror : actors)->streams[stream].chunks.items[is_table ? 0 : chunk];
        }
    }
    // Instances of equal size leave the fewest surplus quads.
    const uint32_t count = (uint32_t)(run->end - run->first);
    batch->instances = (count + TRP_INSTANCE_QUADS - 1) / TRP_INSTANCE_QUADS;
    batch->constants.first = (uint32_t)(run->first % texels);
    batch->constants.count = count;
    batch->constants.instance_quads = (count + batch->instances - 1) / batch->instances;
    batch->constants.first_slot = run->first_slot;
}

static void give_pages(trp_batch *batch, const trp_run *run, const trp_frame_table *table, const trp_page *target) {
    for (size_t slot = 0; slot < TRP_MIN(table->pages.count, (size_t)TRP_PAGE_SLOTS); slot++) {
        const trp_page *page = table->pages.count > TRP_PAGE_SLOTS ? run->pages[slot] : table->pages.items[slot].page;
        batch->pages[slot] = page != NULL && page != target ? page->texture : NULL;
    }
}

static void give_effect(trp_batch *batch, const trp_effects *effects, const trp_layer_desc *layer) {
    const trp_kept_effect *effect = trp_effects_find(effects, layer->effect);
    if (effect != NULL) {
        batch->features |= TRP_FEATURE_EFFECT;
        batch->effect = effect->shader;
        memcpy(batch->parameters, layer->parameters, sizeof batch->parameters);
    }
}

trp_result trp_batches_add(trp_batches *batches, trp_batch common, const trp_snapshot *scene, const trp_mirror *actors,
                           const trp_view_cache *view, const trp_screen *screen, trp_frame_stats *stats) {
    static const char *const labels[TRP_CAUSE_COUNT] = {
        [TRP_CAUSE_VIEW] = "troupe: view",
        [TRP_CAUSE_BLEND] = "troupe: blend mode changes",
        [TRP_CAUSE_PAGES] = "troupe: too many pages",
        [TRP_CAUSE_BUFFER] = "troupe: next buffer",
        [TRP_CAUSE_EFFECT] = "troupe: effect changes",
    };
    const trp_plan *plan = &view->plan;
    TRP_TRY(TRP_RESERVE(scene->allocator, *batches, batches->count + plan->runs.count));
    const trp_rect area = view->list.projection.area;
    common.scissor = (trp_rect){area.x - screen->tile.x, area.y - screen->tile.y, area.width, area.height};
    common.constants.tile = (trp_vec2){(float)screen->tile.x, (float)screen->tile.y};
    common.constants.clock = scene->streams.clock;
    for (size_t i = 0; i < plan->runs.count; i++) {
        const trp_run *run = &plan->runs.items[i];
        trp_batch *batch = &batches->items[batches->count++];
        *batch = common;
        batch->label = labels[run->cause];
        batch->equation = run->equation;
        batch->constants.mapping = view->list.gpu_layers.items[run->layer].mapping;
        give_streams(batch, run, actors, view);
        give_pages(batch, run, scene->table, screen->target);
        give_effect(batch, scene->effects, &scene->layers[run->layer].desc);
        stats->draw_causes[run->cause]++;
    }
    stats->draw_calls += plan->runs.count;
    stats->drawn += plan->sprites;
    return TRP_OK;
}
