#include "frame/draw_list.h"

static bool is_in_slot_order(const trp_slots *slots) {
    size_t place = 0;
    while (place < slots->count && slots->items[place] == place) {
        place++;
    }
    return place == slots->count;
}

trp_result trp_draw_list_update(trp_draw_list *list, trp_scene *scene, const trp_shot *shot) {
    (void)shot;
    if (!scene->order_changed) {
        return TRP_OK;
    }
    TRP_TRY(trp_order_gather(scene, &list->slots));
    TRP_TRY(trp_order_sort(scene, &list->sorter, &list->slots));
    list->in_slot_order = is_in_slot_order(&list->slots);
    list->version++;
    scene->order_changed = false;
    return TRP_OK;
}

void trp_draw_list_free(trp_draw_list *list, const trp_allocator *allocator) {
    trp_free(allocator, list->slots.items);
    trp_sorter_free(&list->sorter, allocator);
}
