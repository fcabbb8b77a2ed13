pkg_check_modules(CMOCKA ${TROUPE_TEST_PACKAGE} IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
    message(STATUS "cmocka was not found, so the tests are left out")
    return()
endif()

add_library(test_support STATIC)
troupe_configure(test_support)
troupe_add_folders(test_support support)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/renderer)
target_include_directories(test_support SYSTEM PUBLIC ${STB_INCLUDE_DIR} ${EGL_INCLUDE_DIR} ${VULKAN_INCLUDE_DIR})
target_include_directories(test_support SYSTEM PUBLIC ${TROUPE_cjson_INCLUDE_DIR}/cjson)
target_link_libraries(test_support PUBLIC troupe PkgConfig::CMOCKA troupe::cjson ZLIB::ZLIB Threads::Threads m)
target_compile_definitions(test_support PUBLIC
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin" GLSLANG_PROGRAM="${GLSLANG_PROGRAM}")
include(support/shaderc.cmake)

# With TROUPE_TEST_LEAST_LIMITS=1, a test's devices have only the limits that the specifications promise.
target_link_options(test_support PUBLIC "LINKER:--wrap=trp_gl_open,--undefined=__wrap_trp_gl_open")
add_subdirectory(support/least_vulkan)

# Mesa hands out OpenGL 4.5 when asked for 3.3, which would hide any use of it.
set(TEST_ENVIRONMENT MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)

# The programs named test_threads*, which also run under ThreadSanitizer.
add_custom_target(thread_tests)

# troupe_add_tests(FOLDER [LIBRARIES...])
# Makes a test program of each test_*.c in a folder, labelled with the folder's name. The folder's other C files and its
# shaders are shared by those programs. One with `window` in its name runs on an X server of its own.
function(troupe_add_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    set(shared ${sources})
    list(FILTER sources INCLUDE REGEX "/test_[^/]*$")
    list(FILTER shared EXCLUDE REGEX "/test_[^/]*$")
    set(libraries test_support ${ARGN})
    if(shared)
        add_library(${folder}_support STATIC ${shared})
        troupe_configure(${folder}_support)
        troupe_add_spirv(${folder}_support ${folder})
        target_link_libraries(${folder}_support PUBLIC ${libraries})
        set(libraries ${folder}_support)
    endif()
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        troupe_configure(${name})
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${name} PRIVATE ${libraries})
        if(NOT name MATCHES "window")
            add_test(NAME ${name} COMMAND ${name})
        elseif(XVFB_PROGRAM)
            add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/with_display $<TARGET_FILE:${name}>)
        else()
            continue()
        endif()
        set_tests_properties(${name} PROPERTIES LABELS ${folder} ENVIRONMENT "${TEST_ENVIRONMENT}" TIMEOUT 900)
        if(name MATCHES "^test_threads")
            add_dependencies(thread_tests ${name})
        endif()
    endforeach()
endfunction()

foreach(folder sheets actors playback cache devices formats commands system drawing game stress project)
    troupe_add_tests(${folder})
endforeach()
# Where it is offered, one extension is used on llvmpipe.
add_test(NAME test_random_scenes_with_extensions COMMAND test_random_scenes)
foreach(name test_random_scenes test_vulkan_writes)
    add_test(NAME ${name}_with_least_limits COMMAND ${name})
    set_tests_properties(${name}_with_least_limits PROPERTIES
        ENVIRONMENT "${TEST_ENVIRONMENT};TROUPE_TEST_LEAST_LIMITS=1")
endforeach()

if(OpenGL_FOUND)
    troupe_add_tests(embed_gl OpenGL::OpenGL OpenGL::EGL)
endif()
if(VULKAN_LIBRARY)
    troupe_add_tests(embed_vulkan ${VULKAN_LIBRARY})
endif()

# These run under a window manager, and are driven with real input events.
find_package(X11 ${TROUPE_TEST_PACKAGE})
find_program(XDOTOOL_PROGRAM xdotool ${TROUPE_TEST_PACKAGE})
find_program(OPENBOX_PROGRAM openbox ${TROUPE_TEST_PACKAGE})
if(X11_FOUND AND XVFB_PROGRAM AND XDOTOOL_PROGRAM AND OPENBOX_PROGRAM)
    troupe_add_tests(window troupe::window glfw X11::X11)
else()
    message(STATUS "Xlib, Xvfb, xdotool or openbox was not found, so the window tests are left out")
endif()

add_subdirectory(fuzz)
add_subdirectory(package)
