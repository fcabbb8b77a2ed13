// From a piece of a shape to its corners and its contour on the screen, in both GLSL and C.
#ifdef TRP_CUT

// The box of the piece's actor.
STRUCT(shape_box) {
    vec2 origin;       // The pixel of its top left.
    vec2 across, down; // The pixels that its sides span.
    vec2 size;
};

// Pixels round a shape in which it may fade out, and more than any rasteriser moves a corner.
#define FADE_PIXELS 0.625F

// A fringe is the edge of a strip this many pixels from its middle.
#define FRINGE_DEPTH 4.0F

FUNCTION float dot_of(vec2 a, vec2 b) {
    precise float sum = a[0] * b[0] + a[1] * b[1];
    return sum;
}

FUNCTION float cross_of(vec2 a, vec2 b) {
    precise float difference = a[0] * b[1] - a[1] * b[0];
    return difference;
}

FUNCTION float length_of(vec2 step) {
    return sqrt(dot_of(step, step));
}

FUNCTION vec2 unit_along(vec2 step) {
    float span = length_of(step);
    return span > 0.0F ? step / span : vec2(1.0F, 0.0F);
}

FUNCTION vec2 snapped_pixel(vec2 pixel) {
    vec2 back = (0.5F + TRP_TIE_SLACK) - pixel;
    return vec2(-floor(back[0]), -floor(back[1]));
}

FUNCTION shape_box snapped_box(shape_box box) {
    vec2 origin = snapped_pixel(box.origin);
    box.across = snapped_pixel(box.origin + box.across) - origin;
    box.down = snapped_pixel(box.origin + box.down) - origin;
    box.origin = origin;
    return box;
}

// A hard edge moves up and to the left, so that a pixel whose centre is on it belongs to what is right of it or below.
// It moves further to the left, which takes a diagonal off the centres that it runs through.
FUNCTION shape_box untied_box(shape_box box, uint kind) {
    float slack = (kind & TRP_PIECE_KIND) == TRP_PIECE_TRIANGLE ? 2.0F * TRP_SLANT_NUDGE : TRP_TIE_SLACK;
    box.origin -= (kind & TRP_PIECE_HARD) != 0U ? vec2(1.6F * slack, slack) : vec2(0.0F, 0.0F);
    return box;
}

FUNCTION vec2 point_at(reader from, shape_box box, uint texel) {
    vec4 point = as_floats(WORDS(records, texel));
    precise vec2 pixel = box.origin + box.across * (point[0] / point[2]) + box.down * (point[1] / point[3]);
    return pixel;
}

// A polygon's points go clockwise, unless its box is mirrored.
FUNCTION vec2 outward_from(shape_box box, vec2 first, vec2 last) {
    vec2 along = unit_along(last - first);
    return cross_of(box.across, box.down) < 0.0F ? vec2(-along[1], along[0]) : vec2(along[1], -along[0]);
}

// A polygon's corner, once both of its edges have moved out by some pixels. A sharp one goes 4 times as far at most.
FUNCTION vec2 mitred_point(reader from, shape_box box, uint texel, float pixels) {
    vec2 point = point_at(from, box, texel);
    vec2 before = outward_from(box, point_at(from, box, texel - 1U), point);
    vec2 after = outward_from(box, point, point_at(from, box, texel + 1U));
    precise vec2 moved = point + (before + after) * (pixels / max(1.0F + dot_of(before, after), 0.125F));
    return moved;
}

// From pixels to the units of a box of that size.
FUNCTION vec4 rows_of(shape_box box, vec2 size) {
    float area = cross_of(box.across, box.down);
    vec2 x = vec2(box.down[1], -box.down[0]) * (size[0] / area);
    vec2 y = vec2(-box.across[1], box.across[0]) * (size[1] / area);
    return vec4(x[0], x[1], y[0], y[1]);
}

FUNCTION trp_contour box_contour(shape_box box, uvec4 piece) {
    vec2 centre = box.origin + (box.across + box.down) * 0.5F;
    vec2 half_size = box.size * 0.5F;
    float most = min(half_size[0], half_size[1]);
    trp_contour found;
    found.first = rows_of(box, box.size);
    found.second = vec4(centre[0], centre[1], half_size[0], half_size[1]);
    found.third = vec4(min(as_float(piece[2]), most), min(as_float(piece[3]), most), 0.0F, 0.0F);
    found.kind = piece[0];
    return found;
}

FUNCTION trp_contour fringe_contour(reader from, shape_box box, uint point) {
    vec2 first = point_at(from, box, point);
    vec2 outward = outward_from(box, first, point_at(from, box, point + 1U));
    vec2 middle = first - outward * FRINGE_DEPTH;
    trp_contour found;
    found.first = vec4(outward[0], outward[1], 0.0F, 0.0F);
    found.second = vec4(middle[0], middle[1], FRINGE_DEPTH, FRINGE_DEPTH);
    found.third = vec4(0.0F, FRINGE_DEPTH, 0.0F, 0.0F);
    found.kind = TRP_PIECE_FRINGE;
    return found;
}

FUNCTION vec2 evened(vec4 metric, vec2 pixel) {
    precise vec2 point = vec2(pixel[0] + metric[0] * pixel[1], metric[1] * pixel[1]);
    return point;
}

// Its points are in the screen's pixels, sheared and stretched so that the stroke is equally wide in all directions.
FUNCTION trp_contour segment_contour(reader from, shape_box box, uvec4 piece, uint point) {
    vec4 first = as_floats(WORDS(records, point));
    vec4 rows = rows_of(box, vec2(first[2], first[3]));
    vec2 x = vec2(rows[0], rows[2]);
    vec2 y = vec2(rows[1], rows[3]);
    float area = cross_of(x, y);
    trp_contour found;
    found.third = vec4(dot_of(x, y) / dot_of(x, x), max(area, -area) / dot_of(x, x),
                       as_float(piece[3]) * 0.5F / length_of(x), 0.0F);
    vec2 before = evened(found.third, point_at(from, box, (piece[0] & TRP_PIECE_FOLLOWS) != 0U ? point - 1U : point));
    vec2 start = evened(found.third, point_at(from, box, point));
    vec2 end = evened(found.third, point_at(from, box, point + 1U));
    vec2 after = evened(found.third, point_at(from, box, point + ((piece[0] & TRP_PIECE_LEADS) != 0U ? 2U : 1U)));
    found.first = vec4(before[0], before[1], start[0], start[1]);
    found.second = vec4(end[0], end[1], after[0], after[1]);
    found.kind = piece[0];
    return found;
}

FUNCTION trp_contour contour_of(reader from, shape_box box, uint texel) {
    uvec4 piece = WORDS(records, texel);
    uint kind = piece[0] & TRP_PIECE_KIND;
    if (USES(TRP_FEATURE_LINES) && kind == TRP_PIECE_SEGMENT) {
        return segment_contour(from, box, piece, texel + piece[2]);
    }
    if (USES(TRP_FEATURE_LINES) && kind == TRP_PIECE_FRINGE) {
        return fringe_contour(from, box, texel + piece[2]);
    }
    return box_contour(box, piece);
}

// A quad that holds a box's or a segment's contour.
STRUCT(hull) {
    vec2 centre;
    vec2 across, down; // From there to the middles of two sides.
};

FUNCTION hull box_hull(trp_contour of) {
    vec2 x = vec2(of.first[0], of.first[1]);
    vec2 y = vec2(of.first[2], of.first[3]);
    vec2 reach = (vec2(of.second[2], of.second[3]) + vec2(length_of(x), length_of(y)) * FADE_PIXELS) / cross_of(x, y);
    hull found;
    found.centre = vec2(of.second[0], of.second[1]);
    found.across = vec2(y[1], -y[0]) * reach[0];
    found.down = vec2(-x[1], x[0]) * reach[1];
    return found;
}

FUNCTION vec2 unevened(vec4 metric, vec2 point) {
    float y = point[1] / metric[1];
    return vec2(point[0] - metric[0] * y, y);
}

FUNCTION hull segment_hull(trp_contour of) {
    vec2 start = vec2(of.first[2], of.first[3]);
    vec2 step = vec2(of.second[0], of.second[1]) - start;
    vec2 along = unit_along(step);
    vec2 aside = vec2(-along[1], along[0]);
    vec2 metric = vec2(of.third[0], of.third[1]);
    vec2 fades = vec2(length_of(vec2(along[0], dot_of(along, metric))), length_of(vec2(aside[0], dot_of(aside, metric))));
    vec2 reach = fades * FADE_PIXELS + of.third[2];
    hull found;
    found.centre = unevened(of.third, start + step * 0.5F);
    found.across = unevened(of.third, step * 0.5F + along * reach[0]);
    found.down = unevened(of.third, aside * reach[1]);
    return found;
}

FUNCTION hull hull_of(reader from, trp_contour contour) {
    if (USES(TRP_FEATURE_LINES) && (contour.kind & TRP_PIECE_KIND) == TRP_PIECE_SEGMENT) {
        return segment_hull(contour);
    }
    return box_hull(contour);
}

// It lies on every rasteriser's grid.
FUNCTION vec2 hull_corner(hull of, uint corner) {
    vec2 pixel = of.centre + ((corner & 1U) != 0U ? of.across : -of.across) + (corner > 1U ? of.down : -of.down);
    vec2 cells = pixel * 16.0F + 0.5F;
    return vec2(floor(cells[0]), floor(cells[1])) * 0.0625F;
}

// A polygon's pieces share their corners exactly. A triangle's last two are one.
FUNCTION vec2 polygon_corner(reader from, shape_box box, uint texel, uint corner) {
    uvec4 piece = WORDS(records, texel);
    bool is_fringe = (piece[0] & TRP_PIECE_KIND) == TRP_PIECE_FRINGE;
    uint in_triangle = corner == 0U ? 0U : (corner == 1U ? piece[3] : piece[3] >> 16) & 0xffffU;
    float pixels = is_fringe && corner > 1U ? 0.5F : -0.5F;
    return mitred_point(from, box, texel + piece[2] + (is_fringe ? corner & 1U : in_triangle),
                        (piece[0] & TRP_PIECE_HARD) != 0U ? 0.0F : pixels);
}

#endif
