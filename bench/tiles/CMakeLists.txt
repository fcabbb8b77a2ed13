add_executable(bench_tiles tiles.c ${PROJECT_SOURCE_DIR}/tests/support/meter.c)
troupe_configure(bench_tiles)
target_include_directories(bench_tiles PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_tiles PRIVATE troupe_profiling)
