#include "frame/hits.h"

#include "cache/outline.h"
#include "geometry/contour.h"
#include <math.h>

// How far a point lies from one corner towards each of two others, as fractions.
static trp_vec2 fractions_from(trp_vec2 corner, trp_vec2 first, trp_vec2 second, trp_vec2 point) {
    const trp_gpu_mapping sides = {{first.x - corner.x, first.y - corner.y, second.x - corner.x, second.y - corner.y},
                                   .offset = corner};
    return trp_mapping_undo(&sides, point.x, point.y);
}

// Rounded corners make no exact parallelogram, so this follows the two triangles that the device draws.
static bool find_in_quad(const trp_vec2 corners[4], trp_vec2 point, trp_vec2 *fraction) {
    *fraction = fractions_from(corners[0], corners[1], corners[2], point);
    if (fraction->x + fraction->y > 1) {
        const trp_vec2 back = fractions_from(corners[3], corners[2], corners[1], point);
        *fraction = (trp_vec2){1 - back.x, 1 - back.y};
    }
    return fraction->x >= 0 && fraction->x < 1 && fraction->y >= 0 && fraction->y < 1;
}

// A coarse rasteriser gets other corners, but the shader keeps each texel in its place.
static trp_vec2 fraction_on_fine_grid(trp_quad quad, trp_vec2 point) {
    trp_vec2 corners[4];
    trp_vec2 fraction;
    quad.coarse = false;
    trp_quad_corners(&quad, trp_frame_visible_box(quad.frame), corners);
    find_in_quad(corners, point, &fraction);
    const float most = nextafterf(1, 0);
    return (trp_vec2){fminf(fmaxf(fraction.x, 0), most), fminf(fmaxf(fraction.y, 0), most)};
}

static bool frame_is_at(const trp_crop *crop, const trp_quad *quad, const trp_probe *at) {
    const trp_gpu_frame *frame = quad->frame;
    trp_vec2 corners[4];
    trp_vec2 fraction;
    trp_quad_corners(quad, at->mode == TRP_PICK_BOX ? trp_frame_whole_box(frame) : trp_frame_visible_box(frame),
                     corners);
    const trp_vec2 point = {at->pixels.left, at->pixels.top};
    const bool inside = find_in_quad(corners, point, &fraction);
    if (!inside || at->mode == TRP_PICK_BOX) {
        return inside;
    }
    fraction = quad->coarse ? fraction_on_fine_grid(*quad, point) : fraction;
    const uint8_t *texel = trp_crop_texel(crop, (trp_turn)frame->turn, (int32_t)((double)fraction.x * frame->width),
                                          (int32_t)((double)fraction.y * frame->height));
    return trp_texel_shows(texel);
}

// A point on an edge that two pieces share counts for both.
static bool is_among(const trp_vec2 corners[4], trp_vec2 point) {
    const trp_vec2 first = fractions_from(corners[0], corners[1], corners[2], point);
    const trp_vec2 second = fractions_from(corners[3], corners[2], corners[1], point);
    return (first.x >= 0 && first.y >= 0 && first.x + first.y <= 1.00001F) ||
           (second.x >= 0 && second.y >= 0 && second.x + second.y <= 1.00001F);
}

static bool shape_is_at(const trp_streams *streams, const trp_quad *quad, trp_vec2 point) {
    const trp_gpu_extra extra = streams->extras[quad->slot];
    for (uint32_t piece = extra.shape; piece < extra.shape + extra.pieces; piece++) {
        trp_contour contour;
        trp_vec2 corners[4];
        if (trp_contour_of(streams, quad, piece, &contour, corners) && is_among(corners, point) &&
            trp_contour_covers(&contour, point) >= 0.5F / 255) {
            return true;
        }
    }
    return false;
}

static bool is_at_point(const trp_snapshot *scene, const trp_quad *quad, const trp_probe *at) {
    if (at->mode == TRP_PICK_PIXEL && trp_entry_piece(&scene->streams, quad->slot, quad->slot) != 0) {
        return shape_is_at(&scene->streams, quad, (trp_vec2){at->pixels.left, at->pixels.top});
    }
    return frame_is_at(scene->table->crops.items[quad->frame_index], quad, at);
}

/// A convex part of the screen. Each of four slanted boxes and a quad can add four corners to a rectangle's.
typedef struct region {
    size_t count;
    trp_vec2 corners[24];
} region;

static double along(trp_vec2 row, trp_vec2 centre, trp_vec2 point) {
    return row.x * ((double)point.x - centre.x) + row.y * ((double)point.y - centre.y);
}

// Keeps the part of it that is less than `reach` from a centre, along a row.
static void cut_region(region *cut, trp_vec2 centre, trp_vec2 row, double reach) {
    const region whole = *cut;
    cut->count = 0;
    for (size_t i = 0; i < whole.count && cut->count + 2 <= TRP_COUNT_OF(cut->corners); i++) {
        const trp_vec2 from = whole.corners[i];
        const trp_vec2 to = whole.corners[(i + 1) % whole.count];
        const double first = along(row, centre, from) - reach;
        const double second = along(row, centre, to) - reach;
        if (first < 0) {
            cut->corners[cut->count++] = from;
        }
        if ((first < 0) != (second < 0)) {
            const float part = (float)(first / (first - second));
            cut->corners[cut->count++] = (trp_vec2){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
        }
    }
}

static void cut_to_box(region *cut, trp_vec2 centre, trp_gpu_rows rows, trp_vec2 reach) {
    cut_region(cut, centre, rows.x, reach.x);
    cut_region(cut, centre, (trp_vec2){-rows.x.x, -rows.x.y}, reach.x);
    cut_region(cut, centre, rows.y, reach.y);
    cut_region(cut, centre, (trp_vec2){-rows.y.x, -rows.y.y}, reach.y);
}

// What a clipping's boxes leave of the probe.
static region region_under(const trp_gpu_clipping *clipping, trp_bounds probe) {
    if (probe.right <= clipping->left || probe.left >= clipping->right || probe.bottom <= clipping->top ||
        probe.top >= clipping->bottom) {
        return (region){0};
    }
    const trp_bounds in = {fmaxf(probe.left, clipping->left), fmaxf(probe.top, clipping->top),
                           fminf(probe.right, clipping->right), fminf(probe.bottom, clipping->bottom)};
    region left = {4, {{in.left, in.top}, {in.right, in.top}, {in.right, in.bottom}, {in.left, in.bottom}}};
    for (size_t box = 0; trp_clipping_has_slanted(clipping, box); box++) {
        const trp_gpu_slanted *pair = &clipping->slanted[box / 2];
        cut_to_box(&left, pair->centres[box % 2], pair->rows[box % 2], (trp_vec2){1, 1});
    }
    return left;
}

static trp_vec2 middle_of(const trp_quad *quad, trp_box box) {
    return trp_quad_point(quad, box.x + box.width / 2, box.y + box.height / 2);
}

static bool overlaps_region(const trp_quad *quad, region part) {
    const trp_box whole = trp_frame_whole_box(quad->frame);
    const float area = fabsf(quad->across.x * quad->down.y - quad->across.y * quad->down.x);
    cut_to_box(&part, middle_of(quad, whole),
               (trp_gpu_rows){{quad->down.y, -quad->down.x}, {-quad->across.y, quad->across.x}},
               (trp_vec2){whole.width * area / 2, whole.height * area / 2});
    return part.count > 0;
}

// Two convex shapes are apart if their shadows on some side's normal are.
static bool overlaps_box(const trp_quad *quad, trp_bounds box) {
    const trp_box whole = trp_frame_whole_box(quad->frame);
    const trp_vec2 centre = middle_of(quad, whole);
    const trp_vec2 normals[] = {{1, 0}, {0, 1}, {-quad->across.y, quad->across.x}, {-quad->down.y, quad->down.x}};
    bool overlaps = true;
    for (const trp_vec2 *normal = normals; normal < normals + TRP_COUNT_OF(normals); normal++) {
        const float gap =
            (2 * centre.x - box.left - box.right) * normal->x + (2 * centre.y - box.top - box.bottom) * normal->y;
        overlaps &= fabsf(gap) < fabsf(normal->x) * (box.right - box.left) + fabsf(normal->y) * (box.bottom - box.top) +
                                     fabsf(quad->across.x * normal->x + quad->across.y * normal->y) * whole.width +
                                     fabsf(quad->down.x * normal->x + quad->down.y * normal->y) * whole.height;
    }
    return overlaps;
}

static bool escapes_clipping(trp_hit_test *test, const trp_quad *quad, uint32_t index) {
    const trp_probe *at = &test->probe;
    const trp_gpu_clipping *clipping =
        trp_clippings_find(&test->clippings, test->scene, test->projection, at->target, index);
    if (at->mode == TRP_PICK_BOX) {
        const trp_gpu_clipping boxes = trp_clipping_as_boxes(&test->clippings, index);
        const region left = region_under(&boxes, at->pixels);
        return at->is_point ? left.count > 0 : overlaps_region(quad, left);
    }
    const uint32_t mask_slot = test->clippings.notes.items[index].mask_slot;
    if (region_under(clipping, at->pixels).count == 0 || clipping->mask.opacity == 0) {
        return false;
    }
    if (mask_slot == TRP_NONE) {
        return true;
    }
    trp_gpu_mapping mapping;
    const trp_quad mask = trp_mask_quad(test->scene, test->projection, mask_slot, &mapping);
    return is_at_point(test->scene, &mask, at);
}

bool trp_is_hit(trp_hit_test *test, const trp_quad *quad, uint32_t clipper) {
    const trp_probe *at = &test->probe;
    if (test->scene->table->crops.items[quad->frame_index] == NULL || quad->look.opacity == 0 ||
        trp_frame_is_on(test->scene->table, quad->frame, at->target) ||
        !(at->is_point ? is_at_point(test->scene, quad, at) : overlaps_box(quad, at->pixels))) {
        return false;
    }
    const uint32_t index = trp_clipping_index(&test->scene->streams, quad->slot, clipper);
    return index == 0 || escapes_clipping(test, quad, index);
}
