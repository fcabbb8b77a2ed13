#include "cache/uploads.h"

#include "cache/compaction.h"
#include "cache/crops.h"
#include "cache/placement.h"
#include "image/source.h"

static trp_entry *transferred_entry(const trp_cache *cache) {
    return cache->transfer.region != NULL ? cache->transfer.region->owner : NULL;
}

void trp_uploads_fail(trp_cache *cache, trp_entry *entry, trp_result result) {
    trp_failure *failure = trp_failure_capture(&cache->options.allocator, result);
    if (failure == NULL) {
        failure = trp_failure_retain(cache->out_of_memory);
        failure->reported_to = 0;
    }
    trp_cache_cancel(cache, entry);
    entry->failure = failure;
    entry->status = entry->status == TRP_STATUS_READY ? TRP_STATUS_READY : TRP_STATUS_FAILED;
    trp_cache_touch(cache, entry);
}

static void take_finished_loads(trp_cache *cache) {
    for (trp_task *task = trp_load_queue_take(&cache->queue); task != NULL; task = trp_load_queue_take(&cache->queue)) {
        trp_entry *entry = trp_load_of(task)->owner;
        entry->decoded = true;
        trp_list_append(&cache->uploads, &task->link);
        if (task->result != TRP_OK) {
            trp_uploads_fail(cache, entry, trp_error_set(task->result, "%s", task->message));
        }
    }
}

// Under a tight budget, warm images give way first, and then the image does without a whole page.
trp_result trp_uploads_find_room(trp_cache *cache, const trp_bitmap *bitmap, trp_entry *owner, trp_region **region) {
    trp_result result = TRP_OK;
    do {
        result = trp_place_bitmap(&cache->atlas, bitmap, false, owner, region);
    } while (result == TRP_ERROR_LIMIT && trp_cache_evict(cache));
    return result == TRP_ERROR_LIMIT ? trp_place_bitmap(&cache->atlas, bitmap, true, owner, region) : result;
}

// False if there is nothing to transfer.
static bool begin_transfer(trp_cache *cache, bool compact) {
    trp_region *region = NULL;
    while (cache->uploads.first != NULL) {
        trp_load *load = TRP_OWNER(cache->uploads.first, trp_load, task.link);
        const trp_result result = trp_uploads_find_room(cache, &load->bitmap, load->owner, &region);
        if (result == TRP_OK) {
            cache->transfer = (trp_transfer){.region = region, .bitmap = &load->bitmap};
            return true;
        }
        trp_uploads_fail(cache, load->owner, trp_error_at(result, load->desc.url));
    }
    region = compact ? trp_compaction_plan_move(&cache->atlas) : NULL;
    if (region != NULL) {
        cache->transfer = (trp_transfer){.region = region, .bitmap = &((trp_entry *)region->owner)->bitmap};
    }
    return region != NULL;
}

static bool is_move(const trp_cache *cache) {
    return cache->transfer.bitmap == &transferred_entry(cache)->bitmap;
}

static void complete_transfer(trp_cache *cache) {
    trp_entry *entry = transferred_entry(cache);
    const bool moved = is_move(cache);
    trp_atlas_remove(&cache->atlas, entry->region);
    entry->region = cache->transfer.region;
    cache->transfer = (trp_transfer){0};
    trp_cache_touch(cache, entry);
    if (moved) {
        return;
    }
    // The old pixels leave with the load.
    const trp_bitmap old = entry->bitmap;
    entry->bitmap = entry->load->bitmap;
    entry->load->bitmap = old;
    trp_cache_cancel(cache, entry);
    entry->status = TRP_STATUS_READY;
    entry->edited = false;
    entry->bitmap_version++;
    trp_cache_note_pixels(cache, entry);
}

static void fail_transfer(trp_cache *cache, trp_result result) {
    trp_entry *entry = transferred_entry(cache);
    if (is_move(cache)) {
        trp_cache_drop_transfer(cache);
        cache->atlas.settled = true;
    } else {
        trp_uploads_fail(cache, entry, trp_error_at(result, entry->desc.url));
    }
}

// Uploads as many rows as `allowed` bytes cover, and at least `least_rows`. Returns the bytes spent.
static size_t continue_transfer(trp_cache *cache, size_t allowed, size_t least_rows) {
    trp_transfer *transfer = &cache->transfer;
    const trp_pixels level = trp_bitmap_level(transfer->bitmap, transfer->level);
    const size_t rows = TRP_MIN(TRP_MAX(allowed / level.stride, least_rows), (size_t)(level.height - transfer->row));
    const trp_result result = trp_atlas_write(&cache->atlas, transfer->region, transfer->bitmap, transfer->level,
                                              (trp_rect){0, transfer->row, level.width, (int32_t)rows});
    transfer->row += (int32_t)rows;
    if (result != TRP_OK) {
        fail_transfer(cache, result);
    } else if (transfer->row == level.height) {
        transfer->row = 0;
        if (++transfer->level == transfer->bitmap->levels) {
            complete_transfer(cache);
        }
    }
    return rows * level.stride;
}

static void upload(trp_cache *cache, size_t budget, bool compact) {
    take_finished_loads(cache);
    if (cache->transfer.region == NULL && !begin_transfer(cache, compact)) {
        return;
    }
    trp_gpu_enter(cache->gpu);
    // However small the budget, a frame moves one row.
    size_t spent = continue_transfer(cache, budget, 1);
    for (size_t more = spent; more > 0 && spent < budget; spent += more) {
        more = cache->transfer.region != NULL || begin_transfer(cache, compact)
                   ? continue_transfer(cache, budget - spent, 0)
                   : 0;
    }
    trp_gpu_leave(cache->gpu);
}

void trp_uploads_step(trp_cache *cache) {
    upload(cache, cache->queue.mode == TRP_LOADING_INLINE ? SIZE_MAX : cache->desc.upload_budget, true);
}

void trp_uploads_flush(trp_cache *cache) {
    upload(cache, SIZE_MAX, false);
}

trp_result trp_deadline_in(double seconds, double *deadline) {
    if (!(seconds >= 0)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "cannot wait for %g seconds", seconds);
    }
    *deadline = trp_os_seconds() + seconds;
    return TRP_OK;
}

bool trp_uploads_await(trp_cache *cache, double deadline) {
    if (trp_os_seconds() >= deadline) {
        return false;
    }
    trp_load_queue_await(&cache->queue, deadline);
    return true;
}

trp_result trp_fail_timeout(const trp_entry *entry) {
    return trp_error_at(TRP_FAIL(TRP_ERROR_TIMEOUT, "was still loading when the wait ended"), entry->desc.url);
}

static trp_result write_levels(trp_cache *cache, const trp_entry *entry, uint32_t first, trp_rect changed) {
    for (uint32_t level = first; level < entry->bitmap.levels; level++) {
        TRP_TRY(trp_atlas_write(&cache->atlas, entry->region, &entry->bitmap, level,
                                trp_bitmap_reach(&entry->bitmap, level, changed)));
    }
    return TRP_OK;
}

// The device goes first, so that a refusal changes nothing.
trp_result trp_uploads_overwrite(trp_cache *cache, trp_entry *entry, trp_point corner, trp_pixels pixels) {
    const trp_rect place = entry->region->spot.rect;
    TRP_TRY(trp_gpu_write_texture(cache->gpu, entry->region->page->texture, 0,
                                  (trp_point){place.x + corner.x, place.y + corner.y}, pixels));
    if (transferred_entry(cache) == entry && is_move(cache)) {
        trp_cache_drop_transfer(cache);
    }
    const trp_rect changed = {corner.x, corner.y, pixels.width, pixels.height};
    trp_crops_overwrite(cache, entry, corner, &pixels);
    trp_bitmap_filter(&entry->bitmap, changed);
    entry->edited = true;
    return write_levels(cache, entry, 1, changed);
}

trp_result trp_uploads_edit(trp_cache *cache, trp_entry *entry, trp_point corner, const trp_pixels *pixels) {
    const size_t stride = (size_t)pixels->width * 4;
    uint8_t *rows = trp_allocate(&cache->options.allocator, (size_t)pixels->height, stride);
    if (rows == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_pixels_copy(pixels, rows, stride);
    trp_prepare_pixels(&entry->desc, rows, (size_t)pixels->width * (size_t)pixels->height);
    const trp_result result =
        trp_uploads_overwrite(cache, entry, corner, (trp_pixels){rows, pixels->width, pixels->height, stride});
    trp_free(&cache->options.allocator, rows);
    return result;
}

trp_result trp_uploads_restore(trp_cache *cache) {
    trp_cache_drop_transfer(cache);
    TRP_TRY(trp_atlas_make_textures(&cache->atlas));
    for (trp_link *link = cache->entries.first; link != NULL; link = link->next) {
        const trp_entry *entry = TRP_OWNER(link, trp_entry, link);
        const trp_rect whole = {0, 0, entry->bitmap.size.width, entry->bitmap.size.height};
        TRP_TRY(trp_entry_is_surface(entry) ? TRP_OK : write_levels(cache, entry, 0, whole));
    }
    return TRP_OK;
}
