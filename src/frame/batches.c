#include "frame/batches.h"

#include "scene/sources.h"

typedef struct builder {
    trp_batches *batches;
    const trp_stage *stage;
    const trp_seat *seat;
    const trp_slots *slots;
    size_t chunk;           ///< Texels in one buffer.
    bool many_pages;        ///< More than one batch can read.
    const trp_page *target; ///< What the pass draws to, if the scene also shows it; else null.
    trp_batch common;       ///< What every batch starts as.
    trp_frame_stats *stats;
} builder;

trp_features trp_features_of(const trp_scene *scene, const trp_draw_list *list) {
    trp_features features = scene->features | scene->bindings.features | (list->needs_order ? TRP_FEATURE_ORDERED : 0) |
                            (list->occluded ? TRP_FEATURE_TRIMMED : 0) | (list->shot.snap ? TRP_FEATURE_SNAPPED : 0);
    if ((features & TRP_FEATURE_SMOOTH) == 0) {
        features &= ~TRP_FEATURE_MIPMAPPED;
    }
    const size_t slots = TRP_MIN(scene->bindings.table.pages.count, (size_t)TRP_PAGE_SLOTS);
    if (slots > 1 && scene->cache->gpu->device->indexes_pages) {
        return features | TRP_FEATURE_INDEXED;
    }
    for (uint32_t doubling = 0; 1U << doubling < slots; doubling++) {
        features |= TRP_FEATURE_PAGES_2 << doubling;
    }
    return features;
}

static trp_equation equation_of(const builder *build, uint32_t slot) {
    static const trp_equation equations[] = {
        [TRP_BLEND_MULTIPLY] = TRP_EQUATION_MULTIPLY, [TRP_BLEND_SCREEN] = TRP_EQUATION_SCREEN};
    return equations[build->stage->scene.store.ranks[slot].blend];
}

static const trp_layer_desc *layer_of(const builder *build, uint32_t slot) {
    const trp_scene *scene = &build->stage->scene;
    return &scene->layers.items[scene->store.ranks[slot].layer];
}

static void give_effect(const builder *build, trp_batch *batch, const trp_layer_desc *layer) {
    const trp_kept_effect *effect = trp_effects_find(&build->stage->scene.cache->effects, layer->effect);
    if (effect != NULL) {
        batch->features |= TRP_FEATURE_EFFECT;
        batch->effect = effect->shader;
        memcpy(batch->parameters, layer->parameters, sizeof batch->parameters);
    }
}

// Gives the batch the page of the frame that an actor shows now, unless another holds its slot.
static bool admit_page(const builder *build, trp_batch *batch, uint32_t slot) {
    const trp_frame_table *table = &build->stage->scene.bindings.table;
    const uint32_t index = build->many_pages ? trp_source_shown_frame(&build->stage->scene, slot) : TRP_EMPTY_FRAME;
    if (table->crops.items[index] == NULL) {
        return true;
    }
    const trp_gpu_frame *frame = &table->frames.items[index];
    trp_texture *texture = table->pages.items[frame->page].page->texture;
    batch->pages[frame->slot] = batch->pages[frame->slot] != NULL ? batch->pages[frame->slot] : texture;
    return batch->pages[frame->slot] == texture;
}

static trp_buffer *buffer_for(const builder *build, trp_stream stream, size_t place) {
    if (!trp_stream_is_read(stream, build->common.features)) {
        return NULL;
    }
    if (trp_stream_is_per_view(stream)) {
        return build->seat->mirror.streams[stream].chunks.items[stream == TRP_STREAM_LENS ? 0 : place / build->chunk];
    }
    return build->stage->mirror.streams[stream]
        .chunks.items[stream == TRP_STREAM_FRAME ? 0 : build->slots->items[place] / build->chunk];
}

static trp_result begin_batch(const builder *build, size_t place, trp_cause cause, trp_batch **begun) {
    static const char *const labels[TRP_CAUSE_COUNT] = {
        [TRP_CAUSE_VIEW] = "troupe: view",
        [TRP_CAUSE_BLEND] = "troupe: blend mode changes",
        [TRP_CAUSE_PAGES] = "troupe: too many pages",
        [TRP_CAUSE_BUFFER] = "troupe: next buffer",
        [TRP_CAUSE_EFFECT] = "troupe: effect changes",
    };
    trp_batches *batches = build->batches;
    TRP_TRY(TRP_RESERVE(build->stage->scene.allocator, *batches, batches->count + 1));
    trp_batch *batch = *begun = &batches->items[batches->count++];
    const uint32_t slot = build->slots->items[place];
    *batch = build->common;
    batch->label = labels[cause];
    batch->equation = equation_of(build, slot);
    batch->constants.first = (uint32_t)(place % build->chunk);
    batch->constants.first_slot = (uint32_t)(slot / build->chunk * build->chunk);
    for (trp_stream stream = 0; stream < TRP_STREAM_COUNT; stream++) {
        batch->streams[stream] = buffer_for(build, stream, place);
    }
    give_effect(build, batch, layer_of(build, slot));
    admit_page(build, batch, slot);
    build->stats->draw_calls++;
    build->stats->draw_causes[cause]++;
    return TRP_OK;
}

// Why the actor at a place cannot join the batch of the one before; TRP_CAUSE_COUNT if it can.
static trp_cause obstacle(const builder *build, trp_batch *batch, size_t place) {
    const uint32_t slot = build->slots->items[place];
    const trp_layer_desc *layer = layer_of(build, slot);
    const trp_layer_desc *before = layer_of(build, build->slots->items[place - 1]);
    if (layer != before && (layer->effect.id | before->effect.id) != 0) {
        return TRP_CAUSE_EFFECT;
    }
    if (batch->equation != equation_of(build, slot)) {
        return TRP_CAUSE_BLEND;
    }
    if (slot < batch->constants.first_slot || slot - batch->constants.first_slot >= build->chunk ||
        batch->constants.first + batch->constants.count >= build->chunk) {
        return TRP_CAUSE_BUFFER;
    }
    return admit_page(build, batch, slot) ? TRP_CAUSE_COUNT : TRP_CAUSE_PAGES;
}

static bool shows_target(const builder *build, uint32_t slot) {
    const trp_scene *scene = &build->stage->scene;
    const trp_crop *view = scene->bindings.table.crops.items[trp_source_shown_frame(scene, slot)];
    return view != NULL && view->entry->region->page == build->target;
}

static trp_result cut(const builder *build) {
    const trp_scene *scene = &build->stage->scene;
    trp_batch *batch = NULL;
    if (!build->many_pages && build->target == NULL && !scene->uses_equations && !scene->uses_effects &&
        scene->store.handles.slot_count <= build->chunk) {
        TRP_TRY(begin_batch(build, 0, TRP_CAUSE_VIEW, &batch));
        batch->constants.count = (uint32_t)build->slots->count;
        return TRP_OK;
    }
    trp_cause next = TRP_CAUSE_VIEW;
    for (size_t place = 0; place < build->slots->count; place++) {
        // A pass cannot read what it draws to.
        if (build->target != NULL && shows_target(build, build->slots->items[place])) {
            next = batch != NULL ? TRP_CAUSE_PAGES : TRP_CAUSE_VIEW;
            continue;
        }
        const trp_cause cause = next != TRP_CAUSE_COUNT ? next : obstacle(build, batch, place);
        TRP_TRY(cause != TRP_CAUSE_COUNT ? begin_batch(build, place, cause, &batch) : TRP_OK);
        batch->constants.count++;
        next = TRP_CAUSE_COUNT;
    }
    return TRP_OK;
}

trp_result trp_batches_add(trp_batches *batches, const trp_stage *stage, const trp_seat *seat, uint32_t view,
                           const trp_page *target, trp_frame_stats *stats) {
    const trp_scene *scene = &stage->scene;
    const trp_frame_table *table = &scene->bindings.table;
    const trp_shot *shot = &seat->list.shot;
    builder build = {
        .batches = batches,
        .stage = stage,
        .seat = seat,
        .slots = trp_draw_list_slots(&seat->list),
        .chunk = trp_chunk_texels(scene->cache),
        .many_pages = table->pages.count > TRP_PAGE_SLOTS,
        .common = {.features = trp_features_of(scene, &seat->list),
                   .view = view,
                   .scissor = shot->area,
                   .constants = shot->constants},
        .stats = stats,
    };
    build.common.scissor.x -= (int32_t)shot->constants.tile.x;
    build.common.scissor.y -= (int32_t)shot->constants.tile.y;
    build.common.constants.clock = scene->clock.ticks;
    for (size_t i = 0; i < table->pages.count; i++) {
        const trp_page *page = table->pages.items[i].page;
        if (page == target) {
            build.target = target;
        } else if (!build.many_pages) {
            build.common.pages[i] = page->texture;
        }
    }
    const size_t first = batches->count;
    TRP_TRY(cut(&build));
    // Instances of equal size leave the fewest surplus quads.
    for (size_t i = first; i < batches->count; i++) {
        trp_batch *batch = &batches->items[i];
        stats->drawn += batch->constants.count;
        batch->instances = (batch->constants.count + TRP_INSTANCE_QUADS - 1) / TRP_INSTANCE_QUADS;
        batch->constants.instance_quads = (batch->constants.count + batch->instances - 1) / batch->instances;
    }
    return TRP_OK;
}
