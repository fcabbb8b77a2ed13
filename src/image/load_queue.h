// Reading and decoding off the frame. Only the renderer's thread makes these calls.
#ifndef TRP_LOAD_QUEUE_H
#define TRP_LOAD_QUEUE_H

#include "base/arena.h"
#include "base/error.h"
#include "base/list.h"
#include "base/os.h"
#include "image/bitmap.h"
#include <stdatomic.h>

typedef struct trp_load_queue trp_load_queue;

typedef struct trp_load {
    trp_link link; ///< The queue's until the load is taken, then the taker's.
    trp_load_queue *queue;
    void *owner; ///< The asker's. No worker touches it.
    trp_arena arena;
    trp_image_desc desc;
    trp_file file; ///< Until it is decoded.
    atomic_bool abandoned;
    trp_result result;
    trp_bitmap bitmap;
    char message[TRP_MESSAGE_SIZE];
} trp_load;

enum { TRP_MOST_WORKERS = 4 };

struct trp_load_queue {
    const trp_read_options *options;
    size_t gpu_budget; ///< 0 for none.
    trp_loading mode;
    trp_jobs jobs;
    trp_thread workers[TRP_MOST_WORKERS];
    uint32_t worker_count;

    trp_mutex mutex; ///< Guards the rest.
    trp_condition changed;
    trp_list waiting, finished;
    size_t running;
    bool closing;
};

/// `options` is filled in, and outlives the queue.
void trp_load_queue_init(trp_load_queue *queue, const trp_read_options *options, const trp_renderer_desc *desc);

/// Waits for the loads that are running, and drops all that were not taken.
void trp_load_queue_destroy(trp_load_queue *queue);

/// Starts loading a checked description, whose URL is resolved.
trp_result trp_load_queue_start(trp_load_queue *queue, const trp_image_desc *desc, void *owner, trp_load **load);

/// Gives up a load that was not taken. It never comes back.
void trp_load_queue_abandon(trp_load *load);

/// The next finished load, which the caller frees, or null. With no threads, this is when it runs.
trp_load *trp_load_queue_take(trp_load_queue *queue);

/// Blocks until there may be a load to take, or until `deadline` on trp_os_seconds().
void trp_load_queue_await(trp_load_queue *queue, double deadline);

void trp_load_free(trp_load *load);

#endif
