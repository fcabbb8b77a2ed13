// The streams of gpu_layout.h, and how GLSL spells what eases.glsl, pose.glsl, particle.glsl and shape.glsl need.
// Those four are also compiled as C, in src/geometry.
CONSTANTS
#define USES(feature) (((HAS(TRP_FEATURE_GENERAL) ? constants[4].w : FEATURES) & (feature)) != 0U)

STREAM(0, uvec2, positions)
STREAM(1, uvec4, looks)
STREAM(2, uvec4, bases)
STREAM(3, uvec4, phases)
STREAM(4, uvec4, boxes)
STREAM(5, uint, order)
STREAM(6, uvec4, frames)
STREAM(7, uvec4, layers)
STREAM(8, uint, trims)

uvec2 halves(uint word) {
    return uvec2(word & 0xffffU, word >> 16);
}

uvec2 pack_halves(uvec4 parts) {
    return parts.xy | parts.zw << 16;
}

// The top half of a 64-bit product, which GLSL 330 has no function for.
uint high_product(uint left, uint right) {
    uvec2 a = halves(left);
    uvec2 b = halves(right);
    uint middle = a.y * b.x + (a.x * b.x >> 16);
    return a.y * b.y + (middle >> 16) + ((a.x * b.y + (middle & 0xffffU)) >> 16);
}

#ifdef POSED
// Binding 9 is the pages'.
STREAM(10, uvec4, links)
STREAM(11, uvec4, motions)
STREAM(12, uvec4, waves)
STREAM(13, uvec4, origins)
#endif

#ifdef TRP_CUT
STREAM(14, uvec4, extras)
STREAM(15, uvec4, records)
STREAM(16, uvec4, clippings)
#endif

#define FUNCTION
#define STRUCT(name) struct name
#define reader int
#define WORDS(stream, index) READ(stream, int(index))
#define POSITION(slot) uintBitsToFloat(READ(positions, int(slot)).xy)
#define as_float uintBitsToFloat
#define as_floats uintBitsToFloat
#define to_uint(number) uint(int(number))
#define to_uints(numbers) uvec4(ivec4(numbers))
#define to_floats(words) vec4(ivec4(words))
#define bounded(numbers, most) clamp(numbers, 0.0, most)

// Rounded once, on any device.
float to_float(uint word) {
    precise float sum = float(int(word >> 16)) * 65536.0 + float(int(word & 0xffffU));
    return sum;
}
