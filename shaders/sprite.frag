// One pixel of one sprite. Frames in real sheets touch, so every lookup is clamped to the frame.
PAGES pages[16];

VARYING(0) in vec2 v_texel;
VARYING(1) flat in vec4 v_tint;
VARYING(2) flat in ivec4 v_crop;
layout(location = 0) out vec4 color;

ivec2 nearest_texel() {
    return clamp(ivec2(v_texel), ivec2(0), v_crop.zw);
}

#ifndef RICH

void main() {
    color = texelFetch(pages[0], v_crop.xy + nearest_texel(), 0) * v_tint;
}

#else

VARYING(3) flat in ivec4 v_mode;
VARYING(4) flat in vec4 v_added;

#ifdef INDEXED
#define FROM_PAGE(read) return read(pages[v_mode.y]);
#else
// Samplers can only be indexed by constants.
#define TRY(feature, slot, read) if (HAS(feature) && v_mode.y == slot) { return read(pages[slot]); }
#define TRY_2(feature, slot, read) TRY(feature, slot, read) TRY(feature, slot + 1, read)
#define TRY_4(feature, slot, read) TRY_2(feature, slot, read) TRY_2(feature, slot + 2, read)
#define FROM_PAGE(read) TRY(TRP_FEATURE_PAGES_2, 1, read) TRY_2(TRP_FEATURE_PAGES_4, 2, read) TRY_4(TRP_FEATURE_PAGES_8, 4, read) TRY_4(TRP_FEATURE_PAGES_16, 8, read) TRY_4(TRP_FEATURE_PAGES_16, 12, read) return read(pages[0]);
#endif

vec4 fetch(ivec2 texel) {
#define FETCH(page) texelFetch(page, texel, 0)
    FROM_PAGE(FETCH)
}

vec4 blend_texels(vec2 point, float level) {
#define BLEND(page) textureLod(page, point / vec2(textureSize(page, 0)), level)
    FROM_PAGE(BLEND)
}

vec2 page_texel(vec2 upright) {
    return vec2(v_crop.xy) + (HAS(TRP_FEATURE_TURNED) ? to_page(upright, v_mode.x) : upright);
}

// Keeps a lookup among those texels of a mip level that lie wholly inside the frame.
vec2 clamp_to_level(vec2 point, float level) {
    vec2 first = vec2(v_crop.xy);
    vec2 last = page_texel(vec2(v_crop.zw));
    float side = float(1 << int(ceil(level)));
    return clamp(point, (ceil(min(first, last) / side) + 0.5) * side, (floor((max(first, last) + 1.0) / side) - 0.5) * side);
}

vec4 smooth_color(vec2 across, vec2 down) {
    vec2 point = v_texel;
    if ((uint(v_mode.z) & TRP_LOOK_PIXEL_ART) != 0U) {
        vec2 edge = floor(point + 0.5);
        point = edge + clamp((point - edge) / clamp(abs(across) + abs(down), 1e-6, 1.0), -0.5, 0.5);
    }
    // Rounded so that adding the page offset is exact, wherever in the page the frame is.
    point = floor(clamp(point - 0.5, vec2(0.0), vec2(v_crop.zw)) * 256.0 + 0.5) / 256.0;
    point = page_texel(point) + 0.5;
    if (!HAS(TRP_FEATURE_MIPMAPPED)) {
        return blend_texels(point, 0.0);
    }
    float level = clamp(log2(max(max(length(across), length(down)), 1.0)) - 1e-3, 0.0, float(v_mode.w));
    return blend_texels(clamp_to_level(point, level), level);
}

void main() {
    vec2 across = dFdx(v_texel);
    vec2 down = dFdy(v_texel);
    bool smoothed = HAS(TRP_FEATURE_SMOOTH) && (uint(v_mode.z) & (TRP_LOOK_LINEAR | TRP_LOOK_PIXEL_ART)) != 0U;
    vec4 texel = smoothed ? smooth_color(across, down) : fetch(ivec2(page_texel(vec2(nearest_texel()))));
    color = texel * v_tint;
    if (HAS(TRP_FEATURE_ADDED)) {
        color.rgb = min(color.rgb + v_added.rgb * texel.a, max(texel.rgb, texel.a) * v_added.a);
    }
}

#endif
