// The samples of effects, targets, shapes and the immediate list.
#include "support/files.h"
#include "support/stage.h"

static trp_picture load(const char *name) {
    trp_picture picture = {0};
    assert_ok(trp_picture_load(scratch_path(name), NULL, &picture));
    return picture;
}

static void run_sample(const char *command) {
    const command_run run = run_command("OUT=$PWD; cd '%s' && %s", SOURCE_FOLDER, command);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
}

static bool same(trp_rgba a, trp_rgba b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static size_t count_unlike_the_corner(const trp_picture *picture, trp_rect rect) {
    const trp_rgba corner = pixel_at(picture, picture->width - 1, 0);
    size_t count = 0;
    for (int32_t i = 0; i < rect.width * rect.height; i++) {
        count += !same(pixel_at(picture, rect.x + i % rect.width, rect.y + i / rect.width), corner);
    }
    return count;
}

static void outline_draws_a_yellow_line_round_the_middle_fox_alone(void **state) {
    (void)state;
    run_sample("outline $OUT/foxes.png");
    trp_picture picture = load("foxes.png");
    const trp_rgba yellow = {255, 255, 0, 255};
    size_t yellows[3] = {0};
    for (int32_t i = 0; i < 480 * 160; i++) {
        yellows[i % 480 / 160] += same(pixel_at(&picture, i % 480, i / 480), yellow);
    }
    assert_true(yellows[0] == 0 && yellows[1] > 500 && yellows[2] == 0);
    assert_true(count_unlike_the_corner(&picture, (trp_rect){160, 0, 160, 160}) >
                count_unlike_the_corner(&picture, (trp_rect){0, 0, 160, 160}) + 500);
    trp_picture_destroy(&picture);
}

static void minimap_shows_in_its_corner_what_it_reads_back(void **state) {
    (void)state;
    run_sample("minimap $OUT/screen.png $OUT/map.png");
    trp_picture screen = load("screen.png");
    trp_picture map = load("map.png");
    assert_in_range(count_unlike_the_corner(&map, (trp_rect){0, 0, 128, 128}), 400, 4000);
    for (int32_t i = 0; i < 128 * 128; i++) {
        assert_int_equal(pixel_at(&screen, 8 + i % 128, 8 + i / 128).b, pixel_at(&map, i % 128, i / 128).b);
    }
    trp_picture_destroy(&screen);
    trp_picture_destroy(&map);
}

static void immediate_draws_a_ring_of_its_last_frames_sprites(void **state) {
    (void)state;
    run_sample("immediate $OUT/ring.png");
    trp_picture picture = load("ring.png");
    assert_in_range(count_unlike_the_corner(&picture, (trp_rect){0, 0, 480, 320}), 12 * 1000, 12 * 2500);
    assert_int_equal(count_unlike_the_corner(&picture, (trp_rect){180, 140, 120, 50}), 0);
    trp_picture_destroy(&picture);
}

static void shapes_draws_a_smooth_row_over_a_hard_edged_one(void **state) {
    (void)state;
    run_sample("shapes $OUT/shapes.png");
    trp_picture picture = load("shapes.png");
    const trp_rgba gold = {255, 208, 96, 255};
    const trp_rgba panel = {52, 64, 96, 255};
    const trp_rect smooth = {300, 20, 100, 110};
    const trp_rect hard = {300, 160, 100, 110};
    assert_in_range(count_near(&picture, hard, gold), 2750, 2900);
    assert_int_equal(count_near(&picture, hard, gold) + count_near(&picture, hard, panel), 11000);
    assert_in_range(count_near(&picture, smooth, gold) + count_near(&picture, smooth, panel), 10500, 10800);
    trp_picture_destroy(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outline_draws_a_yellow_line_round_the_middle_fox_alone),
        cmocka_unit_test(minimap_shows_in_its_corner_what_it_reads_back),
        cmocka_unit_test(shapes_draws_a_smooth_row_over_a_hard_edged_one),
        cmocka_unit_test(immediate_draws_a_ring_of_its_last_frames_sprites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
