// A small file cannot make a world's load take memory out of all proportion to it.
#include "support/maps.h"
#include "support/meter.h"
#include <stdlib.h>
#include <string.h>

enum { MEGABYTE = 1 << 20 };

typedef struct outcome {
    trp_result result;
    const char *message;
    size_t peak_bytes;
} outcome;

static const char *repeated(const char *text, size_t count) {
    const size_t length = strlen(text);
    char *all = calloc(count * length + 1, 1);
    assert_non_null(all);
    for (size_t i = 0; i < count * length; i++) {
        all[i] = text[i % length];
    }
    const char *kept = text_of("%s", all);
    free(all);
    return kept;
}

// Under a limit file_bytes of a megabyte.
static outcome load(const char *text) {
    meter memory = {0};
    trp_renderer_desc desc = stage_renderer_desc(TRP_BACKEND_NULL);
    desc.allocator = meter_allocator(&memory);
    desc.limits.file_bytes = MEGABYTE;
    trp_renderer *renderer = NULL;
    assert_ok(trp_renderer_create(&desc, &renderer));
    trp_world *world = NULL;
    const trp_result result = trp_world_load(renderer, write_quoted("world", text), NULL, &world);
    const char *message = text_of("%s", result != TRP_OK ? trp_error_message() : "");
    trp_renderer_destroy(renderer);
    assert_int_equal(memory.blocks, 0);
    return (outcome){result, message, memory.peak_bytes};
}

static void errors_deep_in_a_project_take_no_memory(void **state) {
    (void)state;
    const outcome deep = load(text_of("{'type': 'game', %s 'classes': [%s 0] %s}", repeated("'classes': [{", 100),
                                      repeated("0,", 2000), repeated("}]", 100)));
    assert_contains(deep.message, "class 1 of class 1 of");
    assert_contains(deep.message, "classes: item 1 must be an object");
    assert_in_range(deep.peak_bytes, 0, MEGABYTE);
}

static void ids_that_hold_objects_are_not_copied_for_each(void **state) {
    (void)state;
    const char *opening = repeated("'id': [{'type': 'x', ", 100);
    const outcome deep =
        load(text_of("{'type': 'game', %s 'note': '%*s' %s}", opening, MEGABYTE / 16, "", repeated("}]", 100)));
    assert_contains(deep.message, "an id must be text in quotes");
    assert_in_range(deep.peak_bytes, 0, MEGABYTE);
}

static outcome load_texts(size_t count) {
    return load(text_of("{'classes': [{'id': 'c', 'config': {'text': '%*s'}}],"
                        " 'layouts': [{'layers': [{'instances': [%s]}]}]}",
                        MEGABYTE / 16, "", repeated("{'it': 'c'},", count)));
}

static void inherited_texts_count_towards_the_limit(void **state) {
    (void)state;
    assert_ok(load_texts(16).result);
    const outcome past = load_texts(17);
    assert_int_equal(past.result, TRP_ERROR_LIMIT);
    assert_contains(past.message, "texts are over the limit file_bytes");
}

static outcome load_template_with_tiles(int count) {
    const char *objects = "";
    for (int gid = 1; gid <= count; gid++) {
        objects = text_of("%s<object template='big.tx' gid='%d'/>", objects, gid);
    }
    write_tiles();
    write_quoted("big.tx", text_of("<template><object><properties><property name='a' value='%*s'/></properties>"
                                   "</object></template>",
                                   MEGABYTE / 16, ""));
    return load(map_text(1, 1, "",
                         text_of("<tileset tilewidth='1' tileheight='1'><image source='tiles.png'/></tileset>"
                                 "<objectgroup>%s</objectgroup>",
                                 objects)));
}

static void a_template_counts_towards_the_limit_for_each_tile_it_is_given(void **state) {
    (void)state;
    assert_ok(load_template_with_tiles(14).result);
    const outcome past = load_template_with_tiles(500);
    assert_int_equal(past.result, TRP_ERROR_LIMIT);
    assert_contains(past.message, "big.tx: ");
    assert_in_range(past.peak_bytes, 0, 4 * MEGABYTE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_deep_in_a_project_take_no_memory),
        cmocka_unit_test(ids_that_hold_objects_are_not_copied_for_each),
        cmocka_unit_test(inherited_texts_count_towards_the_limit),
        cmocka_unit_test(a_template_counts_towards_the_limit_for_each_tile_it_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
