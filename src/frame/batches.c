#include "frame/batches.h"

#include "scene/sources.h"

typedef struct builder {
    trp_batches *batches;
    const trp_scene *scene;
    const trp_draw_list *list;
    const trp_mirror *mirror;
    trp_batch common; ///< What every batch starts as.
} builder;

trp_features trp_features_of(const trp_scene *scene, const trp_draw_list *list) {
    trp_features features =
        scene->features | scene->bindings.features | (list->in_slot_order ? 0 : TRP_FEATURE_ORDERED);
    if ((features & TRP_FEATURE_SMOOTH) == 0) {
        features &= ~TRP_FEATURE_MIPMAPPED;
    }
    for (uint32_t doubling = 0; 1U << doubling < TRP_MIN(scene->bindings.table.pages.count, (size_t)TRP_PAGE_SLOTS);
         doubling++) {
        features |= TRP_FEATURE_PAGES_2 << doubling;
    }
    return features;
}

static trp_equation equation_of(const trp_rank *rank) {
    static const trp_equation equations[] = {
        [TRP_BLEND_MULTIPLY] = TRP_EQUATION_MULTIPLY, [TRP_BLEND_SCREEN] = TRP_EQUATION_SCREEN};
    return equations[rank->blend];
}

static trp_result begin_batch(const builder *build, size_t place) {
    trp_batches *batches = build->batches;
    TRP_TRY(TRP_RESERVE(build->scene->allocator, *batches, batches->count + 1));
    trp_batch *batch = &batches->items[batches->count++];
    const uint32_t slot = build->list->slots.items[place];
    const size_t chunk = build->mirror->chunk_texels;
    *batch = build->common;
    batch->equation = equation_of(&build->scene->store.ranks[slot]);
    batch->constants.first = (uint32_t)(place % chunk);
    batch->constants.first_slot = (uint32_t)(slot / chunk * chunk);
    for (trp_stream stream = 0; stream < TRP_STREAM_COUNT; stream++) {
        const size_t texel = stream == TRP_STREAM_ORDER ? place : slot;
        batch->streams[stream] =
            trp_mirror_buffer(build->mirror, stream, stream == TRP_STREAM_FRAME ? 0 : texel, batch->features);
    }
    return TRP_OK;
}

// Gives the batch the page of the frame that an actor shows now, unless another holds its slot.
static bool admit_page(const trp_scene *scene, trp_batch *batch, uint32_t slot) {
    const trp_frame_table *table = &scene->bindings.table;
    const uint32_t index = trp_source_shown_frame(scene, slot);
    if (table->views.items[index] == NULL) {
        return true;
    }
    const trp_gpu_frame *frame = &table->frames.items[index];
    trp_texture *texture = table->pages.items[frame->page].page->texture;
    batch->pages[frame->slot] = batch->pages[frame->slot] != NULL ? batch->pages[frame->slot] : texture;
    return batch->pages[frame->slot] == texture;
}

static trp_result cut(const builder *build, bool many_pages) {
    const size_t chunk = build->mirror->chunk_texels;
    trp_batch *batch = NULL;
    for (size_t place = 0; place < build->list->slots.count; place++) {
        const uint32_t slot = build->list->slots.items[place];
        const bool fits = batch != NULL && batch->equation == equation_of(&build->scene->store.ranks[slot]) &&
                          slot - batch->constants.first_slot < chunk &&
                          batch->constants.first + batch->constants.count < chunk &&
                          (!many_pages || admit_page(build->scene, batch, slot));
        if (!fits) {
            TRP_TRY(begin_batch(build, place));
            batch = &build->batches->items[build->batches->count - 1];
            if (many_pages) {
                admit_page(build->scene, batch, slot);
            }
        }
        batch->constants.count++;
    }
    return TRP_OK;
}

trp_result trp_batches_build(trp_batches *batches, const trp_scene *scene, const trp_draw_list *list,
                             const trp_mirror *mirror, const trp_shot *shot) {
    builder build = {
        batches, scene, list, mirror, {.features = trp_features_of(scene, list), .constants = shot->constants}};
    build.common.constants.clock = scene->clock.ticks;
    const trp_frame_table *table = &scene->bindings.table;
    const bool many_pages = table->pages.count > TRP_PAGE_SLOTS;
    for (size_t i = 0; !many_pages && i < table->pages.count; i++) {
        build.common.pages[i] = table->pages.items[i].page->texture;
    }
    batches->count = 0;
    if (many_pages || scene->uses_equations || scene->store.handles.slot_count > mirror->chunk_texels) {
        TRP_TRY(cut(&build, many_pages));
    } else {
        TRP_TRY(begin_batch(&build, 0));
        batches->items[0].constants.count = (uint32_t)list->slots.count;
    }
    // Instances of equal size leave the fewest surplus quads.
    for (trp_batch *batch = batches->items; batch < batches->items + batches->count; batch++) {
        batch->instances = (batch->constants.count + TRP_INSTANCE_QUADS - 1) / TRP_INSTANCE_QUADS;
        batch->constants.instance_quads = (batch->constants.count + batch->instances - 1) / batch->instances;
    }
    return TRP_OK;
}
