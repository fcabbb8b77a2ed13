// The public calls on layers.
#include "scene/cursor.h"
#include "scene/families.h"
#include "scene/kin.h"
#include "scene/properties.h"
#include <math.h>

trp_layer_desc trp_layer_desc_default(void) {
    return (trp_layer_desc){.visible = true, .opacity = 1, .parallax = {1, 1}, .time_scale = 1};
}

static trp_result check_desc(const trp_scene *scene, const trp_layer_desc *desc) {
    if (!isfinite(desc->opacity) || !trp_is_finite(desc->offset) || !trp_is_finite(desc->parallax) ||
        !isfinite(desc->time_scale) || desc->time_scale < 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a layer's numbers must be finite, and its time_scale not negative");
    }
    for (size_t i = 0; i < TRP_EFFECT_PARAMETERS; i++) {
        if (!isfinite(desc->parameters[i])) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT, "the layer's parameter %zu is not finite", i);
        }
    }
    return desc->effect.id != 0 ? trp_effects_check(&scene->cache->effects, desc->effect) : TRP_OK;
}

static bool is_behind(const trp_scene *scene, uint16_t index, uint16_t other) {
    const int32_t order = scene->layers.items[index].desc.order;
    const int32_t other_order = scene->layers.items[other].desc.order;
    return order != other_order ? order < other_order : index < other;
}

// The other layers are in order.
static void put_in_order(trp_scene *scene, uint16_t index) {
    uint16_t *indices = scene->back_to_front.items;
    size_t place = scene->back_to_front.count - 1;
    while (indices[place] != index) {
        place--;
    }
    for (; place > 0 && is_behind(scene, index, indices[place - 1]); place--) {
        indices[place] = indices[place - 1];
    }
    for (; place + 1 < scene->back_to_front.count && is_behind(scene, indices[place + 1], index); place++) {
        indices[place] = indices[place + 1];
    }
    indices[place] = index;
}

static void store_desc(trp_scene *scene, uint16_t index, const trp_layer_desc *desc) {
    trp_layer_state *layer = &scene->layers.items[index];
    const bool reordered = layer->version == 0 || desc->order != layer->desc.order;
    const bool sorts_anew = desc->y_sorted != layer->desc.y_sorted;
    const trp_kept_effect *effect = trp_effects_find(&scene->cache->effects, desc->effect);
    if (effect != NULL && (float)effect->desc.margin > layer->margin) {
        layer->margin = (float)effect->desc.margin;
        trp_edit_log_forget(&layer->bounds);
        scene->margin_version++;
    }
    layer->desc = *desc;
    layer->desc.opacity = trp_clamp_opacity(desc->opacity);
    if (sorts_anew && layer->members.capacity > 0) {
        trp_edit_log_forget(&layer->ranks);
        trp_layer_fit_logs(layer, scene->allocator);
    }
    const trp_layer_desc plain = trp_layer_desc_default();
    if (!trp_layers_land_alike(desc, &plain) || layer->desc.opacity != 1 || effect != NULL) {
        layer->features |= TRP_FEATURE_LAYERED;
    }
    layer->version = ++scene->layers_version;
    if (reordered) {
        put_in_order(scene, index);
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
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->back_to_front, index + 1));
    scene->layers.items[scene->layers.count++] = (trp_layer_state){0};
    scene->back_to_front.items[scene->back_to_front.count++] = (uint16_t)index;
    store_desc(scene, (uint16_t)index, desc);
    *layer = trp_scene_layer_handle(scene, (uint16_t)index);
    return TRP_OK;
}

static void retime_members(trp_scene *scene, const trp_layer_state *layer) {
    for (size_t i = 0; i < layer->members.count; i++) {
        const uint32_t root = layer->members.items[i];
        for (uint32_t slot = root; slot != TRP_NONE; slot = trp_next_descendant(&scene->store, root, slot)) {
            if (trp_cursor_is_running(&scene->store.players[slot])) {
                trp_cursor_retime(scene, slot);
            }
        }
    }
    scene->work.counters.visited += layer->members.count;
}

trp_result trp_layer_set(trp_scene *scene, trp_layer layer, const trp_layer_desc *desc) {
    TRP_NEED(scene);
    TRP_NEED(desc);
    uint16_t index = 0;
    TRP_TRY(trp_scene_find_layer(scene, layer, &index));
    TRP_TRY(check_desc(scene, desc));
    const trp_layer_state *state = &scene->layers.items[index];
    const bool retime = desc->time_scale != state->desc.time_scale;
    TRP_TRY(retime ? trp_families_reserve_clips(scene, state->living) : TRP_OK);
    store_desc(scene, index, desc);
    if (retime) {
        retime_members(scene, state);
    }
    return TRP_OK;
}

trp_result trp_layer_get(const trp_scene *scene, trp_layer layer, trp_layer_desc *desc) {
    TRP_NEED(scene);
    TRP_NEED(desc);
    uint16_t index = 0;
    TRP_TRY(trp_scene_find_layer(scene, layer, &index));
    *desc = scene->layers.items[index].desc;
    return TRP_OK;
}
