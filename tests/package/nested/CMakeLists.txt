cmake_minimum_required(VERSION 3.21)
project(nested C)

add_subdirectory(troupe)
add_executable(app app.c)
target_link_libraries(app PRIVATE troupe::troupe_shared)
troupe_add_effect(app swap.glsl)
target_compile_definitions(app PRIVATE WITH_EFFECT)

add_executable(viewer viewer.c)
target_link_libraries(viewer PRIVATE troupe::window_shared)
