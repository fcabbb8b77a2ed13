#include "scene/lists.h"

// Items before `first` are actors of the store's own.
static trp_result lift_cells(trp_scene *scene, trp_actor_list list, size_t first) {
    for (size_t i = first; i < list.count; i++) {
        const trp_result result = trp_scene_find_actor(scene, trp_list_actor(list, i), &(uint32_t){0});
        if (result != TRP_OK) {
            return trp_fail_at_item(result, i, list.count);
        }
    }
    for (size_t i = first; i < list.count; i++) {
        TRP_TRY(trp_scene_lift(scene, trp_list_actor(list, i), &(uint32_t){0}));
    }
    return TRP_OK;
}

trp_result trp_list_check(trp_scene *scene, trp_actor_list list) {
    TRP_NEED(scene);
    if (list.count > 0) {
        TRP_NEED(list.actors);
    }
    for (size_t i = 0; i < list.count; i++) {
        if (!trp_handles_is_valid(&scene->store.handles, trp_list_actor(list, i).id)) {
            return lift_cells(scene, list, i);
        }
    }
    return TRP_OK;
}

trp_result trp_list_check_with(trp_scene *scene, trp_actor_list list, const void *values) {
    TRP_TRY(trp_list_check(scene, list));
    if (list.count > 0) {
        TRP_NEED(values);
    }
    return TRP_OK;
}
