// effect_v1.spv is this, compiled after version 1 of effect.glsl and put through `spirv-opt -O --strip-debug`.
// Users keep such files, so it is never compiled again. It reads all that an effect can.
vec4 effect(vec2 texel) {
    vec4 own = trp_sample(texel);
    return vec4(own.b, (trp_frame_size().x * 10.0 + floor(trp_pixel().x)) / 255.0, trp_parameters[0].x * trp_parameters[2].w, 1.0);
}
