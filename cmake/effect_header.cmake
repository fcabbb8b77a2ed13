# The script behind troupe_add_effect().
set(words 0)
if(PREFIX)
    file(READ "${PREFIX}" prefix)
    file(READ "${SOURCE}" source)
    file(WRITE "${FOLDER}/${NAME}.frag" "${prefix}\n#line 1\n${source}\n")
    execute_process(COMMAND "${GLSLANG}" --quiet --target-env vulkan1.1 -x -o "${NAME}.inc" "${NAME}.frag"
        WORKING_DIRECTORY "${FOLDER}" RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(failed)
        string(REPLACE "ERROR: ${NAME}.frag:" "${SOURCE}:" log "${log}")
        message("${log}")
        message(FATAL_ERROR "${SOURCE} does not compile")
    endif()
    file(READ "${FOLDER}/${NAME}.inc" words)
endif()

file(READ "${SOURCE}" hex HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," letters "${hex}")
string(MAKE_C_IDENTIFIER "${NAME}" identifier)
file(WRITE "${FOLDER}/${NAME}_effect.h" "#pragma once\n#include <stdint.h>\n"
    "static const char ${identifier}_glsl[] = {${letters}0};\n"
    "static const uint32_t ${identifier}_spirv[] = {\n${words}\n};\n")
