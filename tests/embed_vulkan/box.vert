#version 450
// One triangle that covers the viewport, half way into the depth range.
layout(push_constant) uniform Push { vec4 color; };
layout(location = 0) out vec4 v_color;

void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0.5, 1.0);
    v_color = color;
}
