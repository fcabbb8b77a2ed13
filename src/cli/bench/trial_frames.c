// A trial's frames, and what each stage of them takes.
#include "bench/trial.h"

#include "common/system.h"

const char *stage_name(stage part) {
    static const char *const names[STAGE_COUNT] = {
        [STAGE_MOVE] = "move", [STAGE_UPDATE] = "update", [STAGE_WAIT] = "wait"};
    return names[part] != NULL ? names[part] : trp_work_name((trp_work)(part - STAGE_FIRST_WORK));
}

static trp_result update_scene(trial *opened, uint32_t number) {
    trp_scene *scene = opened->crowd.scene;
    const subset movers = movers_in(&opened->workload, number);
    if (movers.count > 0) {
        const trp_actor_list list = {opened->crowd.actors + movers.first, movers.count,
                                     movers.apart * sizeof(trp_actor)};
        TRY(trp_actors_set_positions(scene, list, opened->population.positions + movers.first,
                                     movers.apart * sizeof(trp_vec2)));
    }
    if (opened->workload.spins) {
        const trp_actor_list all = {opened->crowd.actors, opened->crowd.count};
        TRY(trp_actors_set_rotations(scene, all, opened->population.rotations, 0));
    }
    const subset newcomers = newcomers_in(&opened->workload, number);
    for (uint32_t i = 0, j = newcomers.first; i < newcomers.count; i++, j += newcomers.apart) {
        TRY(trp_actor_destroy(scene, opened->crowd.actors[j]));
        TRY(add_trial_actor(opened, j));
    }
    if (opened->workload.scroll != 0) {
        trp_camera camera = trp_camera_default();
        camera.position.x = (float)opened->workload.scroll * (float)number;
        camera = opened->terrain.side > 0 ? terrain_camera(&opened->terrain, &opened->workload, number) : camera;
        TRY(trp_scene_set_camera(scene, &camera));
    }
    TRY(trp_scene_advance(scene, number > 0 ? WORKLOAD_FRAME_MS / 1000.0 : 0));
    // The advance has made room for them, so the scene never holds more than its number.
    return opened->volley.count > 0 ? fire_volley(&opened->volley, scene) : TRP_OK;
}

static trp_result move_actors(trial *opened, uint32_t number) {
    step_population(&opened->population, &opened->workload, number);
    if (opened->workload.drive == DRIVE_BULLETS) {
        prepare_volley(&opened->volley, &opened->population, number);
    }
    return TRP_OK;
}

static trp_result repaint_images(trial *opened, uint32_t number) {
    const trp_pixels pixels = {opened->paint.rgba, opened->paint.width, opened->paint.height};
    for (uint32_t i = 0; i < opened->population.count; i++) {
        opened->paint.rgba[0] = (uint8_t)(number + i);
        TRY(trp_image_update(opened->subject.renderer, opened->images[i % opened->workload.images], (trp_point){0},
                             &pixels));
    }
    return TRP_OK;
}

static double elapsed(const sample *taken) {
    return 1000 * (now_seconds() - taken->started);
}

// Runs one of the benchmark's own stages, which a trace shows as a zone.
static trp_result run_stage(trial *opened, uint32_t number, stage part, trp_result (*run)(trial *, uint32_t),
                            sample *taken) {
    const double before = elapsed(taken);
    TRY(trp_profile_begin_zone(opened->subject.renderer, stage_name(part)));
    TRY(run(opened, number));
    taken->stages[part] = elapsed(taken) - before;
    return trp_profile_end_zone(opened->subject.renderer);
}

static trp_result begin_frame(const trial *opened, sample *taken) {
    *taken = (sample){.started = now_seconds()};
    return trp_profile_begin_frame(opened->subject.renderer);
}

static trp_result draw_and_wait(const trial *opened, trp_scene *scene, sample *taken) {
    trp_renderer *renderer = opened->subject.renderer;
    TRY(trp_scene_draw(scene));
    const double submitted = elapsed(taken);
    TRY(trp_renderer_finish(renderer));
    taken->whole = elapsed(taken);
    TRY(trp_profile_end_frame(renderer));
    taken->stats = trp_renderer_frame_stats(renderer);
    taken->cpu = submitted - taken->stages[STAGE_MOVE] - 1000 * taken->stats.driver_seconds;
    taken->gpu = 1000 * taken->stats.gpu_seconds;
    for (size_t work = 0; work < TRP_WORK_COUNT; work++) {
        taken->stages[STAGE_FIRST_WORK + work] += 1000 * taken->stats.work_seconds[work];
    }
    taken->stages[STAGE_WAIT] = taken->whole - submitted;
    return TRP_OK;
}

trp_result run_trial_frame(trial *opened, uint32_t number, sample *taken) {
    TRY(begin_frame(opened, taken));
    TRY(run_stage(opened, number, STAGE_MOVE, move_actors, taken));
    TRY(run_stage(opened, number, STAGE_UPDATE, update_scene, taken));
    if (opened->workload.repaints) {
        TRY(run_stage(opened, number, STAGE_FIRST_WORK + TRP_WORK_IMAGES, repaint_images, taken));
    }
    return draw_and_wait(opened, opened->crowd.scene, taken);
}

trp_result redraw_trial_frame(const trial *opened, trp_scene *scene, sample *taken) {
    TRY(begin_frame(opened, taken));
    return draw_and_wait(opened, scene, taken);
}
