// Finding the image that a sheet names.
#include "support/loading.h"
#include <unistd.h>

// Each text format, around a path. JSON needs its backslashes doubled, so those come as an argument.
static const struct {
    const char *text, *backslash;
} formats[] = {
    {"{'texture': '%s'}", "\\\\"},
    {"{'frames': {'f': {'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}}, 'meta': {'image': '%s'}}", "\\\\"},
    {"{'frames': {'f': {'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}}, 'meta': {'image': '%s', 'frameTags': []}}",
     "\\\\"},
    {"<TextureAtlas imagePath='%s'><SubTexture x='0' y='0' width='1' height='1'/></TextureAtlas>", "\\"},
    {"%s\nsize: 1, 1\nf\nbounds: 0, 0, 1, 1", "\\"},
};

// In `path`, each %1$s is a backslash. `problem` is null if there should be none.
static void check_found(const char *path, const char *found, const char *problem) {
    write_text(found, "");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const loaded sheet =
            load_text("art/hero.sheet.txt", text_of(formats[i].text, text_of(path, formats[i].backslash)));
        assert_problem(sheet, TRP_OK, problem != NULL ? problem : "");
        assert_int_equal(sheet.problem_count, problem != NULL);
        assert_string_equal(sheet.desc->images[0].url, scratch_path(found));
    }
    unlink(scratch_path(found));
}

static void a_path_is_relative_to_its_file_with_either_slash(void **state) {
    (void)state;
    check_found("../pages/one 50%% #1.png", "pages/one 50% #1.png", NULL);
    check_found("..%1$spages%1$sone.png", "pages/one.png", NULL);
}

static void an_absolute_path_from_another_machine_is_recovered_with_a_warning(void **state) {
    (void)state;
    check_found("C:%1$sUsers%1$sart%1$sone.png", "art/one.png", "\"C:\\Users\\art\\one.png\"; using one.png");
    check_found("/no/such/folder/one.png", "art/one.png", "\"/no/such/folder/one.png\"; using one.png");
}

static void a_name_in_another_letter_case_is_recovered_with_a_warning(void **state) {
    (void)state;
    check_found("old/One.PNG", "art/one.png", "using one.png");
    check_found("pages/One.PNG", "art/pages/one.png", "using pages/one.png");
}

static void a_wrong_or_absent_name_falls_back_on_the_sheets_own_stem(void **state) {
    (void)state;
    check_found("wrong.png", "art/hero.sheet.png", "using hero.sheet.png");
    check_found("wrong.png", "art/hero.png", "using hero.png");
    check_found("", "art/hero.png", "names no image; using hero.png");
}

static void a_later_page_never_falls_back_on_the_first_pages_image(void **state) {
    (void)state;
    assert_problem(load_text("a.atlas", "a.png\npma:false\nf\nbounds:0,0,1,1\n\na2.png\npma:false\ng\nbounds:0,0,1,1"),
                   TRP_ERROR_NOT_FOUND, "line 6: cannot find the image \"a2.png\"");
}

static void a_missing_image_lists_what_was_tried_and_can_be_allowed(void **state) {
    (void)state;
    static const char message[] = "lost.json: texture: cannot find the image \"old/x.png\"; tried old/x.png, x.png, "
                                  "that name in any letter case, lost.png\n";
    assert_problem(load_text("lost.json", "{'texture': 'old/x.png'}"), TRP_ERROR_NOT_FOUND, message);
    const loaded allowed = load_with("lost.json", (trp_load_options){.allow_missing_images = true});
    assert_problem(allowed, TRP_OK, message);
    assert_string_equal(allowed.desc->images[0].url, scratch_path("old/x.png"));
}

static void the_caller_can_override_the_image(void **state) {
    (void)state;
    load_text("art/s.json", "{'texture': 'x.png'}");
    const loaded sheet = load_with("art/s.json", (trp_load_options){.image_url = "a.png"});
    assert_clean(sheet);
    assert_string_equal(sheet.desc->images[0].url, scratch_path("a.png"));
    assert_problem(load_with("art/s.json", (trp_load_options){.image_url = "b.png"}), TRP_ERROR_NOT_FOUND, "b.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_relative_to_its_file_with_either_slash),
        cmocka_unit_test(an_absolute_path_from_another_machine_is_recovered_with_a_warning),
        cmocka_unit_test(a_name_in_another_letter_case_is_recovered_with_a_warning),
        cmocka_unit_test(a_wrong_or_absent_name_falls_back_on_the_sheets_own_stem),
        cmocka_unit_test(a_later_page_never_falls_back_on_the_first_pages_image),
        cmocka_unit_test(a_missing_image_lists_what_was_tried_and_can_be_allowed),
        cmocka_unit_test(the_caller_can_override_the_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
