// What one frame costs: standing still, moving and sorting. Each run times troupe and then its peer.
#include "findings.h"

#include "bench/trial.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_ACTORS = 1000, IDLE_FRAMES = 1000, ONE_IN = 100, TRIAL_FRAMES = 50 };

// Two runs of the same work differ by this much.
static const double SAME_COST = 1.1;

static trp_result time_idle(const suite *bench, const field *idle, series *times, size_t *uploaded) {
    const double started = read_clock(bench);
    for (int i = 0; i < IDLE_FRAMES; i++) {
        TRY(draw_field(idle));
        *uploaded += trp_renderer_frame_stats(idle->renderer).upload_bytes;
    }
    add_value(times, 1e6 * (read_clock(bench) - started) / IDLE_FRAMES);
    return TRP_OK;
}

trp_result measure_idle(suite *bench) {
    field *many = &bench->fields[0];
    field *few = &bench->fields[1];
    TRY(prepare_field(many, (field_desc){bench->actors}));
    TRY(prepare_field(few, (field_desc){FEW_ACTORS}));
    series many_times = {0};
    series few_times = {0};
    size_t uploaded = 0;
    const size_t requests = many->memory.requests;
    for (uint32_t run = 0; run < bench->runs; run++) {
        TRY(time_idle(bench, many, &many_times, &uploaded));
        TRY(time_idle(bench, few, &few_times, &uploaded));
    }
    report_finding(
        bench, (finding){"idle frame", "us", median_of(&many_times), "1,000 actors", median_of(&few_times), SAME_COST});
    report_finding(bench, (finding){"  uploaded, over all frames", "bytes", (double)uploaded});
    report_finding(bench, (finding){"  allocations, over all frames", "", (double)(many->memory.requests - requests)});
    return TRP_OK;
}

typedef struct mover {
    trp_actor actor;
    trp_vec2 position;
} mover;

// One actor from each hundred, and a different one in each run.
static trp_result time_scattered(const suite *bench, const field *moving, mover *movers, series *times) {
    const uint32_t count = bench->actors / ONE_IN;
    for (uint32_t i = 0; i < count; i++) {
        const size_t chosen = (size_t)i * ONE_IN + (moving->population.offsets_ms[i] + times->count) % ONE_IN;
        movers[i] = (mover){moving->actors[chosen], moving->population.positions[chosen]};
    }
    const trp_actor_list list = {&movers->actor, count, sizeof *movers};
    const double started = read_clock(bench);
    TRY(trp_actors_set_positions(moving->scene, list, &movers->position, sizeof *movers));
    TRY(draw_field(moving));
    add_lap(times, bench, started);
    return TRP_OK;
}

static trp_result compare_moves(suite *bench, field *moving, trp_vec2 *copy, mover *movers) {
    // Called through a pointer, so that the compiler keeps a copy that nothing reads.
    void *(*volatile copy_bytes)(void *, const void *, size_t) = memcpy;
    series all = {0};
    series copied = {0};
    series scattered = {0};
    const size_t requests = moving->memory.requests;
    for (uint32_t run = 0; run < bench->runs; run++) {
        move_population(&moving->population);
        double started = read_clock(bench);
        TRY(move_field(moving));
        add_lap(&all, bench, started);
        move_population(&moving->population);
        started = read_clock(bench);
        copy_bytes(copy, moving->population.positions, bench->actors * sizeof *copy);
        add_lap(&copied, bench, started);
        TRY(time_scattered(bench, moving, movers, &scattered));
    }
    const double uploaded = (double)trp_renderer_frame_stats(moving->renderer).upload_bytes;
    report_finding(bench, (finding){"moving all", "ms", median_of(&all), "memcpy", median_of(&copied), 2.5});
    report_finding(bench,
                   (finding){"moving 1%, scattered", "ms", median_of(&scattered), "moving all", median_of(&all), 0.5});
    report_finding(bench, (finding){"  uploaded", "kB", uploaded / 1000, .most = INFINITY});
    report_finding(bench,
                   (finding){"  allocations, over all frames", "", (double)(moving->memory.requests - requests)});
    return TRP_OK;
}

trp_result measure_moving(suite *bench) {
    TRY(prepare_field(&bench->fields[0], (field_desc){bench->actors}));
    trp_vec2 *copy = calloc(bench->actors, sizeof *copy);
    mover *movers = calloc(bench->actors / ONE_IN, sizeof *movers);
    const trp_result result =
        copy != NULL && movers != NULL ? compare_moves(bench, &bench->fields[0], copy, movers) : FAIL_OUT_OF_MEMORY();
    free(copy);
    free(movers);
    return result;
}

// What `troupe bench` gives as cpu_ms, over a run of frames, of which each has a share of the rare large patches.
static trp_result time_frames(trial *opened, uint32_t run, series *times) {
    double sum = 0;
    for (uint32_t frame = run * TRIAL_FRAMES; frame < (run + 1) * TRIAL_FRAMES; frame++) {
        sample taken;
        TRY(run_trial_frame(opened, frame, &taken));
        sum += taken.cpu;
    }
    add_value(times, sum / TRIAL_FRAMES);
    return TRP_OK;
}

static trp_result compare_trials(suite *bench, trial *churn, trial *army) {
    TRY(open_trial(churn, &(trial_desc){"churn", .renderer.backend = TRP_BACKEND_NULL}));
    TRY(open_trial(army, &(trial_desc){"army", .renderer.backend = TRP_BACKEND_NULL}));
    series own = {0};
    series peer = {0};
    for (uint32_t run = 0; run < bench->runs; run++) {
        TRY(time_frames(churn, run, &own));
        TRY(time_frames(army, run, &peer));
    }
    report_finding(bench, (finding){"a frame of churn", "ms", median_of(&own), "army", median_of(&peer), 0.25});
    return TRP_OK;
}

trp_result measure_churn(suite *bench) {
    trial churn = {0};
    trial army = {0};
    const trp_result result = compare_trials(bench, &churn, &army);
    close_trial(&churn);
    close_trial(&army);
    return result;
}

typedef struct sort_item {
    float y;
    uint32_t index;
} sort_item;

static int compare_items(const void *first, const void *second) {
    const sort_item *left = first;
    const sort_item *right = second;
    if (left->y != right->y) {
        return left->y < right->y ? -1 : 1;
    }
    return (left->index > right->index) - (left->index < right->index);
}

// Each actor takes the next one's place, so that the order of the frame before is of no use.
static void pass_places_on(population *actors) {
    const trp_vec2 first = actors->positions[0];
    memmove(actors->positions, actors->positions + 1, (actors->count - 1) * sizeof first);
    actors->positions[actors->count - 1] = first;
}

// troupe's time is the whole draw, so it has the upload of the positions and of their order on top of the sort.
static trp_result compare_sorts(suite *bench, field *sorted, sort_item *items) {
    series own = {0};
    series peer = {0};
    for (uint32_t run = 0; run < bench->runs; run++) {
        pass_places_on(&sorted->population);
        const trp_vec2 *positions = sorted->population.positions;
        TRY(trp_actors_set_positions(sorted->scene, (trp_actor_list){sorted->actors, bench->actors}, positions, 0));
        double started = read_clock(bench);
        TRY(draw_field(sorted));
        add_lap(&own, bench, started);
        started = read_clock(bench);
        for (uint32_t i = 0; i < bench->actors; i++) {
            items[i] = (sort_item){positions[i].y, i};
        }
        qsort(items, bench->actors, sizeof *items, compare_items);
        add_lap(&peer, bench, started);
    }
    report_finding(bench,
                   (finding){"a draw with a full y-sort", "ms", median_of(&own), "qsort", median_of(&peer), 1.0 / 7});
    return TRP_OK;
}

trp_result measure_sorting(suite *bench) {
    TRY(prepare_field(&bench->fields[0], (field_desc){bench->actors, .y_sorted = true}));
    sort_item *items = calloc(bench->actors, sizeof *items);
    const trp_result result = items != NULL ? compare_sorts(bench, &bench->fields[0], items) : FAIL_OUT_OF_MEMORY();
    free(items);
    return result;
}
