// A parallel-for, on threads of its own or on the host's.
#ifndef TRP_WORKERS_H
#define TRP_WORKERS_H

#include <troupe/renderer.h>

typedef struct trp_workers trp_workers;

/// `worker` is below the number of workers, and no two tasks that run at once have the same.
typedef void (*trp_task)(void *context, uint32_t index, uint32_t worker);

/// `count` includes the calling thread. The others are the host's if `jobs` is set, and are otherwise started here.
/// `allocator` is copied.
trp_result trp_workers_create(const trp_allocator *allocator, trp_jobs jobs, uint32_t count, trp_workers **workers);

/// Does not wait for jobs that the host has yet to run, which then do nothing. Accepts null.
void trp_workers_destroy(trp_workers *workers);

/// Runs `task` for each index below `count`, and returns when all have ended. The calling thread takes every task that
/// no other has begun, so a host that is slow to run its jobs delays nothing.
void trp_workers_run(trp_workers *workers, uint32_t count, trp_task task, void *context);

#endif
