// Sparrow and Starling XML.
#include "support/loading.h"

#define RECT "x='0' y='0' width='4' height='8'"

static loaded load_atlas(const char *frames) {
    return load_text("s.xml", text_of("<TextureAtlas imagePath='a.png'>\n%s</TextureAtlas>", frames));
}

static void a_turned_frame_has_its_stored_size_and_a_negated_offset(void **state) {
    (void)state;
    const loaded sheet =
        load_atlas("<SubTexture name='a &amp; b' x='1.0' y='2' width='6' height='4' rotated='true'"
                   " frameX='-3' frameY='-0' frameWidth='8' frameHeight='9'/>"
                   "<SubTexture name='plain' " RECT " frameX='0' frameY='0' frameWidth='0' frameHeight='0'/>");
    assert_clean(sheet);
    assert_string_equal(frames_of(sheet), "a & b 1,2,6,4 turn 90 at 3,0 of 8x9; plain 0,0,4,8");
}

static void a_pivot_is_in_pixels_and_holds_for_the_rest_of_its_clip(void **state) {
    (void)state;
    const loaded sheet = load_atlas("<SubTexture name='run0001' " RECT " frameWidth='8' frameHeight='16'/>"
                                    "<SubTexture name='run0000' " RECT " pivotX='1' pivotY='8'/>"
                                    "<SubTexture name='jump' " RECT "/>");
    assert_string_equal(frames_of(sheet),
                        "run0001 0,0,4,8 at 0,0 of 8x16 pivot 125,500; run0000 0,0,4,8 pivot 250,1000; jump 0,0,4,8");
}

static void an_empty_frame_is_transparent_whatever_lies_at_its_place(void **state) {
    (void)state;
    const loaded sheet =
        load_atlas("<SubTexture name='a' x='0' y='0' width='0' height='0' frameWidth='2' frameHeight='1'/>");
    write_png("a.png", 1, 1, &(trp_rgba){255, 0, 0, 255});
    assert_clean(sheet);
    trp_picture frame = cut_frame(sheet.desc, 0);
    assert_int_equal(frame.width, 2);
    assert_memory_equal(frame.rgba, (uint8_t[8]){0}, 8);
    trp_picture_destroy(&frame);
}

static void every_problem_has_its_line(void **state) {
    (void)state;
    const loaded sheet = load_atlas("<SubTexture name='a' x='left' y='0' width='4' height='4'/>\n"
                                    "<SubTexture name='b' x='0' y='0' width='4'/>\n"
                                    "<SubTexture name='c' " RECT "/>\n"
                                    "<SubTexture name='d' " RECT "><vertices>0 0</vertices></SubTexture>");
    assert_problem(sheet, TRP_ERROR_FRAME_INVALID,
                   "error: s.xml: line 2 \"a\": x: must be a whole number, not \"left\"");
    assert_contains(sheet.problems, "error: s.xml: line 3 \"b\": height: is missing");
    assert_contains(sheet.problems, "warning: s.xml: line 5 \"d\": is a polygon that lacks verticesUV");
    assert_problem(load_atlas("\n<SubTexture name='a>"), TRP_ERROR_FORMAT, "line 3: is not valid XML");
    assert_problem(load_atlas("<sprite n='a'/>"), TRP_ERROR_FRAME_INVALID, "has no <SubTexture>");
}

static void entities_are_refused_before_they_expand(void **state) {
    (void)state;
    assert_problem(load_text("s.xml", "<!DOCTYPE a [<!ENTITY b 'bbbb'>]><TextureAtlas imagePath='&b;'/>"),
                   TRP_ERROR_UNSUPPORTED, "entities");
}

static void what_overhangs_the_image_is_transparent_but_in_version_1_json(void **state) {
    (void)state;
    const loaded sheet = load_atlas("<SubTexture name='a' x='29' y='13' width='4' height='4'/>");
    assert_problem(sheet, TRP_OK, "overhangs a.png");
    assert_string_equal(frames_of(sheet), "a 29,13,3,3 at 0,0 of 4x4");
    load_text("s.json", "{'texture': 'a.png', 'frames': [{'name': 'a', 'rect': {'x': 29, 'y': 13, 'w': 4, 'h': 4}}]}");
    assert_problem(load_with("s.json", (trp_load_options){.check_images = true}), TRP_ERROR_FRAME_BOUNDS,
                   "ends outside");
}

static void four_digits_follow_a_symbol_whose_name_ends_in_a_digit(void **state) {
    (void)state;
    const loaded sheet =
        load_atlas("<SubTexture name='burst 10000' " RECT "/><SubTexture name='burst 10001' " RECT "/>"
                   "<SubTexture name='burst 20000' " RECT "/><SubTexture name='burst 20001' " RECT "/>");
    assert_string_equal(clips_of(sheet), "burst 1: 0 1; burst 2: 2 3");
}

static void names_may_hold_what_xml_wants_escaped(void **state) {
    (void)state;
    const loaded sheet = load_atlas("<SubTexture name='<0' " RECT "/><SubTexture name='& bold' " RECT
                                    "/><SubTexture name='&amp;' " RECT "/>");
    assert_clean(sheet);
    assert_string_equal(frames_of(sheet), "<0 0,0,4,8; & bold 0,0,4,8; & 0,0,4,8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turned_frame_has_its_stored_size_and_a_negated_offset),
        cmocka_unit_test(a_pivot_is_in_pixels_and_holds_for_the_rest_of_its_clip),
        cmocka_unit_test(an_empty_frame_is_transparent_whatever_lies_at_its_place),
        cmocka_unit_test(every_problem_has_its_line),
        cmocka_unit_test(entities_are_refused_before_they_expand),
        cmocka_unit_test(what_overhangs_the_image_is_transparent_but_in_version_1_json),
        cmocka_unit_test(four_digits_follow_a_symbol_whose_name_ends_in_a_digit),
        cmocka_unit_test(names_may_hold_what_xml_wants_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
