add_executable(bench_shapes shapes.c ${PROJECT_SOURCE_DIR}/src/cli/bench/timing.c)
troupe_configure(bench_shapes)
target_link_libraries(bench_shapes PRIVATE troupe_cli_common)
