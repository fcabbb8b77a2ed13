#include "scene/cursor.h"

#include <math.h>

trp_layer_desc trp_layer_desc_default(void) {
    return (trp_layer_desc){.visible = true, .opacity = 1, .parallax = {1, 1}, .time_scale = 1};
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

static trp_result check_desc(const trp_scene *scene, const trp_layer_desc *desc) {
    if (!isfinite(desc->opacity) || !isfinite(desc->offset.x) || !isfinite(desc->offset.y) ||
        !isfinite(desc->parallax.x) || !isfinite(desc->parallax.y) || !isfinite(desc->time_scale) ||
        desc->time_scale < 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a layer's numbers must be finite, and its time_scale not negative");
    }
    for (size_t i = 0; i < TRP_EFFECT_PARAMETERS; i++) {
        if (!isfinite(desc->parameters[i])) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT, "the layer's parameter %zu is not finite", i);
        }
    }
    return desc->effect.id != 0 ? trp_effects_check(&scene->cache->effects, desc->effect) : TRP_OK;
}

static void allow_for_effect(trp_scene *scene, const trp_kept_effect *effect) {
    scene->uses_effects = true;
    scene->features |= TRP_FEATURE_LAYERED;
    scene->layout_version += (float)effect->desc.margin > scene->margin;
    scene->margin = TRP_MAX(scene->margin, (float)effect->desc.margin);
}

static void store_layer(trp_scene *scene, size_t index, const trp_layer_desc *desc) {
    trp_layer_desc *layer = &scene->layers.items[index];
    scene->y_sorted_layers += (size_t)desc->y_sorted - (size_t)layer->y_sorted;
    *layer = *desc;
    layer->opacity = TRP_MIN(TRP_MAX(desc->opacity, 0), 1);
    if (!trp_layer_follows_camera(layer) || layer->opacity != 1 || layer->offset.x != 0 || layer->offset.y != 0) {
        scene->features |= TRP_FEATURE_LAYERED;
    }
    if (layer->effect.id != 0) {
        allow_for_effect(scene, trp_effects_find(&scene->cache->effects, layer->effect));
    }
}

trp_result trp_layer_create(trp_scene *scene, const trp_layer_desc *desc, trp_layer *layer) {
    TRP_NEED(scene);
    TRP_NEED(desc);
    TRP_NEED(layer);
    TRP_TRY(check_desc(scene, desc));
    if (desc->opacity == 0 && desc->time_scale == 0 && desc->parallax.x == 0 && desc->parallax.y == 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "the layer has no opacity, parallax or time_scale; start from trp_layer_desc_default()");
    }
    const size_t index = scene->layers.count;
    if (index == TRP_MAX_LAYERS) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the scene is at the limit TRP_MAX_LAYERS of %d", TRP_MAX_LAYERS);
    }
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->layers, index + 1));
    scene->layers.items[scene->layers.count++] = (trp_layer_desc){0};
    store_layer(scene, index, desc);
    *layer = trp_scene_layer_handle(scene, (uint16_t)index);
    return TRP_OK;
}

// Counts the layer's running actors, and with `retime` has them follow its time scale.
static size_t visit_running(trp_scene *scene, uint16_t layer, bool retime) {
    size_t count = 0;
    for (uint32_t slot = 0; slot < scene->store.handles.slot_count; slot++) {
        if (scene->store.ranks[slot].layer == layer && trp_cursor_is_running(&scene->store.players[slot])) {
            count++;
            if (retime) {
                trp_cursor_retime(scene, slot);
            }
        }
    }
    return count;
}

trp_result trp_layer_set(trp_scene *scene, trp_layer layer, const trp_layer_desc *desc) {
    TRP_NEED(scene);
    TRP_NEED(desc);
    uint16_t index = 0;
    TRP_TRY(trp_scene_find_layer(scene, layer, &index));
    TRP_TRY(check_desc(scene, desc));
    const trp_layer_desc old = scene->layers.items[index];
    const bool retime = desc->time_scale != old.time_scale;
    TRP_TRY(retime ? trp_cursor_reserve(scene, visit_running(scene, index, false)) : TRP_OK);
    scene->order_changed |= desc->order != old.order || desc->y_sorted != old.y_sorted;
    scene->layout_version += trp_layer_follows_camera(desc) != trp_layer_follows_camera(&old);
    store_layer(scene, index, desc);
    if (retime) {
        visit_running(scene, index, true);
    }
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
