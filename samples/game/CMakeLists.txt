# Builds inside troupe's tree, or on its own against an installed troupe.
cmake_minimum_required(VERSION 3.21)

if(NOT TARGET troupe::window)
    project(fold LANGUAGES C)
    find_package(troupe 1.7 REQUIRED COMPONENTS window)
endif()

add_executable(game
    autopilot.c character.c common.c foxes.c game.c hud.c land.c level.c main.c minimap.c script.c sheep.c shepherd.c
    soak.c)
target_compile_definitions(game PRIVATE GAME_ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets")
target_link_libraries(game PRIVATE troupe::window m)

if(COMMAND troupe_configure)
    troupe_configure(game)
endif()
