// The pictures of `troupe render`.
#include "support/command_output.h"
#include <unistd.h>

static const trp_rgba clear = {0};

static const trp_picture *render(const char *arguments) {
    assert_exit(run_command("troupe render %s -o out.png", arguments), 0, "");
    return scratch_picture("out.png");
}

static void assert_filled(const trp_picture *picture, int32_t width, int32_t height, trp_rgba color) {
    assert_int_equal(picture->width, width);
    assert_int_equal(picture->height, height);
    assert_int_equal(count_pixels_of(picture, color), (size_t)width * (size_t)height);
}

static void a_bare_image_comes_out_as_it_went_in(void **state) {
    (void)state;
    assert_int_equal(picture_difference(render("hero.png"), scratch_picture("hero.png")), 0);
}

static void a_frames_name_wins_over_an_index_but_not_with_the_index_option(void **state) {
    (void)state;
    assert_filled(render("hero.json --frame 2"), 4, 4, HERO_RED);
    assert_filled(render("hero.json --index 2"), 2, 2, HERO_BLUE);
    assert_filled(render("hero.json --frame 1 --scale 3"), 12, 12, HERO_GREEN);
}

static void a_frame_is_untrimmed_and_in_image_pixels_whatever_the_resolution_and_pivot(void **state) {
    (void)state;
    write_text("dense.json",
               "{\"meta\": {\"image\": \"hero.png\", \"scale\": \"3\"}, \"frames\": {\"a\": {"
               "\"frame\": {\"x\": 4, \"y\": 0, \"w\": 3, \"h\": 2}, \"trimmed\": true,"
               "\"spriteSourceSize\": {\"x\": 1, \"y\": 2, \"w\": 3, \"h\": 2}, \"sourceSize\": {\"w\": 7, \"h\": 5},"
               "\"pivot\": {\"x\": -0.3, \"y\": 1.7}}}}");
    const trp_picture *picture = render("dense.json --frame a");
    assert_true(picture->width == 7 && picture->height == 5);
    assert_int_equal(count_pixels_of(picture, clear), 7 * 5 - 3 * 2);
    assert_pixel(picture, 1, 2, HERO_GREEN);
    assert_pixel(picture, 3, 3, HERO_GREEN);
}

static void a_clip_shows_its_frame_at_the_time_and_at_that_frames_size(void **state) {
    (void)state;
    assert_filled(render("hero.json --clip walk --time 1000.1"), 4, 4, HERO_GREEN);
    assert_filled(render("hero.json --clip shrink --time 60"), 2, 2, HERO_BLUE);
}

static void a_contact_sheet_shows_every_frame_once_in_order(void **state) {
    (void)state;
    const trp_picture *picture = render("hero.json");
    assert_int_equal(count_pixels_of(picture, HERO_RED), 16);
    assert_int_equal(count_pixels_of(picture, HERO_GREEN), 16);
    assert_int_equal(count_pixels_of(picture, HERO_BLUE), 4);
    assert_pixel(picture, 0, 0, HERO_RED);
    assert_pixel(picture, picture->width - 1, 0, HERO_BLUE);
    picture = render("hero.png --grid 1x1 --background 000000");
    assert_int_equal(count_pixels_of(picture, HERO_BLUE), 16);
}

static void a_grid_has_a_clip_of_all_its_cells(void **state) {
    (void)state;
    assert_filled(render("hero.png --grid 4x2 --clip all --time 0.625"), 4, 2, HERO_BLUE);
}

static void size_camera_zoom_and_scale_frame_the_view(void **state) {
    (void)state;
    const trp_picture *picture =
        render("hero.png --size 10x12 --camera 6,-1 --zoom 2 --scale 2 --background '#336699'");
    assert_true(picture->width == 20 && picture->height == 24);
    assert_int_equal(count_pixels_of(picture, HERO_GREEN), 8 * 16);
    assert_pixel(picture, 7, 4, HERO_GREEN);
    assert_pixel(picture, 8, 19, HERO_BLUE);
    assert_pixel(picture, 8, 3, (trp_rgba){0x33, 0x66, 0x99, 255});
}

static void the_filter_is_the_files_unless_one_is_given(void **state) {
    (void)state;
    write_text("soft.atlas", "hero.png\nsize: 12,4\nfilter: Linear,Linear\nboth\nbounds: 0,0,8,4\n");
    assert_pixel(render("soft.atlas --zoom 2"), 7, 0, (trp_rgba){191, 64, 0, 255});
    assert_pixel(render("soft.atlas --zoom 2 --filter nearest"), 7, 0, HERO_RED);
}

static void another_image_can_stand_in_for_the_sheets(void **state) {
    (void)state;
    write_text("art/whole.json", "{\"texture\": \"nowhere.png\"}");
    assert_int_equal(picture_difference(render("art/whole.json --image hero.png"), scratch_picture("hero.png")), 0);
}

static void a_missing_image_is_an_error_or_with_placeholders_a_checkered_box(void **state) {
    (void)state;
    write_text("lost.json", "{\"texture\": \"nowhere.png\", \"frames\": ["
                            "{\"name\": \"a\", \"rect\": {\"x\": 96, \"y\": 8, \"w\": 16, \"h\": 8}}]}");
    assert_exit(run_command("troupe render lost.json -o lost.png"), 1, "nowhere.png");
    const command_run run = run_command("troupe render lost.json --placeholders -o box.png");
    assert_exit(run, 0, "warning");
    assert_contains(run.err, "nowhere.png");
    const trp_picture *picture = scratch_picture("box.png");
    assert_int_equal(count_pixels_of(picture, clear), 0);
    assert_int_equal(count_pixels_of(picture, pixel_at(picture, 0, 0)), 16 * 8 / 2);

    write_text("grid.json", "{\"texture\": \"nowhere.png\", \"tile_grid\": {\"tile_width\": 8, \"tile_height\": 16}, "
                            "\"animations\": [{\"name\": \"far\", \"frames\": [40]}]}");
    assert_exit(run_command("troupe render grid.json --clip far --placeholders -o cell.png"), 0, "warning");
    picture = scratch_picture("cell.png");
    assert_int_equal(count_pixels_of(picture, pixel_at(picture, 0, 0)), 8 * 16 / 2);
}

static void a_crowd_follows_from_its_seed_and_the_time(void **state) {
    (void)state;
    const trp_picture *first = render("hero.json --crowd 200 --size 64x48 --seed 0");
    assert_true(first->width == 64 && first->height == 48);
    assert_int_equal(picture_difference(first, render("hero.json --crowd 200 --size 64x48 --seed 0 --time 2")), 0);
    assert_int_not_equal(picture_difference(first, render("hero.json --crowd 200 --size 64x48 --seed 7")), 0);
}

static void assert_one_draw_call(trp_backend backend, const char *sheet, int actors, const char *output) {
    const cJSON *figures = json_printed_by(
        run_command("troupe render '%s' --crowd %d --size 1280x720 --time 0.4 -o %s --json --backend %s --validate",
                    sheet, actors, output, trp_backend_name(backend)));
    assert_string_equal(json_text_at(figures, "backend"), trp_backend_name(backend));
    assert_int_equal(json_number_at(figures, "actors"), actors);
    assert_int_equal(json_number_at(figures, "draw_calls"), 1);
    assert_int_equal(json_number_at(figures, "images"), 1);
    assert_in_range(json_number_at(figures, "drawn"), 1000, actors);
    assert_true(json_number_at(figures, "upload_bytes") > 0 && json_number_at(figures, "gpu_bytes") > 0);
    assert_true(json_number_at(figures, "views") > 1);
    assert_true(count_pixels_of(scratch_picture(output), clear) < (size_t)(1280 * 720 - actors));
}

// The first backend's picture stands for all.
static void assert_one_draw_call_and_one_picture(trp_backend backend, const char *sheet, int actors) {
    const char *first = text_of("first_%d.png", actors);
    const bool is_first = access(scratch_path(first), F_OK) != 0;
    assert_one_draw_call(backend, sheet, actors, is_first ? first : "later.png");
    if (!is_first) {
        assert_in_range(picture_difference(scratch_picture(first), scratch_picture("later.png")), 0, 1);
    }
}

static void a_crowd_is_one_draw_call_and_one_picture(void **state) {
    assert_one_draw_call_and_one_picture(backend_of(state), "hero.json", 5000);
}

static void so_is_a_real_sheets_crowd_of_100000(void **state) {
    need_usual_limits();
    assert_one_draw_call_and_one_picture(backend_of(state),
                                         corpus_path("aseprite/SolarLune+goaseprite/16x16Deliveryman.json"), 100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_image_comes_out_as_it_went_in),
        cmocka_unit_test(a_frames_name_wins_over_an_index_but_not_with_the_index_option),
        cmocka_unit_test(a_frame_is_untrimmed_and_in_image_pixels_whatever_the_resolution_and_pivot),
        cmocka_unit_test(a_clip_shows_its_frame_at_the_time_and_at_that_frames_size),
        cmocka_unit_test(a_contact_sheet_shows_every_frame_once_in_order),
        cmocka_unit_test(a_grid_has_a_clip_of_all_its_cells),
        cmocka_unit_test(size_camera_zoom_and_scale_frame_the_view),
        cmocka_unit_test(the_filter_is_the_files_unless_one_is_given),
        cmocka_unit_test(another_image_can_stand_in_for_the_sheets),
        cmocka_unit_test(a_missing_image_is_an_error_or_with_placeholders_a_checkered_box),
        cmocka_unit_test(a_crowd_follows_from_its_seed_and_the_time),
        TEST_ON_EACH(a_crowd_is_one_draw_call_and_one_picture, NULL, NULL),
        TEST_ON_EACH(so_is_a_real_sheets_crowd_of_100000, NULL, NULL),
    };
    return cmocka_run_group_tests(tests, write_hero_sheet, NULL);
}
