#include "render/shot.h"

#include <math.h>

enum { CROWD_WIDTH = 1280, CROWD_HEIGHT = 720, CONTACT_GAP = 2, LEAST_CONTACT_ROW = 512 };

/// An actor that shows a frame's image pixels one to one, from its top left.
static trp_actor_desc plain_actor(const shot *staged) {
    trp_actor_desc actor = trp_actor_desc_default();
    actor.has_pivot = true;
    actor.pivot = (trp_vec2){0, 0};
    actor.scale.x = actor.scale.y = trp_sheet_describe(staged->subject->sheet)->resolution;
    actor.filter = staged->filter;
    return actor;
}

static void make_room(shot *staged, double width, double height) {
    staged->width = fmax(staged->width, width);
    staged->height = fmax(staged->height, height);
}

static trp_result add_frame(shot *staged, trp_frame_index frame, double x, double y) {
    trp_size size;
    TRY(subject_frame_size(staged->subject, frame, &size));
    make_room(staged, x + size.width, y + size.height);
    trp_actor_desc actor = plain_actor(staged);
    actor.source = (trp_source){.sheet = staged->subject->sheet, .index = frame};
    actor.position = (trp_vec2){(float)x, (float)y};
    return trp_actor_create(staged->scene, &actor, NULL);
}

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
    return add_frame(staged, frame, 0, 0);
}

// Frames go in rows, in order, to make a picture somewhat wider than it is high.
static trp_result stage_contact_sheet(shot *staged) {
    const subject *opened = staged->subject;
    trp_size size;
    double area = 0;
    for (trp_frame_index i = 0; i < opened->frame_count; i++) {
        TRY(subject_frame_size(opened, i, &size));
        area += ((double)size.width + CONTACT_GAP) * ((double)size.height + CONTACT_GAP);
    }
    const double row_width = fmax(LEAST_CONTACT_ROW, sqrt(2 * area));
    double x = 0;
    double y = 0;
    for (trp_frame_index i = 0; i < opened->frame_count; i++) {
        TRY(subject_frame_size(opened, i, &size));
        if (x > 0 && x + size.width > row_width) {
            x = 0;
            y = staged->height + CONTACT_GAP;
        }
        TRY(add_frame(staged, i, x, y));
        x += (double)size.width + CONTACT_GAP;
    }
    return TRP_OK;
}

static float offset_in_box(double box, int32_t side, float pivot) {
    return (float)round((box - side) * fmin(fmax(pivot, 0), 1));
}

// A frame smaller than the picture leans towards its pivot, so that feet stay on the ground.
static trp_result seek_clip(const shot *staged, double seconds) {
    trp_frame_info shown;
    TRY(trp_actor_seek(staged->scene, staged->actor, seconds));
    TRY(trp_actor_get_frame(staged->scene, staged->actor, &shown));
    const trp_vec2 position = {offset_in_box(staged->width, shown.frame.size.width, shown.frame.pivot.x),
                               offset_in_box(staged->height, shown.frame.size.height, shown.frame.pivot.y)};
    return trp_actor_set_position(staged->scene, staged->actor, position);
}

static trp_result make_room_for_frames(shot *staged, const trp_frame_index *frames, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        trp_size size;
        TRY(subject_frame_size(staged->subject, frames[i], &size));
        make_room(staged, size.width, size.height);
    }
    return TRP_OK;
}

static trp_result stage_clip(shot *staged, const render_settings *settings) {
    trp_sheet *sheet = staged->subject->sheet;
    trp_clip_index index = 0;
    if (trp_sheet_find_clip(sheet, settings->clip, &index) != TRP_OK) {
        return fail_unknown(staged->subject, TRP_ERROR_CLIP_INVALID, "clip", settings->clip);
    }
    trp_actor_desc actor = plain_actor(staged);
    actor.sheet = sheet;
    actor.clip = settings->clip;
    TRY(trp_actor_create(staged->scene, &actor, &staged->actor));
    TRY(trp_scene_wait(staged->scene, INFINITY));
    staged->seek = seek_clip;
    if (settings->is_sequence) {
        const trp_clip_desc *clip = &trp_sheet_describe(sheet)->clips[index];
        return make_room_for_frames(staged, clip->frames, clip->step_count);
    }
    trp_frame_info shown;
    TRY(trp_actor_seek(staged->scene, staged->actor, settings->time));
    TRY(trp_actor_get_frame(staged->scene, staged->actor, &shown));
    return make_room_for_frames(staged, &shown.index, 1);
}

static trp_result seek_whole_crowd(const shot *staged, double seconds) {
    return seek_crowd(&staged->crowd, seconds);
}

static trp_result stage_crowd(shot *staged, const render_settings *settings) {
    const crowd_desc desc = {
        .count = settings->crowd,
        .seed = settings->seed,
        .area = settings->size.width > 0 ? settings->size : (trp_size){CROWD_WIDTH, CROWD_HEIGHT},
        .filter = staged->filter,
    };
    make_room(staged, desc.area.width, desc.area.height);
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
    return settings->frame != NULL || settings->has_index ? stage_frame(staged, settings) : stage_contact_sheet(staged);
}

trp_result stage_shot(shot *staged, const subject *opened, const render_settings *settings) {
    *staged = (shot){.subject = opened, .filter = settings->has_filter ? settings->filter : subject_filter(opened)};
    const trp_scene_desc scene = {.background = settings->background, .capacity = settings->crowd};
    TRY(trp_scene_create(opened->renderer, &scene, &staged->scene));
    TRY(add_actors(staged, settings));
    trp_camera camera = trp_camera_default();
    camera.position = settings->camera;
    camera.zoom = (float)(settings->zoom * settings->scale);
    TRY(trp_scene_set_camera(staged->scene, &camera));
    return trp_scene_wait(staged->scene, INFINITY);
}

void free_shot(shot *staged) {
    free_crowd(&staged->crowd);
    trp_scene_destroy(staged->scene);
}
