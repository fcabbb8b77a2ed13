// `troupe demo`, as a picture.
#include "support/demo.h"
#include "support/stage.h"

static const trp_rgba pointer_gold = {0xff, 0xe0, 0x70, 255};

static void thousands_of_actors_take_one_draw_call_and_one_image(void **state) {
    (void)state;
    assert_true(usual_demo.figures.actors > 4000);
    assert_true(usual_demo.figures.draw_calls == 1 && usual_demo.figures.images == 1);
    assert_int_equal(usual_demo.picture.width, 1280);
    assert_int_equal(usual_demo.picture.height, 720);
}

static void with_no_display_it_saves_the_same_picture_as_demo_png(void **state) {
    (void)state;
    const command_run run = run_command("env -u DISPLAY -u WAYLAND_DISPLAY troupe demo --backend %s --seconds 1",
                                        trp_backend_name(USUAL_BACKEND));
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "demo.png");
    assert_contains(run.out, "draw calls");
    trp_picture picture = {0};
    assert_ok(trp_picture_load(scratch_path("demo.png"), NULL, &picture));
    assert_int_equal(picture_difference(&usual_demo.picture, &picture), 0);
    trp_picture_destroy(&picture);
}

static void the_crowd_moves_while_the_hero_stands(void **state) {
    (void)state;
    demo_result later = run_demo("--seconds 4");
    const double changed = share_changed(&usual_demo.picture, &later.picture);
    assert_true(changed > 0.1 && changed < 0.5);
    assert_memory_equal(&later.figures.hero, &usual_demo.figures.hero, sizeof(trp_vec2));
    trp_picture_destroy(&later.picture);
}

static void with_no_crowd_the_scenery_and_the_hero_remain(void **state) {
    (void)state;
    demo_result empty = run_demo("--actors 0 --seconds 0.1 --size 161x121");
    assert_true(empty.figures.actors == usual_demo.figures.actors - 4000);
    assert_int_equal(empty.picture.width, 161);
    assert_true(count_pixels_of(&empty.picture, pointer_gold) > 100);
    trp_picture_destroy(&empty.picture);
}

static void a_picture_that_cannot_be_saved_is_a_failure(void **state) {
    (void)state;
    const command_run run = run_command("troupe demo --seconds 0 --size 8x8 -o missing/village.png");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "missing/village.png");
    assert_string_equal(run.out, "");
}

static void values_out_of_range_are_wrong_usage(void **state) {
    (void)state;
    static const char *const mistakes[] = {"--actors -1", "--seconds -1", "--seconds nan", "--zoom 0", "village"};
    for (size_t index = 0; index < COUNT_OF(mistakes); index++) {
        assert_int_equal(run_command("troupe demo %s", mistakes[index]).status, 2);
    }
}

static void with_no_display_it_replaces_only_a_picture_of_its_own(void **state) {
    (void)state;
    const char *art = write_text("taken/demo.png", "mine");
    const command_run run = run_command("cd taken; for i in 1 2; do env -u DISPLAY -u WAYLAND_DISPLAY troupe demo "
                                        "--actors 0 --seconds 0 --size 64x64 >/dev/null; done; ls");
    assert_contains(run.err, "saving demo-2.png");
    assert_string_equal(run.out, "demo-2.png\ndemo.png\n");
    assert_string_equal(read_bytes(art).data, "mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thousands_of_actors_take_one_draw_call_and_one_image),
        cmocka_unit_test(with_no_display_it_saves_the_same_picture_as_demo_png),
        cmocka_unit_test(the_crowd_moves_while_the_hero_stands),
        cmocka_unit_test(with_no_crowd_the_scenery_and_the_hero_remain),
        cmocka_unit_test(a_picture_that_cannot_be_saved_is_a_failure),
        cmocka_unit_test(values_out_of_range_are_wrong_usage),
        cmocka_unit_test(with_no_display_it_replaces_only_a_picture_of_its_own),
    };
    return cmocka_run_group_tests(tests, run_usual_demo, free_usual_demo);
}
