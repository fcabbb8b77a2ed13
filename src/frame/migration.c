#include "frame/migration.h"

#include "frame/readbacks.h"
#include "frame/renderer.h"
#include <math.h>
#include <stdio.h>

static const trp_page *next_target(const trp_renderer *renderer, const trp_page *after) {
    trp_link *link = after != NULL ? after->link.next : renderer->cache.atlas.pages.first;
    while (link != NULL && TRP_OWNER(link, trp_page, link)->kind != TRP_PAGE_TARGET) {
        link = link->next;
    }
    return link != NULL ? TRP_OWNER(link, trp_page, link) : NULL;
}

// Appends each target's pixels, in the order of their pages.
static trp_result save_targets(trp_renderer *renderer, trp_byte_array *saved) {
    trp_gpu *gpu = &renderer->gpu;
    for (const trp_page *page = NULL; (page = next_target(renderer, page)) != NULL;) {
        trp_download *download = NULL;
        TRP_TRY(TRP_RESERVE(&renderer->options.allocator, *saved, saved->count + trp_page_bytes(page)));
        TRP_TRY(trp_gpu_create_download(gpu, page->texture, page->shelves.size, &download));
        const trp_result result = trp_gpu_read_download(gpu, download, INFINITY, saved->items + saved->count);
        trp_gpu_destroy_download(gpu, &download);
        TRP_TRY(result);
        saved->count += trp_page_bytes(page);
    }
    return TRP_OK;
}

static trp_result move_to(trp_renderer *renderer, trp_backend backend, const uint8_t *targets) {
    trp_renderer_abandon_device(renderer);
    TRP_TRY(trp_renderer_reopen_device(renderer, renderer->opener, backend));
    for (const trp_page *page = NULL; (page = next_target(renderer, page)) != NULL; targets += trp_page_bytes(page)) {
        const trp_size size = page->shelves.size;
        TRP_TRY(trp_gpu_write_texture(&renderer->gpu, page->texture, 0, (trp_point){0},
                                      (trp_pixels){targets, size.width, size.height, (size_t)size.width * 4}));
    }
    return TRP_OK;
}

// Returns TRP_ERROR_UNSUPPORTED if another backend may do better.
static trp_result try_on(trp_renderer *renderer, trp_backend backend, const uint8_t *targets,
                         const trp_effect_desc *desc, trp_effect *effect) {
    const trp_result moved = move_to(renderer, backend, targets);
    if (moved != TRP_OK) {
        return moved == TRP_ERROR_OUT_OF_MEMORY ? moved : TRP_ERROR_UNSUPPORTED;
    }
    return trp_effects_add(&renderer->cache.effects, desc, effect);
}

static trp_result move_to_driver(trp_renderer *renderer, const uint8_t *targets, const trp_effect_desc *desc,
                                 trp_effect *effect) {
    const trp_result vulkan = try_on(renderer, TRP_BACKEND_VULKAN, targets, desc, effect);
    if (vulkan != TRP_ERROR_UNSUPPORTED) {
        return vulkan;
    }
    char vulkan_reason[TRP_MESSAGE_SIZE];
    snprintf(vulkan_reason, sizeof vulkan_reason, "%s", trp_error_message());
    const trp_result gl = try_on(renderer, TRP_BACKEND_GL, targets, desc, effect);
    return gl != TRP_ERROR_UNSUPPORTED
               ? gl
               : TRP_FAIL(gl, "an effect needs a Vulkan or OpenGL driver. %s; %s", vulkan_reason, trp_error_message());
}

// Should even that fail, the CPU counts as lost, and the next draw tries it again.
static trp_result return_to_cpu(trp_renderer *renderer, const trp_device_info *cpu, const uint8_t *targets,
                                trp_result failure) {
    char reason[TRP_MESSAGE_SIZE];
    snprintf(reason, sizeof reason, "%s", trp_error_message());
    const trp_result result = move_to(renderer, TRP_BACKEND_CPU, targets);
    renderer->info = *cpu;
    return result == TRP_OK ? trp_error_set(failure, "%s", reason) : result;
}

trp_result trp_migrate_for_effect(trp_renderer *renderer, const trp_effect_desc *desc, trp_effect *effect) {
    const trp_allocator *allocator = &renderer->options.allocator;
    const trp_device_info cpu = renderer->info;
    trp_byte_array targets = {0};
    TRP_TRY(trp_readbacks_fetch_all(&renderer->readbacks, &renderer->gpu, allocator));
    trp_result result = save_targets(renderer, &targets);
    if (result == TRP_OK) {
        result = move_to_driver(renderer, targets.items, desc, effect);
        result = result == TRP_OK ? TRP_OK : return_to_cpu(renderer, &cpu, targets.items, result);
    }
    if (result == TRP_OK) {
        renderer->may_leave_cpu = false;
        trp_atlas_narrow(&renderer->cache.atlas, renderer->info.max_image_side);
    }
    trp_free(allocator, targets.items);
    return result;
}
