#include "trial.h"

#include <math.h>

static trp_result time_moves(trial *run) {
    static const size_t counts[] = {0, 200, 2000, 20000, 1000000};
    puts("\nmoves among 1,000,000   frame ms  driver ms  upload kB");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        double milliseconds = 0;
        TRY(trial_median(run, counts[i], &milliseconds));
        const trp_frame_stats stats = trp_renderer_frame_stats(run->renderer);
        printf("%21zu %10.3f %10.3f %10zu\n", counts[i], milliseconds, stats.driver_seconds * 1000,
               stats.upload_bytes / 1000);
    }
    return TRP_OK;
}

trp_result measure_uploads(trp_renderer_desc desc) {
    desc.variants = TRP_VARIANTS_INLINE;
    trial run;
    trp_result result = trial_begin(&(trial_desc){desc, .actors = 1000000}, &run);
    result = result == TRP_OK ? time_moves(&run) : result;
    trial_end(&run);
    return result;
}

trp_result measure_textures(trp_renderer_desc desc) {
    static const size_t counts[] = {16, 17, 40, 200};
    desc.variants = TRP_VARIANTS_INLINE;
    puts("\ntextures of 2,000 y-sorted   frame ms  draw calls  over 16");
    double first = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        trial run;
        double milliseconds = 0;
        trp_result result = trial_begin(&(trial_desc){desc, 2000, counts[i], .y_sorted = true}, &run);
        result = result == TRP_OK ? trial_median(&run, run.actor_count, &milliseconds) : result;
        const size_t calls = trp_renderer_frame_stats(run.renderer).draw_calls;
        trial_end(&run);
        TRY(result);
        first = i == 0 ? milliseconds : first;
        printf("%26zu %10.3f %11zu %8.2f\n", counts[i], milliseconds, calls, milliseconds / first);
    }
    return TRP_OK;
}

enum { FIRST_USES = 5, SETTLING_FRAMES = 200 };

static trp_result use_feature(const trial *run, size_t number) {
    switch (number) {
    case 0:
        return trp_actor_set_added(run->scene, run->actors[0], (trp_rgb){255, 255, 255});
    case 1:
        return trp_actor_set_scale(run->scene, run->actors[1], (trp_vec2){-1, 1});
    case 2:
        return trp_actor_set_depth(run->scene, run->actors[2], 1);
    case 3:
        return trp_actor_set_filter(run->scene, run->actors[3], TRP_FILTER_LINEAR);
    default:
        return trp_actor_set_blend(run->scene, run->actors[4], TRP_BLEND_MULTIPLY);
    }
}

// Prints the first frame, then for each first use the worst frame until its variant draws, and the median at the end.
static trp_result time_first_uses(trial *run, bool warm_up) {
    double milliseconds = 0;
    TRY(warm_up ? trp_scene_warm_up(run->scene, TRP_USE_ADDED | TRP_USE_TRANSFORMS | TRP_USE_ORDER | TRP_USE_FILTERS)
                : TRP_OK);
    TRY(trial_frame(run, &milliseconds));
    printf(" %8.1f", milliseconds);
    TRY(trial_median(run, 0, &milliseconds));
    for (size_t number = 0; number < FIRST_USES; number++) {
        TRY(use_feature(run, number));
        double worst = 0;
        for (size_t frame = 0; frame < SETTLING_FRAMES; frame++) {
            TRY(trial_frame(run, &milliseconds));
            worst = fmax(worst, milliseconds);
        }
        printf(" %8.1f", worst);
    }
    TRY(trial_median(run, 0, &milliseconds));
    printf(" %8.2f\n", milliseconds);
    return TRP_OK;
}

// One row a run, since a driver remembers what it has compiled.
static trp_result measure_first_uses(trp_renderer_desc desc, bool warm_up) {
    puts("\nworst ms: first    flash     flip    depth   filter multiply   steady");
    printf("      ");
    trial run;
    trp_result result = trial_begin(&(trial_desc){desc, .actors = 5000}, &run);
    result = result == TRP_OK ? time_first_uses(&run, warm_up) : result;
    trial_end(&run);
    return result;
}

trp_result measure_stalls(trp_renderer_desc desc) {
    return measure_first_uses(desc, false);
}

trp_result measure_warmed(trp_renderer_desc desc) {
    return measure_first_uses(desc, true);
}
