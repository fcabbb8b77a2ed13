#include "bench/measure.h"

#include "common/progress.h"
#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

double device_time(const sample *taken) {
    return taken->stages[STAGE_FIRST_WORK + TRP_WORK_SUBMIT] + taken->stages[STAGE_WAIT];
}

static trp_result start_trace(trp_renderer *renderer, trp_profile_desc desc, uint32_t frames) {
    enum { ZONES_A_FRAME = 16, SPARE_ZONES = 1 << 20 };
    // A scene file can have many layers, each with its zones.
    desc.frames = frames;
    desc.zones = (uint32_t)fmin((double)frames * ZONES_A_FRAME + SPARE_ZONES, TRP_MAX_PROFILE_ZONES);
    return trp_profile_start(renderer, &desc);
}

static trp_result take_frames(trial *opened, const run_options *run, const trp_profile_desc *traced, progress *bar,
                              measurement *measured) {
    trp_renderer *renderer = opened->subject.renderer;
    for (uint32_t number = 0; number < run->warmup + run->frames; number++) {
        show_progress(bar, number);
        TRY(traced != NULL && number == run->warmup ? start_trace(renderer, *traced, run->frames) : TRP_OK);
        TRY(run_trial_frame(opened, number, &measured->samples[number < run->warmup ? 0 : number - run->warmup]));
    }
    return traced != NULL ? trp_profile_encode(renderer, &measured->trace) : TRP_OK;
}

// Of the time at `offset` in each sample.
static timing summarize_field(const measurement *measured, size_t offset, double *times) {
    for (size_t i = 0; i < measured->count; i++) {
        memcpy(&times[i], (const char *)&measured->samples[i] + offset, sizeof *times);
    }
    return summarize_times(times, measured->count);
}

static void summarize_device(measurement *measured, double *times) {
    size_t gpu_count = 0;
    for (size_t i = 0; i < measured->count; i++) {
        if (measured->samples[i].gpu >= 0) {
            times[gpu_count++] = measured->samples[i].gpu;
        }
    }
    measured->has_gpu = gpu_count > 0;
    measured->gpu = measured->has_gpu ? summarize_times(times, gpu_count) : (timing){0};
    for (size_t i = 0; i < measured->count; i++) {
        times[i] = device_time(&measured->samples[i]);
    }
    measured->device = summarize_times(times, measured->count).median;
}

static trp_result summarize_samples(measurement *measured) {
    double *times = calloc(measured->count, sizeof *times);
    if (times == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    measured->frame = summarize_field(measured, offsetof(sample, whole), times);
    measured->cpu = summarize_field(measured, offsetof(sample, cpu), times);
    for (size_t part = 0; part < STAGE_COUNT; part++) {
        measured->stages[part] = summarize_field(measured, offsetof(sample, stages) + part * sizeof *times, times);
    }
    summarize_device(measured, times);
    free(times);
    for (size_t i = 0; i < measured->count; i++) {
        if (measured->samples[i].whole == measured->frame.median) {
            measured->typical.frame = measured->samples[i].stats;
        }
    }
    return TRP_OK;
}

trp_result measure_trial(trial *opened, const run_options *run, const trp_profile_desc *traced, measurement *measured) {
    *measured = (measurement){calloc(run->frames, sizeof *measured->samples), run->frames, opened->size};
    if (measured->samples == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    progress bar = begin_progress(opened->name, run->warmup + run->frames);
    const trp_result result = take_frames(opened, run, traced, &bar, measured);
    end_progress(&bar);
    TRY(result);
    measured->typical = gather_statistics(opened->subject.renderer);
    return summarize_samples(measured);
}

void free_measurement(measurement *measured) {
    free(measured->samples);
    trp_file_destroy(&measured->trace);
    *measured = (measurement){0};
}

trp_result measure_scene(const trial_desc *desc, const run_options *run, measurement *measured) {
    trial opened = {0};
    *measured = (measurement){0};
    trp_result result = open_trial(&opened, desc);
    if (result == TRP_OK) {
        result = measure_trial(&opened, run, NULL, measured);
    }
    close_trial(&opened);
    free(measured->samples);
    measured->samples = NULL;
    return result;
}
