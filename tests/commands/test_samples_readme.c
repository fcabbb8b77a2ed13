// The README's first program is samples/hello.c, which test_samples.c runs.
#include "support/check.h"
#include "support/files.h"

#include <string.h>

static void the_first_c_block_of_the_readme_is_hello(void **state) {
    (void)state;
    static const char fence[] = "```c\n";
    const char *readme = read_bytes(SOURCE_FOLDER "/README.md").data;
    assert_contains(readme, fence);
    const char *start = strstr(readme, fence) + strlen(fence);
    assert_contains(start, "```");
    const char *block = text_of("%.*s", (int)(strstr(start, "```") - start), start);
    assert_string_equal(block, read_bytes(SOURCE_FOLDER "/samples/hello.c").data);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_first_c_block_of_the_readme_is_hello)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
