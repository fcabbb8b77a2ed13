#include "view/draw_list.h"

#include "view/detail.h"
#include "view/stopwatch.h"

// Places in the order. With them, setting a cell does not move the layers in front.
enum { TILE_SLACK = 32 };

static trp_result add_layers(trp_draw_list *list, const trp_snapshot *scene) {
    TRP_TRY(TRP_RESERVE(scene->allocator, list->layers, scene->layer_count));
    TRP_TRY(TRP_RESERVE(scene->allocator, list->placements, scene->layer_count));
    TRP_TRY(TRP_RESERVE(scene->allocator, list->gpu_layers, scene->layer_count));
    while (list->layers.count < scene->layer_count) {
        list->layers.items[list->layers.count++] = (trp_viewed_layer){0};
        list->placements.items[list->placements.count++] = (trp_placement){0};
        list->gpu_layers.items[list->gpu_layers.count++] = (trp_gpu_layer){0};
        list->gpu_layers_version++;
    }
    return TRP_OK;
}

static void project(trp_draw_list *list, const trp_snapshot *scene, size_t index, trp_layer_projection *projected) {
    const trp_layer_state *layer = &scene->layers[index];
    trp_project_layer(&list->projection, &layer->desc, projected);
    const trp_kept_effect *effect = trp_effects_find(scene->effects, layer->desc.effect);
    const trp_gpu_layer gpu = {projected->mapping, layer->desc.opacity,
                               effect != NULL ? (uint8_t)effect->desc.margin : 0U, layer->clipper & 0xffffffU,
                               layer->time.lag};
    void *old = &list->gpu_layers.items[index];
    list->gpu_layers_version += memcmp(old, (const void *)&gpu, sizeof gpu) != 0;
    list->gpu_layers.items[index] = gpu;
    list->layers.items[index].bounds = projected->bounds;
    list->layers.items[index].version = layer->version;
}

static trp_ordered_list *drawn_list(trp_viewed_layer *viewed) {
    return viewed->expands ? &viewed->expansion.list : &viewed->list.order;
}

static void empty_lists(trp_viewed_layer *viewed, const trp_allocator *allocator) {
    trp_ordered_list_free(&viewed->list.order, allocator);
    trp_expansion_free(&viewed->expansion, allocator);
    viewed->list = (trp_layer_list){0};
    viewed->expansion = (trp_expansion){0};
}

// Occlusion needs the order on the host, so a view keeps that while occlusion pays.
static trp_sort_keys choose_keys(trp_draw_list *list, trp_churn *churn, const trp_snapshot *scene,
                                 const trp_layer_state *layer, const trp_ordering_offer *offer) {
    const trp_sort_keys keys = list->outgrew_device ? TRP_SORT_NONE : trp_ordering_keys(offer, scene, layer);
    if (keys == TRP_SORT_NONE || offer->insists) {
        return keys;
    }
    trp_churn_update(churn, layer);
    const bool pays = churn->is_high && !list->occluded;
    list->wants_sorter |= pays && !offer->is_compiled;
    return pays && offer->is_compiled ? keys : TRP_SORT_NONE;
}

static trp_result update_list(trp_viewed_layer *viewed, const trp_snapshot *scene, trp_layer_state *layer,
                              trp_workspace *work, trp_frame_stats *stats, bool *changed) {
    trp_snapshot without_y;
    if (viewed->keys != TRP_SORT_NONE) {
        without_y = *scene;
        without_y.ignores_y = true;
        scene = &without_y;
    }
    if (trp_layer_list_is_current(&viewed->list, scene, layer, &viewed->bounds)) {
        return TRP_OK;
    }
    trp_ordered_list *roots = &viewed->list.order;
    const size_t count = roots->count;
    TRP_TRY(trp_layer_list_update(&viewed->list, scene, layer, &viewed->bounds, work, stats));
    if (count == roots->count && roots->changed.end == 0 && viewed->expands == trp_layer_expands(layer)) {
        return TRP_OK;
    }
    *changed = true;
    viewed->expands = trp_layer_expands(layer);
    if (viewed->expands) {
        double mark = trp_os_seconds();
        TRP_TRY(trp_expansion_update(&viewed->expansion, scene, roots, work));
        trp_stats_lap(stats, scene->zones, TRP_WORK_SORT, &mark);
    }
    return TRP_OK;
}

// Brings each layer that is shown up to date, and sets `changed` if that changes what the view draws.
static trp_result update_layers(trp_draw_list *list, const trp_snapshot *scene, const trp_view *view, bool moved,
                                const trp_ordering_offer *offer, trp_workspace *work, trp_frame_stats *stats,
                                bool *changed) {
    trp_layer_filter filter;
    trp_layer_filter_begin(&filter, view);
    trp_layer_projection projected = {0};
    for (size_t i = 0; i < scene->layer_count; i++) {
        trp_layer_state *layer = &scene->layers[i];
        trp_viewed_layer *viewed = &list->layers.items[i];
        const bool shown = list->projection.area.width > 0 && trp_layer_filter_shows(&filter, i, &layer->desc);
        *changed |= shown != viewed->shown;
        viewed->shown = shown;
        if (!shown) {
            viewed->version = 0;
            continue;
        }
        if (moved || viewed->version != layer->version || list->gpu_layers.items[i].lag != layer->time.lag) {
            project(list, scene, i, &projected);
        }
        list->features |= layer->features;
        const trp_sort_keys keys =
            layer->desc.y_sorted ? choose_keys(list, &viewed->churn, scene, layer, offer) : TRP_SORT_NONE;
        const trp_detail detail = trp_detail_of(&list->projection, layer);
        if (keys != viewed->keys || detail != viewed->list.detail) {
            empty_lists(viewed, scene->allocator);
            viewed->keys = keys;
            viewed->list.detail = detail;
            *changed = true;
        }
        TRP_TRY(update_list(viewed, scene, layer, work, stats, changed));
    }
    return TRP_OK;
}

static trp_result join_layers(trp_draw_list *list, const trp_snapshot *scene, trp_counters *counters) {
    for (size_t i = 0; i < scene->layer_count; i++) {
        list->placements.items[i].list = list->layers.items[i].shown ? drawn_list(&list->layers.items[i]) : NULL;
        const bool has_tiles = list->layers.items[i].shown && list->layers.items[i].list.detail == TRP_DETAIL_TILES;
        list->placements.items[i].slack = has_tiles ? TILE_SLACK : 0;
        list->placements.items[i].keys = list->layers.items[i].keys;
    }
    TRP_TRY(trp_sequence_update(&list->in_view, scene, list->placements.items, counters));
    for (size_t i = 0; i < scene->layer_count; i++) {
        trp_bitset_clear(&drawn_list(&list->layers.items[i])->changed);
    }
    list->version++;
    return TRP_OK;
}

static trp_result find_in_view(trp_draw_list *list, const trp_snapshot *scene, const trp_view *view,
                               const trp_screen *screen, const trp_ordering_offer *offer, trp_workspace *work,
                               trp_frame_stats *stats) {
    TRP_TRY(list->layers.count < scene->layer_count ? add_layers(list, scene) : TRP_OK);
    const trp_projection projection = trp_projection_of(view, screen);
    const bool moved = !trp_projection_equals(&projection, &list->projection);
    list->projection = projection;
    bool changed = list->layers_version != scene->layers_version;
    list->layers_version = scene->layers_version;
    list->wants_sorter = false;
    TRP_TRY(update_layers(list, scene, view, moved, offer, work, stats, &changed));
    if (changed) {
        double mark = trp_os_seconds();
        TRP_TRY(join_layers(list, scene, &work->counters));
        trp_stats_lap(stats, scene->zones, TRP_WORK_SORT, &mark);
    }
    return TRP_OK;
}

static trp_result update_clippings(trp_draw_list *list, const trp_snapshot *scene, const trp_page *target) {
    TRP_TRY(trp_clippings_begin(&list->clippings, scene));
    for (uint32_t index = 1; index < scene->clippers->all.count; index++) {
        const trp_clipper *clipper = &scene->clippers->all.items[index];
        if (clipper->is_used && list->layers.items[clipper->layer].shown) {
            trp_clippings_find(&list->clippings, scene, &list->projection, target, index);
        }
    }
    list->features |= list->clippings.features;
    return TRP_OK;
}

// About half of a sprite's cost is in its pixels, and trimming by four texels or more takes most of those.
static double sprites_saved(const trp_draw_list *list) {
    const trp_indices *trims = &list->occlusion.trims;
    size_t trimmed = 0;
    for (size_t i = 0; i < trims->count; i++) {
        trimmed += (trims->items[i] & 0xfcfcfcfcU) != 0;
    }
    return (double)(list->in_view.sprites - list->occlusion.unhidden.sprites) + 0.3 * (double)trimmed;
}

static trp_result drop_hidden(trp_draw_list *list, const trp_snapshot *scene, const trp_device_cost *cost,
                              trp_frame_stats *stats) {
    const bool occlude =
        list->in_view.unsorted == 0 && trp_governor_wants(&list->governor, cost, list->in_view.sprites);
    const bool switched = list->occluded != occlude;
    bool changed = switched;
    list->occluded = occlude;
    if (occlude) {
        double mark = trp_os_seconds();
        TRP_TRY(
            trp_occlude(&list->occlusion, scene, &list->projection, list->gpu_layers.items, &list->in_view, &changed));
        trp_governor_learn(&list->governor, cost, trp_stats_lap(stats, scene->zones, TRP_WORK_OCCLUDE, &mark),
                           sprites_saved(list));
    }
    list->version += changed;
    return switched ? trp_sequence_touch(trp_draw_list_sequence(list), scene->allocator) : TRP_OK;
}

// Whether each place holds the slot of its own number, if those that have not changed do.
static bool is_in_slot_order(const trp_sequence *sequence) {
    uint32_t differences = 0;
    for (size_t block = trp_bitset_next(&sequence->changed, 0); block != TRP_NO_BIT && differences == 0;
         block = trp_bitset_next(&sequence->changed, block + 1)) {
        const size_t end = TRP_MIN((block + 1) * TRP_BLOCK_PLACES, sequence->slots.count);
        for (size_t place = block * TRP_BLOCK_PLACES; place < end; place++) {
            differences |= sequence->slots.items[place] ^ (uint32_t)place;
        }
    }
    return differences == 0;
}

trp_result trp_draw_list_update(trp_draw_list *list, const trp_snapshot *scene, const trp_view *view,
                                const trp_screen *screen, const trp_device_cost *cost, trp_workspace *work,
                                trp_frame_stats *stats) {
    TRP_TRY(find_in_view(list, scene, view, screen, &cost->ordering, work, stats));
    if (list->in_view.unsorted > 0 && list->in_view.slots.count > cost->ordering.most_places) {
        list->outgrew_device = true;
        TRP_TRY(find_in_view(list, scene, view, screen, &cost->ordering, work, stats));
    }
    TRP_TRY(update_clippings(list, scene, screen->target));
    TRP_TRY(drop_hidden(list, scene, cost, stats));
    const trp_sequence *drawn = trp_draw_list_sequence(list);
    if ((list->features & TRP_FEATURE_ORDERED) == 0 && (drawn->unsorted > 0 || !is_in_slot_order(drawn))) {
        list->features |= TRP_FEATURE_ORDERED;
    }
    stats->actors += scene->actors;
    stats->culled += scene->actors - list->in_view.sprites;
    stats->hidden += list->in_view.sprites - drawn->sprites;
    return TRP_OK;
}

void trp_draw_list_free(trp_draw_list *list, const trp_allocator *allocator) {
    for (size_t i = 0; i < list->layers.count; i++) {
        empty_lists(&list->layers.items[i], allocator);
        trp_free(allocator, list->placements.items[i].equations.items);
    }
    trp_free(allocator, list->layers.items);
    trp_free(allocator, list->placements.items);
    trp_free(allocator, list->gpu_layers.items);
    trp_clippings_free(&list->clippings, allocator);
    trp_sequence_free(&list->in_view, allocator);
    trp_occlusion_pass_free(&list->occlusion, allocator);
    *list = (trp_draw_list){0};
}
