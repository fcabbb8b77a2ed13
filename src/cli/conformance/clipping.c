#include "conformance/clipping.h"

enum { MOST_ROTATED = 4 };

typedef oracle_point point;
typedef oracle_affine affine;

static const oracle_edges hard = {true, DOUBT};

static rounded_box box_between(oracle_bounds local, affine to_screen) {
    const point half = {(local.high.x - local.low.x) / 2, (local.high.y - local.low.y) / 2};
    return rounded_box_make(affine_from((point){local.low.x + half.x, local.low.y + half.y}, to_screen), half, 0);
}

static oracle_bounds visible_texels(const oracle_quad *quad) {
    oracle_bounds visible = {{quad->texels.width, quad->texels.height}, {0, 0}};
    for (int32_t y = 0; y < quad->texels.height; y++) {
        for (int32_t x = 0; x < quad->texels.width; x++) {
            if (oracle_nearest(&quad->sprite->frame, (point){x, y}).channel[3] > 0) {
                visible = (oracle_bounds){{fmin(visible.low.x, x), fmin(visible.low.y, y)},
                                          {fmax(visible.high.x, x + 1), fmax(visible.high.y, y + 1)}};
            }
        }
    }
    return visible;
}

void oracle_place_clipping(const oracle_view *view, oracle_clipping *clipping) {
    const trp_box *rect = clipping->rect;
    if (rect != NULL) {
        const trp_rect viewport = oracle_viewport(view);
        const affine screen_units = {view->content_scale, 0, 0, view->content_scale, viewport.x, viewport.y};
        const oracle_bounds local = {{rect->x, rect->y},
                                     {(double)rect->x + rect->width, (double)rect->y + rect->height}};
        clipping->rect_box =
            box_between(local, clipping->owner != NULL ? oracle_pivot_to_screen(view, clipping->owner) : screen_units);
    }
    if (clipping->mask != NULL) {
        oracle_placed *mask = &clipping->placed_mask;
        oracle_place(view, clipping->mask, mask);
        clipping->mask_box = clipping->mask->shape != NULL
                                 ? rounded_box_make(mask->outline.box.to_screen, mask->outline.box.half, 0)
                                 : box_between(visible_texels(&mask->quad), mask->quad.to_screen);
    }
}

static oracle_coverage alpha_of(const oracle_placed *mask, point centre, const oracle_tolerance *tolerance) {
    if (mask->sprite->shape != NULL) {
        oracle_coverage blends[MOST_POINTS];
        oracle_outline_cover(&mask->outline, centre, tolerance, blends);
        return blends[0];
    }
    const oracle_texel texel = oracle_quad_texel(&mask->quad, centre, tolerance);
    const double alpha = texel.value.channel[3];
    return (oracle_coverage){texel.on_edge ? 0 : fmax(alpha - texel.error, 0) / 255,
                             texel.shows ? fmin(alpha + texel.error, 255) / 255 : 0};
}

static oracle_coverage opacity_of(const oracle_sprite *mask) {
    const double level = round(mask->actor.opacity * 255.0);
    return (oracle_coverage){fmax(level - mask->color_doubt, 0) / 255, fmin(level + mask->color_doubt, 255) / 255};
}

/// The boxes round a sprite so far, from its layer inward.
typedef struct nesting {
    oracle_coverage in_order; ///< With the first few that are rotated taken as they are, and the rest upright.
    oracle_coverage in_any_order;
    int rotated;
    bool has_rotated_mask;
} nesting;

/// Returns whether the box is rotated.
static bool nest_box(nesting *boxes, const rounded_box *box, point centre) {
    const bool rotated = fabs(box->to_screen.b) + fabs(box->to_screen.c) > 1e-6;
    const rounded_box round_it = box_between(affine_bounds(box->to_screen, box->half), (affine){1, 0, 0, 1, 0, 0});
    const oracle_coverage own = rounded_box_cover(box, centre, hard);
    const oracle_coverage upright = rotated ? rounded_box_cover(&round_it, centre, hard) : own;
    boxes->in_order = coverage_product(boxes->in_order, boxes->rotated < MOST_ROTATED ? own : upright);
    boxes->in_any_order =
        coverage_product(boxes->in_any_order, (oracle_coverage){own.least, fmax(own.most, upright.most)});
    boxes->rotated += rotated;
    return rotated;
}

/// Takes the mask of each clipping but `nearest` as a box.
static nesting nest(const oracle_clipping *clipping, const oracle_clipping *nearest, point centre) {
    if (clipping == NULL) {
        return (nesting){{1, 1}, {1, 1}};
    }
    nesting boxes = nest(clipping->outer, nearest, centre);
    if (clipping->rect != NULL) {
        nest_box(&boxes, &clipping->rect_box, centre);
    }
    if (clipping->mask == NULL || clipping == nearest) {
        return boxes;
    }
    if (clipping->placed_mask.doubtful) {
        boxes.in_order.least = boxes.in_any_order.least = 0;
    } else {
        boxes.has_rotated_mask |= nest_box(&boxes, &clipping->mask_box, centre);
    }
    return boxes;
}

oracle_coverage oracle_clipping_cover(const oracle_clipping *innermost, point centre,
                                      const oracle_tolerance *tolerance) {
    const oracle_clipping *nearest = innermost;
    while (nearest != NULL && nearest->mask == NULL) {
        nearest = nearest->outer;
    }
    const nesting all = nest(innermost, nearest, centre);
    // Where a mask's box counts among the clip rectangles is left open.
    const oracle_coverage boxes = all.rotated > MOST_ROTATED && all.has_rotated_mask ? all.in_any_order : all.in_order;
    if (nearest == NULL || boxes.most == 0) {
        return boxes;
    }
    if (nearest->placed_mask.doubtful) {
        return (oracle_coverage){0, 1};
    }
    // One that is scaled to nothing has no texel under any pixel.
    const oracle_coverage alpha =
        nearest->mask_box.half.x > 0 ? alpha_of(&nearest->placed_mask, centre, tolerance) : (oracle_coverage){0, 0};
    return coverage_product(boxes, coverage_product(alpha, opacity_of(nearest->mask)));
}
