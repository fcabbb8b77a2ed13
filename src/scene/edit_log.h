// Which members of a layer have changed, as a ring that holds the latest few. Each reader keeps its own cursor. One
// that has fallen out of the ring starts from scratch, which by then is the quicker way.
#ifndef TRP_EDIT_LOG_H
#define TRP_EDIT_LOG_H

#include "base/memory.h"

/// All zero is empty. A cursor of 0 has missed whatever the log has had.
typedef struct trp_edit_log {
    uint32_t *members;
    uint64_t capacity; ///< A power of two.
    uint64_t head;     ///< Edits so far.
    uint64_t read;     ///< The foremost reader's cursor.
} trp_edit_log;

/// Has every reader start from scratch.
static inline void trp_edit_log_forget(trp_edit_log *log) {
    log->head += log->capacity + 1;
}

/// Whether it still holds every edit since `cursor`.
static inline bool trp_edit_log_reaches(const trp_edit_log *log, uint64_t cursor) {
    return log->head - cursor <= log->capacity;
}

/// Whether some reader can use one more edit. If not, edits are only counted.
static inline bool trp_edit_log_is_open(const trp_edit_log *log) {
    return log->head - log->read < log->capacity;
}

static inline uint32_t trp_edit_log_at(const trp_edit_log *log, uint64_t cursor) {
    return log->members[cursor & (log->capacity - 1)];
}

static inline void trp_edit_log_add(trp_edit_log *log, uint32_t member) {
    if (!trp_edit_log_is_open(log)) {
        log->head++;
    } else if (log->head == log->read || trp_edit_log_at(log, log->head - 1) != member) {
        log->members[log->head++ & (log->capacity - 1)] = member;
    }
}

/// The cursor of a reader that has seen everything.
static inline uint64_t trp_edit_log_catch_up(trp_edit_log *log) {
    log->read = log->head;
    return log->head;
}

#endif
