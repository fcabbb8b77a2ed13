// One corner of one sprite, pulled from the streams of gpu_layout.h.

// Every variant puts a corner in the same place, so that one can take over from another. Mesa 26 does not follow this
// into functions, and would reorder their sums unless they are `precise`.
invariant gl_Position;

// sprite.frag says what these hold.
#ifdef EFFECT
VARYING(0) out vec2 v_texel;
VARYING(1) flat out vec4 v_tint;
VARYING(2) flat out ivec4 v_crop;
VARYING(3) flat out ivec4 v_mode;
VARYING(4) flat out vec4 v_added;
VARYING(5) flat out vec4 v_frame;
VARYING(6) out vec2 v_pixel;
VARYING(7) flat out vec4 trp_actor_parameters;
#else
VARYING(0) out vec2 v_texel;
VARYING(1) flat out uvec4 v_packed;
#ifdef RICH
VARYING(2) flat out uvec3 v_packed_rich;
#endif
#endif

// Sixteen bits hold each 8-bit level exactly.
uvec2 pack_color(vec4 color) {
    return pack_halves(uvec4(ivec4(color * 65535.0 + 0.5)));
}

// Rounding up keeps the top-left rule exact.
vec2 middle_of_cell(vec2 pixel, int cells) {
    return (ceil((pixel - TRP_TIE_SLACK) * float(cells)) - 0.5) / float(cells);
}

// A coarse rasteriser would move a corner, and its texels with it. So the corner goes to the rasteriser's grid here,
// without taking a straight edge past a pixel's centre, and its texel becomes the one that belongs there.
vec2 on_coarse_grid(placement corner, bvec2 straight, vec2 rounded) {
    vec2 nearest = floor(corner.pixel * float(TRP_COARSE_SUBPIXELS) + 0.5) / float(TRP_COARSE_SUBPIXELS);
    vec2 pixel = mix(nearest, middle_of_cell(corner.pixel, TRP_COARSE_SUBPIXELS / 2), straight);
    mat2 to_pixels = mat2(corner.across, corner.down);
    v_texel += determinant(to_pixels) != 0.0 ? inverse(to_pixels) * (pixel - rounded) : vec2(0.0);
    return pixel;
}

vec2 to_pixel(placement corner, bool smoothed) {
    if (USES(TRP_FEATURE_SNAPPED) && any(is_still(corner.across))) {
        corner.pixel = ceil(corner.pixel - (0.5 + TRP_TIE_SLACK));
    }
    // Off the grid that pixel centres lie on, no sample falls on a texel's edge, where rounding would double one row
    // and drop another. A slanted edge needs only a nudge.
    bvec2 straight = notEqual(vec2(is_still(corner.across)) + vec2(is_still(corner.down)), vec2(0.0));
    vec2 untied = mix(corner.pixel - vec2(TRP_SLANT_NUDGE, 0.0), middle_of_cell(corner.pixel, TRP_SUBPIXELS), straight);
    vec2 rounded = smoothed ? corner.pixel : untied;
    vec2 texel_pixels = vec2(corner.across.x + corner.across.y, corner.down.x + corner.down.y);
    v_texel += !smoothed && all(straight) ? TRP_TEXEL_SLACK / texel_pixels : vec2(0.0);
    return USES(TRP_FEATURE_COARSE) ? on_coarse_grid(corner, straight, rounded) : rounded;
}

void hand_on(vec4 tint, ivec4 crop, ivec4 mode, vec4 added) {
#ifdef EFFECT
    v_tint = tint;
    v_crop = crop;
    v_mode = mode;
    v_added = added;
#else
    v_packed = uvec4(pack_color(tint), pack_halves(uvec4(crop)));
#ifdef RICH
    v_packed_rich = uvec3(pack_color(added), mode.x | mode.y << 8 | mode.z << 16 | mode.w << 24);
#endif
#endif
}

void main() {
    uvec4 run = constants[4];
    uint quad = uint(INSTANCE_INDEX) * (run.z & 0xffffU) + (uint(VERTEX_INDEX) >> 2);
    int place = int(run.x + min(quad, run.y - 1U));
    uint listed = USES(TRP_FEATURE_ORDERED) ? READ(order, place).x : 0U;
    uint entry = USES(TRP_FEATURE_ORDERED) ? listed : uint(place);
    instance sprite = instance_of(entry);

    uvec4 look = sprite.look;
    uint flags = look.y >> 24;
    int frame = frame_of(sprite.phase, look, flags);
    uvec4 quad_words = READ(frames, frame * 3);
    uvec4 detail = HAS(TRP_FEATURES_RICH | TRP_FEATURE_RESCALED) ? READ(frames, frame * 3 + 1) : uvec4(0U);
    ivec4 mode = ivec4(trp_bytes(detail.x));
    ivec2 page_texel = ivec2(halves(quad_words.x));
    ivec2 size = ivec2(halves(quad_words.y));
    vec2 corner = uintBitsToFloat(quad_words.zw);

    bool smoothed = USES(TRP_FEATURE_SMOOTH) && (flags & TRP_LOOK_SMOOTH) != 0U;
    ivec4 trim = USES(TRP_FEATURE_TRIMMED) ? ivec4(trp_bytes(READ(trims, place).x)) : ivec4(0);
    if (smoothed) {
        // A smoothing filter fades out over the transparent texels that the quad was fitted inside of.
        trim = -((ivec4(mode.y) >> ivec4(0, 1, 2, 3)) & 1);
    }
    int storage = mode.x | (mode.y & 0xf0);
    page_texel += ivec2(trp_to_page(vec2(trim.xy), storage));
    corner += vec2(trim.xy);
    size -= trim.xy + trim.zw;

    // Gaps in the order, and the last instance's surplus quads, collapse to a point.
    ivec2 which = quad < run.y && listed != TRP_GAP ? ivec2(VERTEX_INDEX & 1, (VERTEX_INDEX >> 1) & 1) : ivec2(0);
    int layer = int(look.w >> TRP_STEP_BITS) * 3;
#ifdef TRP_CUT
    cutting cut = cutting_of(sprite, entry, layer);
    bool is_shape = USES(TRP_FEATURE_SHAPED) && cut.piece != 0U;
    which = size.x > 0 && !is_clipped_away(cut, sprite) ? which : ivec2(0);
#endif
    v_texel = vec2(size * which);
#ifdef EFFECT
    v_texel += size.x > 0 ? vec2(which * 2 - 1) * margin_of(layer) : vec2(0.0);
    vec4 shape = uintBitsToFloat(READ(frames, frame * 3 + 2));
    v_frame = vec4(floor(corner + shape.zw * shape.xy + 0.5), shape.xy);
#endif
    vec2 scale = vec2(USES(TRP_FEATURE_RESCALED) ? uintBitsToFloat(detail.z) : 1.0);
#ifdef TRP_CUT
    vec2 point = is_shape ? corner : corner + v_texel;
#else
    vec2 point = corner + v_texel;
#endif
    point = USES(TRP_FEATURE_BOXED) ? in_box(point, scale, sprite.slot, frame, flags) : point * scale;
    placement placed = place_corner(sprite, layer, point, scale);
    vec2 pixel = to_pixel(placed, smoothed);
    vec4 tint = vec4(ivec4(trp_bytes(look.x))) / 255.0;
    vec4 parameters = vec4(0.0);
#ifdef TRP_CUT
    hand_on_no_piece();
    if (is_shape) {
        pixel = hand_on_piece(cut, placed, scale, uint(which.x + 2 * which.y));
        v_texel = vec2(which) * 0.998 + 0.001;
    }
    hand_on_clipping(cut, pixel);
    tint.a *= mask_opacity(cut);
    parameters = cut.parameters;
#endif
    vec4 clip = uintBitsToFloat(constants[2]);
    gl_Position = vec4((pixel - uintBitsToFloat(constants[3].zw)) * clip.xy + clip.zw, 0.0, 1.0);
#ifdef EFFECT
    v_pixel = pixel;
    trp_actor_parameters = parameters;
#endif

    tint.a *= USES(TRP_FEATURE_LAYERED) ? uintBitsToFloat(READ(layers, layer + 2).x) : 1.0;
    vec4 added = vec4(vec3(ivec3(trp_bytes(look.y).rgb)) / 255.0 * tint.a, tint.a);
    tint = vec4(tint.rgb * tint.a, (flags & TRP_LOOK_ADDITIVE) != 0U ? 0.0 : tint.a);
    hand_on(tint, ivec4(page_texel, size - 1), ivec4(storage, mode.z & int(run.z >> 16), flags, mode.w), added);
}
