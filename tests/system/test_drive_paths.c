// The rules for paths on Windows, tried on any system.
#define TRP_OS_WINDOWS_PATHS true
#include "image/url.c" // NOLINT(bugprone-suspicious-include): built again, with those rules.

#include "support/check.h"
#include <stdlib.h>

static const trp_allocator plain = {0};

static void check_resolved(trp_result result, char **resolved, const char *wanted) {
    assert_ok(result);
    assert_string_equal(*resolved, wanted);
    assert_int_equal(trp_url_is_path(wanted), !trp_url_is_network(wanted) && !trp_url_has_scheme(wanted, "pak"));
    char *again = NULL;
    assert_ok(trp_url_resolve(&plain, "pak:/elsewhere", wanted, &again));
    assert_string_equal(again, wanted);
    free(again);
    free(*resolved);
}

static void drives_shares_and_backslashes_have_one_spelling(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"C:\\art", "a.png", "C:/art/a.png"},
        {"c:/art\\", ".\\x\\..\\\\a.png", "C:/art/a.png"},
        {"C:/art", "..\\..\\..\\a.png", "C:/a.png"},
        {"C:\\", "a.png", "C:/a.png"},
        {"C:/art", "d:\\other\\a.png", "D:/other/a.png"},
        {"C:/art", "file:///d:/my%20art/../../a.png", "D:/a.png"},
        {"C:/art", "file://localhost/D:/a.png", "D:/a.png"},
        {"C:/art", "\\\\server\\share\\x\\..\\..\\a.png", "//server/share/a.png"},
        {"\\\\server\\share\\art", "../../a.png", "//server/share/a.png"},
        {"C:/art", "\\\\?\\D:\\a.png", "//?/D:/a.png"},
        {"pak:/level", "x\\a.png", "pak:/level/x/a.png"},
        {"pak:/level", "D:\\a.png", "D:/a.png"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *resolved = NULL;
        check_resolved(trp_url_resolve(&plain, cases[i][0], cases[i][1], &resolved), &resolved, cases[i][2]);
    }
}

static void a_reference_stays_on_the_drive_or_share_of_its_file(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"C:/a.json", "a.png", "C:/a.png"},
        {"C:/art/a.json", "\\top\\a.png", "C:/top/a.png"},
        {"C:/art/a.json", "D:/a.png", "D:/a.png"},
        {"//server/share/art/a.json", "/a.png", "//server/share/a.png"},
        {"//server/share/art/a.json", "\\\\server\\share\\a.png", "//server/share/a.png"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *resolved = NULL;
        check_resolved(trp_url_resolve_beside(&plain, cases[i][0], cases[i][1], &resolved), &resolved, cases[i][2]);
    }
}

// Nothing is opened here.
static void a_file_reaches_no_other_machine_and_a_fetched_one_no_drive(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"C:/art/a.json", "\\\\server\\share\\a.png", "network share"},
        {"C:/art/a.json", "file:////server/share/a.png", "network share"},
        {"//server/share/a.json", "//server/shared/a.png", "network share"},
        {"http://127.0.0.1/a.json", "C:\\a.png", "may not name a local one"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *resolved = NULL;
        assert_fails(trp_url_resolve_beside(&plain, cases[i][0], cases[i][1], &resolved), TRP_ERROR_UNSUPPORTED,
                     cases[i][2]);
        assert_null(resolved);
        free(resolved);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drives_shares_and_backslashes_have_one_spelling),
        cmocka_unit_test(a_reference_stays_on_the_drive_or_share_of_its_file),
        cmocka_unit_test(a_file_reaches_no_other_machine_and_a_fetched_one_no_drive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
