// A libFuzzer target for the one sheet format that FUZZ_FORMAT names. It touches no file and no network.
#include "formats/format.h"
#include "mocks.h"
#include <stdlib.h>
#include <string.h>

#define FOLDER "mock:/"

// Small limits keep each run quick, and let short inputs reach them.
static const trp_limits limits = {.image_side = 256, .file_bytes = 1 << 18, .nesting = 16};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Every sibling is the input again. Only in the mock folder may a file be "not found", which leaves it to troupe.
static trp_result read_mock(void *input, const char *url, trp_sink *sink) {
    if (strncmp(url, FOLDER, strlen(FOLDER)) != 0) {
        return trp_error_set(TRP_ERROR_IO, "is outside the mock folder");
    }
    if (strstr(url, "missing") != NULL) {
        return TRP_ERROR_NOT_FOUND;
    }
    const trp_bytes *bytes = input;
    return trp_sink_write(sink, bytes->data, bytes->size);
}

// A renderer checks the size first too.
static void repack(const trp_repack *parts) {
    if (parts != NULL && parts->size.width <= limits.image_side && parts->size.height <= limits.image_side) {
        trp_picture picture = {32, 16, calloc((size_t)32 * 16, 4)};
        (void)trp_repack_apply(parts, &picture);
        trp_picture_destroy(&picture);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    trp_bytes input = {data, size};
    size_t error_count = 0;
    const trp_load_options options = {
        .read = {.io = {.base_url = FOLDER, .reader = {read_mock, &input}, .decoder = {decode_mock}}, .limits = limits},
        .problems = {count_errors, &error_count},
        .content = size % 3 == 0 ? input : (trp_bytes){0},
        .allow_missing_images = size % 2 == 0,
        .ignore_repeats = size % 7 == 0,
        .check_images = size % 5 != 0,
    };
    const trp_sheet_format *format = &FUZZ_FORMAT;
    trp_sheet *sheet = NULL;
    const bool loaded = trp_sheet_load_as(&format, 1, "sheet.json", &options, &sheet) == TRP_OK;
    if (loaded != (error_count == 0) || loaded != (sheet != NULL)) {
        abort();
    }
    for (uint32_t i = 0; loaded && i < trp_sheet_describe(sheet)->image_count; i++) {
        repack(trp_sheet_describe(sheet)->images[i].repack);
    }
    trp_sheet_release(sheet);
    return 0;
}
