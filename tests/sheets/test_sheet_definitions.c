// What a sheet accepts, and what it says about itself. None of this needs a renderer.
#include "support/props.h"

#include <float.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

static const trp_image_desc absent_images[] = {{.url = "absent.png"}, {.url = "also_absent.png"}};
static const trp_frame_desc two_frames[] = {{.name = "a", .rect = {0, 0, 4, 6}}, {.name = "b", .rect = {2, 0, 4, 6}}};

static trp_sheet_desc with_frames(const trp_frame_desc *frames, uint32_t count) {
    return (trp_sheet_desc){.images = absent_images, .image_count = 1, .frames = frames, .frame_count = count};
}

static trp_sheet_desc with_clips(const trp_clip_desc *clips, uint32_t count) {
    trp_sheet_desc desc = with_frames(two_frames, 2);
    desc.clips = clips;
    desc.clip_count = count;
    return desc;
}

static void assert_refused(trp_sheet_desc desc, trp_result result, const char *text) {
    trp_sheet *sheet = NULL;
    assert_fails(trp_sheet_create(&desc, &sheet), result, text);
    assert_null(sheet);
}

static void rects_are_numbered_in_the_order_given_and_may_overlap(void **state) {
    (void)state;
    const trp_sheet_desc desc = with_frames(two_frames, 2);
    const trp_sheet *sheet = kept_sheet(&desc);
    trp_frame_index index = 9;
    assert_ok(trp_sheet_find_frame(sheet, "b", &index));
    assert_int_equal(index, 1);
    assert_int_equal(trp_sheet_describe(sheet)->frames[1].rect.x, 2);
    assert_fails(trp_sheet_find_frame(sheet, "B", &index), TRP_ERROR_FRAME_BOUNDS, "\"B\"");
    assert_int_equal(index, 1);
}

static void a_frame_defaults_to_a_centre_pivot_and_the_size_that_it_needs(void **state) {
    (void)state;
    const trp_frame_desc frames[] = {
        {.rect = {0, 0, 4, 6}, .pivot = {9, 9}},
        {.rect = {0, 0, 4, 6}, .turn = TRP_TURN_90, .trim = {1, 3}, .has_pivot = true, .pivot = {-2, 1.5F}},
    };
    const trp_sheet_desc desc = with_frames(frames, 2);
    const trp_frame_desc *filled = trp_sheet_describe(kept_sheet(&desc))->frames;
    assert_true(filled[0].pivot.x == 0.5F && filled[0].pivot.y == 0.5F);
    assert_true(filled[0].size.width == 4 && filled[0].size.height == 6);
    assert_true(filled[1].pivot.x == -2 && filled[1].pivot.y == 1.5F);
    assert_true(filled[1].size.width == 7 && filled[1].size.height == 7);
}

static void a_bad_frame_fails_at_once_and_is_named(void **state) {
    (void)state;
    const trp_frame_desc bad[] = {
        {.rect = {-1, 0, 4, 4}},
        {.rect = {0, -1, 4, 4}},
        {.rect = {0, 0, 0, 4}},
        {.rect = {0, 0, 4, 0}},
        {.rect = {0, 0, -4, 4}},
        {.rect = {0, 0, 4, 4}, .image = 1},
        {.rect = {0, 0, 4, 4}, .turn = (trp_turn)4},
        {.rect = {0, 0, 4, 4}, .size = {-8, 8}},
        {.rect = {0, 0, 4, 4}, .trim = {INT32_MAX, 0}},
        {.rect = {0, 0, 4, 4}, .has_pivot = true, .pivot = {NAN, 0}},
        {.rect = {0, 0, 4, 4}, .has_pivot = true, .pivot = {0, INFINITY}},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        trp_frame_desc frames[] = {two_frames[0], bad[i]};
        frames[1].name = "culprit";
        assert_refused(with_frames(frames, 2), TRP_ERROR_FRAME_INVALID, "culprit");
    }
}

static void a_bad_grid_fails_at_once(void **state) {
    (void)state;
    const trp_grid_desc bad[] = {
        {.cell = {4, 0}},
        {.cell = {-4, 4}},
        {.cell = {4, 4}, .margin = -1},
        {.cell = {4, 4}, .spacing = -1},
        {.cell = {4, 4}, .has_pivot = true, .pivot = {0, NAN}},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused((trp_sheet_desc){.images = absent_images, .image_count = 1, .grid = bad[i]},
                       TRP_ERROR_FRAME_INVALID, "");
    }
}

static void a_bad_sheet_fails_at_once_with_its_file_first_in_the_message(void **state) {
    (void)state;
    const trp_sheet_desc bad[] = {
        {.image_count = 0},
        {.images = absent_images, .image_count = 2, .grid = {.cell = {4, 4}}},
        {.images = absent_images, .image_count = 1, .grid = {.cell = {4, 4}}, .frames = two_frames, .frame_count = 2},
        {.images = absent_images, .image_count = 1, .pixels_per_unit = -1},
        {.images = absent_images, .image_count = 1, .pixels_per_unit = NAN},
        {.images = absent_images, .image_count = 1, .resolution = INFINITY},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        trp_sheet_desc desc = bad[i];
        desc.url = "hero.json";
        assert_refused(desc, TRP_ERROR_FRAME_INVALID, "");
        assert_int_equal(strncmp(trp_error_message(), "hero.json", 9), 0);
    }
}

static void names_repeat_only_if_allowed_and_then_find_the_first(void **state) {
    (void)state;
    const trp_frame_desc frames[] = {two_frames[0], two_frames[1], two_frames[1]};
    const trp_clip_desc clip = {.name = "twin", .frames = reel_frames, .step_count = 2};
    const trp_clip_desc clips[] = {clip, clip};
    assert_refused(with_frames(frames, 3), TRP_ERROR_FRAME_INVALID, "\"b\"");
    assert_refused(with_clips(clips, 2), TRP_ERROR_CLIP_INVALID, "twin");

    trp_sheet_desc desc = with_clips(clips, 2);
    desc.frames = frames;
    desc.frame_count = 3;
    desc.repeated_names = true;
    const trp_sheet *sheet = kept_sheet(&desc);
    uint32_t index = 9;
    assert_ok(trp_sheet_find_frame(sheet, "b", &index));
    assert_int_equal(index, 1);
    assert_ok(trp_sheet_find_clip(sheet, "twin", &index));
    assert_int_equal(index, 0);
}

static void a_clip_takes_any_one_timing_and_defaults_to_8_fps_looping(void **state) {
    (void)state;
    const trp_clip_desc clips[] = {
        {.name = "plain", .frame_names = (const char *[]){"b", "a"}, .step_count = 2},
        {.name = "fps", .frames = reel_frames, .step_count = 2, .fps = 4},
        {.name = "seconds", .frames = reel_frames, .step_count = 2, .frame_seconds = 0.5},
        {.name = "each", .frames = reel_frames, .step_count = 2, .durations = (double[]){3, 1}},
    };
    const trp_sheet_desc desc = with_clips(clips, 4);
    const trp_sheet *sheet = kept_sheet(&desc);
    for (uint32_t i = 0; i < 4; i++) {
        trp_clip_index index = 9;
        assert_ok(trp_sheet_find_clip(sheet, clips[i].name, &index));
        assert_int_equal(index, i);
        const trp_clip_desc *filled = &trp_sheet_describe(sheet)->clips[i];
        assert_near(filled->durations[1], 0.125 * (1 << i), 0);
        assert_int_equal(filled->frames[0], i == 0);
        assert_false(filled->once);
    }
    assert_fails(trp_sheet_find_clip(sheet, "swim", &(trp_clip_index){0}), TRP_ERROR_CLIP_INVALID, "swim");
}

static void timing_must_be_single_finite_and_positive_in_total_too(void **state) {
    (void)state;
    const trp_clip_desc bad[] = {
        {.fps = -1},
        {.fps = NAN},
        {.fps = INFINITY},
        {.fps = DBL_TRUE_MIN},
        {.frame_seconds = -1},
        {.frame_seconds = NAN},
        {.frame_seconds = INFINITY},
        {.frame_seconds = DBL_MAX},
        {.durations = (double[]){1, 0}},
        {.durations = (double[]){2, -1}},
        {.durations = (double[]){1, NAN}},
        {.durations = (double[]){DBL_MAX, DBL_MAX}},
        {.fps = 4, .frame_seconds = 0.25},
        {.fps = 4, .durations = (double[]){1, 1}},
        {.frame_seconds = 1, .durations = (double[]){1, 1}},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        trp_clip_desc clip = bad[i];
        clip.name = "culprit";
        clip.frames = reel_frames;
        clip.step_count = 2;
        assert_refused(with_clips(&clip, 1), TRP_ERROR_CLIP_INVALID, "culprit");
    }
}

static void a_clip_needs_one_list_of_frames_and_markers_on_its_steps(void **state) {
    (void)state;
    const trp_clip_desc bad[] = {
        {.name = "culprit", .frames = reel_frames},
        {.name = "culprit", .step_count = 2},
        {.name = "culprit", .frames = reel_frames, .frame_names = (const char *[]){"a"}, .step_count = 1},
        {.name = "culprit",
         .frames = reel_frames,
         .step_count = 2,
         .markers = &(trp_marker){"m", 2},
         .marker_count = 1},
        {.name = "culprit",
         .frames = reel_frames,
         .step_count = 2,
         .markers = &(trp_marker){NULL, 0},
         .marker_count = 1},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(with_clips(&bad[i], 1), TRP_ERROR_CLIP_INVALID, "culprit");
    }
    const trp_clip_desc endless = {.name = "culprit", .frames = reel_frames, .step_count = TRP_MAX_CLIP_STEPS + 1};
    assert_refused(with_clips(&endless, 1), TRP_ERROR_LIMIT, "TRP_MAX_CLIP_STEPS");
}

static void a_clip_of_frames_known_not_to_exist_fails_at_once(void **state) {
    (void)state;
    const trp_clip_desc by_index = {.name = "far", .frames = reel_frames, .step_count = 3};
    const trp_clip_desc by_name = {.name = "far", .frame_names = (const char *[]){"a", "ghost"}, .step_count = 2};
    assert_refused(with_clips(&by_index, 1), TRP_ERROR_FRAME_BOUNDS, "far");
    assert_refused(with_clips(&by_name, 1), TRP_ERROR_FRAME_BOUNDS, "ghost");
}

static void inputs_are_copied(void **state) {
    (void)state;
    struct {
        char text[8];
        trp_image_desc image;
        trp_frame_desc frame;
        trp_frame_index step;
        double duration;
        trp_marker marker;
        trp_clip_desc clip;
        trp_slice_key key;
        trp_slice_desc slice;
    } given = {.text = "name", .duration = 2, .key = {.bounds = {1, 1, 2, 2}}};
    given.image.url = given.text;
    given.frame = (trp_frame_desc){.name = given.text, .rect = {0, 0, 4, 4}};
    given.marker.name = given.text;
    given.clip = (trp_clip_desc){.name = given.text,
                                 .frames = &given.step,
                                 .step_count = 1,
                                 .durations = &given.duration,
                                 .markers = &given.marker,
                                 .marker_count = 1};
    given.slice = (trp_slice_desc){given.text, &given.key, 1};
    const trp_sheet_desc desc = {.images = &given.image,
                                 .image_count = 1,
                                 .frames = &given.frame,
                                 .frame_count = 1,
                                 .clips = &given.clip,
                                 .clip_count = 1,
                                 .slices = &given.slice,
                                 .slice_count = 1,
                                 .url = given.text,
                                 .format = given.text};
    const trp_sheet_desc *held = trp_sheet_describe(kept_sheet(&desc));
    memset(&given, 1, sizeof given);

    const char *const texts[] = {held->images->url,  held->frames->name, held->clips->name, held->clips->markers->name,
                                 held->slices->name, held->url,          held->format};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_string_equal(texts[i], "name");
    }
    assert_int_equal(held->frames->rect.width, 4);
    assert_int_equal(held->clips->frames[0], 0);
    assert_near(held->clips->durations[0], 2, 0);
    assert_int_equal(held->slices->keys->bounds.width, 2);
}

static void a_slice_key_holds_until_the_next(void **state) {
    (void)state;
    const trp_frame_desc frame = {.rect = {0, 0, 8, 8}};
    const trp_frame_desc frames[] = {frame, frame, frame, frame, frame};
    trp_slice_key keys[] = {{.frame = 1, .bounds = {0, 0, 2, 2}}, {.frame = 3}, {.frame = 4, .bounds = {0, 0, 5, 5}}};
    trp_sheet_desc desc = with_frames(frames, 5);
    desc.slices = &(trp_slice_desc){"hit", keys, 3};
    desc.slice_count = 1;
    const trp_sheet *sheet = kept_sheet(&desc);
    const int32_t widths[] = {0, 2, 2, 0, 5};
    trp_slice_key key;
    for (trp_frame_index i = 0; i < 5; i++) {
        assert_ok(trp_sheet_find_slice(sheet, "hit", i, &key));
        assert_int_equal(key.bounds.width, widths[i]);
    }
    assert_fails(trp_sheet_find_slice(sheet, "hit", 5, &key), TRP_ERROR_FRAME_BOUNDS, "5");
    assert_fails(trp_sheet_find_slice(sheet, "hurt", 0, &key), TRP_ERROR_NOT_FOUND, "hurt");
    keys[1].frame = 0;
    assert_refused(desc, TRP_ERROR_FRAME_INVALID, "slices[0]");
}

static void null_is_refused_or_accepted_as_documented(void **state) {
    (void)state;
    const trp_sheet_desc desc = with_frames(two_frames, 2);
    trp_sheet *sheet = kept_sheet(&desc);
    uint32_t index = 0;
    trp_sheet_release(NULL);
    assert_null(trp_sheet_describe(NULL));
    const trp_result results[] = {
        trp_sheet_create(NULL, &(trp_sheet *){NULL}),
        trp_sheet_create(&desc, NULL),
        trp_sheet_find_frame(NULL, "a", &index),
        trp_sheet_find_frame(sheet, NULL, &index),
        trp_sheet_find_clip(NULL, "a", &index),
        trp_sheet_find_clip(sheet, NULL, &index),
        trp_sheet_find_slice(NULL, "a", 0, &(trp_slice_key){0}),
        trp_sheet_replace(sheet, NULL),
        trp_sheet_replace(NULL, sheet),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i], TRP_ERROR_ARGUMENT);
    }
}

static void *copy_and_search(void *original) {
    for (int i = 0; i < 200; i++) {
        trp_sheet *copy = NULL;
        trp_clip_index index = 0;
        const bool found = trp_sheet_create(trp_sheet_describe(original), &copy) == TRP_OK &&
                           trp_sheet_find_clip(copy, "die", &index) == TRP_OK && index == 2;
        trp_sheet_release(copy);
        if (!found) {
            return NULL;
        }
    }
    return original;
}

static void sheets_are_made_and_read_on_any_thread(void **state) {
    (void)state;
    pthread_t threads[3];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, copy_and_search, hero_sheet()), 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result = NULL;
        assert_int_equal(pthread_join(threads[i], &result), 0);
        assert_non_null(result);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rects_are_numbered_in_the_order_given_and_may_overlap),
        cmocka_unit_test(a_frame_defaults_to_a_centre_pivot_and_the_size_that_it_needs),
        cmocka_unit_test(a_bad_frame_fails_at_once_and_is_named),
        cmocka_unit_test(a_bad_grid_fails_at_once),
        cmocka_unit_test(a_bad_sheet_fails_at_once_with_its_file_first_in_the_message),
        cmocka_unit_test(names_repeat_only_if_allowed_and_then_find_the_first),
        cmocka_unit_test(a_clip_takes_any_one_timing_and_defaults_to_8_fps_looping),
        cmocka_unit_test(timing_must_be_single_finite_and_positive_in_total_too),
        cmocka_unit_test(a_clip_needs_one_list_of_frames_and_markers_on_its_steps),
        cmocka_unit_test(a_clip_of_frames_known_not_to_exist_fails_at_once),
        cmocka_unit_test(inputs_are_copied),
        cmocka_unit_test(a_slice_key_holds_until_the_next),
        cmocka_unit_test(null_is_refused_or_accepted_as_documented),
        cmocka_unit_test(sheets_are_made_and_read_on_any_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
