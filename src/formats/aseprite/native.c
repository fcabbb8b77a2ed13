// Aseprite's own .ase and .aseprite files. The sheet's one image is the file itself, composed when it is first shown.
#include "formats/aseprite/sprite.h"
#include "formats/format.h"
#include "image/decode.h"

static bool recognises(const trp_document *document) {
    return trp_codec_of(document->bytes) == &trp_codec_aseprite;
}

static int32_t times(int32_t length, int32_t factor) {
    return (int32_t)TRP_MIN(TRP_MAX((int64_t)length * factor, INT32_MIN), INT32_MAX);
}

static trp_rect stretched(trp_rect rect, trp_size pixel) {
    return (trp_rect){times(rect.x, pixel.width), times(rect.y, pixel.height), times(rect.width, pixel.width),
                      times(rect.height, pixel.height)};
}

static void stretch_key(trp_slice_key *key, trp_size pixel) {
    key->bounds = stretched(key->bounds, pixel);
    key->center = stretched(key->center, pixel);
    key->pivot = (trp_point){times(key->pivot.x, pixel.width), times(key->pivot.y, pixel.height)};
}

static void read_sheet(trp_draft *draft, const trp_document *document) {
    trp_ase_sprite sprite;
    if (!trp_ase_parse(&document->place, document->bytes, SIZE_MAX, &sprite)) {
        return;
    }
    double *durations = trp_loader_allocate(draft->loader, sprite.frames.count, sizeof *durations);
    if (durations == NULL) {
        return;
    }
    draft->repeats = TRP_REPEATS_ALLOWED;
    trp_draft_add_embedded(draft, document, (trp_decoder){trp_decode_frames});
    for (size_t i = 0; i < sprite.frames.count; i++) {
        const trp_place place = trp_place_item(&document->place, "frames", i);
        trp_draft_add_frame(draft, &place,
                            (trp_frame_desc){.rect = trp_frame_grid_rect(trp_ase_grid(&sprite), i),
                                             .fault = sprite.frames.items[i].fault});
        durations[i] = sprite.frames.items[i].seconds;
    }
    trp_add_tags(draft, sprite.tags.items, sprite.tags.count, durations);
    if (sprite.tags.count == 0) {
        trp_add_timeline(draft, &document->place, durations, 0);
    }
    for (size_t i = 0; i < sprite.slices.count; i++) {
        const trp_ase_slice *slice = &sprite.slices.items[i];
        for (size_t j = 0; j < slice->keys.count; j++) {
            stretch_key(&slice->keys.items[j], sprite.header.pixel);
        }
        trp_draft_add_slice(draft, slice->name, slice->keys.items, slice->keys.count);
    }
}

const trp_sheet_format trp_format_aseprite_native = {"aseprite-native", recognises, read_sheet};
