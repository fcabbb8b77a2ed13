# troupe_add_effect(TARGET path/NAME.glsl)
#
# Lets the target, which is of the current folder, include "NAME_effect.h". That defines both forms of the effect:
#     static const char NAME_glsl[];        with a closing zero
#     static const uint32_t NAME_spirv[];   one zero word, if troupe was built without Vulkan
function(troupe_add_effect target source)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME_WE)
    get_property(prefix GLOBAL PROPERTY TROUPE_EFFECT_PREFIX)
    if(prefix)
        find_program(GLSLANG_PROGRAM NAMES glslangValidator glslang HINTS "$ENV{VULKAN_SDK}/bin" NO_CACHE REQUIRED)
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_effects")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/effect_header.cmake")
    add_custom_command(OUTPUT "${folder}/${name}_effect.h"
        COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${source}" "-DNAME=${name}" "-DFOLDER=${folder}" "-DPREFIX=${prefix}"
                "-DGLSLANG=${GLSLANG_PROGRAM}" -P "${script}"
        DEPENDS "${source}" "${script}" ${prefix} VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${name}_effect.h")
    target_include_directories(${target} SYSTEM PRIVATE "${folder}")
    if(TARGET troupe_vulkan)
        add_dependencies(${target} troupe_vulkan)
    endif()
endfunction()
