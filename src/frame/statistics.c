// What a renderer holds and did, as the public calls report it.
#include "frame/renderer.h"

#include "image/source.h"

// Actors share one counted lease per binding, which keeps creating them cheap. This adds the rest to each entry's
// tally, and returns how many leases there are in all.
static size_t count_leases(const trp_renderer *renderer) {
    size_t total = trp_handles_in_use(&renderer->cache.images.handles);
    for (trp_link *stage = renderer->stages.first; stage != NULL; stage = stage->next) {
        const trp_list *bindings = &TRP_OWNER(stage, trp_stage, link)->scene.bindings.all;
        for (trp_link *link = bindings->first; link != NULL; link = link->next) {
            const trp_binding *binding = TRP_OWNER(link, trp_binding, link);
            total += binding->users * binding->lease_count;
            for (uint32_t i = 0; i < binding->lease_count; i++) {
                binding->leases[i].entry->tally += binding->users - 1;
            }
        }
    }
    return total;
}

static trp_image_info describe(const trp_entry *entry) {
    return (trp_image_info){
        .url = entry->desc.url,
        .status = entry->status,
        .size = entry->bitmap.size,
        .bytes = entry->region != NULL ? entry->region->bytes : 0,
        .views = entry->crops.count,
        .leases = entry->tally,
    };
}

trp_result trp_image_get_info(const trp_renderer *renderer, trp_image image, trp_image_info *info) {
    TRP_NEED(renderer);
    TRP_NEED(info);
    trp_entry *entry = NULL;
    TRP_TRY(trp_cache_find_handle(&renderer->cache, image, &entry));
    entry->tally = entry->leases;
    count_leases(renderer);
    *info = describe(entry);
    return TRP_OK;
}

size_t trp_renderer_list_images(const trp_renderer *renderer, trp_image_info *images, size_t capacity) {
    if (renderer == NULL) {
        return 0;
    }
    const trp_list *entries = &renderer->cache.entries;
    for (trp_link *link = entries->first; link != NULL; link = link->next) {
        trp_entry *entry = TRP_OWNER(link, trp_entry, link);
        entry->tally = entry->leases;
    }
    count_leases(renderer);
    trp_link *link = entries->first;
    for (size_t i = 0; images != NULL && i < capacity && link != NULL; i++, link = link->next) {
        images[i] = describe(TRP_OWNER(link, trp_entry, link));
    }
    return entries->count;
}

trp_progress trp_renderer_progress(const trp_renderer *renderer) {
    trp_progress progress = {0};
    for (trp_link *link = renderer != NULL ? renderer->cache.entries.first : NULL; link != NULL; link = link->next) {
        trp_progress_add(&progress, TRP_OWNER(link, trp_entry, link));
    }
    return progress;
}

trp_frame_stats trp_renderer_frame_stats(const trp_renderer *renderer) {
    return renderer != NULL ? renderer->stats : (trp_frame_stats){.gpu_seconds = -1};
}

trp_cache_stats trp_renderer_cache_stats(const trp_renderer *renderer) {
    if (renderer == NULL) {
        return (trp_cache_stats){0};
    }
    const trp_cache *cache = &renderer->cache;
    return (trp_cache_stats){
        .images = cache->entries.count,
        .warm_images = cache->warm.count,
        .views = cache->crop_count,
        .leases = count_leases(renderer),
        .pending_loads = cache->load_count,
        .pages = cache->atlas.pages.count,
        .page_bytes = cache->atlas.page_bytes,
        .occupied_bytes = cache->atlas.occupied_bytes,
        .gpu_bytes = renderer->gpu.bytes,
    };
}

trp_result trp_renderer_capture_page(const trp_renderer *renderer, size_t page, trp_picture *picture) {
    TRP_NEED(renderer);
    TRP_NEED(picture);
    const trp_list *pages = &renderer->cache.atlas.pages;
    if (page >= pages->count) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "there is no page %zu; there are %zu", page, pages->count);
    }
    trp_link *page_link = pages->first;
    for (size_t i = 0; i < page; i++) {
        page_link = page_link->next;
    }
    const trp_page *found = TRP_OWNER(page_link, trp_page, link);
    const trp_size size = found->shelves.size;
    const size_t stride = (size_t)size.width * 4;
    uint8_t *rgba = trp_allocate_zeroed(&renderer->options.allocator, (size_t)size.height, stride);
    if (rgba == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    for (trp_link *link = renderer->cache.entries.first; link != NULL; link = link->next) {
        const trp_entry *entry = TRP_OWNER(link, trp_entry, link);
        if (entry->region != NULL && entry->region->page == found && !trp_entry_is_surface(entry)) {
            const trp_rect place = entry->region->spot.rect;
            const trp_pixels pixels = trp_bitmap_level(&entry->bitmap, 0);
            trp_pixels_copy(&pixels, rgba + (size_t)place.y * stride + (size_t)place.x * 4, stride);
        }
    }
    trp_unpremultiply(rgba, (size_t)size.width * (size_t)size.height);
    *picture = (trp_picture){size.width, size.height, rgba, renderer->options.allocator};
    return TRP_OK;
}

void trp_renderer_read_timer(trp_renderer *renderer) {
    const trp_device_time time = trp_profiler_device_time(&renderer->profiler);
    renderer->stats.gpu_seconds = time.seconds;
    renderer->stats.placing_seconds = time.placing_seconds;
    renderer->cost.sprite_seconds = renderer->profiler.sprite_seconds;
}

const char *trp_work_name(trp_work work) {
    static const char *const names[TRP_WORK_COUNT] = {"images", "cull", "sort", "occlude", "upload", "batch", "submit"};
    return (unsigned)work < TRP_WORK_COUNT ? names[work] : "unknown";
}

const char *trp_cause_name(trp_cause cause) {
    static const char *const names[TRP_CAUSE_COUNT] = {"view", "blend", "pages", "buffer", "effect", "ordering"};
    return (unsigned)cause < TRP_CAUSE_COUNT ? names[cause] : "unknown";
}
