// What a command wrote, read back, and a small sheet for commands to draw.
#ifndef SUPPORT_COMMAND_OUTPUT_H
#define SUPPORT_COMMAND_OUTPUT_H

#include "support/files.h"
#include "support/stage.h"
#include <cJSON.h>

#define HERO_RED ((trp_rgba){255, 0, 0, 255})
#define HERO_GREEN ((trp_rgba){0, 255, 0, 255})
#define HERO_BLUE ((trp_rgba){0, 0, 255, 255})

/// A cmocka group set-up that writes hero.png, 12 x 4, of a red, a green and a blue square, and hero.json over it:
/// frames "2" (red, pivot bottom right), "green" and "small" (blue, 2 x 2, pivot bottom centre); clip "walk" loops red
/// and green at 100 ms each, and clip "shrink" plays green and then blue, once.
int write_hero_sheet(void **state);

/// Asserts the exit code, and that stderr holds `text`.
#define assert_exit(run, status, text) check_exit(run, status, text, __FILE__, __LINE__)
void check_exit(command_run run, int status, const char *text, const char *file, int line);

/// The JSON that a successful command printed. Valid until the next call.
const cJSON *json_printed_by(command_run run);
double json_number_at(const cJSON *object, const char *key);
const char *json_text_at(const cJSON *object, const char *key);

/// How often `part` occurs.
size_t count_text(const char *whole, const char *part);

/// A picture in the scratch folder. The latest few stay valid.
const trp_picture *scratch_picture(const char *name);

size_t count_pixels_of(const trp_picture *picture, trp_rgba color);

/// Pixels with a channel that differs by more than `slack`, between pictures of one size.
size_t count_differing_pixels(const trp_picture *first, const trp_picture *second, int slack);

#endif
