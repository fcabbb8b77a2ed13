set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# Compiles one stage with the given defines, to a list of SPIR-V words for an array's initialiser.
function(troupe_add_sprite_shader variant stage)
    set(stem sprite_${variant}_${stage})
    set(parts ${SHADERS}/vulkan.glsl ${SHADER_COMMON} ${SHADERS}/sprite.${stage})
    add_custom_command(OUTPUT ${generated}/${stem}.inc
        COMMAND ${CMAKE_COMMAND} -E cat ${parts} > ${stem}.${stage}
        COMMAND ${GLSLANG_PROGRAM} --quiet --target-env vulkan1.1 ${ARGN} -x -o ${stem}.inc ${stem}.${stage}
        DEPENDS ${parts} WORKING_DIRECTORY ${generated} VERBATIM)
    set(spirv ${spirv} ${generated}/${stem}.inc PARENT_SCOPE)
endfunction()

set(spirv "")
foreach(stage vert frag)
    troupe_add_sprite_shader(plain ${stage})
    troupe_add_sprite_shader(rich ${stage} -DRICH)
endforeach()
troupe_add_sprite_shader(effect vert -DRICH -DEFFECT)
troupe_add_sprite_shader(plain_storage vert -DSTORAGE)
troupe_add_sprite_shader(rich_storage vert -DSTORAGE -DRICH)
troupe_add_sprite_shader(effect_storage vert -DSTORAGE -DRICH -DEFFECT)
troupe_add_sprite_shader(indexed frag -DRICH -DINDEXED)

# What goes in front of an effect's GLSL, whether the library compiles it or a user does.
set(prefix ${PROJECT_BINARY_DIR}/share/troupe/effect.glsl)
set(parts ${SHADERS}/vulkan.glsl ${generated}/effect_defines.glsl ${SHADER_COMMON} ${SHADERS}/sprite.frag)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/troupe)
file(CONFIGURE OUTPUT ${generated}/effect_defines.glsl CONTENT "#define RICH\n#define EFFECT\n")
add_custom_command(OUTPUT ${prefix} COMMAND ${CMAKE_COMMAND} -E cat ${parts} > ${prefix} DEPENDS ${parts} VERBATIM)
set_property(GLOBAL PROPERTY TROUPE_EFFECT_PREFIX ${prefix})
troupe_embed(${generated}/effect_prefix.h effect_prefix ${prefix})

troupe_add_backend(troupe_vulkan ${spirv} ${generated}/effect_prefix.h)
target_include_directories(troupe_vulkan SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
