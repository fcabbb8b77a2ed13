// Puts the trace and the report in their files.
#include "bench/results.h"

#include "common/output.h"
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef void (*writer)(FILE *stream, profile_list all);

static trp_result cannot_write(const char *path, int cause) {
    return FAIL(TRP_ERROR_IO, "%s: cannot write: %s", path, strerror(cause));
}

trp_result check_writable(const char *path) {
    struct stat status;
    char copy[PATH_MAX];
    if (path == NULL) {
        return TRP_OK;
    }
    if (stat(path, &status) == 0) {
        return S_ISDIR(status.st_mode) ? cannot_write(path, EISDIR) : TRP_OK;
    }
    snprintf(copy, sizeof copy, "%s", path);
    return access(dirname(copy), W_OK) == 0 ? TRP_OK : cannot_write(path, errno);
}

static bool write_and_close(FILE *stream, writer write, profile_list all) {
    if (stream == NULL) {
        return false;
    }
    write(stream, all);
    const bool failed = ferror(stream) != 0;
    return fclose(stream) == 0 && !failed;
}

static trp_result replace_file(const char *path, writer write, profile_list all) {
    char resolved[PATH_MAX];
    char temporary[PATH_MAX + 32];
    const char *target = realpath(path, resolved) != NULL ? resolved : path;
    snprintf(temporary, sizeof temporary, "%s.%d.tmp", target, (int)getpid());
    FILE *stream = fopen(temporary, "wx");
    if (stream == NULL) {
        return cannot_write(path, errno);
    }
    if (write_and_close(stream, write, all) && rename(temporary, target) == 0) {
        return TRP_OK;
    }
    const int cause = errno;
    remove(temporary);
    return cannot_write(path, cause);
}

trp_result save_results(const char *path, writer write, profile_list all) {
    struct stat status;
    if (path == NULL) {
        return TRP_OK;
    }
    // A pipe or a device is written in place.
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_and_close(fopen(path, "w"), write, all) ? TRP_OK : cannot_write(path, errno);
    }
    hold_interrupts();
    const trp_result result = replace_file(path, write, all);
    release_interrupts();
    return result;
}
