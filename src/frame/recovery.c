// Giving a device up, and restoring everything on the next.
#include "cache/surfaces.h"
#include "cache/uploads.h"
#include "frame/readbacks.h"
#include "frame/renderer.h"

void trp_renderer_abandon_device(trp_renderer *renderer) {
    trp_gpu_enter(&renderer->gpu);
    for (trp_link *link = renderer->stages.first; link != NULL; link = link->next) {
        trp_stage_drop_buffers(TRP_OWNER(link, trp_stage, link));
    }
    trp_mirror_drop(&renderer->canvas.mirror, &renderer->cache);
    trp_readbacks_drop(&renderer->readbacks, &renderer->gpu);
    trp_effects_drop_shaders(&renderer->cache.effects);
    trp_surfaces_lose(&renderer->cache);
    trp_atlas_drop_textures(&renderer->cache.atlas);
    trp_gpu_leave(&renderer->gpu);
    trp_renderer_close_backend(renderer);
}

static trp_result restore(trp_renderer *renderer) {
    trp_gpu_enter(&renderer->gpu);
    trp_result result = trp_uploads_restore(&renderer->cache);
    if (result == TRP_OK) {
        result = trp_effects_make_shaders(&renderer->cache.effects);
    }
    trp_gpu_leave(&renderer->gpu);
    return renderer->gpu.lost ? TRP_ERROR_DEVICE_LOST : result;
}

trp_result trp_renderer_reopen_device(trp_renderer *renderer, trp_device_opener opener, trp_backend backend) {
    TRP_TRY(trp_renderer_open_backend(renderer, opener, backend));
    const trp_result result = restore(renderer);
    if (result != TRP_OK) {
        trp_renderer_abandon_device(renderer);
    }
    return result;
}

trp_result trp_fail_host_lost(const trp_renderer *renderer) {
    return TRP_FAIL(TRP_ERROR_DEVICE_LOST, "the host's device is lost or gone; give another with trp_%s_set_host()",
                    trp_backend_name(renderer->info.backend));
}

trp_result trp_renderer_recover(trp_renderer *renderer) {
    TRP_NEED(renderer);
    if (trp_renderer_is_hosted(renderer)) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "the device is the host's; replace it with trp_%s_set_host()",
                        trp_backend_name(renderer->info.backend));
    }
    trp_renderer_abandon_device(renderer);
    const trp_result result = trp_renderer_reopen_device(renderer, renderer->opener, renderer->info.backend);
    if (result == TRP_OK) {
        return TRP_OK;
    }
    return trp_error_at(result == TRP_ERROR_OUT_OF_MEMORY ? result : TRP_ERROR_DEVICE_LOST,
                        "cannot reopen the lost device");
}

trp_result trp_renderer_regain(trp_renderer *renderer) {
    if (!renderer->gpu.lost) {
        return TRP_OK;
    }
    return trp_renderer_is_hosted(renderer) ? trp_fail_host_lost(renderer) : trp_renderer_recover(renderer);
}
