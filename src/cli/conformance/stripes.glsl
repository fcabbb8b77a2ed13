// Slanted stripes across the screen. One takes the layer's colour, and the next has its channels turned round.
vec4 effect(vec2 texel) {
    vec4 color = trp_sample(texel);
    ivec2 pixel = ivec2(trp_pixel());
    return ((pixel.x + 2 * pixel.y) & 8) == 0 ? color * vec4(trp_parameters[2].rgb, 1.0) : color.gbra;
}
