// Compiling effects for Vulkan.
#ifndef SUPPORT_EFFECTS_H
#define SUPPORT_EFFECTS_H

#include <troupe/troupe.h>

/// SPIR-V for an effect, from the command that the docs give. It lives until the program ends.
trp_bytes compile_effect(const char *glsl);

/// Loads the tests' own libshaderc, where the build made one, so that Vulkan can compile an effect's GLSL.
void need_glsl_compiler(void);

#endif
