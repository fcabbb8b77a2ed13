// troupe's own JSON, and bare images.
#include "support/loading.h"

#define RECT "'rect': {'x': 0, 'y': 0, 'w': 4, 'h': 4}"
#define TWO_FRAMES "'texture': 'a.png', 'frames': [{'name': 'a', " RECT "}, {'name': '0', " RECT "}]"

static void frames_clips_and_markers_are_read(void **state) {
    (void)state;
    const loaded sheet = load_text(
        "s.json", "{'version': '1.0', 'texture': 'a.png', 'pixels_per_unit': 16, 'unknown': [1], 'frames': ["
                  "{'name': 'stand', 'rect': {'x': 1, 'y': 2, 'w': 3, 'h': 4}, 'pivot': {'x': 0.5, 'y': 1.25}},"
                  "{'name': 'blink', " RECT ", 'trim': {'x': 1, 'y': 2}, 'source_size': {'w': 8, 'h': 9},"
                  " 'center': {'x': 2, 'y': 3, 'w': 5, 'h': 1}}],"
                  "'animations': [{'name': 'idle', 'frames': [{'frame': 0, 'duration_ms': 1600},"
                  "{'frame': 'blink', 'duration_ms': 60, 'events': ['wink', 'sound']}]},"
                  "{'name': 'hit', 'loop': false, 'frames': [1, 'stand']}]}");
    assert_clean(sheet);
    assert_string_equal(frames_of(sheet), "stand 1,2,3,4 pivot 500,1250; blink 0,0,4,4 at 1,2 of 8x9");
    assert_memory_equal(&sheet.desc->frames[1].center, &((trp_rect){2, 3, 5, 1}), sizeof(trp_rect));
    assert_string_equal(clips_of(sheet), "idle: 0 1; hit once: 1 0");
    assert_string_equal(timing_of(sheet, 0), "1600000 60000");
    assert_string_equal(timing_of(sheet, 1), "125000 125000");
    assert_int_equal(sheet.desc->clips[0].marker_count, 2);
    assert_string_equal(sheet.desc->clips[0].markers[1].name, "sound");
    assert_int_equal(sheet.desc->clips[0].markers[1].step, 1);
    assert_true(sheet.desc->pixels_per_unit == 16);
    assert_string_equal(sheet.desc->format, "troupe");
    assert_string_equal(sheet.desc->url, scratch_path("s.json"));
    assert_string_equal(sheet.desc->images[0].url, scratch_path("a.png"));
}

static void a_name_wins_over_an_index_written_as_text(void **state) {
    (void)state;
    const loaded sheet =
        load_text("s.json", "{" TWO_FRAMES ", 'animations': [{'name': 'c', 'frames': ['0', 0, '1', 1.0]}]}");
    assert_string_equal(clips_of(sheet), "c: 1 0 1 1");
}

static void a_tile_grid_counts_only_without_frames(void **state) {
    (void)state;
    const loaded grid = load_text("s.json", "{'texture': 'a.png', 'tile_grid': {'tile_width': 8, 'tile_height': '4'},"
                                            "'frames': [], 'animations': [{'name': 'c', 'frames': [15, 16]}]}");
    assert_string_equal(clips_of(grid), "c: 15 16");
    assert_memory_equal(&grid.desc->grid.cell, &((trp_size){8, 4}), sizeof(trp_size));
    assert_problem(load_with("s.json", (trp_load_options){.check_images = true}), TRP_ERROR_FRAME_BOUNDS,
                   "animations[0] \"c\": frames[1]: there is no frame 16; the last is 15");
    const loaded rects = load_text("s.json", "{" TWO_FRAMES ", 'tile_grid': {'tile_width': 8, 'tile_height': 4}}");
    assert_int_equal(rects.desc->frame_count, 2);
    assert_int_equal(rects.desc->grid.cell.width, 0);
}

static void a_partial_cell_is_found_only_by_checking_the_image(void **state) {
    (void)state;
    assert_clean(load_text("s.json", "{'texture': 'a.png', 'tile_grid': {'tile_width': 5, 'tile_height': 4}}"));
    assert_problem(load_with("s.json", (trp_load_options){.check_images = true}), TRP_ERROR_FRAME_BOUNDS,
                   "tile_grid: a.png is 32 x 16, which is not whole cells of 5 x 4");
}

static void a_texture_alone_or_a_bare_image_is_one_whole_frame(void **state) {
    (void)state;
    const loaded sheets[] = {load_text("s.json", "{'texture': 'a.png'}"), load_file("a.png")};
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        assert_clean(sheets[i]);
        assert_int_equal(sheets[i].desc->frame_count, 0);
        assert_int_equal(sheets[i].desc->image_count, 1);
        assert_string_equal(sheets[i].desc->images[0].url, scratch_path("a.png"));
    }
}

static void each_fault_has_its_code_and_its_path(void **state) {
    (void)state;
    static const struct {
        const char *rest;
        trp_result result;
        const char *message;
    } cases[] = {
        {"'frames': [{'name': 'a', 'rect': {'x': 0, 'y': 0, 'w': 0, 'h': 4}}]", TRP_ERROR_FRAME_INVALID,
         "s.json: frames[0] \"a\": rectangle (0, 0, 0, 4) needs"},
        {"'frames': [{'rect': {'x': 0.5, 'y': 0, 'w': 4, 'h': 4}}]", TRP_ERROR_FRAME_INVALID,
         "frames[0].rect.x: must be a whole number, not 0.5"},
        {"'frames': [{'rect': {'x': 1e999, 'y': 0, 'w': 4, 'h': 4}}]", TRP_ERROR_FRAME_INVALID, "rect.x: must be"},
        {"'frames': [{'rect': {'x': 4294967296, 'y': 0, 'w': 4, 'h': 4}}]", TRP_ERROR_FRAME_INVALID, "nearer to 0"},
        {"'frames': [{'rect': {'x': 0, 'y': 0, 'W': 4, 'h': 4}}]", TRP_ERROR_FRAME_INVALID, "rect.w: is missing"},
        {"'frames': [{" RECT ", 'source_size': {'w': 3, 'h': 4}}]", TRP_ERROR_FRAME_INVALID, "is not inside its frame"},
        {"'frames': [{'name': 'a', " RECT "}, {'name': 'a', " RECT "}]", TRP_ERROR_FRAME_INVALID,
         "frames[1] \"a\": duplicate name"},
        {"'frames': [{" RECT ", 'center': {'x': 1, 'y': 1, 'w': 4, 'h': 1}}]", TRP_ERROR_FRAME_INVALID,
         "nine-slice centre"},
        {"'frames': 3", TRP_ERROR_FRAME_INVALID, "frames: must be a list, not 3"},
        {"'tile_grid': {'tile_width': 0, 'tile_height': 4}", TRP_ERROR_FRAME_INVALID, "tile_grid: a cell needs"},
        {"'animations': [{'name': 'c', 'frames': []}]", TRP_ERROR_CLIP_INVALID, "\"c\": a clip needs at least one"},
        {"'animations': [{'name': 'c', 'frames': [{'frame': 0, 'duration_ms': 0}]}]", TRP_ERROR_CLIP_INVALID,
         "\"c\": frames[0].duration_ms: must be a number above 0, not 0"},
        {"'animations': [{'name': 'c', 'frames': ['b']}]", TRP_ERROR_FRAME_BOUNDS, "there is no frame named \"b\""},
        {"'animations': [{'name': 'c', 'frames': [1]}]", TRP_ERROR_FRAME_BOUNDS, "there is no frame 1; the last is 0"},
        {"'animations': [{'name': 'c', 'frames': [-1]}]", TRP_ERROR_FRAME_BOUNDS, "there is no frame -1"},
        {"'animations': [{'name': 'c', 'loop': 'no', 'frames': [0]}]", TRP_ERROR_CLIP_INVALID, "true or false"},
        {"'version': 2", TRP_OK, "warning: s.json: version: is newer than 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const loaded sheet = load_text("s.json", text_of("{'texture': 'a.png', %s}", cases[i].rest));
        assert_problem(sheet, cases[i].result, cases[i].message);
        assert_int_equal(sheet.problem_count, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_clips_and_markers_are_read),
        cmocka_unit_test(a_name_wins_over_an_index_written_as_text),
        cmocka_unit_test(a_tile_grid_counts_only_without_frames),
        cmocka_unit_test(a_partial_cell_is_found_only_by_checking_the_image),
        cmocka_unit_test(a_texture_alone_or_a_bare_image_is_one_whole_frame),
        cmocka_unit_test(each_fault_has_its_code_and_its_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
