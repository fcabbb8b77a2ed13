// Counts the pixels in which two pictures differ, for compare.py.
#include "common/json.h"
#include "common/options.h"
#include "common/output.h"
#include <stdlib.h>

static uint32_t pixel_difference(const uint8_t *first, const uint8_t *second) {
    int largest = 0;
    for (size_t channel = 0; channel < 4; channel++) {
        const int difference = abs(first[channel] - second[channel]);
        largest = difference > largest ? difference : largest;
    }
    return (uint32_t)largest;
}

static trp_result compare(word_list paths, uint32_t slack, trp_picture *first, trp_picture *second) {
    static const uint8_t black[] = {0, 0, 0, 255};
    TRY(trp_picture_load(paths.items[0], NULL, first));
    TRY(trp_picture_load(paths.items[1], NULL, second));
    if (first->width != second->width || first->height != second->height) {
        return FAIL(TRP_ERROR_ARGUMENT, "%s and %s differ in size", paths.items[0], paths.items[1]);
    }
    size_t covered = 0;
    size_t differing = 0;
    for (size_t i = 0; i < (size_t)first->width * (size_t)first->height * 4; i += 4) {
        covered += pixel_difference(&first->rgba[i], black) > 0 || pixel_difference(&second->rgba[i], black) > 0;
        differing += pixel_difference(&first->rgba[i], &second->rgba[i]) > slack;
    }
    cJSON *counts = cJSON_CreateObject();
    cJSON_AddNumberToObject(counts, "covered", (double)covered);
    cJSON_AddNumberToObject(counts, "differing", (double)differing);
    return print_json(counts);
}

int main(int count, char **words) {
    uint32_t slack = 0;
    const option options[] = {
        {"--slack", "N", "Levels by which a channel may be off (default 0)", .whole = &slack, .most = UINT8_MAX},
    };
    const usage use = {
        .command = "bench_difference",
        .synopsis = "FIRST.png SECOND.png [OPTIONS]",
        .about = "Prints how many pixels differ, and how many are not black in one picture or the other.",
        .example = "bench_difference troupe.png sdl.png --slack 2",
        .operand = "a picture",
        .least_operands = 2,
        .most_operands = 2,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    begin_output();
    begin_json();
    word_list paths = program_words(count, words);
    exit_code code = EXIT_OK;
    if (parse_options(&use, &paths, &code)) {
        trp_picture first = {0};
        trp_picture second = {0};
        code = exit_code_of(compare(paths, slack, &first, &second));
        trp_picture_destroy(&first);
        trp_picture_destroy(&second);
    }
    return (int)end_output(code);
}
