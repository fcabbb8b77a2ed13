add_executable(bench_loading loading.c files.c)
troupe_configure(bench_loading)
target_link_libraries(bench_loading PRIVATE troupe_cli_common)
