// A scene's events. Each holds whatever owns its text, so a handler may destroy anything while it reads them.
#ifndef TRP_EVENTS_H
#define TRP_EVENTS_H

#include "base/failure.h"
#include "base/memory.h"
#include "sheet/definition.h"
#include <troupe/scene.h>

/// One of the two is set.
typedef struct trp_text_owner {
    trp_definition *definition;
    trp_failure *failure;
} trp_text_owner;

typedef struct trp_queued_event {
    trp_event event;
    trp_failure *failure;
} trp_queued_event;

typedef struct trp_event_log {
    TRP_ARRAY(trp_event) current;
    TRP_ARRAY(trp_text_owner) owners;
    TRP_ARRAY(trp_queued_event) queued; ///< Failures wait here, since `current` must not move between advances.
    bool has_surplus; ///< The scene has shrunk, so the arrays are to shrink too when they next may move.
} trp_event_log;

/// Has the next advance report a failure.
trp_result trp_event_log_queue(trp_event_log *log, const trp_allocator *allocator, trp_event event,
                               trp_failure *failure);

/// Replaces the current events by the queued ones, with room for `more`.
trp_result trp_event_log_begin(trp_event_log *log, const trp_allocator *allocator, size_t more);

/// Adds an event into room that was made, for the caller to fill in. Its text is the definition's, or with none lasts
/// for ever.
static inline trp_event *trp_event_log_add(trp_event_log *log, trp_definition *definition) {
    if (definition != NULL) {
        log->owners.items[log->owners.count++] = (trp_text_owner){.definition = trp_definition_retain(definition)};
    }
    return &log->current.items[log->current.count++];
}

void trp_event_log_free(trp_event_log *log, const trp_allocator *allocator);

#endif
