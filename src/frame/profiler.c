#include "frame/profiler.h"

#include "view/governor.h"

static const trp_device_time unknown = {.seconds = -1};

void trp_profiler_meet_device(trp_profiler *profiler) {
    profiler->newest_frame = profiler->newest_pass = unknown;
    profiler->sprite_seconds = 0;
}

static trp_flight *flight_of(trp_profiler *profiler, uint64_t frame) {
    return &profiler->flights[frame % TRP_FLIGHTS];
}

static trp_profile_frame *recorded_frame(const trp_profiler *profiler, uint64_t number) {
    const trp_record *record = profiler->record;
    const bool is_kept =
        record != NULL && number >= record->first && number < record->end && record->end - number <= record->capacity;
    return is_kept ? &record->frames[number % record->capacity] : NULL;
}

// A frame with a pass that went untimed never lands, since part of its time would pass for the whole.
static void land_frame(trp_profiler *profiler, const trp_flight *flight) {
    if (flight->frame == profiler->now.number || flight->passes == 0 || flight->timed < flight->passes) {
        return;
    }
    profiler->newest_frame = flight->time;
    trp_profile_frame *recorded = recorded_frame(profiler, flight->frame);
    if (recorded != NULL) {
        recorded->stats.gpu_seconds = flight->time.seconds;
        recorded->stats.placing_seconds = flight->time.placing_seconds;
    }
}

// A span starts after its pass was submitted, and has ended by now. An offset that breaks either rule is replaced by
// the least that keeps the first, which follows a clock that drifts, wraps or is new.
static double host_start(trp_profiler *profiler, const trp_timed_span *span) {
    const double start = span->start + profiler->clock_offset;
    if (start < span->ticket->submitted || start + span->seconds > trp_os_seconds()) {
        profiler->clock_offset = span->ticket->submitted - span->start;
    }
    return span->start + profiler->clock_offset;
}

static bool is_recorded(const trp_profiler *profiler, const trp_ticket *ticket) {
    return ticket->submitted > 0 && ticket->frame >= profiler->record->first;
}

static void log_span(trp_profiler *profiler, const trp_ticket *ticket, trp_zone zone) {
    zone.frame = ticket->frame;
    zone.pass = ticket->pass;
    trp_zone_set_name(&zone, ticket->name);
    trp_zone_log_add(&profiler->zones, &zone);
}

static void add_time(trp_device_time *sum, trp_device_time part) {
    sum->seconds += part.seconds;
    sum->placing_seconds += part.placing_seconds;
}

static void land_pass(trp_profiler *profiler, const trp_landing *landed) {
    const trp_ticket *ticket = &landed->ticket;
    if (is_recorded(profiler, ticket)) {
        log_span(profiler, ticket,
                 (trp_zone){.start = landed->start, .seconds = landed->time.seconds, .kind = TRP_ZONE_PASS});
    }
    // A pass of a few sprites, such as one that enlarges a target, says nothing of what one in a crowd costs.
    if (ticket->sprites >= TRP_FEWEST_OCCLUDED && landed->time.seconds > 0) {
        profiler->sprite_seconds = landed->time.seconds / (double)ticket->sprites;
    }
    profiler->newest_pass = landed->time;
    trp_flight *flight = flight_of(profiler, ticket->frame);
    if (flight->frame == ticket->frame) {
        flight->timed++;
        add_time(&flight->time, landed->time);
        land_frame(profiler, flight);
    }
}

static void take_span(void *context, const trp_timed_span *span) {
    trp_profiler *profiler = context;
    const trp_ticket *ticket = span->ticket;
    trp_landing *landing = &profiler->landing;
    const bool records = is_recorded(profiler, ticket);
    const double start = records ? host_start(profiler, span) : 0;
    if (landing->ticket.report == NULL || !trp_same_pass(&landing->ticket, ticket)) {
        *landing = (trp_landing){*ticket, start};
    }
    add_time(&landing->time, (trp_device_time){span->seconds, span->placing_seconds});
    if (records && ticket->times_views && span->view != TRP_SPAN_SETUP) {
        log_span(profiler, ticket,
                 (trp_zone){.start = start, .seconds = span->seconds, .kind = TRP_ZONE_VIEW, .view = span->view});
    }
    if (span->ends_pass) {
        land_pass(profiler, landing);
    }
}

trp_ticket trp_profiler_add_pass(trp_profiler *profiler, const char *name, size_t sprites, bool has_views) {
    return (trp_ticket){
        .report = take_span,
        .context = profiler,
        .frame = profiler->now.number,
        .pass = flight_of(profiler, profiler->now.number)->passes++,
        .times_views = has_views && profiler->zones.is_recording,
        .name = name,
        .sprites = sprites,
        .submitted = trp_zone_begin(&profiler->zones),
    };
}

static bool is_read(const trp_profiler *profiler) {
    return profiler->zones.is_recording || profiler->feeds_overlay;
}

static void add_stats(trp_frame_stats *sum, const trp_frame_stats *part) {
    sum->actors += part->actors;
    sum->drawn += part->drawn;
    sum->culled += part->culled;
    sum->hidden += part->hidden;
    sum->draw_calls += part->draw_calls;
    sum->upload_bytes += part->upload_bytes;
    sum->driver_seconds += part->driver_seconds;
    sum->compiles += part->compiles;
    sum->general_calls += part->general_calls;
    sum->device_ordered += part->device_ordered;
    for (size_t i = 0; i < TRP_STATS_ROOM; i++) {
        sum->draw_causes[i] += part->draw_causes[i];
        sum->work_seconds[i] += part->work_seconds[i];
    }
}

void trp_profiler_add_draw(trp_profiler *profiler, const trp_frame_stats *stats, bool is_last) {
    profiler->has_draws = true;
    if (is_read(profiler)) {
        add_stats(&profiler->now.stats, stats);
    }
    if (is_last && !profiler->is_bracketed) {
        trp_profiler_end_frame(profiler);
    }
}

void trp_profiler_restart_frame(trp_profiler *profiler) {
    profiler->now = (trp_profile_frame){profiler->now.number, trp_os_seconds()};
}

void trp_profiler_begin_frame(trp_profiler *profiler) {
    if (profiler->is_bracketed && profiler->has_draws) {
        trp_profiler_end_frame(profiler);
    } else if (!profiler->is_bracketed && !profiler->has_draws && is_read(profiler)) {
        trp_profiler_restart_frame(profiler);
    }
    profiler->is_bracketed = true;
}

static void keep_frame(trp_profiler *profiler, uint32_t passes) {
    trp_profile_frame *ended = &profiler->latest;
    *ended = profiler->now;
    trp_profiler_restart_frame(profiler);
    ended->seconds = profiler->now.start - ended->start;
    ended->passes = passes;
    ended->stats.gpu_seconds = unknown.seconds;
    if (profiler->zones.is_recording) {
        trp_record *record = profiler->record;
        record->frames[record->end++ % record->capacity] = *ended;
    }
}

void trp_profiler_end_frame(trp_profiler *profiler) {
    if (!profiler->is_bracketed && !profiler->has_draws) {
        return;
    }
    const trp_flight *flight = flight_of(profiler, profiler->now.number);
    if (is_read(profiler)) {
        keep_frame(profiler, flight->passes);
    }
    profiler->has_draws = profiler->is_bracketed = false;
    profiler->now.number++;
    *flight_of(profiler, profiler->now.number) = (trp_flight){profiler->now.number};
    land_frame(profiler, flight);
}

// A program that only ever draws into targets ends no frame.
trp_device_time trp_profiler_device_time(const trp_profiler *profiler) {
    return profiler->has_draws && !profiler->is_bracketed ? profiler->newest_pass : profiler->newest_frame;
}

void trp_profiler_forget(trp_profiler *profiler, const trp_allocator *allocator) {
    if (profiler->record != NULL) {
        trp_free(allocator, profiler->record->frames);
        trp_free(allocator, profiler->record->name);
    }
    trp_free(allocator, profiler->record);
    trp_free(allocator, profiler->zones.items);
    profiler->record = NULL;
    profiler->zones = (trp_zone_log){0};
}
