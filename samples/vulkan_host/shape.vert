#version 450
// A box, in fractions of the window, that shades from one colour at its top to another at its bottom.
layout(push_constant) uniform Shape { vec4 box, top, bottom; };
layout(location = 0) out vec3 shade;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4((box.xy + box.zw * corner) * 2.0 - 1.0, 0.0, 1.0);
    shade = mix(top.rgb, bottom.rgb, corner.y);
}
