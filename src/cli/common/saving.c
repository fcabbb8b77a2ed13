// Each file is written in a hidden folder beside its place, and then moved there.
#include "common/saving.h"

#include "common/interrupts.h"
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOLDER_NAME "/.troupe-XXXXXX"
#define DRAFT_NAME "/draft"

enum { MOST_LINKS = 40 };

typedef struct staging {
    char target[PATH_MAX];
    char folder[PATH_MAX + sizeof FOLDER_NAME];
    char draft[PATH_MAX + sizeof FOLDER_NAME + sizeof DRAFT_NAME]; ///< Empty until the folder has been made.
} staging;

static trp_result cannot_write(const char *path, int cause) {
    return FAIL(TRP_ERROR_IO, "%s: cannot write: %s", path, strerror(cause));
}

static trp_result write_text(const output_file *file, const char *place) {
    FILE *stream = fopen(place, "w");
    if (stream == NULL) {
        return cannot_write(file->path, errno);
    }
    const trp_result result = file->print(stream, file->context);
    const bool failed = ferror(stream) != 0;
    return fclose(stream) != 0 || failed ? cannot_write(file->path, errno) : result;
}

static trp_result write_file(const output_file *file, const char *place) {
    if (file->picture == NULL) {
        return write_text(file, place);
    }
    const trp_result result = trp_picture_save(file->picture, place);
    if (result != TRP_OK && strncmp(trp_error_message(), place, strlen(place)) == 0) {
        return FAIL(result, "%s%s", file->path, trp_error_message() + strlen(place));
    }
    return result;
}

// Unlike realpath(), this also follows a link to a file that does not exist yet.
static trp_result follow_links(const char *path, char target[PATH_MAX]) {
    char link[PATH_MAX];
    size_t kept = 0;
    const char *rest = path;
    for (int links = 0; links <= MOST_LINKS; links++) {
        if (kept + strlen(rest) >= PATH_MAX) {
            return cannot_write(path, ENAMETOOLONG);
        }
        memcpy(target + kept, rest, strlen(rest) + 1);
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) {
            return TRP_OK;
        }
        link[length] = '\0';
        const char *slash = strrchr(target, '/');
        kept = link[0] != '/' && slash != NULL ? (size_t)(slash + 1 - target) : 0;
        rest = link;
    }
    return cannot_write(path, ELOOP);
}

static trp_result plan(const char *path, staging *staged) {
    TRY(follow_links(path, staged->target));
    char copy[PATH_MAX];
    memcpy(copy, staged->target, strlen(staged->target) + 1);
    snprintf(staged->folder, sizeof staged->folder, "%s" FOLDER_NAME, dirname(copy));
    return TRP_OK;
}

static trp_result write_draft(const output_file *file, staging *staged) {
    if (mkdtemp(staged->folder) == NULL) {
        return cannot_write(file->path, errno);
    }
    snprintf(staged->draft, sizeof staged->draft, "%s" DRAFT_NAME, staged->folder);
    TRY(write_file(file, staged->draft));
    struct stat old;
    if (stat(staged->target, &old) == 0) {
        // Some file systems have no permissions to keep.
        (void)chmod(staged->draft, old.st_mode & 0777);
    }
    return TRP_OK;
}

static trp_result replace_files(const output_file *files, staging *staged, size_t count) {
    trp_result result = TRP_OK;
    hold_interrupts(staged[0].folder);
    for (size_t i = 0; i < count && result == TRP_OK; i++) {
        result = write_draft(&files[i], &staged[i]);
    }
    // Backwards, so that the first folder is empty only when there is nothing else to finish or to remove.
    for (size_t i = count; i-- > 0;) {
        if (result == TRP_OK && rename(staged[i].draft, staged[i].target) != 0) {
            result = cannot_write(files[i].path, errno);
        }
        if (staged[i].draft[0] != '\0') {
            unlink(staged[i].draft);
            rmdir(staged[i].folder);
        }
    }
    release_interrupts();
    return result;
}

trp_result save_files(const output_file *files, size_t count) {
    // A pipe may block for good, so interrupts are not held for one.
    struct stat status;
    if (count == 1 && stat(files->path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_file(files, files->path);
    }
    staging *staged = calloc(count, sizeof *staged);
    trp_result result = staged != NULL ? TRP_OK : FAIL_OUT_OF_MEMORY();
    for (size_t i = 0; i < count && result == TRP_OK; i++) {
        result = plan(files[i].path, &staged[i]);
    }
    result = result == TRP_OK ? replace_files(files, staged, count) : result;
    free(staged);
    return result;
}

trp_result save_picture(const trp_picture *picture, const char *path) {
    return save_files(&(output_file){path, picture}, 1);
}

trp_result check_writable(const char *path) {
    struct stat status;
    if (path == NULL) {
        return TRP_OK;
    }
    if (strcmp(path, "-") == 0) {
        return FAIL(TRP_ERROR_ARGUMENT, "only `troupe render` writes to -; name a file, such as /dev/stdout or ./-");
    }
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? cannot_write(path, EISDIR) : TRP_OK;
    }
    char target[PATH_MAX];
    TRY(follow_links(path, target));
    return access(dirname(target), W_OK) == 0 ? TRP_OK : cannot_write(path, errno);
}
