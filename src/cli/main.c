#include "commands.h"

#include "common/json.h"
#include "common/output.h"
#include <string.h>

typedef struct command {
    const char *name;
    exit_code (*run)(word_list words);
    const char *summary;
} command;

static exit_code help_command(word_list words);

static const command commands[] = {
    {"demo", demo_command, "Show a village of thousands of characters, and a hero to steer"},
    {"view", view_command, "Show a sheet or a scene in a window, and follow its edits"},
    {"render", render_command, "Draw a scene, or a sheet's frames, clip or crowd, to a picture"},
    {"inspect", inspect_command, "List what a sheet, scene or font holds, and what is wrong with it"},
    {"pack", pack_command, "Pack loose images into a sheet"},
    {"bench", bench_command, "Time the built-in scenes, or a sheet as a crowd"},
    {"report", report_command, "Make a page of the trace that a program saved"},
    {"check", check_command, "Find out whether a device draws every conformance scene right"},
    {"devices", devices_command, "List the devices that can draw"},
    {"help", help_command, "Show this list, or a command's options"},
};

static void print_commands(FILE *stream) {
    fputs("Usage: troupe COMMAND [OPTIONS]\n\nDraws, checks and times sprite sheets and scenes.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(stream, "  %-9s %s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nOptions:\n  -h, --help  Show this list\n  --version   Show the version\n"
          "\nExample:\n  troupe render hero.json --crowd 1000 -o crowd.png\n",
          stream);
}

static exit_code run_command(const char *name, word_list words) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return commands[i].run(words);
        }
    }
    print_line(stderr, "troupe: there is no %s \"%s\"", name[0] == '-' ? "option" : "command", name);
    print_line(stderr, "Run `troupe --help` for the commands.");
    return EXIT_USAGE;
}

static exit_code help_command(word_list words) {
    if (words.count == 0 || words.items[0][0] == '-') {
        print_commands(stdout);
        return EXIT_OK;
    }
    char help[] = "--help";
    return run_command(words.items[0], (word_list){(char *[]){help}, 1});
}

static exit_code run(word_list words) {
    if (words.count == 0) {
        print_commands(stderr);
        return EXIT_USAGE;
    }
    const char *first = words.items[0];
    if (strcmp(first, "--version") == 0) {
        print_line(stdout, "troupe %s", trp_version());
        return EXIT_OK;
    }
    const bool wants_help = strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0;
    return run_command(wants_help ? "help" : first, (word_list){words.items + 1, words.count - 1});
}

int main(int count, char **words) {
    begin_output();
    begin_json();
    return (int)end_output(run(program_words(count, words)));
}
