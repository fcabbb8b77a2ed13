// The library's own cost, which is the CPU's share of a frame beside a real GPU.
#include "findings.h"

#include "common/crowd.h"
#include "common/output.h"
#include <string.h>

typedef struct measurement {
    const char *name;
    trp_result (*run)(suite *bench);
} measurement;

static const measurement measurements[] = {
    {"idle", measure_idle},     {"move", measure_moving},   {"changes", measure_changes},   {"churn", measure_churn},
    {"sort", measure_sorting},  {"motion", measure_motion}, {"submit", measure_submitting}, {"memory", measure_memory},
    {"return", measure_return}, {"growth", measure_growth},
};

static const measurement *find_measurement(const char *name) {
    for (size_t i = 0; i < COUNT_OF(measurements); i++) {
        if (strcmp(name, measurements[i].name) == 0) {
            return &measurements[i];
        }
    }
    return NULL;
}

static trp_result run_measurements(suite *bench, word_list names) {
    printf("null backend, %u actors, medians of %u runs\n\n", bench->actors, bench->runs);
    print_findings_heading();
    trp_result result = TRP_OK;
    for (size_t i = 0; i < (names.count > 0 ? names.count : COUNT_OF(measurements)) && result == TRP_OK; i++) {
        result = (names.count > 0 ? find_measurement(names.items[i]) : &measurements[i])->run(bench);
        clear_fields(bench);
    }
    return result;
}

static exit_code cpu_command(word_list words) {
    suite bench = {.actors = 1000000, .runs = 15};
    const option options[] = {
        {"--actors", "N", "Default 1,000,000; growth compares 4 N with 0.4 N", .whole = &bench.actors, .least = 1000,
         .most = MOST_ACTORS / 4.0},
        {"--runs", "N", "Default 15; growth takes at most 5", .whole = &bench.runs, .least = 1, .most = MOST_RUNS},
        {"--clock", "wall|cpu", "cpu is steadier on a busy machine, but gives threads no credit",
         .choice = &bench.clock},
    };
    const usage use = {
        .command = "bench_cpu",
        .synopsis = "[idle|move|changes|churn|sort|motion|submit|memory|return|growth]... [OPTIONS]",
        .about = "Measures troupe on the null backend, beside its peers and targets. Exits with 1 if one is missed.",
        .example = "bench_cpu move sort --clock cpu",
        .most_operands = SIZE_MAX,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &words, &code)) {
        return code;
    }
    for (size_t i = 0; i < words.count; i++) {
        if (find_measurement(words.items[i]) == NULL) {
            return usage_error(&use, "there is no measurement \"%s\"", words.items[i]);
        }
    }
    code = exit_code_of(run_measurements(&bench, words));
    return bench.missed > 0 ? EXIT_FAILED : code;
}

int main(int count, char **words) {
    begin_output();
    return (int)end_output(cpu_command(program_words(count, words)));
}
