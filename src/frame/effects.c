// The public calls on effects.
#include "frame/migration.h"
#include "frame/renderer.h"

trp_result trp_effect_create(trp_renderer *renderer, const trp_effect_desc *desc, trp_effect *effect) {
    TRP_NEED(renderer);
    TRP_NEED(desc);
    TRP_NEED(effect);
    TRP_TRY(trp_renderer_regain(renderer));
    const trp_result result = trp_effects_add(&renderer->cache.effects, desc, effect);
    return result == TRP_ERROR_UNSUPPORTED && renderer->may_leave_cpu ? trp_migrate_for_effect(renderer, desc, effect)
                                                                      : result;
}

trp_result trp_effect_destroy(trp_renderer *renderer, trp_effect effect) {
    TRP_NEED(renderer);
    TRP_TRY(trp_effects_check(&renderer->cache.effects, effect));
    for (trp_link *link = renderer->stages.first; link != NULL; link = link->next) {
        trp_scene *scene = &TRP_OWNER(link, trp_stage, link)->scene;
        for (size_t i = 0; i < scene->layers.count; i++) {
            trp_layer_desc layer = scene->layers.items[i].desc;
            if (layer.effect.id == effect.id) {
                layer.effect = (trp_effect){0};
                TRP_TRY(trp_layer_set(scene, trp_scene_layer_handle(scene, (uint16_t)i), &layer));
            }
        }
    }
    trp_effects_remove(&renderer->cache.effects, effect);
    return TRP_OK;
}
