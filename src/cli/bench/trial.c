#include "bench/trial.h"

#include "common/system.h"
#include <math.h>
#include <stdlib.h>

static trp_result add_actor(trial *opened, uint32_t number) {
    const population *actors = &opened->population;
    const uint32_t image = number % opened->workload.images;
    if (opened->sheets[image] == NULL) {
        TRY(create_workload_sheet(&opened->workload, image, &opened->sheets[image]));
    }
    trp_actor_desc actor = trp_actor_desc_default();
    actor.sheet = opened->sheets[image];
    actor.position = actors->positions[number];
    actor.tint = actors->tints[number];
    actor.offset = actors->offsets_ms[number] / 1000.0 + trp_scene_time(opened->crowd.scene);
    if (opened->workload.spins) {
        actor.scale = (trp_vec2){actors->scales[number], actors->scales[number]};
        actor.filter = TRP_FILTER_LINEAR;
    }
    return trp_actor_create(opened->crowd.scene, &actor, &opened->crowd.actors[number]);
}

static trp_result add_actors(trial *opened) {
    trp_layer_desc layer = trp_layer_desc_default();
    layer.y_sorted = opened->workload.y_sorted;
    TRY(trp_layer_set(opened->crowd.scene, (trp_layer){0}, &layer));
    opened->crowd.count = opened->population.count;
    opened->crowd.actors = calloc(opened->crowd.count, sizeof *opened->crowd.actors);
    if (opened->crowd.actors == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (uint32_t i = 0; i < opened->population.count; i++) {
        TRY(add_actor(opened, i));
    }
    return TRP_OK;
}

static trp_result create_scene(const trial *opened, trp_scene **scene) {
    const trp_scene_desc desc = {.background = {0, 0, 0, 255}, .capacity = opened->population.count};
    return trp_scene_create(opened->subject.renderer, &desc, scene);
}

static trp_result fill_scene(trial *opened) {
    trp_scene *scene = opened->crowd.scene;
    if (opened->workload.drive == DRIVE_TILES) {
        return create_terrain(&opened->terrain, scene, &opened->workload, opened->sheets);
    }
    if (opened->workload.drive == DRIVE_BULLETS) {
        TRY(create_workload_sheet(&opened->workload, 0, &opened->sheets[0]));
        return start_bullets(&opened->volley, scene, opened->sheets[0], &opened->population);
    }
    TRY(add_actors(opened));
    if (opened->workload.drive == DRIVE_SPARKS) {
        return start_sparks(scene, opened->crowd.actors, &opened->population, opened->workload.actors);
    }
    return opened->workload.drive == DRIVE_MARCH ? start_march(scene, opened->crowd.actors, &opened->population)
                                                 : TRP_OK;
}

static trp_result stage_workload(trial *opened, const trp_renderer_desc *renderer) {
    workload members = opened->workload;
    if (members.drive == DRIVE_SPARKS) {
        members.actors = emitters_for(members.actors);
    }
    TRY(members.drive != DRIVE_TILES ? populate(&opened->population, &members) : TRP_OK);
    TRY(trp_renderer_create(renderer, &opened->subject.renderer));
    TRY(create_scene(opened, &opened->crowd.scene));
    return fill_scene(opened);
}

static trp_result stage_sheet(trial *opened) {
    trp_scene *scene = NULL;
    TRY(populate(&opened->population, &opened->workload));
    TRY(create_scene(opened, &scene));
    const crowd_desc members = {
        .count = opened->workload.actors, .seed = 1, .area = opened->size, .filter = subject_filter(&opened->subject)};
    return create_crowd(&opened->crowd, scene, &opened->subject, &members);
}

// A game has a screen of its own. A map may be of any size, and only its middle is in view.
static void stage_world(trial *opened) {
    const trp_world_info *info = trp_world_describe(opened->subject.world);
    opened->workload = (workload){.still = true};
    opened->crowd.scene = trp_world_scene(opened->subject.world);
    if (info->layout != NULL || info->size.width < opened->size.width) {
        opened->size.width = info->size.width;
    }
    if (info->layout != NULL || info->size.height < opened->size.height) {
        opened->size.height = info->size.height;
    }
}

static trp_result stage_file(trial *opened, const trial_desc *desc, const trp_renderer_desc *renderer) {
    TRY(open_subject(&opened->subject, desc->name, &desc->subject, renderer));
    if (opened->subject.world == NULL) {
        return stage_sheet(opened);
    }
    stage_world(opened);
    return desc->actors > 0 ? check_not_scene(&opened->subject, "--actors") : TRP_OK;
}

static int32_t scale_side(int32_t side, float scale) {
    return (int32_t)fmin(fmax(round((double)side * scale), 1), INT32_MAX);
}

trp_result open_trial(trial *opened, const trial_desc *desc) {
    const workload *scene = find_workload(desc->name);
    // A sheet's actors move as those of the crowd scene do.
    *opened = (trial){.workload = *(scene != NULL ? scene : find_workload("crowd")),
                      .size = {WORKLOAD_WIDTH, WORKLOAD_HEIGHT}};
    if (desc->actors > 0) {
        opened->workload.actors = desc->actors;
    }
    trp_renderer_desc renderer = desc->renderer;
    renderer.size = opened->size;
    TRY(scene != NULL ? stage_workload(opened, &renderer) : stage_file(opened, desc, &renderer));
    const float scale = desc->scale > 0 ? desc->scale : 1;
    opened->size = (trp_size){scale_side(opened->size.width, scale), scale_side(opened->size.height, scale)};
    TRY(trp_renderer_resize(opened->subject.renderer, opened->size, scale));
    return wait_for_subject(&opened->subject, opened->crowd.scene);
}

void close_trial(trial *opened) {
    free_crowd(&opened->crowd);
    close_subject(&opened->subject);
    free_population(&opened->population);
    free_volley(&opened->volley);
    for (size_t i = 0; i < COUNT_OF(opened->sheets); i++) {
        trp_sheet_release(opened->sheets[i]);
    }
}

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
        TRY(add_actor(opened, j));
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

static double elapsed(const sample *taken) {
    return 1000 * (now_seconds() - taken->started);
}

static trp_result draw_and_wait(const trial *opened, sample *taken) {
    TRY(trp_scene_draw(opened->crowd.scene));
    const double submitted = elapsed(taken);
    TRY(trp_renderer_finish(opened->subject.renderer));
    taken->whole = elapsed(taken);
    taken->stats = trp_renderer_frame_stats(opened->subject.renderer);
    taken->cpu = submitted - taken->stages[STAGE_MOVE] - 1000 * taken->stats.driver_seconds;
    taken->gpu = 1000 * taken->stats.gpu_seconds;
    for (size_t work = 0; work < TRP_WORK_COUNT; work++) {
        taken->stages[STAGE_FIRST_WORK + work] = 1000 * taken->stats.work_seconds[work];
    }
    taken->stages[STAGE_WAIT] = taken->whole - submitted;
    return TRP_OK;
}

trp_result run_trial_frame(trial *opened, uint32_t number, sample *taken) {
    *taken = (sample){.started = now_seconds()};
    step_population(&opened->population, &opened->workload, number);
    if (opened->workload.drive == DRIVE_BULLETS) {
        prepare_volley(&opened->volley, &opened->population, number);
    }
    taken->stages[STAGE_MOVE] = elapsed(taken);
    TRY(update_scene(opened, number));
    taken->stages[STAGE_UPDATE] = elapsed(taken) - taken->stages[STAGE_MOVE];
    return draw_and_wait(opened, taken);
}

trp_result redraw_trial_frame(const trial *opened, sample *taken) {
    *taken = (sample){.started = now_seconds()};
    return draw_and_wait(opened, taken);
}
