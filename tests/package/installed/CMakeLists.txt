cmake_minimum_required(VERSION 3.21)
project(installed C)

find_package(troupe 1.0 REQUIRED)
add_executable(app app.c)
target_link_libraries(app PRIVATE troupe::troupe)

add_executable(app_shared app.c)
target_link_libraries(app_shared PRIVATE troupe::troupe_shared)
troupe_add_effect(app_shared swap.glsl)
target_compile_definitions(app_shared PRIVATE WITH_EFFECT)

if(NOT WITHOUT_WINDOW)
    find_package(troupe 1.0 REQUIRED COMPONENTS window)
    add_executable(viewer viewer.c)
    target_link_libraries(viewer PRIVATE troupe::window)
    add_executable(viewer_shared viewer.c)
    target_link_libraries(viewer_shared PRIVATE troupe::window_shared)
endif()
