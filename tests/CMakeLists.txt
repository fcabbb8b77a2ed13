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
target_link_libraries(test_support PUBLIC troupe_conformance PkgConfig::CMOCKA troupe::cjson ZLIB::ZLIB Threads::Threads m)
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
# Makes a test program of each test_*.c in a folder, labelled with the folder's name and `tier`. The folder's other C
# files and its shaders are shared by those programs. One with `window` in its name runs on an X server of its own,
# and any other under the command in `launcher`, if that is set.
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
            add_test(NAME ${name} COMMAND ${launcher} $<TARGET_FILE:${name}>)
        else()
            add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/with_display $<TARGET_FILE:${name}>)
        endif()
        set_tests_properties(${name} PROPERTIES LABELS "${folder};${tier}" ENVIRONMENT "${TEST_ENVIRONMENT}" TIMEOUT 900)
        if(name MATCHES "^test_threads")
            add_dependencies(thread_tests ${name})
        endif()
    endforeach()
endfunction()

set(tier quick)
foreach(folder sheets actors playback motion tiles cache devices cpu_backend formats text commands system drawing game stress project)
    troupe_add_tests(${folder})
endforeach()
target_link_libraries(test_bench_statistics PRIVATE troupe_profiling)
target_link_options(test_threads_cpu PRIVATE LINKER:--wrap=pthread_create)
# It runs the command, and tests/mutations.py builds only the programs that it runs itself.
add_dependencies(test_image_network troupe_cli)
if(OpenGL_FOUND)
    troupe_add_tests(embed_gl OpenGL::OpenGL OpenGL::EGL)
endif()
if(VULKAN_LIBRARY)
    troupe_add_tests(embed_vulkan ${VULKAN_LIBRARY})
endif()
add_subdirectory(fuzz)

if(NOT TROUPE_FULL_TESTS)
    return()
endif()
set(tier full)

# Where it is offered, one extension is used on llvmpipe.
add_test(NAME test_random_scenes_with_extensions COMMAND test_random_scenes)
set_tests_properties(test_random_scenes_with_extensions PROPERTIES LABELS ${tier})
foreach(name test_random_scenes test_random_shapes test_picking test_profile test_gl_traffic test_vulkan_writes test_device_ordering)
    add_test(NAME ${name}_with_least_limits COMMAND ${name})
    set_tests_properties(${name}_with_least_limits PROPERTIES
        LABELS ${tier} ENVIRONMENT "${TEST_ENVIRONMENT};TROUPE_TEST_LEAST_LIMITS=1")
endforeach()

# A second Vulkan driver, with 4 sub-pixel bits and texel buffers of 65,536.
find_file(SWIFTSHADER_ICD vk_swiftshader_icd.json PATHS /usr/lib/chromium ${TROUPE_TEST_PACKAGE})
if(SWIFTSHADER_ICD)
    set(on_swiftshader ${TEST_ENVIRONMENT} VK_ICD_FILENAMES=${SWIFTSHADER_ICD})
    foreach(name random_scenes random_shapes random_edits actor_color actor_geometry ties views targets effects device_recovery
            cache_mipmaps page_slots profile profiler device_ordering)
        add_test(NAME test_${name}_on_swiftshader COMMAND test_${name})
        set_tests_properties(test_${name}_on_swiftshader PROPERTIES LABELS ${tier} ENVIRONMENT "${on_swiftshader}")
    endforeach()
    add_test(NAME army_is_one_call_on_swiftshader
        COMMAND troupe_cli bench army --backend vulkan --occlusion off --warmup 0 --frames 1 --rounds 1 --times-only --json)
    set_tests_properties(army_is_one_call_on_swiftshader PROPERTIES LABELS ${tier} ENVIRONMENT "${on_swiftshader}"
        PASS_REGULAR_EXPRESSION "SwiftShader.*\"draw_calls\":[ \t]*1,")
endif()

find_program(MINGW_PROGRAM x86_64-w64-mingw32-gcc ${TROUPE_TEST_PACKAGE})
find_program(ARM64_PROGRAM aarch64-linux-gnu-gcc ${TROUPE_TEST_PACKAGE})
find_program(QEMU_PROGRAM qemu-aarch64 ${TROUPE_TEST_PACKAGE})
if(MINGW_PROGRAM AND ARM64_PROGRAM AND QEMU_PROGRAM)
    add_executable(picture_digests cross/digests.c)
    troupe_configure(picture_digests)
    target_link_libraries(picture_digests PRIVATE cpu_backend_support)
    foreach(system windows arm64)
        add_test(NAME builds_for_${system} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cross/run
            ${system} ${CMAKE_CURRENT_BINARY_DIR}/cross/${system} $<TARGET_FILE:picture_digests>)
        set_tests_properties(builds_for_${system} PROPERTIES LABELS "cross;${tier}" TIMEOUT 900)
    endforeach()
endif()

# troupe_add_tests_with(FOLDER NEEDS PROGRAMS... [FOUND VARIABLES...] [LIBRARIES LIBRARIES...])
# troupe_add_tests(), if those programs are installed and those variables are true.
function(troupe_add_tests_with folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "NEEDS;FOUND;LIBRARIES")
    foreach(program IN LISTS arg_NEEDS)
        find_program(${program}_PROGRAM ${program} ${TROUPE_TEST_PACKAGE})
        list(APPEND arg_FOUND ${program}_PROGRAM)
    endforeach()
    foreach(variable IN LISTS arg_FOUND)
        if(NOT ${variable})
            message(STATUS "${variable} is not set, so tests/${folder} is left out")
            return()
        endif()
    endforeach()
    troupe_add_tests(${folder} ${arg_LIBRARIES})
endfunction()

find_package(X11 ${TROUPE_TEST_PACKAGE})
troupe_add_tests_with(window NEEDS Xvfb xdotool openbox FOUND X11_FOUND SDL2_FOUND OpenGL_FOUND
    LIBRARIES troupe::window glfw X11::X11)
if(TARGET test_window_contexts)
    add_test(NAME test_window_effect_without_vulkan
        COMMAND ${PROJECT_SOURCE_DIR}/tests/with_display $<TARGET_FILE:test_window_drawing> an_effect_under_auto*)
    set_tests_properties(test_window_effect_without_vulkan PROPERTIES
        LABELS "window;${tier}" ENVIRONMENT "${TEST_ENVIRONMENT};VK_ICD_FILENAMES=/dev/null")
    target_link_libraries(test_window_contexts PRIVATE PkgConfig::SDL2 OpenGL::OpenGL OpenGL::GLX OpenGL::EGL)
    add_dependencies(test_window_contexts troupe_cli)
endif()
troupe_add_tests_with(desktop NEEDS Xvfb xdotool ffmpeg parallel FOUND X11_FOUND SDL2_FOUND OpenGL_FOUND VULKAN_LIBRARY)
troupe_add_tests_with(external NEEDS tmxrasterizer ffmpeg parallel clang hb-view chromium FOUND SDL2_FOUND PIXMAN_FOUND)
add_subdirectory(package)

# Its tests load a GLFW that speaks Wayland, in place of the one that they are linked with.
set(wayland_glfw ${CMAKE_CURRENT_BINARY_DIR}/wayland_glfw)
set(with_compositor
    ${CMAKE_COMMAND} -E env LD_LIBRARY_PATH=${wayland_glfw} ${CMAKE_CURRENT_SOURCE_DIR}/wayland/with_compositor)
set(launcher ${with_compositor} 1)
troupe_add_tests_with(wayland NEEDS weston LIBRARIES troupe::window glfw -Wl,--wrap=glfwSwapBuffers)
unset(launcher)
if(TARGET test_wayland)
    add_test(NAME test_wayland_at_scale_2 COMMAND ${with_compositor} 2 $<TARGET_FILE:test_wayland>)
    add_test(NAME fetch_wayland_glfw
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/wayland/fetch_glfw $<TARGET_FILE:glfw> ${wayland_glfw})
    set_tests_properties(fetch_wayland_glfw PROPERTIES LABELS "wayland;${tier}" FIXTURES_SETUP wayland_glfw)
    set_tests_properties(test_wayland test_wayland_at_scale_2 PROPERTIES
        LABELS "wayland;${tier}" ENVIRONMENT "${TEST_ENVIRONMENT}" FIXTURES_REQUIRED wayland_glfw)
endif()
