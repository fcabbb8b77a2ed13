// The static libshaderc hides its functions. The build renames those that troupe calls, and these export them.
#include <shaderc/shaderc.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EXPORT(type, give, name, parameters, arguments)                                                                \
    __typeof__(shaderc_##name) hidden_##name;                                                                          \
    __attribute__((visibility("default"))) type shaderc_##name parameters {                                            \
        give hidden_##name arguments;                                                                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
EXPORT(shaderc_compiler_t, return, compiler_initialize, (void), ())
EXPORT(void, , compiler_release, (shaderc_compiler_t compiler), (compiler))
EXPORT(shaderc_compilation_result_t, return, compile_into_spv,
       (shaderc_compiler_t compiler, const char *source_text, size_t size, shaderc_shader_kind kind,
        const char *file_name, const char *entry_point_name, shaderc_compile_options_t options),
       (compiler, source_text, size, kind, file_name, entry_point_name, options))
EXPORT(shaderc_compilation_status, return, result_get_compilation_status, (shaderc_compilation_result_t result), (result))
EXPORT(const char *, return, result_get_error_message, (shaderc_compilation_result_t result), (result))
EXPORT(const char *, return, result_get_bytes, (shaderc_compilation_result_t result), (result))
EXPORT(size_t, return, result_get_length, (shaderc_compilation_result_t result), (result))
EXPORT(void, , result_release, (shaderc_compilation_result_t result), (result))
