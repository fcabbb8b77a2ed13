#include "image/load_queue.h"

#include "base/memory.h"
#include <math.h>
#include <stdio.h>

// Runs a task that is counted as running.
static void run(void *job) {
    trp_task *task = job;
    trp_load_queue *queue = task->queue;
    task->result = task->abandoned ? TRP_OK : task->perform(task);
    if (task->result != TRP_OK) {
        snprintf(task->message, sizeof task->message, "%s", trp_error_message());
    }
    trp_mutex_lock(&queue->mutex);
    task->done = true;
    if (task->abandoned) {
        trp_mutex_unlock(&queue->mutex);
        task->discard(task);
        trp_mutex_lock(&queue->mutex);
    } else if (!task->is_awaited) {
        trp_list_append(&queue->finished, &task->link);
    }
    queue->running--;
    trp_condition_wake_all(&queue->changed);
    trp_mutex_unlock(&queue->mutex);
}

static trp_task *pop(trp_list *list) {
    trp_link *first = list->first;
    if (first == NULL) {
        return NULL;
    }
    trp_list_remove(list, first);
    return TRP_OWNER(first, trp_task, link);
}

static void discard_first(trp_list *list) {
    trp_task *task = pop(list);
    task->discard(task);
}

// Called with the mutex held, which it lets go of meanwhile.
static bool run_next(trp_load_queue *queue) {
    trp_task *task = pop(&queue->waiting);
    if (task == NULL) {
        return false;
    }
    queue->running++;
    trp_mutex_unlock(&queue->mutex);
    run(task);
    trp_mutex_lock(&queue->mutex);
    return true;
}

static void work(void *context) {
    trp_load_queue *queue = context;
    trp_mutex_lock(&queue->mutex);
    while (!queue->closing) {
        if (!run_next(queue)) {
            trp_condition_wait(&queue->changed, &queue->mutex, INFINITY);
        }
    }
    trp_mutex_unlock(&queue->mutex);
}

static bool uses_host_jobs(const trp_load_queue *queue) {
    return queue->mode == TRP_LOADING_THREADS && queue->jobs.submit != NULL;
}

// Workers start with the first load, and leave one core to the frame.
trp_result trp_load_queue_prepare(trp_load_queue *queue, bool is_long) {
    const uint32_t least = is_long ? 2 : 1;
    if (queue->mode == TRP_LOADING_INLINE || uses_host_jobs(queue) || queue->worker_count >= least) {
        return TRP_OK;
    }
    const uint32_t spare_cores = trp_os_core_count() - 1;
    const uint32_t wanted = TRP_MAX(least, TRP_MIN(spare_cores, (uint32_t)TRP_MOST_WORKERS));
    for (; queue->worker_count < wanted; queue->worker_count++) {
        if (trp_thread_start(&queue->workers[queue->worker_count], TRP_PRIORITY_BACKGROUND, work, queue) != TRP_OK) {
            return queue->worker_count > 0 ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
        }
    }
    return TRP_OK;
}

void trp_load_queue_init(trp_load_queue *queue, const trp_read_options *options, const trp_renderer_desc *desc) {
    *queue = (trp_load_queue){options, desc->cache.gpu_budget, desc->loading, desc->jobs};
    trp_mutex_init(&queue->mutex);
    trp_condition_init(&queue->changed);
}

void trp_load_queue_destroy(trp_load_queue *queue) {
    trp_mutex_lock(&queue->mutex);
    queue->closing = true;
    trp_condition_wake_all(&queue->changed);
    while (queue->running > 0) {
        trp_condition_wait(&queue->changed, &queue->mutex, INFINITY);
    }
    trp_mutex_unlock(&queue->mutex);
    for (uint32_t i = 0; i < queue->worker_count; i++) {
        trp_thread_join(&queue->workers[i]);
    }
    while (queue->waiting.count + queue->finished.count > 0) {
        discard_first(queue->waiting.count > 0 ? &queue->waiting : &queue->finished);
    }
    trp_condition_destroy(&queue->changed);
    trp_mutex_destroy(&queue->mutex);
}

void trp_load_queue_submit(trp_load_queue *queue, trp_task *task) {
    task->queue = queue;
    trp_mutex_lock(&queue->mutex);
    if (uses_host_jobs(queue)) {
        queue->running++;
    } else {
        trp_list_append(&queue->waiting, &task->link);
        trp_condition_wake_all(&queue->changed);
    }
    trp_mutex_unlock(&queue->mutex);
    if (uses_host_jobs(queue)) {
        queue->jobs.submit(queue->jobs.context, run, task);
    }
}

// Frees abandoned loads from the front of a list, so that they do not pile up between frames.
static void drop_abandoned(trp_list *list) {
    while (list->first != NULL && TRP_OWNER(list->first, trp_task, link)->abandoned) {
        discard_first(list);
    }
}

void trp_load_queue_abandon(trp_task *task) {
    trp_load_queue *queue = task->queue;
    trp_mutex_lock(&queue->mutex);
    task->abandoned = true;
    const bool is_unlisted = task->is_awaited && task->done;
    drop_abandoned(&queue->waiting);
    drop_abandoned(&queue->finished);
    trp_mutex_unlock(&queue->mutex);
    if (is_unlisted) {
        task->discard(task);
    }
}

trp_task *trp_load_queue_take(trp_load_queue *queue) {
    trp_mutex_lock(&queue->mutex);
    do {
        drop_abandoned(&queue->finished);
    } while (queue->finished.count == 0 && queue->mode == TRP_LOADING_INLINE && run_next(queue));
    trp_task *task = pop(&queue->finished);
    trp_mutex_unlock(&queue->mutex);
    return task;
}

void trp_load_queue_await(trp_load_queue *queue, double deadline) {
    trp_mutex_lock(&queue->mutex);
    if (queue->finished.count == 0 && queue->mode != TRP_LOADING_INLINE) {
        trp_condition_wait(&queue->changed, &queue->mutex, deadline);
    }
    trp_mutex_unlock(&queue->mutex);
}

bool trp_load_queue_finish(trp_task *task, double deadline) {
    trp_load_queue *queue = task->queue;
    const bool is_inline = queue->mode == TRP_LOADING_INLINE;
    trp_mutex_lock(&queue->mutex);
    while (!task->done && (is_inline || trp_os_seconds() < deadline)) {
        if (is_inline) {
            run_next(queue);
        } else {
            trp_condition_wait(&queue->changed, &queue->mutex, deadline);
        }
    }
    const bool done = task->done;
    trp_mutex_unlock(&queue->mutex);
    return done;
}
