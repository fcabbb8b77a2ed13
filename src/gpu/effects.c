#include "gpu/effects.h"

#include "base/error.h"
#include <string.h>

static trp_result check_desc(const trp_effect_desc *desc) {
    if ((desc->spirv.data == NULL) != (desc->spirv.size == 0) || desc->spirv.size > SIZE_MAX / 2) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "an effect's spirv needs both its data and its size");
    }
    if (desc->glsl == NULL && desc->spirv.size == 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "an effect needs glsl or spirv");
    }
    if (desc->margin < 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "an effect's margin must not be negative");
    }
    if (desc->margin > TRP_MAX_EFFECT_MARGIN) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a margin of %d is over the limit TRP_MAX_EFFECT_MARGIN of %d", desc->margin,
                        TRP_MAX_EFFECT_MARGIN);
    }
    return TRP_OK;
}

// Null stays null.
static const void *copy_to(char **place, const void *data, size_t size) {
    if (data == NULL) {
        return NULL;
    }
    *place += size;
    return memcpy(*place - size, data, size);
}

// SPIR-V goes first, where its words are aligned.
static trp_kept_effect *keep(const trp_allocator *allocator, const trp_effect_desc *desc) {
    const char *name = desc->name != NULL ? desc->name : "effect";
    const size_t glsl_size = desc->glsl != NULL ? strlen(desc->glsl) + 1 : 0;
    trp_kept_effect *kept = trp_allocate(allocator, 1, sizeof *kept + desc->spirv.size + glsl_size + strlen(name) + 1);
    if (kept != NULL) {
        char *place = (char *)kept->copies;
        *kept = (trp_kept_effect){.desc = *desc};
        kept->desc.spirv.data = copy_to(&place, desc->spirv.data, desc->spirv.size);
        kept->desc.glsl = copy_to(&place, desc->glsl, glsl_size);
        kept->desc.name = copy_to(&place, name, strlen(name) + 1);
    }
    return kept;
}

static trp_result compile(trp_effects *effects, trp_kept_effect *kept) {
    const trp_result result = trp_gpu_create_shader(effects->gpu, &kept->desc, &kept->shader);
    return result == TRP_OK ? TRP_OK : trp_error_at(result, kept->desc.name);
}

static void destroy(trp_effects *effects, trp_kept_effect *kept) {
    trp_gpu_destroy_shader(effects->gpu, &kept->shader);
    trp_free(effects->allocator, kept);
}

trp_result trp_effects_add(trp_effects *effects, const trp_effect_desc *desc, trp_effect *effect) {
    TRP_TRY(check_desc(desc));
    TRP_TRY(trp_pool_reserve(&effects->pool, effects->allocator));
    trp_kept_effect *kept = keep(effects->allocator, desc);
    if (kept == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_result result = compile(effects, kept);
    // One that was never compiled could fail every recovery from now on.
    if (result == TRP_OK && effects->gpu->lost) {
        result = TRP_FAIL(TRP_ERROR_DEVICE_LOST, "the device was lost before the effect was compiled");
    }
    if (result != TRP_OK) {
        destroy(effects, kept);
        return result;
    }
    effect->id = trp_pool_add(&effects->pool, kept);
    return TRP_OK;
}

void trp_effects_remove(trp_effects *effects, trp_effect effect) {
    destroy(effects, trp_effects_find(effects, effect));
    trp_pool_remove(&effects->pool, effect.id);
}

void trp_effects_free(trp_effects *effects) {
    uint32_t slot = 0;
    for (trp_kept_effect *kept; (kept = trp_pool_next(&effects->pool, &slot)) != NULL;) {
        destroy(effects, kept);
    }
    trp_pool_free(&effects->pool, effects->allocator);
}

trp_result trp_effects_check(const trp_effects *effects, trp_effect effect) {
    return trp_effects_find(effects, effect) != NULL
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_DISPOSED, "the effect is null, was destroyed, or is another renderer's");
}

void trp_effects_drop_shaders(trp_effects *effects) {
    uint32_t slot = 0;
    for (trp_kept_effect *kept; (kept = trp_pool_next(&effects->pool, &slot)) != NULL;) {
        trp_gpu_destroy_shader(effects->gpu, &kept->shader);
    }
}

trp_result trp_effects_make_shaders(trp_effects *effects) {
    uint32_t slot = 0;
    for (trp_kept_effect *kept; (kept = trp_pool_next(&effects->pool, &slot)) != NULL;) {
        TRP_TRY(compile(effects, kept));
    }
    return TRP_OK;
}
