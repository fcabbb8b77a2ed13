#include "scene/emitters.h"

#include "scene/edits.h"
#include "scene/timers.h"
#include "scene/trails.h"
#include "scene/waves.h"

// An entry of the order has room for the texel of a lot below this.
enum { MOST_WAVE_TEXELS = (TRP_PARTICLE >> TRP_LOT_BITS) - 1 };

// A beat takes at least two ticks, so a faster flow comes in groups.
static const double SHORTEST_PERIOD = 2;
static const double LONGEST_PERIOD = TRP_LONGEST_SECONDS * 1e6;

enum { MOST_NEW_WAVES = 2 };

static size_t lots_for(size_t places) {
    return (places + (1U << TRP_LOT_BITS) - 1) >> TRP_LOT_BITS;
}

static size_t length_for(size_t places) {
    return trp_run_length(TRP_WAVE_TEXELS + lots_for(places));
}

static void show(trp_scene *scene, trp_wave *wave, uint32_t shown) {
    scene->particle_places += (size_t)shown - wave->shown;
    wave->shown = shown;
}

static void allow_for(trp_emitter *emitter, const trp_gpu_wave *wave) {
    const trp_vec2 distances = trp_distances_after(wave->least.life + wave->span.life, wave->drag);
    const float speed = fmaxf(fabsf(wave->least.speed), fabsf(wave->least.speed + wave->span.speed));
    emitter->flight = fmaxf(emitter->flight, hypotf(wave->area.x, wave->area.y) / 2 + speed * distances.x);
    emitter->fall = fmaxf(emitter->fall, hypotf(wave->gravity.x, wave->gravity.y) * distances.y);
    for (size_t i = 0; i < TRP_MAX_PARTICLE_STAGES; i++) {
        emitter->scale = fmaxf(emitter->scale, (wave->least_scale + wave->scale_span) * wave->stage_scales[i]);
    }
    emitter->life = TRP_MAX(emitter->life, trp_wave_life(wave));
}

// Has a wave end when the last particle that its record allows is dead.
static void schedule_end(trp_scene *scene, uint32_t slot, trp_wave *wave) {
    const trp_layer_state *layer = trp_scene_layer_of(scene, slot);
    const trp_gpu_wave *record = trp_wave_at(scene, wave);
    wave->ends = TRP_NEVER;
    if (record->end < INT64_MAX) {
        const uint64_t last = trp_wave_beat_time(record, trp_wave_beats(record, record->start + record->end) - 1);
        const uint64_t left = record->start + last + trp_wave_life(record) - trp_layer_now(layer);
        wave->ends = layer->time.age + (wave->shown > 0 && left <= INT64_MAX ? left : 0);
    }
    trp_timer_hasten(scene, slot, wave->ends);
}

static void write_lots(trp_scene *scene, const trp_wave *wave, uint32_t slot) {
    trp_gpu_lot *lots = trp_table_at(&scene->waves, wave->texel + TRP_WAVE_TEXELS);
    for (uint32_t i = 0; i < lots_for(trp_wave_at(scene, wave)->places); i++) {
        lots[i] = (trp_gpu_lot){wave->texel, i << TRP_LOT_BITS, slot};
    }
}

static void add_wave(trp_scene *scene, trp_emitter *emitter, trp_rhythm rhythm, bool flows) {
    trp_layer_state *layer = trp_scene_layer_of(scene, emitter->slot);
    const trp_gpu_wave record = trp_wave_record(rhythm, &emitter->desc, emitter->waves_made++, trp_layer_now(layer));
    trp_wave *wave = &emitter->waves.items[emitter->waves.count++];
    *wave = (trp_wave){.length = (uint32_t)length_for(record.places), .flows = flows, .stays = !emitter->desc.follows};
    wave->texel = trp_table_take(&scene->waves, wave->length);
    *trp_wave_at(scene, wave) = record;
    write_lots(scene, wave, emitter->slot);
    trp_table_mark(&scene->waves, wave->texel, wave->length);
    show(scene, wave, record.places);
    schedule_end(scene, emitter->slot, wave);
    allow_for(emitter, &record);
    layer->features |= trp_wave_transforms(&record) ? TRP_FEATURE_TRANSFORMED : 0;
}

// The places that a wave needs if no more of its particles are born.
static uint32_t shown_once_stopped(const trp_scene *scene, const trp_emitter *emitter, const trp_wave *wave) {
    const trp_gpu_wave *record = trp_wave_at(scene, wave);
    const uint64_t beats = trp_wave_beats(record, trp_layer_now(trp_scene_layer_of(scene, emitter->slot)));
    return (uint32_t)TRP_MIN(beats, wave->shown / record->group) * record->group;
}

// Makes room for waves, for which others will give up `freed` places.
static trp_result make_room(trp_scene *scene, trp_emitter *emitter, const trp_emitter_desc *desc,
                            const trp_rhythm rhythms[MOST_NEW_WAVES], size_t freed) {
    double places = 0;
    for (size_t i = 0; i < MOST_NEW_WAVES; i++) {
        places += trp_rhythm_places(rhythms[i], desc);
    }
    const size_t more = (size_t)fmin(places, UINT32_MAX);
    const trp_result result = trp_scene_check_room(scene, scene->submitted.count, more - TRP_MIN(more, freed));
    if (result != TRP_OK) {
        return trp_error_at(result, "the particles that can be alive at once");
    }
    TRP_TRY(trp_table_reserve(&scene->waves, scene->allocator, MOST_NEW_WAVES * length_for(more), MOST_WAVE_TEXELS,
                              "bursts and flows of particles"));
    return TRP_RESERVE(scene->allocator, emitter->waves, emitter->waves.count + MOST_NEW_WAVES);
}

static void add_waves(trp_scene *scene, uint32_t slot, const trp_rhythm rhythms[MOST_NEW_WAVES]) {
    trp_emitter *emitter = trp_scene_emitter(scene, slot);
    for (size_t i = 0; i < MOST_NEW_WAVES; i++) {
        // One that ends before its first beat still has its end reported.
        if (rhythms[i].group > 0) {
            add_wave(scene, emitter, rhythms[i], i == 0);
        }
    }
    trp_trails_begin(scene, emitter);
    trp_edit_log_family(scene, slot);
    trp_reach_widen(scene, slot);
}

// How far the steady flow has got towards its next beat. One that replaces it goes on from there, so that an emitter
// that is set in each frame still emits.
static double beat_progress(const trp_scene *scene, const trp_emitter *emitter) {
    for (size_t i = 0; i < emitter->waves.count; i++) {
        if (emitter->waves.items[i].flows) {
            const trp_gpu_wave *flow = trp_wave_at(scene, &emitter->waves.items[i]);
            const uint64_t elapsed = trp_layer_now(trp_scene_layer_of(scene, emitter->slot)) - flow->start;
            // Just before a flow's first beat, it is a whole period away.
            const double progress = (double)(elapsed * flow->increment) * 0x1p-64;
            return elapsed > INT64_MAX && (double)(0 - elapsed) * (double)flow->increment >= 0x1p64 ? 0 : progress;
        }
    }
    return 0;
}

static void find_rhythms(const trp_emitter_desc *desc, double progress, trp_rhythm rhythms[MOST_NEW_WAVES]) {
    const double last = desc->duration > 0 ? (double)trp_ticks_of(desc->duration) : INFINITY;
    const double group = ceil(desc->rate * 1e-6 * SHORTEST_PERIOD);
    const double period = group > 0 ? fmin(group * 1e6 / desc->rate, LONGEST_PERIOD) : 0;
    const double interval = fmin(fmax(desc->burst_interval * 1e6, SHORTEST_PERIOD), LONGEST_PERIOD);
    rhythms[0] = (trp_rhythm){group, period, period * (1 - progress), last};
    rhythms[1] = (trp_rhythm){desc->burst, desc->burst_interval > 0 ? interval : 0, 0, last};
}

static trp_result prepare(trp_scene *scene, uint32_t slot) {
    TRP_TRY(trp_store_require(&scene->store, scene->allocator, TRP_COLUMN_LINKS));
    TRP_TRY(trp_store_require(&scene->store, scene->allocator, TRP_COLUMN_KIN));
    TRP_TRY(trp_timers_prepare(scene, scene->store.ranks[slot].layer));
    if (scene->store.ranks[slot].emits) {
        return trp_trails_follow(scene, trp_scene_emitter(scene, slot));
    }
    return TRP_RESERVE(scene->allocator, scene->emitters, scene->emitters.count + 1);
}

trp_result trp_emitters_set(trp_scene *scene, uint32_t slot, const trp_emitter_desc *desc) {
    TRP_TRY(prepare(scene, slot));
    trp_rank *rank = &scene->store.ranks[slot];
    trp_emitter fresh = {.slot = slot};
    trp_emitter *emitter = rank->emits ? trp_scene_emitter(scene, slot) : &fresh;
    trp_rhythm rhythms[MOST_NEW_WAVES];
    find_rhythms(desc, beat_progress(scene, emitter), rhythms);
    size_t freed = 0;
    for (size_t i = 0; i < emitter->waves.count; i++) {
        freed += emitter->waves.items[i].shown - shown_once_stopped(scene, emitter, &emitter->waves.items[i]);
    }
    TRP_TRY(make_room(scene, emitter, desc, rhythms, freed));
    emitter->desc = *desc;
    if (!rank->emits) {
        trp_edit_make_posed(scene, slot);
        scene->store.kin[slot].emitter = (uint32_t)scene->emitters.count;
        scene->emitters.items[scene->emitters.count++] = fresh;
        scene->unseen_actors += !rank->bare;
        rank->emits = rank->expands = true;
        trp_scene_layer_of(scene, slot)->features |= TRP_FEATURE_PARTICLES;
    }
    trp_emitters_stop(scene, slot);
    add_waves(scene, slot, rhythms);
    return TRP_OK;
}

trp_result trp_emitters_burst(trp_scene *scene, uint32_t slot, uint32_t count) {
    trp_emitter *emitter = trp_scene_emitter(scene, slot);
    const trp_rhythm rhythms[MOST_NEW_WAVES] = {{0}, {count}};
    TRP_TRY(prepare(scene, slot));
    TRP_TRY(make_room(scene, emitter, &emitter->desc, rhythms, 0));
    add_waves(scene, slot, rhythms);
    return TRP_OK;
}

void trp_emitters_stop(trp_scene *scene, uint32_t slot) {
    const trp_emitter *emitter = trp_scene_emitter(scene, slot);
    const uint64_t now = trp_layer_now(trp_scene_layer_of(scene, slot));
    for (size_t i = 0; i < emitter->waves.count; i++) {
        trp_wave *wave = &emitter->waves.items[i];
        trp_gpu_wave *record = trp_wave_at(scene, wave);
        const uint64_t beats = trp_wave_beats(record, now);
        wave->flows = false;
        if (beats == 0 || now - record->start < record->end) {
            record->end = beats > 0 ? now - record->start : 0;
            trp_table_mark(&scene->waves, wave->texel, TRP_WAVE_TEXELS);
            show(scene, wave, shown_once_stopped(scene, emitter, wave));
            schedule_end(scene, slot, wave);
            trp_edit_log_family(scene, slot);
        }
    }
}

static void drop_wave(trp_scene *scene, trp_wave *wave) {
    const trp_gpu_wave *record = trp_wave_at(scene, wave);
    if (record->ring > 0) {
        trp_table_give_back(&scene->origins, record->origins, (size_t)record->ring * TRP_ORIGIN_TEXELS);
    }
    trp_table_give_back(&scene->waves, wave->texel, wave->length);
    show(scene, wave, 0);
}

uint64_t trp_emitter_end(const trp_emitter *emitter) {
    uint64_t end = emitter->waves.count > 0 ? 0 : TRP_NEVER;
    for (size_t i = 0; i < emitter->waves.count; i++) {
        end = TRP_MAX(end, emitter->waves.items[i].ends);
    }
    return end;
}

uint64_t trp_emitters_prune(trp_scene *scene, uint32_t slot) {
    trp_emitter *emitter = trp_scene_emitter(scene, slot);
    const size_t count = emitter->waves.count;
    uint64_t next = TRP_NEVER;
    emitter->waves.count = 0;
    for (size_t i = 0; i < count; i++) {
        trp_wave *wave = &emitter->waves.items[i];
        if (wave->ends <= trp_scene_layer_of(scene, slot)->time.age) {
            drop_wave(scene, wave);
            trp_edit_log_family(scene, slot);
        } else {
            next = TRP_MIN(next, wave->ends);
            emitter->waves.items[emitter->waves.count++] = *wave;
        }
    }
    return next;
}

void trp_emitters_remove(trp_scene *scene, uint32_t slot) {
    trp_emitter *emitter = trp_scene_emitter(scene, slot);
    for (size_t i = 0; i < emitter->waves.count; i++) {
        drop_wave(scene, &emitter->waves.items[i]);
    }
    trp_free(scene->allocator, emitter->waves.items);
    const uint32_t index = scene->store.kin[slot].emitter;
    *emitter = scene->emitters.items[--scene->emitters.count];
    scene->store.kin[emitter->slot].emitter = index;
    scene->store.ranks[slot].emits = false;
    scene->unseen_actors -= !scene->store.ranks[slot].bare;
    trp_edit_log_family(scene, slot);
}

void trp_emitters_retime(trp_scene *scene, uint32_t slot, const trp_layer_time *from, const trp_layer_time *to) {
    if (!scene->store.ranks[slot].emits) {
        return;
    }
    trp_emitter *emitter = trp_scene_emitter(scene, slot);
    emitter->trail_began += from->lag - to->lag;
    for (size_t i = 0; i < emitter->waves.count; i++) {
        trp_wave *wave = &emitter->waves.items[i];
        wave->ends = trp_age_in(to, from, wave->ends);
        trp_wave_at(scene, wave)->start += from->lag - to->lag;
        trp_table_mark(&scene->waves, wave->texel, 1);
    }
}

void trp_emitters_compact(trp_scene *scene, const uint32_t *moves) {
    trp_table waves = trp_table_renew(&scene->waves, scene->allocator);
    trp_table origins = trp_table_renew(&scene->origins, scene->allocator);
    for (size_t i = 0; i < scene->emitters.count; i++) {
        trp_emitter *emitter = &scene->emitters.items[i];
        emitter->slot = moves[emitter->slot];
        for (size_t k = 0; k < emitter->waves.count; k++) {
            trp_wave *wave = &emitter->waves.items[k];
            wave->texel = trp_table_carry(&scene->waves, &waves, wave->texel, wave->length);
            write_lots(scene, wave, emitter->slot);
            trp_gpu_wave *record = trp_wave_at(scene, wave);
            if (record->ring > 0) {
                record->origins = trp_table_carry(&scene->origins, &origins, record->origins,
                                                  (size_t)record->ring * TRP_ORIGIN_TEXELS);
            }
        }
    }
    trp_table_free(&waves, scene->allocator);
    trp_table_free(&origins, scene->allocator);
    TRP_SHRINK(scene->allocator, scene->emitters);
}
