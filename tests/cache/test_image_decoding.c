// Every kind of PNG and JPEG gives the right pixels, and a host's decoder comes first.
#include "support/check.h"
#include "support/files.h"
#include "support/image_files.h"
#include "support/meter.h"
#include <stdlib.h>
#include <string.h>

// 16 x 16: the left half is (200, 40, 40), the right (40, 40, 200).
static const char *const jpegs[] = {
    SOURCE_FOLDER "/tests/cache/jpeg/baseline.jpg",
    SOURCE_FOLDER "/tests/cache/jpeg/subsampled.jpg",
    SOURCE_FOLDER "/tests/cache/jpeg/progressive.jpg",
};

enum { WIDTH = 11, HEIGHT = 9, PIXELS = WIDTH * HEIGHT };

static uint8_t widened(uint16_t sample, uint8_t depth) {
    return (uint8_t)(depth == 16 ? sample >> 8 : sample * 255 / ((1 << depth) - 1));
}

static trp_rgba expected_pixel(const png_recipe *recipe, size_t pixel) {
    const int32_t channels = png_channels(recipe->color);
    const uint16_t *samples = recipe->samples + pixel * (size_t)channels;
    if (recipe->color == PNG_PALETTE) {
        const trp_rgb color = ((const trp_rgb *)recipe->palette.data)[samples[0]];
        const uint8_t *alphas = recipe->transparency.data;
        return (trp_rgba){color.r, color.g, color.b, samples[0] < recipe->transparency.size ? alphas[samples[0]] : 255};
    }
    const size_t step = channels >= 3;
    return (trp_rgba){widened(samples[0], recipe->depth), widened(samples[step], recipe->depth),
                      widened(samples[2 * step], recipe->depth),
                      channels % 2 == 0 ? widened(samples[channels - 1], recipe->depth) : 255};
}

// Valid until the next call.
static png_recipe recipe_of(png_color color, uint8_t depth, bool interlaced) {
    static uint16_t samples[PIXELS * 4];
    static uint8_t palette[256 * 3];
    for (uint32_t i = 0; i < COUNT_OF(samples); i++) {
        samples[i] = (uint16_t)(i * 2654435761U >> (32 - depth));
    }
    for (size_t i = 0; i < sizeof palette; i++) {
        palette[i] = (uint8_t)(i * 37);
    }
    png_recipe recipe = {{WIDTH, HEIGHT}, color, depth, interlaced, samples};
    if (color == PNG_PALETTE) {
        recipe.palette = (trp_bytes){palette, (size_t)3 << depth};
        recipe.transparency = (trp_bytes){palette + 1, (size_t)1 << (depth - 1)};
    }
    return recipe;
}

static void for_each_kind_of_png(void (*check)(const png_recipe *recipe)) {
    static const png_color colors[] = {PNG_GREY, PNG_RGB, PNG_PALETTE, PNG_GREY_ALPHA, PNG_RGBA};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        const uint8_t deepest = colors[i] == PNG_PALETTE ? 8 : 16;
        for (uint8_t depth = png_channels(colors[i]) == 1 ? 1 : 8; depth <= deepest; depth *= 2) {
            png_recipe recipe = recipe_of(colors[i], depth, false);
            check(&recipe);
            recipe.interlaced = true;
            check(&recipe);
        }
    }
}

static void check_pixels(const png_recipe *recipe) {
    trp_picture picture;
    assert_ok(trp_picture_load(data_url_of(png_file(recipe)), NULL, &picture));
    assert_int_equal(picture.width, WIDTH);
    assert_int_equal(picture.height, HEIGHT);
    for (size_t i = 0; i < PIXELS; i++) {
        const trp_rgba expected = expected_pixel(recipe, i);
        assert_memory_equal(picture.rgba + i * 4, &expected, 4);
    }
    trp_picture_destroy(&picture);
}

static void every_colour_type_depth_and_interlacing_of_png_decodes(void **state) {
    (void)state;
    for_each_kind_of_png(check_pixels);
}

static void a_png_can_name_one_colour_as_transparent(void **state) {
    (void)state;
    // The 16-bit pixels differ only in the byte that decoding drops.
    const png_recipe recipes[] = {
        {{2, 1}, PNG_GREY, 2, .samples = (uint16_t[]){2, 1}, .transparency = {"\0\2", 2}},
        {{2, 1}, PNG_RGB, 8, .samples = (uint16_t[]){1, 2, 3, 1, 2, 4}, .transparency = {"\0\1\0\2\0\3", 6}},
        {{2, 1}, PNG_GREY, 16, .samples = (uint16_t[]){0x0102, 0x0103}, .transparency = {"\1\2", 2}},
    };
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        trp_picture picture;
        assert_ok(trp_picture_load(data_url_of(png_file(&recipes[i])), NULL, &picture));
        assert_int_equal(picture.rgba[3], 0);
        assert_int_equal(picture.rgba[7], 255);
        trp_picture_destroy(&picture);
    }
}

static void an_unknown_optional_chunk_is_skipped(void **state) {
    (void)state;
    png_recipe recipe = recipe_of(PNG_RGBA, 8, false);
    recipe.extra_chunk = "prVt";
    check_pixels(&recipe);
}

static void baseline_and_progressive_jpegs_decode(void **state) {
    (void)state;
    static const uint8_t halves[2][4] = {{200, 40, 40, 255}, {40, 40, 200, 255}};
    for (size_t i = 0; i < COUNT_OF(jpegs); i++) {
        trp_picture picture;
        assert_ok(trp_picture_load(jpegs[i], NULL, &picture));
        assert_true(picture.width == 16 && picture.height == 16);
        for (size_t byte = 0; byte < (size_t)16 * 16 * 4; byte++) {
            assert_in_range(abs(picture.rgba[byte] - halves[byte / 32 % 2][byte % 4]), 0, 2);
        }
        trp_picture_destroy(&picture);
    }
}

static void check_each_allocation(const char *url) {
    for (size_t n = 1;; n++) {
        meter memory = {.fail_at = n};
        trp_picture picture = {0};
        const trp_result result =
            trp_picture_load(url, &(trp_read_options){.allocator = meter_allocator(&memory)}, &picture);
        if (!meter_has_refused(&memory)) {
            assert_ok(result);
            assert_int_equal(memory.blocks, 1);
            trp_picture_destroy(&picture);
            assert_int_equal(memory.blocks, 0);
            return;
        }
        assert_fails(result, TRP_ERROR_OUT_OF_MEMORY, "out of memory");
        assert_null(picture.rgba);
        assert_int_equal(memory.blocks, 0);
    }
}

static void check_each_allocation_of_png(const png_recipe *recipe) {
    const trp_bytes file = png_file(recipe);
    check_each_allocation(write_bytes("kind.png", file.data, file.size));
}

static void any_failed_allocation_while_decoding_is_an_error_and_no_leak(void **state) {
    (void)state;
    for_each_kind_of_png(check_each_allocation_of_png);
    for (size_t i = 0; i < COUNT_OF(jpegs); i++) {
        check_each_allocation(jpegs[i]);
    }
}

// A format of three bytes: what to do, a width and a height.
static trp_result decode_toy(void *context, trp_bytes file, trp_canvas *canvas) {
    const uint8_t *bytes = file.data;
    *(trp_limits *)context = *trp_canvas_limits(canvas);
    if (file.size != 3) {
        return TRP_ERROR_UNSUPPORTED;
    }
    if (bytes[0] == 'N') {
        return TRP_OK;
    }
    assert_non_null(trp_canvas_allocator(canvas)->reallocate);
    uint8_t *rgba = NULL;
    const trp_result result = trp_canvas_allocate(canvas, (trp_size){bytes[1], bytes[2]}, &rgba);
    if (result != TRP_OK) {
        return result;
    }
    memset(rgba, 7, 4);
    return bytes[0] == 'F' ? trp_error_set(TRP_ERROR_FORMAT, "a bad toy") : TRP_OK;
}

static void a_hosts_decoder_is_asked_first_and_fills_transparent_rows(void **state) {
    (void)state;
    meter memory = {0};
    trp_limits seen = {0};
    const trp_read_options options = {meter_allocator(&memory), {.decoder = {decode_toy, &seen}}};
    trp_picture picture;
    assert_ok(trp_picture_load("data:,T%02%01", &options, &picture));
    assert_true(picture.width == 2 && picture.height == 1);
    assert_memory_equal(picture.rgba, "\7\7\7\7\0\0\0\0", 8);
    trp_picture_destroy(&picture);

    seen = (trp_limits){0};
    assert_ok(trp_picture_load(jpegs[0], &options, &picture));
    assert_int_equal(picture.width, 16);
    trp_picture_destroy(&picture);
    assert_int_equal(seen.image_side, 16384);
    assert_int_equal(seen.file_bytes, 256 << 20);
    assert_int_equal(memory.blocks, 0);
}

static void a_hosts_decoder_fails_with_its_own_message_and_under_the_limits(void **state) {
    (void)state;
    meter memory = {0};
    trp_limits seen;
    const trp_read_options options = {meter_allocator(&memory), {.decoder = {decode_toy, &seen}}, {.image_side = 4}};
    trp_picture picture;
    assert_fails(trp_picture_load(write_text("a.toy", "F\1\1"), &options, &picture), TRP_ERROR_FORMAT,
                 "a.toy: a bad toy");
    assert_fails(trp_picture_load("data:,N%01%01", &options, &picture), TRP_ERROR_FORMAT, "no pixels");
    assert_fails(trp_picture_load("data:,T%00%01", &options, &picture), TRP_ERROR_FORMAT, "no pixels");
    assert_fails(trp_picture_load("data:,T%04%05", &options, &picture), TRP_ERROR_LIMIT, "image_side");
    assert_ok(trp_picture_load("data:,T%04%04", &options, &picture));
    trp_picture_destroy(&picture);
    assert_int_equal(memory.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_colour_type_depth_and_interlacing_of_png_decodes),
        cmocka_unit_test(a_png_can_name_one_colour_as_transparent),
        cmocka_unit_test(an_unknown_optional_chunk_is_skipped),
        cmocka_unit_test(baseline_and_progressive_jpegs_decode),
        cmocka_unit_test(any_failed_allocation_while_decoding_is_an_error_and_no_leak),
        cmocka_unit_test(a_hosts_decoder_is_asked_first_and_fills_transparent_rows),
        cmocka_unit_test(a_hosts_decoder_fails_with_its_own_message_and_under_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
