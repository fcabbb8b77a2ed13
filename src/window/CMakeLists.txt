# A library of its own, so that a program without a window need not link GLFW.
troupe_add_library(troupe_window window)
troupe_add_part(troupe_window troupe_glfw glfw m $<$<PLATFORM_ID:Windows>:gdi32>)
troupe_add_folders(troupe_glfw .)
target_include_directories(troupe_glfw SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
target_link_libraries(troupe_window PUBLIC troupe)
target_link_libraries(troupe_window_shared PUBLIC troupe_shared)
set_target_properties(troupe_window_shared PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
