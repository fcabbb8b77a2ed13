// A progress bar on stderr, if that is a terminal.
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    const char *label;
    uint64_t total;
    bool shown;
    double started, updated;
} progress;

progress begin_progress(const char *label, uint64_t total);
void show_progress(progress *bar, uint64_t done);

/// Wipes the bar, so that what is printed next has the line.
void end_progress(const progress *bar);

#endif
