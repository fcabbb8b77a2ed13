// troupe inspect.
#include "support/command_output.h"
#include "support/fonts.h"
#include "support/loading.h"
#include <cJSON.h>
#include <string.h>

#define RECT "'rect': {'x': 0, 'y': 0, 'w': 4, 'h': 4}"

static const char hero[] =
    "{'texture': '../a.png', 'frames': [{'name': 'stand', " RECT ", 'pivot': {'x': 0.1, 'y': 1}},"
    "{'name': 'blink', " RECT ", 'trim': {'x': 1, 'y': 2}, 'source_size': {'w': 8, 'h': 6}}],"
    "'animations': [{'name': 'idle', 'loop': false, 'frames': [{'frame': 1, 'duration_ms': 70, 'events': ['wink']}, "
    "0]}]}";

// One member of what the command printed, without spaces, and with ' for ".
static const char *member(command_run run, const char *key) {
    cJSON *root = cJSON_Parse(run.out);
    char *printed = cJSON_PrintUnformatted(cJSON_GetObjectItemCaseSensitive(root, key));
    assert_non_null(printed);
    for (char *quote = strchr(printed, '"'); quote != NULL; quote = strchr(quote, '"')) {
        *quote = '\'';
    }
    const char *text = text_of("%s", printed);
    cJSON_free(printed);
    cJSON_Delete(root);
    return text;
}

static void json_has_images_relative_to_the_file_untrimmed_frames_and_timed_clips(void **state) {
    (void)state;
    load_text("art/hero.json", hero);
    const command_run run = run_command("troupe inspect art/hero.json --json");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.err, "");
    assert_string_equal(member(run, "kind"), "'sheet'");
    assert_string_equal(member(run, "format"), "'troupe'");
    assert_contains(member(run, "images"), "[{'url':'../a.png','width':32,'height':16,");
    assert_contains(member(run, "frames"), "[{'name':'stand','width':4,'height':4,'pivot':[0.1,1],");
    assert_contains(member(run, "frames"), "{'name':'blink','width':8,'height':6,'pivot':[0.5,0.5],");
    assert_string_equal(member(run, "clips"), "[{'name':'idle','loop':false,'frames':[1,0],'durations_ms':[70,125],"
                                              "'markers':[{'name':'wink','step':0}]}]");
    assert_string_equal(member(run, "warnings"), "[]");
}

static void the_listing_has_a_line_for_each_part(void **state) {
    (void)state;
    load_text("art/hero.json", hero);
    const command_run run = run_command("troupe inspect art/hero.json");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "art/hero.json: troupe format, 2 frames, 1 clip\n");
    assert_contains(run.out, "0  ../a.png  32 x 16\n");
    assert_contains(run.out, "1  blink     8 x 6    at 0, 0; trimmed to 4 x 4 from 1, 2\n");
    assert_contains(run.out, "0  idle  once      195 ms  frames 1 0; \"wink\" at step 0\n");
    assert_contains(run.out, "No problems.");
}

static void grids_bare_images_and_aseprite_files_list_their_frames(void **state) {
    (void)state;
    load_text("grid.json", "{'texture': 'a.png', 'tile_grid': {'tile_width': 16, 'tile_height': 8}}");
    assert_contains(
        member(run_command("troupe inspect grid.json --json"), "frames"),
        "{'name':'3','width':16,'height':8,'pivot':[0.5,0.5],'image':0,'rect':[16,8,16,8],'trim':[0,0],'turn':0}]");
    assert_contains(member(run_command("troupe inspect a.png --json"), "frames"),
                    "[{'name':'0','width':32,'height':16,");
    const command_run sprite =
        run_command("troupe inspect --json '%s/tests/fuzz/seeds/aseprite_native/layers.aseprite'", SOURCE_FOLDER);
    assert_contains(member(sprite, "images"), "[{'url':'layers.aseprite','width':8,'height':4,");
    assert_string_equal(member(sprite, "slices"),
                        "[{'name':'hand','keys':[{'frame':0,'bounds':[1,1,2,2],'center':[0,0,1,1],'pivot':[1,1]}]}]");
}

static void every_problem_is_listed_with_its_place(void **state) {
    (void)state;
    load_text("bad.json",
              "{'texture': 'A.png', 'frames': [{'name': 'a', 'rect': {'x': 30, 'y': 0, 'w': 4, 'h': 4}},"
              "{'name': 'b', 'rect': {'x': 0, 'y': 0, 'w': 4}}], 'animations': [{'name': 'c', 'frames': [2]}]}");
    const command_run run = run_command("troupe inspect bad.json");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "warning: bad.json: texture: cannot find the image \"A.png\"; using a.png");
    assert_contains(run.err, "bad.json: frames[0] \"a\": rectangle (30, 0, 4, 4) ends outside a.png, which is 32 x 16");
    assert_contains(run.err, "bad.json: frames[1] \"b\": rect.h: is missing");
    assert_contains(run.err, "bad.json: animations[0] \"c\": frames[0]: there is no frame 2");
    const command_run json = run_command("troupe inspect bad.json --json");
    assert_int_equal(json.status, 1);
    assert_contains(member(json, "errors"), "rect.h: is missing");
    assert_contains(member(json, "warnings"), "using a.png");
}

static void a_missing_image_is_an_error_but_the_frames_are_still_listed(void **state) {
    (void)state;
    load_text("lost.json", "{'texture': 'gone.png', 'frames': [{'name': 'stand', " RECT "}]}");
    const command_run run = run_command("troupe inspect lost.json");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "cannot find the image \"gone.png\"");
    assert_contains(run.out, "stand");
    assert_int_equal(run_command("troupe inspect lost.json --image a.png").status, 0);
    assert_int_equal(run_command("troupe inspect absent.json").status, 1);
    assert_int_equal(run_command("troupe inspect").status, 2);
}

static void control_characters_never_reach_the_terminal(void **state) {
    (void)state;
    load_text("odd.json",
              "{'texture': '\\u001b[1m/a.png', 'frames': [{'name': '\\u001b[2J', 'rect': {'x': 40, 'y': 0, 'w': 4,"
              "'h': 4}}], 'animations': [{'name': '\\u001bc', 'frames': [{'frame': 0, 'events': ['\\u001b7']}]}]}");
    const command_run run = run_command("troupe inspect odd.json; troupe inspect odd.json --json");
    assert_contains(run.out, "[2J");
    assert_contains(run.err, "[2J");
    assert_null(strchr(run.out, '\x1b'));
    assert_null(strchr(run.err, '\x1b'));
}

static void a_truetype_font_is_inspected_and_rendered_or_named_as_damaged(void **state) {
    (void)state;
    const command_run run = run_command("troupe inspect '%s' --json", BLOCKS("blocks.ttc"));
    assert_string_equal(member(run, "format"), "'truetype'");
    assert_string_equal(member(run, "faces"), "2");
    assert_contains(run_command("troupe inspect '%s'", BLOCKS("blocks.otf")).out,
                    "opentype format, size 16, line height 16, baseline 12, 12 glyphs, \"Blocks Regular\", 1 face");
    assert_exit(run_command("troupe render " DEJAVU " --backend cpu -o specimen.png"), 0, "");
    assert_true(count_pixels_of(scratch_picture("specimen.png"), WHITE) > 10000);
    write_bytes("cut.ttf", read_bytes(DEJAVU).data, 5000);
    assert_exit(run_command("troupe inspect cut.ttf"), 1, "cut.ttf: the font's table");
    assert_exit(run_command("troupe render cut.ttf --backend cpu -o cut.png"), 1, "cut.ttf: the font's table");
}

static void a_font_lists_its_pages_and_measures_and_its_own_faults(void **state) {
    (void)state;
    const char *start = "info size=7\ncommon lineHeight=9 base=6\npage id=0 file='a.png'\n";
    load_text("font", text_of("%schar id=65 x=0 y=0 width=4 height=4 xadvance=5\n", start));
    const command_run run = run_command("troupe inspect font --json");
    assert_int_equal(run.status, 0);
    assert_string_equal(member(run, "kind"), "'font'");
    assert_string_equal(member(run, "images"), "[{'url':'a.png','width':32,'height':16,'premultiplied':false}]");
    assert_contains(run_command("troupe inspect font").out, "size 7, line height 9, baseline 6, 1 glyph, 0 kerning");

    load_text("cut.fnt", start);
    const command_run cut = run_command("troupe inspect cut.fnt");
    assert_int_equal(cut.status, 1);
    assert_contains(cut.err, "has no `char` record");
    assert_null(strstr(cut.err, "sheet"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_images_relative_to_the_file_untrimmed_frames_and_timed_clips),
        cmocka_unit_test(the_listing_has_a_line_for_each_part),
        cmocka_unit_test(grids_bare_images_and_aseprite_files_list_their_frames),
        cmocka_unit_test(every_problem_is_listed_with_its_place),
        cmocka_unit_test(a_missing_image_is_an_error_but_the_frames_are_still_listed),
        cmocka_unit_test(a_truetype_font_is_inspected_and_rendered_or_named_as_damaged),
        cmocka_unit_test(a_font_lists_its_pages_and_measures_and_its_own_faults),
        cmocka_unit_test(control_characters_never_reach_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
