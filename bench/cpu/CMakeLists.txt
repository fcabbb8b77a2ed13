set(scenes ${PROJECT_SOURCE_DIR}/src/cli/bench)
add_executable(bench_cpu main.c changes.c field.c findings.c frames.c game.c growth.c motion.c submitting.c
    ${scenes}/workload.c ${scenes}/self_moving.c ${scenes}/terrain.c ${scenes}/timing.c ${scenes}/trial.c
    ${scenes}/trial_frames.c ${PROJECT_SOURCE_DIR}/tests/support/meter.c)
troupe_configure(bench_cpu)
target_include_directories(bench_cpu PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_cpu PRIVATE troupe_cli_common)
