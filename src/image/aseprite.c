#include "image/aseprite.h"

#include "base/memory.h"
#include "image/codec.h"

enum { HEADER_BYTES = 128, FILE_MAGIC = 0xA5E0, HAS_LAYER_OPACITY = 1, GROUPS_APART = 2, DEFAULT_MILLISECONDS = 100 };

static bool recognises(trp_bytes file) {
    const uint8_t *bytes = file.data;
    return file.size >= 6 && (bytes[4] | bytes[5] << 8) == FILE_MAGIC;
}

// A ratio with a 0 in it stands for square pixels.
static trp_size lowest_terms(int32_t width, int32_t height) {
    int32_t divisor = TRP_MIN(width, height);
    while (divisor > 0 && (width % divisor != 0 || height % divisor != 0)) {
        divisor--;
    }
    return divisor > 0 ? (trp_size){width / divisor, height / divisor} : (trp_size){1, 1};
}

trp_result trp_ase_read_header(trp_cursor *file, trp_ase_header *header) {
    trp_cursor fields = trp_cursor_over(trp_take(file, HEADER_BYTES));
    trp_take(&fields, 6);
    header->frame_count = trp_take_u16(&fields);
    header->size.width = trp_take_u16(&fields);
    header->size.height = trp_take_u16(&fields);
    const uint16_t bits = trp_take_u16(&fields);
    const uint32_t flags = trp_take_u32(&fields);
    const uint16_t milliseconds = trp_take_u16(&fields);
    trp_take(&fields, 8);
    header->transparent_index = trp_take_u8(&fields);
    trp_take(&fields, 5);
    const uint8_t pixel_width = trp_take_u8(&fields);
    const uint8_t pixel_height = trp_take_u8(&fields);
    header->milliseconds = milliseconds != 0 ? milliseconds : DEFAULT_MILLISECONDS;
    header->pixel = lowest_terms(pixel_width, pixel_height);
    header->pixel_bytes = bits / 8;
    header->has_layer_opacity = (flags & HAS_LAYER_OPACITY) != 0;
    header->groups_apart = (flags & GROUPS_APART) != 0;
    if (file->overran) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is cut short in its header");
    }
    if (bits != 8 && bits != 16 && bits != 32) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "has %u bits a pixel, where Aseprite writes 8, 16 or 32", bits);
    }
    if (header->frame_count == 0 || header->size.width == 0 || header->size.height == 0) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "has %u frames of %d x %d, so no pixels", header->frame_count,
                        header->size.width, header->size.height);
    }
    return TRP_OK;
}

#if !TRP_HAS_FORMATS
trp_result trp_ase_compose(trp_bytes file, bool all_frames, trp_canvas *canvas) {
    (void)file, (void)all_frames, (void)canvas;
    return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "is an Aseprite file, and troupe was built with TROUPE_FORMATS off");
}
#endif

static trp_result measure(const trp_allocator *allocator, trp_bytes file, trp_size *size) {
    (void)allocator;
    trp_cursor cursor = trp_cursor_over(file);
    trp_ase_header header;
    TRP_TRY(trp_ase_read_header(&cursor, &header));
    *size = trp_ase_frame_size(&header);
    return TRP_OK;
}

static trp_result decode(trp_bytes file, trp_canvas *canvas) {
    return trp_ase_compose(file, false, canvas);
}

static trp_result decode_frames(trp_bytes file, trp_canvas *canvas) {
    return trp_ase_compose(file, true, canvas);
}

const trp_codec trp_codec_aseprite = {recognises, measure, decode, decode_frames};
