# Debian 12's shared libshaderc lacks parts of glslang, and cannot be loaded. Where the static archives are installed,
# the tests link a whole one from them.
find_library(shaderc libshaderc_combined.a NO_CACHE)
if(NOT shaderc)
    return()
endif()
set(archives "")
foreach(name SPIRV glslang MachineIndependent OSDependent OGLCompiler GenericCodeGen SPIRV-Tools-opt SPIRV-Tools)
    unset(archive)
    find_library(archive lib${name}.a NO_CACHE)
    if(archive)
        list(APPEND archives ${archive})
    endif()
endforeach()

set(renames compiler_initialize compiler_release compile_into_spv result_get_compilation_status
    result_get_error_message result_get_bytes result_get_length result_release)
list(TRANSFORM renames REPLACE ".+" "--redefine-sym=shaderc_\\0=hidden_\\0")
set(exports ${CMAKE_CURRENT_LIST_DIR}/shaderc/exports.c)
set(library ${CMAKE_CURRENT_BINARY_DIR}/libshaderc_shared.so.1)
add_custom_command(OUTPUT ${library} BYPRODUCTS hidden_shaderc.a
    COMMAND ${CMAKE_OBJCOPY} ${renames} ${shaderc} hidden_shaderc.a
    COMMAND ${CMAKE_C_COMPILER} -shared -fPIC -o ${library} -Wl,-soname,libshaderc_shared.so.1,--exclude-libs,ALL
            ${exports} -Wl,--start-group hidden_shaderc.a ${archives} -Wl,--end-group -l:libstdc++.so.6 -lm
    DEPENDS ${exports} ${shaderc} ${archives} VERBATIM)
add_custom_target(test_shaderc DEPENDS ${library})
add_dependencies(test_support test_shaderc)
target_compile_definitions(test_support PRIVATE SHADERC_LIBRARY="${library}")
