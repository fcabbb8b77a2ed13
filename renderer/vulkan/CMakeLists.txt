set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# Each shader becomes a list of SPIR-V words, to be included in an array's initialiser.
set(spirv "")
foreach(stage vert frag)
    set(parts ${SHADERS}/vulkan.glsl ${SHADER_COMMON} ${SHADERS}/sprite.${stage})
    foreach(variant PLAIN RICH)
        string(TOLOWER sprite_${variant}_${stage} stem)
        add_custom_command(OUTPUT ${generated}/${stem}.inc
            COMMAND ${CMAKE_COMMAND} -E cat ${parts} > ${stem}.${stage}
            COMMAND ${GLSLANG_PROGRAM} --quiet --target-env vulkan1.1 -D${variant} -x -o ${stem}.inc ${stem}.${stage}
            DEPENDS ${parts} WORKING_DIRECTORY ${generated} VERBATIM)
        list(APPEND spirv ${generated}/${stem}.inc)
    endforeach()
endforeach()

troupe_add_backend(troupe_vulkan ${spirv})
target_include_directories(troupe_vulkan SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})

if(TROUPE_SANITIZE MATCHES "address|leak")
    target_sources(troupe INTERFACE
        $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${PROJECT_SOURCE_DIR}/cmake/leak_checks.c>)
endif()
