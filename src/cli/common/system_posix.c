#include "common/system.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

// Otherwise the next file that a driver opens would get the number, and what is printed. Writes still fail.
static void occupy_closed_streams(void) {
    int file = open("/dev/null", O_RDONLY);
    while (file >= 0 && file <= STDERR_FILENO) {
        file = open("/dev/null", O_RDONLY);
    }
    if (file >= 0) {
        close(file);
    }
}

void prepare_streams(void) {
    occupy_closed_streams();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // Text is escaped a character at a time, and the lines of commands that run side by side should not mingle.
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

double now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void sleep_seconds(double seconds) {
    nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
}

void lock_mutex(mutex *lock) {
    pthread_mutex_lock(lock);
}

void unlock_mutex(mutex *lock) {
    pthread_mutex_unlock(lock);
}

uint32_t core_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

static void *run_thread(void *argument) {
    const thread *started = argument;
    started->run(started->context);
    return NULL;
}

bool start_thread(thread *started, void (*run)(void *context), void *context) {
    *started = (thread){.run = run, .context = context};
    return pthread_create(&started->handle, NULL, run_thread, started) == 0;
}

void join_thread(thread *started) {
    pthread_join(started->handle, NULL);
}

bool is_absolute_path(const char *path) {
    return path[0] == '/';
}

static file_kind kind_of(mode_t mode) {
    return S_ISREG(mode) ? KIND_PLAIN : S_ISDIR(mode) ? KIND_FOLDER : S_ISFIFO(mode) ? KIND_PIPE : KIND_DEVICE;
}

file_status status_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (file_status){KIND_ABSENT};
    }
    const uint64_t changed = (uint64_t)status.st_ctim.tv_sec * 1000000000 + (uint64_t)status.st_ctim.tv_nsec;
    return (file_status){kind_of(status.st_mode), (uint64_t)status.st_dev, status.st_ino, (uint64_t)status.st_size,
                         changed};
}

bool read_link(const char *path, char link[PATH_ROOM]) {
    const ssize_t length = readlink(path, link, PATH_ROOM - 1);
    if (length >= 0) {
        link[length] = '\0';
    }
    return length >= 0;
}

FILE *open_pipe(const char *path) {
    const int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file < 0) {
        return NULL;
    }
    fcntl(file, F_SETFL, O_RDONLY);
    FILE *stream = fdopen(file, "rb");
    if (stream == NULL) {
        close(file);
    }
    return stream;
}

bool can_write_in(const char *folder) {
    return access(folder, W_OK) == 0;
}

bool make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool make_unique_folder(char *path) {
    return mkdtemp(path) != NULL;
}

bool remove_folder(const char *path) {
    return rmdir(path) == 0;
}

bool replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void copy_permissions(const char *from, const char *to) {
    struct stat status;
    if (stat(from, &status) == 0) {
        (void)chmod(to, status.st_mode & 0777);
    }
}
