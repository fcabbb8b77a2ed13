#include "view/occlusion.h"

#include "base/bits.h"
#include "cache/outline.h"
#include "view/stamp.h"
#include <math.h>

// Pixels by which the device may move an edge: the shader's own rounding, which is most for a coarse rasteriser, and
// then the rasteriser's.
static const float ROUNDING = 1.0F / (2 * TRP_COARSE_SUBPIXELS) + TRP_TIE_SLACK + 1.0F / 256;

// Float error, as a fraction of the coordinates involved.
static const float RELATIVE_ERROR = 1e-6F;

enum { PREFETCH_DISTANCE = 12 };

/// One axis of an unrotated sprite: texel edge t is at pixel `start + t * step`, give or take `margin`.
typedef struct axis {
    float start, step, margin;
    float limit; ///< Where the area ends.
} axis;

// The first pixel whose centre is past `edge`.
static uint32_t pixel_after(float edge, float limit) {
    return (uint32_t)(int32_t)TRP_MIN(TRP_MAX(edge + 0.5F, TRP_COVERAGE_BORDER), limit);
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

typedef struct pass {
    trp_coverage *coverage;
    const trp_snapshot *scene;
    trp_streams streams;
    trp_stamper stamp;
    trp_vec2 origin; ///< The pixel of the picture at the coverage's top left.
    trp_vec2 limit;  ///< Where the area ends in the coverage.

    // Of the layer that it is in.
    trp_gpu_mapping mapping;
    uint64_t lag;
    uint32_t clipping;
    trp_features features;
    bool has_effect; ///< Its sprites may then draw anything, anywhere in their margins.
    bool is_translucent, uses_equations;
    float error; ///< Float error in a position near the area, in pixels.
} pass;

/// What the pass finds of one sprite.
typedef struct verdict {
    bool shows;
    uint32_t trim;
} verdict;

static TRP_INLINE bool is_opaque(const pass *in, const trp_quad *quad) {
    const trp_gpu_look *look = &quad->look;
    return look->opacity == UINT8_MAX && (look->flags & TRP_LOOK_ADDITIVE) == 0 &&
           (!in->uses_equations || in->scene->ranks[quad->slot].blend == TRP_BLEND_NORMAL) && !in->is_translucent;
}

// One axis of the box round a quad, rotated or not, as if it were a single texel.
static axis bounding_axis(const trp_quad *quad, float corner, float error, trp_vec2 steps, float limit) {
    const float across = steps.x * (float)quad->frame->width;
    const float down = steps.y * (float)quad->frame->height;
    const float length = fabsf(across) + fabsf(down);
    // A smoothing filter reaches half a texel out.
    const float blur = quad->smoothed ? 0.51F * (fabsf(steps.x) + fabsf(steps.y)) : 0;
    const float margin =
        ROUNDING + blur + (quad->snapped ? 0.5F : 0) + error + RELATIVE_ERROR * (fabsf(corner) + length);
    return (axis){corner + TRP_MIN(across, 0) + TRP_MIN(down, 0), length, margin, limit};
}

static TRP_INLINE bool may_show(const pass *in, const trp_quad *quad, const trp_outline *outline, trp_vec2 corner,
                                float error, bool opaque) {
    const axis x = bounding_axis(quad, corner.x, error, (trp_vec2){quad->across.x, quad->down.x}, in->limit.x);
    const axis y = bounding_axis(quad, corner.y, error, (trp_vec2){quad->across.y, quad->down.y}, in->limit.y);
    if (!isfinite(x.margin + y.margin)) {
        return true;
    }
    if (trp_coverage_holds(in->coverage, pixels_of(&x, 0, 1, x.margin), pixels_of(&y, 0, 1, y.margin))) {
        return false;
    }
    const bool unrotated = quad->across.y == 0 && quad->down.x == 0 && y.step >= 1;
    return !unrotated || (quad->smoothed && quad->frame->top_mip > 0) ||
           trace_rows(in->coverage, outline->rows, quad->frame->height,
                      (axis){corner.x, quad->across.x, x.margin, x.limit},
                      (axis){corner.y, quad->down.y, y.margin, y.limit}, opaque);
}

// The first pixel whose centre is past an edge, if that is in the coverage and float error cannot change it.
static bool find_certain_pixel(float edge, float error, float limit, uint32_t *pixel) {
    edge -= TRP_TIE_SLACK;
    if (!(edge > 0 && edge < limit - 1)) {
        return false;
    }
    const int32_t nearest = (int32_t)(edge + 0.5F);
    *pixel = (uint32_t)nearest;
    return fabsf(edge - (float)nearest) < 0.5F - error;
}

// For a sprite that is drawn texel for pixel, its place in the coverage.
static TRP_INLINE bool find_place(const pass *in, const trp_quad *quad, trp_vec2 corner, float error, uint32_t *x,
                                  uint32_t *y) {
    return fabsf(quad->across.x) == 1 && quad->across.y == 0 && quad->down.x == 0 && quad->down.y == 1 &&
           !quad->smoothed &&
           find_certain_pixel(corner.x + TRP_MIN(quad->across.x, 0) * (float)quad->frame->width, error, in->limit.x,
                              x) &&
           find_certain_pixel(corner.y, error, in->limit.y, y);
}

static TRP_INLINE verdict stamp(const pass *in, const trp_quad *quad, const trp_outline *outline, uint32_t x,
                                uint32_t y, bool opaque) {
    static const uint64_t nothing[TRP_MASK_SIDE] = {0};
    const bool mirrored = quad->across.x < 0;
    const trp_masks masks = outline->masks[mirrored];
    uint64_t *left = trp_coverage_word(in->coverage, x, y);
    const trp_exposure exposed = in->stamp(&(trp_stamp){masks.seen, opaque ? masks.solid : nothing, outline->mask_rows,
                                                        x % TRP_STRIP_BITS, left, left + in->coverage->height});
    if (exposed.rows == 0) {
        return (verdict){false};
    }
    const uint32_t before = trp_trailing_zeros(exposed.columns);
    const uint32_t after = trp_leading_zeros(exposed.columns) + (uint32_t)quad->frame->width - TRP_MASK_SIDE;
    const uint32_t above = trp_trailing_zeros(exposed.rows);
    const uint32_t below = trp_leading_zeros(exposed.rows) + (uint32_t)quad->frame->height - TRP_MASK_SIDE;
    return (verdict){true, (mirrored ? after | before << 16 : before | after << 16) | above << 8 | below << 24};
}

// A device that fuses the sums of a pose rounds them otherwise. In pixels.
static float pose_error(const pass *in, const trp_quad *quad) {
    const trp_vec2 start = in->streams.positions[quad->slot];
    const float sizes = fabsf(start.x - quad->position.x) + fabsf(start.y - quad->position.y) + fabsf(quad->offset.x) +
                        fabsf(quad->offset.y) + fabsf(quad->position.x) + fabsf(quad->position.y);
    return RELATIVE_ERROR * sizes * (fabsf(in->mapping.view.a) + fabsf(in->mapping.view.b));
}

static TRP_INLINE trp_result judge(const pass *in, trp_features features, uint32_t entry, verdict *found) {
    const trp_instance instance = trp_instance_of(&in->streams, features, in->lag, entry);
    const trp_quad quad = trp_quad_of(&in->streams, features, &in->mapping, &instance);
    const trp_gpu_frame *frame = quad.frame;
    if (frame->width == 0) {
        return TRP_OK;
    }
    if (in->has_effect ||
        ((features & TRP_FEATURE_SHAPED) != 0 && trp_entry_piece(&in->streams, entry, quad.slot) != 0)) {
        found->shows = true;
        return TRP_OK;
    }
    trp_crop *crop = in->scene->table->crops.items[quad.frame_index];
    TRP_TRY(crop->outlines[frame->turn] == NULL ? trp_outline_make(in->scene->allocator, crop, (trp_turn)frame->turn)
                                                : TRP_OK);
    const trp_outline *outline = crop->outlines[frame->turn];
    const trp_vec2 point = trp_quad_point(&quad, frame->corner.x, frame->corner.y);
    const trp_vec2 corner = {point.x - in->origin.x, point.y - in->origin.y};
    const float error =
        in->error + RELATIVE_ERROR * (fabsf(quad.pivot.x) + fabsf(quad.pivot.y)) +
        ((features & TRP_FEATURES_POSED) != 0 && (quad.look.flags & TRP_LOOK_POSED) != 0 ? pose_error(in, &quad) : 0);
    const bool opaque = is_opaque(in, &quad) && ((features & TRP_FEATURE_CLIPPED) == 0 ||
                                                 trp_clipping_index(&in->streams, quad.slot, in->clipping) == 0);
    uint32_t x = 0;
    uint32_t y = 0;
    if (outline->mask_rows > 0 && find_place(in, &quad, corner, error, &x, &y)) {
        *found = stamp(in, &quad, outline, x, y, opaque);
    } else {
        found->shows = may_show(in, &quad, outline, corner, error, opaque);
    }
    return TRP_OK;
}

static void enter_layer(pass *in, const trp_projection *projection, uint16_t index, const trp_gpu_layer *mapped) {
    const trp_layer_state *layer = &in->scene->layers[index];
    const trp_rect area = projection->area;
    in->mapping = mapped->mapping;
    in->lag = mapped->lag;
    in->clipping = mapped->clipping;
    in->features = layer->features | trp_projection_features(projection);
    in->has_effect = layer->desc.effect.id != 0;
    in->is_translucent = mapped->opacity != 1;
    in->uses_equations = layer->uses_equations;
    const float farthest = fmaxf(fabsf(in->mapping.offset.x), fabsf(in->mapping.offset.y));
    in->error =
        RELATIVE_ERROR * (farthest + (float)(TRP_MAX(area.x + area.width, area.y + area.height) + TRP_COVERAGE_BORDER));
}

// Judges a segment from front to back. Those that may show go into the spare arrays before `*first`, which moves back.
static TRP_INLINE trp_result judge_segment(const pass *in, trp_features features, const uint32_t *slots,
                                           const trp_segment *segment, trp_occlusion_pass *found, size_t *first) {
    uint32_t *kept = found->spare_slots.items;
    uint32_t *trims = found->spare_trims.items;
    size_t start = *first;
    for (size_t i = segment->end; i > segment->first; i--) {
        const uint32_t coming = slots[i > segment->first + PREFETCH_DISTANCE ? i - PREFETCH_DISTANCE : i - 1];
        trp_prefetch_actor(&in->streams, 0, coming);
        if (slots[i - 1] != TRP_GAP) {
            verdict judged = {0};
            TRP_TRY(judge(in, features, slots[i - 1], &judged));
            kept[start - 1] = slots[i - 1];
            trims[start - 1] = judged.trim;
            start -= judged.shows;
        }
    }
    *first = start;
    return TRP_OK;
}

// The same for one whose places are to stay as they are, up to `end`, so that an edit changes only its own.
static trp_result judge_in_place(const pass *in, const uint32_t *slots, size_t start, size_t end,
                                 trp_occlusion_pass *found, size_t *first) {
    for (size_t i = end; i-- > start;) {
        verdict judged = {0};
        TRP_TRY(slots[i] != TRP_GAP ? judge(in, in->features, slots[i], &judged) : TRP_OK);
        found->spare_slots.items[--*first] = judged.shows ? slots[i] : TRP_GAP;
        found->spare_trims.items[*first] = judged.shows ? judged.trim : 0;
        found->unhidden.sprites += judged.shows;
    }
    return TRP_OK;
}

static trp_result judge_layer(const pass *in, const trp_sequence *in_view, size_t index, trp_occlusion_pass *found,
                              size_t *first) {
    const trp_segment *segment = &in_view->segments.items[index];
    const uint32_t *slots = in_view->slots.items;
    if (segment->has_slack) {
        const size_t end = index + 1 < in_view->segments.count ? segment[1].first : segment->end;
        return judge_in_place(in, slots, segment->first, end, found, first);
    }
    // Most layers have none of these features, and get a loop that is compiled without them.
    const trp_features rare = TRP_FEATURES_POSED | TRP_FEATURES_CUT | TRP_FEATURE_TRANSFORMED;
    const size_t end = *first;
    TRP_TRY((in->features & rare) == 0 ? judge_segment(in, in->features & ~rare, slots, segment, found, first)
                                       : judge_segment(in, in->features, slots, segment, found, first));
    found->unhidden.sprites += end - *first;
    return TRP_OK;
}

// Moves the spare items from `first` up to `end` to the start, and swaps them in.
static void take_spare(trp_indices *spare, size_t first, size_t end, trp_indices *items) {
    memmove(spare->items, spare->items + first, (end - first) * sizeof *spare->items);
    spare->count = end - first;
    const trp_indices old = *items;
    *items = *spare;
    *spare = old;
}

// The segments were found among the spare items, from `first` on, and some may be empty.
static void settle_segments(trp_sequence *sequence, size_t count, size_t first) {
    sequence->segments.count = 0;
    for (size_t i = 0; i < count; i++) {
        const trp_segment segment = sequence->segments.items[i];
        if (segment.first < segment.end) {
            sequence->segments.items[sequence->segments.count++] =
                (trp_segment){segment.layer, segment.first - first, segment.end - first};
        }
    }
}

trp_result trp_occlude(trp_occlusion_pass *found, const trp_snapshot *scene, const trp_projection *projection,
                       const trp_gpu_layer *layers, const trp_sequence *in_view, bool *changed) {
    const trp_rect area = projection->area;
    trp_sequence *unhidden = &found->unhidden;
    const size_t places = in_view->slots.count;
    TRP_TRY(trp_coverage_reset(&found->coverage, scene->allocator, (trp_size){area.width, area.height}));
    TRP_TRY(TRP_RESERVE(scene->allocator, found->spare_slots, places + 1));
    TRP_TRY(TRP_RESERVE(scene->allocator, found->spare_trims, places + 1));
    TRP_TRY(TRP_RESERVE(scene->allocator, unhidden->segments, in_view->segments.count));
    pass in = {
        .coverage = &found->coverage,
        .scene = scene,
        .streams = scene->streams,
        .stamp = trp_best_stamper(),
        .origin = {(float)(area.x - TRP_COVERAGE_BORDER), (float)(area.y - TRP_COVERAGE_BORDER)},
        .limit = {(float)(area.width + TRP_COVERAGE_BORDER), (float)(area.height + TRP_COVERAGE_BORDER)},
    };
    size_t first = places;
    unhidden->sprites = 0;
    for (size_t i = in_view->segments.count; i-- > 0;) {
        const uint16_t layer = in_view->segments.items[i].layer;
        const size_t end = first;
        enter_layer(&in, projection, layer, &layers[layer]);
        TRP_TRY(judge_layer(&in, in_view, i, found, &first));
        unhidden->segments.items[i] = (trp_segment){layer, first, end};
    }
    settle_segments(unhidden, in_view->segments.count, first);
    take_spare(&found->spare_slots, first, places, &unhidden->slots);
    take_spare(&found->spare_trims, first, places, &found->trims);
    TRP_TRY(trp_sequence_compare(unhidden, scene->allocator, &unhidden->slots, &found->spare_slots, changed));
    return trp_sequence_compare(unhidden, scene->allocator, &found->trims, &found->spare_trims, changed);
}

void trp_occlusion_pass_free(trp_occlusion_pass *found, const trp_allocator *allocator) {
    trp_sequence_free(&found->unhidden, allocator);
    trp_free(allocator, found->trims.items);
    trp_free(allocator, found->spare_slots.items);
    trp_free(allocator, found->spare_trims.items);
    trp_free(allocator, found->coverage.words.items);
}
