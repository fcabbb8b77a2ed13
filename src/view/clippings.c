#include "view/clippings.h"

#include "base/error.h"
#include "geometry/contour.h"
#include <string.h>

enum { MOST_SLANTED = 4, WHOLE_FRACTION = 1 << 15 };

// Far past any picture, and still exact in a float.
static const float FAR = 1 << 23;

static const trp_gpu_clipping everything = {-FAR, -FAR, FAR, FAR, .mask.opacity = 1};

/// A clipping that is being narrowed.
typedef struct draft {
    trp_gpu_clipping record;
    trp_clipping_notes notes;
} draft;

trp_result trp_clippings_begin(trp_clippings *all, const trp_snapshot *scene) {
    const size_t count = scene->clippers->all.count;
    all->pass++;
    TRP_TRY(TRP_RESERVE(scene->allocator, all->records, count));
    TRP_TRY(TRP_RESERVE(scene->allocator, all->notes, count));
    TRP_TRY(TRP_RESERVE(scene->allocator, all->chain, count));
    TRP_TRY(trp_bitset_reserve(&all->changed, scene->allocator, count));
    for (size_t index = all->records.count; index < count; index++) {
        all->records.items[index] = everything;
        all->notes.items[index] = (trp_clipping_notes){.mask_slot = TRP_NONE};
        trp_bitset_add(&all->changed, index);
    }
    all->records.count = all->notes.count = count;
    return TRP_OK;
}

static trp_vec2 step_between(trp_vec2 from, trp_vec2 to) {
    return (trp_vec2){to.x - from.x, to.y - from.y};
}

// The first pixel whose centre is on an edge or past it.
static float pixel_from(float edge) {
    return ceilf(edge - (0.5F + TRP_TIE_SLACK));
}

static void hide_all(trp_gpu_clipping *record) {
    record->left = record->top = FAR;
    record->right = record->bottom = -FAR;
}

static void narrow_round(trp_gpu_clipping *record, const trp_vec2 corners[4], float margin) {
    trp_bounds round = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        round = (trp_bounds){fminf(round.left, corners[i].x), fminf(round.top, corners[i].y),
                             fmaxf(round.right, corners[i].x), fmaxf(round.bottom, corners[i].y)};
    }
    record->left = fmaxf(record->left, pixel_from(round.left - margin));
    record->top = fmaxf(record->top, pixel_from(round.top - margin));
    record->right = fminf(record->right, pixel_from(round.right + margin));
    record->bottom = fminf(record->bottom, pixel_from(round.bottom + margin));
    if (!(record->left < record->right && record->top < record->bottom)) {
        hide_all(record);
    }
}

// The rows that take a box's sides to that size. False if it has no area, or is out of range.
static bool find_rows(const trp_vec2 corners[4], trp_vec2 size, trp_gpu_rows *rows) {
    const trp_vec2 across = step_between(corners[0], corners[1]);
    const trp_vec2 down = step_between(corners[0], corners[2]);
    const double area = (double)across.x * down.y - (double)across.y * down.x;
    const trp_gpu_rows found = {{(float)(down.y * (size.x / area)), (float)(-down.x * (size.x / area))},
                                {(float)(-across.y * (size.y / area)), (float)(across.x * (size.y / area))}};
    const bool exists = area != 0 && isfinite(found.x.x + found.x.y + found.y.x + found.y.y);
    *rows = exists ? found : (trp_gpu_rows){{0}};
    return exists;
}

static bool is_upright(trp_vec2 side) {
    return trp_is_still(side.x, side.y) || trp_is_still(side.y, side.x);
}

static void narrow_to_box(draft *made, const trp_vec2 corners[4]) {
    narrow_round(&made->record, corners, 0);
    const uint32_t place = made->notes.slanted;
    if (place == MOST_SLANTED ||
        (is_upright(step_between(corners[0], corners[1])) && is_upright(step_between(corners[0], corners[2])))) {
        return;
    }
    trp_gpu_slanted *pair = &made->record.slanted[place / 2];
    if (!find_rows(corners, (trp_vec2){2, 2}, &pair->rows[place % 2])) {
        hide_all(&made->record);
        return;
    }
    pair->centres[place % 2] =
        (trp_vec2){(corners[1].x + corners[2].x) / 2 - TRP_SLANT_NUDGE, (corners[1].y + corners[2].y) / 2};
    made->notes.slanted++;
}

static void take_mask_as_box(draft *made) {
    if (made->notes.mask_slot != TRP_NONE) {
        narrow_to_box(made, made->notes.mask_corners);
        made->record.mask = everything.mask;
        made->notes.mask_slot = TRP_NONE;
    }
}

trp_gpu_clipping trp_clipping_as_boxes(const trp_clippings *all, uint32_t index) {
    draft made = {all->records.items[index], all->notes.items[index]};
    take_mask_as_box(&made);
    return made.record;
}

static trp_gpu_mapping mapping_of(const trp_projection *projection, const trp_layer_desc *layer) {
    trp_layer_projection projected = {0};
    trp_project_layer(projection, layer, &projected);
    return projected.mapping;
}

static void narrow_to_rect(draft *made, const trp_snapshot *scene, const trp_projection *projection,
                           const trp_clipper *clipper) {
    const trp_layer_state *layer = &scene->layers[clipper->layer];
    const bool is_layers = clipper->owner_slot == TRP_NONE;
    const trp_gpu_mapping mapping =
        mapping_of(projection, is_layers ? &(trp_layer_desc){.screen_space = true} : &layer->desc);
    const trp_instance owner =
        is_layers ? (trp_instance){.basis = {1, 0, 0, 1}}
                  : trp_instance_of(&scene->streams, layer->features, layer->time.lag, clipper->owner_slot);
    const trp_box box = clipper->rect;
    trp_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        const trp_vec2 point = {box.x + (i % 2 == 0 ? 0 : box.width), box.y + (i / 2 == 0 ? 0 : box.height)};
        corners[i] =
            trp_mapping_apply(&mapping, owner.position, trp_sum_of(trp_basis_apply(owner.basis, point), owner.offset));
    }
    narrow_to_box(made, corners);
}

trp_quad trp_mask_quad(const trp_snapshot *scene, const trp_projection *projection, uint32_t slot,
                       trp_gpu_mapping *mapping) {
    const trp_layer_state *layer = &scene->layers[scene->ranks[slot].layer];
    const trp_features features = layer->features | (projection->camera.snap ? TRP_FEATURE_SNAPPED : 0);
    const trp_instance instance = trp_instance_of(&scene->streams, features, layer->time.lag, slot);
    *mapping = mapping_of(projection, &layer->desc);
    return trp_quad_of(&scene->streams, features, mapping, &instance);
}

static bool mask_with_shape(draft *made, const trp_snapshot *scene, const trp_quad *quad, uint32_t piece) {
    trp_contour contour;
    trp_vec2 corners[4];
    if (!trp_contour_of(&scene->streams, quad, piece, &contour, corners)) {
        return false;
    }
    const trp_contour_numbers rows = contour.first / contour.second[2];
    const trp_contour_numbers fractions = contour.third / fminf(contour.second[2], contour.second[3]) * WHOLE_FRACTION;
    trp_gpu_mask *mask = &made->record.mask;
    mask->mode = TRP_MASK_SHAPE | (contour.kind & TRP_PIECE_HARD) << 16;
    mask->rows = (trp_gpu_rows){{rows[0], rows[1]}, {rows[2], rows[3]}};
    mask->origin = (trp_vec2){contour.second[0], contour.second[1]};
    mask->shape.half_height = contour.second[3] / contour.second[2];
    mask->shape.fractions = (uint32_t)lrintf(fractions[0]) | (uint32_t)lrintf(fractions[1]) << 16;
    trp_shape_box_corners(quad, made->notes.mask_corners);
    narrow_round(&made->record, corners, 0);
    return true;
}

static bool mask_with_frame(draft *made, const trp_quad *quad) {
    const trp_gpu_frame *frame = quad->frame;
    const trp_box box = trp_quad_drawn_box(quad, 0, 0);
    trp_vec2 corners[4];
    trp_quad_corners(quad, box, corners);
    trp_quad_corners(quad, trp_frame_visible_box(frame), made->notes.mask_corners);
    narrow_round(&made->record, corners, 0);

    const bool is_untied = !quad->smoothed && trp_quad_is_straight_in_x(quad) && trp_quad_is_straight_in_y(quad);
    const float slack = is_untied ? TRP_TEXEL_SLACK : 0;
    const trp_point spare = trp_step_in_page(quad->smoothed && (frame->spare & TRP_SPARE_LEFT) != 0,
                                             quad->smoothed && (frame->spare & TRP_SPARE_TOP) != 0, frame->turn);
    trp_gpu_mask *mask = &made->record.mask;
    mask->mode = TRP_MASK_FRAME | frame->turn | (frame->spare & 0xf0U) |
                 ((quad->look.flags & TRP_LOOK_SMOOTH) | (uint32_t)frame->top_mip << 4) << 16;
    mask->slot = frame->slot;
    mask->frame = quad->frame_index;
    mask->origin = (trp_vec2){corners[0].x - slack, corners[0].y - slack};
    mask->crop.page_x = (uint16_t)(frame->page_x - spare.x);
    mask->crop.page_y = (uint16_t)(frame->page_y - ((frame->spare & TRP_FOREIGN_FLIPPED) != 0 ? -spare.y : spare.y));
    mask->crop.last_x = (uint16_t)(box.width - 1);
    mask->crop.last_y = (uint16_t)(box.height - 1);
    return find_rows(corners, (trp_vec2){box.width, box.height}, &mask->rows);
}

static void narrow_to_mask(draft *made, const trp_snapshot *scene, const trp_projection *projection,
                           const trp_page *target, uint32_t slot) {
    take_mask_as_box(made);
    trp_gpu_mapping mapping;
    const trp_quad quad = trp_mask_quad(scene, projection, slot, &mapping);
    const uint32_t piece = trp_entry_piece(&scene->streams, slot, slot);
    const bool shows =
        trp_can_be_mask(scene, slot) && quad.frame->width > 0 && !trp_frame_is_on(scene->table, quad.frame, target);
    if (shows && (piece != 0 ? mask_with_shape(made, scene, &quad, piece) : mask_with_frame(made, &quad))) {
        made->record.mask.opacity = (float)quad.look.opacity / 255;
        made->notes.mask_slot = slot;
    } else {
        made->record.mask = everything.mask;
        hide_all(&made->record);
    }
}

static void keep(trp_clippings *all, uint32_t index, const draft *made) {
    trp_gpu_clipping *kept = &all->records.items[index];
    const uint32_t mode = made->record.mask.mode;
    all->features |= (mode != 0 || made->notes.slanted > 0 ? TRP_FEATURE_MASKED : 0) |
                     ((mode >> 16 & TRP_LOOK_SMOOTH) != 0 ? TRP_FEATURE_SMOOTH : 0);
    all->mask_version += kept->mask.frame != made->record.mask.frame;
    if (memcmp((const void *)kept, (const void *)&made->record, sizeof *kept) != 0) {
        *kept = made->record;
        trp_bitset_add(&all->changed, index);
    }
    all->notes.items[index] = made->notes;
    all->notes.items[index].pass = all->pass;
}

const trp_gpu_clipping *trp_clippings_find(trp_clippings *all, const trp_snapshot *scene,
                                           const trp_projection *projection, const trp_page *target, uint32_t index) {
    const trp_clipper *clippers = scene->clippers->all.items;
    for (uint32_t next = index; next != 0 && all->notes.items[next].pass != all->pass; next = clippers[next].parent) {
        all->chain.items[all->chain.count++] = next;
    }
    while (all->chain.count > 0) {
        const uint32_t next = all->chain.items[--all->chain.count];
        const trp_clipper *clipper = &clippers[next];
        draft made = {all->records.items[clipper->parent], all->notes.items[clipper->parent]};
        if (clipper->has_rect) {
            narrow_to_rect(&made, scene, projection, clipper);
        }
        if (clipper->mask_slot != TRP_NONE) {
            narrow_to_mask(&made, scene, projection, target, clipper->mask_slot);
        }
        keep(all, next, &made);
    }
    return &all->records.items[index];
}

void trp_clippings_free(trp_clippings *all, const trp_allocator *allocator) {
    trp_free(allocator, all->records.items);
    trp_free(allocator, all->notes.items);
    trp_free(allocator, all->chain.items);
    trp_bitset_free(&all->changed, allocator);
}
