#include "bench/plan.h"

#include "bench/throughput.h"
#include "common/saving.h"
#include "common/system.h"
#include <stdlib.h>
#include <string.h>

/// Null after the last.
static const char *name_at(const bench_settings *settings, size_t index) {
    if (settings->throughput) {
        return probe_at(index) != NULL ? probe_at(index)->name : NULL;
    }
    if (settings->names.count > 0) {
        return index < settings->names.count ? settings->names.items[index] : NULL;
    }
    return workload_at(index) != NULL ? workload_at(index)->name : NULL;
}

static trial_desc describe_trial(bench_settings *settings, const char *name) {
    trial_desc desc = {name,
                       settings->run.actors,
                       .size = settings->size,
                       .sprite = (int32_t)settings->sprite,
                       .blend = settings->blend,
                       .subject = settings->subject,
                       .renderer = drawing_renderer_desc(&settings->drawing)};
    // These two measure the device, which never sees a hidden sprite.
    if (!settings->has_occlusion && (settings->wanted_fps > 0 || settings->throughput)) {
        desc.renderer.occlusion = TRP_OCCLUSION_OFF;
    }
    return desc;
}

static trp_result plan_profile(bench_settings *settings, const sweep_list *sweeps, size_t index, profile *made) {
    const size_t scene = index / sweeps->combinations;
    const char *name = name_at(settings, scene);
    made->combination = index % sweeps->combinations;
    apply_combination(sweeps, made->combination);
    made->desc = describe_trial(settings, name);
    made->desc.subject.quiet = made->combination > 0;
    if (settings->throughput) {
        made->probe = probe_at(scene);
        aim_probe(made->probe, &made->desc);
    } else if (made->combination == 0 && find_workload(name) == NULL) {
        TRY(read_if_pipe(name, &made->piped));
    }
    const trp_file *piped = &(made - made->combination)->piped;
    made->desc.subject.content = (trp_bytes){piped->data, piped->size};
    char values[COMBINATION_SIZE];
    describe_combination(sweeps, made->combination, NULL, values);
    const size_t size = strlen(name) + strlen(values) + 2;
    made->label = malloc(size);
    if (made->label == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    snprintf(made->label, size, "%s%s%s", name, sweeps->count > 0 ? " " : "", values);
    return check_trial(&made->desc);
}

trp_result plan_profiles(bench_settings *settings, profile_list *all) {
    size_t scenes = 1;
    while (name_at(settings, scenes) != NULL) {
        scenes++;
    }
    all->run = settings->run;
    all->rounds = settings->rounds;
    all->wanted_fps = settings->wanted_fps;
    all->baseline = settings->baseline;
    all->items = calloc(scenes * all->sweeps.combinations, sizeof *all->items);
    if (all->items == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    all->count = scenes * all->sweeps.combinations;
    for (size_t i = 0; i < all->count; i++) {
        TRY(plan_profile(settings, &all->sweeps, i, &all->items[i]));
    }
    return TRP_OK;
}

void free_profiles(profile_list *all) {
    for (size_t i = 0; i < all->count; i++) {
        profile *found = &all->items[i];
        free_measurement(&found->measured);
        trp_file_destroy(&found->piped);
        free(found->label);
        free(found->shaded.means);
        free(found->scaling);
    }
    free(all->items);
}

static trp_result check_file(const bench_settings *settings, const subject *opened) {
    const char *const outputs[] = {settings->run.output, settings->trace, settings->report, settings->csv};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        TRY(outputs[i] != NULL ? check_not_input(opened, outputs[i]) : TRP_OK);
    }
    return settings->wanted_fps > 0 ? check_not_scene(opened, "--find-max") : TRP_OK;
}

static trp_result save_frame(trp_scene *scene, const char *path) {
    trp_picture picture;
    TRY(trp_scene_capture(scene, (trp_size){0}, &picture));
    const trp_result result = save_picture(&picture, path);
    trp_picture_destroy(&picture);
    return result;
}

static void add_timing_round(round_timings *timings, timing times) {
    add_round(&timings->median, times.median);
    add_round(&timings->p95, times.p95);
    add_round(&timings->max, times.max);
}

static void add_measurement(profile *found) {
    const measurement *measured = &found->measured;
    add_timing_round(&found->frame, measured->frame);
    add_timing_round(&found->cpu, measured->cpu);
    if (measured->has_gpu) {
        add_timing_round(&found->gpu, measured->gpu);
    }
    for (stage part = 0; part < STAGE_COUNT; part++) {
        add_timing_round(&found->stages[part], measured->stages[part]);
    }
}

static trp_result meet_scene(const bench_settings *settings, const trial *opened, profile *found) {
    TRY(opened->subject.file != NULL ? check_file(settings, &opened->subject) : TRP_OK);
    found->desc.subject.quiet = true;
    found->work = opened->workload;
    found->scales_by_pixels = opened->subject.world != NULL || opened->workload.drive == DRIVE_TILES;
    if (opened->workload.drive == DRIVE_TILES && settings->wanted_fps > 0) {
        return FAIL(TRP_ERROR_ARGUMENT, "--find-max is for actors, and a frame of tiles costs the same on any map");
    }
    return TRP_OK;
}

static trp_result time_scene(const bench_settings *settings, const profile_list *all, trial *opened, profile *found,
                             measurement *measured) {
    TRY(open_trial(opened, &found->desc));
    TRY(meet_scene(settings, opened, found));
    const bool is_last = found->frame.median.count + 1 == all->rounds;
    const size_t number = (size_t)(found - all->items) + 1;
    const trp_profile_desc traced = {.name = found->label, .process = (uint32_t)number};
    TRY(measure_trial(opened, &settings->run, is_last && settings->trace != NULL ? &traced : NULL, measured));
    if (is_last && found->shaded.means == NULL) {
        TRY(count_overdraw(opened->crowd.scene, opened->size, &found->shaded));
        const char *picture = number == all->count ? settings->run.output : NULL;
        TRY(picture != NULL ? save_frame(opened->crowd.scene, picture) : TRP_OK);
    }
    return settings->times_only ? TRP_OK : time_copying(opened, all->run.warmup + all->run.frames, measured);
}

static int compare_measurements(const void *first, const void *second) {
    const double left = ((const measurement *)first)->frame.median;
    const double right = ((const measurement *)second)->frame.median;
    return (left > right) - (left < right);
}

// A shared machine's speed wanders over seconds, and rounds that all fell in one such spell would agree for no good
// reason. So a scene runs again for as long as that fits in its share of a second, and the middle run counts.
static trp_result measure_round(const bench_settings *settings, const profile_list *all, profile *found) {
    enum { MOST_RUNS = 15 };
    const double seconds = all->rounds > 1 ? 1 / (double)all->count : 0;
    const double started = now_seconds();
    measurement runs[MOST_RUNS] = {0};
    size_t count = 0;
    trp_result result = TRP_OK;
    do {
        trial opened = {0};
        result = time_scene(settings, all, &opened, found, &runs[count++]);
        close_trial(&opened);
    } while (result == TRP_OK && count < MOST_RUNS &&
             (now_seconds() - started) * (double)(count + 1) < seconds * (double)count);
    qsort(runs, count, sizeof *runs, compare_measurements);
    const measurement before = found->measured;
    found->measured = runs[(count - 1) / 2];
    runs[(count - 1) / 2] = before;
    for (size_t i = 0; i < count; i++) {
        free_measurement(&runs[i]);
    }
    return result;
}

// Each round opens its scene anew, so that the rounds differ as two commands would, and only one scene is in memory.
trp_result run_round(const bench_settings *settings, const profile_list *all, profile *found) {
    TRY(found->probe != NULL && found->frame.median.count == 0 ? size_probe(&found->desc) : TRP_OK);
    TRY(measure_round(settings, all, found));
    add_measurement(found);
    TRY(settings->times_only ? TRP_OK : diagnose(found));
    TRY(settings->wanted_fps > 0 ? find_most_actors(found, all) : TRP_OK);
    // A sweep's own plots take the place of this one.
    const bool plots_scaling = settings->report != NULL && all->sweeps.count == 0 && !settings->throughput;
    return plots_scaling ? measure_scaling(found, &settings->run) : TRP_OK;
}
