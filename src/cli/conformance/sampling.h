// The oracle's filters. Points are in texels of the stored part of a frame, upright.
#ifndef CLI_CONFORMANCE_SAMPLING_H
#define CLI_CONFORMANCE_SAMPLING_H

#include "conformance/affine.h"
#include "conformance/color.h"

typedef struct oracle_frame {
    trp_frame_desc desc; ///< With its size and pivot filled in.
    trp_pixels image;    ///< Straight alpha, tightly packed.
    bool mipmaps;
} oracle_frame;

trp_size oracle_frame_texels(const oracle_frame *frame);

/// The texel at a point, or the closest one of the frame.
oracle_color oracle_nearest(const oracle_frame *frame, oracle_point at);

/// Bilinear in the two mip levels round `level`, and linear between them. Only texels that lie wholly inside the frame
/// count. How many levels an image has is the library's choice, so ask for none above 2, of sides of at least 32.
oracle_color oracle_trilinear(const oracle_frame *frame, oracle_point at, double level);

/// Where the pixel-art filter looks along one axis, on which a pixel is `pixel_width` texels wide.
double oracle_sharpen(double coordinate, double pixel_width);

#endif
