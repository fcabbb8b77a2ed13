add_executable(bench_text text.c)
troupe_configure(bench_text)
target_link_libraries(bench_text PRIVATE troupe_profiling)
