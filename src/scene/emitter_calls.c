// The public calls on emitters.
#include "scene/emitters.h"
#include "scene/entries.h"
#include "scene/properties.h"
#include "scene/sync.h"

static const float LONGEST_LIFE = 3600;

trp_emitter_desc trp_emitter_desc_default(void) {
    return (trp_emitter_desc){
        .life = {1, 1},
        .direction = {0, 6.2831853F},
        .scale = {1, 1},
        .stages = {{1, {255, 255, 255, 255}}},
        .stage_count = 1,
    };
}

static bool is_amount(double number) {
    return number >= 0 && number < INFINITY;
}

static bool is_range(trp_range range) {
    return isfinite(range.least) && isfinite(range.most) && range.least <= range.most;
}

static bool has_stages(const trp_emitter_desc *desc) {
    bool valid = desc->stage_count >= 1 && desc->stage_count <= TRP_MAX_PARTICLE_STAGES;
    for (uint32_t i = 0; valid && i < desc->stage_count; i++) {
        valid = is_amount(desc->stages[i].scale);
    }
    return valid;
}

static trp_result check_desc(const trp_emitter_desc *desc) {
    const struct {
        bool holds;
        const char *rule;
    } rules[] = {
        {is_range(desc->life) && desc->life.least > 0 && desc->life.most <= LONGEST_LIFE,
         "life must be a range above 0 and up to 3,600 seconds; start from trp_emitter_desc_default()"},
        {is_amount(desc->rate) && is_amount(desc->burst_interval) && is_amount(desc->duration),
         "rate, burst_interval and duration must be finite and not negative"},
        {(unsigned)desc->shape <= TRP_EMIT_RING && is_amount(desc->area.x) && is_amount(desc->area.y),
         "shape must be a trp_emitter_shape, and its area finite and not negative"},
        {is_range(desc->speed) && is_range(desc->direction) && is_range(desc->rotation) && is_range(desc->spin),
         "speed, direction, rotation and spin must be finite ranges, each with its least first"},
        {is_range(desc->scale) && desc->scale.least >= 0, "scale must be a finite range, and not negative"},
        {trp_is_finite(desc->gravity) && is_amount(desc->drag),
         "gravity and drag must be finite, and drag not negative"},
        {has_stages(desc), "stage_count must be from 1 to 4, and each stage's scale finite and not negative"},
    };
    for (size_t i = 0; i < TRP_COUNT_OF(rules); i++) {
        if (!rules[i].holds) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT, "the emitter's %s", rules[i].rule);
        }
    }
    return TRP_OK;
}

static trp_result find_emitter(const trp_scene *scene, trp_actor actor, uint32_t *slot) {
    TRP_TRY(trp_scene_find_actor(scene, actor, slot));
    return scene->store.ranks[*slot].emits
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_ARGUMENT, "the actor is no emitter; call trp_actor_set_emitter() first");
}

trp_result trp_actor_set_emitter(trp_scene *scene, trp_actor actor, const trp_emitter_desc *desc) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    if (desc != NULL) {
        TRP_TRY(check_desc(desc));
        if (scene->store.extras != NULL && scene->store.extras[slot].pieces > 1) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT, "a particle cannot be a polyline or a polygon");
        }
        TRP_TRY(trp_scene_lift(scene, actor, &slot));
        return trp_emitters_set(scene, slot, desc);
    }
    if (scene->store.ranks[slot].emits) {
        trp_emitters_remove(scene, slot);
        trp_reach_measure(scene, slot);
    }
    return TRP_OK;
}

trp_result trp_actor_get_emitter(const trp_scene *scene, trp_actor actor, trp_emitter_desc *desc) {
    uint32_t slot = 0;
    TRP_TRY(find_emitter(scene, actor, &slot));
    TRP_NEED(desc);
    *desc = trp_scene_emitter(scene, slot)->desc;
    return TRP_OK;
}

trp_result trp_actor_burst(trp_scene *scene, trp_actor actor, uint32_t count) {
    uint32_t slot = 0;
    TRP_TRY(find_emitter(scene, actor, &slot));
    return trp_emitters_burst(scene, slot, count);
}

trp_result trp_actor_stop_emitting(trp_scene *scene, trp_actor actor) {
    uint32_t slot = 0;
    TRP_TRY(find_emitter(scene, actor, &slot));
    trp_emitters_stop(scene, slot);
    return TRP_OK;
}

trp_result trp_actor_get_particles(trp_scene *scene, trp_actor actor, trp_particle *particles, size_t capacity,
                                   size_t *count) {
    uint32_t slot = 0;
    TRP_TRY(find_emitter(scene, actor, &slot));
    TRP_NEED(count);
    if (capacity > 0) {
        TRP_NEED(particles);
    }
    TRP_TRY(trp_scene_sync(scene));
    const trp_snapshot snapshot = trp_scene_snapshot(scene);
    const trp_layer_state *layer = trp_scene_layer_of(scene, slot);
    trp_indices *entries = &scene->work.found;
    entries->count = 0;
    TRP_TRY(trp_list_particles(&snapshot, slot, entries));
    *count = 0;
    for (size_t i = 0; i < entries->count; i++) {
        trp_lifespan span;
        const trp_instance drawn =
            trp_particle_at(&snapshot.streams, layer->features, entries->items[i], trp_layer_now(layer), &span);
        if (span.age >= 0 && span.age < span.life && (*count)++ < capacity) {
            const trp_gpu_look look = drawn.look;
            particles[*count - 1] = (trp_particle){trp_instance_matrix(&drawn),
                                                   {look.tint.r, look.tint.g, look.tint.b, look.opacity},
                                                   look.first_frame - scene->store.looks[slot].first_frame,
                                                   span.age,
                                                   span.life};
        }
    }
    return TRP_OK;
}
