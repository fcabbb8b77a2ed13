// Files and folders on POSIX.
#include "base/os.h"

#include "base/error.h"
#include "base/memory.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 15, TEMPORARY_TRIES = 1000 };

static trp_result fail_with_errno(trp_result result, const char *action) {
    char reason[256] = "";
    strerror_r(errno, reason, sizeof reason);
    return TRP_FAIL(result, "cannot %s: %s", action, reason);
}

trp_result trp_os_working_folder(const trp_allocator *allocator, char **path) {
    char folder[TRP_PATH_SIZE];
    if (getcwd(folder, sizeof folder) == NULL) {
        return fail_with_errno(TRP_ERROR_IO, "find the working directory");
    }
    *path = trp_duplicate_text(allocator, folder);
    return *path != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

static trp_result read_open_file(int file, size_t most, trp_result (*take)(void *, const void *, size_t),
                                 void *context) {
    struct stat status;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && (uint64_t)status.st_size > most) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "is %llu bytes, over the limit file_bytes of %zu",
                        (unsigned long long)status.st_size, most);
    }
    char piece[READ_SIZE];
    for (;;) {
        const ssize_t size = read(file, piece, sizeof piece);
        if (size == 0) {
            return TRP_OK;
        }
        if (size > 0) {
            TRP_TRY(take(context, piece, (size_t)size));
        } else if (errno != EINTR) {
            return fail_with_errno(TRP_ERROR_IO, "read");
        }
    }
}

trp_result trp_os_read_file(const char *path, size_t most,
                            trp_result (*take)(void *context, const void *data, size_t size), void *context) {
    // Opening a pipe that nobody writes to would block for ever.
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return fail_with_errno(errno == ENOENT || errno == ENOTDIR ? TRP_ERROR_NOT_FOUND : TRP_ERROR_IO, "open");
    }
    fcntl(file, F_SETFL, O_RDONLY);
    const trp_result result = read_open_file(file, most, take, context);
    close(file);
    return result;
}

static trp_result write_and_close(int file, trp_bytes content) {
    const char *next = content.data;
    for (size_t left = content.size; left > 0;) {
        const ssize_t size = write(file, next, left);
        if (size >= 0) {
            next += size;
            left -= (size_t)size;
        } else if (errno != EINTR) {
            const trp_result result = fail_with_errno(TRP_ERROR_IO, "write");
            close(file);
            return result;
        }
    }
    return close(file) == 0 ? TRP_OK : fail_with_errno(TRP_ERROR_IO, "write");
}

static trp_result write_beside(const char *path, char *temporary, size_t size, trp_bytes content) {
    // The file's own name may be as long as a name can be.
    const char *slash = strrchr(path, '/');
    const int folder_length = slash != NULL ? (int)(slash + 1 - path) : 0;
    struct stat old;
    const bool replaces = stat(path, &old) == 0;
    int file = -1;
    for (int attempt = 0; attempt < TEMPORARY_TRIES && file < 0; attempt++) {
        snprintf(temporary, size, "%.*s.%ld-%d.part", folder_length, path, (long)getpid(), attempt);
        file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
        if (file < 0 && errno != EEXIST) {
            break;
        }
    }
    if (file < 0) {
        return fail_with_errno(TRP_ERROR_IO, "create");
    }
    if (replaces) {
        fchmod(file, old.st_mode & 0777);
    }
    trp_result result = write_and_close(file, content);
    if (result == TRP_OK && rename(temporary, path) != 0) {
        result = fail_with_errno(TRP_ERROR_IO, "replace");
    }
    if (result != TRP_OK) {
        unlink(temporary);
    }
    return result;
}

trp_result trp_os_write_file(const trp_allocator *allocator, const char *path, trp_bytes content) {
    // Renaming would put a plain file in the place of a pipe, a device or a symbolic link.
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        const int file = open(path, O_WRONLY | O_CLOEXEC);
        return file >= 0 ? write_and_close(file, content) : fail_with_errno(TRP_ERROR_IO, "open");
    }
    char linked[TRP_PATH_SIZE];
    const char *target = realpath(path, linked) != NULL ? linked : path;
    const size_t size = strlen(target) + sizeof ".9223372036854775807-1000.part";
    char *temporary = trp_allocate(allocator, size, 1);
    if (temporary == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = write_beside(target, temporary, size, content);
    trp_free(allocator, temporary);
    return result;
}

bool trp_os_follow_link(const char *path, char target[TRP_PATH_SIZE]) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && realpath(path, target) != NULL;
}

bool trp_os_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

void trp_os_list_folder(const char *path, bool (*visit)(void *context, const char *name), void *context) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return;
    }
    const struct dirent *entry = readdir(folder);
    while (entry != NULL && visit(context, entry->d_name)) {
        entry = readdir(folder);
    }
    closedir(folder);
}
