#include "commands.h"
#include "common/drawing.h"
#include "common/subject.h"
#include "inspect/scene.h"
#include <stdlib.h>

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

static trp_result inspect_sheet(const char *url, const trp_load_options *load, const char *layout, bool as_json,
                                survey *found) {
    TRY(survey_file(url, *load, found));
    if (layout != NULL && (found->desc != NULL || found->font != NULL)) {
        return FAIL(TRP_ERROR_ARGUMENT, "%s: --layout is for a scene, and this is a %s", url,
                    found->font != NULL ? "font" : "sheet");
    }
    if (as_json) {
        return print_survey_json(found);
    }
    print_survey(found, url);
    return TRP_OK;
}

exit_code inspect_command(word_list words) {
    bool as_json = false;
    trp_load_options load = {0};
    subject_options scene = {0};
    const option options[] = {
        {"--json", NULL, "Print JSON", .flag = &as_json},
        {"--image", "FILE", "Use this image in place of the first that the sheet names", .text = &load.image_url},
        layout_option(&scene),
        network_option(&load.read.io),
    };
    const usage use = {
        .command = "troupe inspect",
        .synopsis = "FILE [OPTIONS]",
        .about = "Lists a sheet's images, frames, clips and slices, a scene's images, layouts and layers, or a\n"
                 "font's pages and measures, and every problem in it. Needs no GPU.\n"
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
    survey found = {0};
    const char *url = words.items[0];
    trp_file content;
    trp_result result = read_ahead(&url, &load.read.io, &content);
    load.content = (trp_bytes){content.data, content.size};
    bool is_world = false;
    if (result == TRP_OK) {
        result = inspect_scene(url, &load, scene.layout, as_json, &found, &is_world);
    }
    if (result == TRP_OK && !is_world) {
        result = inspect_sheet(url, &load, scene.layout, as_json, &found);
    }
    print_errors(&found);
    code = result == TRP_OK && found.error_count > 0 ? EXIT_FAILED : exit_code_of(result);
    survey_free(&found);
    trp_file_destroy(&content);
    return code;
}
