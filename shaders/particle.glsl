// A particle, from its entry in the order, its emitter's pose and the time, in both GLSL and C. The texels that it reads
// are those of a trp_gpu_wave.
#ifdef POSED

STRUCT(particle) {
    pose drawn; // With the empty frame, unless it lives.
    uint phase; // In its clip.
    float age, life;
};

// When a particle was born. Its age is negative until then.
STRUCT(birth) {
    uint beat, serial;
    float age;
    bool is_recorded; // Its origin is in that stream.
};

FUNCTION uvec4 lot_of(reader from, uint entry) {
    return WORDS(waves, (entry & ~TRP_PARTICLE) >> TRP_LOT_BITS);
}

// The whole cycles in that many ticks, wrapping round.
FUNCTION uint cycles_after(uvec2 ticks, uvec2 increment) {
    uint low = high_product(ticks[0], increment[0]);
    uint middle = low + ticks[0] * increment[1];
    uint carries = (middle < low ? 1U : 0U) + (middle + ticks[1] * increment[0] < middle ? 1U : 0U);
    return ticks[1] * increment[1] + high_product(ticks[0], increment[1]) + high_product(ticks[1], increment[0]) +
           carries;
}

// The last of a wave's places holds its newest particle.
FUNCTION birth birth_of(reader from, uint wave, uint place, uvec2 now) {
    uvec4 timing = WORDS(waves, wave);
    uvec4 ends = WORDS(waves, wave + 1U);
    uvec4 counts = WORDS(waves, wave + 2U);
    uvec4 trail = WORDS(waves, wave + 3U);
    float period = as_float(WORDS(waves, wave + 4U)[0]);
    uvec2 increment = uvec2(timing[2], timing[3]);
    uvec2 elapsed = wide_difference(now, uvec2(timing[0], timing[1]));
    uvec2 since_end = ticks_since(uvec2(ends[0], ends[1]), elapsed);
    uvec2 emitting = wide_difference(elapsed, since_end);
    uint newest = cycles_after(emitting, increment);
    uint behind = (counts[2] - 1U - place) / counts[1];
    precise float beats = to_float(phase_after(emitting, increment)) * (1.0F / 4294967296.0F) + to_float(behind);
    precise float age = seconds_in(since_end) + beats * period;
    bool is_born = !is_negative(elapsed) && (behind <= newest || seconds_in(emitting) > period * 1e9F);
    birth born;
    born.beat = newest - behind;
    born.serial = newest * counts[1] + (place + counts[1] - counts[2]);
    born.age = is_born ? age : -1.0F;
    born.is_recorded =
        trail[0] - 1U - born.beat < trail[2] && is_negative(wide_difference(elapsed, uvec2(ends[2], ends[3])));
    return born;
}

// Where the emitter was at a birth.
FUNCTION pose origin_of(reader from, uvec4 lot, birth born, pose emitter, uvec2 now) {
    uvec4 trail = WORDS(waves, lot[0] + 3U);
    if (born.is_recorded) {
        uint origin = trail[1] + (born.beat & (trail[2] - 1U)) * 2U;
        vec4 place = as_floats(WORDS(origins, origin));
        emitter.position = vec2(place[0], place[1]);
        emitter.offset = vec2(place[2], place[3]);
        emitter.basis = as_floats(WORDS(origins, origin + 1U));
    } else if (USES(TRP_FEATURE_MOVING) && (WORDS(waves, lot[0] + 2U)[3] & TRP_WAVE_TRACES) != 0U) {
        // In halves, since an hour's ticks are too many for a signed word. It errs on the young side, in case the emitter
        // jumped just as the particle was born.
        precise float pairs = max(born.age, 0.0F) * 499999.75F;
        return pose_of(from, lot[2], wide_difference(now, uvec2(to_uint(pairs) * 2U, 0U)));
    }
    return emitter;
}

FUNCTION uvec4 hash_of(uint number) {
    uvec4 bits = number + uvec4(0x243f6a88U, 0x85a308d3U, 0x13198a2eU, 0x03707344U);
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
}

// How far a unit of speed and a unit of acceleration take something in a time, against drag.
FUNCTION vec2 distances_after(float seconds, float drag) {
    precise float x = seconds * drag;
    precise float pulled = (((x * (1.0F / 720.0F) - 1.0F / 120.0F) * x + 1.0F / 24.0F) * x - 1.0F / 6.0F) * x + 0.5F;
    precise vec2 distances = vec2(1.0F - x * pulled, seconds * pulled) * seconds;
    if (x > 0.25F) {
        precise float coasted = (1.0F - half_power(x * 1.442695F)) / drag;
        distances = vec2(coasted, (seconds - coasted) / drag);
    }
    return distances;
}

// `chances` are from 0 to 1.
FUNCTION vec2 start_in(uint flags, vec2 area, vec2 chances) {
    precise vec2 start = (chances - 0.5F) * area;
    if ((flags & TRP_WAVE_ROUND) != 0U) {
        start = direction_of(chances[0]) * area * (((flags & TRP_WAVE_HOLLOW) != 0U ? 1.0F : sqrt(chances[1])) * 0.5F);
    }
    return start;
}

FUNCTION vec2 through(vec4 basis, vec2 point) {
    precise vec2 sum = vec2(basis[0], basis[1]) * point[0] + vec2(basis[2], basis[3]) * point[1];
    return sum;
}

// Gives a particle the tint and the size for a fraction of its life.
FUNCTION pose at_stage(reader from, uint wave, pose drawn, float lived, vec2 across) {
    uint last = WORDS(waves, wave + 3U)[3];
    vec4 scales = as_floats(WORDS(waves, wave + 9U));
    uvec4 colors = WORDS(waves, wave + 10U);
    precise float position = lived * to_float(last);
    uint stage = min(to_uint(position), 2U);
    precise float progress = position - to_float(stage);
    vec4 color = color_between(color_of(colors[stage]), color_of(colors[stage + 1U]), progress);
    drawn.look[0] = word_of(inherited(color, ~0U, color_of(drawn.look[0])));
    precise vec2 scaled = across * (scales[stage] + (scales[stage + 1U] - scales[stage]) * progress);
    vec2 first = through(drawn.basis, scaled);
    vec2 second = through(drawn.basis, vec2(-scaled[1], scaled[0]));
    drawn.basis = vec4(first[0], first[1], second[0], second[1]);
    return drawn;
}

FUNCTION uint clip_phase(uint flags, float cycles, float lived) {
    precise float wrapped = (flags & TRP_WAVE_ONCE) != 0U ? max(cycles, 0.0F) : cycles - floor(cycles);
    precise float steps = min(((flags & TRP_WAVE_FITS) != 0U ? lived : wrapped) * 16777216.0F + 1.0F, 16777215.0F);
    return to_uint(steps) << 8;
}

FUNCTION particle particle_of(reader from, uint entry, pose emitter, uvec2 now) {
    uvec4 lot = lot_of(from, entry);
    uint wave = lot[0];
    uvec4 counts = WORDS(waves, wave + 2U);
    birth born = birth_of(from, wave, lot[1] + (entry & ((1U << TRP_LOT_BITS) - 1U)), now);
    uvec4 bits = hash_of(born.serial * 0x9e3779b9U ^ counts[0]);
    precise vec4 chances = (to_floats(bits >> 16) + 0.5F) * (1.0F / 65536.0F);
    precise vec4 flight = as_floats(WORDS(waves, wave + 5U)) + as_floats(WORDS(waves, wave + 6U)) * chances;
    particle found;
    found.drawn = emitter;
    found.phase = 0U;
    found.age = born.age;
    found.life = flight[0];
    if (born.age < 0.0F || born.age >= found.life) {
        found.drawn.look = uvec4(0U, emitter.look[1], 0U, (emitter.look[3] & ~TRP_STEP_MASK) | 1U);
        return found;
    }
    chances = (to_floats(bits & 0xffffU) + 0.5F) * (1.0F / 65536.0F);
    vec4 physics = as_floats(WORDS(waves, wave + 4U));
    vec4 least = as_floats(WORDS(waves, wave + 7U));
    vec4 spans = as_floats(WORDS(waves, wave + 8U));
    vec2 distances = distances_after(born.age, physics[1]);
    pose drawn = origin_of(from, lot, born, emitter, now);
    precise vec2 flown = start_in(counts[3], vec2(least[2], least[3]), vec2(chances[2], chances[3])) +
                         direction_of(flight[2]) * (flight[1] * distances[0]);
    precise vec2 offset = drawn.offset + through(drawn.basis, flown) + vec2(physics[2], physics[3]) * distances[1];
    drawn.offset = offset;
    drawn.look = emitter.look;
    precise vec4 shape = least + spans * chances;
    precise float turns = shape[0] + flight[3] * born.age + ((counts[3] & TRP_WAVE_FACES) != 0U ? flight[2] : 0.0F);
    precise vec2 across = USES(TRP_FEATURE_TRANSFORMED) ? direction_of(turns) * shape[1] : vec2(1.0F, 0.0F);
    precise float lived = born.age / found.life;
    precise float cycles = spans[3] + spans[2] * born.age;
    found.drawn = at_stage(from, wave, drawn, lived, across);
    found.phase = clip_phase(counts[3], cycles, lived);
    return found;
}

#endif
