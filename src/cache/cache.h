// The image cache: one counted entry per resolved URL.
#ifndef TRP_CACHE_H
#define TRP_CACHE_H

#include "cache/entry.h"
#include "gpu/effects.h"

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
    uint64_t version;         ///< Changes when any entry's `version` or `pixel_version` does.
    uint32_t outline_version; ///< Changes when a pixel of an outlined entry does.

    trp_list uploads; ///< Decoded loads, oldest first.
    trp_transfer transfer;
    trp_failure *out_of_memory; ///< Stands in for a failure that there was no memory to record.

    trp_pool images; ///< The entry of each trp_image.
    uint64_t surfaces_made;
    trp_effects effects;
} trp_cache;

static inline void trp_cache_note_pixels(trp_cache *cache, trp_entry *entry) {
    entry->pixel_version++;
    cache->outline_version += entry->is_outlined;
}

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

/// Drops the entry's load or move, if it has one.
void trp_cache_cancel(trp_cache *cache, trp_entry *entry);

/// Gives up the image that is part of the way onto the device, if any.
void trp_cache_drop_transfer(trp_cache *cache);

/// Destroys the entry that has been warm longest. False if there is none.
bool trp_cache_evict(trp_cache *cache);

/// Has the images whose resolved URLs are keys of `urls` read anew by their next user. Present users keep what they
/// have.
void trp_cache_forget(trp_cache *cache, const trp_map *urls);

/// Tells scenes that the entry has changed.
void trp_cache_touch(trp_cache *cache, trp_entry *entry);

/// The entry behind a trp_image, or TRP_ERROR_DISPOSED.
trp_result trp_cache_find_handle(const trp_cache *cache, trp_image image, trp_entry **entry);

/// Returns TRP_ERROR_UNSUPPORTED for a target or a host's texture.
trp_result trp_entry_check_pixels(const trp_entry *entry);

void trp_progress_add(trp_progress *progress, const trp_entry *entry);

#endif
