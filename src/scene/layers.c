#include "scene/scene.h"

trp_layer_desc trp_layer_desc_default(void) {
    return (trp_layer_desc){.visible = true};
}

trp_layer trp_scene_layer_handle(const trp_scene *scene, uint16_t index) {
    return (trp_layer){index > 0 ? (uint64_t)scene->store.handles.first_generation << 32 | index : 0};
}

trp_result trp_scene_find_layer(const trp_scene *scene, trp_layer layer, uint16_t *index) {
    const uint16_t found = (uint16_t)layer.id;
    if (found >= scene->layers.count || trp_scene_layer_handle(scene, found).id != layer.id) {
        return TRP_FAIL(TRP_ERROR_DISPOSED, "the layer is another scene's");
    }
    *index = found;
    return TRP_OK;
}

trp_result trp_layer_create(trp_scene *scene, const trp_layer_desc *desc, trp_layer *layer) {
    TRP_NEED(scene);
    TRP_NEED(desc);
    TRP_NEED(layer);
    if (scene->layers.count == TRP_MAX_LAYERS) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the scene is at the limit TRP_MAX_LAYERS of %d", TRP_MAX_LAYERS);
    }
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->layers, scene->layers.count + 1));
    *layer = trp_scene_layer_handle(scene, (uint16_t)scene->layers.count);
    scene->layers.items[scene->layers.count++] = *desc;
    scene->y_sorted_layers += desc->y_sorted;
    return TRP_OK;
}

trp_result trp_layer_set(trp_scene *scene, trp_layer layer, const trp_layer_desc *desc) {
    TRP_NEED(scene);
    TRP_NEED(desc);
    uint16_t index = 0;
    TRP_TRY(trp_scene_find_layer(scene, layer, &index));
    trp_layer_desc *old = &scene->layers.items[index];
    scene->order_changed |=
        desc->order != old->order || desc->y_sorted != old->y_sorted || desc->visible != old->visible;
    scene->y_sorted_layers += (size_t)desc->y_sorted - (size_t)old->y_sorted;
    *old = *desc;
    return TRP_OK;
}

trp_result trp_layer_get(const trp_scene *scene, trp_layer layer, trp_layer_desc *desc) {
    TRP_NEED(scene);
    TRP_NEED(desc);
    uint16_t index = 0;
    TRP_TRY(trp_scene_find_layer(scene, layer, &index));
    *desc = scene->layers.items[index];
    return TRP_OK;
}
