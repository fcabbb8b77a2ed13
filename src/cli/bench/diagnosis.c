// Splits a frame's time between the CPU, uploading, vertices and fill.
//
// The device's part is split by two experiments. Drawing a frame again, unchanged, leaves out the copying of uploads.
// Drawing the same sprites at one pixel each leaves out their fill. A smaller target would not do: sprites that miss
// every pixel are cheaper to set up, and the CPU backend draws a scaled sprite another way.
#include "bench/profile.h"

#include <math.h>

enum { WARMUP = 2, FRAMES = 5 };

// The split is a model, and has errors of its own that more rounds would not show.
static const double CLEAR_LEAD = 1.25;

const char *bottleneck_name(bottleneck kind) {
    static const char *const names[] = {"cpu", "upload", "vertices", "fill", "unclear"};
    return names[kind];
}

trp_result time_copying(trial *opened, uint32_t first, measurement *measured) {
    if (measured->typical.frame.upload_bytes == 0 || measured->typical.device.backend == TRP_BACKEND_NULL) {
        return TRP_OK;
    }
    double quickest_update = INFINITY;
    double slowest_redraw = 0;
    // Only a gap between all frames of one kind and all of the other is more than noise.
    for (uint32_t i = 0; i < FRAMES && quickest_update > slowest_redraw; i++) {
        sample taken;
        TRY(run_trial_frame(opened, first + i, &taken));
        quickest_update = fmin(quickest_update, device_time(&taken));
        TRY(redraw_trial_frame(opened, opened->crowd.scene, &taken));
        slowest_redraw = fmax(slowest_redraw, device_time(&taken));
    }
    measured->copying = fmax(quickest_update - slowest_redraw, 0);
    return TRP_OK;
}

// A file's sprites, and tiles, cannot be made smaller, so as many plain ones stand in for them.
static trial_desc with_least_fill(const profile *found) {
    trial_desc desc = found->desc;
    if (find_workload(desc.name) == NULL || found->scales_by_pixels) {
        desc.name = "sprites";
        desc.actors = (uint32_t)fmin((double)found->measured.typical.frame.drawn, MOST_ACTORS);
        desc.size = found->measured.size;
    }
    desc.sprite = 1;
    desc.renderer.occlusion = TRP_OCCLUSION_OFF;
    return desc;
}

static trp_result time_redraws(const trial *opened, trp_scene *scene, double *milliseconds) {
    double times[FRAMES];
    for (size_t i = 0; i < FRAMES; i++) {
        sample taken;
        TRY(redraw_trial_frame(opened, scene, &taken));
        times[i] = device_time(&taken);
    }
    *milliseconds = summarize_times(times, FRAMES).median;
    return TRP_OK;
}

static trp_result time_sprite(trial *opened, const trial_desc *desc, double *milliseconds) {
    TRY(open_trial(opened, desc));
    sample taken = {0};
    for (uint32_t number = 0; number < WARMUP; number++) {
        TRY(run_trial_frame(opened, number, &taken));
    }
    trp_scene *nothing = NULL;
    TRY(trp_scene_create(opened->subject.renderer, NULL, &nothing));
    double full = 0;
    double empty = 0;
    TRY(time_redraws(opened, opened->crowd.scene, &full));
    TRY(time_redraws(opened, nothing, &empty));
    *milliseconds = fmax(full - empty, 0) / fmax((double)taken.stats.drawn, 1);
    return TRP_OK;
}

static void split_frame(const measurement *measured, double per_sprite, double shares[BOTTLENECK_COUNT]) {
    for (stage part = 0; part < STAGE_COUNT; part++) {
        if (part == STAGE_FIRST_WORK + TRP_WORK_UPLOAD || part == STAGE_FIRST_WORK + TRP_WORK_IMAGES) {
            shares[BOTTLENECK_UPLOAD] += measured->stages[part].median;
        } else if (part != STAGE_FIRST_WORK + TRP_WORK_SUBMIT && part != STAGE_WAIT) {
            shares[BOTTLENECK_CPU] += measured->stages[part].median;
        }
    }
    if (measured->typical.device.backend == TRP_BACKEND_NULL) {
        return;
    }
    // The CPU backend places a sprite before it finds it hidden.
    const trp_frame_stats *stats = &measured->typical.frame;
    const double placing_hidden =
        1000 * stats->placing_seconds * (double)stats->hidden / fmax((double)(stats->hidden + stats->drawn), 1);
    const double copying = fmin(measured->copying, measured->device);
    shares[BOTTLENECK_UPLOAD] += copying;
    shares[BOTTLENECK_VERTICES] = fmin(per_sprite * (double)stats->drawn + placing_hidden, measured->device - copying);
    shares[BOTTLENECK_FILL] = measured->device - copying - shares[BOTTLENECK_VERTICES];
}

trp_result diagnose(profile *found) {
    const statistics *typical = &found->measured.typical;
    double per_sprite = 0;
    if (typical->device.backend != TRP_BACKEND_NULL && typical->frame.drawn > 0) {
        const trial_desc desc = with_least_fill(found);
        trial opened = {0};
        const trp_result result = time_sprite(&opened, &desc, &per_sprite);
        close_trial(&opened);
        TRY(result);
    }
    double shares[BOTTLENECK_COUNT] = {0};
    split_frame(&found->measured, per_sprite, shares);
    for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
        add_round(&found->shares[kind], shares[kind]);
    }
    return TRP_OK;
}

static bool leads(const per_round *share, const per_round *other) {
    per_round lead = {0};
    for (uint32_t i = 0; i < share->count; i++) {
        add_round(&lead, share->values[i] - CLEAR_LEAD * other->values[i]);
    }
    return median_of(&lead).low > 0;
}

bottleneck verdict_of(const per_round shares[BOTTLENECK_COUNT]) {
    for (bottleneck kind = 0; kind < BOTTLENECK_COUNT && shares[kind].count >= FEWEST_ROUNDS_FOR_A_VERDICT; kind++) {
        bool leads_all = true;
        for (bottleneck other = 0; other < BOTTLENECK_COUNT; other++) {
            leads_all &= other == kind || leads(&shares[kind], &shares[other]);
        }
        if (leads_all) {
            return kind;
        }
    }
    return BOTTLENECK_UNCLEAR;
}
