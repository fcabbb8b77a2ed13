# The benchmark scenes on SDL's renderer. SDL3 is optional: point CMAKE_PREFIX_PATH or SDL3_DIR at it.
function(troupe_add_sdl_peer version library)
    set(target bench_sdl${version})
    set(scenes ${PROJECT_SOURCE_DIR}/src/cli/bench)
    add_executable(${target} main.c painter.c sprites.c sdl${version}.c ${scenes}/workload.c ${scenes}/timing.c)
    troupe_configure(${target})
    target_compile_definitions(${target} PRIVATE PEER_SDL_VERSION=${version})
    target_include_directories(${target} SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
    target_link_libraries(${target} PRIVATE troupe_cli_common ${library})
endfunction()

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
