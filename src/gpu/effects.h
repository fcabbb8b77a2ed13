// A renderer's effects. Each keeps its source, so that another device can compile it again.
#ifndef TRP_EFFECTS_H
#define TRP_EFFECTS_H

#include "base/pool.h"
#include "gpu/gpu.h"

typedef struct trp_kept_effect {
    trp_effect_desc desc; ///< Its text and bytes are in `copies`, and it has a name.
    trp_shader *shader;   ///< Null while the device is lost.
    uint32_t copies[];
} trp_kept_effect;

typedef struct trp_effects {
    const trp_allocator *allocator;
    trp_gpu *gpu;
    trp_pool pool;
} trp_effects;

trp_result trp_effects_add(trp_effects *effects, const trp_effect_desc *desc, trp_effect *effect);
void trp_effects_remove(trp_effects *effects, trp_effect effect);
void trp_effects_free(trp_effects *effects);

/// Null for a null effect, and for one that is gone.
static inline trp_kept_effect *trp_effects_find(const trp_effects *effects, trp_effect effect) {
    return trp_pool_find(&effects->pool, effect.id);
}

/// TRP_ERROR_DISPOSED unless the effect lives.
trp_result trp_effects_check(const trp_effects *effects, trp_effect effect);

/// Destroys the shaders, and compiles them again, for a change of device.
void trp_effects_drop_shaders(trp_effects *effects);
trp_result trp_effects_make_shaders(trp_effects *effects);

#endif
