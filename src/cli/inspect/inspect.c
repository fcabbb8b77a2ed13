#include "commands.h"
#include "common/drawing.h"
#include "inspect/survey.h"

static void print_errors(const survey *found) {
    // On a terminal they belong below the listing.
    fflush(stdout);
    for (const problem *next = found->problems; next != NULL; next = next->next) {
        if (next->severity == TRP_SEVERITY_ERROR) {
            print_line(stderr, "troupe: %s", next->message);
        }
    }
    if (found->error_count > 1) {
        print_line(stderr, "troupe: %zu errors", found->error_count);
    }
}

exit_code inspect_command(word_list words) {
    bool as_json = false;
    trp_load_options load = {0};
    const option options[] = {
        {"--json", NULL, "Print JSON", .flag = &as_json},
        {"--image", "FILE", "Use this image in place of the first that the sheet names", .text = &load.image_url},
        network_option(&load.read.io),
    };
    const usage use = {
        .command = "troupe inspect",
        .synopsis = "FILE [OPTIONS]",
        .about = "Lists a sheet's images, frames, clips and slices, and every problem in it. Needs no GPU.\n"
                 "Exits 1 after an error, such as a missing image or a frame that ends outside its image.",
        .example = "troupe inspect hero.json",
        .operand = "FILE",
        .least_operands = 1,
        .most_operands = 1,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &words, &code)) {
        return code;
    }
    survey found;
    trp_result result = survey_file(words.items[0], load, &found);
    if (result == TRP_OK && as_json) {
        result = print_survey_json(&found);
    } else if (result == TRP_OK) {
        print_survey(&found, words.items[0]);
    }
    print_errors(&found);
    code = result == TRP_OK && found.error_count > 0 ? EXIT_FAILED : exit_code_of(result);
    survey_free(&found);
    return code;
}
