#include "scene/events.h"

#include "base/error.h"

trp_result trp_event_log_queue(trp_event_log *log, const trp_allocator *allocator, trp_event event,
                               trp_failure *failure) {
    TRP_TRY(TRP_RESERVE(allocator, log->queued, log->queued.count + 1));
    event.result = failure->result;
    event.text = failure->message;
    log->queued.items[log->queued.count++] = (trp_queued_event){event, trp_failure_retain(failure)};
    return TRP_OK;
}

static void clear_current(trp_event_log *log, const trp_allocator *allocator) {
    for (size_t i = 0; i < log->owners.count; i++) {
        trp_definition_release(log->owners.items[i].definition);
        trp_failure_release(allocator, log->owners.items[i].failure);
    }
    log->current.count = log->owners.count = 0;
}

trp_result trp_event_log_begin(trp_event_log *log, const trp_allocator *allocator, size_t more) {
    // The events go last, so that they have not moved if this fails.
    TRP_TRY(TRP_RESERVE(allocator, log->owners, log->queued.count + more));
    TRP_TRY(TRP_RESERVE(allocator, log->current, log->queued.count + more));
    clear_current(log, allocator);
    for (size_t i = 0; i < log->queued.count; i++) {
        log->current.items[log->current.count++] = log->queued.items[i].event;
        log->owners.items[log->owners.count++] = (trp_text_owner){.failure = log->queued.items[i].failure};
    }
    log->queued.count = 0;
    if (log->has_surplus) {
        const size_t room = log->current.count + more;
        trp_shrink(allocator, &log->owners.items, &log->owners.capacity, room, sizeof *log->owners.items);
        trp_shrink(allocator, &log->current.items, &log->current.capacity, room, sizeof *log->current.items);
        TRP_SHRINK(allocator, log->queued);
        log->has_surplus = false;
    }
    return TRP_OK;
}

void trp_event_log_free(trp_event_log *log, const trp_allocator *allocator) {
    clear_current(log, allocator);
    for (size_t i = 0; i < log->queued.count; i++) {
        trp_failure_release(allocator, log->queued.items[i].failure);
    }
    trp_free(allocator, log->current.items);
    trp_free(allocator, log->owners.items);
    trp_free(allocator, log->queued.items);
}
