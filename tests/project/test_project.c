// Rules about the repository itself. Each check is also shown a fault, in a copy.
#include "support/scripts.h"

static void includes_point_one_way(void **state) {
    (void)state;
    assert_passes(run_script("includes.py", "'" SOURCE_FOLDER "'"));
    write_text("tree/src/scene/up.h", "#include \"gl/secret.h\"\n");
    write_text("tree/src/cache/down.c", "#include \"../scene/up.h\"\n");
    write_text("tree/src/cli/inside.c", "#include <scene/up.h>\n");
    write_text("tree/renderer/gl/secret.h", "#include \"scene/up.h\"\n");
    const command_run run = run_script("includes.py", "tree");
    assert_finds(run, "cache may not include src/scene/up.h");
    assert_finds(run, "cli may not include src/scene/up.h");
    assert_finds(run, "gl may not include src/scene/up.h");
    assert_finds(run, "scene may not include renderer/gl/secret.h");
}

static void no_modules_include_each_other(void **state) {
    (void)state;
    write_text("ring/src/base/a.h", "");
    write_text("ring/src/base/a.c", "#include \"base/a.h\"\n#include \"base/b.h\"\n");
    write_text("ring/src/base/b.h", "#include \"base/c.h\"\n");
    write_text("ring/src/base/c.h", "");
    assert_passes(run_script("includes.py", "ring"));
    write_text("ring/src/base/c.c", "#include \"base/a.h\"\n");
    assert_finds(run_script("includes.py", "ring"), "src/base/a -> src/base/b -> src/base/c -> src/base/a");
}

static void the_docs_show_only_code_that_is_run_and_link_only_to_what_exists(void **state) {
    (void)state;
    assert_passes(run_script("examples.py", "'" SOURCE_FOLDER "'"));
    write_text("site/samples/real.c", "int real = 1;\n");
    write_text("site/README.md", "# Top\n```c\nint real = 2;\n```\n[a](gone.md) [b](#bottom)\n");
    const command_run run = run_script("examples.py", "site");
    assert_finds(run, "int real = 2;");
    assert_finds(run, "gone.md is broken");
    assert_finds(run, "#bottom is broken");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_point_one_way),
        cmocka_unit_test(no_modules_include_each_other),
        cmocka_unit_test(the_docs_show_only_code_that_is_run_and_link_only_to_what_exists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
