// Starting and stopping a profile, the program's zones and frames, and reading them back.
#include "profile/record.h"

#include "frame/renderer.h"

enum { USUAL_FRAMES = 1000, USUAL_ZONES_A_FRAME = 64 };

static trp_result allocate_record(trp_profiler *made, const trp_allocator *allocator, const trp_profile_desc *desc) {
    const size_t frames = desc->frames != 0 ? desc->frames : USUAL_FRAMES;
    const size_t zones =
        desc->zones != 0 ? desc->zones : TRP_MIN(frames * USUAL_ZONES_A_FRAME, (size_t)TRP_MAX_PROFILE_ZONES);
    made->record = TRP_NEW(allocator, trp_record);
    if (made->record == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made->record = (trp_record){
        .frames = trp_allocate(allocator, frames, sizeof(trp_profile_frame)),
        .capacity = frames,
        .name = trp_duplicate_text(allocator, desc->name != NULL ? desc->name : "troupe"),
        .process = desc->process != 0 ? desc->process : 1,
    };
    made->zones = (trp_zone_log){true, trp_allocate(allocator, zones, sizeof(trp_zone)), zones};
    const bool is_whole = made->record->frames != NULL && made->record->name != NULL && made->zones.items != NULL;
    return is_whole ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

trp_result trp_profile_start(trp_renderer *renderer, const trp_profile_desc *desc) {
    TRP_NEED(renderer);
    const trp_profile_desc given = desc != NULL ? *desc : (trp_profile_desc){0};
    if (given.frames > TRP_MAX_PROFILE_FRAMES || given.zones > TRP_MAX_PROFILE_ZONES) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a profile keeps at most %d frames and %d zones, not %u and %u",
                        TRP_MAX_PROFILE_FRAMES, TRP_MAX_PROFILE_ZONES, given.frames, given.zones);
    }
    const trp_allocator *allocator = &renderer->options.allocator;
    trp_profiler *profiler = &renderer->profiler;
    trp_profiler made = {0};
    const trp_result result = allocate_record(&made, allocator, &given);
    trp_profiler_forget(result == TRP_OK ? profiler : &made, allocator);
    TRP_TRY(result);
    profiler->zones = made.zones;
    profiler->record = made.record;
    profiler->record->first = profiler->record->end = profiler->now.number;
    trp_profiler_restart_frame(profiler);
    return TRP_OK;
}

trp_result trp_profile_stop(trp_renderer *renderer) {
    TRP_NEED(renderer);
    renderer->profiler.zones.is_recording = false;
    return TRP_OK;
}

trp_result trp_profile_begin_zone(trp_renderer *renderer, const char *name) {
    TRP_NEED(renderer);
    TRP_NEED(name);
    trp_profiler *profiler = &renderer->profiler;
    if (profiler->zone_depth == TRP_MAX_ZONE_DEPTH) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "%d zones are open, which is TRP_MAX_ZONE_DEPTH; end each that you begin",
                        TRP_MAX_ZONE_DEPTH);
    }
    if (profiler->zones.is_recording) {
        trp_zone *zone = &profiler->record->open[profiler->zone_depth];
        trp_zone_set_name(zone, name);
        zone->start = trp_os_seconds();
    }
    profiler->zone_depth++;
    return TRP_OK;
}

trp_result trp_profile_end_zone(trp_renderer *renderer) {
    TRP_NEED(renderer);
    trp_profiler *profiler = &renderer->profiler;
    if (profiler->zone_depth == 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "no zone is open; begin one with trp_profile_begin_zone()");
    }
    profiler->zone_depth--;
    trp_zone *zone = profiler->zones.is_recording ? &profiler->record->open[profiler->zone_depth] : NULL;
    if (zone != NULL && zone->start > 0) {
        zone->seconds = trp_os_seconds() - zone->start;
        trp_zone_log_add(&profiler->zones, zone);
    }
    return TRP_OK;
}

trp_result trp_profile_begin_frame(trp_renderer *renderer) {
    TRP_NEED(renderer);
    trp_profiler_begin_frame(&renderer->profiler);
    return TRP_OK;
}

trp_result trp_profile_end_frame(trp_renderer *renderer) {
    TRP_NEED(renderer);
    trp_profiler_end_frame(&renderer->profiler);
    trp_renderer_read_timer(renderer);
    return TRP_OK;
}

uint64_t trp_record_oldest_frame(const trp_profiler *profiler) {
    const trp_record *record = profiler->record;
    uint64_t number = record->end - TRP_MIN(record->end - record->first, record->capacity);
    while (number < record->end && trp_record_frame(record, number)->start <= profiler->zones.lost_until) {
        number++;
    }
    return number;
}

const trp_zone *trp_record_next_zone(const trp_profiler *profiler, const trp_profile_frame *oldest, uint64_t *cursor) {
    const trp_zone_log *log = &profiler->zones;
    *cursor = TRP_MAX(*cursor, log->added - TRP_MIN(log->added, log->capacity));
    while (*cursor < log->added) {
        const trp_zone *zone = &log->items[(*cursor)++ % log->capacity];
        if (zone->kind >= TRP_ZONE_PASS ? zone->frame >= oldest->number : zone->start + zone->seconds > oldest->start) {
            return zone;
        }
    }
    return NULL;
}

size_t trp_profile_list_frames(const trp_renderer *renderer, trp_profile_frame *frames, size_t capacity) {
    const trp_record *record = renderer != NULL ? renderer->profiler.record : NULL;
    if (record == NULL) {
        return 0;
    }
    const uint64_t oldest = trp_record_oldest_frame(&renderer->profiler);
    const size_t count = (size_t)(record->end - oldest);
    for (size_t i = 0; frames != NULL && i < TRP_MIN(count, capacity); i++) {
        frames[i] = *trp_record_frame(record, oldest + i);
    }
    return count;
}

size_t trp_profile_list_zones(const trp_renderer *renderer, trp_zone *zones, size_t capacity) {
    trp_profile_frame oldest;
    if (trp_profile_list_frames(renderer, &oldest, 1) == 0) {
        return 0;
    }
    size_t count = 0;
    uint64_t cursor = 0;
    for (const trp_zone *zone; (zone = trp_record_next_zone(&renderer->profiler, &oldest, &cursor)) != NULL; count++) {
        if (zones != NULL && count < capacity) {
            zones[count] = *zone;
        }
    }
    return count;
}
