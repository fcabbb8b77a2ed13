// Effects as SPIR-V: compiling GLSL to it, vetting it before a driver sees it, and linking it.
#ifndef TRP_VK_SPIRV_H
#define TRP_VK_SPIRV_H

#include "base/error.h"
#include "base/memory.h"

/// A module in aligned memory, which the caller frees.
typedef struct trp_spirv {
    uint32_t *words;
    size_t count;
} trp_spirv;

/// Compiles an effect's GLSL after effect.glsl, with libshaderc. Fails as trp_effect_create() says.
trp_result trp_spirv_compile(const trp_allocator *allocator, const char *glsl, trp_spirv *module);

trp_result trp_spirv_copy(const trp_allocator *allocator, trp_bytes bytes, trp_spirv *module);

/// Returns TRP_ERROR_FORMAT unless the module is whole and was compiled after effect.glsl, and _UNSUPPORTED if it needs
/// more than an effect is given. This catches mistakes; it is not a validator.
trp_result trp_spirv_vet(const trp_allocator *allocator, const trp_spirv *module);

/// Makes one module of a vetted effect and cut.frag, whose entry point calls the effect's. They share the inputs and
/// the output that both have.
trp_result trp_spirv_link(const trp_allocator *allocator, const trp_spirv *effect, trp_spirv *linked);

#endif
