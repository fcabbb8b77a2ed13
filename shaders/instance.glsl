// From an entry of the order to its frame and its corners, for drawing and for culling.

// The top 32 bits of base + clock * increment.
uint phase_of(int slot) {
    uvec4 phase = READ(phases, slot);
    uvec2 clock = constants[3].xy;
    uint low = phase.x + clock.x * phase.z;
    return phase.y + high_product(clock.x, phase.z) + clock.x * phase.w + clock.y * phase.z + uint(low < phase.x);
}

// A sprite as its entry in the order, its motion and its ancestors make it.
struct instance {
    int slot;
    vec2 position, offset;
    uvec4 basis, look;
    uint phase;
    float root_y; // What it sorts by.
};

bool is_piece(uint entry) {
    return USES(TRP_FEATURE_LINES) && (entry & (TRP_PARTICLE | TRP_PIECE)) == TRP_PIECE;
}

// A gap reads slot 0, which may be vacant, so its link is not followed.
instance instance_of(uint entry) {
    int slot = entry != TRP_GAP ? int(entry) : 0;
#ifdef TRP_CUT
    slot = is_piece(entry) ? int(READ(records, int(entry & ~TRP_PIECE)).y) : slot;
#endif
#ifdef POSED
    bool is_particle = USES(TRP_FEATURE_PARTICLES) && entry >= TRP_PARTICLE && entry != TRP_GAP;
    slot = is_particle ? int(lot_of(0, entry).z) : slot;
#endif
    vec2 position = uintBitsToFloat(READ(positions, slot).xy);
    instance found = instance(slot, position, vec2(0.0), USES(TRP_FEATURE_TRANSFORMED) ? READ(bases, slot) : uvec4(0U),
                              READ(looks, slot), USES(TRP_FEATURE_ANIMATED) ? phase_of(slot) : 0U, position.y);
#ifdef POSED
    if (USES(TRP_FEATURES_POSED) && (found.look.y >> 24 & TRP_LOOK_POSED) != 0U && entry != TRP_GAP) {
        int layer = int(found.look.w >> TRP_STEP_BITS) * 3;
        uvec2 now = wide_difference(constants[3].xy, USES(TRP_FEATURE_LAYERED) ? READ(layers, layer + 2).zw : uvec2(0U));
        pose drawn = pose_of(0, uint(slot), now);
        found.root_y = drawn.position.y;
        if (is_particle) {
            particle emitted = particle_of(0, entry, drawn, now);
            drawn = emitted.drawn;
            found.phase = emitted.phase;
        }
        found = instance(slot, drawn.position, drawn.offset, floatBitsToUint(drawn.basis), drawn.look, found.phase,
                         found.root_y);
    }
#endif
    return found;
}

int frame_of(uint phase, uvec4 look, uint flags) {
    if (!USES(TRP_FEATURE_ANIMATED)) {
        return int(look.z);
    }
    uint steps = look.w & TRP_STEP_MASK;
    if (!USES(TRP_FEATURE_UNEVEN) || (flags & TRP_LOOK_UNEVEN) == 0U) {
        return int(look.z + high_product(phase, steps));
    }
    int found = int(look.z);
    for (int left = int(steps); left > 1; left -= left >> 1) {
        int middle = found + (left >> 1);
        found = READ(frames, middle * 3 + 1).y <= phase ? middle : found;
    }
    return found;
}

// Takes a point from frame pixels about the frame's pivot to the actor's box about the actor's pivot. `scale` comes in
// as the frame's own.
vec2 in_box(vec2 point, inout vec2 scale, int slot, int frame, uint flags) {
    vec4 box = uintBitsToFloat(READ(boxes, slot));
    vec4 shape = uintBitsToFloat(READ(frames, frame * 3 + 2));
    vec2 pivot = (flags & TRP_LOOK_PIVOT) != 0U ? box.zw : shape.zw;
    scale = (flags & TRP_LOOK_SIZED) != 0U ? box.xy / shape.xy : scale;
    bool contained = (flags & TRP_LOOK_CONTAIN) != 0U;
    scale = contained ? vec2(min(scale.x, scale.y)) : scale;
    precise vec2 centring = contained ? (0.5 - pivot) * (box.xy - shape.xy * scale) : vec2(0.0);
    precise vec2 boxed = (point + (shape.zw - pivot) * shape.xy) * scale + centring;
    return boxed;
}

vec2 apply(uvec4 basis, vec2 point) {
    vec4 columns = uintBitsToFloat(basis);
    precise vec2 sum = columns.xy * point.x + columns.zw * point.y;
    return sum;
}

// For each axis, whether a step has no part along it.
bvec2 is_still(vec2 step) {
    return lessThanEqual(abs(step), abs(step.yx) * TRP_UPRIGHT_SLOPE);
}

// A corner on the screen, and the pixels that one texel spans there.
struct placement {
    vec2 pixel, across, down;
};

placement place_corner(instance sprite, int layer, vec2 point, vec2 scale) {
    uvec4 view = USES(TRP_FEATURE_LAYERED) ? READ(layers, layer) : constants[0];
    vec4 camera = uintBitsToFloat(USES(TRP_FEATURE_LAYERED) ? READ(layers, layer + 1) : constants[1]);
    vec2 across = vec2(scale.x, 0.0);
    vec2 down = vec2(0.0, scale.y);
    if (USES(TRP_FEATURE_TRANSFORMED)) {
        point = apply(sprite.basis, point);
        across = apply(sprite.basis, across);
        down = apply(sprite.basis, down);
    }
    precise vec2 shift = USES(TRP_FEATURES_POSED) ? point + sprite.offset : point;
    precise vec2 from_camera = (sprite.position - camera.xy) + shift;
    precise vec2 pixel = apply(view, from_camera) + camera.zw;
    return placement(pixel, apply(view, across), apply(view, down));
}

// Covers snapping, a coarse grid, every nudge and a shape's fringe.
const float SLACK_PIXELS = 3.0;

float margin_of(int layer) {
    return USES(TRP_FEATURE_LAYERED) ? float(int(READ(layers, layer + 2).y & 0xffU)) : 0.0;
}

// Whether a sprite may touch some pixels: left, top, right and bottom. Written so that NaN, from an overflow, may.
bool may_reach(instance sprite, vec4 pixels) {
    uint flags = sprite.look.y >> 24;
    int frame = frame_of(sprite.phase, sprite.look, flags);
    int layer = int(sprite.look.w >> TRP_STEP_BITS) * 3;
    uvec4 quad_words = READ(frames, frame * 3);
    // A smoothing filter adds a texel on each side, and an effect its margin.
    float border = 1.0 + margin_of(layer);
    vec2 half_size = vec2(ivec2(halves(quad_words.y))) * 0.5;
    vec2 middle = uintBitsToFloat(quad_words.zw) + half_size;
    vec2 scale = vec2(uintBitsToFloat(READ(frames, frame * 3 + 1).z));
    middle = USES(TRP_FEATURE_BOXED) ? in_box(middle, scale, sprite.slot, frame, flags) : middle * scale;
    placement placed = place_corner(sprite, layer, middle, scale);
    vec2 reach = abs(placed.across) * (half_size.x + border) + abs(placed.down) * (half_size.y + border);
    reach = reach * 1.001 + SLACK_PIXELS;
    return quad_words.y != 0U && !any(lessThan(placed.pixel + reach, pixels.xy)) &&
           !any(greaterThan(placed.pixel - reach, pixels.zw));
}
