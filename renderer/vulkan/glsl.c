// Compiling effects with libshaderc. It is loaded on first use, so that no program needs it to build or to start.
#include "spirv.h"

#include "base/os.h"
#include "effect_prefix.h"
#include "functions.h"
#include <string.h>

// Debian gives it the last of these names.
#define LINUX_NAMES "libshaderc_shared.so.1", "libshaderc_shared.so", "libshaderc.so.1"
#define MACOS_NAMES                                                                                                    \
    "libshaderc_shared.1.dylib", "/usr/local/lib/libshaderc_shared.1.dylib",                                           \
        "/opt/homebrew/lib/libshaderc_shared.1.dylib"
static const char *const library_names[] = {TRP_OS_CHOOSE(LINUX_NAMES, MACOS_NAMES, "shaderc_shared.dll"), NULL};

enum { FRAGMENT_SHADER = 1, COMPILED = 0 };

typedef struct shaderc_compiler compiler;
typedef struct shaderc_compilation_result outcome;
typedef struct shaderc_compile_options options;

typedef struct shaderc_functions {
    compiler *(*compiler_initialize)(void);
    void (*compiler_release)(compiler *);
    outcome *(*compile_into_spv)(compiler *, const char *source, size_t size, int kind, const char *file,
                                 const char *entry, options *);
    int (*result_get_compilation_status)(outcome *);
    const char *(*result_get_error_message)(outcome *);
    const char *(*result_get_bytes)(outcome *);
    size_t (*result_get_length)(outcome *);
    void (*result_release)(outcome *);
} shaderc_functions;

static trp_result load_shaderc(shaderc_functions *shaderc) {
    void *library = trp_vk_open_first(library_names);
#define FIND(name) trp_os_load_function(library, "shaderc_" #name, &shaderc->name)
    if (library != NULL && FIND(compiler_initialize) && FIND(compiler_release) && FIND(compile_into_spv) &&
        FIND(result_get_compilation_status) && FIND(result_get_error_message) && FIND(result_get_bytes) &&
        FIND(result_get_length) && FIND(result_release)) {
        return TRP_OK;
    }
    return TRP_FAIL(TRP_ERROR_UNSUPPORTED,
                    "Vulkan needs libshaderc to compile GLSL (%s). Install it, or give `spirv` from: cat effect.glsl "
                    "mine.glsl | glslangValidator --stdin -S frag -V --target-env vulkan1.1 -o mine.spv",
                    library == NULL ? trp_error_message() : "this one lacks a function");
}

static trp_result take_outcome(const trp_allocator *allocator, const shaderc_functions *shaderc, outcome *compiled,
                               trp_spirv *module) {
    if (shaderc->result_get_compilation_status(compiled) == COMPILED) {
        return trp_spirv_copy(
            allocator, (trp_bytes){shaderc->result_get_bytes(compiled), shaderc->result_get_length(compiled)}, module);
    }
    const char *message = shaderc->result_get_error_message(compiled);
    size_t length = strlen(message);
    length -= length > 0 && message[length - 1] == '\n';
    return TRP_FAIL(TRP_ERROR_FORMAT, "%.*s", (int)TRP_MIN(length, TRP_MESSAGE_SIZE), message);
}

static trp_result compile(const trp_allocator *allocator, const shaderc_functions *shaderc, const char *source,
                          trp_spirv *module) {
    compiler *started = shaderc->compiler_initialize();
    if (started == NULL) {
        return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "libshaderc is out of memory");
    }
    // Its messages start with the file's name and a line, which the prefix has made the effect's own.
    outcome *compiled =
        shaderc->compile_into_spv(started, source, strlen(source), FRAGMENT_SHADER, "glsl", "main", NULL);
    const trp_result result = compiled != NULL ? take_outcome(allocator, shaderc, compiled, module)
                                               : TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "libshaderc is out of memory");
    shaderc->result_release(compiled);
    shaderc->compiler_release(started);
    return result;
}

trp_result trp_spirv_compile(const trp_allocator *allocator, const char *glsl, trp_spirv *module) {
    shaderc_functions shaderc;
    TRP_TRY(load_shaderc(&shaderc));
    const size_t prefix_bytes = sizeof effect_prefix - 1;
    const size_t glsl_bytes = strlen(glsl) + 1;
    char *source = trp_allocate(allocator, prefix_bytes + glsl_bytes, 1);
    if (source == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    memcpy(source, effect_prefix, prefix_bytes);
    memcpy(source + prefix_bytes, glsl, glsl_bytes);
    const trp_result result = compile(allocator, &shaderc, source, module);
    trp_free(allocator, source);
    return result;
}
