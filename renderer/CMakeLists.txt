set(SHADERS ${PROJECT_SOURCE_DIR}/shaders)
set(SHADER_COMMON ${CMAKE_CURRENT_SOURCE_DIR}/gpu_bits.h ${SHADERS}/common.glsl)
set(SHADER_GEOMETRY ${SHADERS}/streams.glsl ${SHADERS}/eases.glsl ${SHADERS}/pose.glsl ${SHADERS}/particle.glsl
    ${SHADERS}/instance.glsl)
set(SHADER_VERTEX ${SHADER_GEOMETRY} ${SHADERS}/shape.glsl ${SHADERS}/cut.vert ${SHADERS}/sprite.vert)
set(SHADER_FRAGMENT ${SHADERS}/sprite.frag ${SHADERS}/coverage.glsl ${SHADERS}/cut.frag ${SHADERS}/effect_end.glsl)

# Makes a part of the library from the current folder and the given generated files.
function(troupe_add_backend target)
    troupe_add_part(troupe ${target})
    troupe_add_folders(${target} .)
    target_sources(${target} PRIVATE ${ARGN})
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()

troupe_add_part(troupe troupe_null)
troupe_add_folders(troupe_null null)
add_subdirectory(cpu)
if(TROUPE_GL)
    add_subdirectory(gl)
endif()
if(TROUPE_VULKAN)
    add_subdirectory(vulkan)
endif()
