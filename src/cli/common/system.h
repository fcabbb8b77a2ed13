// Everything that the command asks of the operating system: *_posix.c, for Linux and macOS, and *_windows.c.
// Paths are UTF-8. A call that changes something sets errno when it returns false.
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// clang-format off
#ifdef _WIN32
typedef struct mutex { void *opaque; } mutex;
#define MUTEX_INITIALIZER {NULL}
typedef void *thread_handle;
#define SLASHES "/\\"
#else
#include <pthread.h>
typedef pthread_mutex_t mutex;
#define MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
typedef pthread_t thread_handle;
#define SLASHES "/"
#endif
// clang-format on

enum { PATH_ROOM = 4096 };

typedef struct thread {
    thread_handle handle;
    void (*run)(void *context);
    void *context;
} thread;

typedef enum file_kind { KIND_ABSENT, KIND_PLAIN, KIND_FOLDER, KIND_PIPE, KIND_DEVICE } file_kind;

/// All zero for a file that is not there.
typedef struct file_status {
    file_kind kind;
    uint64_t volume, index;
    uint64_t size;
    uint64_t changed; ///< Unlike the time of modification, this cannot be put back by whatever copies a file in.
} file_status;

/// Makes stdout carry bytes as they are, and makes a write that fails say so and not end the program.
void prepare_streams(void);

bool is_terminal(FILE *stream);

/// Seconds on a clock that never goes back.
double now_seconds(void);
void sleep_seconds(double seconds);

void lock_mutex(mutex *lock);
void unlock_mutex(mutex *lock);

uint32_t core_count(void);

/// `started` must stay in place until it is joined.
bool start_thread(thread *started, void (*run)(void *context), void *context);
void join_thread(thread *started);

bool is_absolute_path(const char *path);

/// Follows symbolic links.
file_status status_of(const char *path);

/// Whether `path` is a symbolic link, and if so what it says. Never on Windows, where saving replaces a link.
bool read_link(const char *path, char link[PATH_ROOM]);

/// Opens a pipe for reading, without waiting for a writer. Null on failure.
FILE *open_pipe(const char *path);

bool can_write_in(const char *folder);
bool make_folder(const char *path);
/// Makes a folder whose name no other has, by changing the XXXXXX at the end of `path`.
bool make_unique_folder(char *path);
bool remove_folder(const char *path);

/// Moves a file, in one step, over any that is at `to`.
bool replace_file(const char *from, const char *to);

/// Does nothing where there are none to keep.
void copy_permissions(const char *from, const char *to);

/// What follows the last slash.
static inline const char *base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && strchr(SLASHES, name[-1]) == NULL) {
        name--;
    }
    return name;
}

/// Whether both are there, and are one file.
static inline bool is_same_file(file_status first, file_status second) {
    return first.kind != KIND_ABSENT && first.kind == second.kind && first.volume == second.volume &&
           first.index == second.index;
}

#endif
