// A GIF of several pictures. The sheet's one image is the file itself, composed when it is first shown.
#include "formats/aseprite/tags.h"
#include "formats/format.h"
#include "image/decode.h"
#include "image/gif.h"

enum {
    LEAST_CENTISECONDS = 2,
    USUAL_CENTISECONDS = 10, ///< How long a browser shows a picture that asks for less than the least.
    // Writers give the highest count that they can for a loop with no end.
    ENDLESS_STEPS = 1 << 16,
};

// One that is damaged is taken too, so that the load reports it.
static bool recognises(const trp_document *document) {
    trp_gif gif;
    return trp_codec_of(document->bytes) == &trp_codec_gif &&
           (trp_gif_open(document->bytes, &gif) != TRP_OK || gif.grid.count > 1);
}

static void read_sheet(trp_draft *draft, const trp_document *document) {
    const trp_place *place = &document->place;
    trp_gif gif;
    if (!trp_place_check(place, trp_gif_open(document->bytes, &gif)) ||
        !trp_place_check(place, trp_frame_grid_check(gif.grid, &draft->loader->options.read.limits))) {
        return;
    }
    double *durations = trp_loader_allocate(draft->loader, gif.grid.count, sizeof *durations);
    if (durations == NULL) {
        return;
    }
    trp_draft_add_embedded(draft, document, (trp_decoder){trp_decode_frames});
    for (size_t i = 0; i < gif.grid.count; i++) {
        const trp_place item = trp_place_item(place, "frames", i);
        trp_draft_add_frame(draft, &item, (trp_frame_desc){.rect = trp_frame_grid_rect(gif.grid, i)});
        const uint16_t asked = trp_gif_next(&gif).centiseconds;
        durations[i] = (asked >= LEAST_CENTISECONDS ? asked : USUAL_CENTISECONDS) / 100.0;
    }
    const bool endless = gif.passes > 1 && (uint64_t)gif.passes * gif.grid.count >= ENDLESS_STEPS;
    trp_add_timeline(draft, place, durations, endless ? 0 : gif.passes);
}

const trp_sheet_format trp_format_gif = {"gif", recognises, read_sheet};
