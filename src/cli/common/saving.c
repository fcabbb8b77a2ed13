// Each file is written in a hidden folder beside its place, and then moved there.
#include "common/saving.h"

#include "common/interrupts.h"
#include "common/signature.h"
#include "common/system.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER_NAME ".troupe-XXXXXX"
#define DRAFT_NAME "/draft"

enum { MOST_LINKS = 40 };

typedef struct staging {
    char target[PATH_ROOM];
    char folder[PATH_ROOM + sizeof FOLDER_NAME];
    char draft[PATH_ROOM + sizeof FOLDER_NAME + sizeof DRAFT_NAME]; ///< Empty until the folder has been made.
} staging;

static trp_result cannot_write(const char *path, int cause) {
    return FAIL(TRP_ERROR_IO, "%s: cannot write: %s", path, strerror(cause));
}

static trp_result write_text(const output_file *file, const char *place) {
    FILE *stream = fopen(place, "wb");
    if (stream == NULL) {
        return cannot_write(file->path, errno);
    }
    const trp_result result = file->print(stream, file->context);
    const bool failed = ferror(stream) != 0;
    return fclose(stream) != 0 || failed ? cannot_write(file->path, errno) : result;
}

static trp_result write_file(const output_file *file, const char *place) {
    if (file->print != NULL) {
        return write_text(file, place);
    }
    const trp_result result = trp_picture_save(file->picture, place);
    if (result != TRP_OK && strncmp(trp_error_message(), place, strlen(place)) == 0) {
        return FAIL(result, "%s%s", file->path, trp_error_message() + strlen(place));
    }
    return result;
}

// The length of the folder that a path starts with, and of its slash.
static size_t folder_length(const char *path) {
    return (size_t)(base_name(path) - path);
}

// Unlike realpath(), this also follows a link to a file that does not exist yet.
static trp_result follow_links(const char *path, char target[PATH_ROOM]) {
    char link[PATH_ROOM];
    size_t kept = 0;
    const char *rest = path;
    for (int links = 0; links <= MOST_LINKS; links++) {
        if (kept + strlen(rest) >= PATH_ROOM) {
            return cannot_write(path, ENAMETOOLONG);
        }
        memcpy(target + kept, rest, strlen(rest) + 1);
        if (!read_link(target, link)) {
            return TRP_OK;
        }
        kept = is_absolute_path(link) ? 0 : folder_length(target);
        rest = link;
    }
    return cannot_write(path, ELOOP);
}

static trp_result plan(const char *path, staging *staged) {
    TRY(follow_links(path, staged->target));
    snprintf(staged->folder, sizeof staged->folder, "%.*s" FOLDER_NAME, (int)folder_length(staged->target),
             staged->target);
    return TRP_OK;
}

static trp_result write_draft(const output_file *file, staging *staged) {
    if (!make_unique_folder(staged->folder)) {
        return cannot_write(file->path, errno);
    }
    snprintf(staged->draft, sizeof staged->draft, "%s" DRAFT_NAME, staged->folder);
    TRY(write_file(file, staged->draft));
    if (file->signer != NULL && !sign_png(staged->draft, file->signer)) {
        return cannot_write(file->path, errno);
    }
    copy_permissions(staged->target, staged->draft);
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
        if (result == TRP_OK && !replace_file(staged[i].draft, staged[i].target)) {
            result = cannot_write(files[i].path, errno);
        }
        if (staged[i].draft[0] != '\0') {
            remove(staged[i].draft);
            remove_folder(staged[i].folder);
        }
    }
    release_interrupts();
    return result;
}

static bool is_written_in_place(const char *path) {
    const file_kind kind = status_of(path).kind;
    return kind != KIND_ABSENT && kind != KIND_PLAIN;
}

trp_result save_files(const output_file *files, size_t count) {
    // A pipe may block for good, so interrupts are not held for one.
    if (count == 1 && is_written_in_place(files->path)) {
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
    if (path == NULL) {
        return TRP_OK;
    }
    if (strcmp(path, "-") == 0) {
        return FAIL(TRP_ERROR_ARGUMENT, "only `troupe render` writes to -; name a file, such as /dev/stdout or ./-");
    }
    if (is_written_in_place(path)) {
        return status_of(path).kind == KIND_FOLDER ? cannot_write(path, EISDIR) : TRP_OK;
    }
    char target[PATH_ROOM];
    TRY(follow_links(path, target));
    target[folder_length(target)] = '\0';
    return can_write_in(target[0] != '\0' ? target : ".") ? TRP_OK : cannot_write(path, errno);
}

bool is_same_destination(const char *first, const char *second) {
    const file_status status = status_of(first);
    return strcmp(first, second) == 0 || (status.kind == KIND_PLAIN && is_same_file(status, status_of(second)));
}
