#include "scene/lists.h"

trp_result trp_list_check(const trp_scene *scene, trp_actor_list list) {
    TRP_NEED(scene);
    if (list.count > 0) {
        TRP_NEED(list.actors);
    }
    for (size_t i = 0; i < list.count; i++) {
        if (!trp_handles_is_valid(&scene->store.handles, trp_list_actor(list, i).id)) {
            return trp_fail_at_item(trp_scene_find_actor(scene, trp_list_actor(list, i), &(uint32_t){0}), i,
                                    list.count);
        }
    }
    return TRP_OK;
}

trp_result trp_list_check_with(const trp_scene *scene, trp_actor_list list, const void *values) {
    TRP_TRY(trp_list_check(scene, list));
    if (list.count > 0) {
        TRP_NEED(values);
    }
    return TRP_OK;
}
