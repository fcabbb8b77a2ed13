// JPEGs whose Exif data turns or mirrors them.
#include "support/files.h"
#include "support/stage.h"
#include <stdlib.h>
#include <string.h>

#define JPEG SOURCE_FOLDER "/tests/fuzz/seeds/image/baseline.jpg"

static const char *write_oriented(uint8_t orientation, bool big_endian) {
    const trp_bytes plain = read_bytes(JPEG);
    char start[] = "\xff\xd8\xff\xe1\0\42Exif\0\0"
                   "II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0?\0\0\0\0\0\0";
    if (big_endian) {
        memcpy(start + 12, "MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0?", 21);
    }
    *(char *)memchr(start, '?', sizeof start) = (char)orientation;
    char *file = malloc(sizeof start + plain.size);
    memcpy(file, start, sizeof start);
    memcpy(file + sizeof start, (const char *)plain.data + 2, plain.size - 2);
    const char *path = write_bytes("turned.jpg", file, sizeof start + plain.size - 2);
    free(file);
    return path;
}

static void all_eight_orientations_come_out_upright(void **state) {
    (void)state;
    trp_picture stored;
    assert_ok(trp_picture_load(JPEG, NULL, &stored));
    // For each orientation from 1: where the stored top row and left column belong.
    static const char *const sides[] = {"tl", "tr", "br", "bl", "lt", "rt", "rb", "lb"};
    for (uint8_t i = 0; i < 16; i++) {
        const char *side = sides[i / 2];
        const bool swapped = i / 2 >= 4;
        trp_picture shown;
        assert_ok(trp_picture_load(write_oriented((uint8_t)(i / 2 + 1), i % 2), NULL, &shown));
        assert_int_equal(shown.width, swapped ? stored.height : stored.width);
        for (int32_t at = 0; at < stored.width * stored.height; at++) {
            const trp_point from = {at % stored.width, at / stored.width};
            const int32_t row = strchr("tl", side[0]) != NULL ? from.y : stored.height - 1 - from.y;
            const int32_t column = strchr("tl", side[1]) != NULL ? from.x : stored.width - 1 - from.x;
            assert_pixel(&shown, swapped ? row : column, swapped ? column : row, pixel_at(&stored, from.x, from.y));
        }
        trp_picture_destroy(&shown);
    }
    trp_picture_destroy(&stored);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_eight_orientations_come_out_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
