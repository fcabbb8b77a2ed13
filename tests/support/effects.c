#include "support/effects.h"

#include "base/os.h"
#include "support/check.h"
#include "support/files.h"

trp_bytes compile_effect(const char *glsl) {
    write_text("mine.glsl", glsl);
    const command_run run = run_command(
        "cat '%s/../share/troupe/effect.glsl' mine.glsl | '%s' --stdin -S frag -V --target-env vulkan1.1 -o mine.spv",
        PROGRAM_FOLDER, GLSLANG_PROGRAM);
    if (run.status != 0) {
        fail_msg("the effect does not compile: %s%s", run.out, run.err);
    }
    return read_bytes(scratch_path("mine.spv"));
}

void need_glsl_compiler(void) {
#ifdef SHADERC_LIBRARY
    // The library then finds it by its name.
    if (trp_os_open_library(SHADERC_LIBRARY) == NULL) {
        fail_msg("%s", trp_error_message());
    }
#endif
}
