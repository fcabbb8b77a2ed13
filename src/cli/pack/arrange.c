#include "pack/packing.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

// Widths tried, from about the side of a square of the pieces' area to twice that.
enum { WIDTH_STEPS = 12 };

typedef struct packer {
    piece_list pieces;
    int32_t padding, most_side;
    stbrp_rect *rects;
    stbrp_node *nodes;
} packer;

// Each piece takes its padding on the right and below, which may lie outside the picture.
// Returns the size that the pieces fill, or zero if they do not fit.
static trp_size pack_within(const packer *state, int32_t width) {
    stbrp_context context;
    stbrp_init_target(&context, width + state->padding, state->most_side + state->padding, state->nodes,
                      width + state->padding);
    stbrp_setup_heuristic(&context, STBRP_HEURISTIC_Skyline_BL_sortHeight);
    if (!stbrp_pack_rects(&context, state->rects, (int)state->pieces.count)) {
        return (trp_size){0};
    }
    trp_size size = {0};
    for (size_t i = 0; i < state->pieces.count; i++) {
        const stbrp_rect *rect = &state->rects[i];
        size.width = (int32_t)fmax(size.width, rect->x + rect->w - state->padding);
        size.height = (int32_t)fmax(size.height, rect->y + rect->h - state->padding);
    }
    return size;
}

// The shortest outline favours what is both small and square.
static trp_size pack_tightly(const packer *state) {
    double area = 0;
    double widest = 0;
    for (size_t i = 0; i < state->pieces.count; i++) {
        const trp_rect kept = state->pieces.items[i].kept;
        state->rects[i] = (stbrp_rect){.w = kept.width + state->padding, .h = kept.height + state->padding};
        area += (double)state->rects[i].w * state->rects[i].h;
        widest = fmax(widest, kept.width);
    }
    int32_t best_width = state->most_side;
    int32_t best_outline = INT32_MAX;
    for (int step = 0; step <= WIDTH_STEPS; step++) {
        const int32_t width =
            (int32_t)fmin(fmax(sqrt(area), widest) * (1 + (double)step / WIDTH_STEPS), state->most_side);
        const trp_size size = pack_within(state, width);
        if (size.width > 0 && size.width + size.height < best_outline) {
            best_width = width;
            best_outline = size.width + size.height;
        }
    }
    return pack_within(state, best_width);
}

static void draw_piece(const piece *loose, const trp_picture *picture) {
    for (int32_t y = 0; y < loose->kept.height; y++) {
        const size_t from = (size_t)y * (size_t)loose->kept.width;
        const size_t to = (size_t)(loose->corner.y + y) * (size_t)picture->width + (size_t)loose->corner.x;
        memcpy(picture->rgba + 4 * to, loose->rgba + 4 * from, 4 * (size_t)loose->kept.width);
    }
}

trp_result fail_to_fit(const pack_settings *settings) {
    return FAIL(TRP_ERROR_LIMIT, "the images do not fit in %u x %u; raise --max-size, or pack them as several sheets",
                settings->most_side, settings->most_side);
}

static trp_result pack_and_draw(const packer *state, const pack_settings *settings, trp_picture *picture) {
    if (state->rects == NULL || state->nodes == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    const trp_size size = pack_tightly(state);
    if (size.width == 0 || size.height == 0) {
        return fail_to_fit(settings);
    }
    *picture = (trp_picture){size.width, size.height, calloc((size_t)size.height, 4 * (size_t)size.width)};
    if (picture->rgba == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (size_t i = 0; i < state->pieces.count; i++) {
        state->pieces.items[i].corner = (trp_point){state->rects[i].x, state->rects[i].y};
        draw_piece(&state->pieces.items[i], picture);
    }
    return TRP_OK;
}

trp_result arrange_pieces(piece_list pieces, const pack_settings *settings, trp_picture *picture) {
    const packer state = {pieces, (int32_t)settings->padding, (int32_t)settings->most_side,
                          calloc(pieces.count, sizeof(stbrp_rect)),
                          calloc(settings->most_side + settings->padding, sizeof(stbrp_node))};
    const trp_result result = pack_and_draw(&state, settings, picture);
    free(state.rects);
    free(state.nodes);
    return result;
}
