troupe_add_folders(troupe base image sheet cache scene view frame formats formats/* platform embed)
target_compile_options(troupe PRIVATE -fno-math-errno)
target_compile_definitions(troupe PRIVATE TRP_VERSION="${PROJECT_VERSION}" TRP_HAS_CURL=$<BOOL:${CURL_FOUND}>)
target_include_directories(troupe SYSTEM PRIVATE
    ${CGLM_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${EGL_INCLUDE_DIR} ${VULKAN_INCLUDE_DIR} ${CURL_INCLUDE_DIRS})
target_link_libraries(troupe PRIVATE
    PkgConfig::CJSON PkgConfig::ZSTD EXPAT::EXPAT ZLIB::ZLIB Threads::Threads ${CMAKE_DL_LIBS} m)

# Damaged data overflows stb_image's arithmetic, which then only gives wrong pixels.
set_source_files_properties(image/stb_decode.c TARGET_DIRECTORY troupe
    PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift,signed-integer-overflow")

add_subdirectory(window)
add_subdirectory(cli)
