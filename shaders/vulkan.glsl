#version 450
// How Vulkan spells what the sprite shaders need. The build compiles them with and without RICH.
#define VARYING(place) layout(location = place)
#define STREAM(place) layout(set = 0, binding = place) uniform usamplerBuffer
#define PAGES layout(set = 0, binding = 9) uniform sampler2D
#define VERTEX_INDEX gl_VertexIndex
#define INSTANCE_INDEX gl_InstanceIndex
#define CONSTANTS layout(push_constant) uniform Push { uvec4 constants[5]; };
#define PARAMETERS layout(push_constant) uniform trp_push { layout(offset = 80) vec4 trp_parameters[3]; };
layout(constant_id = 0) const uint FEATURES = 0U;
