// One pixel of one sprite. Frames in real sheets touch, so every lookup is clamped to the frame.
// An effect's text follows this file, so every name here starts with trp_ or v_. SPIR-V that users have compiled holds
// it too, so what it reads under EFFECT must keep its place and meaning.
PAGES

ivec4 trp_unpack_halves(uvec2 words) {
    return ivec4(words & 0xffffU, words >> 16);
}

#ifdef EFFECT
VARYING(0) in vec2 v_texel; // Measured in the upright frame, so that no pixel depends on where a frame is stored.
VARYING(1) flat in vec4 v_tint;
VARYING(2) flat in ivec4 v_crop; // The page texel at the frame's top left, and the frame's last texel.
VARYING(3) flat in ivec4 v_mode; // Storage, page slot, look flags and top mip level.
VARYING(4) flat in vec4 v_added;
VARYING(5) flat in vec4 v_frame; // Where the crop starts in the untrimmed frame, and that frame's size.
VARYING(6) in vec2 v_pixel;
VARYING(7) flat in vec4 trp_actor_parameters;
#elif !defined(TRP_SHELL)
// The same in half as many words, since hardware spends time on each word of each triangle and pixel.
VARYING(0) in vec2 v_texel;
VARYING(1) flat in uvec4 v_packed;
#ifdef RICH
VARYING(2) flat in uvec3 v_packed_rich;
#endif

#define v_tint (vec4(trp_unpack_halves(v_packed.xy)) / 65535.0)
#define v_crop trp_unpack_halves(v_packed.zw)
#define v_mode ivec4(trp_bytes(v_packed_rich.z))
#define v_added (vec4(trp_unpack_halves(v_packed_rich.xy)) / 65535.0)
#endif
layout(location = 0) out vec4 trp_color;

ivec2 trp_nearest_texel(ivec4 crop, vec2 point) {
    return clamp(ivec2(point), ivec2(0), crop.zw);
}

// Premultiplied colour as the target stores it. Added light has no alpha to divide by.
vec4 trp_for_target(vec4 color) {
    if (!HAS(TRP_FEATURE_LINEAR)) {
        return HAS(TRP_FEATURE_ROUNDED) && color.a > 0.9999 ? vec4(roundEven(color.rgb * 255.0) / 255.0, color.a) : color;
    }
    float scale = color.a > 0.0 ? max(max(color.r, color.g), max(color.b, color.a)) : 1.0;
    vec3 stored = color.rgb / scale;
    vec3 light = mix(pow((stored + 0.055) / 1.055, vec3(2.4)), stored / 12.92, lessThanEqual(stored, vec3(0.04045)));
    return vec4(light * scale, color.a);
}

#ifndef RICH

void trp_shade() {
    trp_color = trp_for_target(texelFetch(trp_pages[0], v_crop.xy + trp_nearest_texel(v_crop, v_texel), 0) * v_tint);
}

#else

#ifdef INDEXED
#define FROM_PAGE(read) return read(INDEXED_PAGE(mode.y));
#else
// Samplers can only be indexed by constants.
#define TRY(feature, slot, read) if (HAS(feature) && mode.y == slot) { return read(trp_pages[slot]); }
#define TRY_2(feature, slot, read) TRY(feature, slot, read) TRY(feature, slot + 1, read)
#define TRY_4(feature, slot, read) TRY_2(feature, slot, read) TRY_2(feature, slot + 2, read)
#define FROM_PAGE(read) TRY(TRP_FEATURE_PAGES_2, 1, read) TRY_2(TRP_FEATURE_PAGES_4, 2, read) TRY_4(TRP_FEATURE_PAGES_8, 4, read) TRY_4(TRP_FEATURE_PAGES_16, 8, read) TRY_4(TRP_FEATURE_PAGES_16, 12, read) return read(trp_pages[0]);
#endif

vec4 trp_fetch(ivec4 mode, ivec2 texel) {
#define FETCH(page) texelFetch(page, texel, 0)
    FROM_PAGE(FETCH)
}

vec4 trp_blend_texels(ivec4 mode, vec2 point, float level) {
#define BLEND(page) textureLod(page, point / vec2(textureSize(page, 0)), level)
    FROM_PAGE(BLEND)
}

vec2 trp_page_texel(ivec4 crop, ivec4 mode, vec2 upright) {
    return vec2(crop.xy) + (HAS(TRP_FEATURE_TURNED | TRP_FEATURE_FOREIGN) ? trp_to_page(upright, mode.x) : upright);
}

// Keeps a lookup among those texels of a mip level that lie wholly inside the frame.
vec2 trp_clamp_to_level(ivec4 crop, ivec4 mode, vec2 point, float level) {
    vec2 first = vec2(crop.xy);
    vec2 last = trp_page_texel(crop, mode, vec2(crop.zw));
    float side = float(1 << int(ceil(level)));
    return clamp(point, (ceil(min(first, last) / side) + 0.5) * side, (floor((max(first, last) + 1.0) / side) - 0.5) * side);
}

vec4 trp_smooth_color(ivec4 crop, ivec4 mode, vec2 point, vec2 across, vec2 down) {
    if ((uint(mode.z) & TRP_LOOK_PIXEL_ART) != 0U) {
        vec2 edge = floor(point + 0.5);
        point = edge + clamp((point - edge) / clamp(abs(across) + abs(down), 1e-6, 1.0), -0.5, 0.5);
    }
    // Rounded so that adding the page offset is exact, wherever in the page the frame is.
    point = floor(clamp(point - 0.5, vec2(0.0), vec2(crop.zw)) * 256.0 + 0.5) / 256.0;
    point = trp_page_texel(crop, mode, point) + 0.5;
    if (!HAS(TRP_FEATURE_MIPMAPPED)) {
        return trp_blend_texels(mode, point, 0.0);
    }
    float level = clamp(log2(max(max(length(across), length(down)), 1.0)) - 1e-3, 0.0, float(mode.w));
    return trp_blend_texels(mode, trp_clamp_to_level(crop, mode, point, level), level);
}

// A sample of a host's texture, as a page would hold it.
vec4 trp_as_page(ivec4 mode, vec4 texel) {
    if (HAS(TRP_FEATURE_FOREIGN) && (uint(mode.x) & TRP_FOREIGN_LINEAR) != 0U) {
        float scale = (uint(mode.x) & TRP_FOREIGN_STRAIGHT) == 0U && texel.a > 0.0 ? texel.a : 1.0;
        vec3 light = clamp(texel.rgb / scale, 0.0, 1.0);
        texel.rgb = scale * mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, light * 12.92, lessThan(light, vec3(0.0031308)));
    }
    return HAS(TRP_FEATURE_FOREIGN) && (uint(mode.x) & TRP_FOREIGN_STRAIGHT) != 0U ? vec4(texel.rgb * texel.a, texel.a) : texel;
}

// `crop` and `mode` are as in the varyings of those names.
vec4 trp_look_up(ivec4 crop, ivec4 mode, vec2 point, vec2 across, vec2 down) {
    bool smoothed = HAS(TRP_FEATURE_SMOOTH) && (uint(mode.z) & (TRP_LOOK_LINEAR | TRP_LOOK_PIXEL_ART)) != 0U;
    return trp_as_page(mode, smoothed ? trp_smooth_color(crop, mode, point, across, down)
                                      : trp_fetch(mode, ivec2(trp_page_texel(crop, mode, vec2(trp_nearest_texel(crop, point))))));
}

// In a shell, the rest is the effect's.
#ifndef TRP_SHELL

vec4 trp_tinted(vec4 texel) {
    vec4 color = texel * v_tint;
    if (HAS(TRP_FEATURE_ADDED)) {
        color.rgb = min(color.rgb + v_added.rgb * texel.a, max(texel.rgb, texel.a) * v_added.a);
    }
    return color;
}

#ifndef EFFECT

void trp_shade() {
    trp_color = trp_for_target(trp_tinted(trp_look_up(v_crop, v_mode, v_texel, dFdx(v_texel), dFdy(v_texel))));
}

#else

PARAMETERS

// Derivatives are undefined under an effect's branches, so they are taken before it.
vec2 trp_across, trp_down;

vec2 trp_frame_size() {
    return v_frame.zw;
}

vec2 trp_pixel() {
    return floor(v_pixel) + 0.5;
}

vec4 trp_sample(vec2 texel) {
    vec2 point = texel - v_frame.xy;
    bool inside = all(greaterThanEqual(point, vec2(0.0))) && all(lessThan(point, vec2(v_crop.zw + 1)));
    return inside ? trp_look_up(v_crop, v_mode, point, trp_across, trp_down) : vec4(0.0);
}

vec4 effect(vec2 texel);

void trp_shade() {
    trp_across = dFdx(v_texel);
    trp_down = dFdy(v_texel);
    trp_color = trp_for_target(trp_tinted(clamp(effect(v_texel + v_frame.xy), 0.0, 1.0)));
}

#endif
#endif
#endif

// cut.frag has the entry point of a variant that is cut.
#ifndef TRP_CUT
void main() {
    trp_shade();
}
#endif
