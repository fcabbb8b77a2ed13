#include "sheet/contents.h"

#include "base/error.h"

trp_result trp_names_begin(trp_names *names, trp_arena *arena, uint32_t count) {
    names->nodes = trp_arena_allocate(arena, count, sizeof *names->nodes);
    return names->nodes != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

static bool find_name(const trp_names *names, const char *name, uint32_t *item) {
    const trp_map_node *node = trp_map_find(&names->map, trp_text_bytes(name));
    if (node != NULL) {
        *item = (uint32_t)(node - names->nodes);
    }
    return node != NULL;
}

trp_result trp_names_add(trp_names *names, const trp_allocator *allocator, const char *name, uint32_t item,
                         uint32_t *first) {
    *first = item;
    if (name == NULL || name[0] == '\0' || find_name(names, name, first)) {
        return TRP_OK;
    }
    return trp_map_insert(&names->map, allocator, &names->nodes[item], trp_text_bytes(name));
}

trp_result trp_definition_find_frame(const trp_definition *definition, const char *name, trp_frame_index *frame) {
    return find_name(&definition->frame_names, name, frame)
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_FRAME_BOUNDS, "there is no frame named \"%.200s\"", name);
}

trp_result trp_definition_find_clip(const trp_definition *definition, const char *name, trp_clip_index *clip) {
    return find_name(&definition->clip_names, name, clip)
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_CLIP_INVALID, "there is no clip named \"%.200s\"", name);
}
