#include "image/channels.h"

#include "base/memory.h"
#include <math.h>

static trp_rgba grey(int shade, int alpha) {
    return (trp_rgba){(uint8_t)shade, (uint8_t)shade, (uint8_t)shade, (uint8_t)alpha};
}

static float median(float a, float b, float c) {
    return TRP_MAX(TRP_MIN(a, b), TRP_MIN(TRP_MAX(a, b), c));
}

float trp_channels_depth(const trp_channels *channels, const float levels[4]) {
    const float color = channels->encoding == TRP_ENCODING_SDF ? levels[0] : median(levels[0], levels[1], levels[2]);
    const float level = channels->encoding == TRP_ENCODING_MSDF ? color : TRP_MIN(color, levels[3]);
    return (level / UINT8_MAX - 0.5F) * channels->range;
}

static trp_rgba coverage_of(const trp_channels *channels, const uint8_t pixel[4]) {
    const float depth = trp_channels_depth(channels, (float[]){pixel[0], pixel[1], pixel[2], pixel[3]});
    return grey(UINT8_MAX, (int)lroundf(fminf(fmaxf(depth + 0.5F, 0), 1) * UINT8_MAX));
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
    case TRP_ENCODING_MSDF:
    case TRP_ENCODING_FIELD:
        return coverage_of(channels, pixel);
    default:
        return (trp_rgba){pixel[0], pixel[1], pixel[2], pixel[3]};
    }
}
