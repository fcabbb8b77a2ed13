#include "frame/batches.h"

/// What a view's batches are made from.
typedef struct batcher {
    trp_batches *batches;
    const trp_stage *stage;
    const trp_snapshot *scene;
    const trp_device *device;
    const trp_page *target;
    trp_view_cache *view;
    trp_frame_stats *stats;
} batcher;

trp_features trp_features_of(const trp_stage *stage, const trp_draw_list *list) {
    const trp_bindings *bindings = &stage->scene.bindings;
    trp_features features = stage->warmed | bindings->features | list->features |
                            trp_projection_features(&list->projection) | (list->occluded ? TRP_FEATURE_TRIMMED : 0);
    if ((features & TRP_FEATURE_SMOOTH) == 0) {
        features &= ~TRP_FEATURE_MIPMAPPED;
    }
    if (trp_needs_gathering(&stage->scene)) {
        features &= ~(TRP_FEATURE_ORDERED | TRP_FEATURES_POSED);
    }
    const size_t slots = TRP_MIN(bindings->table.pages.count, (size_t)TRP_PAGE_SLOTS);
    for (uint32_t doubling = 0; 1U << doubling < slots; doubling++) {
        features |= TRP_FEATURE_PAGES_2 << doubling;
    }
    return features;
}

static bool reads_first_bank(const trp_run *run) {
    static const uint32_t first[TRP_PAGE_SLOTS] = {0};
    return run->slot_of_masks == 0 && memcmp(run->banks, first, sizeof first) == 0;
}

// A slot whose page is the target, or is past the last, takes another of the run's.
static trp_texture *const *list_pages(const batcher *with, const trp_run *run, uint32_t slots) {
    const trp_frame_table *table = with->scene->table;
    const size_t count = TRP_MIN(table->pages.count, slots);
    trp_texture **textures = with->view->pages.items + with->view->pages.count;
    with->view->pages.count += count;
    trp_texture *spare = NULL;
    for (size_t slot = count; slot-- > 0;) {
        const size_t index = slot > 0 && slot == run->slot_of_masks
                                 ? run->mask_page
                                 : (size_t)run->banks[slot % TRP_PAGE_SLOTS] * slots + slot;
        const trp_page *page = index < table->pages.count ? table->pages.items[index].page : NULL;
        textures[slot] = page != NULL && page != with->target ? page->texture : NULL;
        spare = textures[slot] != NULL ? textures[slot] : spare;
    }
    for (size_t slot = 0; slot < count; slot++) {
        textures[slot] = textures[slot] != NULL ? textures[slot] : spare;
    }
    return textures;
}

// Makes room for every run's pages, and lists the first bank's, which most runs share.
static trp_result begin_pages(const batcher *with) {
    trp_view_cache *view = with->view;
    size_t lists = 1;
    for (size_t i = 0; i < view->plan.runs.count; i++) {
        lists += !reads_first_bank(&view->plan.runs.items[i]);
    }
    view->pages.count = 0;
    const size_t longest = TRP_MIN(with->scene->table->pages.count, with->device->page_slots);
    TRP_TRY(TRP_RESERVE(with->scene->allocator, view->pages, lists * longest));
    list_pages(with, &(trp_run){0}, with->device->page_slots);
    return TRP_OK;
}

static void give_layer(const batcher *with, const trp_run *run, trp_batch *batch) {
    const trp_layer_desc *layer = &with->scene->layers[run->layer].desc;
    const trp_kept_effect *effect = trp_effects_find(with->scene->effects, layer->effect);
    if (effect != NULL) {
        batch->features |= TRP_FEATURE_EFFECT;
        batch->effect = effect->shader;
        memcpy(batch->parameters, layer->parameters, sizeof batch->parameters);
    }
    const uint32_t slots = trp_page_slots(with->device->page_slots, layer);
    batch->pages = reads_first_bank(run) ? with->view->pages.items : list_pages(with, run, slots);
    batch->page_count = (uint32_t)TRP_MIN(with->scene->table->pages.count, slots);
    batch->equation = run->equation;
    batch->constants.mapping = with->view->list.gpu_layers.items[run->layer].mapping;
    batch->constants.slot_mask = (uint8_t)(slots - 1);
    batch->constants.slot_of_masks = (uint8_t)run->slot_of_masks;
    batch->constants.features = batch->features;
}

static trp_buffer *first_buffer(const trp_mirror *mirror, trp_stream stream) {
    return mirror->streams[stream].chunks.count > 0 ? mirror->streams[stream].chunks.items[0] : NULL;
}

static trp_sort sort_of(const trp_mirror *mirror, const trp_run *run) {
    return (trp_sort){run->keys, run->layer,
                      run->keys == TRP_SORT_BY_DEPTH_AND_Y ? first_buffer(mirror, TRP_STREAM_DEPTH) : NULL,
                      first_buffer(mirror, TRP_STREAM_SORTED), first_buffer(mirror, TRP_STREAM_SCRATCH)};
}

// The places lie in one buffer.
static void give_places(const batcher *with, size_t first, size_t end, trp_batch *batch) {
    const size_t texels = with->device->max_buffer_texels;
    for (trp_stream stream = 0; stream < TRP_STREAM_COUNT; stream++) {
        const bool by_place = stream == TRP_STREAM_ORDER || stream == TRP_STREAM_TRIM ||
                              (trp_stream_is_gathered(stream) && with->stage->gathers);
        const trp_mirror *mirror = by_place || stream == TRP_STREAM_LAYER || stream == TRP_STREAM_CLIPPING
                                       ? &with->view->mirror
                                       : &with->stage->mirror;
        if (trp_stream_is_read(stream, batch->features) && mirror->streams[stream].chunks.count > 0) {
            batch->streams[stream] = mirror->streams[stream].chunks.items[by_place ? first / texels : 0];
        }
    }
    // Instances of equal size leave the fewest surplus quads.
    const uint32_t count = (uint32_t)(end - first);
    batch->instances = (count + TRP_INSTANCE_QUADS - 1) / TRP_INSTANCE_QUADS;
    batch->constants.first = (uint32_t)(first % texels);
    batch->constants.count = count;
    batch->constants.instance_quads = (uint16_t)((count + batch->instances - 1) / batch->instances);
}

// One batch for each buffer that the run's places lie in.
static trp_result add_run(const batcher *with, const trp_run *run, trp_batch batch) {
    static const char *const labels[TRP_CAUSE_COUNT] = {
        [TRP_CAUSE_VIEW] = "troupe: view",
        [TRP_CAUSE_BLEND] = "troupe: blend mode changes",
        [TRP_CAUSE_PAGES] = "troupe: too many pages",
        [TRP_CAUSE_BUFFER] = "troupe: next buffer",
        [TRP_CAUSE_EFFECT] = "troupe: effect changes",
        [TRP_CAUSE_ORDERING] = "troupe: ordering changes",
    };
    trp_batches *batches = with->batches;
    const size_t texels = with->device->max_buffer_texels;
    give_layer(with, run, &batch);
    if (run->keys != TRP_SORT_NONE) {
        batch.sort = sort_of(&with->view->mirror, run);
    }
    for (size_t first = run->first; first < run->end; first += batch.constants.count) {
        const trp_cause cause = first == run->first ? run->cause : TRP_CAUSE_BUFFER;
        batch.label = labels[cause];
        give_places(with, first, TRP_MIN(run->end, (first / texels + 1) * texels), &batch);
        TRP_TRY(TRP_RESERVE(with->scene->allocator, *batches, batches->count + 1));
        batches->items[batches->count++] = batch;
        with->stats->draw_causes[cause]++;
        with->stats->draw_calls++;
    }
    return TRP_OK;
}

trp_result trp_batches_add(trp_batches *batches, trp_batch common, const trp_stage *stage, const trp_snapshot *scene,
                           trp_view_cache *view, const trp_screen *screen, trp_frame_stats *stats) {
    const batcher with = {batches, stage, scene, stage->scene.cache->gpu->device, screen->target, view, stats};
    TRP_TRY(begin_pages(&with));
    const trp_rect area = view->list.projection.area;
    common.scissor = (trp_rect){area.x - screen->tile.x, area.y - screen->tile.y, area.width, area.height};
    common.constants.tile = (trp_vec2){(float)screen->tile.x, (float)screen->tile.y};
    common.constants.clock = scene->streams.clock;
    for (size_t i = 0; i < view->plan.runs.count; i++) {
        TRP_TRY(add_run(&with, &view->plan.runs.items[i], common));
    }
    stats->drawn += view->plan.sprites;
    stats->device_ordered += view->list.in_view.unsorted;
    return TRP_OK;
}
