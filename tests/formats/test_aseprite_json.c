// The JSON that Aseprite exports.
#include "support/loading.h"
#include <stdlib.h>
#include <string.h>

// `names` has commas between. Frame n lasts n + 1 milliseconds.
static loaded load_export(const char *names, const char *meta) {
    const char *frames = "";
    for (int i = 0; *names != '\0'; i++) {
        const size_t length = strcspn(names, ",");
        frames = text_of("%s'%.*s': {'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}, 'duration': %d},", frames, (int)length,
                         names, i + 1);
        names += length + (names[length] == ',');
    }
    return load_text("s.json", text_of("{'frames': {%s}, 'meta': {'image': 'a.png', %s}}", frames, meta));
}

static const char *tag(const char *name, int from, int to) {
    return text_of("{'name': '%s', 'from': %d, 'to': %d}", name, from, to);
}

static void directions_and_repeats_become_steps(void **state) {
    (void)state;
    static const struct {
        const char *rest, *clip;
    } cases[] = {
        {"'to': 3, 'direction': 'forward'", "t: 1 2 3"},
        {"'to': 3, 'direction': 'reverse'", "t: 3 2 1"},
        {"'to': 3, 'direction': 'pingpong'", "t: 1 2 3 2"},
        {"'to': 3, 'direction': 'pingpong_reverse'", "t: 3 2 1 2"},
        {"'to': 2, 'direction': 'pingpong'", "t: 1 2"},
        {"'to': 1, 'direction': 'pingpong'", "t: 1"},
        {"'to': 3, 'repeat': '0'", "t: 1 2 3"},
        {"'to': 3, 'direction': 'reverse', 'repeat': '2'", "t once: 3 2 1 3 2 1"},
        {"'to': 3, 'direction': 'pingpong', 'repeat': '1'", "t once: 1 2 3"},
        {"'to': 3, 'direction': 'pingpong', 'repeat': '3'", "t once: 1 2 3 2 1 2 3"},
        {"'to': 3, 'direction': 'pingpong_reverse', 'repeat': 2", "t once: 3 2 1 2 3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const loaded sheet =
            load_export("h 0,h 1,h 2,h 3", text_of("'frameTags': [{'name': 't', 'from': 1, %s}]", cases[i].rest));
        assert_clean(sheet);
        assert_string_equal(clips_of(sheet), cases[i].clip);
    }
    const loaded endless = load_with("s.json", (trp_load_options){.ignore_repeats = true});
    assert_string_equal(clips_of(endless), "t: 3 2 1 2");
    assert_string_equal(timing_of(endless, 0), "4000 3000 2000 3000");
}

static void tags_count_frames_in_file_order_and_may_share_a_name(void **state) {
    (void)state;
    const loaded sheet = load_export("z,a,m", text_of("'frameTags': [%s, %s]", tag("t", 0, 1), tag("t", 2, 2)));
    assert_clean(sheet);
    assert_string_equal(frames_of(sheet), "z 0,0,4,4; a 0,0,4,4; m 0,0,4,4");
    assert_string_equal(clips_of(sheet), "t: 0 1; t: 2");
}

static void a_sprite_with_no_tags_still_plays_with_its_durations(void **state) {
    (void)state;
    const loaded named = load_export("hero 0.aseprite,hero 1.aseprite", "'frameTags': []");
    assert_string_equal(clips_of(named), "hero: 0 1");
    assert_string_equal(timing_of(named, 0), "1000 2000");
    assert_string_equal(clips_of(load_export("0,1", "'frameTags': []")), "all: 0 1");
}

static void tags_of_several_files_find_their_frames_by_name(void **state) {
    (void)state;
    static const struct {
        const char *names, *first, *second, *clips;
    } cases[] = {
        {"bat_fly:0,bat_fly:1,rat_:0,rat_run:0,rat_run:1", "bat_fly", "rat_run", "bat_fly: 0 1; rat_run: 3 4"},
        {"bat 0.ase,bat 1.ase,rock.ase,rat 0.ase,rat 1.ase,rat 2.ase", "bat_fly", "rat_run",
         "bat_fly: 0 1; rat_run: 4 5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const loaded sheet = load_export(
            cases[i].names, text_of("'frameTags': [%s, %s]", tag(cases[i].first, 0, 1), tag(cases[i].second, 1, 2)));
        assert_clean(sheet);
        assert_string_equal(clips_of(sheet), cases[i].clips);
    }
    const loaded restarted = load_export("bat 0.ase,bat 1.ase,rat 0.ase,rat 1.ase",
                                         text_of("'frameTags': [%s, %s]", tag("fly", 0, 1), tag("run", 0, 1)));
    assert_clean(restarted);
    assert_string_equal(clips_of(restarted), "fly: 0 1; run: 2 3");
}

// `tags` is as "walk 0 2 run 3 4".
static loaded load_tagged(const char *names, const char *tags) {
    const char *list = "";
    while (*tags != '\0') {
        const int length = (int)strcspn(tags, " ");
        char *end = NULL;
        const int from = (int)strtol(tags + length, &end, 10);
        const int to = (int)strtol(end, &end, 10);
        list = text_of("%s%s,", list, tag(text_of("%.*s", length, tags), from, to));
        tags = end + (*end == ' ');
    }
    return load_export(names, text_of("'frameTags': [%s]", list));
}

static void tags_count_the_frames_of_the_sprite_whatever_part_of_it_is_exported(void **state) {
    (void)state;
    static const struct {
        const char *names, *tags, *clips, *warning;
    } cases[] = {
        {"h 0.ase,h 2.ase,h 3.ase,h 4.ase,h 5.ase", "blink 0 2 walk 3 4", "blink: 0 1; walk: 2 3"},
        {"h 1.ase,h 2.ase,h 3.ase,h 4.ase,h 5.ase", "blink 0 2 walk 3 4", "blink: 0 1; walk: 2 3"},
        {"h 0.ase,h 1.ase,h 3.ase", "blink 0 1 fade 2 4", "blink: 0 1; fade: 2"},
        {"h 0.ase,h 1.ase", "fade 0 2", "fade: 0 1", "taken to be empty frames"},
        {"h 3,h 4", "blink 0 2 walk 3 4", "walk: 0 1", "\"blink\": none of its frames is in the export"},
        {"h1,h2,h3,h4", "blink 0 1 walk 2 3", "blink: 0 1; walk: 2 3"},
        {"h 0,h 1,h 10,h 2,h 9", "blink 0 2 walk 9 10", "blink: 0 1 3; walk: 4 2"},
        {"m #rest 0.ase,m #rest 1.ase,m #fly 0.ase,m #fly 1.ase", "rest 0 1 fly 3 4", "rest: 0 1; fly: 2 3"},
        {"m #all 0.ase,m #all 1.ase,m #all 2.ase,m #end 0.ase", "all 0 2 end 2 2", "all: 0 1 2; end: 3"},
        {"m #fly 0.ase,m #fly 2.ase,m #rest 0.ase", "rest 0 0 fly 1 3", "rest: 2; fly: 0 1"},
        {"m #fly 0.ase,m #fly 1.ase", "rest 0 1 fly 2 3", "fly: 0 1", "\"rest\": none of its frames"},
        {"outer0,inner0,inner1,outer3", "outer 0 3 inner 1 2", "outer: 0 1 2 3; inner: 1 2"},
        {"h (body) 0.ase,h (body) 1.ase,h (hat) 1.ase", "walk 0 1", "walk (body): 0 1; walk (hat): 2"},
        {"h (body) 0.ase,h (hat) 0.ase", "walk 0 0 walk 0 0", "walk (body): 0; walk (hat): 1"},
        {"h (body) #run 0.ase,h (hat) #run 0.ase", "run 1 1", "run (body): 0; run (hat): 1"},
        {"bat #fly 0.ase,rat #fly 0.ase", "fly 1 1 fly 0 0", "fly: 0; fly: 1"},
        {"icon.ase,rat 0.ase,rat 2.ase", "run 1 2", "run: 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const loaded sheet = load_tagged(cases[i].names, cases[i].tags);
        assert_problem(sheet, TRP_OK, cases[i].warning != NULL ? cases[i].warning : "");
        assert_string_equal(clips_of(sheet), cases[i].clips);
        assert_int_equal(sheet.problem_count, cases[i].warning != NULL);
    }
}

static void a_tag_that_the_names_cannot_place_makes_no_clip(void **state) {
    (void)state;
    const loaded sheet = load_tagged("bat 0.ase,bat 1.ase,rat 0.ase,rat 1.ase", "run 0 1");
    assert_problem(sheet, TRP_OK, "\"run\": the frames come from several files");
    assert_string_equal(clips_of(sheet), "bat: 0 1; rat: 2 3");
}

static void slice_keys_count_the_frames_of_the_sprite_too(void **state) {
    (void)state;
    const loaded sheet =
        load_export("h 0.ase,h 3.ase,h 4.ase",
                    "'slices': [{'name': 'hand', 'keys': [{'frame': 2, 'bounds': {'x': 0, 'y': 0, 'w': 2, 'h': 1}},"
                    "{'frame': 4, 'bounds': {'x': 0, 'y': 0, 'w': 4, 'h': 1}}]}]");
    for (trp_frame_index frame = 0; frame < 3; frame++) {
        trp_slice_key key;
        assert_ok(trp_sheet_find_slice(sheet.sheet, "hand", frame, &key));
        assert_int_equal(key.bounds.width, 2 * frame);
    }
}

static void a_slice_holds_from_its_key_frame_on(void **state) {
    (void)state;
    const loaded sheet =
        load_export("h 0,h 1,h 2,h 3",
                    "'slices': [{'name': 'hand', 'keys': [{'frame': 3, 'bounds': {'x': 0, 'y': 0, 'w': 0, 'h': 0}},"
                    "{'frame': 1, 'bounds': {'x': -1, 'y': 2, 'w': 3, 'h': 4}, 'pivot': {'x': 2, 'y': 1},"
                    "'center': {'x': 1, 'y': 1, 'w': 1, 'h': 2}}]}]");
    static const int32_t widths[] = {0, 3, 3, 0};
    trp_slice_key key;
    for (trp_frame_index frame = 0; frame < COUNT_OF(widths); frame++) {
        assert_ok(trp_sheet_find_slice(sheet.sheet, "hand", frame, &key));
        assert_int_equal(key.bounds.width, widths[frame]);
    }
    assert_ok(trp_sheet_find_slice(sheet.sheet, "hand", 2, &key));
    assert_true(key.bounds.x == -1 && key.has_pivot && key.pivot.x == 2 && key.pivot.y == 1 && key.center.height == 2);
}

static void inner_padding_is_not_part_of_the_frame(void **state) {
    (void)state;
    const loaded sheet = load_text("s.json", "{'frames': [{'filename': 'h', 'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 9},"
                                             "'spriteSourceSize': {'x': 0, 'y': 0, 'w': 4, 'h': 5}, 'duration': 1,"
                                             "'sourceSize': {'w': 4, 'h': 5}}], 'meta': {'image': 'a.png'}}");
    assert_clean(sheet);
    assert_string_equal(frames_of(sheet), "h 2,2,4,5");
}

static void a_bad_tag_is_named(void **state) {
    (void)state;
    assert_problem(load_export("h", text_of("'frameTags': [%s]", tag("t", 0, 1))), TRP_ERROR_FRAME_BOUNDS,
                   "meta.frameTags[0] \"t\": runs from frame 0 to 1, but the frames run from 0 to 0");
    assert_problem(load_export("h", "'frameTags': [{'name': 't', 'from': 0, 'to': 0, 'direction': 'up'}]"),
                   TRP_ERROR_CLIP_INVALID,
                   "direction: must be forward, reverse, pingpong or pingpong_reverse, not \"up\"");
}

static void repeats_cannot_grow_a_small_file_without_bound(void **state) {
    (void)state;
    assert_problem(load_export("h", "'frameTags': [{'name': 't', 'from': 0, 'to': 0, 'repeat': '2000000'}]"),
                   TRP_ERROR_LIMIT, "TRP_MAX_CLIP_STEPS");
    static const char *const long_tag = "{'name': 't', 'from': 0, 'to': 0, 'repeat': '40000'}";
    assert_clean(load_export("h", text_of("'frameTags': [%s, %s]", long_tag, long_tag)));
    assert_problem(load_with("s.json", (trp_load_options){.read.limits.file_bytes = 1 << 20}), TRP_ERROR_LIMIT,
                   "frameTags[1] \"t\": takes the clips past 65536 steps");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directions_and_repeats_become_steps),
        cmocka_unit_test(tags_count_frames_in_file_order_and_may_share_a_name),
        cmocka_unit_test(a_sprite_with_no_tags_still_plays_with_its_durations),
        cmocka_unit_test(tags_of_several_files_find_their_frames_by_name),
        cmocka_unit_test(tags_count_the_frames_of_the_sprite_whatever_part_of_it_is_exported),
        cmocka_unit_test(a_tag_that_the_names_cannot_place_makes_no_clip),
        cmocka_unit_test(slice_keys_count_the_frames_of_the_sprite_too),
        cmocka_unit_test(a_slice_holds_from_its_key_frame_on),
        cmocka_unit_test(inner_padding_is_not_part_of_the_frame),
        cmocka_unit_test(a_bad_tag_is_named),
        cmocka_unit_test(repeats_cannot_grow_a_small_file_without_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
