// Text as people save it: each form reads as the clean file does.
#include "support/loading.h"
#include <iconv.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define ODD_FOLDER "Mes héros 100% #1 勇者"

static const char *const samples[] = {"troupe/rects.json",    "texturepacker/hash.json", "aseprite_json/hash.json",
                                      "sparrow/atlas.xml",    "libgdx/old.atlas",        "libgdx/new.atlas",
                                      "cocos/real_name.plist"};

static const char *sample_text(size_t index) {
    return read_bytes(text_of(SOURCE_FOLDER "/tests/fuzz/seeds/%s", samples[index])).data;
}

// Everything that a sheet holds, from a file whose name says nothing of its format.
static const char *contents(const char *folder, trp_bytes file) {
    write_text(text_of("%s/héros.png", folder), "");
    write_text(text_of("%s/second.png", folder), "");
    const loaded sheet = load_file(write_bytes(text_of("%s/sheet", folder), file.data, file.size));
    assert_clean(sheet);
    assert_string_equal(sheet.desc->images[0].url, scratch_path(text_of("%s/héros.png", folder)));
    return text_of("%s | %s | %s | %d %d", frames_of(sheet), clips_of(sheet), timing_of(sheet, 0),
                   (int)(sheet.desc->resolution * 100), (int)(sheet.desc->pixels_per_unit * 100));
}

static trp_bytes bytes_of(const char *text) {
    return (trp_bytes){text, strlen(text)};
}

static const char *clean_contents(size_t index) {
    return contents("plain", bytes_of(sample_text(index)));
}

static const char *with_line_ends(const char *text, const char *line_end) {
    const char *changed = "";
    for (const char *end = strchr(text, '\n'); end != NULL; text = end + 1, end = strchr(text, '\n')) {
        changed = text_of("%s%s%.*s", changed, changed[0] != '\0' ? line_end : "", (int)(end - text), text);
    }
    return changed;
}

// Valid until the next call.
static trp_bytes encoded(const char *text, const char *encoding) {
    static char source[4096];
    static char output[4 * sizeof source];
    size_t left = strlen(text);
    size_t room = sizeof output;
    assert_true(left < sizeof source);
    char *next = memcpy(source, text, left + 1);
    char *end = output;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &next, &left, &end, &room), 0);
    iconv_close(converter);
    return (trp_bytes){output, sizeof output - room};
}

static void a_byte_order_mark_and_utf_16_change_nothing(void **state) {
    (void)state;
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const char *marked = text_of("\xef\xbb\xbf%s", with_line_ends(sample_text(i), "\r\n"));
        for (size_t j = 0; j < COUNT_OF(encodings); j++) {
            assert_string_equal(contents("plain", encoded(marked, encodings[j])), clean_contents(i));
        }
    }
}

static void line_ends_trailing_spaces_and_blank_lines_change_nothing(void **state) {
    (void)state;
    static const char *const line_ends[] = {"\n", "\r\n", "\r", " \t \n", "\n\n", "\r\n \r\n\r\n"};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        for (size_t j = 0; j < COUNT_OF(line_ends); j++) {
            const char *text = with_line_ends(sample_text(i), line_ends[j]);
            assert_string_equal(contents("plain", bytes_of(text)), clean_contents(i));
            text = text_of("%s%s%s", line_ends[j], text, line_ends[j]);
            assert_string_equal(contents("plain", bytes_of(text)), clean_contents(i));
        }
    }
}

static void a_folder_with_spaces_signs_and_other_scripts_changes_nothing(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        assert_string_equal(contents(ODD_FOLDER, bytes_of(sample_text(i))), clean_contents(i));
    }
}

static void a_locale_with_a_decimal_comma_changes_nothing(void **state) {
    (void)state;
    // Latin-1 builds in a fraction of the time that UTF-8 takes.
    assert_int_equal(run_command("localedef -i de_DE -f ISO-8859-1 ./comma").status, 0);
    assert_int_equal(setenv("LOCPATH", scratch_path(""), 1), 0);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const char *expected = clean_contents(i);
        assert_non_null(setlocale(LC_ALL, "comma"));
        assert_string_equal(clean_contents(i), expected);
        assert_string_equal(text_of("%.1f", 0.5), "0,5");
        assert_non_null(setlocale(LC_ALL, "C"));
    }
}

static void json_may_have_comments_and_trailing_commas_but_not_in_its_strings(void **state) {
    (void)state;
    const loaded sheet =
        load_text("s.json", "/* a \n */ {'texture': 'a.png', // 'b\n 'frames': [{'name': 'x\\'//y/*,]',"
                            "'rect': {'x': '0', 'y': 0e0, 'w': 4.0, 'h': ' 4 ', /**/ },},],} // end");
    assert_clean(sheet);
    assert_string_equal(frames_of(sheet), "x\"//y/*,] 0,0,4,4");
}

static void text_that_cannot_be_read_is_refused_with_its_line_and_cause(void **state) {
    (void)state;
    static const struct {
        const char *text, *message;
    } cases[] = {
        {"{\n'texture': 'h\xe9ros.png'}", "line 2: is not valid UTF-8; save the file as UTF-8"},
        {"{\r\n'a': 1\r\n'b': 2}", "line 3: is not valid JSON near column 1;"},
        {"{'texture': 'a.png'}\n}", "line 2: is not valid JSON near column 1;"},
        {"{\n'frames': [", "line 2: the JSON ends before it is complete"},
        {"{'texture': 'a.png', 'pixels_per_unit': '1,5'}", "must be a number above 0, not \"1,5\""},
        {"{'layers': []}", "is JSON, but not a sheet"},
        {"<html/>", "is XML, but not a sheet: it holds none of"},
        {"Dear diary\n", "is text, but not a JSON, XML or .atlas sheet"},
        {" \n", "is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_problem(load_text("s", cases[i].text), TRP_ERROR_FORMAT, cases[i].message);
    }
    assert_problem(load_file(write_bytes("s", "OggS\0\2\0\0", 8)), TRP_ERROR_FORMAT, "is not a PNG, JPEG");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_order_mark_and_utf_16_change_nothing),
        cmocka_unit_test(line_ends_trailing_spaces_and_blank_lines_change_nothing),
        cmocka_unit_test(a_folder_with_spaces_signs_and_other_scripts_changes_nothing),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing),
        cmocka_unit_test(json_may_have_comments_and_trailing_commas_but_not_in_its_strings),
        cmocka_unit_test(text_that_cannot_be_read_is_refused_with_its_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
