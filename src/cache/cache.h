// The image cache: one counted entry per resolved URL.
#ifndef TRP_CACHE_H
#define TRP_CACHE_H

#include "base/failure.h"
#include "base/map.h"
#include "cache/atlas.h"
#include "gpu/effects.h"
#include "image/load_queue.h"

typedef struct trp_entry {
    trp_map_node node;
    trp_link link;      ///< In the cache's entries.
    trp_link warm_link; ///< In its warm list, while there is no lease.
    size_t leases;
    trp_image_desc desc;  ///< With the resolved URL, and no content.
    uint64_t fingerprint; ///< Of content given from memory; else 0.
    bool edited;          ///< Its pixels were updated, so they no longer stand for the URL.

    /// Ready as long as there are pixels to show, whatever becomes of a reload.
    trp_status status;
    trp_bitmap bitmap; ///< The host's copy: crops are measured on it, and moves and recovery upload from it.
    trp_region *region;
    uint64_t version;       ///< Changes with the status, the failure, the pixels or their place.
    uint64_t pixel_version; ///< Changes with the pixels.

    trp_load *load;       ///< The newest, until it has ended.
    bool decoded;         ///< That load is back, and in the cache's uploads.
    trp_failure *failure; ///< Why the newest load failed.

    trp_map crops;
    trp_list idle_crops;
    size_t tally;                  ///< Scratch for statistics.
    _Alignas(uint32_t) char key[]; ///< The options, any repack, then the URL.
} trp_entry;

/// The one image that is part of the way onto the device.
typedef struct trp_transfer {
    trp_region *region; ///< Null if there is none. Its owner is the entry.
    const trp_bitmap *bitmap;
    uint32_t level;
    int32_t row;
} trp_transfer;

typedef struct trp_cache {
    trp_read_options options; ///< Filled in; holds the renderer's allocator and limits.
    char *base_url;
    trp_cache_desc desc;
    trp_gpu *gpu;
    trp_atlas atlas;
    trp_load_queue queue;

    trp_map by_key;
    trp_list entries;
    trp_list warm; ///< Least recently released first.
    size_t warm_bytes;
    size_t crop_count, load_count;
    uint64_t version; ///< Changes when any entry's does.

    trp_list uploads; ///< Decoded loads, oldest first.
    trp_transfer transfer;
    trp_failure *out_of_memory; ///< Stands in for a failure that there was no memory to record.

    trp_pool images; ///< The entry of each trp_image.
    uint64_t surfaces_made;
    trp_effects effects;
} trp_cache;

/// The device is open. The cache must stay in place, and be destroyed even if this fails.
trp_result trp_cache_init(trp_cache *cache, trp_gpu *gpu, const trp_renderer_desc *desc);
void trp_cache_destroy(trp_cache *cache);

/// Takes a lease on a checked description's entry, which starts to load if it is new.
trp_result trp_cache_acquire(trp_cache *cache, const trp_image_desc *desc, trp_entry **entry);
void trp_cache_release(trp_cache *cache, trp_entry *entry);

/// Takes a lease on a URL's entry, for pixels that the caller supplies at once. It starts no load.
/// Returns TRP_ERROR_ARGUMENT if that entry is an ordinary image, ready and in use.
trp_result trp_cache_claim(trp_cache *cache, const char *url, trp_entry **entry);

/// Starts a load that supersedes any other. `content` gives pixels or bytes from memory, or is null to read the URL.
trp_result trp_cache_load(trp_cache *cache, trp_entry *entry, const trp_image_desc *content);

/// Destroys the entry that has been warm longest. False if there is none.
bool trp_cache_evict(trp_cache *cache);

/// Tells scenes that the entry has changed.
void trp_cache_touch(trp_cache *cache, trp_entry *entry);

/// The entry behind a trp_image, or TRP_ERROR_DISPOSED.
trp_result trp_cache_find_handle(const trp_cache *cache, trp_image image, trp_entry **entry);

/// Whether it is a target or a host's texture, whose bitmap has a size and no pixels.
static inline bool trp_entry_is_surface(const trp_entry *entry) {
    return entry->region != NULL && entry->region->page->kind != TRP_PAGE_UPLOADED;
}

/// Returns TRP_ERROR_UNSUPPORTED for such an entry.
trp_result trp_entry_check_pixels(const trp_entry *entry);

void trp_progress_add(trp_progress *progress, const trp_entry *entry);

#endif
