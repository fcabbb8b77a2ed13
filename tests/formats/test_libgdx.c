// The .atlas text of libGDX and Spine.
#include "support/loading.h"

static void old_and_new_keys_give_the_same_frame_with_its_offset_from_the_top(void **state) {
    (void)state;
    static const char *const files[] = {
        "\na.png\nformat: RGBA8888\nf\n  rotate: true\n  xy: 1, 2\n  size: 4, 6\n  orig: 8, 10\n  offset: 3, 1",
        "a.png\n\tsize:32,16\nf\nbounds:1,2,4,6\noffsets:3,1,8,10\nrotate:90\norigin:5,5\n",
        "version: 2\n\na.png\nsize:32,16\n\nf\n\nbounds : 1,2,4.0,6\n\noffsets:3,1,8,10\nrotate:true\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const loaded sheet = load_text("s.atlas", files[i]);
        assert_clean(sheet);
        assert_string_equal(frames_of(sheet), "f 1,2,6,4 turn 270 at 3,3 of 8x10");
    }
}

static void degrees_count_anticlockwise(void **state) {
    (void)state;
    const loaded sheet =
        load_text("s.atlas", "a.png\nsize:32,16\nf\nbounds:0,0,4,6\nrotate:180\ng\nbounds:0,0,4,6\nrotate:270\n"
                             "h\nbounds:0,0,4,6\nrotate:0");
    assert_string_equal(frames_of(sheet), "f 0,0,4,6 turn 180; g 0,0,6,4 turn 90; h 0,0,4,6");
}

static void a_clip_is_one_name_in_order_of_index_across_pages(void **state) {
    (void)state;
    write_text("b.png", "");
    const loaded sheet = load_text("s.atlas", "a.png\nfilter:MipMapLinearLinear,Linear\nrun\nindex:10\nbounds:0,0,1,1\n"
                                              "rock1\nbounds:0,0,1,1\nrock2\nbounds:0,0,1,1\n\n"
                                              "b.png\npma:true\nrun\nindex:2\nbounds:0,0,1,1\n");
    assert_clean(sheet);
    assert_string_equal(clips_of(sheet), "run: 3 0");
    assert_int_equal(sheet.desc->frames[3].image, 1);
    assert_true(!sheet.desc->images[0].premultiplied && sheet.desc->images[1].premultiplied);
    assert_true(sheet.desc->smooth);
}

static void with_no_index_clips_come_from_names(void **state) {
    (void)state;
    const loaded sheet =
        load_text("s.atlas", "a.png\nfilter:Linear,Nearest\nscale:0.5\nrun_2\nbounds:0,0,1,1\nrun_1\nbounds:0,0,1,1");
    assert_string_equal(clips_of(sheet), "run: 1 0");
    assert_false(sheet.desc->smooth);
    assert_true(sheet.desc->resolution == 0.5F);
}

static void a_split_is_the_borders_of_a_nine_slice(void **state) {
    (void)state;
    const loaded sheet = load_text("s.atlas", "a.png\nf\nbounds:0,0,10,12\nrotate:90\nsplit:1,2,3,4\npad:0,0,0,0");
    assert_clean(sheet);
    assert_memory_equal(&sheet.desc->frames[0].center, &((trp_rect){1, 3, 7, 5}), sizeof(trp_rect));
    assert_problem(load_text("s.atlas", "a.png\nf\nbounds:0,0,10,12\nsplit:6,6,0,0"), TRP_OK,
                   "is not inside its frame");
}

static void every_problem_has_its_line(void **state) {
    (void)state;
    const loaded sheet =
        load_text("s.atlas", "a.png\nsize:32,16\nf\nbounds:0,0,4\ng\nxy:0,0\nh\nbounds:0,0,4,x\nrotate:45\n"
                             "ui:button\nbounds:0,0,1,1");
    assert_problem(sheet, TRP_ERROR_FRAME_INVALID, "s.atlas: line 4: bounds: must be 4 numbers");
    assert_contains(sheet.problems, "line 5 \"g\": a region needs bounds, or both xy and size");
    assert_contains(sheet.problems, "line 8: bounds: must be a whole number, not \"x\"");
    assert_contains(sheet.problems, "line 9: rotate: a rotation of 45 degrees is not supported");
    assert_contains(sheet.problems, "line 11: bounds does not belong to \"h\"");
    assert_problem(load_text("s.atlas", "a.png\nsize:32,16\n"), TRP_ERROR_FRAME_INVALID, "no regions");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_and_new_keys_give_the_same_frame_with_its_offset_from_the_top),
        cmocka_unit_test(degrees_count_anticlockwise),
        cmocka_unit_test(a_clip_is_one_name_in_order_of_index_across_pages),
        cmocka_unit_test(with_no_index_clips_come_from_names),
        cmocka_unit_test(a_split_is_the_borders_of_a_nine_slice),
        cmocka_unit_test(every_problem_has_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
