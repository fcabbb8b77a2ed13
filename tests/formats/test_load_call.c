// trp_sheet_load() itself: where it reads from, its limits, its problems and its memory.
#include "support/image_files.h"
#include "support/loading.h"
#include "support/meter.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SEEDS SOURCE_FOLDER "/tests/fuzz/seeds/"
#define RECT "'rect': {'x': 0, 'y': 0, 'w': 4, 'h': 4}"

static const char one_texture[] = "{\"texture\": \"a.png\"}";

static void content_from_memory_finds_images_beside_its_url_or_in_the_base_folder(void **state) {
    (void)state;
    write_text("a.png", "");
    write_text("art/a.png", "");
    const trp_load_options options = {.content = {one_texture, strlen(one_texture)}};
    assert_string_equal(load_with(NULL, options).desc->images[0].url, scratch_path("a.png"));
    assert_string_equal(load_with("art/unsaved.json", options).desc->images[0].url, scratch_path("art/a.png"));
    assert_string_equal(load_file(data_url_of(options.content)).desc->images[0].url, scratch_path("a.png"));
}

static void pixels_from_memory_are_kept_under_a_url_of_their_own(void **state) {
    (void)state;
    const trp_bytes files[] = {solid_png_file((trp_size){2, 2}, (trp_rgba){1}),
                               read_bytes(SEEDS "aseprite_native/grey.aseprite")};
    const char *previous = "";
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const trp_image_desc *image = load_with(NULL, (trp_load_options){.content = files[i]}).desc->images;
        assert_contains(image->url, "memory:/");
        assert_string_not_equal(image->url, previous);
        assert_ptr_not_equal(image->encoded.data, files[i].data);
        assert_memory_equal(image->encoded.data, files[i].data, files[i].size);
        previous = image->url;
    }
}

static trp_result read_archive(void *context, const char *url, trp_sink *sink) {
    (void)context;
    if (strcmp(url, "pak:/art/s.json") == 0) {
        return trp_sink_write(sink, one_texture, strlen(one_texture));
    }
    return strcmp(url, "pak:/art/a.png") == 0 ? trp_sink_write(sink, "QOI", 4) : TRP_ERROR_NOT_FOUND;
}

static trp_result decode_anything(void *context, trp_bytes file, trp_canvas *canvas) {
    (void)context, (void)file;
    return trp_canvas_allocate(canvas, (trp_size){1, 1}, &(uint8_t *){NULL});
}

static void the_hosts_reader_and_decoder_serve_sheets_and_images(void **state) {
    (void)state;
    trp_load_options options = {.read.io.reader = {read_archive}};
    assert_string_equal(load_with("pak:/art/s.json", options).desc->images[0].url, "pak:/art/a.png");
    assert_int_equal(load_with("pak:/art/a.png", options).result, TRP_ERROR_FORMAT);
    options.read.io.decoder.decode = decode_anything;
    assert_string_equal(load_with("pak:/art/a.png", options).desc->format, "image");
}

static void every_problem_is_reported_and_the_first_error_is_the_result(void **state) {
    (void)state;
    load_text("s.json", "{'texture': 'A.png', 'frames': [{'name': 'a', 'rect': {'x': 30, 'y': 0, 'w': 4, 'h': 4}},"
                        "{'name': 'a', " RECT "}, 7], 'animations': [{'name': 'c', 'frames': ['b']}]}");
    const loaded sheet = load_with("s.json", (trp_load_options){.check_images = true});
    assert_string_equal(trp_error_message(),
                        "s.json: frames[0] \"a\": rectangle (30, 0, 4, 4) ends outside a.png, which is 32 x 16");
    assert_problem(sheet, TRP_ERROR_FRAME_BOUNDS, "frames[2]: must be an object, not 7");
    assert_int_equal(sheet.problem_count, 5);
    assert_null(sheet.sheet);
}

static void a_frame_outside_its_image_harms_nobody_unless_images_are_checked(void **state) {
    (void)state;
    assert_clean(load_text("s.json", "{'texture': 'a.png', 'frames': [{'rect': {'x': 30, 'y': 0, 'w': 4, 'h': 4}}]}"));
    write_text("a.png", "not a picture");
    assert_clean(load_file("s.json"));
    assert_problem(load_with("s.json", (trp_load_options){.check_images = true}), TRP_ERROR_FORMAT,
                   "a.png: is not a PNG");
}

static void a_limit_is_named_when_it_refuses_a_file(void **state) {
    (void)state;
    const char *json = "";
    const char *xml = "";
    for (int i = 0; i < 257; i++) {
        json = text_of("%s{'a':", json);
        xml = text_of("%s<a>", xml);
    }
    assert_problem(load_text("s", json), TRP_ERROR_LIMIT, "line 1: is nested deeper than the limit nesting of 256");
    assert_problem(load_text("s", xml), TRP_ERROR_LIMIT, "line 1: is nested deeper than the limit nesting of 256");
    trp_load_options options = {.read.limits.file_bytes = 10};
    assert_problem(load_with("s", options), TRP_ERROR_LIMIT, "file_bytes of 10");
    options.content = (trp_bytes){one_texture, strlen(one_texture)};
    assert_problem(load_with(NULL, options), TRP_ERROR_LIMIT, "file_bytes of 10");
}

static void reloading_replaces_the_contents_only_if_the_new_file_is_sound(void **state) {
    (void)state;
    loaded sheet = load_text("s.json", "{'texture': 'a.png', 'frames': [{'name': 'old', " RECT "}]}");
    write_text("s.json", "{");
    assert_fails(trp_sheet_reload(sheet.sheet, NULL), TRP_ERROR_FORMAT, "s.json");
    assert_string_equal(frames_of(sheet), "old 0,0,4,4");
    load_text("s.json", "{'texture': 'a.png', 'frames': [{'name': 'new', " RECT "}]}");
    assert_ok(trp_sheet_reload(sheet.sheet, NULL));
    sheet.desc = trp_sheet_describe(sheet.sheet);
    assert_string_equal(frames_of(sheet), "new 0,0,4,4");
    const loaded unsaved = load_with(NULL, (trp_load_options){.content = {one_texture, strlen(one_texture)}});
    assert_fails(trp_sheet_reload(unsaved.sheet, NULL), TRP_ERROR_UNSUPPORTED, "no file");
}

static void missing_arguments_and_files_are_refused(void **state) {
    (void)state;
    trp_sheet *sheet = NULL;
    assert_fails(trp_sheet_load(NULL, NULL, &sheet), TRP_ERROR_ARGUMENT, "url");
    assert_fails(trp_sheet_load("s.json", NULL, NULL), TRP_ERROR_ARGUMENT, "sheet");
    assert_problem(load_file("absent.json"), TRP_ERROR_NOT_FOUND, "absent.json");
}

// Returns whether the load got as far as the allocation that fails.
static bool load_failing_at(const char *path, size_t request, bool keep_failing) {
    meter counts = {.fail_at = request, .keep_failing = keep_failing};
    const trp_load_options options = {.read.allocator = meter_allocator(&counts), .check_images = true};
    trp_sheet *sheet = NULL;
    const trp_result result = trp_sheet_load(path, &options, &sheet);
    if (result != (meter_has_refused(&counts) ? TRP_ERROR_OUT_OF_MEMORY : TRP_OK)) {
        fail_msg("%s, at request %zu: %s: %s", path, request, trp_result_name(result), trp_error_message());
    }
    trp_sheet_release(sheet);
    assert_int_equal(counts.blocks, 0);
    return meter_has_refused(&counts);
}

static void any_failed_allocation_fails_the_load_and_leaks_nothing(void **state) {
    (void)state;
    static const char *const seeds[] = {"troupe/rects.json",
                                        "troupe/grid.json",
                                        "texturepacker/hash.json",
                                        "texturepacker/multipack.json",
                                        "texturepacker/pages.json",
                                        "aseprite_json/hash.json",
                                        "aseprite_json/several.json",
                                        "aseprite_json/split.json",
                                        "aseprite_json/layers.json",
                                        "sparrow/animate.xml",
                                        "sparrow/atlas.xml",
                                        "libgdx/old.atlas",
                                        "libgdx/new.atlas",
                                        "aseprite_native/layers.aseprite",
                                        "aseprite_native/tiles.aseprite"};
    const trp_bytes png = solid_png_file((trp_size){32, 16}, (trp_rgba){0});
    write_bytes("héros.png", png.data, png.size);
    write_bytes("SECOND.png", png.data, png.size);
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        const trp_bytes file = read_bytes(text_of(SEEDS "%s", seeds[i]));
        const char *path = write_bytes(strchr(seeds[i], '/') + 1, file.data, file.size);
        size_t request = 1;
        while (load_failing_at(path, request, false) && load_failing_at(path, request, true)) {
            request++;
        }
        assert_true(request > 5);
    }
}

static size_t peak_bytes_for(int frame_count) {
    static char text[1 << 20];
    size_t length = (size_t)snprintf(text, sizeof text, "a.png\nsize:1,1\n");
    for (int i = 0; i < frame_count; i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "clip%d_%d\nbounds:0,0,1,1\n", i / 10, i);
    }
    meter counts = {0};
    const trp_load_options options = {
        .read.allocator = meter_allocator(&counts), .content = {text, length}, .allow_missing_images = true};
    trp_sheet *sheet = NULL;
    assert_ok(trp_sheet_load(scratch_path("many.atlas"), &options, &sheet));
    assert_int_equal(trp_sheet_describe(sheet)->clip_count, frame_count / 10);
    trp_sheet_release(sheet);
    return counts.peak_bytes;
}

static void memory_grows_in_step_with_the_frames(void **state) {
    (void)state;
    assert_true(peak_bytes_for(20000) < 15 * peak_bytes_for(2000));
}

static void a_file_of_too_many_items_is_refused_before_it_is_parsed(void **state) {
    (void)state;
    enum { SIZE = 16 << 20 };
    static const char *const forms[][3] = {{"{\"frames\":[", "1,", "1]}"},
                                           {"<TextureAtlas>", "<a/>", "</TextureAtlas>"}};
    char *text = malloc(SIZE);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char *end = stpcpy(text, forms[i][0]);
        while (end < text + SIZE - 32) {
            end = stpcpy(end, forms[i][1]);
        }
        end = stpcpy(end, forms[i][2]);
        meter counts = {0};
        const trp_load_options options = {.read = {meter_allocator(&counts), .limits.file_bytes = SIZE},
                                          .content = {text, (size_t)(end - text)}};
        assert_fails(trp_sheet_load(NULL, &options, &(trp_sheet *){NULL}), TRP_ERROR_LIMIT, "holds so many items");
        assert_in_range(counts.peak_bytes, 0, 3 * SIZE);
    }
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(content_from_memory_finds_images_beside_its_url_or_in_the_base_folder),
        cmocka_unit_test(pixels_from_memory_are_kept_under_a_url_of_their_own),
        cmocka_unit_test(the_hosts_reader_and_decoder_serve_sheets_and_images),
        cmocka_unit_test(every_problem_is_reported_and_the_first_error_is_the_result),
        cmocka_unit_test(a_frame_outside_its_image_harms_nobody_unless_images_are_checked),
        cmocka_unit_test(a_limit_is_named_when_it_refuses_a_file),
        cmocka_unit_test(reloading_replaces_the_contents_only_if_the_new_file_is_sound),
        cmocka_unit_test(missing_arguments_and_files_are_refused),
        cmocka_unit_test(any_failed_allocation_fails_the_load_and_leaks_nothing),
        cmocka_unit_test(memory_grows_in_step_with_the_frames),
        cmocka_unit_test(a_file_of_too_many_items_is_refused_before_it_is_parsed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
