// A libFuzzer target for what the command reads back: a trace, a baseline, and the text of a --sweep.
#include "bench/baseline.h"
#include "common/json_file.h"
#include "report/page.h"
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_as_trace(const cJSON *document) {
    trace read;
    if (read_trace("trace.json", document, &read) == TRP_OK) {
        char *page = NULL;
        size_t length = 0;
        FILE *stream = open_memstream(&page, &length);
        const trp_result result = write_trace_page(stream, &read);
        fclose(stream);
        if (result != TRP_OK || strstr(page, "<script") != NULL || strstr(page, "='nan") != NULL) {
            abort();
        }
        free(page);
    }
    free_trace(&read);
}

static void try_as_baseline(const cJSON *document) {
    static profile smoke;
    static profile_list all = {&smoke, 1, .rounds = 3, .baseline = "old.json"};
    smoke = (profile){(char[]){"smoke"}, .frame.median = {{1, 2, 3}, 3}};
    if (match_baseline(&all, document, false) == TRP_OK) {
        compare_with_baseline(&all, document, 25);
        if (!isfinite(smoke.compared.ratio.value)) {
            abort();
        }
    }
}

// Each line is one --sweep.
static void try_as_sweeps(trp_bytes input) {
    static const char *const keys[] = {"--actors", "--sprite",  "--size",      "--filter",   "--blend",   "--backend",
                                       "--device", "--threads", "--occlusion", "--ordering", "--variants"};
    static sweep_list sweeps;
    uint32_t whole = 0;
    option options[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        options[i] = (option){keys[i], .whole = &whole, .most = 1000};
    }
    char *text = strndup(input.data, input.size);
    text_list texts = {0};
    for (char *line = strtok(text, "\n"); line != NULL && texts.count < MOST_REPEATS; line = strtok(NULL, "\n")) {
        texts.items[texts.count++] = line;
    }
    if (parse_sweeps(&(usage){.options = options, .option_count = COUNT_OF(options)}, &texts, &sweeps) == TRP_OK) {
        char values[COMBINATION_SIZE];
        describe_combination(&sweeps, sweeps.combinations - 1, NULL, values);
    }
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const trp_bytes input = {data, size};
    cJSON *document = NULL;
    if (parse_json("input.json", input, &document) == TRP_OK) {
        try_as_trace(document);
        try_as_baseline(document);
    } else if (size > 0) {
        try_as_sweeps(input);
    }
    cJSON_Delete(document);
    return 0;
}
