# Debian 12's shared libshaderc leaves glslang out, and cannot be loaded. Where its static archives are installed, the
# tests link a whole one from them.
if(NOT TARGET test_support)
    return()
endif()
set(archives "")
foreach(name shaderc_combined SPIRV glslang MachineIndependent OSDependent OGLCompiler GenericCodeGen
        SPIRV-Tools-opt SPIRV-Tools)
    unset(archive)
    find_library(archive lib${name}.a NO_CACHE)
    if(archive)
        list(APPEND archives ${archive})
    elseif(name STREQUAL shaderc_combined)
        return()
    endif()
endforeach()

list(POP_FRONT archives shaderc)
set(library ${PROJECT_BINARY_DIR}/tests/libshaderc_shared.so.1)
add_custom_command(OUTPUT ${library}
    COMMAND ${CMAKE_C_COMPILER} -shared -o ${library} -Wl,-soname,libshaderc_shared.so.1 -Wl,-Bsymbolic
            -Wl,--whole-archive ${shaderc} -Wl,--no-whole-archive -Wl,--start-group ${archives} -Wl,--end-group
            -l:libstdc++.so.6 -lm
    DEPENDS ${shaderc} ${archives} VERBATIM)
add_custom_target(test_shaderc DEPENDS ${library})
add_dependencies(test_support test_shaderc)
target_compile_definitions(test_support PRIVATE SHADERC_LIBRARY="${library}")
