// Effects: a fragment shader of the host's, for the sprites of a layer. docs/effects.md says how to write one.
#ifndef TRP_EFFECT_H
#define TRP_EFFECT_H

#include "renderer.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An effect of one renderer. Zero is null.
typedef struct trp_effect {
    uint64_t id;
} trp_effect;

enum {
    TRP_EFFECT_PARAMETERS = 12, ///< Numbers that a layer passes to its effect.
    TRP_ACTOR_PARAMETERS = 4,   ///< Numbers that an actor passes to its layer's effect.
    TRP_MAX_EFFECT_MARGIN = 64,
};

/// Give `glsl`, `spirv` or both.
typedef struct trp_effect_desc {
    /// GLSL 3.30 that defines `vec4 effect(vec2 texel)`. Vulkan compiles it with libshaderc, if that is installed.
    const char *glsl;
    trp_bytes spirv;  ///< The same, compiled ahead of time. Vulkan prefers it, and OpenGL ignores it.
    int32_t margin;   ///< Frame pixels by which it may draw outside a frame's visible part, on each side.
    const char *name; ///< Messages start with it. Default "effect".
} trp_effect_desc;

/// Compiles an effect, blocking. The renderer owns it. Returns TRP_ERROR_FORMAT, with the compiler's message, if it
/// does not compile, _UNSUPPORTED if the device can use neither form, and _LIMIT past TRP_MAX_EFFECT_MARGIN.
/// TRP_BACKEND_CPU can use neither. A renderer that took it under TRP_BACKEND_AUTO moves to a Vulkan or OpenGL driver,
/// with all that it holds, unless the call fails.
TRP_API trp_result trp_effect_create(trp_renderer *renderer, const trp_effect_desc *desc, trp_effect *effect);

/// Destroys the effect, and takes it off the layers that have it. Returns TRP_ERROR_DISPOSED if it is already gone.
TRP_API trp_result trp_effect_destroy(trp_renderer *renderer, trp_effect effect);

#ifdef __cplusplus
}
#endif
#endif
