#version 450
// How Vulkan spells what the sprite shaders need. The build compiles them plain, with RICH, and with TRP_CUT too; the
// vertex shader also with EFFECT, STORAGE and POSED, and the fragment shader with INDEXED, or with TRP_SHELL for an
// effect to be linked to. The sort has SORTING.
#ifdef INDEXED
#extension GL_EXT_nonuniform_qualifier : require
layout(constant_id = 1) const int trp_page_slots = 16;
#define PAGES layout(set = 0, binding = 9) uniform sampler2D trp_pages[trp_page_slots];
#define INDEXED_PAGE(slot) trp_pages[nonuniformEXT(slot)]
#else
#define PAGES layout(set = 0, binding = 9) uniform sampler2D trp_pages[16];
#endif
#ifdef STORAGE
#define STREAM(place, type, name) layout(set = 0, binding = place, std430) readonly buffer name##_block { type name[]; };
#define READ(stream, index) stream[index]
#else
#define STREAM(place, type, name) layout(set = 0, binding = place) uniform usamplerBuffer name;
#define READ(stream, index) texelFetch(stream, index)
#endif
#define VARYING(place) layout(location = place)
#define VERTEX_INDEX gl_VertexIndex
#define INSTANCE_INDEX gl_InstanceIndex
#ifdef SORTING
#define CONSTANTS layout(push_constant) uniform Push { uvec4 constants[5]; vec4 scissor; uint pass, draw_at; };
#else
#define CONSTANTS layout(push_constant) uniform Push { uvec4 constants[5]; };
#endif
#define PARAMETERS layout(push_constant) uniform trp_push { layout(offset = 80) vec4 trp_parameters[3]; };
// Every pipeline sets this. Until then it holds "TRP" and the version of what effects are compiled against: no
// optimiser can drop that, and spirv.c checks it.
layout(constant_id = 0) const uint FEATURES = 0x54525002U;
