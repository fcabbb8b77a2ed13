#include "view/occlusion.h"

#include "view/quad.h"
#include <math.h>

// Pixels by which the device may move an edge: the shader's own rounding, and then the rasteriser's.
static const float ROUNDING = 1.0F / (2 * TRP_SUBPIXELS) + 1.0F / 128;

// Float error, as a fraction of the coordinates involved.
static const float RELATIVE_ERROR = 2e-6F;

/// One axis of an unrotated sprite: texel edge t is at pixel `start + t * step`, give or take `margin`.
typedef struct axis {
    float start, step, margin;
    float limit; ///< The area's size.
} axis;

// The first pixel whose centre is past `edge`.
static uint32_t pixel_after(float edge, float limit) {
    return (uint32_t)(int32_t)TRP_MIN(TRP_MAX(edge + 0.5F, 0), limit);
}

// The pixels of a run of texels: with a positive margin all that it may touch, with a negative all that it must fill.
static trp_span pixels_of(const axis *along, float first, float end, float margin) {
    const float from = along->start + first * along->step;
    const float to = along->start + end * along->step;
    return (trp_span){pixel_after(TRP_MIN(from, to) - margin, along->limit),
                      pixel_after(TRP_MAX(from, to) + margin, along->limit)};
}

// What holds for every texel row that a row of pixels may sample.
static trp_row_spans spans_at(const trp_row_spans *rows, float last_row, float row, float margin) {
    const int32_t first = (int32_t)TRP_MIN(TRP_MAX(row - margin, 0), last_row);
    const int32_t last = (int32_t)TRP_MIN(TRP_MAX(row + margin, 0), last_row);
    trp_row_spans spans = rows[first];
    for (int32_t i = first + 1; i <= last; i++) {
        spans = (trp_row_spans){
            TRP_MIN(spans.seen_first, rows[i].seen_first), TRP_MAX(spans.seen_end, rows[i].seen_end),
            TRP_MAX(spans.solid_first, rows[i].solid_first), TRP_MIN(spans.solid_end, rows[i].solid_end)};
    }
    return spans;
}

// Tests a sprite row by row, and covers what it fills if it is `opaque`. Returns whether any of it may show.
static bool trace_rows(trp_coverage *coverage, const trp_row_spans *rows, float height, axis x, axis y, bool opaque) {
    const trp_span touched = pixels_of(&y, 0, height, y.margin);
    const trp_span filled = opaque ? pixels_of(&y, 0, height, -y.margin) : (trp_span){0};
    const float rows_per_pixel = 1 / y.step;
    const float row_margin = y.margin * fabsf(rows_per_pixel);
    bool shows = false;
    for (uint32_t row = touched.first; row < touched.end && (opaque || !shows); row++) {
        const trp_row_spans spans =
            spans_at(rows, height - 1, ((float)(int32_t)row + 0.5F - y.start) * rows_per_pixel, row_margin);
        if (!shows && spans.seen_first < spans.seen_end) {
            shows = !trp_coverage_holds(coverage, pixels_of(&x, spans.seen_first, spans.seen_end, x.margin),
                                        (trp_span){row, row + 1});
        }
        if (shows && row >= filled.first && row < filled.end && spans.solid_first < spans.solid_end) {
            trp_coverage_fill(coverage, pixels_of(&x, spans.solid_first, spans.solid_end, -x.margin), row);
        }
    }
    return shows;
}

static bool is_opaque(const trp_scene *scene, const trp_shot *shot, uint32_t slot) {
    const trp_gpu_look *look = &scene->store.looks[slot];
    return look->opacity == UINT8_MAX && (look->flags & TRP_LOOK_ADDITIVE) == 0 &&
           (!scene->uses_equations || scene->store.ranks[slot].blend == TRP_BLEND_NORMAL) &&
           shot->lenses.items[look->steps_and_layer >> TRP_STEP_BITS].opacity == 1;
}

// One axis of the box round a quad, rotated or not, as if it were a single texel.
static axis bounding_axis(const trp_quad *quad, float corner, float pivot, trp_vec2 steps, float slack, float limit) {
    const float across = steps.x * quad->frame->width;
    const float down = steps.y * quad->frame->height;
    const float length = fabsf(across) + fabsf(down);
    // A smoothing filter reaches half a texel out.
    const float blur = quad->smoothed ? 0.51F * (fabsf(steps.x) + fabsf(steps.y)) : 0;
    const float margin =
        slack + blur + (quad->snapped ? 0.5F : 0) + RELATIVE_ERROR * (fabsf(pivot) + fabsf(corner) + length);
    return (axis){corner + TRP_MIN(across, 0) + TRP_MIN(down, 0), length, margin, limit};
}

static trp_result test_sprite(trp_coverage *coverage, const trp_scene *scene, const trp_shot *shot, float slack,
                              uint32_t slot, bool *shows) {
    const trp_quad quad = trp_quad_of(scene, shot, slot);
    const trp_gpu_frame *frame = quad.frame;
    const trp_vec2 point = trp_quad_point(&quad, frame->corner.x, frame->corner.y);
    const trp_vec2 corner = {point.x - (float)shot->area.x, point.y - (float)shot->area.y};
    const axis x = bounding_axis(&quad, corner.x, quad.pivot.x, (trp_vec2){quad.across.x, quad.down.x}, slack,
                                 (float)shot->area.width);
    const axis y = bounding_axis(&quad, corner.y, quad.pivot.y, (trp_vec2){quad.across.y, quad.down.y}, slack,
                                 (float)shot->area.height);
    if (frame->width == 0 || !isfinite(x.margin + y.margin)) {
        *shows = frame->width > 0;
        return TRP_OK;
    }
    *shows = !trp_coverage_holds(coverage, pixels_of(&x, 0, 1, x.margin), pixels_of(&y, 0, 1, y.margin));
    const bool unrotated = quad.across.y == 0 && quad.down.x == 0 && y.step >= 1;
    if (!*shows || !unrotated || (quad.smoothed && frame->top_mip > 0)) {
        return TRP_OK;
    }
    trp_crop *view = scene->bindings.table.views.items[quad.frame_index];
    TRP_TRY(view->rows[frame->turn] == NULL ? trp_crop_find_rows(scene->cache, view, (trp_turn)frame->turn) : TRP_OK);
    *shows =
        trace_rows(coverage, view->rows[frame->turn], frame->height, (axis){corner.x, quad.across.x, x.margin, x.limit},
                   (axis){corner.y, quad.down.y, y.margin, y.limit}, is_opaque(scene, shot, slot));
    return TRP_OK;
}

static float slack_of(const trp_shot *shot) {
    float largest = 0;
    for (size_t i = 0; i < shot->lenses.count; i++) {
        const trp_vec2 offset = shot->lenses.items[i].mapping.offset;
        largest = fmaxf(largest, fabsf(offset.x) + fabsf(offset.y));
    }
    return ROUNDING +
           RELATIVE_ERROR * (largest + (float)(shot->area.x + shot->area.width + shot->area.y + shot->area.height));
}

trp_result trp_occlude(trp_coverage *coverage, const trp_scene *scene, const trp_shot *shot, const trp_slots *slots,
                       trp_slots *kept) {
    const size_t words = ((size_t)shot->area.width / TRP_STRIP_BITS + 1) * (size_t)shot->area.height;
    TRP_TRY(TRP_RESERVE(scene->allocator, coverage->words, words + 1));
    TRP_TRY(TRP_RESERVE(scene->allocator, *kept, slots->count + 1));
    memset(coverage->words.items, 0, words * sizeof *coverage->words.items);
    coverage->height = (uint32_t)shot->area.height;
    const float slack = slack_of(shot);
    size_t first = slots->count;
    for (size_t i = slots->count; i > 0; i--) {
        bool shows = false;
        TRP_TRY(test_sprite(coverage, scene, shot, slack, slots->items[i - 1], &shows));
        kept->items[first - 1] = slots->items[i - 1];
        first -= shows;
    }
    kept->count = slots->count - first;
    memmove(kept->items, kept->items + first, kept->count * sizeof *kept->items);
    return TRP_OK;
}
