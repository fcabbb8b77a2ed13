#include "frame/mirror.h"

#include "base/bits.h"

bool trp_stream_is_read(trp_stream stream, trp_features features) {
    static const trp_features readers[TRP_STREAM_COUNT] = {
        [TRP_STREAM_BASIS] = TRP_FEATURE_TRANSFORMED, [TRP_STREAM_PHASE] = TRP_FEATURE_ANIMATED,
        [TRP_STREAM_BOX] = TRP_FEATURE_BOXED,         [TRP_STREAM_ORDER] = TRP_FEATURE_ORDERED,
        [TRP_STREAM_LAYER] = TRP_FEATURE_LAYERED,     [TRP_STREAM_TRIM] = TRP_FEATURE_TRIMMED,
        [TRP_STREAM_LINK] = TRP_FEATURES_POSED,       [TRP_STREAM_MOTION] = TRP_FEATURE_MOVING,
        [TRP_STREAM_WAVE] = TRP_FEATURE_PARTICLES,    [TRP_STREAM_ORIGIN] = TRP_FEATURE_PARTICLES,
        [TRP_STREAM_EXTRA] = TRP_FEATURE_EXTRAS,      [TRP_STREAM_RECORD] = TRP_FEATURE_EXTRAS,
        [TRP_STREAM_CLIPPING] = TRP_FEATURE_CLIPPED,
    };
    return readers[stream] == 0 || (features & readers[stream]) != 0;
}

static void drop_stream(trp_mirrored *mirrored, trp_cache *cache) {
    for (size_t i = 0; i < mirrored->chunks.count; i++) {
        trp_gpu_destroy_buffer(cache->gpu, &mirrored->chunks.items[i]);
    }
    trp_gpu_refund(cache->gpu, mirrored->bytes);
    trp_free(&cache->options.allocator, mirrored->chunks.items);
    *mirrored = (trp_mirrored){0};
}

void trp_mirror_drop(trp_mirror *mirror, trp_cache *cache) {
    for (trp_stream stream = 0; stream < TRP_STREAM_KINDS; stream++) {
        drop_stream(&mirror->streams[stream], cache);
    }
}

static trp_result make_chunks(trp_mirror *mirror, trp_cache *cache, trp_stream stream, size_t bytes) {
    while (trp_gpu_claim(cache->gpu, bytes) != TRP_OK) {
        if (!trp_cache_evict(cache)) {
            return trp_error_at(TRP_ERROR_LIMIT, "the scene's actor data");
        }
    }
    trp_mirrored *mirrored = &mirror->streams[stream];
    mirrored->bytes = bytes;
    const size_t chunk_bytes = trp_chunk_texels(cache) * trp_stream_texel_bytes(stream);
    const size_t chunks = (bytes + chunk_bytes - 1) / chunk_bytes;
    TRP_TRY(TRP_RESERVE(&cache->options.allocator, mirrored->chunks, chunks));
    for (size_t i = 0; i < chunks; i++) {
        TRP_TRY(trp_gpu_create_buffer(cache->gpu, stream, TRP_MIN(chunk_bytes, bytes - i * chunk_bytes),
                                      &mirrored->chunks.items[i]));
        mirrored->chunks.count++;
    }
    return TRP_OK;
}

trp_result trp_mirror_fit(trp_mirror *mirror, trp_cache *cache, trp_stream stream, size_t count, size_t capacity,
                          bool *made) {
    trp_mirrored *mirrored = &mirror->streams[stream];
    const size_t size = trp_stream_texel_bytes(stream);
    *made = mirrored->bytes < count * size;
    if (!*made) {
        return TRP_OK;
    }
    drop_stream(mirrored, cache);
    const trp_result result = make_chunks(mirror, cache, stream, capacity * size);
    if (result != TRP_OK) {
        drop_stream(mirrored, cache);
    }
    return result;
}

trp_result trp_mirror_write(const trp_mirror *mirror, trp_cache *cache, trp_stream stream, const void *texels,
                            size_t first, size_t end) {
    const size_t size = trp_stream_texel_bytes(stream);
    const trp_mirrored *mirrored = &mirror->streams[stream];
    for (size_t chunk = 0, next = first; chunk < mirrored->chunks.count && next < end; chunk++) {
        const size_t start = chunk * trp_chunk_texels(cache);
        const size_t stop = TRP_MIN(end, start + trp_chunk_texels(cache));
        if (next < stop) {
            const trp_bytes bytes = {(const char *)texels + (next - first) * size, (stop - next) * size};
            TRP_TRY(trp_gpu_write_buffer(cache->gpu, mirrored->chunks.items[chunk], (next - start) * size, bytes));
            next = stop;
        }
    }
    return TRP_OK;
}

// Texels `first` to `end` of `data`, which is the whole stream.
static trp_result send(const trp_mirror *mirror, trp_cache *cache, trp_stream stream, const void *data, size_t first,
                       size_t end) {
    return trp_mirror_write(mirror, cache, stream, (const char *)data + first * trp_stream_texel_bytes(stream), first,
                            end);
}

/// A stream as the host has it, in texels.
typedef struct host_stream {
    const void *data;
    size_t count, capacity; ///< Neither is 0.
} host_stream;

// Makes and fills the stream's buffers if they are missing or too small, and then sets `sent`.
static trp_result fit(trp_mirror *mirror, trp_cache *cache, trp_stream stream, host_stream host, bool *sent) {
    TRP_TRY(trp_mirror_fit(mirror, cache, stream, host.count, host.capacity, sent));
    const trp_result result = *sent ? send(mirror, cache, stream, host.data, 0, host.count) : TRP_OK;
    if (result != TRP_OK) {
        drop_stream(&mirror->streams[stream], cache);
    }
    return result;
}

/// Changed blocks, with the unchanged ones among them.
typedef struct stretch {
    size_t first, end;
    size_t next; ///< The first changed block after it.
} stretch;

// The one that starts at a changed block, and goes on over gaps of up to `gap` blocks.
static stretch stretch_from(const trp_bitset *changed, size_t first, size_t blocks, size_t gap) {
    stretch found = {.first = first, .next = first};
    do {
        found.end = trp_bitset_next_absent(changed, found.next);
        found.next = trp_bitset_next(changed, found.end);
    } while (found.next < blocks && found.next - found.end <= gap);
    return found;
}

// `gap`, doubled until the changes take no more than `most` writes.
static size_t widen_gap(const trp_bitset *changed, size_t blocks, size_t gap, size_t most) {
    size_t writes = 0;
    for (size_t next = trp_bitset_next(changed, 0); next < blocks && blocks / (gap + 2) >= most;) {
        next = stretch_from(changed, next, blocks, gap).next;
        if (++writes > most) {
            gap = gap * 2 + 1;
            writes = 0;
            next = trp_bitset_next(changed, 0);
        }
    }
    return gap;
}

// Sends the blocks that changed, each of that many texels. Those that lie close together go in one write.
static trp_result update_blocks(trp_mirror *mirror, trp_cache *cache, trp_stream stream, host_stream host,
                                const trp_bitset *changed, size_t block_texels) {
    bool sent = false;
    TRP_TRY(fit(mirror, cache, stream, host, &sent));
    const trp_device *device = cache->gpu->device;
    const size_t block_bytes = block_texels * trp_stream_texel_bytes(stream);
    const size_t blocks = sent ? 0 : (host.count + block_texels - 1) / block_texels;
    const size_t gap = widen_gap(changed, blocks, device->write_cost_bytes / block_bytes, device->most_writes);
    for (size_t next = trp_bitset_next(changed, 0); next < blocks;) {
        const stretch found = stretch_from(changed, next, blocks, gap);
        next = found.next;
        const char *coming = (const char *)host.data + TRP_MIN(next, blocks - 1) * block_bytes;
        TRP_PREFETCH(coming);
        TRP_PREFETCH(coming + TRP_BLOCK_SLOTS * sizeof(trp_vec2) - 1);
        TRP_TRY(send(mirror, cache, stream, host.data, found.first * block_texels,
                     TRP_MIN(found.end * block_texels, host.count)));
    }
    return TRP_OK;
}

trp_result trp_mirror_frames(trp_mirror *mirror, trp_scene *scene) {
    trp_frame_table *table = &scene->bindings.table;
    if (table->frames.count * TRP_FRAME_TEXELS > trp_chunk_texels(scene->cache)) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the scene uses %zu frames, over the device's limit of %zu",
                        table->frames.count, trp_chunk_texels(scene->cache) / TRP_FRAME_TEXELS);
    }
    const host_stream host = {table->frames.items, table->frames.count * TRP_FRAME_TEXELS,
                              TRP_MIN(table->frames.capacity * TRP_FRAME_TEXELS, trp_chunk_texels(scene->cache))};
    bool sent = false;
    TRP_TRY(fit(mirror, scene->cache, TRP_STREAM_FRAME, host, &sent));
    if (!sent) {
        TRP_TRY(send(mirror, scene->cache, TRP_STREAM_FRAME, host.data, table->changed_first * TRP_FRAME_TEXELS,
                     table->changed_end * TRP_FRAME_TEXELS));
    }
    table->changed_first = table->changed_end = 0;
    return TRP_OK;
}

static trp_result update_table(trp_mirror *mirror, trp_cache *cache, trp_stream stream, trp_table *table) {
    if (table->texels.count == 0) {
        drop_stream(&mirror->streams[stream], cache);
        return TRP_OK;
    }
    const host_stream host = {table->texels.items, table->texels.count,
                              TRP_MIN(table->texels.capacity, trp_chunk_texels(cache))};
    TRP_TRY(update_blocks(mirror, cache, stream, host, &table->changed, TRP_BLOCK_TEXELS));
    trp_bitset_clear(&table->changed);
    return TRP_OK;
}

trp_result trp_mirror_records(trp_mirror *mirror, trp_scene *scene) {
    const size_t most = trp_chunk_texels(scene->cache);
    if (scene->records.texels.count > most) {
        return TRP_FAIL(TRP_ERROR_LIMIT,
                        "the scene's shapes and parameters take %zu KiB, over the device's limit of %zu",
                        scene->records.texels.count * sizeof(trp_texel) >> 10, most * sizeof(trp_texel) >> 10);
    }
    return update_table(mirror, scene->cache, TRP_STREAM_RECORD, &scene->records);
}

static trp_result update_poses(trp_mirror *mirror, trp_scene *scene, trp_features features) {
    trp_store *store = &scene->store;
    const host_stream links = {store->links, store->slot_count, store->capacity};
    TRP_TRY(update_blocks(mirror, scene->cache, TRP_STREAM_LINK, links, &store->changed_links, TRP_BLOCK_SLOTS));
    trp_bitset_clear(&store->changed_links);
    trp_table *const tables[TRP_STREAM_COUNT] = {[TRP_STREAM_MOTION] = &scene->motions,
                                                 [TRP_STREAM_WAVE] = &scene->waves,
                                                 [TRP_STREAM_ORIGIN] = &scene->origins};
    for (trp_stream stream = TRP_STREAM_MOTION; stream <= TRP_STREAM_ORIGIN; stream++) {
        TRP_TRY(trp_stream_is_read(stream, features) ? update_table(mirror, scene->cache, stream, tables[stream])
                                                     : TRP_OK);
    }
    return TRP_OK;
}

trp_result trp_mirror_actors(trp_mirror *mirror, trp_scene *scene, trp_features features) {
    trp_store *store = &scene->store;
    for (trp_stream stream = 0; stream < (trp_stream)TRP_ACTOR_STREAMS; stream++) {
        if (trp_stream_is_read(stream, features)) {
            const host_stream host = {trp_store_stream(store, stream), store->slot_count, store->capacity};
            TRP_TRY(update_blocks(mirror, scene->cache, stream, host, &store->changed[stream], TRP_BLOCK_SLOTS));
            trp_bitset_clear(&store->changed[stream]);
        }
    }
    if (trp_stream_is_read(TRP_STREAM_EXTRA, features)) {
        const host_stream extras = {store->extras, store->slot_count, store->capacity};
        TRP_TRY(update_blocks(mirror, scene->cache, TRP_STREAM_EXTRA, extras, &store->changed_extras, TRP_BLOCK_SLOTS));
        trp_bitset_clear(&store->changed_extras);
    }
    return store->links != NULL && (features & TRP_FEATURES_POSED) != 0 ? update_poses(mirror, scene, features)
                                                                        : TRP_OK;
}

static trp_result update_layers(trp_mirror *mirror, trp_cache *cache, const trp_draw_list *list) {
    const host_stream host = {list->gpu_layers.items, list->gpu_layers.count * TRP_LAYER_TEXELS,
                              TRP_MIN(list->gpu_layers.capacity, (size_t)TRP_MAX_LAYERS) * TRP_LAYER_TEXELS};
    bool sent = false;
    TRP_TRY(fit(mirror, cache, TRP_STREAM_LAYER, host, &sent));
    uint64_t *version = &mirror->streams[TRP_STREAM_LAYER].version;
    if (!sent && *version != list->gpu_layers_version) {
        TRP_TRY(send(mirror, cache, TRP_STREAM_LAYER, host.data, 0, host.count));
    }
    *version = list->gpu_layers_version;
    return TRP_OK;
}

static trp_result update_clippings(trp_mirror *mirror, trp_cache *cache, trp_clippings *clippings) {
    const size_t most = trp_chunk_texels(cache) / TRP_CLIPPING_TEXELS;
    if (clippings->records.count > most) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the scene has %zu clip rectangles and masks, over the device's limit of %zu",
                        clippings->records.count - 1, most - 1);
    }
    const host_stream host = {clippings->records.items, clippings->records.count * TRP_CLIPPING_TEXELS,
                              TRP_MIN(clippings->records.capacity, most) * TRP_CLIPPING_TEXELS};
    TRP_TRY(update_blocks(mirror, cache, TRP_STREAM_CLIPPING, host, &clippings->changed, TRP_CLIPPING_TEXELS));
    trp_bitset_clear(&clippings->changed);
    return TRP_OK;
}

static trp_result update_places(trp_mirror *mirror, trp_cache *cache, trp_draw_list *list, trp_stream stream,
                                const uint32_t *places) {
    const trp_sequence *sequence = trp_draw_list_sequence(list);
    const host_stream host = {places, sequence->slots.count, trp_room_for_places(list)};
    return places != NULL ? update_blocks(mirror, cache, stream, host, &sequence->changed, TRP_BLOCK_PLACES) : TRP_OK;
}

static trp_result update_sort(trp_mirror *mirror, trp_cache *cache, trp_draw_list *list) {
    const trp_sequence *sequence = &list->in_view;
    if (sequence->unsorted == 0) {
        for (trp_stream stream = TRP_STREAM_COUNT; stream < TRP_STREAM_KINDS; stream++) {
            if (mirror->streams[stream].bytes > 0) {
                drop_stream(&mirror->streams[stream], cache);
            }
        }
        return TRP_OK;
    }
    const size_t places = sequence->slots.count;
    const size_t room = TRP_MIN(trp_room_for_places(list), cache->gpu->device->most_sorted);
    const size_t layers = list->layers.count;
    TRP_TRY(trp_mirror_fit(mirror, cache, TRP_STREAM_SORTED, places, room, &(bool){false}));
    TRP_TRY(trp_mirror_fit(mirror, cache, TRP_STREAM_SCRATCH, trp_scratch_texels(places, layers),
                           trp_scratch_texels(room, layers), &(bool){false}));
    return update_places(mirror, cache, list, TRP_STREAM_DEPTH, sequence->depths.items);
}

trp_result trp_mirror_list(trp_mirror *mirror, trp_cache *cache, trp_draw_list *list, trp_features features) {
    trp_sequence *sequence = trp_draw_list_sequence(list);
    if (trp_stream_is_read(TRP_STREAM_ORDER, features)) {
        TRP_TRY(update_places(mirror, cache, list, TRP_STREAM_ORDER, sequence->slots.items));
    }
    if (trp_stream_is_read(TRP_STREAM_TRIM, features)) {
        TRP_TRY(update_places(mirror, cache, list, TRP_STREAM_TRIM, list->occlusion.trims.items));
    }
    if (trp_stream_is_read(TRP_STREAM_CLIPPING, features) && list->clippings.records.count > 0) {
        TRP_TRY(update_clippings(mirror, cache, &list->clippings));
    }
    TRP_TRY(update_sort(mirror, cache, list));
    trp_bitset_clear(&sequence->changed);
    return trp_stream_is_read(TRP_STREAM_LAYER, features) ? update_layers(mirror, cache, list) : TRP_OK;
}
