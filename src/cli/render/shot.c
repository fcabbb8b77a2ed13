#include "render/shot.h"

#include <math.h>

enum { CROWD_WIDTH = 1280, CROWD_HEIGHT = 720 };

static trp_result check_frame(const subject *opened, trp_frame_index frame) {
    if (frame >= opened->frame_count) {
        return FAIL(TRP_ERROR_FRAME_BOUNDS, "%s: there is no frame %u; the last is %u", opened->file, frame,
                    opened->frame_count - 1);
    }
    return TRP_OK;
}

static trp_result fail_unknown(const subject *opened, trp_result result, const char *kind, const char *name) {
    return FAIL(result, "%s: there is no %s named \"%s\"; `troupe inspect` lists them", opened->file, kind, name);
}

static trp_result stage_frame(shot *staged, const render_settings *settings) {
    const subject *opened = staged->subject;
    trp_frame_index frame = settings->index;
    if (settings->frame != NULL && trp_sheet_find_frame(opened->sheet, settings->frame, &frame) != TRP_OK &&
        !parse_whole(settings->frame, &frame)) {
        return fail_unknown(opened, TRP_ERROR_FRAME_BOUNDS, "frame", settings->frame);
    }
    TRY(check_frame(opened, frame));
    return add_frame(staged->scene, opened, frame, (trp_vec2){0, 0}, &staged->area);
}

static float offset_in_box(double box, double side, float pivot) {
    return (float)round((box - side) * fmin(fmax(pivot, 0), 1));
}

// A frame smaller than the picture leans towards its pivot, so that feet stay on the ground.
static trp_result seek_clip(shot *staged, double seconds) {
    trp_frame_info shown;
    TRY(trp_actor_seek(staged->scene, staged->actor, seconds));
    TRY(trp_actor_get_frame(staged->scene, staged->actor, &shown));
    extent size;
    TRY(shown_size(staged->subject, staged->first_frame, shown.index, &size));
    const trp_vec2 position = {offset_in_box(staged->area.width, size.width, shown.frame.pivot.x),
                               offset_in_box(staged->area.height, size.height, shown.frame.pivot.y)};
    return trp_actor_set_position(staged->scene, staged->actor, position);
}

static trp_result make_room_for_frames(shot *staged, const trp_frame_index *frames, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        extent size;
        TRY(shown_size(staged->subject, staged->first_frame, frames[i], &size));
        make_room(&staged->area, size.width, size.height);
    }
    return TRP_OK;
}

static trp_result stage_clip(shot *staged, const render_settings *settings) {
    trp_sheet *sheet = staged->subject->sheet;
    trp_clip_index index = 0;
    if (trp_sheet_find_clip(sheet, settings->clip, &index) != TRP_OK) {
        return fail_unknown(staged->subject, TRP_ERROR_CLIP_INVALID, "clip", settings->clip);
    }
    const trp_clip_desc *clip = &trp_sheet_describe(sheet)->clips[index];
    staged->first_frame = clip->frames[0];
    trp_actor_desc actor = plain_actor(staged->subject, staged->first_frame);
    actor.sheet = sheet;
    actor.clip = settings->clip;
    TRY(trp_actor_create(staged->scene, &actor, &staged->actor));
    TRY(wait_for_subject(staged->subject, staged->scene));
    staged->seek = seek_clip;
    if (settings->is_sequence) {
        return make_room_for_frames(staged, clip->frames, clip->step_count);
    }
    trp_frame_info shown;
    TRY(trp_actor_seek(staged->scene, staged->actor, settings->time));
    TRY(trp_actor_get_frame(staged->scene, staged->actor, &shown));
    return make_room_for_frames(staged, &shown.index, 1);
}

static trp_result seek_whole_crowd(shot *staged, double seconds) {
    return seek_crowd(&staged->crowd, seconds);
}

static trp_result stage_crowd(shot *staged, const render_settings *settings) {
    const crowd_desc desc = {
        .count = settings->crowd,
        .seed = settings->seed,
        .area = settings->size.width > 0 ? settings->size : (trp_size){CROWD_WIDTH, CROWD_HEIGHT},
        .filter = subject_filter(staged->subject),
    };
    make_room(&staged->area, desc.area.width, desc.area.height);
    staged->fills_picture = true;
    staged->seek = seek_whole_crowd;
    return create_crowd(&staged->crowd, staged->scene, staged->subject, &desc);
}

static trp_result add_actors(shot *staged, const render_settings *settings) {
    if (settings->crowd > 0) {
        return stage_crowd(staged, settings);
    }
    if (settings->clip != NULL) {
        return stage_clip(staged, settings);
    }
    return settings->frame != NULL || settings->has_index
               ? stage_frame(staged, settings)
               : add_all_frames(staged->scene, staged->subject, &staged->area);
}

// Whole microseconds are what the scene's clock counts, and up to a million seconds at a time it adds them exactly.
// So the clock reads the same however it got there.
static trp_result seek_world(shot *staged, double seconds) {
    const uint64_t longest_step = 1000000000000;
    const uint64_t target = (uint64_t)round(seconds * 1e6);
    while (staged->microseconds < target) {
        const uint64_t left = target - staged->microseconds;
        const uint64_t step = left < longest_step ? left : longest_step;
        TRY(trp_scene_advance(staged->scene, (double)step / 1e6));
        staged->microseconds += step;
    }
    return TRP_OK;
}

static trp_result stage_world(shot *staged, const render_settings *settings) {
    const trp_world *world = staged->subject->world;
    const trp_world_info *info = trp_world_describe(world);
    staged->scene = trp_world_scene(world);
    staged->area = (extent){info->size.width, info->size.height};
    staged->fills_picture = info->layout != NULL;
    staged->seek = seek_world;
    trp_camera camera = info->camera;
    camera.position = settings->has_camera ? trp_world_from_file(world, settings->camera) : camera.position;
    camera.zoom = (float)((settings->has_zoom ? settings->zoom : camera.zoom) * settings->scale);
    TRY(trp_scene_set_camera(staged->scene, &camera));
    return settings->has_background ? trp_scene_set_background(staged->scene, settings->background) : TRP_OK;
}

static trp_result stage_sheet(shot *staged, const render_settings *settings) {
    const trp_scene_desc scene = {.background = settings->background, .capacity = settings->crowd};
    TRY(trp_scene_create(staged->subject->renderer, &scene, &staged->scene));
    TRY(add_actors(staged, settings));
    trp_camera camera = trp_camera_default();
    camera.position = settings->camera;
    camera.zoom = (float)(settings->zoom * settings->scale);
    TRY(trp_scene_set_camera(staged->scene, &camera));
    return wait_for_subject(staged->subject, staged->scene);
}

/// Null if none was given.
static const char *sheet_flag(const render_settings *settings) {
    if (settings->frame != NULL || settings->has_index) {
        return settings->has_index ? "--index" : "--frame";
    }
    return settings->clip != NULL ? "--clip" : settings->crowd > 0 ? "--crowd" : NULL;
}

trp_result stage_shot(shot *staged, const subject *opened, const render_settings *settings) {
    *staged = (shot){.subject = opened};
    const char *flag = sheet_flag(settings);
    if (flag != NULL) {
        TRY(check_not_scene(opened, flag));
    }
    return opened->world != NULL ? stage_world(staged, settings) : stage_sheet(staged, settings);
}

void free_shot(shot *staged) {
    free_crowd(&staged->crowd);
    if (staged->subject != NULL && staged->subject->world == NULL) {
        trp_scene_destroy(staged->scene);
    }
}
