// How OpenGL spells what the sprite shaders need. The backend puts #version, FEATURES, RICH, EFFECT and INDEXED in front.
#define VARYING(place)
#define STREAM(place) uniform usamplerBuffer
#define PAGES uniform sampler2D
#define VERTEX_INDEX gl_VertexID
#define INSTANCE_INDEX gl_InstanceID
#define CONSTANTS uniform uvec4 constants[5];
#define PARAMETERS uniform vec4 trp_parameters[3];
