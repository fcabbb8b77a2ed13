#include "support/command_output.h"

#include <stdlib.h>
#include <string.h>

int write_hero_sheet(void **state) {
    (void)state;
    const trp_rgba colors[] = {HERO_RED, HERO_GREEN, HERO_BLUE};
    trp_rgba pixels[12 * 4];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = colors[i % 12 / 4];
    }
    write_png("hero.png", 12, 4, pixels);
    write_text(
        "hero.json",
        "{\"texture\": \"hero.png\", \"frames\": ["
        "{\"name\": \"2\", \"rect\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 4}, \"pivot\": {\"x\": 1, \"y\": 1}},"
        "{\"name\": \"green\", \"rect\": {\"x\": 4, \"y\": 0, \"w\": 4, \"h\": 4}},"
        "{\"name\": \"small\", \"rect\": {\"x\": 8, \"y\": 0, \"w\": 2, \"h\": 2}, \"pivot\": {\"x\": 0.5, \"y\": 1}}],"
        "\"animations\": [{\"name\": \"walk\", \"loop\": true,"
        "\"frames\": [{\"frame\": 0, \"duration_ms\": 100}, {\"frame\": 1, \"duration_ms\": 100}]},"
        "{\"name\": \"shrink\", \"loop\": false,"
        "\"frames\": [{\"frame\": 1, \"duration_ms\": 100}, {\"frame\": 2, \"duration_ms\": 100}]}]}");
    return 0;
}

void check_exit(command_run run, int status, const char *text, const char *file, int line) {
    // A sanitizer exits with 1 too, after the expected message.
    if (run.status != status || strstr(run.err, "Sanitizer") != NULL || strstr(run.err, "runtime error") != NULL) {
        print_error("exit code %d, where %d was expected, with:\n%s\n", run.status, status, run.err);
        _fail(file, line);
    }
    check_contains(run.err, text, file, line);
}

const cJSON *json_printed_by(command_run run) {
    static cJSON *latest;
    assert_exit(run, 0, "");
    cJSON_Delete(latest);
    latest = cJSON_ParseWithOpts(run.out, NULL, true);
    assert_non_null(latest);
    return latest;
}

double json_number_at(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    assert_true(cJSON_IsNumber(item));
    return cJSON_GetNumberValue(item);
}

const char *json_text_at(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    assert_non_null(text);
    return text;
}

size_t count_text(const char *whole, const char *part) {
    size_t count = 0;
    for (whole = strstr(whole, part); whole != NULL; whole = strstr(whole + 1, part)) {
        count++;
    }
    return count;
}

const trp_picture *scratch_picture(const char *name) {
    static trp_picture latest[4];
    static size_t count;
    trp_picture *picture = &latest[count++ % COUNT_OF(latest)];
    trp_picture_destroy(picture);
    assert_ok(trp_picture_load(scratch_path(name), NULL, picture));
    return picture;
}

size_t count_pixels_of(const trp_picture *picture, trp_rgba color) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++) {
        count += memcmp(picture->rgba + i * sizeof color, &color, sizeof color) == 0;
    }
    return count;
}

size_t count_differing_pixels(const trp_picture *first, const trp_picture *second, int slack) {
    assert_true(first->width == second->width && first->height == second->height);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)first->width * (size_t)first->height * 4; i += 4) {
        bool differs = false;
        for (size_t channel = i; channel < i + 4; channel++) {
            differs = differs || abs(first->rgba[channel] - second->rgba[channel]) > slack;
        }
        count += differs;
    }
    return count;
}
