#include "base/workers.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/list.h"
#include "base/memory.h"
#include "base/os.h"
#include <math.h>
#include <stdatomic.h>

// Waking a thread can take this long, so one that expects work spins for as long before it sleeps.
static const double SPIN_SECONDS = 100e-6;

/// A worker, and the tasks that it takes first. They are the same from one run to the next, so that what they touch
/// stays in its core's cache.
typedef struct worker_state {
    trp_workers *workers;
    trp_thread thread;
    bool is_helping;
    atomic_uint next;
    uint32_t end;
    char padding[TRP_CACHE_LINE]; ///< Keeps two from sharing a line.
} worker_state;

struct trp_workers {
    trp_allocator allocator;
    trp_jobs jobs;
    uint32_t count;
    trp_link link;    ///< In `living`.
    uintptr_t ticket; ///< What its jobs hold in place of its address, since they may outlive it.

    trp_mutex mutex;
    trp_condition begun, left;
    bool is_open, is_closing;
    uint32_t jobs_out;   ///< Those that the host has not begun.
    atomic_uint helping; ///< These two change only under the mutex, and are spun on without it.
    atomic_uint runs;

    trp_task task;
    void *context;
    uint32_t last_started; ///< Workers from 1 to this have threads. Worker 0 is the caller.
    worker_state each[];
};

static trp_mutex living_mutex = TRP_MUTEX_INITIALIZER;
static trp_list living;
static uintptr_t tickets_given;

static void take_tasks(trp_workers *workers, uint32_t worker) {
    for (uint32_t turn = 0; turn < workers->count; turn++) {
        worker_state *owner = &workers->each[(worker + turn) % workers->count];
        for (uint32_t index; owner->next < owner->end && (index = atomic_fetch_add(&owner->next, 1)) < owner->end;) {
            workers->task(workers->context, index, worker);
        }
    }
}

// Called with the mutex held, which it lets go of meanwhile.
static void help(trp_workers *workers, uint32_t worker) {
    if (!workers->is_open) {
        return;
    }
    workers->each[worker].is_helping = true;
    workers->helping++;
    trp_mutex_unlock(&workers->mutex);
    take_tasks(workers, worker);
    trp_mutex_lock(&workers->mutex);
    workers->each[worker].is_helping = false;
    workers->helping--;
    trp_condition_wake_all(&workers->left);
}

// Waits, with the mutex held before and after, for a value to change. May return early.
static void await_change(trp_workers *workers, const atomic_uint *value, trp_condition *changed) {
    const unsigned before = *value;
    trp_mutex_unlock(&workers->mutex);
    for (const double until = trp_os_seconds() + SPIN_SECONDS; *value == before && trp_os_seconds() < until;) {
        TRP_PAUSE();
    }
    trp_mutex_lock(&workers->mutex);
    if (*value == before) {
        trp_condition_wait(changed, &workers->mutex, INFINITY);
    }
}

static void serve(void *context) {
    const worker_state *own = context;
    trp_workers *workers = own->workers;
    trp_mutex_lock(&workers->mutex);
    for (unsigned seen = 0; !workers->is_closing;) {
        if (seen == workers->runs) {
            await_change(workers, &workers->runs, &workers->begun);
        } else {
            seen = workers->runs;
            help(workers, (uint32_t)(own - workers->each));
        }
    }
    trp_mutex_unlock(&workers->mutex);
}

static void run_job(void *ticket) {
    trp_mutex_lock(&living_mutex);
    trp_link *link = living.first;
    while (link != NULL && TRP_OWNER(link, trp_workers, link)->ticket != (uintptr_t)ticket) {
        link = link->next;
    }
    if (link == NULL) {
        trp_mutex_unlock(&living_mutex);
        return;
    }
    trp_workers *workers = TRP_OWNER(link, trp_workers, link);
    trp_mutex_lock(&workers->mutex);
    trp_mutex_unlock(&living_mutex);
    workers->jobs_out--;
    uint32_t worker = 1;
    while (worker < workers->count && workers->each[worker].is_helping) {
        worker++;
    }
    if (worker < workers->count) {
        help(workers, worker);
    }
    trp_mutex_unlock(&workers->mutex);
}

trp_result trp_workers_create(const trp_allocator *allocator, trp_jobs jobs, uint32_t count, trp_workers **workers) {
    trp_workers *made = trp_allocate_zeroed(allocator, 1, sizeof *made + count * sizeof *made->each);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->allocator = *allocator;
    made->jobs = jobs;
    made->count = count;
    trp_mutex_init(&made->mutex);
    trp_condition_init(&made->begun);
    trp_condition_init(&made->left);
    trp_mutex_lock(&living_mutex);
    made->ticket = ++tickets_given;
    trp_list_append(&living, &made->link);
    trp_mutex_unlock(&living_mutex);
    for (; jobs.submit == NULL && made->last_started + 1 < count; made->last_started++) {
        worker_state *next = &made->each[made->last_started + 1];
        next->workers = made;
        if (trp_thread_start(&next->thread, TRP_PRIORITY_FRAME, serve, next) != TRP_OK) {
            trp_workers_destroy(made);
            return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "cannot start a thread to draw on; set threads below %u", count);
        }
    }
    *workers = made;
    return TRP_OK;
}

void trp_workers_destroy(trp_workers *workers) {
    if (workers == NULL) {
        return;
    }
    trp_mutex_lock(&living_mutex);
    trp_list_remove(&living, &workers->link);
    trp_mutex_unlock(&living_mutex);
    // This also waits for a job that found it just before.
    trp_mutex_lock(&workers->mutex);
    workers->is_closing = true;
    workers->runs++;
    trp_condition_wake_all(&workers->begun);
    trp_mutex_unlock(&workers->mutex);
    for (uint32_t i = 1; i <= workers->last_started; i++) {
        trp_thread_join(&workers->each[i].thread);
    }
    trp_condition_destroy(&workers->left);
    trp_condition_destroy(&workers->begun);
    trp_mutex_destroy(&workers->mutex);
    const trp_allocator allocator = workers->allocator;
    trp_free(&allocator, workers);
}

static void call_helpers(trp_workers *workers, uint32_t wanted) {
    trp_mutex_lock(&workers->mutex);
    workers->is_open = true;
    workers->runs++;
    const uint32_t jobs = workers->jobs.submit != NULL ? wanted - TRP_MIN(workers->jobs_out, wanted) : 0;
    workers->jobs_out += jobs;
    trp_mutex_unlock(&workers->mutex);
    trp_condition_wake_all(&workers->begun);
    for (uint32_t i = 0; i < jobs; i++) {
        workers->jobs.submit(workers->jobs.context, run_job, (void *)workers->ticket); // NOLINT(*-no-int-to-ptr)
    }
}

void trp_workers_run(trp_workers *workers, uint32_t count, trp_task task, void *context) {
    workers->task = task;
    workers->context = context;
    for (uint32_t i = 0, first = 0; i < workers->count; first = workers->each[i++].end) {
        workers->each[i].next = first;
        workers->each[i].end = (uint32_t)(((uint64_t)count * (i + 1) + workers->count - 1) / workers->count);
    }
    if (TRP_MIN(count, workers->count) > 1) {
        call_helpers(workers, TRP_MIN(count, workers->count) - 1);
    }
    take_tasks(workers, 0);
    trp_mutex_lock(&workers->mutex);
    workers->is_open = false;
    while (workers->helping > 0) {
        await_change(workers, &workers->helping, &workers->left);
    }
    trp_mutex_unlock(&workers->mutex);
}
