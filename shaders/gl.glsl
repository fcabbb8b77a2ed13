// How OpenGL spells what the sprite shaders need. The backend puts #version, FEATURES, RICH, EFFECT, POSED, TRP_CUT,
// INDEXED and PRECISE in front.
#ifndef PRECISE
#define precise
#endif
#define VARYING(place)
#define STREAM(place, type, name) uniform usamplerBuffer name;
#define READ(stream, index) texelFetch(stream, index)
#define PAGES uniform sampler2D trp_pages[16];
#ifdef INDEXED
#define INDEXED_PAGE(slot) trp_pages[slot]
#endif
#define VERTEX_INDEX gl_VertexID
#define INSTANCE_INDEX gl_InstanceID
#define CONSTANTS uniform uvec4 constants[5];
#define PARAMETERS uniform vec4 trp_parameters[3];
