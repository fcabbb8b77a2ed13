// Loading off the frame: on worker threads, in the host's jobs, or inline. Only the renderer's thread makes these
// calls.
#ifndef TRP_LOAD_QUEUE_H
#define TRP_LOAD_QUEUE_H

#include "base/error.h"
#include "base/list.h"
#include "base/os.h"
#include <stdatomic.h>
#include <troupe/renderer.h>

typedef struct trp_load_queue trp_load_queue;

/// Part of a load of any kind. Its asker zeroes it, and sets the first three fields.
typedef struct trp_task {
    trp_result (*perform)(struct trp_task *task);
    void (*discard)(struct trp_task *task); ///< Frees the load, on any thread.
    bool is_awaited;                        ///< It comes back by trp_load_queue_finish(), not trp_load_queue_take().
    trp_link link;                          ///< The queue's until the task is taken, then the taker's.
    trp_load_queue *queue;
    atomic_bool abandoned;
    bool done; ///< Under the queue's mutex.
    trp_result result;
    char message[TRP_MESSAGE_SIZE];
} trp_task;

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

/// Makes sure that a task can be submitted. A long one gets a second worker, so that images do not wait behind it.
trp_result trp_load_queue_prepare(trp_load_queue *queue, bool is_long);
void trp_load_queue_submit(trp_load_queue *queue, trp_task *task);

/// Gives up a task that was not taken, without waiting for it. The queue discards it.
void trp_load_queue_abandon(trp_task *task);

/// The next finished task, which the caller frees, or null. With no threads, this is when it runs.
trp_task *trp_load_queue_take(trp_load_queue *queue);

/// Blocks until there may be a task to take, or until `deadline` on trp_os_seconds().
void trp_load_queue_await(trp_load_queue *queue, double deadline);

/// Blocks until an awaited task is done or `deadline` has passed, and returns whether it is done. With no threads it
/// runs now, after those before it.
bool trp_load_queue_finish(trp_task *task, double deadline);

#endif
