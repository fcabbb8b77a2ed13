set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# Compiles the prelude and `parts` with the given defines, to NAME.inc: SPIR-V words for an array's initialiser.
function(troupe_add_shader name stage parts)
    list(PREPEND parts ${SHADERS}/vulkan.glsl ${SHADER_COMMON})
    add_custom_command(OUTPUT ${generated}/${name}.inc
        COMMAND ${CMAKE_COMMAND} -E cat ${parts} > ${name}.${stage}
        COMMAND ${GLSLANG_PROGRAM} --quiet --target-env vulkan1.1 ${ARGN} -x -o ${name}.inc ${name}.${stage}
        DEPENDS ${parts} WORKING_DIRECTORY ${generated} VERBATIM)
    set(spirv ${spirv} ${generated}/${name}.inc PARENT_SCOPE)
endfunction()

set(spirv "")
troupe_add_shader(plain_frag frag "${SHADER_FRAGMENT}")
troupe_add_shader(rich_frag frag "${SHADER_FRAGMENT}" -DRICH)
troupe_add_shader(indexed_frag frag "${SHADER_FRAGMENT}" -DRICH -DINDEXED)
troupe_add_shader(cut_frag frag "${SHADER_FRAGMENT}" -DRICH -DTRP_CUT)
troupe_add_shader(cut_indexed_frag frag "${SHADER_FRAGMENT}" -DRICH -DTRP_CUT -DINDEXED)
troupe_add_shader(shell_frag frag "${SHADER_FRAGMENT}" -DRICH -DTRP_CUT -DTRP_SHELL -g0)
set(sort ${SHADER_GEOMETRY} ${SHADERS}/sort.comp)
troupe_add_shader(texel_keys comp "${sort}" -DSORTING -DPOSED)
troupe_add_shader(storage_keys comp "${sort}" -DSORTING -DPOSED -DSTORAGE)
troupe_add_shader(texel_sort comp "${sort}" -DSORTING)
troupe_add_shader(storage_sort comp "${sort}" -DSORTING -DSTORAGE)

# vertex_codes.inc defines each mix of defines, and then lists them all in this order.
set(rich_defines -DRICH)
set(cut_defines -DRICH -DTRP_CUT)
set(effect_defines -DRICH -DEFFECT -DTRP_CUT)
set(storage_defines -DSTORAGE)
set(posed_defines -DPOSED)
set(arrays "")
set(codes "")
foreach(varyings plain rich cut effect)
    foreach(streams texel storage)
        foreach(motion still posed)
            set(name ${varyings}_${streams}_${motion}_vert)
            troupe_add_shader(${name} vert "${SHADER_VERTEX}"
                ${${varyings}_defines} ${${streams}_defines} ${${motion}_defines})
            string(APPEND arrays "static const uint32_t ${name}[] = {\n#include \"${name}.inc\"\n};\n")
            string(APPEND codes "{${name}, sizeof ${name}},\n")
        endforeach()
    endforeach()
endforeach()
file(CONFIGURE OUTPUT ${generated}/vertex_codes.inc
    CONTENT "${arrays}static const trp_bytes vertex_codes[] = {\n${codes}};\n")

# What goes in front of an effect's GLSL, whether the library compiles it or a user does.
set(prefix ${PROJECT_BINARY_DIR}/share/troupe/effect.glsl)
set(parts ${SHADERS}/vulkan.glsl ${generated}/effect_defines.glsl ${SHADER_COMMON} ${SHADERS}/sprite.frag
    ${SHADERS}/effect_end.glsl)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/troupe)
file(CONFIGURE OUTPUT ${generated}/effect_defines.glsl CONTENT "#define RICH\n#define EFFECT\n")
add_custom_command(OUTPUT ${prefix} COMMAND ${CMAKE_COMMAND} -E cat ${parts} > ${prefix} DEPENDS ${parts} VERBATIM)
set_property(GLOBAL PROPERTY TROUPE_EFFECT_PREFIX ${prefix})
troupe_embed(${generated}/effect_prefix.h effect_prefix ${prefix})

troupe_add_backend(troupe_vulkan ${spirv} ${generated}/effect_prefix.h)
target_include_directories(troupe_vulkan SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
