#include "embed_vulkan/churn.h"

#include <stdio.h>

enum { ALIVE = 4, CELL = 4, HALF = ENGINE_SIDE / 2, TOO_WIDE = 300 };

static trp_rgba color_of(size_t frame, uint8_t blue) {
    return (trp_rgba){(uint8_t)frame, (uint8_t)(frame / 256 * 60), blue, 255};
}

static int32_t row_of(size_t frame) {
    return (int32_t)(frame % (ENGINE_SIDE / CELL)) * CELL;
}

// Some are too wide for a page, so textures come and go as well.
static trp_actor add_image(engine *on, size_t frame, uint8_t blue, trp_image *image) {
    trp_rgba texels[CELL * TOO_WIDE];
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        texels[i] = color_of(frame, blue);
    }
    char url[32];
    snprintf(url, sizeof url, "frame-%zu", frame);
    const trp_image_desc desc = {.url = url, .pixels = {&texels->r, frame % 7 == 0 ? TOO_WIDE : CELL, CELL}};
    assert_ok(trp_image_acquire(on->renderer, &desc, image));
    const trp_actor_desc block = corner_desc((trp_source){.image = *image, .rect = {0, 0, CELL, CELL}}, 0, 0);
    trp_actor actor;
    assert_ok(trp_actor_create(on->scene, &block, &actor));
    return actor;
}

// The newest image is leftmost. The second view looks a cell further right.
static void check_picture(const trp_picture *picture, size_t frame, uint8_t blue) {
    const int32_t y = row_of(frame);
    for (size_t age = 0; age < ALIVE; age++) {
        const int32_t x = (int32_t)age * CELL;
        assert_pixel(picture, x, y, age <= frame ? color_of(frame - age, blue) : BLACK);
        assert_pixel(picture, HALF + x, y, age < frame && age + 1 < ALIVE ? color_of(frame - age - 1, blue) : BLACK);
        assert_pixel(picture, x, row_of(frame + ENGINE_SIDE / CELL - 1), BLACK);
    }
}

void churn(engine *on, size_t frames, uint8_t blue) {
    trp_image images[ALIVE];
    trp_actor actors[ALIVE];
    trp_camera shifted = trp_camera_default();
    shifted.position.x = CELL;
    const trp_view views[] = {
        {.scene = on->scene, .viewport = {0, 0, HALF, ENGINE_SIDE}},
        {.scene = on->scene, .viewport = {HALF, 0, HALF, ENGINE_SIDE}, .camera = &shifted},
    };
    for (size_t frame = 0; frame < frames; frame++) {
        const trp_picture *earlier = engine_begin_frame(on);
        if (frame >= on->host.frames_in_flight) {
            check_picture(earlier, frame - on->host.frames_in_flight, blue);
        }
        if (frame >= ALIVE) {
            assert_ok(trp_actor_destroy(on->scene, actors[frame % ALIVE]));
            assert_ok(trp_image_release(on->renderer, images[frame % ALIVE]));
        }
        actors[frame % ALIVE] = add_image(on, frame, blue, &images[frame % ALIVE]);
        for (size_t age = 0; age < ALIVE && age <= frame; age++) {
            const trp_vec2 position = {(float)age * CELL, (float)row_of(frame)};
            assert_ok(trp_actor_set_position(on->scene, actors[(frame - age) % ALIVE], position));
        }
        engine_draw_views(on, views, COUNT_OF(views));
        engine_end_frame(on);
    }
    check_picture(engine_finish(on), frames - 1, blue);
}
