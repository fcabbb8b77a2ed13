// sheet.h and load.h.
#include "stress/assets.h"
#include "stress/journal.h"
#include "stress/values.h"

enum { PARTS = 3, STEPS = 4 };

static const char *const frame_names[PARTS] = {"pose_0", "pose_1", "pose_2"};
static const char *const clip_names[PARTS] = {"walk", "idle", "wave"};

/// What a definition points to.
typedef struct definition {
    trp_image_desc images[2];
    trp_frame_desc frames[PARTS];
    trp_clip_desc clips[PARTS];
    trp_frame_index steps[PARTS][STEPS];
    const char *step_names[PARTS][STEPS];
    double durations[PARTS][STEPS];
    trp_marker markers[PARTS];
    trp_slice_key keys[2];
    trp_slice_desc slice;
} definition;

static trp_frame_desc any_frame(uint32_t index, uint32_t images) {
    trp_frame_desc frame = {is_odd() ? OPTIONAL(any_frame_name()) : frame_names[index], any_rect(32),
                            (uint32_t)any_int(0, (int32_t)images - 1), any_enum(4)};
    if (one_in(2)) {
        frame.trim = (trp_point){any_int(0, 4), any_int(0, 4)};
        frame.size = (trp_size){any_int(20, 30), any_int(20, 30)};
        frame.center = any_rect(20);
    }
    frame.has_pivot = one_in(2);
    frame.pivot = frame.has_pivot ? any_vec2(-1, 2) : frame.pivot;
    return frame;
}

static trp_clip_desc any_clip(definition *parts, uint32_t index, uint32_t frames) {
    trp_clip_desc clip = {OPTIONAL(clip_names[index]), .step_count = 1 + below(STEPS), .once = one_in(2)};
    const uint32_t timing = below(4);
    for (uint32_t i = 0; i < clip.step_count; i++) {
        parts->steps[index][i] = (trp_frame_index)any_int(0, (int32_t)frames - 1);
        parts->step_names[index][i] = OPTIONAL(frame_names[below(frames)]);
        parts->durations[index][i] = timing == 0 ? any_double(0.01, 0.3) : 1;
    }
    clip.frame_names = one_in(6) ? parts->step_names[index] : NULL;
    clip.frames = clip.frame_names == NULL || is_odd() ? OPTIONAL(parts->steps[index]) : NULL;
    clip.durations = timing == 0 ? parts->durations[index] : NULL;
    clip.fps = timing == 1 || is_odd() ? any_double(1, 60) : 0;
    clip.frame_seconds = timing == 2 ? any_double(0.01, 0.3) : 0;
    parts->markers[index] = (trp_marker){OPTIONAL("step"), (uint32_t)any_int(0, (int32_t)clip.step_count - 1)};
    clip.markers = OPTIONAL(&parts->markers[index]);
    clip.marker_count = below(2);
    clip.step_count = is_odd() ? ONE_OF(uint32_t, 0, TRP_MAX_CLIP_STEPS + 1, UINT32_MAX) : clip.step_count;
    return clip;
}

static void add_frames(trp_sheet_desc *desc, definition *parts) {
    const uint32_t form = below(4);
    if (form <= 1 || is_odd()) {
        desc->frames = OPTIONAL(parts->frames);
        desc->frame_count = one_in(4) ? 1 + below(PARTS) : PARTS;
        for (uint32_t i = 0; i < desc->frame_count; i++) {
            parts->frames[i] = any_frame(i, desc->image_count);
        }
    }
    if (form == 2) {
        desc->image_count = 1;
        desc->grid = (trp_grid_desc){.cell = is_odd() ? any_size(40) : (trp_size){8, ONE_OF(int32_t, 8, 16)},
                                     .margin = any_int(0, 0),
                                     .spacing = any_int(0, 0),
                                     .names = OPTIONAL(frame_names),
                                     .name_count = PARTS};
    }
}

static trp_sheet_desc any_sheet_desc(definition *parts) {
    trp_sheet_desc desc = {OPTIONAL(parts->images), 1 + below(2), .allocator = episode_allocator()};
    for (uint32_t i = 0; i < desc.image_count; i++) {
        parts->images[i] = any_image_desc();
    }
    add_frames(&desc, parts);
    const uint32_t frames = desc.frame_count > 0 ? desc.frame_count : desc.grid.names ? PARTS : desc.image_count;
    desc.clips = OPTIONAL(parts->clips);
    desc.clip_count = below(PARTS + 1);
    for (uint32_t i = 0; i < desc.clip_count; i++) {
        parts->clips[i] = any_clip(parts, i, frames);
    }
    desc.slice_count = !one_in(4);
    desc.slices = OPTIONAL(&parts->slice);
    parts->slice = (trp_slice_desc){OPTIONAL("box"), OPTIONAL(parts->keys), frames > 1 ? 2 : 1};
    for (int32_t i = 0; i < 2; i++) {
        const trp_rect bounds = {any_int(0, 2), any_int(0, 2), any_int(8, 12), any_int(8, 12)};
        parts->keys[i] = (trp_slice_key){(trp_frame_index)any_int(i, i), bounds, any_rect(8)};
    }
    desc.pixels_per_unit = one_in(4) ? any_float(1, 32) : 0;
    desc.resolution = one_in(4) ? any_float(0.5, 2) : 0;
    desc.repeated_names = one_in(4);
    return desc;
}

static void keep_sheet(trp_sheet *sheet) {
    const uint32_t slot = below(SHEETS);
    note(" = sheet %u", slot);
    PLAIN_CALL(trp_sheet_release(run.sheets[slot]));
    run.sheets[slot] = sheet;
}

void create_sheet(void) {
    definition parts = {0};
    trp_sheet_desc desc = any_sheet_desc(&parts);
    trp_sheet *sheet = NULL;
    const bool named = desc.clip_count == 0;
    if (named ? CALL(trp_sheet_create_with_named_clips(NEEDED(&desc), OUTPUT(&sheet)))
              : CALL(trp_sheet_create(NEEDED(&desc), OUTPUT(&sheet)))) {
        keep_sheet(sheet);
    }
}

static void copy_sheet(void) {
    const trp_sheet_desc *desc = PLAIN_CALL(trp_sheet_describe(any_sheet()));
    trp_sheet *sheet = NULL;
    if (CALL(trp_sheet_create(desc, &sheet))) {
        keep_sheet(sheet);
    }
}

static void load(void) {
    const trp_load_options options = any_load_options();
    trp_sheet *sheet = NULL;
    if (CALL(trp_sheet_load(OPTIONAL(any_sheet_url()), OPTIONAL(&options), OUTPUT(&sheet)))) {
        keep_sheet(sheet);
    }
}

static void release(void) {
    keep_sheet(NULL);
}

static void reload(void) {
    const trp_load_options options = any_load_options();
    run.has_replaced |= CALL(trp_sheet_reload(NEEDED(any_sheet()), OPTIONAL(&options)));
}

static void replace(void) {
    const bool replaced = CALL(trp_sheet_replace(NEEDED(any_sheet()), NEEDED(any_sheet())));
    run.has_replaced |= replaced;
    for (size_t i = 0; i < SCENES; i++) {
        run.scenes[i].awaits_sheet |= replaced;
    }
}

static void find_parts(void) {
    uint32_t index = 0;
    trp_slice_key key;
    CALL(trp_sheet_find_frame(NEEDED(any_sheet()), NEEDED(any_frame_name()), OUTPUT(&index)));
    CALL(trp_sheet_find_clip(NEEDED(any_sheet()), NEEDED(any_clip_name()), OUTPUT(&index)));
    CALL(trp_sheet_find_slice(NEEDED(any_sheet()), NEEDED("box"), (trp_frame_index)any_int(0, 2), OUTPUT(&key)));
}

const step sheet_steps[] = {
    {create_sheet, 10}, {copy_sheet, 1}, {load, 4}, {release, 1}, {reload, 1}, {replace, 4}, {find_parts, 1}, {0},
};
