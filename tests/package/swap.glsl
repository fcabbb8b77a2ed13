// Trades red for blue. This line is not ASCII: × ½
vec4 effect(vec2 texel) {
    return trp_sample(texel).bgra;
}
