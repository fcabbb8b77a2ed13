#include "image/exif.h"

#include "base/memory.h"
#include <string.h>

enum { SIGNATURE_BYTES = 6, ENTRY_BYTES = 12, ORIENTATION_TAG = 0x0112, SHORT_TYPE = 3 };

// A number in a TIFF file, whose first byte gives its byte order. Past the end it is 0.
static uint32_t number_at(trp_bytes tiff, uint64_t place, size_t size) {
    const uint8_t *bytes = tiff.data;
    uint32_t number = 0;
    for (size_t i = 0; place + size <= tiff.size && i < size; i++) {
        number = number << 8 | bytes[place + (bytes[0] == 'I' ? size - 1 - i : i)];
    }
    return number;
}

void trp_exif_read(trp_bytes segment, trp_exif_orientation *orientation) {
    if (segment.size < SIGNATURE_BYTES || memcmp(segment.data, "Exif\0", SIGNATURE_BYTES) != 0) {
        return;
    }
    const trp_bytes tiff = {(const uint8_t *)segment.data + SIGNATURE_BYTES, segment.size - SIGNATURE_BYTES};
    const uint64_t directory = number_at(tiff, 4, 4);
    const uint64_t end = TRP_MIN(directory + 2 + (uint64_t)number_at(tiff, directory, 2) * ENTRY_BYTES, tiff.size);
    for (uint64_t entry = directory + 2; entry < end; entry += ENTRY_BYTES) {
        const uint32_t code = number_at(tiff, entry + 8, number_at(tiff, entry + 2, 2) == SHORT_TYPE ? 2 : 4);
        if (number_at(tiff, entry, 2) == ORIENTATION_TAG && code >= 1 && code <= 8) {
            *orientation = (trp_exif_orientation){code >= 5, code % 4 >= 2, (code - 1) % 4 >= 2};
        }
    }
}

trp_result trp_exif_apply(trp_exif_orientation orientation, trp_picture *picture) {
    if (!orientation.swapped && !orientation.mirrored_x && !orientation.mirrored_y) {
        return TRP_OK;
    }
    const size_t width = (size_t)(orientation.swapped ? picture->height : picture->width);
    const size_t height = (size_t)(orientation.swapped ? picture->width : picture->height);
    const trp_picture upright = {(int32_t)width, (int32_t)height, trp_allocate(&picture->allocator, height, width * 4),
                                 picture->allocator};
    for (size_t y = 0; upright.rgba != NULL && y < height; y++) {
        const size_t down = orientation.mirrored_y ? height - 1 - y : y;
        for (size_t x = 0; x < width; x++) {
            const size_t across = orientation.mirrored_x ? width - 1 - x : x;
            const size_t from = orientation.swapped ? across * height + down : down * width + across;
            memcpy(upright.rgba + (y * width + x) * 4, picture->rgba + from * 4, 4);
        }
    }
    trp_picture_destroy(picture);
    *picture = upright;
    return upright.rgba != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}
