// What the vertex shader does for shapes, clip rectangles and masks.
#ifdef TRP_CUT

// cut.frag says what these hold.
VARYING(8) out vec4 v_places;
VARYING(9) out vec4 v_slanted;
VARYING(10) out vec4 v_more_slanted;
VARYING(11) flat out uvec4 v_bounds;
VARYING(12) flat out vec4 v_first;
VARYING(13) flat out vec4 v_second;
VARYING(14) flat out uvec4 v_third;

// What cuts a sprite. The first two are texels, or 0.
struct cutting {
    uint piece;
    int clipping;
    vec4 parameters;
};

cutting cutting_of(instance sprite, uint entry, int layer) {
    uvec4 extra = USES(TRP_FEATURE_EXTRAS) && entry != TRP_GAP ? READ(extras, sprite.slot) : uvec4(0U);
    uint clipping = extra.y == 0U && USES(TRP_FEATURE_LAYERED) ? READ(layers, layer + 2).y >> 8 : extra.y;
    return cutting(is_piece(entry) ? entry & ~TRP_PIECE : extra.x,
                   USES(TRP_FEATURE_CLIPPED) ? int(clipping) * TRP_CLIPPING_TEXELS : 0,
                   extra.z != 0U ? uintBitsToFloat(READ(records, int(extra.z))) : vec4(0.0));
}

vec4 clipping_floats(cutting cut, int texel) {
    return uintBitsToFloat(READ(clippings, cut.clipping + texel));
}

// A list may have many more rows than show.
bool is_clipped_away(cutting cut, instance sprite) {
    return cut.clipping != 0 && !may_reach(sprite, clipping_floats(cut, 0));
}

float mask_opacity(cutting cut) {
    return USES(TRP_FEATURE_MASKED) && cut.clipping != 0 ? clipping_floats(cut, 1).w : 1.0;
}

// `top_left` is that of the actor's box. Returns the corner's pixel.
vec2 hand_on_piece(cutting cut, placement top_left, vec2 size, uint corner) {
    vec2 tile = uintBitsToFloat(constants[3].zw);
    uint kind = READ(records, int(cut.piece)).x;
    shape_box box = shape_box(top_left.pixel - tile, top_left.across, top_left.down, size);
    if (USES(TRP_FEATURE_SNAPPED) && (kind & TRP_PIECE_KIND) == TRP_PIECE_BOX && any(is_still(box.across))) {
        box = snapped_box(box);
    }
    box = untied_box(box, kind);
    trp_contour contour = contour_of(0, box, cut.piece);
    v_first = contour.first;
    v_second = contour.second;
    v_third = uvec4(floatBitsToUint(contour.third.xyz), contour.kind << 24);
    bool is_of_polygon = USES(TRP_FEATURE_LINES) && (kind & TRP_PIECE_KIND) >= TRP_PIECE_TRIANGLE;
    vec2 pixel = is_of_polygon ? polygon_corner(0, box, cut.piece, corner) : hull_corner(hull_of(0, contour), corner);
    return abs(cross_of(box.across, box.down)) > 0.0 ? pixel + tile : tile;
}

void hand_on_no_piece() {
    v_first = v_second = vec4(0.0);
    v_third = uvec4(0U, 0U, 0U, TRP_PIECE_TRIANGLE << 24);
}

vec2 through_rows(vec4 rows, vec2 step) {
    return vec2(dot(rows.xy, step), dot(rows.zw, step));
}

vec4 in_two_boxes(cutting cut, int texel, vec2 pixel) {
    vec4 centres = clipping_floats(cut, texel);
    return vec4(through_rows(clipping_floats(cut, texel + 1), pixel - centres.xy),
                through_rows(clipping_floats(cut, texel + 2), pixel - centres.zw));
}

void hand_on_mask(cutting cut, vec2 pixel) {
    uvec4 mask = READ(clippings, cut.clipping + 1);
    uvec4 origin = READ(clippings, cut.clipping + 3);
    v_places.zw = through_rows(clipping_floats(cut, 2), pixel - uintBitsToFloat(origin.xy));
    v_slanted = in_two_boxes(cut, 4, pixel);
    v_more_slanted = in_two_boxes(cut, 7, pixel);
    v_bounds.zw = origin.zw;
    uvec2 slots = trp_bytes(constants[4].z).zw;
    v_third.w |= mask.x | (slots.y != 0U ? slots.y : mask.y & slots.x) << 8;
}

// It comes after the piece has been handed on.
void hand_on_clipping(cutting cut, vec2 pixel) {
    vec2 tile = uintBitsToFloat(constants[3].zw);
    vec4 rect = cut.clipping != 0 ? clipping_floats(cut, 0) - tile.xyxy : vec4(0.0, 0.0, 65535.0, 65535.0);
    v_places = vec4(pixel - tile, 0.0, 0.0);
    v_slanted = v_more_slanted = vec4(0.0);
    v_bounds = uvec4(pack_halves(uvec4(ivec4(clamp(rect, 0.0, 65535.0)))), 0U, 0U);
    if (USES(TRP_FEATURE_MASKED) && cut.clipping != 0) {
        hand_on_mask(cut, pixel);
    }
}

#endif
