#define HAS(feature) ((FEATURES & (feature)) != 0U)

// From a step along the upright frame to a step in the page, for a frame stored `turn` quarter turns clockwise.
vec2 to_page(vec2 upright, int turn) {
    vec2 turned = (turn & 1) != 0 ? vec2(-upright.y, upright.x) : upright;
    return (turn & 2) != 0 ? -turned : turned;
}
