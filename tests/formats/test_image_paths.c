// Finding the image that a sheet names.
#include "support/loading.h"
#include <sys/inotify.h>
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

static void a_folder_in_another_letter_case_and_another_normal_form_are_found(void **state) {
    (void)state;
    check_found("Maps/Deep/one.png", "art/maps/deep/one.png", "using maps/deep/one.png");
    check_found("\u00c9t\u00e9/\u00dc.png", "art/e\u0301te\u0301/u\u0308.png", "using");
}

static void check_refused(const char *path, trp_result result, const char *problem) {
    assert_problem(load_text("wrong/hero.json", text_of(formats[0].text, path)), result, problem);
}

static void a_path_never_leads_to_a_different_image(void **state) {
    (void)state;
    static const char *const files[] = {"idle.png", "hero.png", "enemy/run.png", "twin.png", "TWIN.png"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_text(text_of("wrong/%s", files[i]), "");
    }
    check_refused("enemy/idle.png", TRP_ERROR_NOT_FOUND, "tried enemy/idle.png, in");
    check_refused("Enemy/idle.png", TRP_ERROR_NOT_FOUND, "tried Enemy/idle.png, in");
    check_refused("hero_v2.png", TRP_ERROR_NOT_FOUND, "tried hero_v2.png, in");
    check_refused("Twin.png", TRP_ERROR_FORMAT, "it could be TWIN.png or twin.png");
}

static void a_path_starts_where_its_file_really_is(void **state) {
    (void)state;
    write_text("real/page.png", "");
    write_text("page.png", "");
    load_text("real/sheets/s.json", "{'texture': '../page.png'}");
    assert_int_equal(run_command("ln -s real/sheets linked && mkdir far && ln -s ../real/sheets/s.json far").status, 0);
    static const char *const names[] = {"linked/s.json", "far/s.json", "linked/../sheets/s.json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const loaded sheet = load_file(names[i]);
        assert_clean(sheet);
        assert_string_equal(sheet.desc->images[0].url, scratch_path("real/page.png"));
    }
}

static void only_sparrow_and_a_file_that_names_no_image_go_by_their_own_stem(void **state) {
    (void)state;
    check_found("", "art/hero.sheet.png", "names no image; using hero.sheet.png");
    write_text("stem/hero.png", "one");
    const char *sparrow = text_of(formats[3].text, "other.png");
    assert_problem(load_text("stem/hero.xml", sparrow), TRP_OK, "using hero.png");
    write_text("stem/other.png", "one");
    assert_clean(load_text("stem/hero.xml", sparrow));
    write_text("stem/other.png", "two");
    assert_problem(load_text("stem/hero.xml", sparrow), TRP_ERROR_FORMAT, "it could be hero.png or other.png");
}

static void a_folder_is_listed_once(void **state) {
    (void)state;
    const char *atlas = "";
    for (int i = 0; i < 20; i++) {
        write_text(text_of("many/p%d.png", i), "");
        atlas = text_of("%sP%d.PNG\nsize: 1, 1\nf%d\nbounds: 0, 0, 1, 1\n\n", atlas, i, i);
    }
    write_text("many/s.atlas", atlas);
    const int watch = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(watch, scratch_path("many"), IN_OPEN | IN_CLOSE) >= 0);
    assert_int_equal(load_file("many/s.atlas").desc->image_count, 20);
    _Alignas(struct inotify_event) char events[1 << 16];
    const ssize_t size = read(watch, events, sizeof events);
    int listings = 0;
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(events + at);
        listings += event->mask == (IN_OPEN | IN_ISDIR);
        at += (ssize_t)(sizeof *event + event->len);
    }
    close(watch);
    assert_int_equal(listings, 1);
}

static void a_later_page_never_falls_back_on_the_first_pages_image(void **state) {
    (void)state;
    assert_problem(load_text("a.atlas", "a.png\npma:false\nf\nbounds:0,0,1,1\n\na2.png\npma:false\ng\nbounds:0,0,1,1"),
                   TRP_ERROR_NOT_FOUND, "line 6: cannot find the image \"a2.png\"");
}

static void a_missing_image_lists_what_was_tried_and_can_be_allowed(void **state) {
    (void)state;
    static const char message[] = "lost.json: texture: cannot find the image \"old/x.png\"; tried old/x.png, x.png, "
                                  "in any letter case\n";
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
        cmocka_unit_test(a_folder_in_another_letter_case_and_another_normal_form_are_found),
        cmocka_unit_test(a_path_never_leads_to_a_different_image),
        cmocka_unit_test(a_path_starts_where_its_file_really_is),
        cmocka_unit_test(only_sparrow_and_a_file_that_names_no_image_go_by_their_own_stem),
        cmocka_unit_test(a_folder_is_listed_once),
        cmocka_unit_test(a_later_page_never_falls_back_on_the_first_pages_image),
        cmocka_unit_test(a_missing_image_lists_what_was_tried_and_can_be_allowed),
        cmocka_unit_test(the_caller_can_override_the_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
