// The JSON of TexturePacker, PixiJS and Phaser, and clips from names.
#include "support/loading.h"

#define FRAME "'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}"
#define META "'meta': {'image': 'a.png'}"
#define TURNED                                                                                                         \
    "'frame': {'x': 1, 'y': 2, 'w': 4, 'h': 6}, 'rotated': true, 'trimmed': true, 'sourceSize': {'w': 8, 'h': 9},"     \
    "'spriteSourceSize': {'x': 3, 'y': 1, 'w': 4, 'h': 6}"

static void hash_array_and_pages_give_the_same_frame(void **state) {
    (void)state;
    static const char *const files[] = {
        "{'frames': {'f': {" TURNED ", 'pivot': {'x': 0, 'y': 1}}}, 'meta': {'image': 'a.png', 'scale': '0.5'}}",
        "{'frames': [{'filename': 'f', " TURNED
        ", 'anchor': {'x': 0, 'y': 1}}], 'meta': {'image': 'a.png', 'scale': 0.5}}",
        "{'textures': [{'image': 'a.png', 'scale': 0.5, 'frames': [{'filename': 'f', " TURNED
        ", 'pivot': {'x': 0, 'y': 1}}]}]}",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const loaded sheet = load_text("s.json", files[i]);
        assert_clean(sheet);
        assert_string_equal(frames_of(sheet), "f 1,2,6,4 turn 90 at 3,1 of 8x9 pivot 0,1000");
        assert_true(sheet.desc->resolution == 0.5F);
    }
}

static void each_page_has_its_image_and_a_clip_spans_them(void **state) {
    (void)state;
    write_text("b.png", "");
    const loaded sheet = load_text("s.json", "{'textures': [{'image': 'a.png', 'frames': {'run2': {" FRAME "}}},"
                                             "{'image': 'b.png', 'scale': 2, 'premultipliedAlpha': true,"
                                             "'frames': {'run1': {" FRAME "}}}]}");
    assert_string_equal(frames_of(sheet), "run2 0,0,4,4; run1 0,0,4,4 on 1");
    assert_string_equal(clips_of(sheet), "run: 1 0");
    assert_true(!sheet.desc->images[0].premultiplied && sheet.desc->images[1].premultiplied);
    assert_clean(sheet);
}

static void names_that_differ_in_a_trailing_number_form_a_clip_in_numeric_order(void **state) {
    (void)state;
    static const char *const names[] = {"run-10.png", "idle/01", "run-2.PNG", "alone 1",
                                        "7",          "8",       "idle/00",   "run",
                                        "run_3",      "a1b",     "a2b",       "big99999999999999999999999",
                                        "big5"};
    trp_frame_desc frames[COUNT_OF(names)];
    const char *list = "";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        list = text_of("%s'%s': {" FRAME "},", list, names[i]);
        frames[i] = (trp_frame_desc){names[i], {0, 0, 4, 4}};
    }
    const loaded sheet = load_text("s.json", text_of("{'frames': {%s}, " META "}", list));
    assert_string_equal(clips_of(sheet), "run: 2 8 0; idle: 6 1; big: 12 11");
    loaded made = {0};
    const trp_sheet_desc desc = {&(trp_image_desc){.url = "a.png"}, 1, frames, COUNT_OF(frames)};
    assert_ok(trp_sheet_create_with_named_clips(&desc, &made.sheet));
    made.desc = trp_sheet_describe(made.sheet);
    assert_string_equal(clips_of(made), clips_of(sheet));
    trp_sheet_release(made.sheet);
}

static void a_file_with_clips_of_its_own_gets_none_from_names(void **state) {
    (void)state;
    const loaded sheet = load_text("s.json", "{'frames': {'a1': {" FRAME "}, 'a2': {" FRAME "}}, " META
                                             ", 'animations': {'back': ['a2', 'a1', 'a2']}}");
    assert_string_equal(clips_of(sheet), "back: 1 0 1");
    assert_problem(load_text("s.json", "{'frames': {'a': {" FRAME "}}, " META ", 'animations': {'c': ['a', 'b']}}"),
                   TRP_ERROR_FRAME_BOUNDS, "animations[0] \"c\"[1]: there is no frame named \"b\"");
}

static void packs_that_list_each_other_load_once_each_with_the_opened_one_first(void **state) {
    (void)state;
    static const char pack[] = "{'frames': {'f%d': {" FRAME "}}, 'animations': {'all': ['f0', 'f1', 'f2']},"
                               "'meta': {'image': 'a.png', 'related_multi_packs': [%s]}}";
    load_text("0.json", text_of(pack, 0, "'1.json', './2.json'"));
    load_text("2.json", text_of(pack, 2, "'0.json'"));
    const loaded sheet = load_text("1.json", text_of(pack, 1, "'0.json', '1.json'"));
    assert_clean(sheet);
    assert_string_equal(frames_of(sheet), "f1 0,0,4,4; f0 0,0,4,4 on 1; f2 0,0,4,4 on 2");
    assert_string_equal(clips_of(sheet), "all: 1 0 2");
    const loaded partial = load_text("1.json", text_of(pack, 1, "'gone.json'"));
    assert_problem(partial, TRP_OK, "related_multi_packs[0]: is left out");
    assert_problem(partial, TRP_OK, "no frame named \"f2\"; it may be in the missing pack");
    assert_string_equal(clips_of(partial), "all: 0");
}

static void a_chain_of_packs_ends_at_the_nesting_limit(void **state) {
    (void)state;
    for (int i = 0; i < 8; i++) {
        load_text(text_of("chain%d.json", i), text_of("{'frames': {'f%d': {" FRAME "}}, 'meta': {'image': 'a.png',"
                                                      "'related_multi_packs': ['chain%d.json']}}",
                                                      i, i + 1));
    }
    assert_problem(load_with("chain0.json", (trp_load_options){.read.limits.nesting = 5}), TRP_ERROR_LIMIT,
                   "limit nesting of 5");
}

static void a_repeated_name_and_a_fraction_get_a_warning(void **state) {
    (void)state;
    assert_problem(load_text("s.json", "{'frames': {'a': {" FRAME "}, 'a': {" FRAME "}}, " META "}"), TRP_OK,
                   "frames[1] \"a\": duplicate name");
    const loaded rounded =
        load_text("s.json", "{'frames': {'a': {'frame': {'x': 1.75, 'y': 0, 'w': 4, 'h': 4}}}, " META "}");
    assert_problem(rounded, TRP_OK, "frame.x: is not a whole number; using 2");
    assert_string_equal(frames_of(rounded), "a 2,0,4,4");
}

static void a_frame_grows_around_a_part_that_sticks_out_and_its_pivot_stays_put(void **state) {
    (void)state;
    const loaded sheet = load_text("s.json", "{'frames': {'a': {" FRAME ", 'spriteSourceSize': {'x': -2, 'y': 4},"
                                             "'sourceSize': {'w': 6, 'h': 4}}}, " META "}");
    assert_problem(sheet, TRP_OK, "sticks out of its frame of 6 x 4, which grows to 8 x 8");
    assert_string_equal(frames_of(sheet), "a 0,0,4,4 at 0,4 of 8x8 pivot 625,250");
}

static void a_nine_slice_is_given_by_its_middle_or_by_its_borders(void **state) {
    (void)state;
    const loaded sheet =
        load_text("s.json", "{'frames': {'a': {" TURNED ", 'scale9Borders': {'x': 1, 'y': 2, 'w': 4, 'h': 3}},"
                            "'b': {" TURNED ", 'borders': {'left': 1, 'top': 2, 'right': 3, 'bottom': 4}}}, " META "}");
    assert_clean(sheet);
    assert_memory_equal(&sheet.desc->frames[0].center, &((trp_rect){1, 2, 4, 3}), sizeof(trp_rect));
    assert_memory_equal(&sheet.desc->frames[1].center, &((trp_rect){1, 2, 4, 3}), sizeof(trp_rect));
}

static void a_sheet_with_no_frames_is_refused(void **state) {
    (void)state;
    assert_problem(load_text("s.json", "{'frames': {}, " META "}"), TRP_ERROR_FRAME_INVALID, "frames: is empty");
    assert_problem(load_text("s.json", "{'textures': []}"), TRP_ERROR_FRAME_INVALID, "textures: is empty");
}

static void a_frame_that_is_not_trimmed_has_no_offset_whatever_is_left_in_the_file(void **state) {
    (void)state;
    const loaded sheet =
        load_text("s.json", "{'frames': {'a': {" FRAME ", 'trimmed': false, 'spriteSourceSize': {'x': 3, 'y': 1, 'w': "
                            "4, 'h': 4}, 'sourceSize': {'w': 4, 'h': 4}}}, " META "}");
    assert_clean(sheet);
    assert_string_equal(frames_of(sheet), "a 0,0,4,4");
}

static void an_empty_picture_is_a_transparent_frame_of_its_size(void **state) {
    (void)state;
    static const char *const parts[] = {"'w': 0, 'h': 0}, 'spriteSourceSize': {'x': 0, 'y': 0, 'w': 0, 'h': 0",
                                        "'w': -5, 'h': -7}, 'spriteSourceSize': {'x': 5, 'y': 7, 'w': -5, 'h': -7"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const loaded sheet = load_text("s.json", text_of("{'frames': {'gap': {'frame': {'x': 1, 'y': 1, %s}, "
                                                         "'trimmed': true, 'sourceSize': {'w': 5, 'h': 7}}}, " META "}",
                                                         parts[i]));
        assert_problem(sheet, TRP_OK, "");
        trp_picture frame = cut_frame(sheet.desc, 0);
        assert_true(frame.width == 5 && frame.height == 7);
        assert_memory_equal(frame.rgba, (uint8_t[5 * 7 * 4]){0}, sizeof(uint8_t[5 * 7 * 4]));
        trp_picture_destroy(&frame);
    }
}

// The sheet is for 8 x 4. `filled` of the image is opaque, with no two pixels alike.
static loaded load_over(trp_size size, trp_size filled) {
    trp_rgba pixels[16 * 16] = {{0}};
    for (int32_t i = 0; i < filled.width * filled.height; i++) {
        pixels[i / filled.width * size.width + i % filled.width] = (trp_rgba){(uint8_t)i, 0, 0, 255};
    }
    write_png("sized.png", size.width, size.height, pixels);
    return load_text("s.json",
                     "{'frames': {'a': {" FRAME "}}, 'meta': {'image': 'sized.png', 'size': {'w': 8, 'h': 4}}}");
}

static void an_image_that_was_scaled_is_refused_and_one_that_was_padded_loads(void **state) {
    (void)state;
    assert_problem(load_over((trp_size){16, 8}, (trp_size){16, 8}), TRP_ERROR_FRAME_BOUNDS,
                   "8 x 4, but sized.png is 16 x 8");
    assert_problem(load_over((trp_size){4, 2}, (trp_size){4, 2}), TRP_ERROR_FRAME_BOUNDS,
                   "8 x 4, but sized.png is 4 x 2");
    assert_clean(load_over((trp_size){16, 8}, (trp_size){8, 4}));
    assert_clean(load_over((trp_size){16, 16}, (trp_size){8, 4}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hash_array_and_pages_give_the_same_frame),
        cmocka_unit_test(each_page_has_its_image_and_a_clip_spans_them),
        cmocka_unit_test(names_that_differ_in_a_trailing_number_form_a_clip_in_numeric_order),
        cmocka_unit_test(a_file_with_clips_of_its_own_gets_none_from_names),
        cmocka_unit_test(packs_that_list_each_other_load_once_each_with_the_opened_one_first),
        cmocka_unit_test(a_chain_of_packs_ends_at_the_nesting_limit),
        cmocka_unit_test(a_repeated_name_and_a_fraction_get_a_warning),
        cmocka_unit_test(a_frame_grows_around_a_part_that_sticks_out_and_its_pivot_stays_put),
        cmocka_unit_test(a_nine_slice_is_given_by_its_middle_or_by_its_borders),
        cmocka_unit_test(a_sheet_with_no_frames_is_refused),
        cmocka_unit_test(a_frame_that_is_not_trimmed_has_no_offset_whatever_is_left_in_the_file),
        cmocka_unit_test(an_empty_picture_is_a_transparent_frame_of_its_size),
        cmocka_unit_test(an_image_that_was_scaled_is_refused_and_one_that_was_padded_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
