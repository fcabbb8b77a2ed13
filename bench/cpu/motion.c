// What a frame costs when the actors move by themselves or follow a parent, beside the host moving them in bulk.
#include "findings.h"

#include "bench/trial.h"
#include <math.h>
#include <stdlib.h>

// Upkeep that comes every second or two hides from a median, and shows in the mean of this many frames.
enum { LEAST_FRAMES = 250 };
enum { WARMUP_FRAMES = 5, ACTORS_AN_OWNER = 50, FAMILY_SIZE = 4, WORLD_SCREENS = 10 };

static uint32_t frames_in_a_run(const suite *bench) {
    return (LEAST_FRAMES + bench->runs - 1) / bench->runs;
}

static void report_median_and_mean(suite *bench, finding found, series *times) {
    found.value = median_of(times);
    report_finding(bench, found);
    found.what = "  the mean frame";
    found.value = mean_of(times);
    report_finding(bench, found);
}

// The others' frames have emptied the caches, which `move` finds warm, so the first of the two frames is not counted.
static trp_result time_bulk_move(const suite *bench, field *moving, series *times) {
    move_population(&moving->population);
    TRY(move_field(moving));
    move_population(&moving->population);
    const double started = read_clock(bench);
    TRY(move_field(moving));
    add_lap(times, bench, started);
    return TRP_OK;
}

static trp_result open_warm_trial(const suite *bench, trial *opened, const char *name) {
    TRY(open_trial(opened, &(trial_desc){name, bench->actors, .renderer.backend = TRP_BACKEND_NULL}));
    for (uint32_t number = 0; number < WARMUP_FRAMES; number++) {
        TRY(run_trial_frame(opened, number, &(sample){0}));
    }
    return TRP_OK;
}

// Each is the whole frame but for the host's work on its own arrays.
static trp_result time_trial(const suite *bench, trial *opened, series *times) {
    for (uint32_t frame = 0; frame < frames_in_a_run(bench); frame++) {
        sample taken;
        const double started = read_clock(bench);
        TRY(run_trial_frame(opened, WARMUP_FRAMES + (uint32_t)times->count, &taken));
        add_value(times, fmax(1000 * (read_clock(bench) - started) - taken.stages[STAGE_MOVE], 0));
    }
    return TRP_OK;
}

static trp_result compare_scenes(suite *bench, trial *sparks, trial *bullets) {
    TRY(prepare_field(&bench->fields[0], (field_desc){bench->actors}));
    TRY(open_warm_trial(bench, sparks, "sparks"));
    TRY(open_warm_trial(bench, bullets, "bullets"));
    series moved = {0};
    series sparked = {0};
    series fired = {0};
    for (uint32_t run = 0; run < bench->runs; run++) {
        TRY(time_bulk_move(bench, &bench->fields[0], &moved));
        TRY(time_trial(bench, sparks, &sparked));
        TRY(time_trial(bench, bullets, &fired));
    }
    const double peer = median_of(&moved);
    report_finding(bench,
                   (finding){"a frame of sparks", "us", 1000 * median_of(&sparked), "moving all", 1000 * peer, 0.05});
    report_median_and_mean(bench, (finding){"a frame of bullets", "ms", .peer_name = "moving all", peer, 0.75}, &fired);
    return TRP_OK;
}

static trp_result measure_scenes(suite *bench) {
    trial sparks = {0};
    trial bullets = {0};
    const trp_result result = compare_scenes(bench, &sparks, &bullets);
    close_trial(&sparks);
    close_trial(&bullets);
    return result;
}

/// The first of each FAMILY_SIZE actors, as the bulk setter takes them.
typedef struct owners {
    uint32_t count;
    trp_actor *actors;
    trp_vec2 *positions;
} owners;

// With their owner's y, the loose ones sort together as the children do.
static trp_vec2 place_beside(trp_vec2 owner, uint32_t member) {
    return (trp_vec2){owner.x + (float)member, owner.y};
}

static trp_result found_families(field *joined, const owners *roots) {
    for (uint32_t i = 0; i < joined->desc.actors; i++) {
        if (i % FAMILY_SIZE == 0) {
            roots->actors[i / FAMILY_SIZE] = joined->actors[i];
        } else {
            TRY(trp_actor_set_position(joined->scene, joined->actors[i], place_beside((trp_vec2){0}, i % FAMILY_SIZE)));
            TRY(trp_actor_attach(joined->scene, joined->actors[i], roots->actors[i / FAMILY_SIZE], TRP_FOLLOW_ALL));
        }
    }
    return settle_field(joined);
}

static void move_owners(population *loose, const owners *roots) {
    move_population(loose);
    for (uint32_t i = 0; i < loose->count; i++) {
        if (i % FAMILY_SIZE == 0) {
            roots->positions[i / FAMILY_SIZE] = loose->positions[i];
        }
        loose->positions[i] = place_beside(roots->positions[i / FAMILY_SIZE], i % FAMILY_SIZE);
    }
}

static trp_result compare_families(suite *bench, const owners *roots) {
    field *joined = &bench->fields[0];
    field *loose = &bench->fields[1];
    const field_desc desc = {roots->count * FAMILY_SIZE, .y_sorted = true};
    TRY(prepare_field(joined, desc));
    TRY(prepare_field(loose, desc));
    TRY(found_families(joined, roots));
    series own = {0};
    series peer = {0};
    for (uint32_t frame = 0; frame < bench->runs * frames_in_a_run(bench); frame++) {
        move_owners(&loose->population, roots);
        double started = read_clock(bench);
        TRY(move_field(loose));
        add_lap(&peer, bench, started);
        started = read_clock(bench);
        TRY(trp_actors_set_positions(joined->scene, (trp_actor_list){roots->actors, roots->count}, roots->positions,
                                     0));
        TRY(draw_field(joined));
        add_lap(&own, bench, started);
    }
    char what[64];
    snprintf(what, sizeof what, "moving %u y-sorted families of %d", roots->count, FAMILY_SIZE);
    report_median_and_mean(bench, (finding){what, "ms", .peer_name = "every member", median_of(&peer), INFINITY}, &own);
    return TRP_OK;
}

static trp_result measure_families(suite *bench) {
    const uint32_t count = bench->actors / ACTORS_AN_OWNER;
    const owners roots = {count, calloc(count, sizeof *roots.actors), calloc(count, sizeof *roots.positions)};
    const trp_result result =
        roots.actors != NULL && roots.positions != NULL ? compare_families(bench, &roots) : FAIL_OUT_OF_MEMORY();
    free(roots.actors);
    free(roots.positions);
    return result;
}

// The view is of the middle, where as many actors come in as leave.
static trp_result prepare_world(const suite *bench, field *world) {
    TRY(prepare_field(world, (field_desc){bench->actors, .screens = WORLD_SCREENS}));
    trp_camera camera = trp_camera_default();
    camera.position = (trp_vec2){WORKLOAD_WIDTH * WORLD_SCREENS / 2.0F, WORKLOAD_HEIGHT * WORLD_SCREENS / 2.0F};
    return trp_scene_set_camera(world->scene, &camera);
}

// move_population() would turn back all that are not on the first screen.
static void drift(population *actors) {
    for (uint32_t i = 0; i < actors->count; i++) {
        actors->positions[i].x += actors->velocities[i].x;
        actors->positions[i].y += actors->velocities[i].y;
    }
}

static trp_result measure_world(suite *bench) {
    field *drifting = &bench->fields[0];
    field *moved = &bench->fields[1];
    TRY(prepare_world(bench, drifting));
    TRY(prepare_world(bench, moved));
    for (uint32_t i = 0; i < bench->actors; i++) {
        TRY(set_field_actor_moving(drifting, i));
    }
    TRY(settle_field(drifting));
    series own = {0};
    series peer = {0};
    for (uint32_t frame = 0; frame < bench->runs * frames_in_a_run(bench); frame++) {
        drift(&moved->population);
        double started = read_clock(bench);
        TRY(move_field(moved));
        add_lap(&peer, bench, started);
        started = read_clock(bench);
        TRY(draw_field(drifting));
        add_lap(&own, bench, started);
    }
    report_median_and_mean(
        bench,
        (finding){"self-moving, over 10 x 10 screens", "ms", .peer_name = "moving all", median_of(&peer), INFINITY},
        &own);
    return TRP_OK;
}

trp_result measure_motion(suite *bench) {
    TRY(measure_scenes(bench));
    clear_fields(bench);
    TRY(measure_families(bench));
    clear_fields(bench);
    return measure_world(bench);
}
