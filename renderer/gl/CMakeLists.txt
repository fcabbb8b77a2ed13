set(GENERATED ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(extensions GL_KHR_debug GL_ARB_robustness GL_ARB_gpu_shader5 GL_ARB_clip_control GL_ARB_viewport_array
    GL_ARB_draw_buffers_blend GL_ARB_transform_feedback2 GL_ARB_query_buffer_object
    GL_ARB_get_program_binary GL_KHR_parallel_shader_compile GL_ARB_parallel_shader_compile)
list(JOIN extensions , extensions)
add_custom_command(OUTPUT ${GENERATED}/include/glad/gl.h ${GENERATED}/src/gl.c
    COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:compatibility=3.3 --extensions ${extensions}
            --out-path ${GENERATED} c --mx
    VERBATIM)
troupe_embed(${GENERATED}/vertex_source.h vertex_source ${SHADERS}/gl.glsl ${SHADER_COMMON} ${SHADER_VERTEX})
troupe_embed(${GENERATED}/fragment_source.h fragment_source ${SHADERS}/gl.glsl ${SHADER_COMMON} ${SHADER_FRAGMENT})

troupe_add_backend(troupe_gl ${GENERATED}/src/gl.c ${GENERATED}/vertex_source.h ${GENERATED}/fragment_source.h)
target_include_directories(troupe_gl SYSTEM PRIVATE ${GENERATED}/include)
set_source_files_properties(${GENERATED}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

# A host may bring a glad of its own.
target_compile_definitions(troupe_gl PRIVATE
    gladLoadGLContext=trp_glad_load gladLoadGLContextUserPtr=trp_glad_load_with)
