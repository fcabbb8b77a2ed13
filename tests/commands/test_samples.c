// The programs in samples/, run as their README says.
#include "support/command_output.h"
#include "support/stage.h"

static const trp_rgba sheep_face = {0xf0, 0xc8, 0xb0, 255};

static command_run run_sample(const char *command) {
    return run_command("cd '%s' && %s", SOURCE_FOLDER, command);
}

static void the_first_program_has_at_most_25_lines(void **state) {
    (void)state;
    assert_int_equal(run_sample("test \"$(wc -l <samples/hello.c)\" -le 25").status, 0);
}

static void the_sample_art_is_what_the_generator_paints(void **state) {
    (void)state;
    static const char *const names[] = {"hero", "fox", "sheep"};
    assert_int_equal(run_command("make_art .").status, 0);
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        const char *fresh = scratch_path(names[index]);
        const char *kept = text_of("%s/samples/art/%s", SOURCE_FOLDER, names[index]);
        assert_string_equal(read_bytes(text_of("%s.json", fresh)).data, read_bytes(text_of("%s.json", kept)).data);

        // Pixels, because the bytes of a PNG depend on zlib's version.
        trp_picture pictures[2] = {0};
        assert_ok(trp_picture_load(text_of("%s.png", fresh), NULL, &pictures[0]));
        assert_ok(trp_picture_load(text_of("%s.png", kept), NULL, &pictures[1]));
        assert_int_equal(picture_difference(&pictures[0], &pictures[1]), 0);
        trp_picture_destroy(&pictures[0]);
        trp_picture_destroy(&pictures[1]);
    }
}

static void hello_names_the_sheet_when_run_from_elsewhere(void **state) {
    (void)state;
    const command_run run = run_command("hello");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "samples/art/hero.json");
}

static void pixels_draws_a_fox_over_its_own_sky(void **state) {
    (void)state;
    assert_exit(run_sample(text_of("pixels '%s'", scratch_path("fox.ppm"))), 0, "");
    const trp_bytes file = read_bytes(scratch_path("fox.ppm"));
    const trp_rgb *pixels = (const void *)((const char *)file.data + sizeof "P6 160 120 255");
    size_t sky = 0;
    for (int i = 0; i < 160 * 120; i++) {
        sky += pixels[i].r == 60 + i / 160 && pixels[i].b == 240;
    }
    assert_in_range(sky, 160 * 120 / 2, 160 * 120 - 1000);
}

static int32_t top_of_cell(const trp_picture *picture, int32_t cell) {
    int32_t y = 0;
    while (y < picture->height && pixel_at(picture, 96 * cell + 48, y).a == 0) {
        y++;
    }
    return y;
}

static void headless_saves_a_hop_with_no_display(void **state) {
    (void)state;
    const char *path = scratch_path("hop.png");
    assert_int_equal(run_sample(text_of("env -u DISPLAY -u WAYLAND_DISPLAY headless '%s'", path)).status, 0);
    trp_picture picture = {0};
    assert_ok(trp_picture_load(path, NULL, &picture));
    assert_int_equal(picture.width, 576);
    assert_true(count_pixels_of(&picture, sheep_face) > 100);
    // A crouch of two texels, and a leap of eight, at four pixels each.
    assert_int_equal(top_of_cell(&picture, 0) - top_of_cell(&picture, 3), 40);
    assert_int_equal(top_of_cell(&picture, 5), top_of_cell(&picture, 0));
    trp_picture_destroy(&picture);
}

static void events_reports_a_completion_and_then_each_footstep(void **state) {
    (void)state;
    const command_run run = run_sample("events");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, "1.00 s: wave completed\n"
                                 "1.02 s: footstep\n1.26 s: footstep\n1.52 s: footstep\n1.78 s: footstep\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_program_has_at_most_25_lines),
        cmocka_unit_test(the_sample_art_is_what_the_generator_paints),
        cmocka_unit_test(pixels_draws_a_fox_over_its_own_sky),
        cmocka_unit_test(hello_names_the_sheet_when_run_from_elsewhere),
        cmocka_unit_test(headless_saves_a_hop_with_no_display),
        cmocka_unit_test(events_reports_a_completion_and_then_each_footstep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
