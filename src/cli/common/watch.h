// The files that loads have asked for. It notices when one changes, appears or goes, by name, so saving by rename
// counts.
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "common/report.h"
#include "common/system.h"

typedef struct watch {
    mutex lock;                  ///< Loader threads add to the list.
    struct watched_file **files; ///< In order of path.
    size_t count, capacity;
    double next_look;
    bool stirred; ///< Something has changed, and may still be changing.
} watch;

#define WATCH_INITIALIZER                                                                                              \
    { .lock = MUTEX_INITIALIZER }

/// A reader that serves nothing, and watches each file that it is asked for.
trp_reader watch_reader(watch *files);

/// Whether that file is one of them, under any name.
bool is_watched(watch *files, file_status file);

/// Stops watching, and frees the list. The watch can be used again.
void clear_watch(watch *files);

/// Call every frame. True once a file has changed and then stood still, so that a save in progress is not read.
bool has_changed(watch *files);

#endif
