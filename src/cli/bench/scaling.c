// The same scene with more and fewer actors, or pixels.
#include "bench/profile.h"

#include "bench/search.h"
#include <stdlib.h>
#include <string.h>

static trp_result add_point(profile *found, double amount, const measurement *measured) {
    size_t place = 0;
    while (place < found->scaling_count && found->scaling[place].amount < amount) {
        place++;
    }
    if (place == found->scaling_count || found->scaling[place].amount > amount) {
        scaling_point *grown = realloc(found->scaling, (found->scaling_count + 1) * sizeof *grown);
        if (grown == NULL) {
            return FAIL_OUT_OF_MEMORY();
        }
        memmove(grown + place + 1, grown + place, (found->scaling_count++ - place) * sizeof *grown);
        grown[place] = (scaling_point){amount};
        found->scaling = grown;
    }
    scaling_point *point = &found->scaling[place];
    // A round can come to one amount more than once.
    if (point->frame.count < found->frame.median.count) {
        add_round(&point->frame, measured->frame.median);
        add_round(&point->cpu, measured->cpu.median);
    }
    return TRP_OK;
}

static double amount_of(const profile *found, const trial_desc *desc, const measurement *measured) {
    if (found->scales_by_pixels) {
        return (double)measured->size.width * measured->size.height;
    }
    return desc->actors > 0 ? desc->actors : found->work.actors;
}

static trp_result add_own_point(profile *found) {
    return add_point(found, amount_of(found, &found->desc, &found->measured), &found->measured);
}

static trp_result run_variant(profile *found, const trial_desc *desc, const run_options *run, measurement *measured) {
    TRY(measure_scene(desc, run, measured));
    return add_point(found, amount_of(found, desc, measured), measured);
}

trp_result measure_scaling(profile *found, const run_options *run) {
    static const float fractions[] = {0.125F, 0.25F, 0.5F, 0.75F};
    // The rounds give these their certainty.
    enum { BRIEF_FRAMES = 9 };
    run_options brief = default_run_options();
    brief.warmup = run->warmup < brief.warmup ? run->warmup : brief.warmup;
    brief.frames = run->frames < BRIEF_FRAMES ? run->frames : BRIEF_FRAMES;
    TRY(add_own_point(found));
    for (size_t i = 0; i < COUNT_OF(fractions); i++) {
        trial_desc variant = found->desc;
        if (found->scales_by_pixels) {
            variant.scale = fractions[i];
        } else {
            variant.actors = (uint32_t)fmax(found->work.actors * (double)fractions[i], 1);
        }
        TRY(run_variant(found, &variant, &brief, &(measurement){0}));
    }
    return TRP_OK;
}

// The first round goes by its own frame, as if time grew with the actors, and the others by the rounds before.
static uint32_t first_guess(const profile *found, double budget, uint32_t most) {
    enum { LONGEST_LEAP = 16 };
    const double guess = found->most_actors.count > 0
                             ? median_of(&found->most_actors).value
                             : found->work.actors * fmin(budget / found->measured.frame.median, LONGEST_LEAP);
    return (uint32_t)fmin(fmax(guess, 1), most);
}

static trp_result search_once(profile *found, const run_options *run, double budget) {
    search state = {.most = most_actors_of(&found->work)};
    double drawn_share = 0;
    trial_desc variant = found->desc;
    for (variant.actors = first_guess(found, budget, state.most); variant.actors > 0;) {
        measurement measured = {0};
        const trp_result result = run_variant(found, &variant, run, &measured);
        const bool too_many = result == TRP_ERROR_OUT_OF_MEMORY || result == TRP_ERROR_LIMIT;
        TRY(too_many ? TRP_OK : result);
        const double share = too_many ? INFINITY : measured.frame.median / budget;
        drawn_share = share <= 1 ? (double)measured.typical.frame.drawn / variant.actors : drawn_share;
        variant.actors = next_guess(&state, variant.actors, share);
    }
    add_round(&found->most_actors, search_answer(&state));
    add_round(&found->most_drawn, round(drawn_share * search_answer(&state)));
    return TRP_OK;
}

static bool wants_more_searches(const per_round *answers, uint32_t rounds) {
    enum { MOST_SEARCHES_A_ROUND = 3, CLOSE_PERCENT = 4 };
    const interval most = median_of(answers);
    return rounds >= FEWEST_SURE_ROUNDS && answers->count >= rounds && answers->count < MOST_ROUNDS &&
           answers->count < MOST_SEARCHES_A_ROUND * rounds && 100 * margin_of(most) > CLOSE_PERCENT * most.value;
}

trp_result find_most_actors(profile *found, const profile_list *all) {
    TRY(add_own_point(found));
    do {
        TRY(search_once(found, &all->run, 1000 / all->wanted_fps));
    } while (wants_more_searches(&found->most_actors, all->rounds));
    return TRP_OK;
}
