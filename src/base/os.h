// Everything that the library asks of the operating system.
#ifndef TRP_OS_H
#define TRP_OS_H

#include <pthread.h>
#include <troupe/base.h>

typedef pthread_mutex_t trp_mutex;
typedef pthread_cond_t trp_condition;
#define TRP_MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER

typedef struct trp_thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
} trp_thread;

typedef void (*trp_function)(void);

/// Seconds on a clock that never goes back. Exported for the window library.
TRP_API double trp_os_seconds(void);

uint32_t trp_os_core_count(void);

void trp_mutex_init(trp_mutex *mutex);
void trp_mutex_destroy(trp_mutex *mutex);
void trp_mutex_lock(trp_mutex *mutex);
void trp_mutex_unlock(trp_mutex *mutex);

void trp_condition_init(trp_condition *condition);
void trp_condition_destroy(trp_condition *condition);
void trp_condition_wake_all(trp_condition *condition);
/// Waits until woken, or until trp_os_seconds() reaches `deadline`, which may be INFINITY. May return early.
void trp_condition_wait(trp_condition *condition, trp_mutex *mutex, double deadline);

/// Starts a thread that yields to the ones that draw. `thread` must stay in place until it is joined.
trp_result trp_thread_start(trp_thread *thread, void (*run)(void *context), void *context);
void trp_thread_join(trp_thread *thread);

/// Loads a shared library for the life of the process, since drivers do not survive unloading. Null on failure, with
/// the message set.
void *trp_os_open_library(const char *name);
trp_function trp_os_find_function(void *library, const char *name);

/// The working directory, which the caller frees.
trp_result trp_os_working_folder(const trp_allocator *allocator, char **path);

/// Passes a file's bytes to `take`, piece by piece, unless it is longer than `most`. Messages leave the path out.
trp_result trp_os_read_file(const char *path, size_t most,
                            trp_result (*take)(void *context, const void *data, size_t size), void *context);

/// Replaces a file so that it appears whole or not at all. Messages leave the path out.
trp_result trp_os_write_file(const trp_allocator *allocator, const char *path, trp_bytes content);

/// Calls `visit` with each name in a folder until it returns false. A folder that cannot be read has no names.
void trp_os_list_folder(const char *path, bool (*visit)(void *context, const char *name), void *context);

#endif
