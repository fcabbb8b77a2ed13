// Slanted stripes across the screen. One takes the layer's colour, and the next has its channels turned round. The
// actor's parameters dim both. Alpha is squared, so that it shows if an edge or a mask is applied too early.
vec4 effect(vec2 texel) {
    vec4 color = trp_sample(texel);
    vec4 kept = 1.0 - trp_actor_parameters;
    ivec2 pixel = ivec2(trp_pixel());
    return ((pixel.x + 2 * pixel.y) & 8) == 0 ? color * vec4(trp_parameters[2].rgb * kept.rgb, 1.0)
                                              : color.gbra * (color.a * kept.a);
}
