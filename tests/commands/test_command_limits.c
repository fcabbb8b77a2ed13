// The command's limits, just inside and just past. Those of options' values are in test_command_interface.c.
#include "support/command_output.h"
#include "support/image_files.h"

static void write_solid(const char *name, int32_t width, int32_t height) {
    const trp_bytes file = solid_png_file((trp_size){width, height}, HERO_RED);
    write_bytes(name, file.data, file.size);
}

// The name of the output is refused next, which spares drawing so large a picture.
static void a_picture_has_up_to_400_million_pixels(void **state) {
    (void)state;
    assert_exit(run_command("troupe render hero.json --size 20000x20000 -o hero.png"), 1, "another name");
    assert_exit(run_command("troupe render hero.json --size 20000x20001 -o hero.png"), 1, "limit of 400000000");
}

static void a_grid_has_up_to_1048575_cells(void **state) {
    (void)state;
    write_solid("inside.png", 1023, 1025);
    write_solid("past.png", 1024, 1024);
    assert_exit(run_command("troupe render inside.png --grid 1x1 --index 1048574 -o cell.png"), 0, "");
    assert_int_equal(count_pixels_of(scratch_picture("cell.png"), HERO_RED), 1);
    assert_exit(run_command("troupe render past.png --grid 1x1 --index 0 -o cell.png"), 1, "limit of 1048575");
}

static void a_pipe_has_up_to_256_mebibytes(void **state) {
    (void)state;
    assert_exit(run_command("head -c %d /dev/zero | troupe render /dev/stdin -o a.png", 256 << 20), 1, "is not a PNG");
    assert_exit(run_command("head -c %d /dev/zero | troupe render /dev/stdin -o a.png", (256 << 20) + 1), 1,
                "limit of 268435456 bytes");
}

static void a_packed_image_has_up_to_max_size_pixels_a_side(void **state) {
    (void)state;
    write_solid("a.png", 10, 21);
    write_solid("b.png", 10, 21);
    assert_exit(run_command("troupe pack a.png b.png --max-size 21 -o both.json"), 0, "21 x 21");
    assert_exit(run_command("troupe pack a.png b.png --max-size 21 --padding 2 -o both.json"), 1, "do not fit in 21");
    write_solid("a.png", 16384, 1);
    assert_exit(run_command("troupe pack a.png -o wide.json"), 0, "16384 x 1");
    write_solid("a.png", 16385, 1);
    assert_exit(run_command("troupe pack a.png -o wide.json"), 1, "16384");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_has_up_to_400_million_pixels),
        cmocka_unit_test(a_grid_has_up_to_1048575_cells),
        cmocka_unit_test(a_pipe_has_up_to_256_mebibytes),
        cmocka_unit_test(a_packed_image_has_up_to_max_size_pixels_a_side),
    };
    return cmocka_run_group_tests(tests, write_hero_sheet, NULL);
}
