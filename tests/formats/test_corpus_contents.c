// Real files against what a second parser found in them.
#include "support/loading.h"
#include <cJSON.h>
#include <math.h>
#include <string.h>

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static long number(const cJSON *object, const char *key) {
    assert_true(cJSON_IsNumber(member(object, key)));
    return lround(member(object, key)->valuedouble);
}

static const char *text(const cJSON *object, const char *key) {
    assert_true(cJSON_IsString(member(object, key)));
    return member(object, key)->valuestring;
}

static trp_size stored_size(const trp_frame_desc *frame) {
    return frame->turn % 2 != 0 ? (trp_size){frame->rect.height, frame->rect.width}
                                : (trp_size){frame->rect.width, frame->rect.height};
}

static void check_telling_frame(loaded sheet, const cJSON *expected) {
    trp_frame_index index = 0;
    if (member(expected, "index") != NULL && number(expected, "index") >= 0) {
        trp_clip_index clip = 0;
        assert_ok(trp_sheet_find_clip(sheet.sheet, text(expected, "name"), &clip));
        index = sheet.desc->clips[clip].frames[number(expected, "index")];
    } else {
        assert_ok(trp_sheet_find_frame(sheet.sheet, text(expected, "name"), &index));
    }
    const trp_frame_desc *frame = &sheet.desc->frames[index];
    assert_int_equal(frame->size.width, number(expected, "source_w"));
    assert_int_equal(frame->size.height, number(expected, "source_h"));
    assert_int_equal(frame->turn != TRP_TURN_NONE, cJSON_IsTrue(member(expected, "rotated")));
    assert_int_equal(frame->trim.x, number(expected, "trim_x"));
    assert_int_equal(frame->trim.y, number(expected, "trim_y_from_top"));
    assert_int_equal(stored_size(frame).width, number(expected, "trim_w"));
    assert_int_equal(stored_size(frame).height, number(expected, "trim_h"));
}

static void check_packed_frames(loaded sheet, const cJSON *expected) {
    long turned = 0;
    long trimmed = 0;
    for (uint32_t i = 0; i < sheet.desc->frame_count; i++) {
        const trp_frame_desc *frame = &sheet.desc->frames[i];
        turned += frame->turn != TRP_TURN_NONE;
        trimmed += stored_size(frame).width < frame->size.width || stored_size(frame).height < frame->size.height;
    }
    assert_int_equal(turned, number(expected, "rotated_count"));
    assert_int_equal(trimmed, number(expected, "trimmed_count"));
    assert_int_equal(sheet.desc->image_count, cJSON_GetArraySize(member(expected, "images")));
    const trp_image_desc *image = sheet.desc->images;
    for (const cJSON *name = member(expected, "images")->child; name != NULL; name = name->next, image++) {
        assert_string_equal(strrchr(image->url, '/') + 1, name->valuestring);
        assert_int_equal(image->premultiplied, cJSON_IsTrue(member(expected, "pma")));
    }
    for (const cJSON *frame = member(expected, "telling_frames")->child; frame != NULL; frame = frame->next) {
        check_telling_frame(sheet, frame);
    }
}

// `clip` is as the file has it, and `endless` the same with its repeat count ignored.
static void check_tag(const trp_clip_desc *clip, const trp_clip_desc *endless, const cJSON *tag) {
    const long first = number(tag, member(tag, "sheet_from") != NULL ? "sheet_from" : "from");
    const long length = number(tag, "frame_count");
    const long repeat = number(tag, "repeat");
    const bool bounces = strstr(text(tag, "direction"), "pingpong") != NULL;
    const bool reversed = strstr(text(tag, "direction"), "reverse") != NULL;
    double seconds = 0;
    for (uint32_t i = 0; i < endless->step_count; i++) {
        seconds += endless->durations[i];
    }
    assert_int_equal(endless->step_count, number(tag, "loop_steps"));
    assert_int_equal(lround(seconds * 1000), number(tag, "loop_duration_ms"));
    assert_int_equal(clip->once, repeat > 0);
    assert_int_equal(clip->step_count, repeat == 0 ? endless->step_count
                                       : bounces   ? repeat * (length - 1) + 1
                                                   : repeat * length);
    for (long i = 0; i < length; i++) {
        assert_int_equal(clip->frames[i], first + (reversed ? length - 1 - i : i));
    }
}

static void check_clips(loaded sheet, loaded endless, const cJSON *expected) {
    const cJSON *clips = member(expected, member(expected, "clips") != NULL ? "clips" : "clips_by_name");
    if (clips->child == NULL && member(expected, "total_duration_ms") != NULL && sheet.desc->frame_count > 1) {
        // A sprite with no tags plays as a whole.
        assert_int_equal(sheet.desc->clip_count, 1);
        double seconds = 0;
        for (uint32_t i = 0; i < sheet.desc->clips[0].step_count; i++) {
            seconds += sheet.desc->clips[0].durations[i];
        }
        assert_int_equal(lround(seconds * 1000), number(expected, "total_duration_ms"));
        return;
    }
    assert_int_equal(sheet.desc->clip_count, cJSON_GetArraySize(clips));
    trp_clip_index index = 0;
    for (const cJSON *clip = clips->child; clip != NULL; clip = clip->next, index++) {
        assert_string_equal(sheet.desc->clips[index].name, text(clip, "name"));
        if (member(clip, "direction") != NULL) {
            check_tag(&sheet.desc->clips[index], &endless.desc->clips[index], clip);
        } else {
            assert_int_equal(sheet.desc->clips[index].step_count, number(clip, "frame_count"));
        }
    }
}

// A rectangle, or with no size a point. A missing one is all zero.
static void check_numbers(trp_rect actual, const cJSON *expected) {
    const int32_t numbers[] = {actual.x, actual.y, actual.width, actual.height};
    for (int i = 0; i < 4; i++) {
        const cJSON *item = cJSON_GetArrayItem(expected, i);
        assert_int_equal(numbers[i], item != NULL ? item->valueint : 0);
    }
}

static void check_slices(loaded sheet, const cJSON *slices) {
    assert_int_equal(sheet.desc->slice_count, cJSON_GetArraySize(slices));
    const trp_slice_desc *actual = sheet.desc->slices;
    for (const cJSON *slice = slices != NULL ? slices->child : NULL; slice != NULL; slice = slice->next, actual++) {
        assert_string_equal(actual->name, text(slice, "name"));
        assert_int_equal(actual->key_count, number(slice, "key_count"));
        const cJSON *first = member(slice, "first_key");
        if (first != NULL) {
            trp_slice_key key;
            assert_ok(trp_sheet_find_slice(sheet.sheet, actual->name, (trp_frame_index)number(first, "frame"), &key));
            check_numbers(key.bounds, member(first, "bounds"));
            check_numbers(key.center, member(first, "center"));
            check_numbers((trp_rect){key.pivot.x, key.pivot.y}, member(first, "pivot"));
            assert_int_equal(key.has_pivot, member(first, "pivot") != NULL);
        }
    }
}

static void check_sheet(const cJSON *expected) {
    const char *path = corpus_path(expected->string);
    const loaded sheet = load_with(path, (trp_load_options){.check_images = true});
    const loaded endless = load_with(path, (trp_load_options){.ignore_repeats = true});
    if (member(expected, "declared_image_missing") != NULL) {
        assert_problem(sheet, TRP_OK, text(expected, "declared_image_missing"));
    } else if (member(expected, "related_multi_packs") != NULL) {
        assert_problem(sheet, TRP_OK, member(expected, "related_multi_packs")->child->valuestring);
    } else {
        assert_clean(sheet);
    }
    assert_in_range(sheet.problem_count, 0, 1);
    assert_int_equal(sheet.desc->frame_count, number(expected, "frame_count"));
    if (member(expected, "images") != NULL) {
        check_packed_frames(sheet, expected);
    } else {
        assert_int_equal(sheet.desc->frames[0].size.width, number(expected, "width"));
        assert_int_equal(sheet.desc->frames[0].size.height, number(expected, "height"));
    }
    check_clips(sheet, endless, expected);
    check_slices(sheet, member(expected, "slices"));
}

static void every_sheet_agrees_with_the_expected_contents(void **state) {
    (void)state;
    cJSON *files = cJSON_Parse(read_bytes(corpus_path("expected.json")).data);
    assert_non_null(files);
    size_t count = 0;
    for (const cJSON *file = files->child; file != NULL; file = file->next) {
        if (strncmp(file->string, "tiled/", 6) != 0 && strncmp(file->string, "bmfont/", 7) != 0) {
            print_message("%s\n", file->string);
            check_sheet(file);
            count++;
        }
    }
    cJSON_Delete(files);
    assert_true(count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_sheet_agrees_with_the_expected_contents)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
