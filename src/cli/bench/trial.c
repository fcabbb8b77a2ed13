#include "bench/trial.h"

#include "common/system.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Each is half a megabyte a frame at the usual size, which a driver holds until the frame is over.
enum { MOST_REPAINTED = 2048 };

static trp_actor_desc actor_of(const workload *scene, trp_sheet *sheet) {
    trp_actor_desc actor = trp_actor_desc_default();
    actor.sheet = sheet;
    actor.filter = scene->filter;
    actor.blend = scene->blend;
    return actor;
}

trp_result add_trial_actor(trial *opened, uint32_t number) {
    const population *actors = &opened->population;
    const uint32_t image = number % opened->workload.images;
    if (opened->sheets[image] == NULL) {
        TRY(create_workload_sheet(&opened->workload, image, &opened->sheets[image]));
    }
    trp_actor_desc actor = actor_of(&opened->workload, opened->sheets[image]);
    if (opened->workload.alternates && number % 2 == 1) {
        actor.blend = actor.blend == TRP_BLEND_MULTIPLY ? TRP_BLEND_NORMAL : TRP_BLEND_MULTIPLY;
    }
    actor.position = actors->positions[number];
    actor.tint = actors->tints[number];
    actor.offset = actors->offsets_ms[number] / 1000.0 + trp_scene_time(opened->crowd.scene);
    if (opened->workload.spins) {
        actor.scale = (trp_vec2){actors->scales[number], actors->scales[number]};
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
        TRY(add_trial_actor(opened, i));
    }
    return TRP_OK;
}

static trp_result create_scene(const trial *opened, trp_scene **scene) {
    const trp_scene_desc desc = {.background = {0, 0, 0, 255}, .capacity = opened->population.count};
    return trp_scene_create(opened->subject.renderer, &desc, scene);
}

static trp_result lease_images(trial *opened) {
    for (size_t i = 0; i < COUNT_OF(opened->sheets) && opened->sheets[i] != NULL; i++) {
        const trp_image_desc *image = trp_sheet_describe(opened->sheets[i])->images;
        TRY(trp_image_acquire(opened->subject.renderer, image, &opened->images[i]));
    }
    return paint_workload_image(&opened->workload, 0, &opened->paint);
}

static trp_result fill_scene(trial *opened) {
    trp_scene *scene = opened->crowd.scene;
    if (opened->workload.drive == DRIVE_TILES) {
        return create_terrain(&opened->terrain, scene, &opened->workload, opened->sheets);
    }
    if (opened->workload.drive == DRIVE_BULLETS) {
        TRY(create_workload_sheet(&opened->workload, 0, &opened->sheets[0]));
        const trp_actor_desc bullet = actor_of(&opened->workload, opened->sheets[0]);
        return start_bullets(&opened->volley, scene, &bullet, &opened->population);
    }
    TRY(add_actors(opened));
    TRY(opened->workload.repaints ? lease_images(opened) : TRP_OK);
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
    opened->workload.cell = 0;
    opened->workload.filter = subject_filter(&opened->subject);
    TRY(populate(&opened->population, &opened->workload));
    TRY(create_scene(opened, &scene));
    const crowd_desc members = {
        .count = opened->workload.actors, .seed = 1, .area = opened->size, .filter = opened->workload.filter};
    return create_crowd(&opened->crowd, scene, &opened->subject, &members);
}

// A game has a screen of its own. A map may be of any size, and only its middle is in view.
static void stage_world(trial *opened, bool has_size) {
    const trp_world_info *info = trp_world_describe(opened->subject.world);
    opened->workload = (workload){.still = true, .filter = opened->workload.filter};
    opened->crowd.scene = trp_world_scene(opened->subject.world);
    if (has_size) {
        return;
    }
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
    stage_world(opened, desc->size.width > 0);
    return desc->actors > 0 ? check_not_scene(&opened->subject, "--actors") : TRP_OK;
}

static int32_t scale_side(int32_t side, float scale) {
    return (int32_t)fmin(fmax(round((double)side * scale), 1), INT32_MAX);
}

uint32_t most_actors_of(const workload *scene) {
    return scene->repaints ? MOST_REPAINTED : MOST_ACTORS;
}

trp_result check_trial(const trial_desc *desc) {
    const workload *scene = find_workload(desc->name);
    if (scene == NULL && strchr(desc->name, ':') == NULL && status_of(desc->name).kind == KIND_ABSENT) {
        return FAIL(TRP_ERROR_NOT_FOUND, "%s: no such file or scene; `troupe bench --help` lists the scenes",
                    desc->name);
    }
    if (scene == NULL && (desc->sprite > 0 || desc->blend != TRP_BLEND_NORMAL)) {
        return FAIL(TRP_ERROR_ARGUMENT, "%s: --sprite and --blend are for the built-in scenes, and this is a file",
                    desc->name);
    }
    if (scene != NULL && desc->actors > most_actors_of(scene)) {
        return FAIL(TRP_ERROR_LIMIT, "%s takes at most %u actors", desc->name, most_actors_of(scene));
    }
    return TRP_OK;
}

static workload adjusted(workload scene, const trial_desc *desc) {
    scene.actors = desc->actors > 0 ? desc->actors : scene.actors;
    scene.cell = desc->sprite > 0 ? desc->sprite : scene.cell;
    scene.filter = desc->subject.has_filter ? desc->subject.filter : scene.filter;
    scene.blend = desc->blend;
    scene.screen = desc->size;
    return scene;
}

trp_result open_trial(trial *opened, const trial_desc *desc) {
    const workload *scene = find_workload(desc->name);
    // A sheet's actors move as those of the crowd scene do.
    *opened = (trial){desc->name, adjusted(*(scene != NULL ? scene : find_workload("crowd")), desc)};
    opened->size = screen_of(&opened->workload);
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
    trp_picture_destroy(&opened->paint);
    for (size_t i = 0; i < COUNT_OF(opened->sheets); i++) {
        trp_sheet_release(opened->sheets[i]);
    }
}
