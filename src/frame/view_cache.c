#include "frame/view_cache.h"

// Past this many, a new kind of view takes over the cache that has been idle longest, unless that was used so few
// passes ago that it may be part of the same frame.
enum { USUAL_CACHES = 8, RECENT_PASSES = 32 };

static uint64_t key_of(const trp_view *view, const trp_screen *screen) {
    const int32_t orders[] = {view->has_orders, view->has_orders ? view->first_order : 0,
                              view->has_orders ? view->last_order : 0};
    return trp_hash(trp_hash((uintptr_t)screen->target, (trp_bytes){orders, sizeof orders}),
                    (trp_bytes){view->layers, view->layer_count * sizeof *view->layers});
}

// The count of caches if there is none to take.
static size_t choose(const trp_view_caches *caches, uint64_t key, uint64_t pass) {
    size_t idlest = caches->count;
    uint64_t idle_since = pass - TRP_MIN(pass, (uint64_t)RECENT_PASSES);
    for (size_t i = 0; i < caches->count; i++) {
        const trp_view_cache *cache = &caches->items[i];
        if (cache->key == key && cache->last_pass != pass) {
            return i;
        }
        if (cache->last_pass < idle_since) {
            idlest = i;
            idle_since = cache->last_pass;
        }
    }
    return caches->count < USUAL_CACHES ? caches->count : idlest;
}

trp_result trp_view_cache_find(trp_view_caches *caches, const trp_allocator *allocator, const trp_view *view,
                               const trp_screen *screen, uint64_t pass, trp_view_cache **found) {
    const uint64_t key = key_of(view, screen);
    const size_t index = choose(caches, key, pass);
    if (index == caches->count) {
        TRP_TRY(TRP_RESERVE(allocator, *caches, index + 1));
        caches->items[caches->count++] = (trp_view_cache){0};
    }
    *found = &caches->items[index];
    (*found)->key = key;
    (*found)->last_pass = pass;
    return TRP_OK;
}

void trp_view_cache_empty(trp_view_cache *view, trp_cache *cache) {
    trp_mirror_drop(&view->mirror, cache);
    trp_draw_list_free(&view->list, &cache->options.allocator);
    trp_free(&cache->options.allocator, view->plan.runs.items);
    view->plan = (trp_plan){0};
    trp_free(&cache->options.allocator, view->pages.items);
    view->pages = (trp_texture_list){0};
}
