# The generator stands apart, because the samples' art is made with it too.
add_library(troupe_demo_art STATIC)
troupe_configure(troupe_demo_art)
troupe_add_folders(troupe_demo_art ${CMAKE_CURRENT_LIST_DIR}/art)
target_include_directories(troupe_demo_art PUBLIC ${CMAKE_CURRENT_LIST_DIR})
target_link_libraries(troupe_demo_art PUBLIC troupe m)

troupe_add_folders(troupe_cli ${CMAKE_CURRENT_LIST_DIR})
target_link_libraries(troupe_cli PRIVATE troupe_demo_art)
