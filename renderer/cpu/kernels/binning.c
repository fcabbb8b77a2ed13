// Finds the pixels of a chunk's sprites, and sorts them by band. Each band's part stays in drawing order.
#include "placing.h"

enum { PREFETCH_DISTANCE = 16, KNOWN_FRAMES = 256 };

/// Left, top, right and bottom.
typedef float sides __attribute__((vector_size(16)));
typedef int32_t whole_sides __attribute__((vector_size(16)));
typedef uint16_t short_sides __attribute__((vector_size(8)));

/// The pixels that a sprite may touch, in the picture.
typedef struct limits {
    sides least, most;
} limits;

typedef struct binner {
    source from;
    whole_sides tile; ///< Where the target starts in the picture.
    limits scissor;
    float ties[2]; ///< An edge less these two, rounded up, is the first pixel past it.
} binner;

/// What a direct item takes from its frame.
typedef struct known_frame {
    sides boxes[2]; ///< About the pivot, as it is and mirrored. Not numbers if no item of this frame is direct.
    uint32_t size;  ///< The height, above the width.
    uint32_t tag;
} known_frame;

/// The frames that a chunk has met, each in the place that the low bits of its index give.
typedef struct frame_cache {
    uint32_t indices[KNOWN_FRAMES];
    known_frame frames[KNOWN_FRAMES];
} frame_cache;

typedef struct workspace {
    frame_cache cache;
    trp_item items[TRP_CHUNK_SPRITES];
} workspace;

_Static_assert(sizeof(workspace) <= TRP_SCRATCH_WORDS * sizeof(uint32_t), "a worker's scratch holds it");

static inline sides twice(trp_vec2 point) {
    return (sides){point.x, point.y, point.x, point.y};
}

static binner binner_of(const trp_batch *batch) {
    const trp_vec2 tile = batch->constants.tile;
    const trp_vec2 first = {tile.x + (float)batch->scissor.x, tile.y + (float)batch->scissor.y};
    const trp_vec2 end = {first.x + (float)batch->scissor.width, first.y + (float)batch->scissor.height};
    const bool snapped = (batch->features & TRP_FEATURE_SNAPPED) != 0;
    return (binner){
        .from = source_of(batch),
        .tile = __builtin_convertvector(twice(tile), whole_sides),
        .scissor = {twice(first), twice(end)},
        .ties = {snapped ? 0.5F + TRP_TIE_SLACK : TRP_TIE_SLACK, snapped ? 0 : 0.5F},
    };
}

static inline bool all(whole_sides conditions) {
    uint64_t pairs[2];
    memcpy(pairs, &conditions, sizeof pairs);
    return (pairs[0] & pairs[1]) == UINT64_MAX;
}

static inline whole_sides rounded_up(sides edges) {
    const whole_sides whole = __builtin_convertvector(edges, whole_sides);
    return whole - (__builtin_convertvector(whole, sides) < edges);
}

// Returns the height, above the width.
static inline uint32_t set_pixels(const binner *with, whole_sides pixels, trp_item *item) {
    const short_sides in_target = __builtin_convertvector(pixels - with->tile, short_sides);
    uint64_t corners = 0;
    memcpy(&corners, &in_target, sizeof corners);
    memcpy(item, &corners, sizeof corners);
    return (uint32_t)((corners >> 32) - corners);
}

// Looking for opaque texels in smoke would double its cost, so the middle one speaks for a frame.
static inline bool is_solid(const binner *with, const trp_gpu_frame *frame) {
    const trp_cpu_plane page = page_of(&with->from, frame)->levels[0];
    const trp_point middle = trp_step_in_page(frame->width / 2, frame->height / 2, frame->turn);
    return with->from.batch->equation == TRP_EQUATION_OVER &&
           page.texels[(frame->page_y + middle.y) * page.stride + frame->page_x + middle.x] >= 0xff000000;
}

static inline bool is_opaque(const trp_gpu_look *look) {
    return look->opacity == UINT8_MAX && (look->flags & TRP_LOOK_ADDITIVE) == 0;
}

static void learn_frame(const binner *with, uint32_t index, frame_cache *cache) {
    const trp_gpu_frame *frame = &with->from.streams.frames[index];
    known_frame *known = &cache->frames[index % KNOWN_FRAMES];
    cache->indices[index % KNOWN_FRAMES] = index;
    if (frame->turn != 0 || frame->unit != 1 || frame->width == 0 || index >> (32 - TRP_ITEM_FRAME_SHIFT) != 0) {
        known->boxes[0] = known->boxes[1] = (sides){NAN, NAN, NAN, NAN};
        return;
    }
    const sides box = twice(frame->corner) + (sides){0, 0, frame->width, frame->height};
    *known = (known_frame){
        {box, {-box[2], box[1], -box[0], box[3]}},
        (uint32_t)frame->height << 16 | frame->width,
        index << TRP_ITEM_FRAME_SHIFT | TRP_ITEM_DIRECT | (is_solid(with, frame) ? TRP_ITEM_OCCLUDES : 0),
    };
}

// The usual sprite, which needs a small part of place()'s arithmetic. It gets the same pixels from it.
// `with` is a copy of `shared` that no call sees, so that the compiler may keep it in registers.
static TRP_INLINE bool bin_directly(const binner *with, const binner *shared, frame_cache *cache, trp_features features,
                                    const trp_gpu_layer *layer, const trp_instance *sprite, limits within,
                                    trp_item *item) {
    const trp_gpu_look *look = &sprite->look;
    if ((features & TRP_FEATURE_LAYERED) != 0 && (!trp_basis_is_identity(layer->mapping.view) || layer->opacity != 1)) {
        return false;
    }
    bool mirrored = false;
    if ((features & TRP_FEATURE_TRANSFORMED) != 0) {
        const trp_gpu_basis basis = sprite->basis;
        if (!trp_basis_is_identity((trp_gpu_basis){fabsf(basis.a), basis.b, basis.c, basis.d})) {
            return false;
        }
        mirrored = basis.a < 0;
    }
    if ((word_at(look, offsetof(trp_gpu_look, added)) & ((TRP_LOOK_SMOOTH | TRP_LOOK_BOXED) << 24 | 0xffffff)) != 0) {
        return false;
    }
    const uint32_t index = trp_frame_of_look(&with->from.streams, look, sprite->slot);
    if (cache->indices[index % KNOWN_FRAMES] != index) {
        learn_frame(shared, index, cache);
    }
    const known_frame *known = &cache->frames[index % KNOWN_FRAMES];
    const sides box = known->boxes[mirrored];
    const sides edges = twice(sprite->position) - twice(layer->mapping.origin) +
                        ((features & TRP_FEATURES_POSED) != 0 ? box + twice(sprite->offset) : box) +
                        twice(layer->mapping.offset) - with->ties[0] - with->ties[1];
    if (!all((edges > within.least - 1) & (edges <= within.most))) {
        return false;
    }
    item->color = tint_of(look);
    item->tag = (is_opaque(look) ? known->tag : known->tag & ~(uint32_t)TRP_ITEM_OCCLUDES) |
                (mirrored ? TRP_ITEM_MIRRORED : 0) | ((look->flags & TRP_LOOK_ADDITIVE) != 0 ? TRP_ITEM_ADDITIVE : 0);
    return set_pixels(with, rounded_up(edges), item) == known->size;
}

static inline sides choose_sides(whole_sides condition, sides yes, sides no) {
    return (sides)(((whole_sides)yes & condition) | ((whole_sides)no & ~condition));
}

// The item has its entry. Returns false for a sprite that touches no pixel.
static bool bin_any(const binner *with, const trp_gpu_layer *layer, const trp_instance *instance, limits within,
                    trp_item *item) {
    placed sprite;
    if (!place(&with->from, layer, instance, item->entry, &sprite)) {
        return false;
    }
    // With the far sides negated, each is the least of four.
    const sides signs = {1, 1, -1, -1};
    sides edges = {INFINITY, INFINITY, INFINITY, INFINITY};
    sides zeros = {0};
    for (int i = 0; i < 4; i++) {
        const sides corner = twice(sprite.corners[i]) * signs;
        edges = choose_sides(corner < edges, corner, edges);
        zeros += corner * 0;
    }
    if (!all(zeros == 0)) {
        return false;
    }
    edges = edges * signs - 0.5F;
    edges = choose_sides(edges > within.least, edges, within.least);
    set_pixels(with, rounded_up(choose_sides(edges < within.most, edges, within.most)), item);
    const bool occludes = (!sprite.is_shape || trp_contour_is_filled(&sprite.contour)) && is_opaque(&instance->look) &&
                          sprite.opacity == 1 && added_of(&instance->look) == 0 && is_solid(with, sprite.quad.frame);
    item->tag = occludes ? TRP_ITEM_OCCLUDES : 0;
    return item->left < item->right && item->top < item->bottom;
}

static bool bin_plain(const binner *with, uint32_t slot, trp_item *item) {
    trp_instance instance;
    return bin_any(with, find_instance(&with->from, with->from.batch->features, slot, &instance), &instance,
                   with->scissor, item);
}

static bool bin_cut(const binner *with, frame_cache *cache, uint32_t entry, trp_item *item) {
    const trp_features features = with->from.batch->features;
    trp_instance instance;
    const trp_gpu_layer *layer = find_instance(&with->from, features, entry, &instance);
    const trp_gpu_clipping *clipping = clipping_of(&with->from, layer, instance.slot);
    const bool is_masked = clipping != NULL && trp_clipping_is_masked(clipping);
    limits within = with->scissor;
    if (clipping != NULL) {
        const sides least = twice((trp_vec2){clipping->left, clipping->top});
        const sides most = twice((trp_vec2){clipping->right, clipping->bottom});
        within = (limits){choose_sides(least > within.least, least, within.least),
                          choose_sides(most < within.most, most, within.most)};
    }
    if (!all(within.least < within.most)) {
        return false;
    }
    if (cache != NULL && !is_masked && trp_entry_piece(&with->from.streams, entry, instance.slot) == 0 &&
        bin_directly(with, with, cache, features, layer, &instance, within, item)) {
        return true;
    }
    item->entry = entry;
    const bool shows = bin_any(with, layer, &instance, within, item);
    item->tag = is_masked ? 0 : item->tag;
    return shows;
}

// Even in a batch that is cut, most sprites are not.
static TRP_INLINE bool is_cut(const source *from, uint32_t entry) {
    const trp_streams *streams = &from->streams;
    return entry >= TRP_PIECE ||
           (streams->extras != NULL && (streams->extras[entry].shape | streams->extras[entry].clipping) != 0) ||
           (from->layers != NULL && from->layers[streams->looks[entry].steps_and_layer >> TRP_STEP_BITS].clipping != 0);
}

// A plain actor is read again if it is not direct, so that the usual one can stay in registers.
static TRP_INLINE bool bin_entry(const binner *with, const binner *shared, frame_cache *cache, trp_features features,
                                 uint32_t entry, trp_item *item) {
    if ((features & TRP_FEATURES_CUT) != 0 && is_cut(&with->from, entry)) {
        return bin_cut(shared, cache, entry, item);
    }
    trp_instance instance;
    const trp_gpu_layer *layer = find_instance(&with->from, features, entry, &instance);
    if (cache != NULL && bin_directly(with, shared, cache, features, layer, &instance, with->scissor, item)) {
        return true;
    }
    item->entry = entry;
    if ((features & TRP_FEATURES_POSED) == 0) {
        return bin_plain(shared, entry, item);
    }
    return bin_any(shared, layer, &instance, with->scissor, item);
}

static TRP_INLINE void find_items(const binner *given, trp_features features, trp_chunk *chunk, workspace *room) {
    const binner with = *given;
    const bool may_be_direct =
        with.from.batch->equation == TRP_EQUATION_OVER &&
        ((features & TRP_FEATURE_LAYERED) != 0 || trp_basis_is_identity(with.from.only_layer.mapping.view));
    const uint32_t first = chunk->first;
    const uint32_t count = chunk->count;
    memset(room->cache.indices, 0xff, sizeof room->cache.indices);
    trp_item *next = room->items;
    uint32_t tags = 0;
    for (uint32_t number = 0; number < count; number++) {
        if (with.from.order != NULL && number + PREFETCH_DISTANCE < count) {
            trp_prefetch_actor(&with.from.streams, features, with.from.order[first + number + PREFETCH_DISTANCE]);
        }
        const uint32_t entry = entry_at(&with.from, first + number);
        if (entry != TRP_GAP && bin_entry(&with, given, may_be_direct ? &room->cache : NULL, features, entry, next)) {
            tags |= next->tag;
            next->tag |= number;
            next++;
        }
    }
    chunk->binned = (uint32_t)(next - room->items);
    chunk->occludes = (tags & TRP_ITEM_OCCLUDES) != 0;
}

static inline uint32_t first_band(const trp_item *item) {
    return item->top / (uint32_t)TRP_BAND_ROWS;
}

static inline uint32_t last_band(const trp_item *item) {
    return (item->bottom - 1U) / TRP_BAND_ROWS;
}

// Sets where each band's items start, counting from 0, and returns where the last band's end.
static uint32_t count_by_band(const trp_item *items, uint32_t count, uint32_t bands, uint32_t *starts) {
    uint32_t ended[TRP_MOST_BANDS];
    memset(starts, 0, bands * sizeof *starts);
    memset(ended, 0, bands * sizeof *ended);
    for (uint32_t i = 0; i < count; i++) {
        starts[first_band(&items[i])]++;
        ended[last_band(&items[i])]++;
    }
    uint32_t total = 0;
    for (uint32_t band = 0, present = 0; band < bands; band++) {
        present += starts[band];
        starts[band] = total;
        total += present;
        present -= ended[band];
    }
    return total;
}

static void deal(const trp_item *items, uint32_t count, uint32_t *next, trp_item *bins) {
    for (uint32_t i = 0; i < count; i++) {
        const trp_item item = items[i];
        const uint32_t first = first_band(&item);
        const uint32_t last = last_band(&item);
        // Whether these two are one band is not predictable, and does not matter.
        const uint32_t top = next[first];
        const uint32_t bottom = next[last];
        bins[top] = item;
        bins[bottom] = item;
        next[first] = top + 1;
        next[last] = bottom + 1;
        for (uint32_t band = first + 1; band < last; band++) {
            bins[next[band]++] = item;
        }
    }
}

void TRP_KERNEL(bin)(trp_bins *bins, uint32_t index, void *scratch) {
    workspace *room = scratch;
    trp_chunk *chunk = &bins->chunks[index];
    const binner with = binner_of(chunk->batch);
    const trp_features features = chunk->batch->features;
    const trp_features plain = features & (TRP_FEATURE_LAYERED | TRP_FEATURE_TRANSFORMED);
    if ((features & (TRP_FEATURES_POSED | TRP_FEATURES_CUT)) != 0) {
        find_items(&with, features, chunk, room);
    } else {
        plain == 0 ? find_items(&with, 0, chunk, room) : find_items(&with, plain, chunk, room);
    }
    uint32_t next[TRP_MOST_BANDS];
    const uint32_t bands = bins->band_count;
    const uint32_t total = count_by_band(room->items, chunk->binned, bands, next);
    const uint64_t first = atomic_fetch_add(&bins->claimed, total);
    if (first + total > bins->capacity) {
        return;
    }
    uint32_t *starts = trp_bin_starts(bins, index);
    for (uint32_t band = 0; band < bands; band++) {
        starts[band] = next[band] += (uint32_t)first;
    }
    starts[bands] = (uint32_t)first + total;
    // Claiming lines from other cores is quicker in one sweep than in the scattered order of dealing.
    memset(bins->items + first, 0, total * sizeof *bins->items);
    deal(room->items, chunk->binned, next, bins->items);
}
