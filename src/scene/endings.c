#include "scene/endings.h"

#include "scene/actors.h"
#include "scene/emitters.h"
#include "scene/kin.h"
#include "scene/motions.h"
#include "scene/order.h"
#include "scene/timers.h"
#include "scene/trails.h"

// With the longest delay and the longest tween after it, a time still compares as a signed number.
static const double OLDEST_AGE = 0x1p62;

/// trp_ending.what, where it is not the texel of a tween.
enum { END_OF_LIFE, END_OF_WAVES };

static trp_result plan_age(trp_layer_state *layer, double ticks) {
    trp_layer_time *time = &layer->time;
    const double exact =
        layer->desc.time_scale > 0 ? ticks * layer->desc.time_scale + time->remainder : time->remainder;
    const double whole = floor(exact + 0.5);
    if (!((double)time->age + whole < OLDEST_AGE)) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the step would take a layer's motion past the limit of 146,000 years");
    }
    time->next_age = time->age + (uint64_t)whole;
    time->next_remainder = exact - whole;
    return TRP_OK;
}

// The ticks into the step at which a layer reaches an age.
static uint64_t ticks_until(const trp_layer_state *layer, uint64_t age) {
    const uint64_t left = age - layer->time.age;
    if (left == 0 || layer->desc.time_scale == 1) {
        return left;
    }
    return (uint64_t)fmin(ceil(((double)left - 0.5 - layer->time.remainder) / layer->desc.time_scale), OLDEST_AGE);
}

// Appends an actor's endings, into room that was made. Nothing of it ends after its life.
static void list_endings(trp_scene *scene, uint32_t slot) {
    const trp_layer_state *layer = trp_scene_layer_of(scene, slot);
    const uint64_t death = scene->store.timers[slot].death;
    const uint64_t last = TRP_MIN(death, layer->time.next_age);
    trp_ending *const first = scene->work.endings.items + scene->work.endings.count;
    trp_ending *next = first;
    for (uint32_t texel = trp_first_motion(scene, slot); texel != 0; texel = trp_motion_at(scene, texel)->next) {
        if (*trp_motion_end(scene, texel) <= last) {
            // The list has the newest tween first.
            for (trp_ending *earlier = next++; earlier > first; earlier--) {
                earlier[0] = earlier[-1];
            }
            *first = (trp_ending){ticks_until(layer, *trp_motion_end(scene, texel)), slot, texel};
        }
    }
    const uint64_t waves_end =
        scene->store.ranks[slot].emits ? trp_emitter_end(trp_scene_emitter(scene, slot)) : TRP_NEVER;
    if (waves_end <= last) {
        *next++ = (trp_ending){ticks_until(layer, waves_end), slot, END_OF_WAVES};
    }
    if (death <= last) {
        *next++ = (trp_ending){ticks_until(layer, death), slot, END_OF_LIFE};
    }
    scene->work.endings.count += (size_t)(next - first);
}

// An actor that is due has mostly not been looked at since its birth. This fetches its first motion, and later
// its second.
static TRP_INLINE void prefetch_motions(const trp_scene *scene, const trp_indices *due, size_t index) {
    enum { DISTANCE = 16 };
    if (index + 2 * (size_t)DISTANCE < due->count && scene->motions.taken > 0) {
        const uint32_t first = trp_first_motion(scene, due->items[index + 2 * (size_t)DISTANCE]);
        const uint32_t second = trp_motion_at(scene, trp_first_motion(scene, due->items[index + DISTANCE]))->next;
        TRP_PREFETCH(trp_motion_at(scene, first));
        TRP_PREFETCH(trp_motion_end(scene, first));
        TRP_PREFETCH(trp_motion_at(scene, second));
        TRP_PREFETCH(trp_motion_end(scene, second));
    }
}

trp_result trp_endings_plan(trp_scene *scene, double ticks) {
    enum { MOST_OF_ONE = TRP_TWEEN_OPACITY + 3 };
    trp_workspace *work = &scene->work;
    work->due.count = work->endings.count = 0;
    for (size_t i = 0; i < scene->timed_layers.count; i++) {
        trp_layer_state *layer = &scene->layers.items[scene->timed_layers.items[i]];
        TRP_TRY(plan_age(layer, ticks));
        TRP_TRY(trp_timers_list_due(scene, layer, layer->time.next_age, &work->due));
    }
    if (work->due.count == 0) {
        return TRP_OK;
    }
    const trp_snapshot snapshot = trp_scene_snapshot(scene);
    TRP_TRY(trp_order_slots(&snapshot, work, &work->due));
    for (size_t i = 0; i < work->due.count; i++) {
        prefetch_motions(scene, &work->due, i);
        TRP_TRY(TRP_RESERVE(scene->allocator, work->endings, work->endings.count + MOST_OF_ONE));
        list_endings(scene, work->due.items[i]);
    }
    work->counters.visited += work->due.count;
    return trp_order_endings(&snapshot, work);
}

double trp_endings_survival(const trp_scene *scene, uint32_t slot) {
    const trp_layer_state *layer = trp_scene_layer_of(scene, slot);
    uint64_t death = TRP_NEVER;
    for (; scene->work.endings.count > 0 && slot != TRP_NONE; slot = trp_parent_of(&scene->store, slot)) {
        death = TRP_MIN(death, scene->store.timers[slot].death);
        if (scene->store.ranks[slot].emits && trp_scene_emitter(scene, slot)->desc.expires) {
            death = TRP_MIN(death, trp_emitter_end(trp_scene_emitter(scene, slot)));
        }
    }
    return death <= layer->time.next_age ? (double)ticks_until(layer, death) : INFINITY;
}

void trp_endings_begin(trp_scene *scene) {
    for (size_t i = 0; i < scene->timed_layers.count; i++) {
        trp_layer_advance(&scene->layers.items[scene->timed_layers.items[i]], scene->clock.ticks);
    }
    trp_trails_trace(scene);
}

static TRP_INLINE void report(trp_scene *scene, trp_event_kind kind, uint32_t slot, const char *text) {
    trp_event *event = trp_event_log_add(&scene->events, NULL);
    // Field by field, since GCC builds a whole event on the stack, and stalls as it copies that.
    const trp_event filled = trp_scene_event(scene, kind, slot);
    event->kind = kind;
    event->result = filled.result;
    event->actor = filled.actor;
    event->user_data = filled.user_data;
    event->count = filled.count;
    event->text = text;
}

static bool lives(const trp_scene *scene, uint32_t slot) {
    return !trp_bitset_has(&scene->store.vacant, slot);
}

void trp_endings_report(trp_scene *scene, size_t *next, uint64_t ticks) {
    static const char *const names[] = {"position", "rotation", "scale", "tint", "added", "opacity"};
    for (; *next < scene->work.endings.count && scene->work.endings.items[*next].ticks < ticks; ++*next) {
        const trp_ending ending = scene->work.endings.items[*next];
        const uint32_t slot = ending.slot;
        if (!lives(scene, slot)) {
            continue;
        }
        if (ending.what == END_OF_LIFE) {
            report(scene, TRP_EVENT_EXPIRED, slot, "lifetime");
            trp_actors_remove(scene, slot);
        } else if (ending.what == END_OF_WAVES) {
            report(scene, TRP_EVENT_EMITTER_ENDED, slot, "emitter");
            if (trp_scene_emitter(scene, slot)->desc.expires) {
                trp_actors_remove(scene, slot);
            }
        } else {
            report(scene, TRP_EVENT_TWEEN_ENDED, slot, names[trp_kind_of(trp_motion_at(scene, ending.what))]);
            trp_motions_arrive(scene, slot, ending.what);
        }
    }
}

void trp_endings_finish(trp_scene *scene) {
    for (size_t i = 0; i < scene->work.due.count; i++) {
        const uint32_t slot = scene->work.due.items[i];
        if (!lives(scene, slot)) {
            continue;
        }
        uint64_t due = scene->store.ranks[slot].emits ? trp_emitters_prune(scene, slot) : TRP_NEVER;
        for (uint32_t texel = trp_first_motion(scene, slot); texel != 0; texel = trp_motion_at(scene, texel)->next) {
            due = TRP_MIN(due, *trp_motion_end(scene, texel));
        }
        trp_timer_set(scene, slot, TRP_MIN(due, scene->store.timers[slot].death));
    }
}
