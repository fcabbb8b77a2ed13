// The life of a renderer: its device, and its size.
#include "frame/renderer.h"

#include "cache/uploads.h"
#include "frame/readbacks.h"
#include "frame/renderer_open.h"
#include "platform/headless.h"
#include "scene/sync.h"
#include <math.h>

static trp_result check_desc(const trp_renderer_desc *desc) {
    if ((unsigned)desc->backend > TRP_BACKEND_CPU || (unsigned)desc->occlusion > TRP_OCCLUSION_OFF ||
        (unsigned)desc->loading > TRP_LOADING_INLINE || (unsigned)desc->variants > TRP_VARIANTS_GENERAL ||
        (unsigned)desc->ordering > TRP_ORDERING_DEVICE) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "backend, occlusion, loading, variants or ordering is not one of its enum's values");
    }
    if (desc->threads > TRP_MAX_THREADS) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "%u threads are over the limit TRP_MAX_THREADS of %d", desc->threads,
                        TRP_MAX_THREADS);
    }
    const int32_t side = desc->cache.page_side;
    if (side < 0 || (side & (side - 1)) != 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a page_side of %d is not a power of two", side);
    }
    if (desc->limits.image_side < 0 || !(desc->io.network_seconds >= 0)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "image_side and network_seconds must not be negative");
    }
    return TRP_OK;
}

trp_result trp_renderer_open_backend(trp_renderer *renderer, trp_device_opener opener, trp_backend backend) {
    trp_device *device = NULL;
    const trp_result result = opener.open(opener.context, backend, &renderer->options, &device);
    if (result != TRP_OK) {
        trp_error_at(result, trp_backend_name(backend));
        return result;
    }
    renderer->gpu.device = device;
    renderer->gpu.lost = false;
    renderer->info = device->info;
    renderer->coarse = device->subpixel_bits < TRP_FINE_SUBPIXEL_BITS;
    renderer->cost =
        (trp_device_cost){device->occludes ? TRP_OCCLUSION_OFF : renderer->occlusion, device->info.software};
    // The sort's buffers could take a scene over a budget that it meets without them.
    const bool may_pay = !device->info.software && renderer->gpu.budget == SIZE_MAX;
    if (renderer->ordering == TRP_ORDERING_DEVICE || (renderer->ordering == TRP_ORDERING_AUTO && may_pay)) {
        renderer->cost.ordering =
            (trp_ordering_offer){device->most_sorted, device->page_slots, renderer->ordering == TRP_ORDERING_DEVICE};
    }
    renderer->max_target_side = device->max_target_side;
    trp_profiler_meet_device(&renderer->profiler);
    return TRP_OK;
}

void trp_renderer_close_backend(trp_renderer *renderer) {
    if (renderer->gpu.device != NULL) {
        renderer->gpu.device->ops->destroy(renderer->gpu.device);
    }
    renderer->gpu.device = NULL;
    renderer->gpu.lost = true;
}

trp_result trp_renderer_open(const trp_renderer_desc *desc, trp_device_opener opener, trp_renderer **renderer) {
    TRP_NEED(renderer);
    const trp_renderer_desc given = desc != NULL ? *desc : (trp_renderer_desc){0};
    TRP_TRY(check_desc(&given));
    trp_renderer *made = TRP_NEW(&given.allocator, trp_renderer);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->opener = opener;
    made->options = (trp_device_options){given.allocator, given.validation, given.has_device, given.device,
                                         given.variants,  given.jobs,       given.threads};
    if (given.variants == TRP_VARIANTS_AUTO && given.loading == TRP_LOADING_INLINE) {
        made->options.variants = TRP_VARIANTS_INLINE;
    }
    made->gpu.budget = given.cache.gpu_budget != 0 ? given.cache.gpu_budget : SIZE_MAX;
    made->readbacks.handles = trp_handles_begin((uintptr_t)&made->readbacks);
    made->vsync = true;
    made->occlusion = given.occlusion;
    made->ordering = given.ordering;
    made->stats.gpu_seconds = -1;
    trp_result result = given.backend == TRP_BACKEND_AUTO ? trp_renderer_open_best(made)
                                                          : trp_renderer_open_backend(made, opener, given.backend);
    if (result != TRP_OK) {
        trp_free(&given.allocator, made);
        return result;
    }
    result = trp_cache_init(&made->cache, &made->gpu, &given);
    if (result == TRP_OK) {
        const trp_size usual = {TRP_MIN(1280, made->max_target_side), TRP_MIN(720, made->max_target_side)};
        const bool sized = given.size.width != 0 || given.size.height != 0;
        result = trp_renderer_resize(made, sized ? given.size : usual, 1);
    }
    if (result == TRP_OK) {
        result = trp_renderer_set_logical_screen(made, &given.logical);
    }
    if (result != TRP_OK) {
        trp_renderer_destroy(made);
        return result;
    }
    *renderer = made;
    return TRP_OK;
}

trp_result trp_renderer_create(const trp_renderer_desc *desc, trp_renderer **renderer) {
    return trp_renderer_open(desc, (trp_device_opener){.open = trp_headless_open}, renderer);
}

void trp_renderer_destroy(trp_renderer *renderer) {
    if (renderer == NULL) {
        return;
    }
    const trp_allocator allocator = renderer->options.allocator;
    trp_gpu_enter(&renderer->gpu);
    while (renderer->stages.last != NULL) {
        trp_scene_destroy(&TRP_OWNER(renderer->stages.last, trp_stage, link)->scene);
    }
    trp_readbacks_free(&renderer->readbacks, &renderer->gpu, &allocator);
    trp_cache_destroy(&renderer->cache);
    trp_gpu_leave(&renderer->gpu);
    trp_renderer_close_backend(renderer);
    trp_profiler_forget(&renderer->profiler, &allocator);
    trp_free(&allocator, renderer->batches.items);
    trp_free(&allocator, renderer);
}

const trp_device_info *trp_renderer_device(const trp_renderer *renderer) {
    return renderer != NULL ? &renderer->info : NULL;
}

trp_result trp_renderer_resize(trp_renderer *renderer, trp_size size, float content_scale) {
    TRP_NEED(renderer);
    if (size.width < 0 || size.height < 0 || !isfinite(content_scale) || content_scale <= 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "cannot draw at %d x %d with a content scale of %g", size.width,
                        size.height, (double)content_scale);
    }
    if (TRP_MAX(size.width, size.height) > renderer->max_target_side) {
        return TRP_FAIL(TRP_ERROR_LIMIT,
                        "%d x %d is over the device's limit of %d a side; trp_scene_capture() has none", size.width,
                        size.height, renderer->max_target_side);
    }
    renderer->size = size;
    renderer->content_scale = content_scale;
    return TRP_OK;
}

void trp_renderer_set_vsync(trp_renderer *renderer, bool vsync) {
    renderer->vsync = vsync;
}

trp_result trp_renderer_update(trp_renderer *renderer) {
    TRP_NEED(renderer);
    trp_gpu_enter(&renderer->gpu);
    trp_uploads_step(&renderer->cache);
    trp_gpu_leave(&renderer->gpu);
    for (trp_link *link = renderer->stages.first; link != NULL; link = link->next) {
        TRP_TRY(trp_scene_sync(&TRP_OWNER(link, trp_stage, link)->scene));
    }
    return TRP_OK;
}

trp_result trp_renderer_check_waiting(const trp_renderer *renderer, const char *action) {
    if (trp_renderer_is_hosted(renderer) && renderer->info.backend == TRP_BACKEND_VULKAN) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "troupe never waits on a host's Vulkan device, so it cannot %s", action);
    }
    return TRP_OK;
}

trp_result trp_renderer_finish(trp_renderer *renderer) {
    TRP_NEED(renderer);
    TRP_TRY(trp_renderer_check_waiting(renderer, "finish; wait for your own fences"));
    const double start = trp_zone_begin(&renderer->profiler.zones);
    TRP_TRY(trp_gpu_finish(&renderer->gpu));
    trp_zone_end(&renderer->profiler.zones, "finish", start);
    if (renderer->gpu.lost) {
        return trp_renderer_regain(renderer);
    }
    trp_renderer_read_timer(renderer);
    return TRP_OK;
}
