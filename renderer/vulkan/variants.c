// Which pipeline draws a batch, and when each is built.
#include "core.h"

#include "base/os.h"
#include <stdatomic.h>
#include <string.h>

typedef struct pipeline {
    trp_vk_resource resource;
    trp_vk_variant variant;
    VkPipeline handle; ///< The thread's while there is one. Null after that if it failed.
    const trp_vk_core *core;
    bool has_thread;
    atomic_bool built;
    trp_thread thread;
} pipeline;

static pipeline *pipeline_at(trp_link *link) {
    return TRP_OWNER(link, pipeline, resource.link);
}

static void await(pipeline *awaited) {
    if (awaited->has_thread) {
        trp_thread_join(&awaited->thread);
        awaited->has_thread = false;
    }
}

static void destroy_now(trp_vk_core *core, trp_vk_resource *resource) {
    core->vk.DestroyPipeline(core->device, ((pipeline *)resource)->handle, core->callbacks);
    trp_free(&core->allocator, resource);
}

// An effect's SPIR-V branches among its pages.
static trp_vk_variant variant_of(const trp_vk_core *core, const trp_vk_canvas *canvas, trp_features features,
                                 trp_equation equation, const trp_shader *effect) {
    features = core->indexes_pages && effect == NULL ? trp_indexing_features(features) : features;
    return (trp_vk_variant){features | canvas->features | core->base.rounding, equation, effect, *canvas};
}

// Adds one that is not built, if there is none.
static trp_result find(trp_vk_core *core, const trp_vk_variant *wanted, pipeline **found) {
    for (trp_link *link = core->pipelines.last; link != NULL; link = link->previous) {
        const trp_vk_variant *each = &pipeline_at(link)->variant;
        if (each->features == wanted->features && each->equation == wanted->equation &&
            each->effect == wanted->effect && each->sort_step == wanted->sort_step &&
            memcmp(&each->canvas, &wanted->canvas, sizeof each->canvas) == 0) {
            *found = pipeline_at(link);
            return TRP_OK;
        }
    }
    *found = TRP_NEW(&core->allocator, pipeline);
    if (*found == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    **found = (pipeline){.resource.destroy = destroy_now, .variant = *wanted, .core = core};
    trp_list_append(&core->pipelines, &(*found)->resource.link);
    return TRP_OK;
}

static trp_result find_built(trp_vk_core *core, const trp_vk_variant *wanted, pipeline **found) {
    TRP_TRY(find(core, wanted, found));
    core->base.compiles += (*found)->has_thread && !atomic_load(&(*found)->built);
    await(*found);
    if ((*found)->handle != VK_NULL_HANDLE) {
        return TRP_OK;
    }
    core->base.compiles++;
    return trp_vk_build_pipeline(core, wanted, &(*found)->handle);
}

static trp_result build_each_equation(trp_vk_core *core, const trp_vk_canvas *canvas, trp_features features,
                                      const trp_shader *effect) {
    for (trp_equation equation = 0; equation < TRP_EQUATION_COUNT; equation++) {
        const trp_vk_variant variant = variant_of(core, canvas, features, equation, effect);
        TRP_TRY(find_built(core, &variant, &(pipeline *){NULL}));
    }
    return TRP_OK;
}

// If it fails, the general pipeline goes on drawing.
static void build_in_background(void *context) {
    pipeline *wanted = context;
    (void)trp_vk_build_pipeline(wanted->core, &wanted->variant, &wanted->handle);
    atomic_store(&wanted->built, true);
}

static void begin_in_background(const trp_vk_core *core, pipeline *wanted) {
    if (core->base.variants == TRP_VARIANTS_BACKGROUND && !wanted->has_thread && !atomic_load(&wanted->built) &&
        wanted->handle == VK_NULL_HANDLE) {
        wanted->has_thread =
            trp_thread_start(&wanted->thread, TRP_PRIORITY_BACKGROUND, build_in_background, wanted) == TRP_OK;
    }
}

static bool is_ready(const trp_vk_core *core, pipeline *special) {
    begin_in_background(core, special);
    if (atomic_load(&special->built)) {
        await(special);
    }
    return !special->has_thread && special->handle != VK_NULL_HANDLE;
}

// The posed one is begun in the background, or else waits for a warm-up or a batch that needs it.
static trp_result build_general(trp_vk_core *core, const trp_vk_canvas *canvas, const trp_shader *effect) {
    if (core->base.variants == TRP_VARIANTS_INLINE) {
        return TRP_OK;
    }
    const trp_features still = trp_general_features(effect != NULL ? TRP_FEATURE_EFFECT : 0);
    TRP_TRY(build_each_equation(core, canvas, still, effect));
    for (trp_equation equation = 0; equation < TRP_EQUATION_COUNT; equation++) {
        const trp_vk_variant variant = variant_of(core, canvas, still | TRP_FEATURES_POSED, equation, effect);
        pipeline *posed = NULL;
        TRP_TRY(find(core, &variant, &posed));
        begin_in_background(core, posed);
    }
    return TRP_OK;
}

static trp_result meet(trp_vk_core *core, const trp_vk_canvas *canvas) {
    for (size_t i = 0; i < core->canvases.count; i++) {
        if (memcmp(&core->canvases.items[i], canvas, sizeof *canvas) == 0) {
            return TRP_OK;
        }
    }
    TRP_TRY(TRP_RESERVE(&core->allocator, core->canvases, core->canvases.count + 1));
    TRP_TRY(build_general(core, canvas, NULL));
    for (trp_link *link = core->effects.first; link != NULL; link = link->next) {
        TRP_TRY(build_general(core, canvas, TRP_OWNER(link, trp_shader, link)));
    }
    core->canvases.items[core->canvases.count++] = *canvas;
    return TRP_OK;
}

static trp_result meet_own_canvas(trp_vk_core *core) {
    const trp_vk_canvas own = trp_vk_own_canvas(core, core->clearing_pass);
    return meet(core, &own);
}

trp_result trp_vk_meet_canvas(trp_vk_core *core, const trp_vk_canvas *canvas) {
    TRP_TRY(meet_own_canvas(core));
    return meet(core, canvas);
}

trp_result trp_vk_meet_effect(trp_vk_core *core, const trp_shader *effect) {
    for (size_t i = 0; i < core->canvases.count; i++) {
        TRP_TRY(build_general(core, &core->canvases.items[i], effect));
    }
    return TRP_OK;
}

trp_result trp_vk_compile(trp_vk_core *core, trp_features features, const trp_shader *effect) {
    TRP_TRY(meet_own_canvas(core));
    for (size_t i = 0; i < core->canvases.count; i++) {
        TRP_TRY(build_each_equation(core, &core->canvases.items[i], features, effect));
        if (core->base.variants != TRP_VARIANTS_INLINE) {
            TRP_TRY(build_each_equation(core, &core->canvases.items[i], trp_general_features(features), effect));
        }
    }
    return TRP_OK;
}

trp_result trp_vk_find_pipeline(trp_vk_core *core, const trp_vk_canvas *canvas, const trp_batch *batch,
                                VkPipeline *handle, bool *general) {
    trp_vk_variant variant = variant_of(core, canvas, batch->features, batch->equation, batch->effect);
    pipeline *found = NULL;
    TRP_TRY(find(core, &variant, &found));
    *general = core->base.variants != TRP_VARIANTS_INLINE && !is_ready(core, found);
    if (*general) {
        variant = variant_of(core, canvas, trp_general_features(batch->features), batch->equation, batch->effect);
    }
    TRP_TRY(find_built(core, &variant, &found));
    found->resource.frame = core->frame;
    *handle = found->handle;
    return TRP_OK;
}

trp_result trp_vk_compile_sorter(trp_vk_core *core, bool waits) {
    bool compiled = true;
    for (uint32_t step = TRP_SORT_KEYS; step <= TRP_SORT_FINISH && !core->base.sorter_is_compiled; step++) {
        const trp_vk_variant variant = {.sort_step = step};
        pipeline *found = NULL;
        TRP_TRY(waits || core->base.variants == TRP_VARIANTS_INLINE ? find_built(core, &variant, &found)
                                                                    : find(core, &variant, &found));
        core->sort_steps[step] = is_ready(core, found) ? found->handle : VK_NULL_HANDLE;
        compiled &= core->sort_steps[step] != VK_NULL_HANDLE;
    }
    core->base.sorter_is_compiled = compiled;
    return TRP_OK;
}

void trp_vk_await_pipelines(trp_vk_core *core) {
    for (trp_link *link = core->pipelines.first; link != NULL; link = link->next) {
        await(pipeline_at(link));
    }
}

void trp_vk_forget_pipelines(trp_vk_core *core, VkRenderPass render_pass, const trp_shader *effect) {
    for (trp_link *link = core->pipelines.first; link != NULL;) {
        pipeline *each = pipeline_at(link);
        link = link->next;
        const trp_vk_variant *variant = &each->variant;
        if (effect != NULL ? variant->effect == effect
                           : variant->canvas.render_pass == render_pass && variant->sort_step == 0) {
            await(each);
            trp_list_remove(&core->pipelines, &each->resource.link);
            trp_vk_retire(core, &each->resource);
        }
    }
    for (size_t i = core->canvases.count; effect == NULL && i-- > 0;) {
        if (core->canvases.items[i].render_pass == render_pass) {
            core->canvases.items[i] = core->canvases.items[--core->canvases.count];
        }
    }
}
