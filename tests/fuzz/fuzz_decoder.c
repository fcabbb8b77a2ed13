// A libFuzzer target for the one image format that FUZZ_CODEC names, as an image and as a sheet.
#include "base/rect.h"
#include "image/decode.h"
#include "image/read.h"
#include <stdlib.h>
#include <string.h>
#include <troupe/troupe.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A file's image is the first frame of its sheet.
static void check_sheet(const trp_read_options *read, trp_bytes file, const trp_picture *first) {
    trp_sheet *sheet = NULL;
    if (trp_sheet_load(NULL, &(trp_load_options){.read = *read, .content = file}, &sheet) != TRP_OK) {
        return;
    }
    const trp_sheet_desc *desc = trp_sheet_describe(sheet);
    trp_picture all = {0};
    if (desc->frame_count > 0 && desc->frames[0].fault == NULL &&
        trp_decode(&(trp_decoding){read, desc->images[0].decoder}, file, &all) == TRP_OK) {
        const trp_rect rect = desc->frames[0].rect;
        if (first->rgba == NULL || first->width != rect.width || first->height != rect.height) {
            abort();
        }
        const size_t row = (size_t)rect.width * 4;
        for (size_t y = 0; y < (size_t)rect.height; y++) {
            if (memcmp(first->rgba + y * row, all.rgba + y * (size_t)all.width * 4, row) != 0) {
                abort();
            }
        }
    }
    trp_picture_destroy(&all);
    trp_sheet_release(sheet);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const trp_bytes file = {data, size};
    const trp_codec *codec = &FUZZ_CODEC;
    if (trp_codec_of(file) != codec) {
        return 0;
    }
    const trp_read_options read =
        trp_read_options_filled(&(trp_read_options){.limits = {.image_side = 128, .file_bytes = 1 << 18}});
    const trp_bytes head = {data, codec->measures_whole_file ? size : TRP_MIN(size, (size_t)TRP_IMAGE_HEAD_BYTES)};
    trp_size declared = {0};
    const bool measured = codec->measure(&read.allocator, head, &declared) == TRP_OK;
    trp_picture picture = {0};
    const bool decoded = trp_decode(&(trp_decoding){&read}, file, &picture) == TRP_OK;
    if (decoded != (picture.rgba != NULL) ||
        (decoded && measured && !trp_same_size(declared, (trp_size){picture.width, picture.height}))) {
        abort();
    }
    if (codec->decode_frames != NULL) {
        check_sheet(&read, file, &picture);
    }
    trp_picture_destroy(&picture);
    return 0;
}
