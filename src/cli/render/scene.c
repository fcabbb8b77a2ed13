#include "render/scene.h"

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

static trp_result set_up_frame(render_scene *made, const render_settings *settings) {
    const subject *opened = made->subject;
    trp_frame_index frame = settings->index;
    if (settings->frame != NULL && trp_sheet_find_frame(opened->sheet, settings->frame, &frame) != TRP_OK &&
        !parse_whole(settings->frame, &frame)) {
        return fail_unknown(opened, TRP_ERROR_FRAME_BOUNDS, "frame", settings->frame);
    }
    TRY(check_frame(opened, frame));
    return add_frame(made->scene, opened, frame, (trp_vec2){0, 0}, &made->area);
}

static float offset_in_box(double box, double side, float pivot) {
    return (float)round((box - side) * fmin(fmax(pivot, 0), 1));
}

// A frame smaller than the picture leans towards its pivot, so that feet stay on the ground.
static trp_result seek_clip(render_scene *made, double seconds) {
    trp_frame_info shown;
    TRY(trp_actor_seek(made->scene, made->actor, seconds));
    TRY(trp_actor_get_frame(made->scene, made->actor, &shown));
    extent size;
    TRY(shown_size(made->subject, made->first_frame, shown.index, &size));
    const trp_vec2 position = {offset_in_box(made->area.width, size.width, shown.frame.pivot.x),
                               offset_in_box(made->area.height, size.height, shown.frame.pivot.y)};
    return trp_actor_set_position(made->scene, made->actor, position);
}

static trp_result make_room_for_frames(render_scene *made, const trp_frame_index *frames, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        extent size;
        TRY(shown_size(made->subject, made->first_frame, frames[i], &size));
        make_room(&made->area, size.width, size.height);
    }
    return TRP_OK;
}

static trp_result set_up_clip(render_scene *made, const render_settings *settings) {
    trp_sheet *sheet = made->subject->sheet;
    trp_clip_index index = 0;
    if (trp_sheet_find_clip(sheet, settings->clip, &index) != TRP_OK) {
        return fail_unknown(made->subject, TRP_ERROR_CLIP_INVALID, "clip", settings->clip);
    }
    const trp_clip_desc *clip = &trp_sheet_describe(sheet)->clips[index];
    made->first_frame = clip->frames[0];
    trp_actor_desc actor = plain_actor(made->subject, made->first_frame);
    actor.sheet = sheet;
    actor.clip = settings->clip;
    TRY(trp_actor_create(made->scene, &actor, &made->actor));
    TRY(wait_for_subject(made->subject, made->scene));
    made->seek = seek_clip;
    if (settings->is_sequence) {
        return make_room_for_frames(made, clip->frames, clip->step_count);
    }
    trp_frame_info shown;
    TRY(trp_actor_seek(made->scene, made->actor, settings->time));
    TRY(trp_actor_get_frame(made->scene, made->actor, &shown));
    return make_room_for_frames(made, &shown.index, 1);
}

static trp_result seek_whole_crowd(render_scene *made, double seconds) {
    return seek_crowd(&made->crowd, seconds);
}

static trp_result set_up_crowd(render_scene *made, const render_settings *settings) {
    const crowd_desc desc = {
        .count = settings->crowd,
        .seed = settings->seed,
        .area = settings->size.width > 0 ? settings->size : (trp_size){CROWD_WIDTH, CROWD_HEIGHT},
        .filter = subject_filter(made->subject),
    };
    make_room(&made->area, desc.area.width, desc.area.height);
    made->fills_picture = true;
    made->seek = seek_whole_crowd;
    return create_crowd(&made->crowd, made->scene, made->subject, &desc);
}

static trp_result add_actors(render_scene *made, const render_settings *settings) {
    if (settings->crowd > 0) {
        return set_up_crowd(made, settings);
    }
    if (settings->clip != NULL) {
        return set_up_clip(made, settings);
    }
    return settings->frame != NULL || settings->has_index ? set_up_frame(made, settings)
                                                          : add_all_frames(made->scene, made->subject, &made->area);
}

// Whole microseconds are what the scene's clock counts, and up to a million seconds at a time it adds them exactly.
// So the clock reads the same however it got there.
static trp_result seek_world(render_scene *made, double seconds) {
    const uint64_t longest_step = 1000000000000;
    const uint64_t target = (uint64_t)round(seconds * 1e6);
    while (made->microseconds < target) {
        const uint64_t left = target - made->microseconds;
        const uint64_t step = left < longest_step ? left : longest_step;
        TRY(trp_scene_advance(made->scene, (double)step / 1e6));
        made->microseconds += step;
    }
    return TRP_OK;
}

static trp_result set_up_world(render_scene *made, const render_settings *settings) {
    const trp_world *world = made->subject->world;
    const trp_world_info *info = trp_world_describe(world);
    made->scene = trp_world_scene(world);
    made->area = (extent){info->size.width, info->size.height};
    made->fills_picture = info->layout != NULL;
    made->seek = seek_world;
    trp_camera camera = info->camera;
    camera.position = settings->has_camera ? trp_world_from_file(world, settings->camera) : camera.position;
    camera.zoom = (float)((settings->has_zoom ? settings->zoom : camera.zoom) * settings->scale);
    TRY(trp_scene_set_camera(made->scene, &camera));
    return settings->has_background ? trp_scene_set_background(made->scene, settings->background) : TRP_OK;
}

static trp_result set_up_sheet(render_scene *made, const render_settings *settings) {
    const trp_scene_desc scene = {.background = settings->background, .capacity = settings->crowd};
    TRY(trp_scene_create(made->subject->renderer, &scene, &made->scene));
    TRY(add_actors(made, settings));
    trp_camera camera = trp_camera_default();
    camera.position = settings->camera;
    camera.zoom = (float)(settings->zoom * settings->scale);
    TRY(trp_scene_set_camera(made->scene, &camera));
    return wait_for_subject(made->subject, made->scene);
}

/// Null if none was given.
static const char *sheet_flag(const render_settings *settings) {
    if (settings->frame != NULL || settings->has_index) {
        return settings->has_index ? "--index" : "--frame";
    }
    return settings->clip != NULL ? "--clip" : settings->crowd > 0 ? "--crowd" : NULL;
}

trp_result open_render_scene(render_scene *made, const subject *opened, const render_settings *settings) {
    *made = (render_scene){.subject = opened};
    const char *flag = sheet_flag(settings);
    if (flag != NULL) {
        TRY(check_not_scene(opened, flag));
    }
    return opened->world != NULL ? set_up_world(made, settings) : set_up_sheet(made, settings);
}

void close_render_scene(render_scene *made) {
    free_crowd(&made->crowd);
    if (made->subject != NULL && made->subject->world == NULL) {
        trp_scene_destroy(made->scene);
    }
}
