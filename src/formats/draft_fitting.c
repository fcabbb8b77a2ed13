// Mending the frames that packers write.
#include "base/rect.h"
#include "formats/draft.h"
#include "image/turn.h"
#include <stdlib.h>

// One transparent pixel. A frame cannot be empty, and nothing says that the atlas has such a pixel.
#define BLANK_IMAGE                                                                                                    \
    "data:image/"                                                                                                      \
    "png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR42mNgAAIAAAUAAen63NgAAAAASUVORK5CYII="

// No picture is trimmed by this much.
enum { ABSURD_OFFSET = 1 << 20 };

// For an empty picture a packer stores nothing, or a token that it puts nowhere in the frame.
static bool is_empty(const trp_frame_desc *frame) {
    const trp_size stored = trp_turned_size(frame->rect, frame->turn);
    const bool sized = frame->size.width > 0 && frame->size.height > 0;
    if (stored.width <= 0 || stored.height <= 0) {
        return sized || (stored.width == 0 && stored.height == 0);
    }
    const trp_rect shown = trp_rect_overlap((trp_rect){frame->trim.x, frame->trim.y, stored.width, stored.height},
                                            (trp_rect){0, 0, frame->size.width, frame->size.height});
    const bool absurd = TRP_MAX(abs(frame->trim.x), abs(frame->trim.y)) >= ABSURD_OFFSET;
    return sized && shown.width == 0 && (absurd || (stored.width == 1 && stored.height == 1));
}

static void make_blank(trp_draft *draft, const trp_place *place, trp_frame_desc *frame) {
    if (frame->image < draft->pages.count) {
        frame->resolution = draft->pages.items[frame->image].resolution;
    }
    if (draft->blank_image == 0) {
        draft->blank_image = trp_draft_add_image(draft, place, (trp_image_desc){.url = BLANK_IMAGE}, NULL);
    }
    frame->image = draft->blank_image;
    frame->rect = (trp_rect){0, 0, 1, 1};
    frame->trim = (trp_point){0};
}

static void widen_side(int32_t stored, int32_t *trim, int32_t *side, float *pivot) {
    const int32_t shift = TRP_MAX(-*trim, 0);
    const int32_t widened = TRP_MAX(*side, *trim + stored) + shift;
    *pivot = (*pivot * (float)*side + (float)shift) / (float)widened;
    *trim += shift;
    *side = widened;
}

void trp_draft_fit_frame(trp_draft *draft, const trp_place *place, trp_frame_desc *frame) {
    if (is_empty(frame)) {
        make_blank(draft, place, frame);
    }
    const trp_size stored = trp_turned_size(frame->rect, frame->turn);
    frame->size.width = frame->size.width != 0 ? frame->size.width : TRP_MAX(frame->trim.x, 0) + stored.width;
    frame->size.height = frame->size.height != 0 ? frame->size.height : TRP_MAX(frame->trim.y, 0) + stored.height;
    const bool inside = frame->trim.x >= 0 && frame->trim.y >= 0 && frame->trim.x + stored.width <= frame->size.width &&
                        frame->trim.y + stored.height <= frame->size.height;
    if (inside || frame->size.width <= 0 || frame->size.height <= 0) {
        return;
    }
    const trp_frame_desc given = *frame;
    frame->pivot = frame->has_pivot ? frame->pivot : (trp_vec2){0.5F, 0.5F};
    frame->has_pivot = true;
    widen_side(stored.width, &frame->trim.x, &frame->size.width, &frame->pivot.x);
    widen_side(stored.height, &frame->trim.y, &frame->size.height, &frame->pivot.y);
    trp_warn(place, "the trimmed part (%d, %d, %d, %d) sticks out of its frame of %d x %d, which grows to %d x %d",
             given.trim.x, given.trim.y, stored.width, stored.height, given.size.width, given.size.height,
             frame->size.width, frame->size.height);
}
