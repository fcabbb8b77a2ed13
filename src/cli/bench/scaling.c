// The same scene with more and fewer actors, or pixels.
#include "bench/profile.h"

#include "bench/search.h"

static scaling_point point_of(const profile *found, const measurement *measured) {
    const double pixels = (double)measured->size.width * measured->size.height;
    return (scaling_point){found->scales_by_pixels ? pixels : (double)measured->typical.frame.actors,
                           measured->frame.median, measured->cpu.median};
}

static void add_point(profile *found, scaling_point point) {
    size_t place = 0;
    while (place < found->scaling_count && found->scaling[place].amount < point.amount) {
        place++;
    }
    if (place == found->scaling_count || found->scaling[place].amount > point.amount) {
        for (size_t i = found->scaling_count++; i > place; i--) {
            found->scaling[i] = found->scaling[i - 1];
        }
        found->scaling[place] = point;
    }
}

static trp_result run_variant(profile *found, const trial_desc *desc, const run_options *run, scaling_point *point) {
    trial opened = {0};
    measurement measured = {0};
    trp_result result = open_trial(&opened, desc);
    if (result == TRP_OK) {
        result = measure_trial(&opened, desc->name, run, &measured);
    }
    if (result == TRP_OK) {
        *point = point_of(found, &measured);
        add_point(found, *point);
    }
    free_measurement(&measured);
    close_trial(&opened);
    return result;
}

trp_result measure_scaling(profile *found, const trial_desc *desc, const run_options *run) {
    static const float fractions[] = {0.125F, 0.25F, 0.5F, 0.75F};
    // A median needs fewer frames than the tail of the main run does.
    run_options brief = default_run_options();
    brief.warmup = run->warmup < brief.warmup ? run->warmup : brief.warmup;
    brief.frames = run->frames < brief.frames ? run->frames : brief.frames;
    const scaling_point own = point_of(found, &found->measured);
    add_point(found, own);
    for (size_t i = 0; i < COUNT_OF(fractions); i++) {
        trial_desc variant = *desc;
        if (found->scales_by_pixels) {
            variant.scale = fractions[i];
        } else {
            variant.actors = own.amount * fractions[i] > 1 ? (uint32_t)(own.amount * fractions[i]) : 1;
        }
        TRY(run_variant(found, &variant, &brief, &(scaling_point){0}));
    }
    return TRP_OK;
}

trp_result find_most_actors(profile *found, const trial_desc *desc, const run_options *run) {
    const double budget = 1000 / found->wanted_fps;
    scaling_point point = point_of(found, &found->measured);
    add_point(found, point);
    search state = {.most = MOST_ACTORS};
    trial_desc variant = *desc;
    variant.actors = next_guess(&state, (uint32_t)point.amount, point.frame <= budget);
    while (variant.actors > 0) {
        const trp_result result = run_variant(found, &variant, run, &point);
        const bool too_many = result == TRP_ERROR_OUT_OF_MEMORY || result == TRP_ERROR_LIMIT;
        TRY(too_many ? TRP_OK : result);
        variant.actors = next_guess(&state, variant.actors, !too_many && point.frame <= budget);
    }
    found->most_actors = state.held;
    return TRP_OK;
}
