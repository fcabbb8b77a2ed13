# What `troupe demo` shows, so it is built with the command. The samples' art is made with its generator.
add_library(troupe_village STATIC)
troupe_configure(troupe_village)
troupe_add_folders(troupe_village . art)
target_include_directories(troupe_village INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(troupe_village PUBLIC troupe m)
