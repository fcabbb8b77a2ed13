pkg_check_modules(CMOCKA ${TROUPE_TEST_PACKAGE} IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
    message(STATUS "cmocka was not found, so the tests are left out")
    return()
endif()

add_library(test_support STATIC)
troupe_configure(test_support)
troupe_add_folders(test_support support)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/renderer)
target_include_directories(test_support SYSTEM PUBLIC ${STB_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC troupe PkgConfig::CMOCKA PkgConfig::CJSON ZLIB::ZLIB Threads::Threads m)
target_compile_definitions(test_support PUBLIC
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin")

# Mesa hands out OpenGL 4.5 when asked for 3.3, which would hide any use of it.
set(TEST_ENVIRONMENT MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)

# The programs named test_threads*, which also run under ThreadSanitizer.
add_custom_target(thread_tests)

# Makes a test program of each test_*.c in a folder, labelled with the folder's name. Further arguments go in front
# of the program on its command line.
function(troupe_add_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/test_*.c)
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        troupe_configure(${name})
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${name} PRIVATE test_support)
        add_test(NAME ${name} COMMAND ${ARGN} $<TARGET_FILE:${name}>)
        set_tests_properties(${name} PROPERTIES LABELS ${folder} ENVIRONMENT "${TEST_ENVIRONMENT}" TIMEOUT 900)
        if(name MATCHES "^test_threads")
            add_dependencies(thread_tests ${name})
        endif()
    endforeach()
endfunction()

foreach(folder sheets actors playback cache devices formats commands)
    troupe_add_tests(${folder})
endforeach()
# Where it is offered, one extension is used on llvmpipe.
add_test(NAME test_random_scenes_with_extensions COMMAND test_random_scenes)

add_subdirectory(window)
add_subdirectory(fuzz)
