// What formats share for reading: the files that one file names, and the text in XML.
#include "formats/common/open.h"
#include "formats/common/xml.h"
#include "support/check.h"
#include "support/files.h"

static void count_problem(void *count, trp_severity severity, const char *message) {
    (void)severity, (void)message;
    ++*(size_t *)count;
}

static void an_elements_text_is_joined_across_lines_entities_and_children(void **state) {
    (void)state;
    trp_loader loader;
    trp_loader_begin(&loader, NULL);
    const trp_document *file =
        trp_document_open(&loader, write_text("a.xml", "<a>1,\r\n2<b/>&amp;<![CDATA[<3>]]></a>"));
    assert_string_equal(file->xml->text, "1,\n2&<3>");
    assert_string_equal(file->xml->first_child->text, "");
    assert_ok(trp_loader_end(&loader));
}

static void a_part_is_opened_once_and_a_missing_one_is_one_error(void **state) {
    (void)state;
    size_t problem_count = 0;
    trp_loader loader;
    trp_loader_begin(&loader, &(trp_load_options){.problems = {count_problem, &problem_count}});
    write_text("part.xml", "<part/>");
    const trp_document *file = trp_document_open(&loader, write_text("a.xml", "<a/>"));
    const trp_document *part = trp_document_open_part(file, &file->place, "part", "part.xml");
    assert_string_equal(part->xml->name, "part");
    assert_ptr_equal(trp_document_open_part(file, &file->place, "part", ".\\part.xml"), part);
    assert_null(trp_document_open_part(file, &file->place, "part", "gone.xml"));
    assert_null(trp_document_open_part(file, &file->place, "part", "gone.xml"));
    assert_int_equal(problem_count, 1);
    assert_fails(trp_loader_end(&loader), TRP_ERROR_NOT_FOUND, "gone.xml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_elements_text_is_joined_across_lines_entities_and_children),
        cmocka_unit_test(a_part_is_opened_once_and_a_missing_one_is_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
