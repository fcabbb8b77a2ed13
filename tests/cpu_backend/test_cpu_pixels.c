// Drawing into a host's own pixels.
#include "support/props.h"

#include <stdlib.h>
#include <string.h>

#define ON_CPU(test) TEST_ON(TRP_BACKEND_CPU, test, stage_open, stage_close)

// Neither side is a whole number of vectors or bands, and the stride leaves no row aligned.
enum { WIDTH = 37, HEIGHT = 70, ROW = 4 * WIDTH, STRIDE = ROW + 7, UNTOUCHED = 0xa5 };

static const trp_rgba behind = {10, 100, 200, 255};

static uint8_t *pixel_of(const trp_cpu_target *target, ptrdiff_t x, ptrdiff_t y) {
    return (uint8_t *)target->pixels + y * (target->stride != 0 ? target->stride : ROW) + 4 * x;
}

static trp_rgba in_order(trp_rgba color, trp_pixel_order order) {
    return order == TRP_PIXEL_BGRA ? (trp_rgba){color.b, color.g, color.r, color.a} : color;
}

static void add_sprites(stage *on) {
    add_actor(on, block_desc(RED, (trp_rect){-3, -3, 9, 9}));
    add_actor(on, block_desc((trp_rgba){255, 200, 0, 128}, (trp_rect){30, 66, 20, 20}));
    trp_actor_desc turned = block_desc(GREEN, (trp_rect){20, 5, 30, 6});
    turned.rotation = 0.5F;
    add_actor(on, turned);
}

// The block ends with the last row's last pixel, so AddressSanitizer sees any access past that.
static void assert_draws_as_a_capture(stage *on, trp_cpu_target target, const trp_picture *expected) {
    const size_t stride = target.stride != 0 ? STRIDE : ROW;
    const size_t bytes = (HEIGHT - 1) * stride + ROW;
    uint8_t *block = memset(malloc(bytes), UNTOUCHED, bytes);
    target.pixels = target.stride < 0 ? block + bytes - ROW : block;
    for (int32_t i = 0; i < WIDTH * HEIGHT && !target.clears; i++) {
        memcpy(pixel_of(&target, i % WIDTH, i / WIDTH), &(trp_rgba[]){in_order(behind, target.order)}, 4);
    }
    assert_ok(trp_cpu_draw(on->renderer, &target, &(trp_view){.scene = on->scene}, 1));
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const trp_rgba right = in_order(pixel_at(expected, i % WIDTH, i / WIDTH), target.order);
        assert_memory_equal(pixel_of(&target, i % WIDTH, i / WIDTH), &right, sizeof right);
    }
    for (size_t i = 0; i < bytes; i++) {
        assert_true(i % stride < ROW || block[i] == UNTOUCHED);
    }
    free(block);
}

static void each_stride_and_order_gives_the_picture_and_leaves_the_rest_alone(void **state) {
    stage *on = *state;
    static const ptrdiff_t strides[] = {0, STRIDE, -STRIDE};
    trp_picture expected;
    add_sprites(on);
    assert_ok(trp_scene_set_background(on->scene, behind));
    assert_ok(trp_scene_capture(on->scene, (trp_size){WIDTH, HEIGHT}, &expected));
    assert_pixel(&expected, 36, 69, (trp_rgba){133, 150, 100, 255});
    for (size_t i = 0; i < 4 * COUNT_OF(strides); i++) {
        const trp_cpu_target target = {NULL, {WIDTH, HEIGHT}, strides[i / 4], (trp_pixel_order)(i % 2), i / 2 % 2 != 0};
        assert_ok(trp_scene_set_background(on->scene, target.clears ? behind : WHITE));
        assert_draws_as_a_capture(on, target, &expected);
    }
    trp_picture_destroy(&expected);
}

static void alpha_is_premultiplied(void **state) {
    stage *on = *state;
    trp_rgba pixel = {0, 0, 100, 100};
    add_actor(on, block_desc((trp_rgba){255, 0, 0, 51}, (trp_rect){0, 0, 1, 1}));
    assert_ok(trp_cpu_draw(on->renderer, &(trp_cpu_target){&pixel, {1, 1}}, &(trp_view){.scene = on->scene}, 1));
    assert_memory_equal(&pixel, (&(trp_rgba){51, 0, 80, 131}), sizeof pixel);
}

static void a_bad_target_is_refused_and_an_empty_one_skipped(void **state) {
    const stage *on = *state;
    const trp_view view = {.scene = on->scene};
    uint32_t pixels[4];
#define DRAW(...) trp_cpu_draw(on->renderer, &(trp_cpu_target){__VA_ARGS__}, &view, 1)
    assert_ok(DRAW(NULL, {0, 5}));
    assert_fails(DRAW(NULL, {2, 2}), TRP_ERROR_ARGUMENT, "pixels is null");
    assert_fails(DRAW(pixels, {-2, 2}), TRP_ERROR_ARGUMENT, "negative");
    assert_fails(DRAW(pixels, {2, 2}, 7), TRP_ERROR_ARGUMENT, "a stride of 7 bytes");
    assert_fails(DRAW(pixels, {2, 2}, -7), TRP_ERROR_ARGUMENT, "a stride of -7 bytes");
    assert_fails(DRAW(pixels, {2, 2}, 0, (trp_pixel_order)2), TRP_ERROR_ARGUMENT, "trp_pixel_order");
    assert_fails(DRAW(pixels, {1, 16385}), TRP_ERROR_LIMIT, "16384");
    assert_fails(trp_cpu_draw(on->renderer, NULL, &view, 1), TRP_ERROR_ARGUMENT, "target is null");
}

static void another_backend_says_which_is_needed(void **state) {
    const stage *on = *state;
    assert_fails(trp_cpu_draw(on->renderer, &(trp_cpu_target){0}, &(trp_view){.scene = on->scene}, 1),
                 TRP_ERROR_UNSUPPORTED, "TRP_BACKEND_CPU");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(each_stride_and_order_gives_the_picture_and_leaves_the_rest_alone),
        ON_CPU(alpha_is_premultiplied),
        ON_CPU(a_bad_target_is_refused_and_an_empty_one_skipped),
        ON_NULL(another_backend_says_which_is_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
