#include "support/stage.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// Opening a device and compiling its shaders costs far more than most tests.
static trp_renderer *renderers[BACKEND_LIMIT];
static atomic_int validation_messages;

static void report_validation(void *context, const char *message) {
    (void)context;
    print_error("validation: %s\n", message);
    validation_messages++;
}

trp_renderer_desc stage_renderer_desc(trp_backend backend) {
    return (trp_renderer_desc){
        .backend = backend,
        .size = {128, 128},
        .loading = TRP_LOADING_INLINE,
        .validation = {.report = report_validation},
    };
}

// Drivers and layers register exit handlers of their own, which this must run before.
static void destroy_renderers(void) {
    for (size_t i = 0; i < COUNT_OF(renderers); i++) {
        trp_renderer_destroy(renderers[i]);
        renderers[i] = NULL;
    }
    if (validation_messages > 0) {
        _Exit(EXIT_FAILURE);
    }
}

int stage_open(void **state) {
    const trp_backend backend = backend_of(state);
    static stage current;
    if (renderers[backend] == NULL) {
        const trp_renderer_desc desc = stage_renderer_desc(backend);
        assert_ok(trp_renderer_create(&desc, &renderers[backend]));
    }
    current = (stage){.backend = backend, .renderer = renderers[backend]};
    assert_ok(trp_renderer_resize(current.renderer, stage_renderer_desc(backend).size, 1));
    assert_ok(trp_scene_create(current.renderer, NULL, &current.scene));
    *state = &current;
    return 0;
}

int stage_close(void **state) {
    stage *on = *state;
    atexit(destroy_renderers);
    trp_picture_destroy(&on->picture);
    trp_scene_destroy(on->scene);
    const trp_cache_stats left = trp_renderer_cache_stats(on->renderer);
    const bool empty = memcmp(&left, &(trp_cache_stats){0}, sizeof left) == 0;
    if (!empty) {
        print_error("left in the cache: %zu images, %zu leases, %zu bytes\n", left.images, left.leases, left.gpu_bytes);
        trp_renderer_destroy(on->renderer);
        renderers[on->backend] = NULL;
    }
    return atomic_exchange(&validation_messages, 0) == 0 && empty ? 0 : -1;
}

const trp_picture *stage_capture(stage *on) {
    trp_picture_destroy(&on->picture);
    assert_ok(trp_scene_wait(on->scene, 60));
    assert_ok(trp_scene_capture(on->scene, (trp_size){0}, &on->picture));
    return &on->picture;
}

trp_rgba pixel_at(const trp_picture *picture, int32_t x, int32_t y) {
    assert_true(x >= 0 && x < picture->width && y >= 0 && y < picture->height);
    const uint8_t *pixel = picture->rgba + ((size_t)y * (size_t)picture->width + (size_t)x) * 4;
    return (trp_rgba){pixel[0], pixel[1], pixel[2], pixel[3]};
}

static size_t count_within(const trp_picture *picture, trp_rect area, trp_rgba color, int alpha_slack) {
    size_t count = 0;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            const trp_rgba pixel = pixel_at(picture, x, y);
            count += abs(pixel.r - color.r) <= 1 && abs(pixel.g - color.g) <= 1 && abs(pixel.b - color.b) <= 1 &&
                     abs(pixel.a - color.a) <= alpha_slack;
        }
    }
    return count;
}

size_t count_near(const trp_picture *picture, trp_rect area, trp_rgba color) {
    return count_within(picture, area, color, 255);
}

size_t count_alike(const trp_picture *picture, trp_rect area, trp_rgba color) {
    return count_within(picture, area, color, 1);
}

int picture_difference(const trp_picture *first, const trp_picture *second) {
    assert_int_equal(first->width, second->width);
    assert_int_equal(first->height, second->height);
    int largest = 0;
    for (size_t i = 0; i < (size_t)first->width * (size_t)first->height * 4; i++) {
        const int difference = abs(first->rgba[i] - second->rgba[i]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}

void check_pixel(const trp_picture *picture, int32_t x, int32_t y, trp_rgba expected, const char *file, int line) {
    const trp_rgba actual = pixel_at(picture, x, y);
    if (abs(actual.r - expected.r) > 1 || abs(actual.g - expected.g) > 1 || abs(actual.b - expected.b) > 1 ||
        abs(actual.a - expected.a) > 1) {
        print_error("pixel (%d, %d) is (%d, %d, %d, %d), not (%d, %d, %d, %d)\n", x, y, actual.r, actual.g, actual.b,
                    actual.a, expected.r, expected.g, expected.b, expected.a);
        _fail(file, line);
    }
}

const trp_layer_desc *plain_layer(int32_t order, bool y_sorted) {
    static trp_layer_desc desc;
    desc = trp_layer_desc_default();
    desc.order = order;
    desc.y_sorted = y_sorted;
    return &desc;
}
