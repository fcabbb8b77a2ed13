// Moving a scene's time on. An ordinary step moves the clock and visits only the actors that have something to report.
#include "cache/uploads.h"
#include "scene/cursor.h"
#include "scene/edits.h"
#include "scene/endings.h"
#include "scene/sources.h"
#include "scene/submitted.h"
#include "scene/sync.h"
#include "scene/upkeep.h"
#include "sheet/clips.h"
#include <math.h>

// A longer step would show the rounding in each cursor's increment, so it moves the cursors, and not the clock.
static const double LONGEST_TICKED_STEP = 1e6;

typedef struct time_step {
    double seconds;
    bool leap;
    trp_clock clock; ///< Afterwards.
} time_step;

/// How a running cursor moves in one step.
typedef struct travel {
    uint64_t from, to;
    uint64_t wraps;
    bool backwards, finished;
} travel;

static time_step plan_step(const trp_scene *scene, double seconds) {
    time_step step = {.seconds = seconds, .leap = seconds > LONGEST_TICKED_STEP, .clock = scene->clock};
    if (!step.leap) {
        const double exact = seconds * 1e6 + scene->clock.remainder;
        const double whole = floor(exact + 0.5);
        step.clock = (trp_clock){scene->clock.ticks + (uint64_t)whole, exact - whole};
    }
    return step;
}

// The part of a step that an actor lives through.
static time_step lived_step(const trp_scene *scene, uint32_t slot, const time_step *whole) {
    const double ticks = trp_endings_survival(scene, slot);
    if (!isfinite(ticks)) {
        return *whole;
    }
    return (time_step){ticks * 1e-6, whole->leap, {scene->clock.ticks + (whole->leap ? 0 : (uint64_t)ticks)}};
}

static travel plan_travel(const trp_scene *scene, uint32_t slot, const time_step *step) {
    const trp_player *player = &scene->store.players[slot];
    const uint64_t ticks = step->clock.ticks - scene->clock.ticks;
    const double period = trp_cursor_clip(player)->timeline->seconds / fabs(trp_cursor_speed(scene, slot));
    travel way = {.from = trp_cursor_phase(scene, slot), .backwards = player->speed < 0};
    const double direction = way.backwards ? -1 : 1;
    way.to = way.from + (step->leap ? trp_phase_of_cycles(direction * fmod(step->seconds, period) / period)
                                    : ticks * scene->store.phases[slot].increment);
    const double cycles = (step->leap ? step->seconds : (double)ticks * 1e-6) / period;
    const double wraps = round(cycles - direction * ((double)way.to - (double)way.from) * 0x1p-64);
    way.wraps = wraps > 0 ? (uint64_t)fmin(wraps, 0x1p62) : 0;
    if (player->finish_place > 0) {
        const uint64_t ticks_left = scene->finishes.items[player->finish_place - 1].tick - scene->clock.ticks;
        way.finished = step->leap ? way.wraps > 0 : ticks >= ticks_left;
    }
    if (way.finished) {
        way.to = way.backwards ? 0 : UINT64_MAX;
        way.wraps = 0;
    }
    return way;
}

static uint64_t times_entered(const travel *way, uint32_t from_step, uint32_t to_step, uint32_t step) {
    if (way->backwards) {
        return way->wraps + (from_step > step) - (to_step > step);
    }
    return way->wraps + (to_step >= step) - (from_step >= step);
}

static void report_markers(trp_scene *scene, uint32_t slot, const time_step *step) {
    const trp_player *player = &scene->store.players[slot];
    const trp_track *track = trp_cursor_clip(player);
    const trp_clip_desc *clip = trp_track_clip(track);
    const time_step lived = lived_step(scene, slot, step);
    const travel way = plan_travel(scene, slot, &lived);
    const uint32_t from_step = trp_timeline_step(track->timeline, way.from);
    const uint32_t to_step = trp_timeline_step(track->timeline, way.to);
    // The room that is reserved for the events first holds a count for each name.
    trp_event *tallies = scene->events.current.items + scene->events.current.count;
    for (uint32_t i = 0; i < clip->marker_count; i++) {
        tallies[i].count = 0;
        uint64_t *count = &tallies[track->timeline->marker_leaders[i]].count;
        const uint32_t marked = clip->markers[i].step;
        const uint64_t entered =
            times_entered(&way, from_step, to_step, marked) + (player->fresh && marked == from_step);
        *count += TRP_MIN(entered, UINT64_MAX - *count);
    }
    for (uint32_t i = 0; i < clip->marker_count; i++) {
        trp_event event = trp_scene_event(scene, TRP_EVENT_MARKER, slot);
        event.count = tallies[i].count;
        event.text = clip->markers[i].name;
        if (event.count > 0) {
            *trp_event_log_add(&scene->events, track->binding->definition) = event;
        }
    }
}

static uint32_t marker_count(const trp_player *player) {
    return player->wants_markers && trp_cursor_is_running(player)
               ? trp_track_clip(trp_cursor_clip(player))->marker_count
               : 0;
}

static void visit_watched(trp_scene *scene, const time_step *step) {
    size_t kept = 0;
    for (size_t i = 0; i < scene->watched.count; i++) {
        const uint32_t slot = scene->watched.items[i];
        trp_player *player = &scene->store.players[slot];
        const bool running = trp_cursor_is_running(player);
        if (running && player->overridden) {
            trp_source_request(scene, slot, trp_cursor_clip(player));
            player->overridden = false;
        }
        if (marker_count(player) > 0) {
            report_markers(scene, slot, step);
        }
        player->fresh = player->fresh && !running;
        player->watched = running && player->wants_markers;
        scene->watched.items[kept] = slot;
        kept += player->watched;
    }
    scene->watched.count = kept;
}

static void complete(trp_scene *scene, uint32_t slot) {
    trp_player *player = &scene->store.players[slot];
    const trp_track *clip = trp_cursor_clip(player);
    player->state = TRP_PLAY_COMPLETED;
    trp_cursor_place(scene, slot, player->speed < 0 ? 0 : UINT64_MAX);
    if (scene->store.ranks[slot].detail == TRP_DETAIL_MODEL) {
        return;
    }
    trp_event event = trp_scene_event(scene, TRP_EVENT_COMPLETED, slot);
    event.text = trp_track_clip(clip)->name;
    *trp_event_log_add(&scene->events, clip->binding->definition) = event;
}

// The workspace has the actors that were running before the step's ends.
static void leap(trp_scene *scene, const time_step *step) {
    for (size_t i = 0; i < scene->work.found.count; i++) {
        const uint32_t slot = scene->work.found.items[i];
        if (!trp_cursor_is_running(&scene->store.players[slot])) {
            continue;
        }
        const travel way = plan_travel(scene, slot, step);
        if (way.finished) {
            complete(scene, slot);
        } else {
            const trp_gpu_phase phase = scene->store.phases[slot];
            trp_edit_phase(scene, slot, (trp_gpu_phase){phase.base + (way.to - way.from), phase.increment});
            trp_cursor_retime(scene, slot);
        }
    }
}

static size_t most_events(const trp_scene *scene, const time_step *step) {
    size_t count = step->leap ? scene->finishes.count : trp_finishes_count_due(&scene->finishes, step->clock.ticks);
    for (size_t i = 0; i < scene->watched.count; i++) {
        count += marker_count(&scene->store.players[scene->watched.items[i]]);
    }
    return count + scene->work.endings.count;
}

static bool has_completion(const trp_scene *scene, const time_step *step) {
    if (step->leap) {
        return scene->finishes.count > 0 && plan_travel(scene, scene->finishes.items[0].slot, step).finished;
    }
    return trp_finishes_next_due(&scene->finishes, scene->clock.ticks) != TRP_NONE;
}

// Completions and endings are reported in order of time.
static void report_ends(trp_scene *scene, const time_step *step, uint64_t began) {
    size_t next = 0;
    while (has_completion(scene, step)) {
        const size_t reported = next;
        trp_endings_report(scene, &next, scene->finishes.items[0].tick - began);
        if (next == reported) {
            complete(scene, scene->finishes.items[0].slot);
        }
    }
    trp_endings_report(scene, &next, UINT64_MAX);
    trp_endings_finish(scene);
}

// Images arrive in a draw or an update. A program on the null backend may call neither, and only follow events.
static void take_awaited_images(const trp_scene *scene) {
    const trp_device *device = scene->cache->gpu->device;
    if (scene->may_be_waiting && device != NULL && device->info.backend == TRP_BACKEND_NULL) {
        trp_uploads_step(scene->cache);
    }
}

static trp_result advance(trp_scene *scene, double seconds) {
    TRP_TRY(trp_scene_sync(scene));
    TRP_TRY(trp_upkeep_reclaim(scene));
    const time_step step = plan_step(scene, seconds);
    const uint64_t began = scene->clock.ticks;
    TRP_TRY(scene->paused ? TRP_OK
                          : trp_endings_plan(scene, step.leap ? seconds * 1e6 : (double)(step.clock.ticks - began)));
    const trp_slot_range all = {0, scene->store.slot_count};
    TRP_TRY(step.leap ? trp_scene_find_players(scene, all, trp_cursor_is_running) : TRP_OK);
    TRP_TRY(trp_event_log_begin(&scene->events, scene->allocator, scene->paused ? 0 : most_events(scene, &step)));
    trp_submitted_close(scene);
    if (scene->paused) {
        trp_bindings_sweep(&scene->bindings);
        return TRP_OK;
    }
    visit_watched(scene, &step);
    scene->clock = step.clock;
    scene->seconds += seconds;
    scene->advances = (scene->advances + 1) & ((1U << TRP_ADVANCE_BITS) - 1);
    scene->steps++;
    trp_endings_begin(scene);
    report_ends(scene, &step, began);
    if (step.leap) {
        leap(scene, &step);
        scene->source_version++;
    }
    trp_bindings_sweep(&scene->bindings);
    take_awaited_images(scene);
    return TRP_OK;
}

trp_result trp_scene_advance(trp_scene *scene, double seconds) {
    TRP_NEED(scene);
    if (!(seconds >= 0) || !isfinite(scene->seconds + seconds)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "cannot advance by %g seconds: a step is not negative, and time stays finite", seconds);
    }
    const double start = trp_zone_begin(scene->zones);
    const trp_result result = advance(scene, seconds);
    trp_zone_end(scene->zones, "advance", start);
    return result;
}
