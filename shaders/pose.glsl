// Where an actor's motion and its ancestors put it at a time, in both GLSL and C. A 64-bit number is two words, the low
// one first.
#ifdef POSED

// An actor's own values, which are relative to its parent. Colours are from 0 to 255.
STRUCT(own_pose) {
    vec2 position, direction, scale;
    float shear;
    vec4 tint, added;
    uint parent, follows;
};

// What the streams of a plain actor would hold, to draw the same.
STRUCT(pose) {
    vec2 position; // The root's.
    vec2 offset;   // From there. Far from the origin, adding them would open seams in a panel.
    vec4 basis;
    uvec4 look;
};

FUNCTION uvec2 wide_difference(uvec2 a, uvec2 b) {
    return uvec2(a[0] - b[0], a[1] - b[1] - (a[0] < b[0] ? 1U : 0U));
}

FUNCTION bool is_negative(uvec2 ticks) {
    return ticks[1] >> 31 != 0U;
}

// 0 before the start.
FUNCTION uvec2 ticks_since(uvec2 start, uvec2 now) {
    uvec2 ticks = wide_difference(now, start);
    return is_negative(ticks) ? uvec2(0U, 0U) : ticks;
}

FUNCTION float seconds_in(uvec2 ticks) {
    precise float seconds = (to_float(ticks[1]) * 4294967296.0F + to_float(ticks[0])) * 1e-6F;
    return seconds;
}

// The top half of a phase that moves by `increment` in each tick.
FUNCTION uint phase_after(uvec2 ticks, uvec2 increment) {
    return high_product(ticks[0], increment[0]) + ticks[0] * increment[1] + ticks[1] * increment[0];
}

FUNCTION float fraction_of(uint phase) {
    precise float fraction = to_float(phase >> 8) * (1.0F / 16777216.0F);
    return fraction;
}

FUNCTION vec4 color_of(uint word) {
    return to_floats(uvec4(word & 0xffU, word >> 8 & 0xffU, word >> 16 & 0xffU, word >> 24));
}

// The colour is from 0 to 255.
FUNCTION uint word_of(vec4 color) {
    precise vec4 raised = color + 0.5F;
    uvec4 levels = to_uints(raised);
    return levels[0] | levels[1] << 8 | levels[2] << 16 | levels[3] << 24;
}

FUNCTION vec2 turned(vec2 direction, vec2 point) {
    precise vec2 sum = direction * point[0] + vec2(-direction[1], direction[0]) * point[1];
    return sum;
}

FUNCTION vec2 between(vec2 first, vec2 last, float progress) {
    precise vec2 part_way = first + (last - first) * progress;
    return progress == 1.0F ? last : part_way;
}

FUNCTION vec4 color_between(vec4 first, vec4 last, float progress) {
    precise vec4 part_way = first + (last - first) * progress;
    return bounded(part_way, 255.0F);
}

// How far a tween has gone. The texels are those of a trp_gpu_motion.
FUNCTION float progress_of(uvec4 timing, uvec4 change, uvec2 now) {
    uvec2 ticks = ticks_since(uvec2(timing[0], timing[1]), now);
    // A cycle is there and back, or twice round.
    uint phase = phase_after(ticks, uvec2(timing[2], timing[3]));
    bool returning = (change[2] & TRP_MOTION_RETURNS) != 0U && phase >> 31 != 0U;
    precise float time = returning ? 1.0F - fraction_of(phase << 1) : fraction_of(phase << 1);
    if ((change[2] & TRP_MOTION_REPEATS) == 0U) {
        // Rounding must not keep it from arriving.
        time = seconds_in(ticks) * as_float(timing[2]);
        time = time > 0.9999995F ? 1.0F : time;
    }
    return eased(change[2] >> TRP_MOTION_EASE_SHIFT, time);
}

FUNCTION own_pose with_motion(reader from, own_pose own, uvec4 timing, uvec4 change, uvec2 now) {
    uint kind = change[2] & TRP_MOTION_KIND;
    vec2 to = vec2(as_float(change[0]), as_float(change[1]));
    uvec2 ticks = ticks_since(uvec2(timing[0], timing[1]), now);
    if (kind == TRP_MOTION_TRAVEL) {
        float seconds = seconds_in(ticks);
        precise vec2 travelled =
            own.position + (to + vec2(as_float(timing[2]), as_float(timing[3])) * (seconds * 0.5F)) * seconds;
        own.position = travelled;
        return own;
    }
    float progress = kind != TRP_MOTION_SPIN ? progress_of(timing, change, now) : 0.0F;
    if (kind == TRP_MOTION_POSITION) {
        own.position = between(own.position, to, progress);
    } else if (kind == TRP_MOTION_OPACITY) {
        own.tint = color_between(own.tint, vec4(own.tint[0], own.tint[1], own.tint[2], to[0]), progress);
    } else if (kind == TRP_MOTION_TINT) {
        vec4 last = color_of(change[0]);
        own.tint = color_between(own.tint, vec4(last[0], last[1], last[2], own.tint[3]), progress);
    } else if (USES(TRP_FEATURE_ADDED) && kind == TRP_MOTION_ADDED) {
        own.added = color_between(own.added, color_of(change[0]), progress);
    } else if (USES(TRP_FEATURE_TRANSFORMED) && kind == TRP_MOTION_SCALE) {
        own.scale = between(own.scale, to, progress);
    } else if (USES(TRP_FEATURE_TRANSFORMED)) {
        precise float turns =
            kind == TRP_MOTION_SPIN ? fraction_of(phase_after(ticks, uvec2(timing[2], timing[3]))) : to[0] * progress;
        own.direction = turned(direction_of(turns), own.direction);
    }
    return own;
}

FUNCTION own_pose own_pose_of(reader from, uint slot, uvec2 now) {
    uvec4 link = WORDS(links, slot);
    uvec4 look = WORDS(looks, slot);
    vec4 shape = USES(TRP_FEATURE_TRANSFORMED) ? as_floats(WORDS(bases, slot)) : vec4(1.0F, 0.0F, 1.0F, 1.0F);
    own_pose own;
    own.position = POSITION(slot);
    own.direction = vec2(shape[0], shape[1]);
    own.scale = vec2(shape[2], shape[3]);
    own.shear = as_float(link[3]);
    own.tint = color_of(look[0]);
    own.added = color_of(look[1] & 0xffffffU);
    own.parent = USES(TRP_FEATURE_ATTACHED) ? link[0] : TRP_GAP;
    own.follows = link[1];
    for (uint motion = USES(TRP_FEATURE_MOVING) ? link[2] : 0U; motion != 0U;) {
        uvec4 change = WORDS(motions, motion + 1U);
        own = with_motion(from, own, WORDS(motions, motion), change, now);
        motion = change[3];
    }
    return own;
}

// Takes a vector through as much of an actor's own transform as is `followed`.
FUNCTION vec2 carried(own_pose own, uint followed, vec2 point) {
    vec2 signs = vec2(own.scale[0] < 0.0F ? -1.0F : 1.0F, own.scale[1] < 0.0F ? -1.0F : 1.0F);
    precise vec2 scaled = (own.scale * point + vec2(own.shear * point[1], 0.0F)) * signs;
    precise vec2 shaped = (followed & TRP_LINK_SCALE) != 0U ? scaled : point;
    shaped = (followed & TRP_LINK_FLIP) != 0U ? shaped * signs : shaped;
    return (followed & TRP_LINK_ROTATION) != 0U ? turned(own.direction, shaped) : shaped;
}

FUNCTION vec4 carried_basis(own_pose own, uint followed, vec4 basis) {
    vec2 across = carried(own, followed, vec2(basis[0], basis[1]));
    vec2 down = carried(own, followed, vec2(basis[2], basis[3]));
    return vec4(across[0], across[1], down[0], down[1]);
}

FUNCTION vec4 inherited(vec4 tint, uint followed, vec4 parents) {
    precise vec4 both = tint * parents * (1.0F / 255.0F);
    vec4 color = (followed & TRP_LINK_TINT) != 0U ? both : tint;
    return vec4(color[0], color[1], color[2], (followed & TRP_LINK_OPACITY) != 0U ? both[3] : tint[3]);
}

// It walks up from the actor, with no stack. The offsets met on the way are summed apart by how much of the next
// ancestor's transform they follow, since the links below it may each have left out something else.
FUNCTION pose pose_of(reader from, uint slot, uvec2 now) {
    precise vec2 offsets[TRP_LINK_TRANSFORM + 1U];
    for (uint parts = 0U; parts <= TRP_LINK_TRANSFORM; parts++) {
        offsets[parts] = vec2(0.0F, 0.0F);
    }
    pose found;
    found.basis = vec4(1.0F, 0.0F, 0.0F, 1.0F);
    found.look = WORDS(looks, slot);
    vec4 tint = vec4(255.0F, 255.0F, 255.0F, 255.0F);
    uint followed = ~0U;
    for (uint node = slot;;) {
        own_pose own = own_pose_of(from, node, now);
        tint = inherited(tint, followed, own.tint);
        found.look[1] = node == slot ? (found.look[1] & 0xff000000U) | word_of(own.added) : found.look[1];
        found.basis = USES(TRP_FEATURE_TRANSFORMED) ? carried_basis(own, followed, found.basis) : found.basis;
        for (uint parts = 1U; parts <= TRP_LINK_TRANSFORM; parts++) {
            if (USES(TRP_FEATURE_TRANSFORMED) && (offsets[parts][0] != 0.0F || offsets[parts][1] != 0.0F)) {
                offsets[parts] = carried(own, parts, offsets[parts]);
            }
        }
        found.position = own.position;
        if (own.parent == TRP_GAP) {
            break;
        }
        offsets[TRP_LINK_TRANSFORM] += own.position;
        for (uint part = 1U; part <= TRP_LINK_FLIP; part *= 2U) {
            for (uint parts = 1U; parts <= TRP_LINK_TRANSFORM; parts++) {
                if (USES(TRP_FEATURE_TRANSFORMED) && (parts & part & ~own.follows) != 0U) {
                    offsets[parts & ~part] += offsets[parts];
                    offsets[parts] = vec2(0.0F, 0.0F);
                }
            }
        }
        followed &= own.follows;
        node = own.parent;
    }
    for (uint parts = 1U; parts <= TRP_LINK_TRANSFORM; parts++) {
        offsets[0] += offsets[parts];
    }
    found.offset = offsets[0];
    found.look[0] = word_of(tint);
    return found;
}

#endif
