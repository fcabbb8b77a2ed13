add_executable(bench_text text.c ${PROJECT_SOURCE_DIR}/src/cli/bench/timing.c)
troupe_configure(bench_text)
target_link_libraries(bench_text PRIVATE troupe_cli_common)
