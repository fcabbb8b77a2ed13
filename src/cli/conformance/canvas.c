#include "conformance/canvas.h"

#include "common/report.h"
#include <stdlib.h>

// A blend can round three times: the source's colour, its alpha, and the result.
const oracle_tolerance specified_tolerance = {
    .rounding = 0.999,
    .blending = 3,
    .smoothing = 2,
    .most = 48,
    .pixels = 1.0 / 32,
    .texels = 1.0 / 16,
    .mip_levels = 1.0 / 16,
};

const oracle_tolerance strict_tolerance = {
    .rounding = 0.5001,
    .blending = 1.5,
    .smoothing = 2,
    .most = 12,
    .pixels = 1.0 / 128,
    .mip_levels = 1.0 / 128,
    .steady = true,
};

static size_t area_of(trp_size size) {
    return (size_t)size.width * (size_t)size.height;
}

trp_result oracle_canvas_create(trp_size size, trp_rgba background, const oracle_tolerance *tolerance,
                                oracle_canvas *canvas) {
    *canvas = (oracle_canvas){size, tolerance, calloc(area_of(size), sizeof *canvas->pixels)};
    if (canvas->pixels == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    const oracle_color value = oracle_premultiply((uint8_t[]){background.r, background.g, background.b, background.a});
    for (size_t i = 0; i < area_of(size); i++) {
        canvas->pixels[i] = (oracle_pixel){value, background.a == 255 ? tolerance->rounding : 1, false};
    }
    return TRP_OK;
}

void oracle_canvas_destroy(oracle_canvas *canvas) {
    free(canvas->pixels);
    *canvas = (oracle_canvas){0};
}

// A capture raises alpha, so that added light survives.
static oracle_color as_captured(oracle_color value) {
    double *channel = value.channel;
    channel[3] = fmax(fmax(channel[0], channel[1]), fmax(channel[2], channel[3]));
    return value;
}

trp_rgba oracle_canvas_color(const oracle_canvas *canvas, size_t index) {
    const oracle_color value = as_captured(canvas->pixels[index].value);
    const double scale = value.channel[3] > 0 ? 255 / value.channel[3] : 0;
    return (trp_rgba){(uint8_t)lround(value.channel[0] * scale), (uint8_t)lround(value.channel[1] * scale),
                      (uint8_t)lround(value.channel[2] * scale), (uint8_t)lround(value.channel[3])};
}

oracle_mark oracle_judge_pixel(const oracle_canvas *canvas, const trp_picture *picture, size_t index) {
    const oracle_pixel *expected = &canvas->pixels[index];
    if (expected->allowed > canvas->tolerance->most) {
        return ORACLE_MASKED;
    }
    const oracle_color actual = oracle_premultiply(picture->rgba + index * 4);
    // Straight alpha in 8 bits loses up to half a level more.
    const double allowed = expected->allowed + (actual.channel[3] < 255 ? 0.5001 : 0);
    return oracle_distance(actual, as_captured(expected->value)) > allowed ? ORACLE_WRONG : ORACLE_RIGHT;
}

oracle_verdict oracle_judge(const oracle_canvas *canvas, const trp_picture *picture) {
    oracle_verdict verdict = {0};
    for (size_t i = 0; i < area_of(canvas->size); i++) {
        const oracle_pixel *expected = &canvas->pixels[i];
        const oracle_mark mark = oracle_judge_pixel(canvas, picture, i);
        verdict.covered += expected->covered;
        verdict.checked += expected->covered && mark != ORACLE_MASKED;
        verdict.exact += expected->covered && expected->allowed <= canvas->tolerance->rounding;
        verdict.wrong += mark == ORACLE_WRONG;
    }
    return verdict;
}
