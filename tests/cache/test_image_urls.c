// Every spelling of a resource resolves to one string, and every form of URL is read.
#include "image/url.h"
#include "support/check.h"
#include "support/files.h"
#include "support/image_files.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct resolution {
    const char *base, *url, *resolved;
} resolution;

typedef trp_result resolver(const trp_allocator *allocator, const char *base, const char *url, char **resolved);

static const trp_allocator plain = {0};
static const trp_rgba red = {255, 0, 0, 255};

static void check_resolutions(resolver *resolve, const resolution *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *once = NULL;
        char *twice = NULL;
        assert_ok(resolve(&plain, cases[i].base, cases[i].url, &once));
        assert_string_equal(once, cases[i].resolved);
        assert_ok(trp_url_resolve(&plain, "pak:/elsewhere", once, &twice));
        assert_string_equal(twice, once);
        free(once);
        free(twice);
    }
}

static void paths_are_literal_and_file_urls_are_unescaped(void **state) {
    (void)state;
    static const resolution cases[] = {
        {"/art", "a.png", "/art/a.png"},
        {"/art/", "./x/..//a.png", "/art/a.png"},
        {"/art", "../../../a.png", "/a.png"},
        {"/art", "/other/./a.png", "/other/a.png"},
        {"/art", "..a/...", "/art/..a/..."},
        {"/art", "50%25 #1?.png", "/art/50%25 #1?.png"},
        {"/art", "walk:1.png", "/art/walk:1.png"},
        {"/art", "file:///x/../a%20b%25.png", "/a b%.png"},
        {"/art", "FILE://localhost/%E5%8B%87.png", "/勇.png"},
        {"/art", "file:/a.png", "/a.png"},
        {"file:///my%20art", "a%20.png", "/my art/a%20.png"},
    };
    check_resolutions(trp_url_resolve, cases, COUNT_OF(cases));
}

static void other_schemes_keep_their_root(void **state) {
    (void)state;
    static const resolution cases[] = {
        {"/art", "PAK:/x/../A b.png", "pak:/A b.png"},           {"pak:/level", "../../a.png", "pak:/a.png"},
        {"pak://disc/level", "../../a.png", "pak://disc/a.png"}, {"pak:/level", "/a.png", "/a.png"},
        {"pak:/level", "data:,a/../b", "data:,a/../b"},
    };
    check_resolutions(trp_url_resolve, cases, COUNT_OF(cases));
}

// Nothing is fetched here.
static void network_urls_keep_all_that_a_server_can_tell_apart(void **state) {
    (void)state;
    static const resolution cases[] = {
        {NULL, "HTTP://127.0.0.1/x/../A.png?p=/../q", "http://127.0.0.1/A.png?p=/../q"},
        {NULL, "http://127.0.0.1/avatar/7/", "http://127.0.0.1/avatar/7/"},
        {NULL, "http://127.0.0.1/avatar/7/.", "http://127.0.0.1/avatar/7/"},
        {NULL, "http://127.0.0.1/avatar/7/..?s=1", "http://127.0.0.1/avatar/?s=1"},
        {NULL, "http://127.0.0.1/scale//a.png", "http://127.0.0.1/scale//a.png"},
        {NULL, "http://127.0.0.1/a.png#top", "http://127.0.0.1/a.png"},
        {NULL, "http://127.0.0.1/a b/é%20.png", "http://127.0.0.1/a%20b/%C3%A9%20.png"},
        {"http://127.0.0.1/art/?v=1", "a b#1.png", "http://127.0.0.1/art/a%20b%231.png"},
        {"http://127.0.0.1", "../a.png", "http://127.0.0.1/a.png"},
    };
    check_resolutions(trp_url_resolve, cases, COUNT_OF(cases));
}

static void a_reference_starts_from_its_files_folder(void **state) {
    (void)state;
    static const resolution cases[] = {
        {"/art/hero.json", "../a.png", "/a.png"},
        {"/hero.json", "a.png", "/a.png"},
        {"pak:/art/hero.json", "/a.png", "pak:/a.png"},
        {"http://127.0.0.1/art/hero.json?from=/x/y", "a.png", "http://127.0.0.1/art/a.png"},
        {"http://127.0.0.1/art/hero.json", "/a.png", "http://127.0.0.1/a.png"},
    };
    check_resolutions(trp_url_resolve_beside, cases, COUNT_OF(cases));
    char *resolved = NULL;
    assert_fails(trp_url_resolve_beside(&plain, "http://127.0.0.1/hero.json", "file:///a.png", &resolved),
                 TRP_ERROR_UNSUPPORTED, "may not name a local one");
}

static void a_url_that_names_nothing_is_refused(void **state) {
    (void)state;
    trp_picture picture;
    assert_fails(trp_picture_load("", NULL, &picture), TRP_ERROR_ARGUMENT, "empty");
    assert_fails(trp_picture_load("file://art/a.png", NULL, &picture), TRP_ERROR_UNSUPPORTED, "file:///");
    assert_fails(trp_picture_load("file:///a%00.png", NULL, &picture), TRP_ERROR_ARGUMENT, "not a path");
    assert_fails(trp_picture_load("pak:/a.png", NULL, &picture), TRP_ERROR_NOT_FOUND, "pak:/a.png: no reader");
    assert_fails(trp_picture_load("data:image/png", NULL, &picture), TRP_ERROR_FORMAT, "comma");
    assert_fails(trp_picture_load("data:;base64,AA*A", NULL, &picture), TRP_ERROR_FORMAT, "byte 2");
    assert_fails(trp_picture_load(NULL, NULL, &picture), TRP_ERROR_ARGUMENT, "url");
    assert_fails(trp_picture_load("a.png", NULL, NULL), TRP_ERROR_ARGUMENT, "picture");
}

static void check_loads_red(const char *url, const trp_read_options *options) {
    trp_picture picture;
    assert_ok(trp_picture_load(url, options, &picture));
    assert_memory_equal(picture.rgba, &red, 4);
    trp_picture_destroy(&picture);
}

static void files_of_any_name_are_read_from_the_base_or_the_working_folder(void **state) {
    (void)state;
    static const char *const names[] = {"100%.png", "a%20b.png", "#1?.png", "two words.png",
                                        "勇者/герой 🙂.png"};
    assert_int_equal(chdir(scratch_path("")), 0);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        check_loads_red(write_png(text_of("art/%s", names[i]), 1, 1, &red), NULL);
        check_loads_red(text_of("art/%s", names[i]), NULL);
        check_loads_red(names[i], &(trp_read_options){.io.base_url = "art"});
    }
    check_loads_red(text_of("file://%s", scratch_path("art/%231%3f.png")), NULL);
}

static void data_urls_are_plain_or_base64(void **state) {
    (void)state;
    static const char *const urls[] = {
        "data:,a%3E%3e?b",      "data:text/plain;base64,YT4+P2I=", "DATA:;BASE64,YT4+P2I",
        "data:;base64,YT4-P2I", "data:;base64,YT4%2B\n P2I%3D",
    };
    const trp_read_options options = {.limits.file_bytes = 5};
    trp_file content;
    for (size_t i = 0; i < COUNT_OF(urls); i++) {
        assert_ok(trp_file_read(urls[i], &options, &content));
        assert_int_equal(content.size, 5);
        assert_string_equal(content.data, "a>>?b");
        trp_file_destroy(&content);
    }
    assert_fails(trp_file_read("data:,abcdef", &options, &content), TRP_ERROR_LIMIT, "file_bytes of 5");
}

// Serves red, a byte at a time, with no regard for what the sink answers. The URL's end picks the result.
static trp_result read_carelessly(void *asked, const char *url, trp_sink *sink) {
    *(const char **)asked = text_of("%s", url);
    const trp_bytes file = solid_png_file((trp_size){1, 1}, red);
    const bool found = strstr(url, "loose.png") == NULL;
    for (size_t i = 0; i < (found ? file.size : 3); i++) {
        trp_sink_write(sink, (const char *)file.data + i, 1);
    }
    if (strstr(url, "locked.png") != NULL) {
        return trp_error_set(TRP_ERROR_IO, "the archive is locked");
    }
    return found ? TRP_OK : TRP_ERROR_NOT_FOUND;
}

static void a_reader_is_asked_first_for_every_resolved_url_but_data(void **state) {
    (void)state;
    const char *asked = NULL;
    const trp_read_options options = {.io = {.base_url = "pak:/level", .reader = {read_carelessly, &asked}}};
    check_loads_red(data_url_of(solid_png_file((trp_size){1, 1}, red)), &options);
    assert_null(asked);
    check_loads_red("../a.png", &options);
    assert_string_equal(asked, "pak:/a.png");
    check_loads_red(write_text("overridden.png", "not an image"), &options);
    check_loads_red(write_png("loose.png", 1, 1, &red), &options);
    assert_string_equal(asked, scratch_path("loose.png"));
}

static void a_readers_failure_and_a_refusal_that_it_ignored_are_passed_on(void **state) {
    (void)state;
    const char *asked = NULL;
    trp_read_options options = {.io.reader = {read_carelessly, &asked}};
    trp_picture picture;
    assert_fails(trp_picture_load("pak:/locked.png", &options, &picture), TRP_ERROR_IO,
                 "pak:/locked.png: the archive is locked");
    options.limits.file_bytes = 20;
    assert_fails(trp_picture_load("pak:/a.png", &options, &picture), TRP_ERROR_LIMIT, "file_bytes of 20");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_literal_and_file_urls_are_unescaped),
        cmocka_unit_test(other_schemes_keep_their_root),
        cmocka_unit_test(network_urls_keep_all_that_a_server_can_tell_apart),
        cmocka_unit_test(a_reference_starts_from_its_files_folder),
        cmocka_unit_test(a_url_that_names_nothing_is_refused),
        cmocka_unit_test(files_of_any_name_are_read_from_the_base_or_the_working_folder),
        cmocka_unit_test(data_urls_are_plain_or_base64),
        cmocka_unit_test(a_reader_is_asked_first_for_every_resolved_url_but_data),
        cmocka_unit_test(a_readers_failure_and_a_refusal_that_it_ignored_are_passed_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
