// One texel of the actor's own colour round the solid part of the frame.
vec4 effect(vec2 texel) {
    vec4 color = trp_sample(texel);
    float beside = max(max(trp_sample(texel + vec2(1, 0)).a, trp_sample(texel - vec2(1, 0)).a),
                       max(trp_sample(texel + vec2(0, 1)).a, trp_sample(texel - vec2(0, 1)).a));
    return color + trp_actor_parameters * step(0.5, beside) * (1.0 - color.a);
}
