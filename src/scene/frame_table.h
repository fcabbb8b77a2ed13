// A scene's frames as the shader reads them, and the pages that they lie on.
// Actors hold indices into this table and never page coordinates, so the atlas can move an image under them.
#ifndef TRP_FRAME_TABLE_H
#define TRP_FRAME_TABLE_H

#include "cache/crops.h"
#include "geometry/quad.h"
#include <troupe/sheet.h>

enum {
    TRP_EMPTY_FRAME = 0,  ///< Draws nothing.
    TRP_RUN_CLASSES = 21, ///< Runs of frames come in powers of two, up to the longest clip.
};

typedef struct trp_page_use {
    const trp_page *page;
    size_t frames;
} trp_page_use;

typedef struct trp_frame_table {
    trp_cache *cache;
    TRP_ARRAY(trp_gpu_frame) frames;
    TRP_ARRAY(trp_crop *) crops;   ///< One per frame; null where it is empty.
    TRP_ARRAY(trp_extent) extents; ///< One per frame.
    float largest_radius;
    uint64_t extent_version; ///< Changes when a run that had an extent gets another.
    TRP_ARRAY(trp_page_use) pages;
    uint32_t free_runs[TRP_RUN_CLASSES]; ///< Lists through each run's `start`, ending in 0.
    size_t changed_first, changed_end;   ///< The frames that the device lacks.
    uint64_t version;                    ///< Changes with any frame.
} trp_frame_table;

trp_result trp_frame_table_init(trp_frame_table *table, trp_cache *cache);
void trp_frame_table_free(trp_frame_table *table);

/// Whether some frame is on a page, which may be null.
bool trp_frame_table_uses(const trp_frame_table *table, const trp_page *page);

/// Whether one of the table's frames is on a page, which may be null.
static inline bool trp_frame_is_on(const trp_frame_table *table, const trp_gpu_frame *frame, const trp_page *page) {
    return page != NULL && frame->page < table->pages.count && table->pages.items[frame->page].page == page;
}

/// A run of empty frames. Giving it back empties them again.
trp_result trp_frame_table_take_run(trp_frame_table *table, uint32_t count, uint32_t *first);
void trp_frame_table_give_back_run(trp_frame_table *table, uint32_t first, uint32_t count);

/// Points a frame of the table at a located frame in a ready entry. `start` and `unit` are trp_gpu_frame's.
trp_result trp_frame_table_fill(trp_frame_table *table, uint32_t index, trp_entry *entry, const trp_frame_desc *frame,
                                uint32_t start, float unit);

/// Makes a frame draw nothing. It keeps its start, so its run keeps its timing.
void trp_frame_table_empty(trp_frame_table *table, uint32_t index);

/// Gives a run that has been filled its extent.
void trp_frame_table_measure(trp_frame_table *table, uint32_t first, uint32_t count);

#endif
