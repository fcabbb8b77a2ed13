#include "bench/trial.h"

#include "common/progress.h"
#include <math.h>
#include <stdlib.h>

static trp_result add_actors(trial *opened, trp_sheet **sheets) {
    const population *actors = &opened->population;
    trp_layer_desc layer = trp_layer_desc_default();
    layer.y_sorted = opened->workload.y_sorted;
    TRY(trp_layer_set(opened->crowd.scene, (trp_layer){0}, &layer));
    trp_actor_desc actor = trp_actor_desc_default();
    for (uint32_t i = 0; i < actors->count; i++) {
        const uint32_t image = i % opened->workload.images;
        if (sheets[image] == NULL) {
            TRY(create_workload_sheet(&opened->workload, image, &sheets[image]));
        }
        actor.sheet = sheets[image];
        actor.position = actors->positions[i];
        actor.tint = actors->tints[i];
        actor.offset = actors->offsets_ms[i] / 1000.0;
        TRY(trp_actor_create(opened->crowd.scene, &actor, &opened->crowd.actors[i]));
    }
    return TRP_OK;
}

static trp_result create_scene(const trial *opened, trp_scene **scene) {
    const trp_scene_desc desc = {.background = {0, 0, 0, 255}, .capacity = opened->workload.actors};
    return trp_scene_create(opened->subject.renderer, &desc, scene);
}

static trp_result stage_workload(trial *opened, const trp_renderer_desc *renderer) {
    TRY(trp_renderer_create(renderer, &opened->subject.renderer));
    TRY(create_scene(opened, &opened->crowd.scene));
    opened->crowd.count = opened->workload.actors;
    opened->crowd.actors = calloc(opened->crowd.count, sizeof *opened->crowd.actors);
    if (opened->crowd.actors == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    trp_sheet *sheets[WORKLOAD_MOST_IMAGES] = {0};
    const trp_result result = add_actors(opened, sheets);
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        trp_sheet_release(sheets[i]);
    }
    return result;
}

static trp_result stage_file(trial *opened, const trial_desc *desc, const trp_renderer_desc *renderer) {
    trp_scene *scene = NULL;
    TRY(open_subject(&opened->subject, desc->name, &desc->subject, renderer));
    TRY(create_scene(opened, &scene));
    const crowd_desc members = {.count = opened->workload.actors,
                                .seed = 1,
                                .area = renderer->size,
                                .filter = subject_filter(&opened->subject)};
    return create_crowd(&opened->crowd, scene, &opened->subject, &members);
}

trp_result open_trial(trial *opened, const trial_desc *desc) {
    const workload *scene = find_workload(desc->name);
    // A file's actors move as those of the crowd scene do.
    *opened = (trial){.workload = *(scene != NULL ? scene : find_workload("crowd"))};
    if (desc->actors > 0) {
        opened->workload.actors = desc->actors;
    }
    trp_renderer_desc renderer = desc->renderer;
    renderer.size = (trp_size){WORKLOAD_WIDTH, WORKLOAD_HEIGHT};
    TRY(populate(&opened->population, &opened->workload));
    TRY(scene != NULL ? stage_workload(opened, &renderer) : stage_file(opened, desc, &renderer));
    return trp_scene_wait(opened->crowd.scene, INFINITY);
}

void close_trial(trial *opened) {
    free_crowd(&opened->crowd);
    close_subject(&opened->subject);
    free_population(&opened->population);
}

static trp_result draw_frame(const trial *opened, uint32_t number) {
    trp_scene *scene = opened->crowd.scene;
    if (!opened->workload.still) {
        const trp_actor_list all = {opened->crowd.actors, opened->crowd.count};
        TRY(trp_actors_set_positions(scene, all, opened->population.positions, 0));
    }
    trp_camera camera = trp_camera_default();
    camera.position.x = (float)opened->workload.scroll * (float)number;
    TRY(trp_scene_set_camera(scene, &camera));
    TRY(trp_scene_advance(scene, number > 0 ? WORKLOAD_FRAME_MS / 1000.0 : 0));
    return trp_scene_draw(scene);
}

trp_result run_trial_frame(trial *opened, uint32_t number, frame_times *times) {
    const double started = now_seconds();
    if (!opened->workload.still) {
        move_population(&opened->population);
    }
    const double moved = now_seconds();
    TRY(draw_frame(opened, number));
    const double submitted = now_seconds();
    TRY(trp_renderer_finish(opened->subject.renderer));
    const double finished = now_seconds();
    const trp_frame_stats stats = trp_renderer_frame_stats(opened->subject.renderer);
    *times = (frame_times){
        .whole = 1000 * (finished - started),
        .cpu = 1000 * (submitted - moved - stats.driver_seconds),
        .gpu = 1000 * stats.gpu_seconds,
    };
    return TRP_OK;
}
