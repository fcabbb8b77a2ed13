// One image, read and decoded off the frame.
#ifndef TRP_IMAGE_LOAD_H
#define TRP_IMAGE_LOAD_H

#include "base/arena.h"
#include "image/bitmap.h"
#include "image/load_queue.h"

typedef struct trp_load {
    trp_task task;
    void *owner; ///< The asker's. No worker touches it.
    trp_arena arena;
    trp_image_desc desc;
    trp_file file; ///< Until it is decoded.
    trp_bitmap bitmap;
} trp_load;

/// Starts loading a checked description, whose URL is resolved. It comes back from trp_load_queue_take().
trp_result trp_load_start(trp_load_queue *queue, const trp_image_desc *desc, void *owner, trp_load **load);

static inline trp_load *trp_load_of(trp_task *task) {
    return TRP_OWNER(task, trp_load, task);
}

void trp_load_free(trp_load *load);

#endif
