#include "common/gallery.h"

#include <math.h>

enum { FRAME_GAP = 2, LEAST_FRAME_ROW = 512, CLIP_GAP = 4 };

/// Boxes go in order, to make a whole somewhat wider than it is high. Count them all, and then place them.
typedef struct rows {
    double gap, least_width;
    double total_area;
    double x, y, bottom;
} rows;

static void count_box(rows *layout, double width, double height) {
    layout->total_area += (width + layout->gap) * (height + layout->gap);
}

static trp_vec2 place_box(rows *layout, double width, double height) {
    if (layout->x > 0 && layout->x + width > fmax(layout->least_width, sqrt(2 * layout->total_area))) {
        layout->x = 0;
        layout->y = layout->bottom + layout->gap;
    }
    const trp_vec2 corner = {(float)layout->x, (float)layout->y};
    layout->x += width + layout->gap;
    layout->bottom = fmax(layout->bottom, layout->y + height);
    return corner;
}

trp_actor_desc plain_actor(const subject *opened, trp_frame_index frame) {
    trp_actor_desc actor = trp_actor_desc_default();
    actor.has_pivot = true;
    actor.pivot = (trp_vec2){0, 0};
    actor.scale.x = actor.scale.y = subject_resolution(opened, frame);
    actor.filter = subject_filter(opened);
    return actor;
}

trp_result shown_size(const subject *opened, trp_frame_index first, trp_frame_index frame, extent *size) {
    trp_size pixels;
    TRY(subject_frame_size(opened, frame, &pixels));
    const double factor = (double)subject_resolution(opened, first) / subject_resolution(opened, frame);
    *size = (extent){pixels.width * factor, pixels.height * factor};
    return TRP_OK;
}

trp_result add_frame(trp_scene *scene, const subject *opened, trp_frame_index frame, trp_vec2 corner, extent *area) {
    trp_size size;
    TRY(subject_frame_size(opened, frame, &size));
    make_room(area, (double)corner.x + size.width, (double)corner.y + size.height);
    trp_actor_desc actor = plain_actor(opened, frame);
    actor.source = (trp_source){.sheet = opened->sheet, .index = frame};
    actor.position = corner;
    return trp_actor_create(scene, &actor, NULL);
}

trp_result add_all_frames(trp_scene *scene, const subject *opened, extent *area) {
    rows layout = {.gap = FRAME_GAP, .least_width = LEAST_FRAME_ROW};
    trp_size size;
    for (trp_frame_index i = 0; i < opened->frame_count; i++) {
        TRY(subject_frame_size(opened, i, &size));
        count_box(&layout, size.width, size.height);
    }
    for (trp_frame_index i = 0; i < opened->frame_count; i++) {
        TRY(subject_frame_size(opened, i, &size));
        TRY(add_frame(scene, opened, i, place_box(&layout, size.width, size.height), area));
    }
    return TRP_OK;
}

static trp_vec2 pivot_of(const trp_sheet_desc *sheet, trp_frame_index frame) {
    if (sheet->frame_count > 0) {
        return sheet->frames[frame].pivot;
    }
    return sheet->grid.has_pivot ? sheet->grid.pivot : (trp_vec2){0.5F, 0.5F};
}

/// The box that holds all of a clip's frames, measured from their pivot.
static trp_result measure_clip(const subject *opened, trp_clip_index index, trp_box *box) {
    const trp_sheet_desc *sheet = trp_sheet_describe(opened->sheet);
    const trp_clip_desc *clip = &sheet->clips[index];
    extent before = {-INFINITY, -INFINITY};
    extent after = before;
    for (uint32_t step = 0; step < clip->step_count; step++) {
        extent size;
        TRY(shown_size(opened, clip->frames[0], clip->frames[step], &size));
        const trp_vec2 pivot = pivot_of(sheet, clip->frames[step]);
        make_room(&before, (double)pivot.x * size.width, (double)pivot.y * size.height);
        make_room(&after, (1.0 - pivot.x) * size.width, (1.0 - pivot.y) * size.height);
    }
    *box = (trp_box){(float)-before.width, (float)-before.height, (float)(before.width + after.width),
                     (float)(before.height + after.height)};
    return TRP_OK;
}

trp_result add_clips(trp_scene *scene, const subject *opened, whole_range clips, extent *area, trp_actor *last) {
    rows layout = {.gap = CLIP_GAP};
    trp_box box;
    for (trp_clip_index i = clips.first; i <= clips.last; i++) {
        TRY(measure_clip(opened, i, &box));
        count_box(&layout, box.width, box.height);
    }
    for (trp_clip_index i = clips.first; i <= clips.last; i++) {
        TRY(measure_clip(opened, i, &box));
        const trp_vec2 corner = place_box(&layout, ceilf(box.width), ceilf(box.height));
        make_room(area, corner.x + box.width, corner.y + box.height);
        trp_actor_desc actor = plain_actor(opened, trp_sheet_describe(opened->sheet)->clips[i].frames[0]);
        actor.has_pivot = false;
        actor.position = (trp_vec2){corner.x - box.x, corner.y - box.y};
        TRY(trp_actor_create(scene, &actor, last));
        TRY(trp_actor_play_with(scene, *last,
                                &(trp_play_desc){.sheet = opened->sheet, .index = i, .looping = TRP_LOOPING_FOREVER}));
    }
    return TRP_OK;
}
