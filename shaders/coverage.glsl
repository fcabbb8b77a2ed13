// How much of a pixel a contour covers, in both GLSL and C. In C a trp_real may be a vector of pixels. An effect's text
// follows this file, so every name here starts with trp_.
#ifdef TRP_CUT

#define TRP_TINY 1e-30F

// Coverage for each pixel of distance from an edge.
TRP_FUNCTION float trp_sharpness(uint kind) {
    return (kind & TRP_PIECE_HARD) != 0U ? 1e6F : 1.0F;
}

TRP_FUNCTION float trp_inverse_length(float x, float y) {
    return 1.0F / trp_scalar_root(x * x + y * y + TRP_TINY);
}

TRP_FUNCTION trp_real trp_ramp(trp_real inside) {
    return trp_clamp(inside + 0.5F, 0.0F, 1.0F);
}

// Of a strip that reaches `half_width` to each side of its middle. `slope` is coverage for each unit of distance.
TRP_FUNCTION trp_real trp_strip(trp_real away, float half_width, trp_real slope) {
    return trp_ramp((half_width - away) * slope) - trp_ramp((-half_width - away) * slope);
}

// Whether the matrix with these rows takes circles to circles. A distance is then as many pixels in any direction, which
// spares each pixel a division and a root.
TRP_FUNCTION bool trp_is_even(float a, float b, float c, float d) {
    float difference = a * a + b * b - c * c - d * d;
    float overlap = 2.0F * (a * c + b * d);
    return difference * difference + overlap * overlap <= (a * a + b * b) * (a * a + b * b) * 1e-7F;
}

// A box is two strips, less its round corners. (x, y) is from its centre.
TRP_FUNCTION trp_real trp_rounded_box(trp_contour of, trp_real x, trp_real y, float inset) {
    float half_width = of.second[2] - inset;
    float half_height = of.second[3] - inset;
    float radius = of.third[0] - inset;
    float sharpness = trp_sharpness(of.kind);
    trp_real covered =
        trp_strip(x, half_width, trp_all(sharpness * trp_inverse_length(of.first[0], of.first[1]))) *
        trp_strip(y, half_height, trp_all(sharpness * trp_inverse_length(of.first[2], of.first[3])));
    if (radius <= 0.0F) {
        return covered;
    }
    x -= trp_clamp(x, radius - half_width, half_width - radius);
    y -= trp_clamp(y, radius - half_height, half_height - radius);
    trp_real across = x * of.first[0] + y * of.first[2];
    trp_real down = x * of.first[1] + y * of.first[3];
    trp_real square = x * x + y * y;
    trp_real pixels = trp_is_even(of.first[0], of.first[1], of.first[2], of.first[3])
                          ? trp_all(trp_inverse_length(of.first[0], of.first[1]))
                          : trp_root((square + 1e-18F) / (across * across + down * down + TRP_TINY));
    return trp_least(covered, trp_ramp((radius - trp_root(square)) * pixels * sharpness));
}

// `first` has the rows of the matrix from pixels to the box's units, `second` its centre's pixel and half of its size,
// and `third` its radius and its stroke. The stroke of a filled one is half of its shorter side.
TRP_FUNCTION trp_real trp_box_coverage(trp_contour of, trp_real x, trp_real y) {
    trp_real covered = trp_rounded_box(of, x, y, 0.0F);
    if (of.third[1] >= of.second[2] || of.third[1] >= of.second[3]) {
        return covered;
    }
    return trp_clamp(covered - trp_rounded_box(of, x, y, of.third[1]), 0.0F, 1.0F);
}

// Neighbouring segments must get the same number from this, to agree on whose a pixel is.
TRP_FUNCTION trp_real trp_square_distance(trp_real x, trp_real y, float from_x, float from_y, float to_x, float to_y) {
    float step_x = to_x - from_x;
    float step_y = to_y - from_y;
    x -= from_x;
    y -= from_y;
    trp_real part = trp_clamp((x * step_x + y * step_y) * (1.0F / (step_x * step_x + step_y * step_y + TRP_TINY)), 0.0F, 1.0F);
    x -= part * step_x;
    y -= part * step_y;
    return x * x + y * y;
}

// 1 where the earlier of two segments is the nearer. Outside their join they are equally near, and the one whose far end
// is more to the left has it: if the earlier always did, none would have the middle of a ring.
TRP_FUNCTION trp_real trp_earlier_is_nearer(trp_real earlier, trp_real later, float earlier_x, float later_x) {
    return earlier_x < later_x ? trp_is_less(earlier, later * 1.0002F + 1e-3F)
                               : 1.0F - trp_is_less(later, earlier * 1.0002F + 1e-3F);
}

// A square end leaves out pixels that are near its segment, and a neighbour that turns back may cover them. So a pixel
// counts as being as far from the segment as one that is equally deep inside its side.
TRP_FUNCTION trp_real trp_with_square_end(trp_real square, trp_real x, trp_real y, float step_x, float step_y,
                                          float half_width) {
    trp_real away = trp_clamp(half_width - (x * step_x + y * step_y) * trp_inverse_length(step_x, step_y), 0.0F, 1e15F);
    return -trp_least(-square, -away * away);
}

// 1 where a pixel is the earlier's, of the two segments from a to b and from b to c. `ends` has TRP_PIECE_SQUARE_* bits.
TRP_FUNCTION trp_real trp_earlier_owns(trp_real x, trp_real y, float a_x, float a_y, float b_x, float b_y, float c_x,
                                       float c_y, uint ends, float half_width) {
    trp_real earlier = trp_square_distance(x, y, a_x, a_y, b_x, b_y);
    trp_real later = trp_square_distance(x, y, b_x, b_y, c_x, c_y);
    bool turns_back = (b_x - a_x) * (c_x - b_x) + (b_y - a_y) * (c_y - b_y) < 0.0F;
    if (turns_back && (ends & TRP_PIECE_SQUARE_START) != 0U) {
        earlier = trp_with_square_end(earlier, x - a_x, y - a_y, b_x - a_x, b_y - a_y, half_width);
    }
    if (turns_back && (ends & TRP_PIECE_SQUARE_END) != 0U) {
        later = trp_with_square_end(later, x - c_x, y - c_y, b_x - c_x, b_y - c_y, half_width);
    }
    return trp_earlier_is_nearer(earlier, later, a_x, c_x);
}

// So that a translucent stroke is blended once at its joins, a pixel is the nearest segment's.
TRP_FUNCTION trp_real trp_ownership(trp_contour of, trp_real x, trp_real y) {
    trp_real owned = trp_all(1.0F);
    if ((of.kind & TRP_PIECE_FOLLOWS) != 0U) {
        uint ends = (of.kind & TRP_PIECE_LEADS) != 0U ? of.kind & TRP_PIECE_SQUARE_START : of.kind;
        owned -= trp_earlier_owns(x, y, of.first[0], of.first[1], of.first[2], of.first[3], of.second[0], of.second[1],
                                  ends, of.third[2]);
    }
    if ((of.kind & TRP_PIECE_LEADS) != 0U) {
        uint ends = (of.kind & TRP_PIECE_FOLLOWS) != 0U ? of.kind & TRP_PIECE_SQUARE_END : of.kind;
        owned *= trp_earlier_owns(x, y, of.first[2], of.first[3], of.second[0], of.second[1], of.second[2], of.second[3],
                                  ends, of.third[2]);
    }
    return owned;
}

// `first` and `second` have the point before the segment, its two ends, and the point after it. `third` has the shear and
// the stretch that take pixels to where those are, and half of the stroke.
TRP_FUNCTION trp_real trp_segment_coverage(trp_contour of, trp_real x, trp_real y) {
    float shear = of.third[0];
    float stretch = of.third[1];
    x += y * shear;
    y *= stretch;
    float step_x = of.second[0] - of.first[2];
    float step_y = of.second[1] - of.first[3];
    float span = trp_scalar_root(step_x * step_x + step_y * step_y);
    float unit_x = span > 0.0F ? step_x / span : 1.0F;
    float unit_y = span > 0.0F ? step_y / span : 0.0F;
    trp_real along = (x - of.first[2]) * unit_x + (y - of.first[3]) * unit_y;
    trp_real aside = (y - of.first[3]) * unit_x - (x - of.first[2]) * unit_y;

    float least = (of.kind & (TRP_PIECE_SQUARE_START | TRP_PIECE_FOLLOWS)) == TRP_PIECE_SQUARE_START ? -1e30F : 0.0F;
    float most = (of.kind & (TRP_PIECE_SQUARE_END | TRP_PIECE_LEADS)) == TRP_PIECE_SQUARE_END ? 1e30F : span;
    trp_real past = along - trp_clamp(along, least, most);
    // On the line itself, the nearest edge is to its side.
    aside += trp_is_less(aside * aside, trp_all(1e-12F)) * 1e-5F;
    trp_real away_x = past * unit_x - aside * unit_y;
    trp_real away_down = away_x * shear + (past * unit_y + aside * unit_x) * stretch;
    trp_real away = trp_root(past * past + aside * aside);
    float sharpness = trp_sharpness(of.kind);
    trp_real pixels =
        trp_is_even(1.0F, shear, 0.0F, stretch) ? trp_all(1.0F) : away / trp_root(away_x * away_x + away_down * away_down);
    trp_real covered = trp_strip(away, of.third[2], pixels * sharpness);

    float slope = sharpness * trp_inverse_length(unit_x, unit_x * shear + unit_y * stretch);
    trp_real before = least < 0.0F ? trp_ramp(along * -slope) : trp_all(0.0F);
    trp_real beyond = most > span ? trp_ramp((along - span) * slope) : trp_all(0.0F);
    covered *= trp_clamp(1.0F - before - beyond, 0.0F, 1.0F);
    return (of.kind & (TRP_PIECE_FOLLOWS | TRP_PIECE_LEADS)) != 0U ? covered * trp_ownership(of, x, y) : covered;
}

// (x, y) is the pixel's centre. A triangle covers all that is inside its corners, and a fringe is one edge of a box.
TRP_FUNCTION trp_real trp_contour_coverage(trp_contour of, trp_real x, trp_real y, bool has_lines) {
    uint kind = of.kind & TRP_PIECE_KIND;
    if (has_lines && kind == TRP_PIECE_SEGMENT) {
        return trp_segment_coverage(of, x, y);
    }
    if (kind == TRP_PIECE_TRIANGLE) {
        return trp_all(1.0F);
    }
    x -= of.second[0];
    y -= of.second[1];
    return trp_box_coverage(of, x * of.first[0] + y * of.first[1], x * of.first[2] + y * of.first[3]);
}

// A mask that is a shape has two words for it. Half of its width is the unit, the first word is half of its height, and the
// second holds its radius and its stroke, as fractions of the lesser of those. The caller fills in the rest.
TRP_FUNCTION trp_contour trp_with_mask_shape(trp_contour of, float half_height, uint fractions) {
    float most = half_height < 1.0F ? half_height : 1.0F;
    of.second[2] = 1.0F;
    of.second[3] = half_height;
    of.third[0] = most * (trp_to_float(fractions & 0xffffU) / 32768.0F);
    of.third[1] = most * (trp_to_float(fractions >> 16) / 32768.0F);
    return of;
}

#endif
