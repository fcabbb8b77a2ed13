// Walking the strided arrays of the bulk calls.
#ifndef TRP_LISTS_H
#define TRP_LISTS_H

#include "scene/scene.h"
#include <string.h>
#include <troupe/bulk.h>

/// Copies element `index` out. A host's struct may be packed, so no alignment is assumed.
static inline void trp_strided_read(void *element, size_t size, const void *first, size_t stride, size_t index) {
    memcpy(element, (const char *)first + index * (stride != 0 ? stride : size), size);
}

/// Element `index` of an array of large structs: in place if it is aligned, and otherwise in `copy`.
static inline const void *trp_strided_at(void *copy, size_t size, const void *first, size_t stride, size_t index) {
    const void *element = (const char *)first + index * (stride != 0 ? stride : size);
    return (uintptr_t)element % sizeof(uint64_t) == 0 ? element : memcpy(copy, element, size);
}

static inline trp_actor trp_list_actor(trp_actor_list list, size_t index) {
    trp_actor actor;
    trp_strided_read(&actor, sizeof actor, list.actors, list.stride, index);
    return actor;
}

/// The list has been checked.
static inline uint32_t trp_list_slot(const trp_scene *scene, trp_actor_list list, size_t index) {
    const trp_actor actor = trp_list_actor(list, index);
    return trp_is_cell(actor) ? trp_scene_find_cell(scene, actor, &(trp_vec2){0})
                              : trp_store_slot(&scene->store, actor);
}

/// Says which of several items this thread's message is about.
static inline trp_result trp_fail_at_item(trp_result result, size_t index, size_t count) {
    if (count > 1) {
        trp_error_set(result, "item %zu: %s", index, trp_error_message());
    }
    return result;
}

/// Checks the scene, and that every actor of the list lives. Then it makes actors of the cells among them.
trp_result trp_list_check(trp_scene *scene, trp_actor_list list);

/// The same, and that there are values for them.
trp_result trp_list_check_with(trp_scene *scene, trp_actor_list list, const void *values);

#endif
