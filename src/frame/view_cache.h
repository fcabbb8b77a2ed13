// What is kept from frame to frame for each view of a scene. A view has no handle, so it is known by what it shows.
#ifndef TRP_VIEW_CACHE_H
#define TRP_VIEW_CACHE_H

#include "frame/mirror.h"
#include "view/plan.h"

typedef TRP_ARRAY(trp_texture *) trp_texture_list;

typedef struct trp_view_cache {
    uint64_t key;       ///< A hash of the view's choice of layers, and of its target.
    uint64_t last_pass; ///< The renderer's count of passes when it was last used.
    trp_draw_list list;
    trp_plan plan;
    trp_mirror mirror;
    trp_texture_list pages; ///< What its latest batches point into.
} trp_view_cache;

typedef TRP_ARRAY(trp_view_cache) trp_view_caches;

/// Finds a checked view a cache that no other has in this pass. It is valid until the next call.
trp_result trp_view_cache_find(trp_view_caches *caches, const trp_allocator *allocator, const trp_view *view,
                               const trp_screen *screen, uint64_t pass, trp_view_cache **found);

/// Gives up all that it has, on the host and on the device, and leaves it empty.
void trp_view_cache_empty(trp_view_cache *view, trp_cache *cache);

#endif
