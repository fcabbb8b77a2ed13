#include "scene/cursor.h"

#include "scene/edits.h"
#include "sheet/clips.h"
#include <math.h>

// Steps begin on the top 32 bits of the phase, rounded up. A cursor starts this far ahead so as never to be late.
static const uint64_t ROUNDING_LEAD = (uint64_t)2 << 32;

// The clock rounds to the nearest tick, so a running cursor leads by just over half of one.
static const double TICK_LEAD = 0.501;

static const double TICKS_PER_SECOND = 1e6;
static const uint64_t FARTHEST_FINISH = (uint64_t)1 << 62;

// fmod() is slow even where it has nothing to do.
static double remainder_of(double value, double period) {
    return fabs(value) < period ? value : fmod(value, period);
}

uint64_t trp_phase_of_cycles(double cycles) {
    // The fraction is taken of the size, since 1 less a tiny fraction has too few digits left.
    const double fraction = isfinite(cycles) ? remainder_of(fabs(cycles), 1) * 0x1p32 : 0;
    // Converting in halves is exact, and needs no branch on the top bit.
    const int64_t high = (int64_t)fraction;
    const double rest = (fraction - (double)high) * 0x1p32;
    const int64_t low = (int64_t)rest;
    const uint64_t phase = (uint64_t)high << 32 | (uint64_t)low;
    return cycles >= 0 ? phase + ((double)low < rest) : 0 - phase;
}

uint64_t trp_phase_into(const trp_track *clip, bool once, double seconds) {
    const double length = clip->timeline->seconds;
    if (once && seconds >= length) {
        return UINT64_MAX;
    }
    const uint64_t phase = trp_phase_of_cycles(remainder_of(once ? fmax(seconds, 0) : seconds, length) / length);
    return once && phase > UINT64_MAX - ROUNDING_LEAD ? UINT64_MAX : phase + ROUNDING_LEAD;
}

// How far the phase on screen is ahead of the true one, for a cursor that moves by `increment` each tick.
static uint64_t lead(const trp_scene *scene, uint64_t increment) {
    const double per_tick = (double)(int64_t)increment;
    return fabs(per_tick) < 0x1p61 ? (uint64_t)(TICK_LEAD * fabs(per_tick) - scene->clock.remainder * per_tick) : 0;
}

double trp_cursor_seconds(const trp_scene *scene, uint32_t slot) {
    const uint64_t phase = trp_cursor_phase(scene, slot);
    const uint64_t ahead = phase < UINT64_MAX ? ROUNDING_LEAD + lead(scene, scene->store.phases[slot].increment) : 0;
    return (double)(phase - TRP_MIN(phase, ahead)) * 0x1p-64 *
           trp_cursor_clip(&scene->store.players[slot])->timeline->seconds;
}

// The ticks until a one-shot would wrap. It is frozen by then, so the shader knows only loops.
static uint64_t ticks_left(uint64_t phase, uint64_t increment, double cycles_per_tick) {
    if (fabs(cycles_per_tick) >= 0.5) {
        return 1;
    }
    if (increment == 0) {
        return FARTHEST_FINISH;
    }
    if (cycles_per_tick > 0) {
        return TRP_MIN(~phase / increment, FARTHEST_FINISH) + 1;
    }
    // Running backwards, the lead would make it late.
    return TRP_MIN(TRP_MAX(phase / (0 - increment), 2) - 1, FARTHEST_FINISH);
}

static trp_rate rate_of(trp_track *clip, double speed) {
    if (clip->rate.speed != speed) {
        const double cycles_per_tick = speed / TICKS_PER_SECOND / clip->timeline->seconds;
        clip->rate = (trp_rate){speed, cycles_per_tick, trp_phase_of_cycles(cycles_per_tick)};
    }
    return clip->rate;
}

// Changing the lead must not change the frame, nor wrap.
static TRP_INLINE uint64_t with_lead(const trp_track *clip, uint64_t phase, uint64_t old_lead, uint64_t new_lead) {
    const uint64_t led = phase - old_lead + new_lead;
    const bool is_safe = clip != NULL && (led >= phase) == (new_lead >= old_lead) &&
                         trp_timeline_step(clip->timeline, led) == trp_timeline_step(clip->timeline, phase);
    return is_safe ? led : phase;
}

static void set_running(trp_scene *scene, uint32_t slot, uint64_t phase, uint64_t old_lead) {
    trp_store *store = &scene->store;
    const trp_player *player = &store->players[slot];
    trp_track *clip = trp_cursor_clip(player);
    const trp_rate rate =
        clip != NULL && trp_cursor_is_running(player) ? rate_of(clip, trp_cursor_speed(scene, slot)) : (trp_rate){0};
    const uint64_t increment = rate.increment;
    phase = with_lead(clip, phase, old_lead, lead(scene, increment));
    trp_edit_phase(scene, slot, (trp_gpu_phase){phase - scene->clock.ticks * increment, increment});

    if (player->once && rate.cycles_per_tick != 0) {
        const uint64_t ticks = ticks_left(phase, increment, rate.cycles_per_tick);
        trp_finishes_set(&scene->finishes, store, slot, scene->clock.ticks + ticks);
    } else if (player->finish_place > 0) {
        trp_finishes_remove(&scene->finishes, store, slot);
    }
    scene->pose_edits += store->ranks[slot].emits;
    scene->may_be_waiting |= trp_cursor_waits(player);
    trp_cursor_watch(scene, slot);
}

void trp_cursor_place(trp_scene *scene, uint32_t slot, uint64_t phase) {
    set_running(scene, slot, phase, 0);
}

void trp_cursor_start_copies(trp_scene *scene, const uint32_t *slots, const double *seconds, size_t count) {
    const trp_player *player = &scene->store.players[slots[0]];
    const trp_track *clip = trp_cursor_clip(player);
    if (player->once) {
        for (size_t i = 0; i < count; i++) {
            trp_cursor_place(scene, slots[i], trp_phase_into(clip, true, seconds[i]));
        }
        return;
    }
    trp_gpu_phase *phases = scene->store.phases;
    const uint64_t increment = phases[slots[0]].increment;
    const uint64_t ahead = lead(scene, increment);
    const uint64_t elapsed = scene->clock.ticks * increment;
    for (size_t i = 0; i < count; i++) {
        phases[slots[i]].base = with_lead(clip, trp_phase_into(clip, false, seconds[i]), 0, ahead) - elapsed;
    }
}

void trp_cursor_retime(trp_scene *scene, uint32_t slot) {
    set_running(scene, slot, trp_cursor_phase(scene, slot), lead(scene, scene->store.phases[slot].increment));
}

void trp_cursor_watch(trp_scene *scene, uint32_t slot) {
    trp_player *player = &scene->store.players[slot];
    if (!player->watched && trp_cursor_is_running(player) && (player->overridden || player->wants_markers)) {
        player->watched = true;
        scene->watched.items[scene->watched.count++] = slot;
    }
}
