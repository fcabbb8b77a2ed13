troupe_add_folders(troupe base image sheet cache scene view frame formats formats/* platform)
target_compile_options(troupe PRIVATE -fno-math-errno)
target_compile_definitions(troupe PRIVATE TRP_VERSION="${PROJECT_VERSION}" TRP_HAS_CURL=$<BOOL:${CURL_FOUND}>)
target_include_directories(troupe SYSTEM PRIVATE
    ${CGLM_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${EGL_INCLUDE_DIR} ${CURL_INCLUDE_DIRS})
target_link_libraries(troupe PRIVATE
    PkgConfig::CJSON PkgConfig::ZSTD EXPAT::EXPAT ZLIB::ZLIB Threads::Threads ${CMAKE_DL_LIBS} m)

add_subdirectory(window)
add_subdirectory(cli)
