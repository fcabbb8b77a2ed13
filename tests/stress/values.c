#include "stress/values.h"

#include "stress/journal.h"
#include <float.h>
#include <math.h>

uint32_t below(uint32_t count) {
    return roll_below(&run.rolls, count);
}

bool one_in(uint32_t count) {
    return below(count) == 0;
}

bool is_odd(void) {
    const bool odd = roll_chance(&run.rolls, run.odd_chance);
    run.expected.unsure |= odd;
    return odd;
}

bool goes_missing(bool needed) {
    if (!one_in(2) || !is_odd()) {
        return false;
    }
    note(" (null)");
    run.expected.invalid |= needed;
    return true;
}

static double odd_number(double number) {
    note(" (%g)", number);
    run.expected.invalid |= !isfinite(number);
    return number;
}

float any_float(double low, double high) {
    if (!is_odd()) {
        return roll_float(&run.rolls, low, high);
    }
    const double size = ONE_OF(double, NAN, INFINITY, 0, 1, FLT_MAX, FLT_MIN, FLT_TRUE_MIN, 1e-20, 1e5, 0x1p31, 1e20);
    return (float)odd_number(one_in(3) ? -size : size);
}

double any_double(double low, double high) {
    return is_odd() ? odd_number(ONE_OF(double, DBL_MAX, -DBL_MAX, DBL_TRUE_MIN, 1e-7, 1e9, 9e12, 1e300))
                    : any_float(low, high);
}

double any_seconds(double most) {
    const double seconds = one_in(10) ? 0 : any_double(0, most);
    run.expected.invalid |= seconds < 0;
    return seconds;
}

int32_t any_int(int32_t low, int32_t high) {
    if (!is_odd()) {
        return roll_whole(&run.rolls, low, high);
    }
    const int32_t number = ONE_OF(int32_t, 0, -1, 1, 4096, 16384, 16385, 65536, 1 << 30, INT32_MAX, INT32_MIN);
    note(" (%d)", number);
    return number;
}

unsigned any_enum(unsigned count) {
    if (!is_odd()) {
        return below(count);
    }
    const unsigned number = ONE_OF(unsigned, count, count <= 256 ? 256 : 65536, INT32_MAX, UINT32_MAX);
    note(" (enum %u)", number);
    run.expected.invalid = true;
    return number;
}

trp_vec2 any_vec2(double low, double high) {
    return (trp_vec2){any_float(low, high), any_float(low, high)};
}

trp_size any_size(int32_t most) {
    return (trp_size){any_int(1, most), any_int(1, most)};
}

trp_rect any_rect(int32_t most) {
    return (trp_rect){any_int(0, most / 2), any_int(0, most / 2), any_int(1, most / 2), any_int(1, most / 2)};
}

trp_matrix any_matrix(void) {
    return (trp_matrix){any_float(-2, 2), any_float(-2, 2),  any_float(-2, 2),
                        any_float(-2, 2), any_float(0, 100), any_float(0, 100)};
}

trp_rgb any_rgb(void) {
    return (trp_rgb){roll_byte(&run.rolls), roll_byte(&run.rolls), roll_byte(&run.rolls)};
}

double any_patience(void) {
    return is_odd() ? odd_number(ONE_OF(double, NAN, -1, -INFINITY, 1e300)) : ONE_OF(double, 0, 1e-4, 60, INFINITY);
}

static const char *any_name(const char *usual) {
    run.expected.unsure = true;
    return is_odd() ? ONE_OF(const char *, "", "%s%n", "\xff\xfe", "absent") : usual;
}

const char *any_frame_name(void) {
    return any_name(ONE_OF(const char *, "pose_0", "pose_0", "pose_1", "pose_2"));
}

const char *any_clip_name(void) {
    return any_name(ONE_OF(const char *, "walk", "walk", "idle", "wave"));
}

trp_renderer *the_renderer(void) {
    run.expected.invalid |= run.renderer->renderer == NULL;
    return NEEDED(run.renderer->renderer);
}

trp_scene *the_scene(void) {
    run.expected.invalid |= run.scene->scene == NULL;
    return NEEDED(run.scene->scene);
}

trp_sheet *any_sheet(void) {
    const uint32_t first = below(SHEETS);
    run.expected.unsure = true;
    for (uint32_t i = 0; i < SHEETS; i++) {
        if (run.sheets[(first + i) % SHEETS] != NULL) {
            note(" (sheet %u)", (first + i) % SHEETS);
            return run.sheets[(first + i) % SHEETS];
        }
    }
    return NULL;
}

trp_camera any_camera(void) {
    trp_camera camera = trp_camera_default();
    camera.position = any_vec2(-40, 40);
    camera.anchor = any_vec2(0, 1);
    camera.zoom = any_float(0.2, 4);
    camera.rotation = one_in(2) ? any_float(-7, 7) : 0;
    camera.snap = one_in(2);
    return camera;
}
