#include "view/draw_list.h"

double trp_stats_lap(trp_frame_stats *stats, trp_work work, double *mark) {
    const double seconds = trp_os_seconds() - *mark;
    stats->work_seconds[work] += seconds;
    *mark += seconds;
    return seconds;
}

static bool is_in_slot_order(const trp_slots *slots) {
    size_t place = 0;
    while (place < slots->count && slots->items[place] == place) {
        place++;
    }
    return place == slots->count;
}

static void note_change(trp_draw_list *list) {
    list->version++;
    list->needs_order = list->needs_order || !is_in_slot_order(trp_draw_list_slots(list));
}

// Swaps the spare slots in, and returns whether they differ.
static bool take_spare(trp_slots *spare, trp_slots *slots) {
    const trp_slots old = *slots;
    *slots = *spare;
    *spare = old;
    return old.count != slots->count ||
           (old.count > 0 && memcmp(old.items, slots->items, old.count * sizeof *old.items) != 0);
}

// The flags read here are cleared when the changes are uploaded, which always comes after.
static trp_list_inputs read_inputs(trp_list_maker *maker, trp_scene *scene, const trp_shot *shot) {
    const uint32_t geometry = ~(1U << TRP_STREAM_PHASE | TRP_CHANGED_PLACE);
    maker->inputs.order += scene->order_changed;
    maker->inputs.geometry += (scene->store.changed_streams & geometry) != 0 || scene->bindings.table.changed_end > 0;
    scene->order_changed = false;
    return (trp_list_inputs){maker->inputs.order + shot->choice_version, maker->inputs.geometry + shot->aim_version};
}

static trp_result find_in_view(trp_draw_list *list, trp_list_maker *maker, trp_scene *scene, trp_frame_stats *stats) {
    const trp_list_inputs inputs = read_inputs(maker, scene, &list->shot);
    if (inputs.order == list->inputs.order && inputs.geometry == list->inputs.geometry) {
        return TRP_OK;
    }
    double mark = trp_os_seconds();
    const trp_culling culling = trp_cull_choose(scene, &list->shot);
    if (inputs.order != list->inputs.order || culling != TRP_CULL_NONE || list->culling != TRP_CULL_NONE) {
        TRP_TRY(trp_cull(&maker->finder, scene, &list->shot, culling, &list->spare));
        trp_stats_lap(stats, TRP_WORK_CULL, &mark);
        TRP_TRY(trp_order_sort(scene, &maker->finder.sorter, &list->spare));
        if (take_spare(&list->spare, &list->in_view) && !list->occluded) {
            note_change(list);
        }
        trp_stats_lap(stats, TRP_WORK_SORT, &mark);
    }
    list->inputs = inputs;
    list->culling = culling;
    return TRP_OK;
}

// About half of a sprite's cost is in its pixels, and trimming by four texels or more takes most of those.
static double sprites_saved(const trp_draw_list *list) {
    size_t trimmed = 0;
    for (size_t i = 0; i < list->trims.count; i++) {
        trimmed += (list->trims.items[i] & 0xfcfcfcfcU) != 0;
    }
    return (double)(list->in_view.count - list->unhidden.count) + 0.3 * (double)trimmed;
}

static trp_result drop_hidden(trp_draw_list *list, trp_list_maker *maker, const trp_scene *scene,
                              const trp_device_cost *cost, trp_frame_stats *stats) {
    const bool occlude = trp_governor_wants(&list->governor, cost, list->in_view.count);
    bool changed = list->occluded != occlude;
    if (occlude) {
        double mark = trp_os_seconds();
        TRP_TRY(trp_occlude(&maker->coverage, scene, &list->shot, &list->in_view, &list->spare, &list->spare_trims));
        changed |= take_spare(&list->spare_trims, &list->trims);
        changed |= take_spare(&list->spare, &list->unhidden);
        trp_governor_learn(&list->governor, cost, trp_stats_lap(stats, TRP_WORK_OCCLUDE, &mark), sprites_saved(list));
    }
    list->occluded = occlude;
    if (changed) {
        note_change(list);
    }
    return TRP_OK;
}

trp_result trp_draw_list_update(trp_draw_list *list, trp_list_maker *maker, trp_scene *scene,
                                const trp_device_cost *cost, trp_frame_stats *stats) {
    TRP_TRY(find_in_view(list, maker, scene, stats));
    TRP_TRY(drop_hidden(list, maker, scene, cost, stats));
    const size_t actors = trp_handles_in_use(&scene->store.handles);
    stats->actors += actors;
    stats->culled += actors - list->in_view.count;
    stats->hidden += list->in_view.count - trp_draw_list_slots(list)->count;
    return TRP_OK;
}

void trp_draw_list_free(trp_draw_list *list, const trp_allocator *allocator) {
    trp_shot_free(&list->shot, allocator);
    trp_free(allocator, list->in_view.items);
    trp_free(allocator, list->unhidden.items);
    trp_free(allocator, list->spare.items);
    trp_free(allocator, list->trims.items);
    trp_free(allocator, list->spare_trims.items);
}

void trp_list_maker_free(trp_list_maker *maker, const trp_allocator *allocator) {
    trp_finder_free(&maker->finder, allocator);
    trp_free(allocator, maker->coverage.words.items);
}
