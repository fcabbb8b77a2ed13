#version 450
// How Vulkan spells what the sprite shaders need. The build compiles them plain, with RICH, and with EFFECT too.
#define VARYING(place) layout(location = place)
#define STREAM(place) layout(set = 0, binding = place) uniform usamplerBuffer
#define PAGES layout(set = 0, binding = 9) uniform sampler2D
#define VERTEX_INDEX gl_VertexIndex
#define INSTANCE_INDEX gl_InstanceIndex
#define CONSTANTS layout(push_constant) uniform Push { uvec4 constants[5]; };
#define PARAMETERS layout(push_constant) uniform trp_push { layout(offset = 80) vec4 trp_parameters[3]; };
// Every pipeline sets this. Until then it holds "TRP" and the version of what effects are compiled against: no
// optimiser can drop that, and spirv.c checks it.
layout(constant_id = 0) const uint FEATURES = 0x54525001U;
