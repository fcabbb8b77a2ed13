// A trace that trp_profile_save() or `troupe bench --trace` wrote, read back.
#ifndef CLI_REPORT_TRACE_H
#define CLI_REPORT_TRACE_H

#include "common/json.h"

typedef enum track { TRACK_NAMES, TRACK_FRAMES, TRACK_HOST, TRACK_PASSES, TRACK_VIEWS, TRACK_COUNT } track;

/// A frame, a zone or a process's name. Times are milliseconds.
typedef struct slice {
    double process;
    track on;
    bool is_library; ///< On the host's track: it is troupe's zone, and not the program's.
    const char *name;
    double start, length;
    const cJSON *arguments; ///< May be null.
    struct slice *parent;   ///< The zone of its track that it began in; set by the analysis, as is `depth`.
    size_t depth;
} slice;

typedef struct slice_list {
    slice *items;
    size_t count;
} slice_list;

/// What one renderer recorded. Each track is in order of starts, with a zone before those inside it.
typedef struct process {
    const char *name, *backend, *device; ///< Not null.
    bool software;
    slice_list tracks[TRACK_COUNT]; ///< It has at least one frame.
} process;

typedef struct trace {
    slice_list slices;
    process *processes;
    size_t count; ///< At least 1.
} trace;

/// The trace borrows from `document`. Messages begin with `path`. Call free_trace() whatever this returns.
trp_result read_trace(const char *path, const cJSON *document, trace *read);
void free_trace(trace *read);

/// One of a frame's figures, or -1 if it has none that makes sense.
double frame_figure(const slice *frame, const char *key);

static inline double end_of(const slice *span) {
    return span->start + span->length;
}

#endif
