# A library of its own, so that a program without a window need not link GLFW.
add_library(troupe_window STATIC)
add_library(troupe::window ALIAS troupe_window)
troupe_configure(troupe_window)
troupe_add_folders(troupe_window .)
target_include_directories(troupe_window PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/renderer)
target_include_directories(troupe_window SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
target_link_libraries(troupe_window PUBLIC troupe PRIVATE PkgConfig::GLFW)
