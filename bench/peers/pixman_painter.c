// The scenes on pixman, from one packed image. Its fast paths have no tint, so timed frames are let off that.
#include "peer.h"

#include <math.h>
#include <pixman.h>
#include <stdlib.h>
#include <string.h>

enum { CELLS = WORKLOAD_MOST_IMAGES * WORKLOAD_CELLS };

/// An image of pixman's is not safe to share, so each thread has its own over the same pixels.
typedef struct slice_images {
    int32_t top, rows;
    pixman_image_t *target, *atlas;
    pixman_image_t *cells[CELLS]; ///< A transform takes in a whole image, so these are for sprites that turn.
} slice_images;

struct painter {
    workload scene;
    uint32_t *texels, *pixels; ///< a8r8g8b8, for which pixman has the most fast paths.
    uint32_t slice_count;
    slice_images slices[];
};

const char peer_program[] = "bench_pixman";

static uint32_t premultiplied(const uint8_t *rgba) {
    uint32_t pixel = rgba[3];
    for (int channel = 0; channel < 3; channel++) {
        pixel = pixel << 8 | (rgba[channel] * (uint32_t)rgba[3] + 127) / 255;
    }
    return pixel;
}

static trp_result pack_images(painter *opened) {
    const size_t each = (size_t)WORKLOAD_CELLS * (size_t)opened->scene.cell * (size_t)opened->scene.cell;
    opened->texels = calloc(opened->scene.images * each, sizeof *opened->texels);
    if (opened->texels == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (uint32_t image = 0; image < opened->scene.images; image++) {
        trp_picture picture;
        TRY(paint_workload_image(&opened->scene, image, &picture));
        for (size_t i = 0; i < each; i++) {
            opened->texels[image * each + i] = premultiplied(&picture.rgba[4 * i]);
        }
        trp_picture_destroy(&picture);
    }
    return TRP_OK;
}

static pixman_image_t *wrap(uint32_t *pixels, int32_t width, int32_t height, int32_t stride) {
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, pixels, 4 * stride);
}

static bool open_slice(painter *opened, uint32_t number) {
    slice_images *slice = &opened->slices[number];
    const int32_t side = opened->scene.cell;
    const int32_t width = WORKLOAD_CELLS * side;
    slice->top = slice_top(number, opened->slice_count);
    slice->rows = slice_top(number + 1, opened->slice_count) - slice->top;
    slice->target =
        wrap(opened->pixels + (ptrdiff_t)slice->top * WORKLOAD_WIDTH, WORKLOAD_WIDTH, slice->rows, WORKLOAD_WIDTH);
    slice->atlas = wrap(opened->texels, width, (int32_t)opened->scene.images * side, width);
    bool made = slice->target != NULL && slice->atlas != NULL;
    for (ptrdiff_t i = 0; made && i < (ptrdiff_t)opened->scene.images * WORKLOAD_CELLS; i++) {
        slice->cells[i] =
            wrap(opened->texels + (i / WORKLOAD_CELLS * width + i % WORKLOAD_CELLS) * side, side, side, width);
        made = slice->cells[i] != NULL && pixman_image_set_filter(slice->cells[i], PIXMAN_FILTER_BILINEAR, NULL, 0);
    }
    return made;
}

trp_result open_painter(const painter_desc *desc, painter **opened, painter_info *info) {
    painter *made = *opened = calloc(1, sizeof *made + desc->threads * sizeof *made->slices);
    if (made == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    made->scene = *desc->scene;
    made->slice_count = desc->threads;
    TRY(pack_images(made));
    made->pixels = calloc((size_t)WORKLOAD_WIDTH * WORKLOAD_HEIGHT, sizeof *made->pixels);
    for (uint32_t i = 0; i < made->slice_count; i++) {
        if (made->pixels == NULL || !open_slice(made, i)) {
            return FAIL_OUT_OF_MEMORY();
        }
    }
    *info = (painter_info){"cpu", .device = "CPU", .slices = made->slice_count};
    snprintf(info->version, sizeof info->version, "%s", pixman_version_string());
    return TRP_OK;
}

static void release(pixman_image_t *image) {
    if (image != NULL) {
        pixman_image_unref(image);
    }
}

void close_painter(painter *opened) {
    if (opened == NULL) {
        return;
    }
    for (slice_images *slice = opened->slices; slice < opened->slices + opened->slice_count; slice++) {
        release(slice->target);
        release(slice->atlas);
        for (size_t i = 0; i < CELLS; i++) {
            release(slice->cells[i]);
        }
    }
    free(opened->texels);
    free(opened->pixels);
    free(opened);
}

/// What to composite, and where in the slice.
typedef struct stamp {
    pixman_image_t *source;
    trp_point from;
    trp_rect place;
} stamp;

static trp_rect square_round(trp_vec2 center, float reach, int32_t side, const slice_images *slice) {
    return (trp_rect){(int32_t)ceilf(center.x - reach - 0.5F), (int32_t)ceilf(center.y - reach - 0.5F) - slice->top,
                      side, side};
}

static bool is_in(const slice_images *slice, trp_rect place) {
    return place.y < slice->rows && place.y + place.height > 0;
}

static stamp turned_stamp(const painter *opened, const slice_images *slice, const sprite *drawn,
                          const population *actors) {
    const double half = opened->scene.cell / 2.0;
    const double scale = actors->scales[drawn->actor];
    const double cosine = cos((double)actors->rotations[drawn->actor]) / scale;
    const double sine = sin((double)actors->rotations[drawn->actor]) / scale;
    const float reach = (float)(half * scale * scale * (fabs(cosine) + fabs(sine)));
    const stamp made = {slice->cells[drawn->image * WORKLOAD_CELLS + drawn->cell],
                        .place = square_round(drawn->center, reach, (int32_t)(2 * reach) + 1, slice)};
    const double x = (double)made.place.x - drawn->center.x;
    const double y = (double)(made.place.y + slice->top) - drawn->center.y;
    const struct pixman_f_transform to_cell = {
        {{cosine, sine, half + cosine * x + sine * y}, {-sine, cosine, half - sine * x + cosine * y}, {0, 0, 1}}};
    pixman_transform_t fixed;
    if (is_in(slice, made.place) && pixman_transform_from_pixman_f_transform(&fixed, &to_cell)) {
        pixman_image_set_transform(made.source, &fixed);
    }
    return made;
}

static stamp stamp_of(const painter *opened, const slice_images *slice, const painting *frame, size_t index) {
    const sprite *drawn = &frame->sprites[index];
    const int32_t side = opened->scene.cell;
    return opened->scene.spins ? turned_stamp(opened, slice, drawn, frame->actors)
                               : (stamp){slice->atlas,
                                         {drawn->cell * side, drawn->image * side},
                                         square_round(drawn->center, (float)side / 2, side, slice)};
}

static void composite(pixman_op_t operation, stamp what, pixman_image_t *mask, pixman_image_t *target) {
    pixman_image_composite32(operation, what.source, mask, target, what.from.x, what.from.y, 0, 0, what.place.x,
                             what.place.y, what.place.width, what.place.height);
}

static void clear(const slice_images *slice) {
    pixman_fill(pixman_image_get_data(slice->target), WORKLOAD_WIDTH, 32, 0, 0, WORKLOAD_WIDTH, slice->rows,
                0xff000000);
}

trp_result paint(painter *opened, uint32_t slice, const painting *frame) {
    const slice_images *own = &opened->slices[slice];
    clear(own);
    for (size_t i = 0; i < frame->count; i++) {
        const stamp next = stamp_of(opened, own, frame, i);
        if (is_in(own, next.place)) {
            composite(PIXMAN_OP_OVER, next, NULL, own->target);
        }
    }
    return TRP_OK;
}

static bool composite_tinted(stamp what, trp_rgb tint, pixman_image_t *target) {
    const trp_rect whole = {0, 0, what.place.width, what.place.height};
    pixman_image_t *tinted = wrap(NULL, whole.width, whole.height, 0);
    pixman_image_t *mask = pixman_image_create_solid_fill(
        &(pixman_color_t){(uint16_t)(tint.r * 257), (uint16_t)(tint.g * 257), (uint16_t)(tint.b * 257), UINT16_MAX});
    const bool made = tinted != NULL && mask != NULL;
    if (made) {
        pixman_image_set_component_alpha(mask, true);
        composite(PIXMAN_OP_SRC, (stamp){what.source, what.from, whole}, mask, tinted);
        composite(PIXMAN_OP_OVER, (stamp){tinted, .place = what.place}, NULL, target);
    }
    release(tinted);
    release(mask);
    return made;
}

// The frame is drawn again, slowly and with its tints, so that it can be compared with the others'.
trp_result read_slice(painter *opened, uint32_t slice, const painting *frame, const trp_picture *picture) {
    const slice_images *own = &opened->slices[slice];
    clear(own);
    for (size_t i = 0; i < frame->count; i++) {
        const stamp next = stamp_of(opened, own, frame, i);
        if (is_in(own, next.place) &&
            !composite_tinted(next, frame->actors->tints[frame->sprites[i].actor], own->target)) {
            return FAIL_OUT_OF_MEMORY();
        }
    }
    for (size_t i = (size_t)own->top * WORKLOAD_WIDTH; i < (size_t)(own->top + own->rows) * WORKLOAD_WIDTH; i++) {
        const uint32_t pixel = opened->pixels[i];
        memcpy(&picture->rgba[4 * i], &(trp_rgba){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel, 255},
               4);
    }
    return TRP_OK;
}
