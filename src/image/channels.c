#include "image/channels.h"

#include "base/memory.h"
#include <math.h>

static trp_rgba grey(int shade, int alpha) {
    return (trp_rgba){(uint8_t)shade, (uint8_t)shade, (uint8_t)shade, (uint8_t)alpha};
}

static trp_rgba inside_by(int distance, float range) {
    const float coverage = ((float)distance / UINT8_MAX - 0.5F) * range + 0.5F;
    return grey(UINT8_MAX, (int)lroundf(fminf(fmaxf(coverage, 0), 1) * UINT8_MAX));
}

static int median(int a, int b, int c) {
    return TRP_MAX(TRP_MIN(a, b), TRP_MIN(TRP_MAX(a, b), c));
}

trp_rgba trp_channels_read(const trp_channels *channels, const uint8_t pixel[4]) {
    const int value = pixel[channels->channel];
    switch (channels->encoding) {
    case TRP_ENCODING_COVERAGE:
        return grey(UINT8_MAX, value);
    case TRP_ENCODING_INVERSE:
        return grey(UINT8_MAX, UINT8_MAX - value);
    case TRP_ENCODING_OUTLINED:
        return grey(pixel[channels->fill], value);
    case TRP_ENCODING_HALVES:
        return grey(TRP_MAX(2 * value - UINT8_MAX, 0), TRP_MIN(2 * value, UINT8_MAX));
    case TRP_ENCODING_SDF:
        return inside_by(TRP_MIN(pixel[0], pixel[3]), channels->range);
    case TRP_ENCODING_MSDF:
        return inside_by(median(pixel[0], pixel[1], pixel[2]), channels->range);
    default:
        return (trp_rgba){pixel[0], pixel[1], pixel[2], pixel[3]};
    }
}
