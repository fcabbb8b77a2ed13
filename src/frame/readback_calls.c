// The public calls on trp_readback handles.
#include "cache/uploads.h"
#include "frame/readbacks.h"
#include "frame/renderer.h"
#include <troupe/target.h>

trp_result trp_readback_create(trp_renderer *renderer, trp_image target, trp_readback *readback) {
    const trp_page *page = NULL;
    TRP_TRY(trp_renderer_find_target(renderer, target, &page));
    TRP_NEED(readback);
    TRP_TRY(trp_pool_reserve(&renderer->readbacks, &renderer->options.allocator));
    trp_kept_readback *made = TRP_NEW(&renderer->options.allocator, trp_kept_readback);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->size = page->shelves.size;
    const trp_result result = trp_gpu_create_download(&renderer->gpu, page->texture, made->size, &made->download);
    if (result != TRP_OK) {
        trp_kept_readback_free(made, &renderer->gpu, &renderer->options.allocator);
        return result;
    }
    readback->id = trp_pool_add(&renderer->readbacks, made);
    return TRP_OK;
}

static trp_result find(const trp_renderer *renderer, trp_readback readback, trp_kept_readback **found) {
    if (renderer == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the renderer is null");
    }
    *found = trp_pool_find(&renderer->readbacks, readback.id);
    return *found != NULL ? TRP_OK
                          : TRP_FAIL(TRP_ERROR_DISPOSED, "the readback is null, has ended, or is another renderer's");
}

trp_result trp_readback_wait(trp_renderer *renderer, trp_readback readback, double seconds, trp_picture *picture) {
    trp_kept_readback *found = NULL;
    TRP_TRY(find(renderer, readback, &found));
    TRP_NEED(picture);
    TRP_TRY(trp_deadline_in(seconds, &(double){0}));
    const trp_allocator *allocator = &renderer->options.allocator;
    const size_t count = (size_t)found->size.width * (size_t)found->size.height;
    TRP_TRY(trp_kept_readback_fetch(found, &renderer->gpu, allocator, seconds));
    // It may be waited for again. The device then gives the pixels again, unless they have outlasted it.
    uint8_t *rgba = found->download != NULL ? found->rgba : trp_duplicate(allocator, found->rgba, count * 4);
    if (rgba == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    if (rgba == found->rgba) {
        *found = (trp_kept_readback){found->size, found->download};
    }
    trp_unpremultiply(rgba, count);
    *picture = (trp_picture){found->size.width, found->size.height, rgba, *allocator};
    return TRP_OK;
}

trp_result trp_readback_destroy(trp_renderer *renderer, trp_readback readback) {
    trp_kept_readback *found = NULL;
    TRP_TRY(find(renderer, readback, &found));
    trp_kept_readback_free(found, &renderer->gpu, &renderer->options.allocator);
    trp_pool_remove(&renderer->readbacks, readback.id);
    return TRP_OK;
}
