#include "scene/waves.h"

#include "base/map.h"
#include "base/memory.h"
#include <float.h>
#include <math.h>

static const double TURN = 6.283185307179586;
static const uint64_t NO_END = INT64_MAX;

// It errs on the fast side, so that no beat is late.
static uint64_t increment_of(double period) {
    return period > 0 ? (uint64_t)ceil(0x1p64 / period * (1 + 4 * DBL_EPSILON)) : 0;
}

static uint64_t high_half(uint64_t a, uint64_t b) {
    const uint64_t middle = (a >> 32) * (uint32_t)b + ((a & UINT32_MAX) * (uint32_t)b >> 32);
    return (a >> 32) * (b >> 32) + (middle >> 32) + (((a & UINT32_MAX) * (b >> 32) + (uint32_t)middle) >> 32);
}

static uint64_t end_of(trp_rhythm rhythm) {
    if (rhythm.period == 0) {
        return 0;
    }
    // The first beat was rounded to a tick, and so may the last be.
    return isfinite(rhythm.last) ? (uint64_t)ceil(fmax(rhythm.last - rhythm.first, 0)) : NO_END;
}

double trp_rhythm_places(trp_rhythm rhythm, const trp_emitter_desc *desc) {
    if (round(rhythm.first) > rhythm.last || rhythm.period == 0) {
        return round(rhythm.first) > rhythm.last ? 0 : rhythm.group;
    }
    const double alive = ceil(desc->life.most * 1e6 / rhythm.period);
    return rhythm.group * fmin(alive, (double)high_half(end_of(rhythm), increment_of(rhythm.period)) + 1);
}

static float turns_of(double radians) {
    return (float)(radians / TURN);
}

static float span_of(trp_range range) {
    return (float)fmin((double)range.most - range.least, FLT_MAX);
}

static uint32_t flags_of(const trp_emitter_desc *desc) {
    return (desc->shape != TRP_EMIT_BOX ? TRP_WAVE_ROUND : 0) | (desc->shape == TRP_EMIT_RING ? TRP_WAVE_HOLLOW : 0) |
           (desc->faces_direction ? TRP_WAVE_FACES : 0) | (desc->fits_clip ? TRP_WAVE_FITS : 0);
}

trp_gpu_wave trp_wave_record(trp_rhythm rhythm, const trp_emitter_desc *desc, uint32_t number, uint64_t now) {
    trp_gpu_wave wave = {
        .start = now + (uint64_t)round(rhythm.first),
        .increment = increment_of(rhythm.period),
        .end = end_of(rhythm),
        .seed = (uint32_t)trp_hash(number, (trp_bytes){&desc->seed, sizeof desc->seed}),
        .group = (uint32_t)rhythm.group,
        .places = (uint32_t)trp_rhythm_places(rhythm, desc),
        .flags = flags_of(desc),
        .last_stage = desc->stage_count - 1,
        .drag = desc->drag,
        .gravity = desc->gravity,
        .least = {desc->life.least, desc->speed.least, turns_of(desc->direction.least), turns_of(desc->spin.least)},
        .span = {span_of(desc->life), span_of(desc->speed), turns_of(span_of(desc->direction)),
                 turns_of(span_of(desc->spin))},
        .least_rotation = turns_of(desc->rotation.least),
        .least_scale = desc->scale.least,
        .area = desc->area,
        .rotation_span = turns_of(span_of(desc->rotation)),
        .scale_span = span_of(desc->scale),
    };
    wave.period = wave.increment > 0 ? (float)(0x1p64 / (double)wave.increment * 1e-6) : 0;
    for (uint32_t i = 0; i < TRP_MAX_PARTICLE_STAGES; i++) {
        wave.stage_scales[i] = desc->stages[TRP_MIN(i, wave.last_stage)].scale;
        wave.stage_colors[i] = desc->stages[TRP_MIN(i, wave.last_stage)].color;
    }
    return wave;
}

uint64_t trp_wave_beats(const trp_gpu_wave *wave, uint64_t now) {
    const uint64_t elapsed = now - wave->start;
    return elapsed <= INT64_MAX ? high_half(TRP_MIN(elapsed, wave->end), wave->increment) + 1 : 0;
}

uint64_t trp_wave_beat_time(const trp_gpu_wave *wave, uint64_t beat) {
    return beat > 0 ? (uint64_t)round((double)beat * 0x1p64 / (double)wave->increment) : 0;
}

uint64_t trp_wave_life(const trp_gpu_wave *wave) {
    return (uint64_t)ceil(((double)wave->least.life + wave->span.life) * 1e6 * (1 - FLT_EPSILON));
}

bool trp_wave_transforms(const trp_gpu_wave *wave) {
    bool transforms = wave->least.spin != 0 || wave->span.spin != 0 || wave->least_rotation != 0 ||
                      wave->rotation_span != 0 || wave->least_scale != 1 || wave->scale_span != 0 ||
                      (wave->flags & TRP_WAVE_FACES) != 0;
    for (uint32_t i = 0; i < TRP_MAX_PARTICLE_STAGES; i++) {
        transforms |= wave->stage_scales[i] != 1;
    }
    return transforms;
}
