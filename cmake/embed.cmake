# The script behind troupe_embed().
set(bytes "")
foreach(input IN LISTS INPUTS)
    file(READ ${input} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," hex "${hex}")
    string(APPEND bytes "${hex}\n")
endforeach()
file(WRITE ${OUTPUT} "static const unsigned char ${NAME}[] = {\n${bytes}0};\n")
