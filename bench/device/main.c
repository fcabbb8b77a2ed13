// What a frame costs in the driver: scattered uploads, many textures, and the first use of a feature.
#include "common/drawing.h"
#include "common/output.h"
#include "common/statistics.h"
#include "trial.h"
#include <string.h>

static const struct {
    const char *name;
    trp_result (*measure)(trp_renderer_desc desc);
} measures[] = {
    {"uploads", measure_uploads},
    {"textures", measure_textures},
    {"stalls", measure_stalls},
    {"warmed", measure_warmed},
};

static trp_result name_device(const trp_renderer_desc *desc) {
    trp_renderer *renderer = NULL;
    TRY(trp_renderer_create(desc, &renderer));
    print_device(trp_renderer_device(renderer));
    trp_renderer_destroy(renderer);
    return TRP_OK;
}

int main(int count, char **words) {
    drawing_options drawing = {.renderer.occlusion = TRP_OCCLUSION_OFF};
    const option options[] = {DRAWING_OPTIONS(&drawing)};
    const usage use = {
        .command = "bench_device",
        .synopsis = "uploads|textures|stalls|warmed [OPTIONS]",
        .about =
            "Times frames with scattered moves; with more textures than a call reads; or with the first use of each\n"
            "feature, without or with a warm-up. For the last two, turn the driver's own shader cache off.",
        .example = "bench_device uploads --backend gl",
        .operand = "MEASURE",
        .least_operands = 1,
        .most_operands = 1,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    begin_output();
    word_list operands = program_words(count, words);
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &operands, &code)) {
        return (int)end_output(code);
    }
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        if (strcmp(operands.items[0], measures[i].name) == 0) {
            const trp_renderer_desc desc = drawing_renderer_desc(&drawing);
            const trp_result result = name_device(&desc);
            return (int)end_output(drawing_exit_code(&drawing, result == TRP_OK ? measures[i].measure(desc) : result));
        }
    }
    return (int)end_output(usage_error(&use, "there is no measure \"%s\"", operands.items[0]));
}
