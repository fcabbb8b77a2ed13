#define HAS(feature) ((FEATURES & (feature)) != 0U)

uvec4 trp_bytes(uint word) {
    return (uvec4(word) >> uvec4(0U, 8U, 16U, 24U)) & 0xffU;
}

#ifdef TRP_CUT
// How GLSL spells what coverage.glsl needs. That file says what a contour's numbers are.
struct trp_contour {
    vec4 first, second, third;
    uint kind;
};

#define TRP_FUNCTION
#define trp_real float
#define trp_all(number) (number)
#define trp_clamp clamp
#define trp_least min
#define trp_root sqrt
#define trp_scalar_root sqrt
#define trp_is_less(left, right) float((left) < (right))
#define trp_to_float(word) float(int(word))
#endif

// From a step along the upright frame to a step in the page. `storage` is the quarter turns clockwise that the frame
// is stored at, with its TRP_FOREIGN bits.
vec2 trp_to_page(vec2 upright, int storage) {
    vec2 turned = (storage & 1) != 0 ? vec2(-upright.y, upright.x) : upright;
    turned = (storage & 2) != 0 ? -turned : turned;
    return HAS(TRP_FEATURE_FOREIGN) && (uint(storage) & TRP_FOREIGN_FLIPPED) != 0U ? vec2(turned.x, -turned.y) : turned;
}
