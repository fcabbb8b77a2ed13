#include "conformance/random_sheet.h"

#include "common/report.h"
#include <math.h>

static void fill_with_noise(random_sheet *made, uint32_t image, trp_size size, dice *rolls) {
    for (int32_t i = 0; i < size.width * size.height; i++) {
        const uint32_t bits = roll_below(rolls, 1 << 24);
        made->texels[image][i] = (trp_rgba){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
    }
    made->images[image] = (trp_pixels){(const uint8_t *)made->texels[image], size.width, size.height, 0};
}

// Transparent texels keep their colour, which must never show.
static void carve(random_sheet *made, const trp_frame_desc *frame, scene_features features, dice *rolls) {
    const trp_rect rect = frame->rect;
    const int32_t border = features & USE_HOLES && roll_chance(rolls, 0.6) ? 3 : 0;
    int32_t clear[4];
    for (size_t i = 0; i < COUNT_OF(clear); i++) {
        clear[i] = roll_whole(rolls, 0, border);
    }
    const double holes = features & USE_HOLES && roll_chance(rolls, 0.4) ? 0.04 : 0;
    const double translucent = features & USE_TRANSLUCENCY && roll_chance(rolls, 0.4) ? roll_real(rolls, 0, 1) : 0;
    for (int32_t y = 0; y < rect.height; y++) {
        for (int32_t x = 0; x < rect.width; x++) {
            trp_rgba *texel = &made->texels[frame->image][(rect.y + y) * made->images[frame->image].width + rect.x + x];
            if (x < clear[0] || y < clear[1] || x >= rect.width - clear[2] || y >= rect.height - clear[3] ||
                roll_chance(rolls, holes)) {
                texel->a = 0;
            } else if (roll_chance(rolls, translucent)) {
                texel->a = roll_byte(rolls);
            }
        }
    }
}

static trp_vec2 random_pivot(scene_features features, dice *rolls) {
    float pivot[2];
    for (size_t i = 0; i < COUNT_OF(pivot); i++) {
        pivot[i] = features & USE_FRACTIONS ? roll_float(rolls, -0.3, 1.3) : (float)roll_whole(rolls, -1, 3) / 2;
    }
    return (trp_vec2){pivot[0], pivot[1]};
}

/// A pivot at the centre is on a whole pixel only if the length is even.
static int32_t random_length(scene_features features, int32_t low, int32_t high, dice *rolls) {
    const int32_t length = roll_whole(rolls, low, high);
    return features & USE_BOXES ? length | 1 : features & (USE_FRACTIONS | USE_TIES) ? length : length & ~1;
}

static trp_grid_desc lay_out_grid(random_sheet *made, scene_features features, dice *rolls) {
    trp_grid_desc grid = {.has_pivot = roll_chance(rolls, 0.5)};
    const bool specks = features & USE_SPECKS;
    grid.cell.width = random_length(features, specks ? 2 : 12, specks ? 5 : 21, rolls);
    grid.cell.height = random_length(features, specks ? 2 : 12, specks ? 5 : 17, rolls);
    grid.margin = roll_whole(rolls, 0, 2);
    grid.spacing = roll_whole(rolls, 0, 2);
    grid.pivot = grid.has_pivot ? random_pivot(features, rolls) : (trp_vec2){0.5F, 0.5F};
    const int32_t gaps = 2 * grid.margin + 2 * grid.spacing;
    fill_with_noise(made, 0, (trp_size){3 * grid.cell.width + gaps, 3 * grid.cell.height + gaps}, rolls);
    for (int32_t i = 0; i < 9; i++) {
        const trp_rect rect = {grid.margin + i % 3 * (grid.cell.width + grid.spacing),
                               grid.margin + i / 3 * (grid.cell.height + grid.spacing), grid.cell.width,
                               grid.cell.height};
        made->frames[made->frame_count++] = (trp_frame_desc){.rect = rect, .size = grid.cell, .pivot = grid.pivot};
    }
    return grid;
}

static trp_frame_desc packed_frame(uint32_t image, trp_rect rect, scene_features features, dice *rolls) {
    trp_frame_desc frame = {.rect = rect, .image = image, .turn = (trp_turn)roll_below(rolls, 4), .has_pivot = true};
    const bool sideways = frame.turn == TRP_TURN_90 || frame.turn == TRP_TURN_270;
    const int32_t spare_x = random_length(features, 0, 7, rolls);
    const int32_t spare_y = random_length(features, 0, 7, rolls);
    frame.size =
        (trp_size){(sideways ? rect.height : rect.width) + spare_x, (sideways ? rect.width : rect.height) + spare_y};
    frame.trim.x = roll_whole(rolls, 0, spare_x);
    frame.trim.y = roll_whole(rolls, 0, spare_y);
    frame.pivot = random_pivot(features, rolls);
    return frame;
}

/// Cuts an image into 3 x 3 frames that touch each other and its edges.
static void lay_out_page(random_sheet *made, uint32_t image, scene_features features, dice *rolls) {
    int32_t xs[4] = {0};
    int32_t ys[4] = {0};
    for (size_t i = 1; i < 4; i++) {
        xs[i] = xs[i - 1] + random_length(features, 12, RANDOM_SIDE / 3, rolls);
        ys[i] = ys[i - 1] + random_length(features, features & USE_MIPMAPS ? 12 : 10, 16, rolls);
    }
    fill_with_noise(made, image, (trp_size){xs[3], ys[3]}, rolls);
    for (size_t i = 0; i < 9; i++) {
        const trp_rect rect = {xs[i % 3], ys[i / 3], xs[i % 3 + 1] - xs[i % 3], ys[i / 3 + 1] - ys[i / 3]};
        made->frames[made->frame_count++] = packed_frame(image, rect, features, rolls);
    }
}

static trp_clip_desc make_clip(random_sheet *made, uint32_t index, scene_features features, dice *rolls) {
    static const char *const names[RANDOM_CLIPS] = {"clip0", "clip1", "clip2"};
    random_clip *clip = &made->clips[index];
    const bool uneven = features & USE_UNEVEN_CLIPS && roll_chance(rolls, 0.6);
    const double fps = roll_real(rolls, 2, 30);
    clip->step_count = 1 + roll_below(rolls, RANDOM_STEPS);
    clip->once = index == RANDOM_CLIPS - 1;
    for (uint32_t i = 0; i < clip->step_count; i++) {
        clip->frames[i] = roll_below(rolls, made->frame_count);
        clip->durations[i] = uneven ? roll_real(rolls, 0.01, 0.5) : 1 / fps;
    }
    return (trp_clip_desc){.name = names[index],
                           .frames = clip->frames,
                           .step_count = clip->step_count,
                           .fps = uneven ? 0 : fps,
                           .durations = uneven ? clip->durations : NULL,
                           .once = clip->once};
}

trp_result random_sheet_make(random_sheet *made, uint32_t number, scene_features features, dice *rolls) {
    trp_image_desc images[RANDOM_IMAGES];
    char urls[RANDOM_IMAGES][32];
    trp_clip_desc clips[RANDOM_CLIPS];
    trp_sheet_desc desc = {.images = images, .image_count = 1, .clips = clips};
    if (features & USE_PACKING && number % 3 != 2) {
        for (uint32_t i = 0; i < RANDOM_IMAGES; i++) {
            lay_out_page(made, i, features, rolls);
        }
        desc.image_count = RANDOM_IMAGES;
        desc.frames = made->frames;
        desc.frame_count = made->frame_count;
    } else {
        desc.grid = lay_out_grid(made, features, rolls);
    }
    for (uint32_t i = 0; i < made->frame_count; i++) {
        carve(made, &made->frames[i], features, rolls);
    }
    for (uint32_t i = 0; i < desc.image_count; i++) {
        snprintf(urls[i], sizeof urls[i], "noise:/%u/%u", number, i);
        images[i] = (trp_image_desc){.url = urls[i], .mipmaps = features & USE_MIPMAPS, .pixels = made->images[i]};
    }
    for (; features & USE_CLIPS && desc.clip_count < RANDOM_CLIPS; desc.clip_count++) {
        clips[desc.clip_count] = make_clip(made, desc.clip_count, features, rolls);
    }
    if (features & USE_SIZES) {
        desc.pixels_per_unit = made->pixels_per_unit = roll_chance(rolls, 0.6) ? roll_float(rolls, 12, 24) : 0;
        desc.resolution = made->resolution = roll_chance(rolls, 0.5) ? roll_float(rolls, 0.7, 2) : 0;
    }
    return trp_sheet_create(&desc, &made->sheet);
}

trp_frame_index random_clip_frame(const random_clip *clip, double seconds) {
    double total = 0;
    for (uint32_t i = 0; i < clip->step_count; i++) {
        total += clip->durations[i];
    }
    double left = clip->once ? seconds : seconds - floor(seconds / total) * total;
    uint32_t step = 0;
    while (step + 1 < clip->step_count && left >= clip->durations[step]) {
        left -= clip->durations[step++];
    }
    return clip->frames[step];
}
