#include "scene/trails.h"

#include "scene/cursor.h"
#include "scene/kin.h"
#include "scene/reach.h"
#include "scene/waves.h"

enum { MOST_ORIGIN_TEXELS = 1 << 30 };

static uint64_t now_of(const trp_scene *scene, const trp_emitter *emitter) {
    return trp_layer_now(trp_scene_layer_of(scene, emitter->slot));
}

static trp_gpu_origin origin_at(const trp_scene *scene, const trp_emitter *emitter, uint64_t time) {
    const trp_streams streams = trp_scene_streams(scene);
    const trp_instance pose = trp_posed_at(&streams, TRP_FEATURES_POSED | TRP_FEATURE_TRANSFORMED, emitter->slot, time);
    return (trp_gpu_origin){pose.position, pose.offset, pose.basis};
}

static trp_trail trail_with(trp_trail trail, trp_trail more) {
    if (trail.stretch == 0 || more.stretch == 0) {
        return trail.stretch == 0 ? more : trail;
    }
    return (trp_trail){{fminf(trail.bounds.left, more.bounds.left), fminf(trail.bounds.top, more.bounds.top),
                        fmaxf(trail.bounds.right, more.bounds.right), fmaxf(trail.bounds.bottom, more.bounds.bottom)},
                       fmaxf(trail.stretch, more.stretch)};
}

static uint32_t origin_texel(const trp_gpu_wave *record, uint64_t beat) {
    return record->origins + ((uint32_t)beat & (record->ring - 1)) * TRP_ORIGIN_TEXELS;
}

// How many of the beats from `first` up to `end` can still have living particles.
static uint32_t living_beats(const trp_wave *wave, const trp_gpu_wave *record, uint32_t first, uint64_t end) {
    return TRP_MIN((uint32_t)end - first, wave->shown / record->group);
}

// Notes the origins of the beats so far: from the emitter's motion, or else as the place where it was last seen.
static void fill(trp_scene *scene, trp_emitter *emitter, trp_wave *wave, bool from_motion) {
    const trp_gpu_wave *record = trp_wave_at(scene, wave);
    const uint64_t beats = trp_wave_beats(record, now_of(scene, emitter));
    for (uint64_t beat = beats - living_beats(wave, record, wave->filled, beats); beat < beats; beat++) {
        const trp_gpu_origin origin =
            from_motion ? origin_at(scene, emitter, record->start + trp_wave_beat_time(record, beat)) : emitter->origin;
        *(trp_gpu_origin *)trp_table_at(&scene->origins, origin_texel(record, beat)) = origin;
        const trp_vec2 at = trp_sum_of(origin.position, origin.offset);
        const trp_gpu_basis by = origin.basis;
        const float stretch = sqrtf(by.a * by.a + by.b * by.b + by.c * by.c + by.d * by.d);
        emitter->trails[0] = trail_with(emitter->trails[0], (trp_trail){{at.x, at.y, at.x, at.y}, fmaxf(stretch, 1)});
    }
    wave->filled = (uint32_t)beats;
}

static trp_result provide_ring(trp_scene *scene, const trp_wave *wave) {
    trp_gpu_wave *record = trp_wave_at(scene, wave);
    if (record->ring == 0 && wave->shown > 0) {
        const size_t ring = trp_run_length(wave->shown / record->group);
        TRP_TRY(trp_table_reserve(&scene->origins, scene->allocator, ring * TRP_ORIGIN_TEXELS, MOST_ORIGIN_TEXELS,
                                  "particles' origins"));
        record->origins = trp_table_take(&scene->origins, ring * TRP_ORIGIN_TEXELS);
        record->ring = (uint32_t)ring;
    }
    return TRP_OK;
}

// Has the device read the origins of all that have been born.
static trp_result record_origins(trp_scene *scene, trp_emitter *emitter, trp_wave *wave) {
    trp_gpu_wave *record = trp_wave_at(scene, wave);
    const uint64_t now = now_of(scene, emitter);
    const uint64_t beats = trp_wave_beats(record, now);
    const uint32_t unrecorded = living_beats(wave, record, record->recorded, beats);
    if (unrecorded == 0) {
        return TRP_OK;
    }
    TRP_TRY(provide_ring(scene, wave));
    fill(scene, emitter, wave, false);
    for (uint64_t beat = beats - unrecorded; beat < beats; beat++) {
        trp_table_mark(&scene->origins, origin_texel(record, beat), TRP_ORIGIN_TEXELS);
    }
    record->recorded = (uint32_t)beats;
    record->trail_ends = now - record->start + 2 * trp_wave_life(record);
    trp_table_mark(&scene->waves, wave->texel, 4);
    return TRP_OK;
}

static uint32_t signature_of(const trp_store *store, uint32_t slot, bool *traces) {
    uint32_t signature = 0;
    *traces = false;
    for (; slot != TRP_NONE; slot = trp_parent_of(store, slot)) {
        signature = signature * 0x9e3779b1U + store->kin[slot].edited;
        *traces |= store->ranks[slot].has_motion;
    }
    return signature;
}

// Gives the waves what they take from the actor: whether it moves by itself, and the timing of its clip.
static void update_records(trp_scene *scene, const trp_emitter *emitter) {
    const trp_player *player = &scene->store.players[emitter->slot];
    const trp_track *shown = player->tracks[TRP_ROLE_SHOWN];
    const bool plays = shown != NULL && shown->timeline != NULL;
    const float rate = plays ? (float)fmin(fmax(player->speed / shown->timeline->seconds, -1e30), 1e30) : 0;
    for (size_t i = 0; i < emitter->waves.count; i++) {
        const trp_wave *wave = &emitter->waves.items[i];
        trp_gpu_wave *record = trp_wave_at(scene, wave);
        const uint32_t flags = (record->flags & ~(TRP_WAVE_TRACES | TRP_WAVE_ONCE)) |
                               (emitter->traces && wave->stays ? TRP_WAVE_TRACES : 0) |
                               (plays && player->once ? TRP_WAVE_ONCE : 0);
        if (flags != record->flags || rate != record->clip_rate) {
            record->flags = flags;
            record->clip_rate = rate;
            record->clip_start = rate < 0 ? 1 : 0;
            trp_table_mark(&scene->waves, wave->texel, TRP_WAVE_TEXELS);
        }
    }
}

void trp_trails_begin(trp_scene *scene, trp_emitter *emitter) {
    emitter->signature = signature_of(&scene->store, emitter->slot, &emitter->traces);
    emitter->origin = origin_at(scene, emitter, now_of(scene, emitter));
    update_records(scene, emitter);
    scene->pose_edits++;
}

// Has the emitter's reach hold its trail. It takes twice what it needs, so as to change seldom.
static void allow_for_trail(trp_scene *scene, trp_emitter *emitter) {
    const trp_trail whole = trail_with(emitter->trails[0], emitter->trails[1]);
    const trp_vec2 at = trp_sum_of(emitter->origin.position, emitter->origin.offset);
    const float distance = whole.stretch == 0 ? 0
                                              : hypotf(fmaxf(at.x - whole.bounds.left, whole.bounds.right - at.x),
                                                       fmaxf(at.y - whole.bounds.top, whole.bounds.bottom - at.y));
    const bool grows = distance > emitter->trail_reach || whole.stretch > emitter->trail_stretch;
    if (grows || distance < emitter->trail_reach / 8 || whole.stretch < emitter->trail_stretch / 2) {
        emitter->trail_reach = 2 * distance;
        emitter->trail_stretch = whole.stretch;
        grows ? trp_reach_widen(scene, emitter->slot) : trp_reach_measure(scene, emitter->slot);
    }
}

static void age_trail(trp_emitter *emitter, uint64_t now) {
    if (now - emitter->trail_began > emitter->life) {
        emitter->trails[1] = emitter->trails[0];
        emitter->trails[0] = (trp_trail){0};
        emitter->trail_began = now;
    }
}

trp_result trp_trails_follow(trp_scene *scene, trp_emitter *emitter) {
    bool traces = false;
    const uint32_t signature = signature_of(&scene->store, emitter->slot, &traces);
    const bool moved = signature != emitter->signature;
    for (size_t i = 0; (moved || traces) && i < emitter->waves.count; i++) {
        trp_wave *wave = &emitter->waves.items[i];
        TRP_TRY(wave->stays && moved ? record_origins(scene, emitter, wave) : TRP_OK);
        TRP_TRY(wave->stays && traces ? provide_ring(scene, wave) : TRP_OK);
    }
    emitter->signature = signature;
    emitter->traces = traces;
    if (moved || traces) {
        emitter->origin = origin_at(scene, emitter, now_of(scene, emitter));
    }
    update_records(scene, emitter);
    age_trail(emitter, now_of(scene, emitter));
    allow_for_trail(scene, emitter);
    scene->has_trails |= traces || emitter->trail_stretch > 0;
    return TRP_OK;
}

trp_result trp_trails_sync(trp_scene *scene) {
    if (scene->pose_edits == scene->followed_edits) {
        return TRP_OK;
    }
    scene->has_trails = false;
    for (size_t i = 0; i < scene->emitters.count; i++) {
        TRP_TRY(trp_trails_follow(scene, &scene->emitters.items[i]));
    }
    scene->followed_edits = scene->pose_edits;
    return TRP_OK;
}

void trp_trails_trace(trp_scene *scene) {
    for (size_t i = 0; scene->has_trails && i < scene->emitters.count; i++) {
        trp_emitter *emitter = &scene->emitters.items[i];
        for (size_t k = 0; emitter->traces && k < emitter->waves.count; k++) {
            if (emitter->waves.items[k].stays) {
                fill(scene, emitter, &emitter->waves.items[k], true);
            }
        }
    }
    // The next sync looks at where they have got to.
    scene->pose_edits += scene->has_trails;
}
