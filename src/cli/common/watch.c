#include "common/watch.h"

#include "common/system.h"
#include <stdlib.h>
#include <string.h>

#define SECONDS_BETWEEN_LOOKS 0.1

typedef struct watched_file {
    file_status seen;
    char path[];
} watched_file;

static size_t place_of(const watch *files, const char *path) {
    size_t low = 0;
    size_t high = files->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(files->files[middle]->path, path) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool make_room_for_one(watch *files) {
    if (files->count < files->capacity) {
        return true;
    }
    const size_t capacity = files->capacity * 2 + 16;
    watched_file **grown = realloc(files->files, capacity * sizeof(watched_file *));
    if (grown != NULL) {
        files->files = grown;
        files->capacity = capacity;
    }
    return grown != NULL;
}

// A file keeps the stamp from before its first read, so a change in the middle of a load is noticed.
static bool add_file(watch *files, const char *path) {
    const size_t place = place_of(files, path);
    if (place < files->count && strcmp(files->files[place]->path, path) == 0) {
        return true;
    }
    const size_t size = strlen(path) + 1;
    watched_file *file = make_room_for_one(files) ? malloc(sizeof *file + size) : NULL;
    if (file == NULL) {
        return false;
    }
    file->seen = status_of(path);
    memcpy(file->path, path, size);
    memmove(files->files + place + 1, files->files + place, (files->count++ - place) * sizeof(watched_file *));
    files->files[place] = file;
    return true;
}

static trp_result watch_and_decline(void *context, const char *url, trp_sink *sink) {
    (void)sink;
    watch *files = context;
    lock_mutex(&files->lock);
    const bool added = !is_absolute_path(url) || add_file(files, url);
    unlock_mutex(&files->lock);
    return added ? TRP_ERROR_NOT_FOUND : FAIL_OUT_OF_MEMORY();
}

trp_reader watch_reader(watch *files) {
    return (trp_reader){watch_and_decline, files};
}

bool is_watched(watch *files, file_status file) {
    bool found = false;
    lock_mutex(&files->lock);
    for (size_t i = 0; i < files->count && !found; i++) {
        found = is_same_file(files->files[i]->seen, file);
    }
    unlock_mutex(&files->lock);
    return found;
}

void clear_watch(watch *files) {
    lock_mutex(&files->lock);
    for (size_t i = 0; i < files->count; i++) {
        free(files->files[i]);
    }
    free(files->files);
    files->files = NULL;
    files->count = files->capacity = 0;
    files->stirred = false;
    unlock_mutex(&files->lock);
}

static bool is_unchanged(file_status now, file_status before) {
    return now.index == before.index && now.size == before.size && now.changed == before.changed;
}

static bool renew_stamps(watch *files) {
    bool differs = false;
    lock_mutex(&files->lock);
    for (size_t i = 0; i < files->count; i++) {
        const file_status now = status_of(files->files[i]->path);
        differs |= !is_unchanged(now, files->files[i]->seen);
        files->files[i]->seen = now;
    }
    unlock_mutex(&files->lock);
    return differs;
}

bool has_changed(watch *files) {
    if (now_seconds() < files->next_look) {
        return false;
    }
    const bool was_stirred = files->stirred;
    files->stirred = renew_stamps(files);
    files->next_look = now_seconds() + SECONDS_BETWEEN_LOOKS;
    return was_stirred && !files->stirred;
}
