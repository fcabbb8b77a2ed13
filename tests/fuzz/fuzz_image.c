// A libFuzzer target for images and their URLs. It touches no file and no network.
#include <stdlib.h>
#include <string.h>
#include <troupe/troupe.h>
#include <zlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { PNG_SIGNATURE = 8, CHUNK_FRAME = 12, LARGEST_SIDE = 256 };

// Serves the input for every URL, so that none is left to troupe.
static trp_result read_input(void *input, const char *url, trp_sink *sink) {
    (void)url;
    const trp_bytes *bytes = input;
    return trp_sink_write(sink, bytes->data, bytes->size);
}

// A mutated PNG would otherwise never get past its checksums.
static void mend_checksums(uint8_t *png, size_t size) {
    for (size_t start = PNG_SIGNATURE; start + CHUNK_FRAME <= size;) {
        uint8_t *chunk = png + start;
        const size_t length = (size_t)chunk[0] << 24 | (size_t)chunk[1] << 16 | (size_t)chunk[2] << 8 | chunk[3];
        if (length > size - start - CHUNK_FRAME) {
            return;
        }
        const uLong sum = crc32(0, chunk + 4, (uInt)length + 4);
        for (size_t i = 0; i < 4; i++) {
            chunk[8 + length + i] = (uint8_t)(sum >> (24 - 8 * i));
        }
        start += length + CHUNK_FRAME;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *copy = calloc(size + 1, 1);
    if (copy == NULL) {
        return 0;
    }
    memcpy(copy, data, size);
    if (strncmp(copy, "\x89PNG", 4) == 0) {
        mend_checksums((uint8_t *)copy, size);
    }
    // Text is a URL, with a base on a second line.
    char *base = strlen(copy) == size ? strchr(copy, '\n') : NULL;
    if (base != NULL) {
        *base++ = '\0';
    }
    const trp_read_options options = {
        .io = {.base_url = base, .reader = {read_input, &(trp_bytes){copy, size}}},
        .limits = {.image_side = LARGEST_SIDE},
    };
    trp_picture picture = {0};
    const bool loaded = trp_picture_load(base != NULL ? copy : "mock:/image", &options, &picture) == TRP_OK;
    if (loaded != (picture.rgba != NULL) || picture.width > LARGEST_SIDE || picture.height > LARGEST_SIDE) {
        abort();
    }
    trp_picture_destroy(&picture);
    free(copy);
    return 0;
}
