set(system_libraries ZLIB::ZLIB m)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c formats/*/*.c)
list(FILTER sources EXCLUDE REGEX "^(cli|window)/")
list(FILTER sources EXCLUDE REGEX ${TROUPE_OTHER_SYSTEM})
if(NOT WIN32)
    list(APPEND system_libraries Threads::Threads ${CMAKE_DL_LIBS})
endif()

if(TROUPE_FORMATS)
    list(APPEND system_libraries troupe::cjson troupe::zstd EXPAT::EXPAT Iconv::Iconv)
else()
    # Labels, panels and the built-in font read no files, so they stay.
    list(FILTER sources EXCLUDE REGEX "^formats/")
    file(GLOB text CONFIGURE_DEPENDS formats/text/*.c formats/font/font.c formats/font/builtin*.c)
    list(APPEND sources ${text})
endif()
if(TROUPE_HAS_UTF8PROC)
    list(APPEND system_libraries troupe::utf8proc)
endif()
if(NOT CURL_HEADERS)
    list(FILTER sources EXCLUDE REGEX "^image/curl")
endif()
if(NOT TROUPE_GL)
    list(FILTER sources EXCLUDE REGEX "^embed/gl")
endif()
if(NOT TROUPE_EGL)
    list(FILTER sources EXCLUDE REGEX "^platform/egl")
endif()
if(NOT TROUPE_VULKAN)
    list(FILTER sources EXCLUDE REGEX "^embed/vulkan")
endif()

troupe_add_part(troupe troupe_core ${system_libraries})
target_sources(troupe_core PRIVATE ${sources})
target_compile_definitions(troupe_core PRIVATE
    TRP_HAS_CURL=$<BOOL:${CURL_HEADERS}> TRP_HAS_UTF8PROC=$<BOOL:${TROUPE_HAS_UTF8PROC}>)
target_include_directories(troupe_core SYSTEM PRIVATE ${CGLM_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${EGL_INCLUDE_DIR}
    ${VULKAN_INCLUDE_DIR} $<$<BOOL:${CURL_HEADERS}>:${CURL_HEADERS}>)

# Damaged data overflows stb_image's arithmetic, which then only gives wrong pixels.
set_source_files_properties(image/stb_decode.c
    PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift,signed-integer-overflow")

if(TROUPE_WINDOW)
    add_subdirectory(window)
endif()
if(TROUPE_COMMAND)
    add_subdirectory(cli)
endif()
