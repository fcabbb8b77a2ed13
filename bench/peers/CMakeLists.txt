# The benchmark scenes on other renderers. SDL3 is optional: point CMAKE_PREFIX_PATH or SDL3_DIR at it.
function(troupe_add_peer target library)
    add_executable(${target} peer.c sprites.c ${ARGN})
    troupe_configure(${target})
    # Peers run on troupe's own workers, so that threads cost each the same.
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PRIVATE troupe_profiling ${library})
endfunction()

function(troupe_add_sdl_peer version library)
    troupe_add_peer(bench_sdl${version} ${library} sdl_painter.c sdl${version}.c)
    target_compile_definitions(bench_sdl${version} PRIVATE PEER_SDL_VERSION=${version})
    target_include_directories(bench_sdl${version} SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
endfunction()

if(PIXMAN_FOUND)
    troupe_add_peer(bench_pixman PkgConfig::PIXMAN pixman_painter.c)
endif()

if(SDL2_FOUND)
    troupe_add_sdl_peer(2 PkgConfig::SDL2)
endif()

find_package(SDL3 3.2 CONFIG QUIET)
if(SDL3_FOUND)
    troupe_add_sdl_peer(3 SDL3::SDL3)
    # A conda prefix has its own zlib and expat beside SDL3. They serve as well, but CMake would warn of them.
    set_target_properties(bench_sdl3 PROPERTIES SKIP_BUILD_RPATH ON)
    target_link_options(bench_sdl3 PRIVATE LINKER:-rpath,$<TARGET_FILE_DIR:SDL3::SDL3>)
endif()
