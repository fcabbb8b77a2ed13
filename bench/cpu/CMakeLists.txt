add_executable(bench_cpu main.c changes.c field.c findings.c frames.c game.c growth.c motion.c submitting.c
    ${PROJECT_SOURCE_DIR}/tests/support/meter.c)
troupe_configure(bench_cpu)
target_include_directories(bench_cpu PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_cpu PRIVATE troupe_profiling)
