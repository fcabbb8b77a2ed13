// WebP, GIF, BMP and TGA. The fuzzer's seeds are the fixtures: each shows the picture in originals/ that its name
// starts with. ImageMagick, ffmpeg, Pillow and cwebp wrote the usual kinds, and dwebp the originals of the lossy ones.
#include "image/decode.h"
#include "support/files.h"
#include "support/image_files.h"
#include "support/meter.h"
#include "support/props.h"
#include <glob.h>
#include <string.h>

#define SEEDS SOURCE_FOLDER "/tests/fuzz/seeds/decoder_"

enum { LITTLE_MEMORY = 64 << 10 };

typedef struct file_copy {
    uint8_t bytes[2048];
    size_t size;
} file_copy;

static file_copy fixture(const char *name) {
    const trp_bytes file = read_bytes(text_of(SEEDS "%s/%s", strrchr(name, '.') + 1, name));
    file_copy copy = {.size = file.size};
    assert_in_range(file.size, 1, sizeof copy.bytes);
    memcpy(copy.bytes, file.data, file.size);
    return copy;
}

static file_copy patched(const char *name, size_t place, const char *bytes, size_t count) {
    file_copy copy = fixture(name);
    memcpy(copy.bytes + place, bytes, count);
    return copy;
}

static trp_result try_decode(file_copy file, meter *memory) {
    const trp_read_options options = {.allocator = meter_allocator(memory), .limits = {.image_side = 16384}};
    trp_picture picture = {0};
    const trp_result result = trp_decode(&(trp_decoding){&options}, (trp_bytes){file.bytes, file.size}, &picture);
    trp_picture_destroy(&picture);
    assert_int_equal(memory->blocks, 0);
    assert_in_range(memory->peak_bytes, 0, LITTLE_MEMORY);
    return result;
}

static trp_result try_file(file_copy file) {
    return try_decode(file, &(meter){0});
}

static void for_each_fixture(const char *extension, void (*check)(const char *name)) {
    glob_t found;
    assert_int_equal(glob(text_of(SEEDS "%s/*-*", extension), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        check(strrchr(found.gl_pathv[i], '/') + 1);
    }
    globfree(&found);
}

static void check_pixels(const char *name) {
    const file_copy file = fixture(name);
    trp_picture picture = {0};
    trp_picture original = {0};
    assert_ok(trp_picture_load(data_url_of((trp_bytes){file.bytes, file.size}), NULL, &picture));
    assert_ok(trp_picture_load(text_of(SOURCE_FOLDER "/tests/cache/originals/%.*s.png", (int)strcspn(name, "-"), name),
                               NULL, &original));
    if (picture_difference(&picture, &original) != 0) {
        fail_msg("%s differs from its original by %d", name, picture_difference(&picture, &original));
    }
    trp_picture_destroy(&picture);
    trp_picture_destroy(&original);
}

static void a_bmp_of_any_header_depth_order_masks_or_runs_gives_its_pixels(void **state) {
    (void)state;
    for_each_fixture("bmp", check_pixels);
}

static void a_tga_of_any_depth_order_map_or_runs_gives_its_pixels(void **state) {
    (void)state;
    for_each_fixture("tga", check_pixels);
}

static void a_gif_plain_or_interlaced_gives_its_first_picture(void **state) {
    (void)state;
    for_each_fixture("gif", check_pixels);
}

static void a_webp_lossy_lossless_or_animated_gives_its_first_picture(void **state) {
    (void)state;
    for_each_fixture("webp", check_pixels);
}

static void check_size(const char *name) {
    const file_copy file = fixture(name);
    const trp_codec *codec = trp_codec_of((trp_bytes){file.bytes, file.size});
    const bool all = codec->measures_whole_file || file.size < TRP_IMAGE_HEAD_BYTES;
    trp_size size = {0};
    assert_ok(
        trp_declared_size(&(trp_allocator){0}, (trp_bytes){file.bytes, all ? file.size : TRP_IMAGE_HEAD_BYTES}, &size));
    assert_int_equal(size.width, 13);
    assert_int_equal(size.height, 11);
}

static void the_size_is_known_without_decoding(void **state) {
    (void)state;
    for_each_fixture("*", check_size);
}

// The last bytes of a BMP may be padding, and those of a TGA a footer.
static void check_cuts(const char *name) {
    const size_t spare = strstr(name, ".bmp") != NULL ? 3 : strstr(name, ".tga") != NULL ? 26 : 0;
    file_copy file = fixture(name);
    for (file.size -= spare + 1; file.size >= 18; file.size--) {
        assert_fails(try_file(file), TRP_ERROR_FORMAT, "cut short");
    }
}

static void a_file_cut_at_any_byte_is_refused(void **state) {
    (void)state;
    for_each_fixture("*", check_cuts);
}

static void check_refusals_of_memory(const char *name) {
    for (size_t request = 1;; request++) {
        meter memory = {.fail_at = request, .keep_failing = true};
        const trp_result result = try_decode(fixture(name), &memory);
        if (!meter_has_refused(&memory)) {
            assert_ok(result);
            return;
        }
        assert_int_equal(result, TRP_ERROR_OUT_OF_MEMORY);
    }
}

static void running_out_of_memory_is_an_error_with_no_leak(void **state) {
    (void)state;
    for_each_fixture("*", check_refusals_of_memory);
}

static void a_vast_size_is_refused_before_memory_is_taken_for_it(void **state) {
    (void)state;
    const char *limit = "over the limit image_side of 16384";
    assert_fails(try_file(patched("opaque-24.bmp", 18, "\x01\x40", 2)), TRP_ERROR_LIMIT, limit);
    assert_fails(try_file(patched("opaque-24.bmp", 22, "\0\0\0\x80", 4)), TRP_ERROR_LIMIT, limit);
    assert_fails(try_file(patched("soft-runs.tga", 12, "\x01\x40", 2)), TRP_ERROR_LIMIT, limit);
    assert_fails(try_file(patched("cutout-plain.gif", 6, "\x01\x40", 2)), TRP_ERROR_LIMIT, limit);
    assert_fails(try_file(patched("cutout-animated.webp", 24, "\0\x40", 2)), TRP_ERROR_LIMIT, limit);
    const char *short_of = "cannot hold 16384 x 16384 pixels";
    assert_fails(try_file(patched("opaque-24.bmp", 18, "\0\x40\0\0\0\x40", 6)), TRP_ERROR_FORMAT, short_of);
    assert_fails(try_file(patched("soft-runs.tga", 12, "\0\x40\0\x40", 4)), TRP_ERROR_FORMAT, short_of);
    assert_fails(try_file(patched("mono-87.gif", 24, "\0\x40\0\x40", 4)), TRP_ERROR_FORMAT, short_of);
}

static void damage_that_would_show_is_refused(void **state) {
    (void)state;
    assert_fails(try_file(patched("opaque-4.bmp", 46, "\2", 1)), TRP_ERROR_FORMAT, "of a palette of 2");
    assert_fails(try_file(patched("opaque-runs-4.bmp", 22, "\5", 1)), TRP_ERROR_FORMAT, "more than its 5 rows");
    assert_fails(try_file(patched("opaque-565.bmp", 54, "\1", 1)), TRP_ERROR_FORMAT, "0xf801 is no mask");
    assert_fails(try_file(patched("opaque-24.bmp", 10, "\x20", 1)), TRP_ERROR_FORMAT, "start in its header");
    assert_fails(try_file(patched("opaque-mapped.tga", 50, "\x08", 1)), TRP_ERROR_FORMAT, "colour 8 of a palette of 8");
    assert_fails(try_file(patched("mono-87.gif", 26, "\x0c", 1)), TRP_ERROR_FORMAT, "cut short in picture 0");
    assert_fails(try_file(patched("mono-87.gif", 19, "?", 1)), TRP_ERROR_FORMAT, "no block starts at byte 19");
}

static void a_kind_that_is_not_read_is_refused_by_name(void **state) {
    (void)state;
    assert_fails(try_file(patched("opaque-24.bmp", 30, "\5", 1)), TRP_ERROR_UNSUPPORTED, "with compression 5");
    assert_fails(try_file(patched("opaque-mapped.tga", 3, "\1", 1)), TRP_ERROR_UNSUPPORTED, "does not start at 0");
}

static void text_and_noise_are_not_taken_for_a_tga(void **state) {
    (void)state;
    static const char wide[] = "{\0\n\0 \0 \0 \0 \0 \0 \0 \0 \0\"\0a\0";
    assert_null(trp_codec_of((trp_bytes){wide, sizeof wide}));
    assert_null(trp_codec_of((trp_bytes){"BMFont has text that starts as a BMP does", 41}));
    uint8_t noise[1 << 16] = {0};
    assert_null(trp_codec_of((trp_bytes){noise, sizeof noise}));
    uint32_t random = 1;
    for (size_t i = 0; i < sizeof noise; i++) {
        random = random * 1664525 + 1013904223;
        noise[i] = (uint8_t)(random >> 24);
    }
    for (size_t i = 0; i < sizeof noise; i++) {
        assert_ptr_not_equal(trp_codec_of((trp_bytes){noise + i, sizeof noise - i}), &trp_codec_tga);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bmp_of_any_header_depth_order_masks_or_runs_gives_its_pixels),
        cmocka_unit_test(a_tga_of_any_depth_order_map_or_runs_gives_its_pixels),
        cmocka_unit_test(a_gif_plain_or_interlaced_gives_its_first_picture),
        cmocka_unit_test(a_webp_lossy_lossless_or_animated_gives_its_first_picture),
        cmocka_unit_test(the_size_is_known_without_decoding),
        cmocka_unit_test(a_file_cut_at_any_byte_is_refused),
        cmocka_unit_test(running_out_of_memory_is_an_error_with_no_leak),
        cmocka_unit_test(a_vast_size_is_refused_before_memory_is_taken_for_it),
        cmocka_unit_test(damage_that_would_show_is_refused),
        cmocka_unit_test(a_kind_that_is_not_read_is_refused_by_name),
        cmocka_unit_test(text_and_noise_are_not_taken_for_a_tga),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
