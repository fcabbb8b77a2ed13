# What the subcommands share with each other and with the programs in bench/.
add_library(troupe_cli_common STATIC)
troupe_configure(troupe_cli_common)
troupe_add_folders(troupe_cli_common common)
target_include_directories(troupe_cli_common PUBLIC .)
target_include_directories(troupe_cli_common SYSTEM PUBLIC ${TROUPE_cjson_INCLUDE_DIR}/cjson)
target_link_libraries(troupe_cli_common PUBLIC troupe troupe::cjson Iconv::Iconv ZLIB::ZLIB m)

# The oracle and the seeded scenes, which `troupe check` shares with the tests.
add_library(troupe_conformance STATIC)
troupe_configure(troupe_conformance)
troupe_add_folders(troupe_conformance conformance)
troupe_add_effect(troupe_conformance conformance/stripes.glsl)
target_include_directories(troupe_conformance PUBLIC .)
target_link_libraries(troupe_conformance PUBLIC troupe m)

# `troupe bench` and `troupe report`, whose parts the programs in bench/ and the tests use too.
add_library(troupe_profiling STATIC)
troupe_configure(troupe_profiling)
troupe_add_folders(troupe_profiling bench report)
target_link_libraries(troupe_profiling PUBLIC troupe_cli_common)

add_executable(troupe_cli)
troupe_configure(troupe_cli)
set_target_properties(troupe_cli PROPERTIES OUTPUT_NAME troupe)
troupe_add_folders(troupe_cli . check inspect pack render view)
target_include_directories(troupe_cli SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(troupe_cli PRIVATE troupe_profiling troupe_conformance troupe_village troupe::window)
if(WIN32)
    target_sources(troupe_cli PRIVATE troupe.rc)
else()
    target_link_libraries(troupe_cli_common PUBLIC Threads::Threads)
endif()
