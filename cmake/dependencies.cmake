# System packages. `./dev` installs them on Debian and Ubuntu.
# NO_CACHE keeps these common names out of a parent project's cache. Each can still be given with -D.
include(${CMAKE_CURRENT_LIST_DIR}/import.cmake)

if(NOT WIN32)
    find_package(Threads REQUIRED)
endif()
find_package(ZLIB REQUIRED)
find_path(CGLM_INCLUDE_DIR cglm/cglm.h NO_CACHE REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb NO_CACHE REQUIRED)

if(TROUPE_GL)
    find_program(GLAD_PROGRAM glad NO_CACHE REQUIRED)
endif()
# OpenGL without a window needs EGL, which Windows and macOS lack.
if(TROUPE_GL AND NOT WIN32 AND NOT APPLE)
    find_path(EGL_INCLUDE_DIR EGL/egl.h NO_CACHE REQUIRED)
    set(TROUPE_EGL ON)
endif()

if(TROUPE_VULKAN)
    find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h HINTS $ENV{VULKAN_SDK}/include NO_CACHE REQUIRED)
    find_program(GLSLANG_PROGRAM NAMES glslangValidator glslang HINTS $ENV{VULKAN_SDK}/bin NO_CACHE REQUIRED)
endif()

# A parent project's own GLFW comes first: two copies in one program would not know of each other's windows.
if(TROUPE_WINDOW AND NOT TARGET glfw)
    find_package(glfw3 3.3 REQUIRED)
endif()

if(TROUPE_FORMATS)
    find_package(EXPAT REQUIRED)
    find_package(Iconv REQUIRED)
    troupe_import(cjson cjson/cJSON.h)
    troupe_import(zstd zstd.h)
    if(NOT TARGET troupe::cjson OR NOT TARGET troupe::zstd)
        message(FATAL_ERROR "The file formats need cJSON and zstd. Install both, or set TROUPE_FORMATS=OFF.")
    endif()
endif()

if(TROUPE_FORMATS AND TROUPE_UTF8PROC)
    troupe_import(utf8proc utf8proc.h)
    if(TARGET troupe::utf8proc)
        set(TROUPE_HAS_UTF8PROC ON)
    else()
        message(WARNING "utf8proc was not found, so a path in a file can differ from its file's only in the case of A "
                        "to Z. Install it, or set TROUPE_UTF8PROC=OFF.")
    endif()
endif()

if(TROUPE_FORMATS AND TROUPE_TEXT)
    troupe_import(freetype ft2build.h freetype2)
    troupe_import(harfbuzz hb.h harfbuzz)
    troupe_import(fribidi fribidi.h fribidi)
    troupe_import(unibreak linebreak.h)
    if(TARGET troupe::freetype AND TARGET troupe::harfbuzz AND TARGET troupe::fribidi AND TARGET troupe::unibreak
       AND TROUPE_HAS_UTF8PROC)
        set(TROUPE_HAS_TEXT ON)
    else()
        message(WARNING "FreeType, HarfBuzz, FriBidi, libunibreak or utf8proc is missing, so TrueType fonts are refused "
                        "and lines break only at spaces. Install all five, or set TROUPE_TEXT=OFF.")
    endif()
endif()

if(TROUPE_LIBDEFLATE)
    troupe_import(deflate libdeflate.h)
    if(TARGET troupe::deflate)
        set(TROUPE_HAS_LIBDEFLATE ON)
    else()
        message(WARNING "libdeflate was not found, so writing PNG is slower. Install it, or set TROUPE_LIBDEFLATE=OFF.")
    endif()
endif()

if(TROUPE_WEBP)
    troupe_import(webp webp/decode.h)
    troupe_import(webpdemux webp/demux.h)
    if(TARGET troupe::webp AND TARGET troupe::webpdemux)
        set(TROUPE_HAS_WEBP ON)
    else()
        message(WARNING "libwebp or its libwebpdemux was not found, so WebP images are refused. Install both, or set "
                        "TROUPE_WEBP=OFF.")
    endif()
endif()

# libcurl is loaded at run time, so only its headers are needed here.
if(TROUPE_CURL)
    find_path(CURL_HEADERS curl/urlapi.h NO_CACHE)
endif()

# For packages that only tests and benchmarks need: a plain build goes on without them.
if(TROUPE_WERROR)
    set(TROUPE_TEST_PACKAGE REQUIRED)
endif()
if(TROUPE_TESTS)
    find_package(PkgConfig REQUIRED)
    find_library(VULKAN_LIBRARY NAMES vulkan vulkan-1 ${TROUPE_TEST_PACKAGE})
    find_package(OpenGL ${TROUPE_TEST_PACKAGE} COMPONENTS OpenGL EGL)
endif()
if(TROUPE_TESTS AND TROUPE_FULL_TESTS)
    pkg_check_modules(SDL2 ${TROUPE_TEST_PACKAGE} IMPORTED_TARGET sdl2>=2.0.20)
    pkg_check_modules(PIXMAN ${TROUPE_TEST_PACKAGE} IMPORTED_TARGET pixman-1)
else()
    # An earlier search may be in the cache.
    set(SDL2_FOUND OFF)
    set(PIXMAN_FOUND OFF)
endif()
