set(SHADERS ${PROJECT_SOURCE_DIR}/shaders)
set(SHADER_COMMON ${CMAKE_CURRENT_SOURCE_DIR}/gpu_bits.h ${SHADERS}/common.glsl)

# Makes an object library of the current folder, with its generated files, and puts it into the library.
function(troupe_add_backend target)
    add_library(${target} OBJECT ${ARGN})
    troupe_configure(${target})
    troupe_add_folders(${target} .)
    target_include_directories(${target} PRIVATE
        ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/renderer)
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
    target_sources(troupe PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

troupe_add_folders(troupe null)
add_subdirectory(gl)
add_subdirectory(vulkan)
