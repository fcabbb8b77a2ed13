// The static libshaderc hides its functions. The build renames those that troupe calls, and these export them.
#include <shaderc/shaderc.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EXPORT(result, give, name, parameters, arguments)                                                              \
    __typeof__(shaderc_##name) hidden_##name;                                                                          \
    __attribute__((visibility("default"))) result shaderc_##name parameters {                                          \
        give hidden_##name arguments;                                                                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
EXPORT(shaderc_compiler_t, return, compiler_initialize, (void), ())
EXPORT(void, , compiler_release, (shaderc_compiler_t compiler), (compiler))
EXPORT(shaderc_compilation_result_t, return, compile_into_spv,
       (shaderc_compiler_t compiler, const char *text, size_t size, shaderc_shader_kind kind, const char *file,
        const char *entry, shaderc_compile_options_t options),
       (compiler, text, size, kind, file, entry, options))
EXPORT(shaderc_compilation_status, return, result_get_compilation_status, (shaderc_compilation_result_t of), (of))
EXPORT(const char *, return, result_get_error_message, (shaderc_compilation_result_t of), (of))
EXPORT(const char *, return, result_get_bytes, (shaderc_compilation_result_t of), (of))
EXPORT(size_t, return, result_get_length, (shaderc_compilation_result_t of), (of))
EXPORT(void, , result_release, (shaderc_compilation_result_t of), (of))
