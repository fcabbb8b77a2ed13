// Splits a frame's time between the CPU, uploading, vertices and fill.
//
// The device's part is split by drawing the same view at half the size, which leaves the cost of each sprite and a
// quarter of the fill. A tiny target would also save setting up the triangles, and a small scissor would have culling
// take the vertices away. The CPU backend draws a scaled sprite another way, and times its two parts itself.
#include "bench/profile.h"

#include <math.h>

enum { WARMUP = 2, FRAMES = 5 };

/// The device's milliseconds at half the size.
typedef struct half_size {
    double per_sprite;
    double copying; ///< What a frame with uploads takes beyond one without.
} half_size;

const char *bottleneck_name(bottleneck kind) {
    static const char *const names[BOTTLENECK_COUNT] = {"cpu", "upload", "vertices", "fill"};
    return names[kind];
}

static trp_result time_half_size(trial *opened, const trial_desc *desc, half_size *times) {
    trial_desc small = *desc;
    small.scale = 0.5F;
    small.renderer.occlusion = TRP_OCCLUSION_OFF;
    TRY(open_trial(opened, &small));
    sample taken = {0};
    for (uint32_t number = 0; number < WARMUP; number++) {
        TRY(run_trial_frame(opened, number, &taken));
    }
    double quickest_update = INFINITY;
    double redraws[FRAMES];
    for (uint32_t i = 0; i < FRAMES; i++) {
        TRY(run_trial_frame(opened, WARMUP + i, &taken));
        quickest_update = fmin(quickest_update, device_time(&taken));
        TRY(taken.stats.upload_bytes > 0 ? redraw_trial_frame(opened, &taken) : TRP_OK);
        redraws[i] = device_time(&taken);
    }
    const timing redraw = summarize_times(redraws, FRAMES);
    // Only a gap between all frames of one kind and all of the other is more than noise.
    *times = (half_size){redraw.median / fmax((double)taken.stats.drawn, 1), fmax(quickest_update - redraw.max, 0)};
    return TRP_OK;
}

static diagnosis split_frame(const measurement *measured, half_size times) {
    diagnosis split = {0};
    double *shares = split.shares;
    for (stage part = 0; part < STAGE_COUNT; part++) {
        if (part == STAGE_FIRST_WORK + TRP_WORK_UPLOAD || part == STAGE_FIRST_WORK + TRP_WORK_IMAGES) {
            shares[BOTTLENECK_UPLOAD] += measured->stages[part].median;
        } else if (part != STAGE_FIRST_WORK + TRP_WORK_SUBMIT && part != STAGE_WAIT) {
            shares[BOTTLENECK_CPU] += measured->stages[part].median;
        }
    }
    if (measured->typical.device.backend == TRP_BACKEND_CPU) {
        shares[BOTTLENECK_VERTICES] = fmin(1000 * measured->typical.frame.placing_seconds, measured->device);
        shares[BOTTLENECK_FILL] = measured->device - shares[BOTTLENECK_VERTICES];
    } else if (measured->typical.device.backend != TRP_BACKEND_NULL) {
        const double with_quarter_fill = times.per_sprite * (double)measured->typical.frame.drawn;
        shares[BOTTLENECK_VERTICES] = fmin(fmax((4 * with_quarter_fill - measured->device) / 3, 0), measured->device);
        const double rest = measured->device - shares[BOTTLENECK_VERTICES];
        shares[BOTTLENECK_UPLOAD] += fmin(times.copying, rest);
        shares[BOTTLENECK_FILL] = rest - fmin(times.copying, rest);
    }
    for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
        split.largest = shares[kind] > shares[split.largest] ? kind : split.largest;
    }
    return split;
}

trp_result diagnose(profile *found, const trial_desc *desc) {
    half_size times = {0};
    const trp_backend backend = found->measured.typical.device.backend;
    if (backend != TRP_BACKEND_NULL && backend != TRP_BACKEND_CPU) {
        trial opened = {0};
        const trp_result result = time_half_size(&opened, desc, &times);
        close_trial(&opened);
        TRY(result);
    }
    found->bound = split_frame(&found->measured, times);
    found->diagnosed = true;
    return TRP_OK;
}
