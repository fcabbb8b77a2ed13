#include "conformance/sampling.h"

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static oracle_color mix(oracle_color from, oracle_color to, double amount) {
    for (int i = 0; i < 4; i++) {
        from.channel[i] += (to.channel[i] - from.channel[i]) * amount;
    }
    return from;
}

static oracle_color in_8_bits(oracle_color value) {
    for (int i = 0; i < 4; i++) {
        value.channel[i] = (int)(value.channel[i] + 0.5);
    }
    return value;
}

// A level's texel is the mean of four of the level before.
static oracle_color image_texel(const trp_pixels *image, int level, double column, double row) {
    const int32_t x = (int32_t)clamp(column, 0, (image->width >> level) - 1);
    const int32_t y = (int32_t)clamp(row, 0, (image->height >> level) - 1);
    if (level == 0) {
        return in_8_bits(oracle_premultiply(image->rgba + ((ptrdiff_t)y * image->width + x) * 4));
    }
    oracle_color rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = mix(image_texel(image, level - 1, 2 * x, 2 * y + i),
                      image_texel(image, level - 1, 2 * x + 1, 2 * y + i), 0.5);
    }
    return in_8_bits(mix(rows[0], rows[1], 0.5));
}

trp_size oracle_frame_texels(const oracle_frame *frame) {
    const trp_rect rect = frame->desc.rect;
    const bool sideways = frame->desc.turn == TRP_TURN_90 || frame->desc.turn == TRP_TURN_270;
    return sideways ? (trp_size){rect.height, rect.width} : (trp_size){rect.width, rect.height};
}

// The point of the image, kept within the centres of those squares of `side` texels that lie wholly inside the frame.
static oracle_point to_image(const oracle_frame *frame, oracle_point at, int32_t side) {
    const trp_rect rect = frame->desc.rect;
    const oracle_point turned[] = {
        at, {rect.width - at.y, at.x}, {rect.width - at.x, rect.height - at.y}, {at.y, rect.height - at.x}};
    const trp_point first = {(rect.x + side - 1) / side, (rect.y + side - 1) / side};
    const trp_point end = {(rect.x + rect.width) / side, (rect.y + rect.height) / side};
    return (oracle_point){clamp(rect.x + turned[frame->desc.turn].x, (first.x + 0.5) * side, (end.x - 0.5) * side),
                          clamp(rect.y + turned[frame->desc.turn].y, (first.y + 0.5) * side, (end.y - 0.5) * side)};
}

oracle_color oracle_nearest(const oracle_frame *frame, oracle_point at) {
    const oracle_point centre = to_image(frame, (oracle_point){floor(at.x) + 0.5, floor(at.y) + 0.5}, 1);
    return image_texel(&frame->image, 0, centre.x, centre.y);
}

static oracle_color bilinear(const trp_pixels *image, int level, oracle_point at) {
    const double x = ldexp(at.x, -level) - 0.5;
    const double y = ldexp(at.y, -level) - 0.5;
    const double left = floor(x);
    const double top = floor(y);
    oracle_color rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = mix(image_texel(image, level, left, top + i), image_texel(image, level, left + 1, top + i), x - left);
    }
    return mix(rows[0], rows[1], y - top);
}

oracle_color oracle_trilinear(const oracle_frame *frame, oracle_point at, double level) {
    if (!frame->mipmaps || level <= 0) {
        return bilinear(&frame->image, 0, to_image(frame, at, 1));
    }
    const int coarser = (int)ceil(level);
    at = to_image(frame, at, 1 << coarser);
    return mix(bilinear(&frame->image, coarser, at), bilinear(&frame->image, coarser - 1, at), coarser - level);
}

double oracle_sharpen(double coordinate, double pixel_width) {
    const double seam = round(coordinate);
    return seam + clamp((coordinate - seam) / fmin(pixel_width, 1), -0.5, 0.5);
}
