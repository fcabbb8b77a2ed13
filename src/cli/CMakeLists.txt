# What the subcommands share with each other and with the programs in bench/.
add_library(troupe_cli_common STATIC)
troupe_configure(troupe_cli_common)
troupe_add_folders(troupe_cli_common common)
target_include_directories(troupe_cli_common PUBLIC .)
target_include_directories(troupe_cli_common SYSTEM PUBLIC ${TROUPE_cjson_INCLUDE_DIR}/cjson)
target_link_libraries(troupe_cli_common PUBLIC troupe troupe::cjson m)

add_executable(troupe_cli)
troupe_configure(troupe_cli)
set_target_properties(troupe_cli PROPERTIES OUTPUT_NAME troupe)
troupe_add_folders(troupe_cli . bench inspect pack render view)
target_include_directories(troupe_cli SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(troupe_cli PRIVATE troupe_cli_common troupe::window Threads::Threads)

include(${CMAKE_CURRENT_LIST_DIR}/demo/CMakeLists.txt)
