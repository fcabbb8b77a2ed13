// `troupe report`: a program's trace as a page.
#include "commands.h"

#include "common/json_file.h"
#include "common/saving.h"
#include "report/page.h"

static trp_result print_page(FILE *stream, const void *read) {
    return write_trace_page(stream, read);
}

static trp_result make_report(const char *path, const char *output) {
    TRY(check_writable(output));
    cJSON *document = NULL;
    TRY(read_json(path, &document));
    trace read;
    trp_result result = read_trace(path, document, &read);
    if (result == TRP_OK) {
        result = save_files(&(output_file){output, .print = print_page, .context = &read}, 1);
    }
    free_trace(&read);
    cJSON_Delete(document);
    return result;
}

exit_code report_command(word_list words) {
    const char *output = NULL;
    const option options[] = {{"--output", "FILE.html", "The page to write", "-o", .text = &output}};
    const usage use = {
        .command = "troupe report",
        .synopsis = "TRACE.json -o FILE.html",
        .about = "Makes a page of a trace that a program saved with trp_profile_save(): its frame times, where they\n"
                 "went, and its worst frames with their causes.",
        .example = "troupe report game.json -o game.html",
        .operand = "TRACE.json",
        .least_operands = 1,
        .most_operands = 1,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &words, &code)) {
        return code;
    }
    if (output == NULL) {
        return usage_error(&use, "-o FILE.html is missing");
    }
    if (is_same_destination(output, words.items[0])) {
        return usage_error(&use, "-o would replace the trace");
    }
    return exit_code_of(make_report(words.items[0], output));
}
