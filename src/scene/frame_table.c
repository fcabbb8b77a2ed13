#include "scene/frame_table.h"

#include "sheet/frames.h"
#include <math.h>
#include <string.h>

static const trp_gpu_frame EMPTY = {.unit = 1, .size = {1, 1}};

static void mark_changed(trp_frame_table *table, size_t first, size_t end) {
    table->changed_first = table->changed_end > 0 ? TRP_MIN(table->changed_first, first) : first;
    table->changed_end = TRP_MAX(table->changed_end, end);
    table->version++;
}

static void write_frame(trp_frame_table *table, size_t index, const trp_gpu_frame *frame) {
    const void *old = &table->frames.items[index];
    if (memcmp(old, (const void *)frame, sizeof *frame) != 0) {
        table->frames.items[index] = *frame;
        mark_changed(table, index, index + 1);
    }
}

static uint32_t run_class(uint32_t count) {
    uint32_t power = 0;
    while (1U << power < count) {
        power++;
    }
    return power;
}

trp_result trp_frame_table_take_run(trp_frame_table *table, uint32_t count, uint32_t *first) {
    uint32_t *free_run = &table->free_runs[run_class(count)];
    if (*free_run != 0) {
        *first = *free_run;
        *free_run = table->frames.items[*first].start;
        table->frames.items[*first].start = 0;
        return TRP_OK;
    }
    const size_t start = table->frames.count;
    const size_t end = start + (1U << run_class(count));
    if (end > INT32_MAX / TRP_FRAME_TEXELS) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the scene uses more frames than a shader can index");
    }
    TRP_TRY(TRP_RESERVE(&table->cache->options.allocator, table->frames, end));
    TRP_TRY(TRP_RESERVE(&table->cache->options.allocator, table->crops, end));
    TRP_TRY(TRP_RESERVE(&table->cache->options.allocator, table->extents, end));
    for (size_t i = start; i < end; i++) {
        table->frames.items[i] = EMPTY;
        table->crops.items[i] = NULL;
        table->extents.items[i] = (trp_extent){0};
    }
    table->frames.count = table->crops.count = table->extents.count = end;
    mark_changed(table, start, end);
    *first = (uint32_t)start;
    return TRP_OK;
}

void trp_frame_table_give_back_run(trp_frame_table *table, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        trp_frame_table_empty(table, first + i);
        table->extents.items[first + i] = (trp_extent){0};
    }
    uint32_t *free_run = &table->free_runs[run_class(count)];
    table->frames.items[first].start = *free_run;
    *free_run = first;
}

trp_result trp_frame_table_init(trp_frame_table *table, trp_cache *cache) {
    *table = (trp_frame_table){.cache = cache};
    uint32_t empty = 0;
    return trp_frame_table_take_run(table, 1, &empty);
}

void trp_frame_table_free(trp_frame_table *table) {
    const trp_allocator *allocator = &table->cache->options.allocator;
    trp_free(allocator, table->frames.items);
    trp_free(allocator, table->crops.items);
    trp_free(allocator, table->extents.items);
    trp_free(allocator, table->pages.items);
}

static void set_page(trp_gpu_frame *frame, size_t page) {
    frame->page = (uint32_t)page;
    frame->slot = (uint8_t)(page % TRP_MOST_PAGE_SLOTS);
}

// Room for one more page is reserved.
static size_t use_page(trp_frame_table *table, const trp_page *page) {
    size_t index = 0;
    while (index < table->pages.count && table->pages.items[index].page != page) {
        index++;
    }
    if (index == table->pages.count) {
        table->pages.items[table->pages.count++] = (trp_page_use){.page = page};
    }
    table->pages.items[index].frames++;
    return index;
}

// The last page fills the gap, since the fewer slots a batch spans, the cheaper its shader.
static void leave_page(trp_frame_table *table, size_t index) {
    if (--table->pages.items[index].frames > 0) {
        return;
    }
    const size_t last = --table->pages.count;
    table->pages.items[index] = table->pages.items[last];
    for (size_t i = 0; index != last && i < table->frames.count; i++) {
        if (table->frames.items[i].page == last) {
            set_page(&table->frames.items[i], index);
            mark_changed(table, i, i + 1);
        }
    }
}

static void replace(trp_frame_table *table, uint32_t index, const trp_gpu_frame *frame, trp_crop *crop) {
    trp_crop *old_crop = table->crops.items[index];
    const size_t old_page = table->frames.items[index].page;
    table->crops.items[index] = crop;
    write_frame(table, index, frame);
    if (old_crop != NULL) {
        leave_page(table, old_page);
        trp_crop_release(table->cache, old_crop);
    }
}

void trp_frame_table_empty(trp_frame_table *table, uint32_t index) {
    trp_gpu_frame empty = EMPTY;
    empty.start = table->frames.items[index].start;
    replace(table, index, &empty, NULL);
}

// The quad covers only the crop's visible texels.
static void trim_quad(const trp_frame_desc *frame, const trp_crop *crop, trp_gpu_frame *gpu) {
    const trp_rect rect = crop->rect;
    const trp_rect seen = crop->visible;
    // Left, top, right and bottom. Turning a frame clockwise moves each side on by one.
    const int32_t stored_margins[4] = {seen.x - rect.x, seen.y - rect.y, rect.x + rect.width - seen.x - seen.width,
                                       rect.y + rect.height - seen.y - seen.height};
    int32_t margins[4];
    for (uint32_t side = 0; side < 4; side++) {
        margins[side] = stored_margins[(side + frame->turn) % 4];
        gpu->spare |= (uint8_t)((margins[side] > 0 ? TRP_SPARE_LEFT : 0) << side);
    }
    const trp_rect place = crop->entry->region->spot.rect;
    const bool from_right = frame->turn == TRP_TURN_90 || frame->turn == TRP_TURN_180;
    const bool from_bottom = frame->turn == TRP_TURN_180 || frame->turn == TRP_TURN_270;
    gpu->page_x = (uint16_t)(place.x + seen.x + (from_right ? seen.width - 1 : 0));
    gpu->page_y = (uint16_t)(place.y + seen.y + (from_bottom ? seen.height - 1 : 0));
    const trp_page *page = crop->entry->region->page;
    gpu->spare |= page->foreign;
    if ((page->foreign & TRP_FOREIGN_FLIPPED) != 0) {
        gpu->page_y = (uint16_t)(page->shelves.size.height - 1 - gpu->page_y);
    }
    const trp_size upright = trp_turned_size(seen, frame->turn);
    gpu->width = (uint16_t)upright.width;
    gpu->height = (uint16_t)upright.height;
    gpu->corner = (trp_vec2){(float)(frame->trim.x + margins[0]) - frame->pivot.x * gpu->size.x,
                             (float)(frame->trim.y + margins[1]) - frame->pivot.y * gpu->size.y};
}

trp_result trp_frame_table_fill(trp_frame_table *table, uint32_t index, trp_entry *entry, const trp_frame_desc *frame,
                                uint32_t start, float unit) {
    trp_crop *crop = NULL;
    TRP_TRY(TRP_RESERVE(&table->cache->options.allocator, table->pages, table->pages.count + 1));
    TRP_TRY(trp_crop_acquire(table->cache, entry, frame->rect, &crop));
    trp_gpu_frame gpu = {
        .turn = (uint8_t)frame->turn,
        .top_mip = crop->top_mip,
        .start = start,
        .unit = unit,
        .size = {(float)frame->size.width, (float)frame->size.height},
        .pivot = frame->pivot,
    };
    if (crop->visible.width > 0) {
        trim_quad(frame, crop, &gpu);
    }
    set_page(&gpu, use_page(table, entry->region->page));
    replace(table, index, &gpu, crop);
    return TRP_OK;
}

void trp_frame_table_measure(trp_frame_table *table, uint32_t first, uint32_t count) {
    const trp_extent old = table->extents.items[first];
    trp_extent extent = old;
    for (uint32_t i = 0; i < count; i++) {
        extent = trp_extent_with(extent, &table->frames.items[first + i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        table->extents.items[first + i] = extent;
    }
    table->extent_version += old.pivot > 0 && (extent.radius > old.radius || extent.diagonal > old.diagonal ||
                                               extent.pivot > old.pivot || extent.texel > old.texel);
    table->largest_radius = fmaxf(table->largest_radius, extent.radius);
}

bool trp_frame_table_uses(const trp_frame_table *table, const trp_page *page) {
    bool uses = false;
    for (size_t i = 0; page != NULL && i < table->pages.count; i++) {
        uses |= table->pages.items[i].page == page;
    }
    return uses;
}
