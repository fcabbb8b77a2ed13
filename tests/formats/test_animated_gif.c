// A GIF as a sheet.
#include "support/loading.h"
#include "support/stage.h"
#include <string.h>

#define GIFS SOURCE_FOLDER "/tests/fuzz/seeds/decoder_gif/"

// Loads the animation with other bytes at a distance from the name of its loop extension.
static loaded load_patched(size_t distance, const char *bytes, size_t count) {
    const trp_bytes file = read_bytes(GIFS "cutout-disposals.gif");
    char copy[512];
    assert_in_range(file.size, 1, sizeof copy);
    char *name = memcpy(copy, file.data, file.size);
    while (memcmp(name, "NETSCAPE", 8) != 0) {
        name++;
    }
    memcpy(name + distance, bytes, count);
    return load_file(write_bytes("a.gif", copy, file.size));
}

// disposals.png has the frames from top to bottom, as ImageMagick's -coalesce gives them.
static void each_picture_is_drawn_over_what_the_disposal_before_it_left(void **state) {
    (void)state;
    const loaded sheet = load_file(GIFS "cutout-disposals.gif");
    assert_clean(sheet);
    assert_string_equal(sheet.desc->format, "gif");
    assert_int_equal(sheet.desc->frame_count, 5);
    trp_picture expected = {0};
    assert_ok(trp_picture_load(SOURCE_FOLDER "/tests/cache/originals/disposals.png", NULL, &expected));
    for (int32_t i = 0; i < 5; i++) {
        trp_picture frame = cut_frame(sheet.desc, (trp_frame_index)i);
        for (int32_t pixel = 0; pixel < 13 * 11; pixel++) {
            const trp_rgba color = pixel_at(&expected, pixel % 13, i * 11 + pixel / 13);
            assert_pixel(&frame, pixel % 13, pixel / 13, color.a != 0 ? color : (trp_rgba){0});
        }
        trp_picture_destroy(&frame);
    }
    trp_picture_destroy(&expected);
}

static void a_delay_of_0_or_10_milliseconds_lasts_100(void **state) {
    (void)state;
    assert_string_equal(timing_of(load_patched(13, "\0", 1), 0), "50000 100000 100000 20000 300000");
}

static void it_plays_once_and_then_as_often_as_it_asks_to_loop(void **state) {
    (void)state;
    assert_string_equal(clips_of(load_patched(0, "X", 1)), "all once: 0 1 2 3 4");
    assert_string_equal(clips_of(load_patched(13, "\1", 1)), "all once: 0 1 2 3 4 0 1 2 3 4");
    assert_string_equal(clips_of(load_patched(13, "\0", 1)), "all: 0 1 2 3 4");
    assert_string_equal(clips_of(load_patched(13, "\xff\xff", 2)), "all: 0 1 2 3 4");
    assert_string_equal(clips_of(load_with(GIFS "cutout-disposals.gif", (trp_load_options){.ignore_repeats = true})),
                        "all: 0 1 2 3 4");
}

static void a_gif_of_one_picture_is_a_bare_image(void **state) {
    (void)state;
    assert_string_equal(load_file(GIFS "cutout-plain.gif").desc->format, "image");
}

static void a_gif_that_is_cut_short_or_too_large_fails_to_load(void **state) {
    (void)state;
    const trp_bytes file = read_bytes(GIFS "cutout-disposals.gif");
    assert_problem(load_file(write_bytes("a.gif", file.data, 200)), TRP_ERROR_FORMAT, "a.gif: is cut short after 200");
    assert_problem(load_with(GIFS "cutout-disposals.gif", (trp_load_options){.read.limits.image_side = 38}),
                   TRP_ERROR_LIMIT, "its 5 frames need 39 x 22, over the limit image_side of 38");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_picture_is_drawn_over_what_the_disposal_before_it_left),
        cmocka_unit_test(a_delay_of_0_or_10_milliseconds_lasts_100),
        cmocka_unit_test(it_plays_once_and_then_as_often_as_it_asks_to_loop),
        cmocka_unit_test(a_gif_of_one_picture_is_a_bare_image),
        cmocka_unit_test(a_gif_that_is_cut_short_or_too_large_fails_to_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
