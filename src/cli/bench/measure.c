#include "bench/measure.h"

#include "common/output.h"
#include "common/progress.h"
#include <stdlib.h>

typedef struct sample {
    frame_times times;
    trp_frame_stats stats;
} sample;

static trp_result take_samples(trial *opened, const char *name, const run_options *run, sample *samples) {
    progress bar = begin_progress(name, run->warmup + run->frames);
    trp_result result = TRP_OK;
    for (uint32_t number = 0; number < bar.total && result == TRP_OK; number++) {
        show_progress(&bar, number);
        sample *taken = &samples[number < run->warmup ? 0 : number - run->warmup];
        result = run_trial_frame(opened, number, &taken->times);
        taken->stats = trp_renderer_frame_stats(opened->subject.renderer);
    }
    end_progress(&bar);
    return result;
}

static trp_result summarize_samples(const sample *samples, size_t count, measurement *measured) {
    double *whole = calloc(3 * count, sizeof *whole);
    if (whole == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    double *cpu = whole + count;
    double *gpu = cpu + count;
    size_t gpu_count = 0;
    for (size_t i = 0; i < count; i++) {
        whole[i] = samples[i].times.whole;
        cpu[i] = samples[i].times.cpu;
        if (samples[i].times.gpu >= 0) {
            gpu[gpu_count++] = samples[i].times.gpu;
        }
    }
    measured->frame = summarize_times(whole, count);
    measured->cpu = summarize_times(cpu, count);
    measured->has_gpu = gpu_count > 0;
    measured->gpu = measured->has_gpu ? summarize_times(gpu, gpu_count) : (timing){0};
    free(whole);
    for (size_t i = 0; i < count; i++) {
        if (samples[i].times.whole == measured->frame.median) {
            measured->typical.frame = samples[i].stats;
        }
    }
    return TRP_OK;
}

static trp_result save_frame(trp_scene *scene, const char *path) {
    trp_picture picture;
    TRY(trp_scene_capture(scene, (trp_size){0}, &picture));
    const trp_result result = save_picture(&picture, path);
    trp_picture_free(&picture);
    return result;
}

trp_result measure_trial(trial *opened, const char *name, const run_options *run, measurement *measured) {
    if (run->output != NULL && opened->subject.sheet != NULL) {
        TRY(check_not_input(&opened->subject, run->output));
    }
    sample *samples = calloc(run->frames, sizeof *samples);
    if (samples == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    trp_result result = take_samples(opened, name, run, samples);
    if (result == TRP_OK) {
        *measured = (measurement){.name = name, .typical = gather_statistics(opened->subject.renderer)};
        result = summarize_samples(samples, run->frames, measured);
    }
    free(samples);
    return result == TRP_OK && run->output != NULL ? save_frame(opened->crowd.scene, run->output) : result;
}
