// The command's interface, as found by running it, is the one recorded in api/command.txt.
#include "support/command_output.h"
#include "support/loading.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RECORD SOURCE_FOLDER "/api/command.txt"
#define SAMPLES "'" SOURCE_FOLDER "'/samples/"

/// Lines, with a newline before the first.
static const char *found = "\n";

static const char *line_at(const char *text) {
    return text_of("%.*s", (int)strcspn(text, "\n"), text);
}

static const char *next_line(const char *text) {
    return strchr(text, '\n') + 1;
}

static bool has_line(const char *lines, const char *line) {
    return strstr(lines, text_of("\n%s\n", line)) != NULL;
}

static void find(const char *line) {
    found = has_line(found, line) ? found : text_of("%s%s\n", found, line);
}

// Refusing a value, the command says what it takes.
static const char *value_kind(const char *command, const char *flag) {
    const command_run run = run_command("troupe %s '%s=?' --help", command, flag);
    if (run.status == 0) {
        return "text";
    }
    assert_exit(run, 2, " takes ");
    const char *kind = line_at(strstr(run.err, " takes ") + strlen(" takes "));
    const char *end = strstr(kind, ", not \"");
    return end != NULL ? text_of("%.*s", (int)(end - kind), kind) : kind;
}

static void find_flags(const char *command) {
    const char *flags = run_command("troupe %s --help | sed -n '/^Options:/,/^$/p' | "
                                    "sed -n 's/^  \\(-[a-z], \\)*\\(--[-a-z]*\\).*/\\1\\2/p'",
                                    command)
                            .out;
    for (const char *line = flags; *line != '\0'; line = next_line(line)) {
        const char *names = line_at(line);
        const char *flag = strstr(names, "--");
        const bool ends_at_once = strcmp(flag, "--help") == 0 || strcmp(flag, "--version") == 0;
        find(text_of("troupe %s%s%s: %s", command, command[0] != '\0' ? " " : "", names,
                     ends_at_once ? "no value" : value_kind(command, flag)));
    }
}

static void find_commands(void) {
    find_flags("");
    const char *commands = run_command("troupe --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\) .*/\\1/p'").out;
    for (const char *line = commands; *line != '\0'; line = next_line(line)) {
        const char *command = line_at(line);
        if (strcmp(command, "help") == 0) {
            find("troupe help [COMMAND]");
            continue;
        }
        find(line_at(run_command("troupe %s --help", command).out + strlen("Usage: ")));
        find_flags(command);
    }
    find(text_of("exit on success: %d", run_command("troupe inspect hero.json").status));
    find(text_of("exit on bad input: %d", run_command("troupe inspect absent.json").status));
    find(text_of("exit on a failure: %d", run_command("troupe inspect hero.json >/dev/full").status));
    find(text_of("exit on wrong usage: %d", run_command("troupe inspect").status));
}

static void find_keys(const char *output, const char *path, const cJSON *value) {
    const char *type = cJSON_IsObject(value)   ? "object"
                       : cJSON_IsArray(value)  ? "list"
                       : cJSON_IsString(value) ? "string"
                       : cJSON_IsNumber(value) ? "number"
                       : cJSON_IsBool(value)   ? "boolean"
                                               : "null";
    find(text_of("%s %s: %s", output, path[0] != '\0' ? path : ".", type));
    for (const cJSON *child = value->child; child != NULL; child = child->next) {
        find_keys(output, cJSON_IsArray(value) ? text_of("%s[]", path) : text_of("%s.%s", path, child->string), child);
    }
}

static void write_files_with_every_part(void) {
    load_text("marked.json", "{'texture': 'a.png', 'frames': [{'rect': {'x': 0, 'y': 0, 'w': 4, 'h': 4}, 'name': 'a',"
                             "'center': {'x': 1, 'y': 1, 'w': 2, 'h': 2}}],"
                             "'animations': [{'name': 'a', 'frames': [{'frame': 0, 'events': ['step']}]}]}");
    load_text("sliced.json", "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 4.5, 'h': 4}, 'duration': 100}],"
                             "'meta': {'image': 'absent.png', 'slices': [{'name': 'a', 'keys': [{'frame': 0,"
                             "'bounds': {'x': 0, 'y': 0, 'w': 4, 'h': 4}, 'center': {'x': 1, 'y': 1, 'w': 2, 'h': 2},"
                             "'pivot': {'x': 1, 'y': 1}}]}]}}");
    load_text("font.fnt",
              "common lineHeight=9 base=6\npage id=0 file='a.png'\nchar id=65 x=0 y=0 width=4 height=4 xadvance=5\n");
    load_text("old.json", "[{'scene': 'hero.json', 'round_ms': [1, 2, 3]}]");
    load_text("map.tmx", "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'/>");
}

static void find_json(void) {
    // Between them these print every key, the optional ones too.
    static const struct {
        const char *output, *command;
    } runs[] = {
        {"demo", "troupe demo --actors 1 --seconds 0 --size 8x8 -o demo.png"},
        {"render", "troupe render hero.json -o frames.png"},
        {"inspect sheet", "troupe inspect marked.json"},
        {"inspect sheet", "troupe inspect sliced.json"},
        {"inspect scene", "troupe inspect " SAMPLES "kumo/meadow.kumo"},
        {"inspect font", "troupe inspect font.fnt"},
        {"bench", "troupe bench hero.json --actors 1 --frames 4 --find-max 1e9 --backend null"},
        {"bench", "troupe bench map.tmx --frames 4 --rounds 3 --report map.html"},
        {"bench", "troupe bench hero.json --actors 1 --frames 1 --rounds 1 --find-max 1e9 --baseline old.json"},
        {"bench", "troupe bench hero.json --actors 1 --frames 1 --times-only --baseline old.json"},
        {"bench", "troupe bench --throughput --backend cpu --warmup 0 --frames 1 --rounds 3"},
        {"check", "troupe check plain"},
        {"devices", "VK_DRIVER_FILES=absent VK_ICD_FILENAMES=absent troupe devices"},
    };
    write_files_with_every_part();
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        cJSON *printed = cJSON_Parse(run_command("%s --json", runs[i].command).out);
        assert_non_null(printed);
        find_keys(text_of("json of %s", runs[i].output), "", printed);
        cJSON_Delete(printed);
    }
}

static size_t report_missing(const char *lines, const char *others, const char *complaint) {
    size_t count = 0;
    for (const char *line = lines; *line != '\0'; line = next_line(line)) {
        if (*line != '\n' && *line != '#' && !has_line(others, line_at(line))) {
            fprintf(stderr, "%s: %s\n", complaint, line_at(line));
            count++;
        }
    }
    return count;
}

static void nothing_recorded_is_removed_or_changed_and_nothing_is_added_unrecorded(void **state) {
    (void)state;
    const char *record = read_bytes(RECORD).data;
    find_commands();
    find_json();
    const size_t lost = report_missing(record, found, "scripts may rely on this, and it is gone or changed");
    const size_t added = report_missing(found, record, "if this is to be kept for good, add it to api/command.txt");
    assert_int_equal(lost + added, 0);
}

static void check_value(const char *command, const char *flag, const char *value, bool accepted) {
    assert_exit(run_command("troupe %s %s=%s --help", command, flag, value), accepted ? 0 : 2, "");
}

static void check_range(const char *command, const char *flag, const char *kind) {
    char least[32];
    char most[32];
    if (sscanf(kind, "a rising range such as 0..59, up to %31s", most) == 1) {
        check_value(command, flag, text_of("0..%s", most), true);
        check_value(command, flag, text_of("0..%.0f", strtod(most, NULL) + 1), false);
    }
    if (strstr(kind, " from ") == NULL || sscanf(strstr(kind, " from "), " from %31s to %31s", least, most) != 2) {
        return;
    }
    const bool is_size = strstr(kind, "a size") != NULL;
    const bool is_whole = is_size || strstr(kind, "whole") != NULL;
    const double low = strtod(least, NULL);
    const double high = strtod(most, NULL);
    const double values[] = {low, high, is_whole ? low - 1 : low - 1e-9, is_whole ? high + 1 : high * (1 + 1e-9)};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        check_value(command, flag, text_of("%s%.15g", is_size ? "1x" : "", values[i]), i < 2);
    }
}

static void each_recorded_range_holds_to_its_very_ends(void **state) {
    (void)state;
    size_t ranges = 0;
    const char *checked = "\n";
    for (const char *line = read_bytes(RECORD).data; *line != '\0'; line = next_line(line)) {
        char command[16];
        char flag[32];
        char kind[128];
        // Several commands share some options.
        if (sscanf(line, "troupe %15[a-z] %31[-a-z]: %127[^\n]", command, flag, kind) == 3 &&
            !has_line(checked, text_of("%s %s", flag, kind))) {
            check_range(command, flag, kind);
            checked = text_of("%s%s %s\n", checked, flag, kind);
            ranges += strstr(kind, " to ") != NULL;
        }
    }
    assert_true(ranges >= 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_recorded_is_removed_or_changed_and_nothing_is_added_unrecorded),
        cmocka_unit_test(each_recorded_range_holds_to_its_very_ends),
    };
    return cmocka_run_group_tests(tests, write_hero_sheet, NULL);
}
