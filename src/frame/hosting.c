#include "frame/hosting.h"

#include "cache/surfaces.h"
#include "frame/renderer.h"
#include "frame/renderer_open.h"

trp_result trp_hosting_create(trp_backend backend, trp_device_opener opener, const trp_renderer_desc *desc,
                              trp_renderer **renderer) {
    trp_renderer_desc given = desc != NULL ? *desc : (trp_renderer_desc){0};
    given.backend = backend;
    given.has_device = false;
    given.validation = (trp_validation){0};
    TRP_TRY(trp_renderer_open(&given, opener, renderer));
    (*renderer)->opener = (trp_device_opener){0};
    return TRP_OK;
}

static trp_result check_kind(const trp_renderer *renderer, trp_backend backend) {
    if (renderer == NULL || !trp_renderer_is_hosted(renderer) || renderer->info.backend != backend) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the renderer is null, or was not made by trp_%s_create_renderer()",
                        trp_backend_name(backend));
    }
    return TRP_OK;
}

trp_result trp_hosting_device(const trp_renderer *renderer, trp_backend backend, trp_device **device) {
    TRP_TRY(check_kind(renderer, backend));
    if (renderer->gpu.lost) {
        return trp_fail_host_lost(renderer);
    }
    *device = renderer->gpu.device;
    return TRP_OK;
}

trp_result trp_hosting_move(trp_renderer *renderer, trp_backend backend, const trp_device_opener *opener) {
    TRP_TRY(check_kind(renderer, backend));
    if (opener == NULL) {
        trp_renderer_abandon_device(renderer);
        return TRP_OK;
    }
    if (renderer->gpu.device != NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the renderer still has a device; first set a null host");
    }
    return trp_renderer_reopen_device(renderer, *opener, backend);
}

trp_result trp_hosting_wrap(trp_renderer *renderer, trp_texture *texture, const trp_texture_desc *desc,
                            trp_image *image) {
    trp_cache *cache = &renderer->cache;
    trp_entry *entry = NULL;
    trp_result result = image != NULL ? trp_pool_reserve(&cache->images, &renderer->options.allocator)
                                      : TRP_FAIL(TRP_ERROR_ARGUMENT, "the place for the image is null");
    if (result == TRP_OK) {
        result = trp_surface_wrap(cache, texture, desc, &entry);
    }
    if (result != TRP_OK) {
        trp_gpu_destroy_texture(&renderer->gpu, &texture);
        return result;
    }
    image->id = trp_pool_add(&cache->images, entry);
    return TRP_OK;
}
