// Which of a scene's actors go to the device, and in what order.
#ifndef TRP_DRAW_LIST_H
#define TRP_DRAW_LIST_H

#include "frame/shot.h"
#include "scene/order.h"

/// All zero is empty.
typedef struct trp_draw_list {
    trp_slots slots;    ///< Back to front.
    bool in_slot_order; ///< They are 0, 1, 2 and so on, so the device needs no list.
    uint64_t version;   ///< Changes with them.
    trp_sorter sorter;
} trp_draw_list;

trp_result trp_draw_list_update(trp_draw_list *list, trp_scene *scene, const trp_shot *shot);
void trp_draw_list_free(trp_draw_list *list, const trp_allocator *allocator);

#endif
