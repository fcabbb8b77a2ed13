// Files that are no good are refused by name, and in little memory.
#include "support/check.h"
#include "support/files.h"
#include "support/image_files.h"
#include "support/meter.h"
#include <string.h>
#include <unistd.h>

enum { LITTLE_MEMORY = 128 << 10 };

static const trp_rgba red = {255, 0, 0, 255};

static trp_result try_load(const char *path, trp_limits limits, size_t most_bytes) {
    meter memory = {0};
    trp_picture picture = {0};
    const trp_read_options options = {.allocator = meter_allocator(&memory), .limits = limits};
    const trp_result result = trp_picture_load(path, &options, &picture);
    assert_true((result == TRP_OK) == (picture.rgba != NULL));
    if (result != TRP_OK) {
        assert_contains(trp_error_message(), path);
    }
    trp_picture_destroy(&picture);
    assert_int_equal(memory.blocks, 0);
    assert_in_range(memory.peak_bytes, 0, most_bytes);
    return result;
}

// The file itself is held as read and as the decoder gathers it, each in a buffer with room to grow.
static trp_result try_bytes(trp_bytes file) {
    return try_load(write_bytes("bad.png", file.data, file.size), (trp_limits){0}, LITTLE_MEMORY + 6 * file.size);
}

static trp_bytes jpeg_named(const char *name) {
    return read_bytes(text_of("%s/tests/cache/jpeg/%s.jpg", SOURCE_FOLDER, name));
}

static void a_missing_file_and_a_folder_are_refused(void **state) {
    (void)state;
    assert_fails(try_load(scratch_path("folder/absent.png"), (trp_limits){0}, LITTLE_MEMORY), TRP_ERROR_NOT_FOUND,
                 "No such file");
    assert_fails(try_load(scratch_path("folder"), (trp_limits){0}, LITTLE_MEMORY), TRP_ERROR_IO, "directory");
}

static void an_empty_file_and_one_that_is_no_image_are_refused(void **state) {
    (void)state;
    assert_fails(try_bytes((trp_bytes){"", 0}), TRP_ERROR_FORMAT, "is empty");
    assert_fails(try_bytes((trp_bytes){"<html></html>", 13}), TRP_ERROR_FORMAT,
                 "not a PNG, JPEG, WebP, GIF, BMP, TGA or Aseprite image");
    assert_fails(try_bytes((trp_bytes){"RIFF\4\0\0\0WAVE", 12}), TRP_ERROR_FORMAT, "not a PNG");
}

static void a_file_cut_at_any_byte_is_refused(void **state) {
    (void)state;
    const trp_bytes files[] = {solid_png_file((trp_size){9, 9}, red), jpeg_named("baseline"),
                               jpeg_named("progressive")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_ok(try_bytes(files[i]));
        for (size_t size = 8; size < files[i].size; size++) {
            assert_fails(try_bytes((trp_bytes){files[i].data, size}), TRP_ERROR_FORMAT, "cut short");
        }
    }
}

static void a_png_with_a_changed_byte_never_gives_other_pixels(void **state) {
    (void)state;
    const trp_bytes file = solid_png_file((trp_size){1, 1}, red);
    uint8_t changed[256];
    assert_in_range(file.size, 1, sizeof changed);
    for (size_t i = 0; i < file.size; i++) {
        memcpy(changed, file.data, file.size);
        changed[i] ^= 0x10;
        trp_picture picture = {0};
        if (trp_picture_load(data_url_of((trp_bytes){changed, file.size}), NULL, &picture) == TRP_OK) {
            assert_memory_equal(picture.rgba, &red, 4);
        }
        trp_picture_destroy(&picture);
    }
}

static void a_jpeg_with_a_changed_byte_decodes_or_is_refused_with_no_leak(void **state) {
    (void)state;
    const trp_bytes files[] = {jpeg_named("subsampled"), jpeg_named("progressive")};
    uint8_t changed[2048];
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_in_range(files[i].size, 1, sizeof changed);
        for (size_t bit = 0; bit < files[i].size * 8; bit += 3) {
            memcpy(changed, files[i].data, files[i].size);
            changed[bit / 8] ^= (uint8_t)(1 << bit % 8);
            try_load(write_bytes("bad.jpg", changed, files[i].size), (trp_limits){.image_side = 64}, LITTLE_MEMORY);
        }
    }
}

static void a_jpeg_with_a_huffman_table_too_large_or_missing_is_refused(void **state) {
    (void)state;
    enum { LENGTHS = 16, CODES = 4000, SEGMENT = 2 + 1 + LENGTHS + CODES };
    static uint8_t jpeg[8192] = {0xff, 0xd8, 0xff, 0xc4, SEGMENT >> 8, SEGMENT & 0xff};
    memset(jpeg + 7, CODES / LENGTHS, LENGTHS);
    const trp_bytes good = jpeg_named("baseline");
    memcpy(jpeg + 4 + SEGMENT, (const uint8_t *)good.data + 2, good.size - 2);
    assert_fails(try_bytes((trp_bytes){jpeg, 2 + SEGMENT + good.size}), TRP_ERROR_FORMAT, "Huffman table");

    // Every table becomes a comment.
    memcpy(jpeg, good.data, good.size);
    for (size_t i = 1; i < good.size; i++) {
        jpeg[i] = jpeg[i - 1] == 0xff && jpeg[i] == 0xc4 ? 0xfe : jpeg[i];
    }
    assert_fails(try_bytes((trp_bytes){jpeg, good.size}), TRP_ERROR_FORMAT, "Huffman table");
}

static void a_png_that_needs_an_unknown_chunk_is_refused(void **state) {
    (void)state;
    const png_recipe apple = {{1, 1}, PNG_GREY, 8, .samples = (uint16_t[]){0}, .extra_chunk = "CgBI"};
    assert_fails(try_bytes(png_file(&apple)), TRP_ERROR_UNSUPPORTED, "CgBI");
}

static void an_image_that_declares_60000_by_60000_is_refused(void **state) {
    (void)state;
    assert_fails(try_bytes(png_file(&(png_recipe){{60000, 60000}, PNG_RGBA, 8})), TRP_ERROR_LIMIT,
                 "60000 x 60000, over the limit image_side of 16384");

    const trp_bytes small = jpeg_named("baseline");
    uint8_t jpeg[2048];
    assert_in_range(small.size, 1, sizeof jpeg);
    uint8_t *frame_header = memcpy(jpeg, small.data, small.size);
    while (memcmp(frame_header, "\xff\xc0", 2) != 0) {
        frame_header++;
    }
    memcpy(frame_header + 5, (uint8_t[]){0xea, 0x60, 0xea, 0x60}, 4);
    assert_fails(try_bytes((trp_bytes){jpeg, small.size}), TRP_ERROR_LIMIT, "60000 x 60000, over the limit image_side");
}

static void a_png_that_declares_far_more_than_it_holds_takes_no_memory_for_it(void **state) {
    (void)state;
    assert_fails(try_bytes(png_file(&(png_recipe){{16384, 16384}, PNG_RGBA, 16})), TRP_ERROR_FORMAT, "cut short");
    assert_fails(try_bytes(png_file(&(png_recipe){{700, 700}, PNG_RGBA, 16})), TRP_ERROR_FORMAT, "cut short");
    assert_fails(try_bytes(png_file(&(png_recipe){{0, 4}, PNG_RGBA, 8})), TRP_ERROR_FORMAT, "no pixels");
}

static void a_1_by_1_png_that_inflates_to_400_megabytes_is_refused(void **state) {
    (void)state;
    const png_recipe bomb = {{1, 1}, PNG_GREY, 8, .samples = (uint16_t[]){0}, .surplus_megabytes = 400};
    assert_fails(try_bytes(png_file(&bomb)), TRP_ERROR_LIMIT, "more data than its declared size");
}

static void image_side_holds_to_the_pixel(void **state) {
    (void)state;
    assert_ok(try_load(data_url_of(solid_png_file((trp_size){16384, 1}, red)), (trp_limits){0}, 1 << 20));
    assert_fails(try_bytes(solid_png_file((trp_size){16385, 1}, red)), TRP_ERROR_LIMIT, "image_side of 16384");

    const trp_bytes file = solid_png_file((trp_size){3, 20}, red);
    const char *path = write_bytes("tall.png", file.data, file.size);
    assert_ok(try_load(path, (trp_limits){.image_side = 20}, LITTLE_MEMORY));
    assert_fails(try_load(path, (trp_limits){.image_side = 19}, LITTLE_MEMORY), TRP_ERROR_LIMIT, "image_side of 19");
}

static void file_bytes_holds_to_the_byte_and_before_the_file_is_read(void **state) {
    (void)state;
    const trp_bytes file = solid_png_file((trp_size){3, 3}, red);
    const char *path = write_bytes("long.png", file.data, file.size);
    assert_ok(try_load(path, (trp_limits){.file_bytes = file.size}, LITTLE_MEMORY));
    assert_fails(try_load(path, (trp_limits){.file_bytes = file.size - 1}, LITTLE_MEMORY), TRP_ERROR_LIMIT,
                 "file_bytes");
    assert_int_equal(truncate(path, (256 << 20) + 1), 0);
    assert_fails(try_load(path, (trp_limits){0}, LITTLE_MEMORY), TRP_ERROR_LIMIT, "file_bytes of 268435456");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_file_and_a_folder_are_refused),
        cmocka_unit_test(an_empty_file_and_one_that_is_no_image_are_refused),
        cmocka_unit_test(a_file_cut_at_any_byte_is_refused),
        cmocka_unit_test(a_png_with_a_changed_byte_never_gives_other_pixels),
        cmocka_unit_test(a_jpeg_with_a_changed_byte_decodes_or_is_refused_with_no_leak),
        cmocka_unit_test(a_jpeg_with_a_huffman_table_too_large_or_missing_is_refused),
        cmocka_unit_test(a_png_that_needs_an_unknown_chunk_is_refused),
        cmocka_unit_test(an_image_that_declares_60000_by_60000_is_refused),
        cmocka_unit_test(a_png_that_declares_far_more_than_it_holds_takes_no_memory_for_it),
        cmocka_unit_test(a_1_by_1_png_that_inflates_to_400_megabytes_is_refused),
        cmocka_unit_test(image_side_holds_to_the_pixel),
        cmocka_unit_test(file_bytes_holds_to_the_byte_and_before_the_file_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
