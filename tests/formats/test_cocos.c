// Cocos2d's property lists.
#include "support/loading.h"
#include "support/props.h"

#define VALUE(key, text) "<key>" key "</key><string>" text "</string>"
#define FRAME(name, values) "<key>" name "</key><dict>" values "</dict>"
#define IMAGE VALUE("textureFileName", "a.png")
#define RECT VALUE("frame", "{{1,2},{4,6}}")

static loaded load_plist(const char *frames, const char *metadata) {
    return load_text("s.plist", text_of("<plist><dict><key>frames</key><dict>\n%s</dict>"
                                        "<key>metadata</key><dict>%s</dict></dict></plist>",
                                        frames, metadata));
}

static loaded load_seed(const char *name) {
    return load_text("a.plist", read_bytes(text_of(SOURCE_FOLDER "/tests/fuzz/seeds/cocos/%s.plist", name)).data);
}

static void a_frame_is_a_rectangle_of_the_image(void **state) {
    (void)state;
    const loaded sheet = load_file(SOURCE_FOLDER "/tests/formats/cases/cocos-plist/sheet.plist");
    assert_clean(sheet);
    assert_string_equal(sheet.desc->format, "cocos2d");
    assert_string_equal(frames_of(sheet), "a.png 4,0,4,4");
}

static void format_0_has_plain_numbers_and_the_image_of_its_own_name(void **state) {
    (void)state;
    const loaded sheet = load_seed("format_0");
    assert_problem(sheet, TRP_OK, "");
    assert_string_equal(frames_of(sheet), "run1.png 1,2,4,6 at 1,1 of 8x9");
    assert_contains(sheet.desc->images[0].url, "/a.png");
}

static void format_2_gives_a_turned_frames_upright_size_and_clips_come_from_names(void **state) {
    (void)state;
    const loaded sheet = load_seed("format_2");
    assert_clean(sheet);
    assert_string_equal(frames_of(sheet), "run1.png 8,2,6,4 turn 90 at 1,1 of 8x9; run2.png 16,2,4,6 at 1,1 of 8x9");
    assert_string_equal(clips_of(sheet), "run: 0 1");
}

static void format_3_takes_the_size_from_sprite_size_and_an_alias_is_a_frame(void **state) {
    (void)state;
    static const char *const rects[] = {"{{1,2},{4,6}}", "{{1,2},{6,4}}"};
    for (size_t i = 0; i < COUNT_OF(rects); i++) {
        const char *frame = text_of(
            FRAME("a1",
                  VALUE("textureRect", "%s") VALUE(
                      "spriteSize",
                      "{4,6}") "<key>textureRotated</key><true/><key>aliases</key><array><string>a2</string></array>"),
            rects[i]);
        const loaded sheet = load_plist(frame, IMAGE);
        assert_clean(sheet);
        assert_string_equal(frames_of(sheet), "a1 1,2,6,4 turn 90; a2 1,2,6,4 turn 90");
        assert_string_equal(clips_of(sheet), "a: 0 1");
    }
}

static void the_offset_places_a_frame_and_the_color_rect_only_settles_its_rounding(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {VALUE("offset", "{1.5,-2}"), "at 4,4"},
        {VALUE("offset", "{ 1.5 , -2.0 }") VALUE("sourceColorRect", "{ {0, 0}, {4, 6} }"), "at 4,4"},
        {VALUE("offset", "{0,-0}") VALUE("sourceColorRect", "{{3,2},{4,6}}"), "at 3,2"},
        {VALUE("sourceColorRect", "{{5,1},{4,6}}"), "at 5,1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const loaded sheet =
            load_plist(text_of(FRAME("a", RECT VALUE("sourceSize", "{9,10}") "%s"), cases[i][0]), IMAGE);
        assert_clean(sheet);
        assert_string_equal(frames_of(sheet), text_of("a 1,2,4,6 %s of 9x10", cases[i][1]));
    }
}

static void an_anchor_counts_from_the_bottom_left(void **state) {
    (void)state;
    assert_string_equal(frames_of(load_plist(FRAME("a", RECT VALUE("anchor", "{0.25,0.125}")), IMAGE)),
                        "a 1,2,4,6 pivot 250,875");
}

static void a_polygon_is_cut_out_of_its_rectangle(void **state) {
    (void)state;
    const loaded sheet = load_plist(FRAME("a", VALUE("textureRect", "{{0,0},{2,1}}") VALUE("triangles", "0 1 2")
                                                   VALUE("verticesUV", "1 0 1 2 -1 0")),
                                    VALUE("textureFileName", "a.png"));
    write_png("a.png", 2, 1, (trp_rgba[]){RED, BLUE});
    trp_picture frame = cut_frame(sheet.desc, 0);
    assert_pixel(&frame, 0, 0, RED);
    assert_pixel(&frame, 1, 0, CLEAR);
    trp_picture_destroy(&frame);
}

static void premultiply_alpha_says_that_the_image_is_premultiplied(void **state) {
    (void)state;
    assert_true(load_seed("format_3").desc->images[0].premultiplied);
    assert_false(load_seed("format_2").desc->images[0].premultiplied);
}

static void the_real_texture_file_name_comes_first_if_there_is_such_a_file(void **state) {
    (void)state;
    const char *names = IMAGE VALUE("realTextureFileName", "b-hd.png");
    assert_contains(load_plist(FRAME("a", RECT), names).desc->images[0].url, "/a.png");
    write_png("b-hd.png", 8, 8, (trp_rgba[64]){0});
    assert_contains(load_plist(FRAME("a", RECT), names).desc->images[0].url, "/b-hd.png");
}

static void an_image_that_was_scaled_is_refused(void **state) {
    (void)state;
    assert_problem(load_plist(FRAME("a", RECT), IMAGE VALUE("size", "{64,32}")), TRP_ERROR_FRAME_BOUNDS,
                   "made for an image of 64 x 32");
}

static void every_problem_has_its_line_frame_and_key(void **state) {
    (void)state;
    const loaded sheet = load_plist(
        FRAME("a", VALUE("frame", "{1,2}")) "\n" FRAME("b", VALUE("frame", "{{1,x},{2,2}}")) "\n" FRAME("c", ""),
        IMAGE);
    assert_problem(sheet, TRP_ERROR_FRAME_INVALID, "s.plist: line 2 \"a\": frame: must be four numbers");
    assert_contains(sheet.problems, "line 3 \"b\": frame: must be a whole number, not \"x\"");
    assert_contains(sheet.problems, "line 4 \"c\": frame: is missing");
    assert_int_equal(sheet.problem_count, 3);
}

static void another_kind_of_property_list_is_refused_by_name(void **state) {
    (void)state;
    assert_problem(load_plist(FRAME("a", RECT), IMAGE VALUE("format", "4")), TRP_ERROR_UNSUPPORTED, "format: is 4");
    assert_problem(load_text("s.plist", "<plist><dict/></plist>"), TRP_ERROR_FORMAT, "but not a Cocos2d sheet");
    assert_problem(load_file(write_bytes("s.plist", "bplist00\xd0\0", 10)), TRP_ERROR_UNSUPPORTED,
                   "is a binary property list");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_is_a_rectangle_of_the_image),
        cmocka_unit_test(format_0_has_plain_numbers_and_the_image_of_its_own_name),
        cmocka_unit_test(format_2_gives_a_turned_frames_upright_size_and_clips_come_from_names),
        cmocka_unit_test(format_3_takes_the_size_from_sprite_size_and_an_alias_is_a_frame),
        cmocka_unit_test(the_offset_places_a_frame_and_the_color_rect_only_settles_its_rounding),
        cmocka_unit_test(an_anchor_counts_from_the_bottom_left),
        cmocka_unit_test(a_polygon_is_cut_out_of_its_rectangle),
        cmocka_unit_test(premultiply_alpha_says_that_the_image_is_premultiplied),
        cmocka_unit_test(the_real_texture_file_name_comes_first_if_there_is_such_a_file),
        cmocka_unit_test(an_image_that_was_scaled_is_refused),
        cmocka_unit_test(every_problem_has_its_line_frame_and_key),
        cmocka_unit_test(another_kind_of_property_list_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
