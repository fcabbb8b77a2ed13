// What a sprite's shape, clip rectangles and mask leave of a pixel. An effect's SPIR-V does not hold this: the library
// links it in, so none of it is a stored format.
#ifdef TRP_CUT

VARYING(8) in vec4 v_places; // The pixel in the target, and the point of the mask.
VARYING(9) in vec4 v_slanted; // The point in each of four boxes, which reach from -1 to 1.
VARYING(10) in vec4 v_more_slanted;
VARYING(11) flat in uvec4 v_bounds; // The clip rectangle, and the mask's two words.
VARYING(12) flat in vec4 v_first;   // These three are the contour. The last word has its kind, above the mask's mode.
VARYING(13) flat in vec4 v_second;
VARYING(14) flat in uvec4 v_third;

float trp_mask_alpha() {
    vec2 point = v_places.zw;
    vec2 across = dFdx(point);
    vec2 down = dFdy(point);
    ivec4 bytes = ivec4(trp_bytes(v_third.w));
    if ((v_third.w & TRP_MASK_SHAPE) != 0U) {
        trp_contour shape = trp_contour(vec4(across.x, down.x, across.y, down.y), vec4(0.0), vec4(0.0), uint(bytes.z));
        return trp_box_coverage(trp_with_mask_shape(shape, uintBitsToFloat(v_bounds.z), v_bounds.w), point.x, point.y);
    }
    if ((v_third.w & TRP_MASK_FRAME) == 0U) {
        return 1.0;
    }
    ivec4 crop = trp_unpack_halves(v_bounds.zw);
    bool inside = all(greaterThanEqual(point, vec2(0.0))) && all(lessThan(point, vec2(crop.zw + 1)));
    return inside ? trp_look_up(crop, ivec4(bytes.xyz, bytes.z >> 4), point, across, down).a : 0.0;
}

float trp_cut() {
    vec2 pixel = floor(v_places.xy) + 0.5;
    float left = 1.0;
    if (HAS(TRP_FEATURE_MASKED)) {
        vec4 away = max(abs(v_slanted), abs(v_more_slanted));
        left = trp_mask_alpha() * float(all(lessThan(away, vec4(1.0))));
    }
    if (HAS(TRP_FEATURE_CLIPPED)) {
        vec4 rect = vec4(trp_unpack_halves(v_bounds.xy));
        left *= float(all(greaterThan(pixel, rect.xy)) && all(lessThan(pixel, rect.zw)));
    }
    if (HAS(TRP_FEATURE_SHAPED)) {
        trp_contour contour = trp_contour(v_first, v_second, uintBitsToFloat(v_third.xyzz), v_third.w >> 24);
        left *= trp_contour_coverage(contour, pixel.x, pixel.y, HAS(TRP_FEATURE_LINES));
    }
    return left;
}

#ifdef TRP_SHELL
// Not every effect has this, and an output that nothing takes draws a warning from validation.
VARYING(7) flat in vec4 trp_actor_parameters;

// Linking puts an effect's `main` in its place.
void trp_shade() {
}
#endif

void main() {
    float left = trp_cut();
    trp_shade();
    trp_color *= left;
}

#endif
