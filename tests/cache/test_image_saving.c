// A saved picture comes back the same, and its file appears whole or not at all.
#include "support/check.h"
#include "support/files.h"
#include "support/meter.h"
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { WIDTH = 13, HEIGHT = 7 };

static trp_picture noise(void) {
    static uint8_t rgba[WIDTH * HEIGHT * 4];
    for (uint32_t i = 0; i < sizeof rgba; i++) {
        rgba[i] = (uint8_t)(i * i * 2654435761U >> 24);
    }
    return (trp_picture){WIDTH, HEIGHT, rgba};
}

static void check_holds_noise(const char *path) {
    trp_picture loaded;
    assert_ok(trp_picture_load(path, NULL, &loaded));
    assert_true(loaded.width == WIDTH && loaded.height == HEIGHT);
    assert_memory_equal(loaded.rgba, noise().rgba, (size_t)WIDTH * HEIGHT * 4);
    trp_picture_destroy(&loaded);
    assert_true(loaded.rgba == NULL && loaded.width == 0);
    trp_picture_destroy(&loaded);
    trp_picture_destroy(NULL);
}

static void a_failed_save_leaves_the_old_file_and_nothing_else(void **state) {
    (void)state;
    const char *path = write_text("saved/a.png", "old");
    for (size_t n = 1;; n++) {
        meter memory = {.fail_at = n};
        trp_picture picture = noise();
        picture.allocator = meter_allocator(&memory);
        const trp_result result = trp_picture_save(&picture, path);
        assert_int_equal(memory.blocks, 0);
        if (!meter_has_refused(&memory)) {
            assert_ok(result);
            assert_true(n > 2);
            break;
        }
        // The third only gives back the file's spare room.
        if (n == 3) {
            assert_ok(result);
            check_holds_noise(path);
            write_text("saved/a.png", "old");
            continue;
        }
        assert_fails(result, TRP_ERROR_OUT_OF_MEMORY, path);
        assert_string_equal(read_bytes(path).data, "old");
    }
    check_holds_noise(path);
    assert_string_equal(run_command("ls -A saved").out, "a.png\n");
}

static void saving_through_a_link_keeps_the_link(void **state) {
    (void)state;
    const char *target = write_text("target.png", "old");
    const char *path = scratch_path("link.png");
    assert_int_equal(symlink(target, path), 0);
    const trp_picture picture = noise();
    assert_ok(trp_picture_save(&picture, path));
    check_holds_noise(target);
    struct stat status;
    assert_true(lstat(path, &status) == 0 && S_ISLNK(status.st_mode));
}

static void a_replaced_file_keeps_its_permissions_however_long_its_name(void **state) {
    (void)state;
    const char *path = write_text(text_of("%0251d.png", 0), "old");
    assert_int_equal(chmod(path, 0640), 0);
    const trp_picture picture = noise();
    assert_ok(trp_picture_save(&picture, path));
    check_holds_noise(path);
    struct stat status;
    assert_true(stat(path, &status) == 0 && (status.st_mode & 0777) == 0640);
}

typedef enum pattern { STAMPS, STRIPES, PATCHES } pattern;

static uint32_t hash_of(uint32_t number) {
    return (number * number + number) * 2654435761U >> 24;
}

static int nearest_to(int guess, int first, int second) {
    return abs(first - guess) <= abs(second - guess) ? first : second;
}

// `at` is the byte's place in a picture that is filled in up to there. Patches spread as Paeth predicts.
static uint8_t level_of(pattern kind, const uint8_t *at, uint32_t width, uint32_t index) {
    const uint32_t x = index / 4 % width;
    const uint32_t y = index / 4 / width;
    if (kind == STAMPS) {
        return (uint8_t)hash_of(hash_of(x / 9 + y * 40) % 8 * 64 + x % 9 * 4 + index % 4);
    }
    if (kind == STRIPES) {
        return (uint8_t)(hash_of(x * 4 + index % 4) + y / 2);
    }
    if (x == 0 || y == 0 || hash_of(index) < 4) {
        return (uint8_t)hash_of(index + 1);
    }
    const uint8_t *above = at - (size_t)width * 4;
    const int guess = at[-4] + above[0] - above[-4];
    return (uint8_t)nearest_to(guess, nearest_to(guess, at[-4], above[0]), above[-4]);
}

// Returns the filter of the second row.
static uint8_t encode_and_decode(pattern kind, uint32_t width, uint32_t height) {
    static uint8_t rgba[200 * 200 * 4];
    static uint8_t rows[sizeof rgba + 200];
    for (uint32_t i = 0; i < width * height * 4; i++) {
        rgba[i] = level_of(kind, &rgba[i], width, i);
    }
    trp_file png;
    trp_picture loaded;
    assert_ok(trp_picture_encode(&(trp_picture){(int32_t)width, (int32_t)height, rgba}, &png));
    assert_ok(trp_picture_load(write_bytes("encoded.png", png.data, png.size), NULL, &loaded));
    assert_memory_equal(loaded.rgba, rgba, (size_t)width * height * 4);
    assert_int_equal(uncompress(rows, &(uLongf){sizeof rows}, png.data + 41, png.size - 41), Z_OK);
    trp_picture_destroy(&loaded);
    trp_file_destroy(&png);
    return rows[width * 4 + 1];
}

static void each_kind_of_picture_gets_the_filter_that_packs_it_best_and_comes_back(void **state) {
    (void)state;
    assert_int_equal(encode_and_decode(STAMPS, 199, 200), 0);
    assert_int_equal(encode_and_decode(STRIPES, 199, 200), 2);
    assert_int_equal(encode_and_decode(PATCHES, 199, 200), 4);
    for (uint32_t side = 1; side < 80; side += 7) {
        encode_and_decode((pattern)(side % 3), side, 81 - side);
        encode_and_decode((pattern)(side % 3), 81 - side, side);
    }
}

static void what_cannot_be_saved_is_refused_by_name(void **state) {
    (void)state;
    trp_picture picture = noise();
    assert_fails(trp_picture_save(&picture, text_of("%s/a.png", scratch_path("absent"))), TRP_ERROR_IO, "absent/a.png");
    assert_fails(trp_picture_save(&picture, scratch_path("")), TRP_ERROR_IO, "directory");
    assert_fails(trp_picture_save(&picture, NULL), TRP_ERROR_ARGUMENT, "path");
    assert_fails(trp_picture_save(&(trp_picture){0}, scratch_path("b.png")), TRP_ERROR_ARGUMENT, "rgba");
    picture.width = 0;
    assert_fails(trp_picture_save(&picture, scratch_path("b.png")), TRP_ERROR_ARGUMENT, "no pixels");
    picture.width = picture.height = 60000;
    assert_fails(trp_picture_save(&picture, scratch_path("b.png")), TRP_ERROR_LIMIT, "2 GiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_save_leaves_the_old_file_and_nothing_else),
        cmocka_unit_test(saving_through_a_link_keeps_the_link),
        cmocka_unit_test(a_replaced_file_keeps_its_permissions_however_long_its_name),
        cmocka_unit_test(each_kind_of_picture_gets_the_filter_that_packs_it_best_and_comes_back),
        cmocka_unit_test(what_cannot_be_saved_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
