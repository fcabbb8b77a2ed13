set(scenes ${PROJECT_SOURCE_DIR}/src/cli/bench)
add_executable(bench_profiling profiling.c ${scenes}/rounds.c ${scenes}/self_moving.c ${scenes}/terrain.c
    ${scenes}/timing.c ${scenes}/trial.c ${scenes}/trial_frames.c ${scenes}/workload.c)
troupe_configure(bench_profiling)
target_link_libraries(bench_profiling PRIVATE troupe_cli_common)
