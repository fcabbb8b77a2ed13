#include "bench/measure.h"

#include "common/progress.h"
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

double device_time(const sample *taken) {
    return taken->stages[STAGE_FIRST_WORK + TRP_WORK_SUBMIT] + taken->stages[STAGE_WAIT];
}

static trp_result take_samples(trial *opened, const char *name, const run_options *run, sample *samples) {
    progress bar = begin_progress(name, run->warmup + run->frames);
    trp_result result = TRP_OK;
    for (uint32_t number = 0; number < bar.total && result == TRP_OK; number++) {
        show_progress(&bar, number);
        result = run_trial_frame(opened, number, &samples[number < run->warmup ? 0 : number - run->warmup]);
    }
    end_progress(&bar);
    return result;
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

trp_result measure_trial(trial *opened, const char *name, const run_options *run, measurement *measured) {
    *measured = (measurement){calloc(run->frames, sizeof *measured->samples), run->frames, opened->size};
    if (measured->samples == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    TRY(take_samples(opened, name, run, measured->samples));
    measured->typical = gather_statistics(opened->subject.renderer);
    return summarize_samples(measured);
}

void free_measurement(measurement *measured) {
    free(measured->samples);
    *measured = (measurement){0};
}
