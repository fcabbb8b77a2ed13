// The results for a spreadsheet: a row for each object of the JSON.
#include "bench/results.h"

#include "common/utf8.h"
#include <string.h>

typedef struct column {
    const char *name;
    const char *parent, *key; ///< Where the JSON has it. By default at the top, under the column's name.
    bool has_bounds;          ///< Two more columns follow, as in the JSON.
} column;

static const column columns[] = {
    {"scene"},
    {"label"},
    {"backend"},
    {"device"},
    {"software"},
    {"width"},
    {"height"},
    {"actors", "settings"},
    {"sprite", "settings"},
    {"filter", "settings"},
    {"blend", "settings"},
    {"occlusion", "settings"},
    {"ordering", "settings"},
    {"variants", "settings"},
    {"threads", "settings"},
    {"drawn"},
    {"culled"},
    {"hidden"},
    {"draw_calls"},
    {"upload_bytes"},
    {"pixels_shaded"},
    {"frame_ms", "frame_ms", "median", true},
    {"frame_ms_p95", "frame_ms", "p95", true},
    {"frame_ms_max", "frame_ms", "max"},
    {"cpu_ms", "cpu_ms", "median", true},
    {"gpu_ms", "gpu_ms", "median", true},
    {"sprites_per_second", .has_bounds = true},
    {"pixels_per_second", .has_bounds = true},
    {"bound"},
    {"max_actors", .has_bounds = true},
    {"max_drawn", .has_bounds = true},
    {"throughput_unit", "throughput", "unit"},
    {"throughput", "throughput", "per_second", true},
    {"relative_cost", "throughput", .has_bounds = true},
    {"baseline_ratio", "baseline", "ratio", true},
    {"baseline_change", "baseline", "change"},
};

// Whether a spreadsheet might take it for a formula, also after trimming it, or for a number or a date.
static bool needs_guard(const char *text) {
    const character first = *text != '\0' ? first_character(text) : (character){'a'};
    const bool is_wide_sign =
        first.code == 0xff0b || first.code == 0xff0d || first.code == 0xff1d || first.code == 0xff20;
    const bool is_numeric = text[0] >= '0' && text[0] <= '9' && text[strspn(text, "0123456789.,:/-+eE% ")] == '\0';
    return is_wide_sign || is_numeric || (first.code < 0x80 && strchr("=+-@' ", (int)first.code) != NULL);
}

// Control characters, with which a cell could also start a formula, are written as escapes.
static void write_text(FILE *stream, const char *text) {
    fputs(needs_guard(text) ? "\"'" : "\"", stream);
    while (*text != '\0') {
        const size_t length = strcspn(text, "\"");
        print_text(stream, "%.*s", (int)length, text);
        fputs(text[length] == '"' ? "\"\"" : "", stream);
        text += length + (text[length] == '"');
    }
    fputc('"', stream);
}

static void write_cell(FILE *stream, const cJSON *result, const column *shown, const char *suffix) {
    char key[64];
    snprintf(key, sizeof key, "%s%s", shown->key != NULL ? shown->key : shown->name, suffix);
    const cJSON *item = json_at(shown->parent != NULL ? json_at(result, shown->parent) : result, key);
    if (cJSON_IsString(item)) {
        write_text(stream, item->valuestring);
    } else if (cJSON_IsBool(item)) {
        fputs(cJSON_IsTrue(item) ? "true" : "false", stream);
    } else if (cJSON_IsNumber(item)) {
        fprintf(stream, "%.15g", item->valuedouble);
    }
}

// The header, if `result` is null.
static void write_row(FILE *stream, const cJSON *result) {
    static const char *const suffixes[] = {"", "_low", "_high"};
    for (const column *shown = columns; shown < columns + COUNT_OF(columns); shown++) {
        for (size_t i = 0; i < (shown->has_bounds ? COUNT_OF(suffixes) : 1); i++) {
            fputs(shown > columns || i > 0 ? "," : "", stream);
            if (result == NULL) {
                fprintf(stream, "%s%s", shown->name, suffixes[i]);
            } else {
                write_cell(stream, result, shown, suffixes[i]);
            }
        }
    }
    fputc('\n', stream);
}

void write_csv(FILE *stream, const cJSON *results) {
    write_row(stream, NULL);
    for (const cJSON *result = results->child; result != NULL; result = result->next) {
        write_row(stream, result);
    }
}
