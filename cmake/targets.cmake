# What every target of the project shares.

if(TROUPE_SANITIZE)
    add_compile_options(-fsanitize=${TROUPE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TROUPE_SANITIZE})
    add_compile_definitions(TRP_VALIDATES)
endif()

# Sets the language, the warnings and the output folder of a target.
function(troupe_configure target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual
        -Wwrite-strings -Wvla -Wundef -Wformat=2 -Wno-format-nonliteral -Wno-missing-field-initializers
        $<$<BOOL:${TROUPE_WERROR}>:-Werror>)
    if(MINGW)
        # Its isfinite() converts to float, in a branch that is not taken.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()

# Matches the files that are for another operating system.
if(WIN32)
    set(TROUPE_OTHER_SYSTEM "_posix[a-z_]*\\.c$")
else()
    set(TROUPE_OTHER_SYSTEM "_windows[a-z_]*\\.c$")
endif()

# Adds every C file in the given folders to a target.
function(troupe_add_folders target)
    list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    list(FILTER sources EXCLUDE REGEX ${TROUPE_OTHER_SYSTEM})
    target_sources(${target} PRIVATE ${sources})
endfunction()

# Writes `output`, a header that defines `name` as the bytes of the given files and a closing zero.
function(troupe_embed output name)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${output} "-DINPUTS=${ARGN}"
                -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
        DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM)
endfunction()

# Compiles each NAME.vert and NAME.frag in a folder to NAME_vert.inc or NAME_frag.inc, a list of SPIR-V words that the
# target can include.
function(troupe_add_spirv target folder)
    set(generated ${CMAKE_CURRENT_BINARY_DIR}/${target}_spirv)
    file(MAKE_DIRECTORY ${generated})
    file(GLOB shaders CONFIGURE_DEPENDS ${folder}/*.vert ${folder}/*.frag)
    foreach(shader IN LISTS shaders)
        string(REGEX REPLACE ".*/(.*)\\.(.*)" "${generated}/\\1_\\2.inc" words ${shader})
        add_custom_command(OUTPUT ${words}
            COMMAND ${GLSLANG_PROGRAM} --quiet --target-env vulkan1.1 -x -o ${words} ${shader}
            DEPENDS ${shader} VERBATIM)
        target_sources(${target} PRIVATE ${words})
    endforeach()
    target_include_directories(${target} SYSTEM PUBLIC ${generated})
endfunction()
