// Everything that the library asks of the operating system: os_posix*.c, for Linux and macOS, and os_windows*.c.
// Paths are UTF-8 on every system.
#ifndef TRP_OS_H
#define TRP_OS_H

#include <string.h>
#include <troupe/base.h>

#ifdef _WIN32

// Each holds an object of Windows', whose header would bring thousands of macros into every file.
typedef struct trp_mutex {
    void *opaque;
} trp_mutex;
typedef struct trp_condition {
    void *opaque;
} trp_condition;
typedef void *trp_thread_handle;
typedef struct trp_locale {
    int threading; ///< 0 if nothing was changed.
    char name[128];
} trp_locale;

// clang-format off
#define TRP_MUTEX_INITIALIZER {NULL}
// clang-format on

#else

#include <pthread.h>

typedef pthread_mutex_t trp_mutex;
typedef pthread_cond_t trp_condition;
typedef pthread_t trp_thread_handle;
typedef struct trp_locale {
    void *previous, *plain;
} trp_locale;

#define TRP_MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER

#endif

/// The one of three values that is for this system, such as a shared library's name.
#if defined(_WIN32)
#define TRP_OS_CHOOSE(other, macos, windows) windows
#elif defined(__APPLE__)
#define TRP_OS_CHOOSE(other, macos, windows) macos
#else
#define TRP_OS_CHOOSE(other, macos, windows) other
#endif

/// Whether paths have drive letters, shares and backslashes. Setting it tries those rules on another system.
#ifndef TRP_OS_WINDOWS_PATHS
#define TRP_OS_WINDOWS_PATHS TRP_OS_CHOOSE(false, false, true)
#endif

typedef enum trp_priority {
    TRP_PRIORITY_BACKGROUND, ///< It yields to the threads that draw.
    TRP_PRIORITY_FRAME,      ///< A frame waits for it.
} trp_priority;

typedef struct trp_thread {
    trp_thread_handle handle;
    trp_priority priority;
    void (*run)(void *context);
    void *context;
} trp_thread;

typedef void (*trp_function)(void);

/// Seconds on a clock that never goes back. Exported for the window library.
TRP_API double trp_os_seconds(void);

/// Whether a file descriptor has something to read, waiting for that until trp_os_seconds() reaches `deadline`. A
/// negative one never has. May return early, and on Windows does so at once. Exported for the window library.
TRP_API bool trp_os_wait_for_input(int descriptor, double deadline);

/// The cores that the process may run on.
uint32_t trp_os_core_count(void);

/// Asks that a large block be mapped in huge pages, where the system has them and waits to be asked.
void trp_os_prefer_huge_pages(void *block, size_t bytes);

void trp_mutex_init(trp_mutex *mutex);
void trp_mutex_destroy(trp_mutex *mutex);
void trp_mutex_lock(trp_mutex *mutex);
void trp_mutex_unlock(trp_mutex *mutex);

void trp_condition_init(trp_condition *condition);
void trp_condition_destroy(trp_condition *condition);
void trp_condition_wake_all(trp_condition *condition);
/// Waits until woken, or until trp_os_seconds() reaches `deadline`, which may be INFINITY. May return early.
void trp_condition_wait(trp_condition *condition, trp_mutex *mutex, double deadline);

/// `thread` must stay in place until it is joined.
trp_result trp_thread_start(trp_thread *thread, trp_priority priority, void (*run)(void *context), void *context);
void trp_thread_join(trp_thread *thread);

/// Loads a shared library for the life of the process, since drivers do not survive unloading. Null on failure, with
/// the message set.
void *trp_os_open_library(const char *name);
/// A library that the process has loaded already, which then stays loaded; otherwise null. This and the next are
/// exported for the window library.
TRP_API void *trp_os_find_library(const char *name);
TRP_API trp_function trp_os_find_function(void *library, const char *name);
/// How many libraries the process has ever loaded, or 0 where the system does not say.
uint64_t trp_os_library_loads(void);

/// Sets the function pointer at `member`, of whatever type, to a library's function or to null. False for null.
static inline bool trp_os_load_function(void *library, const char *name, void *member) {
    const trp_function function = trp_os_find_function(library, name);
    memcpy(member, &function, sizeof function);
    return function != NULL;
}

/// Makes the C library read and print numbers with a decimal point on this thread, until the locale is restored.
trp_locale trp_os_use_plain_locale(void);
void trp_os_restore_locale(const trp_locale *locale);

/// The working directory, with forward slashes, which the caller frees.
trp_result trp_os_working_folder(const trp_allocator *allocator, char **path);

/// Passes a file's bytes to `take`, piece by piece, unless it is longer than `most`. Messages leave the path out.
trp_result trp_os_read_file(const char *path, size_t most,
                            trp_result (*take)(void *context, const void *data, size_t size), void *context);

/// Replaces a file so that it appears whole or not at all. Messages leave the path out.
trp_result trp_os_write_file(const trp_allocator *allocator, const char *path, trp_bytes content);

enum { TRP_PATH_SIZE = 4096 };

/// Whether the last part of `path` is a link to something that exists, and if so that thing's absolute path.
bool trp_os_follow_link(const char *path, char target[TRP_PATH_SIZE]);

bool trp_os_is_folder(const char *path);

/// Calls `visit` with each name in a folder until it returns false. A folder that cannot be read has no names.
void trp_os_list_folder(const char *path, bool (*visit)(void *context, const char *name), void *context);

#endif
