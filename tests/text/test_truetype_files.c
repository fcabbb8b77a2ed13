// Loading TrueType and OpenType files, and refusing them.
#include "support/files.h"
#include "support/fonts.h"
#include "support/meter.h"
#include <math.h>
#include <string.h>

static trp_result load(const char *path, trp_font_options options) {
    trp_font *font = NULL;
    const trp_result result = trp_font_load(path, &(trp_load_options){.font = options}, &font);
    assert_true((font != NULL) == (result == TRP_OK));
    trp_font_release(font);
    return result;
}

static void truetype_and_opentype_are_16_pixels_unless_told(void **state) {
    const trp_font_info info = trp_font_describe(kept_font(BLOCKS("blocks.ttf"), 0));
    assert_true(info.size == 16 && info.line_height == 16 && info.baseline == 12 && info.scalable);
    assert_string_equal(info.name, "Blocks Regular");
    assert_string_equal(info.format, "truetype");
    assert_null(info.sheet);
    assert_string_equal(trp_font_describe(kept_font(BLOCKS("blocks.otf"), 0)).format, "opentype");
    assert_text_covers(*state, label_in(kept_font(BLOCKS("blocks.ttf"), 0), "A\n A"), 0, 4, 18, 24);
    assert_text_covers(*state, label_in(kept_font(BLOCKS("blocks.otf"), 0), "A\n A"), 0, 4, 18, 24);
    assert_text_covers(*state, label_in(kept_font(BLOCKS("blocks.otf"), 48), "A"), 0, 12, 24, 24);
}

static void a_labels_size_is_as_good_as_the_fonts(void **state) {
    trp_label_desc sized = label_in(kept_font(DEJAVU, 0), "Größe 12\nzwei");
    sized.size = 32;
    assert_draw_alike(*state, sized, label_in(kept_font(DEJAVU, 32), sized.text));
    trp_label_desc bitmap = label_in(NULL, "ab\nc");
    trp_label_desc scaled = bitmap;
    bitmap.size = 24;
    scaled.scale = (trp_vec2){2, 2};
    assert_draw_alike(*state, bitmap, scaled);
}

static void a_collection_gives_the_face_that_is_asked_for(void **state) {
    trp_font *second = kept_font_with(BLOCKS("blocks.ttc"), (trp_font_options){.face = 1});
    assert_int_equal(trp_font_describe(second).face_count, 2);
    assert_text_covers(*state, label_in(second, "A"), 0, 4, 4, 8);
    assert_text_covers(*state, label_in(kept_font(BLOCKS("blocks.ttc"), 0), "A"), 0, 4, 8, 8);
    assert_fails(load(BLOCKS("blocks.ttc"), (trp_font_options){.face = 2}), TRP_ERROR_NOT_FOUND,
                 "blocks.ttc: has no face 2");
    assert_fails(load(BLOCKS("blocks.ttf"), (trp_font_options){.face = 1}), TRP_ERROR_NOT_FOUND, "has no face 1");
}

static void an_absurd_size_is_refused_by_name(void **state) {
    const stage *on = *state;
    const float sizes[] = {-1, 0.01F, 4097, 1e30F, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_fails(load(DEJAVU, (trp_font_options){.size = sizes[i]}), TRP_ERROR_ARGUMENT,
                     "DejaVuSans.ttf: a font's size");
        trp_label_desc desc = label_in(NULL, "a");
        desc.size = sizes[i];
        assert_fails(trp_label_create(on->scene, &desc, NULL), TRP_ERROR_ARGUMENT, "size");
    }
    assert_ok(trp_label_destroy(on->scene, add_text(on->scene, label_in(kept_font(DEJAVU, 4096), "W"))));
}

static void a_file_that_is_cut_short_anywhere_is_refused_by_name(void **state) {
    (void)state;
    const trp_bytes whole = read_bytes(BLOCKS("blocks.ttf"));
    // The last table is padded to four bytes.
    for (size_t size = 4; size + 3 < whole.size; size += 7) {
        assert_fails(load(write_bytes("cut.ttf", whole.data, size), (trp_font_options){0}), TRP_ERROR_FORMAT,
                     "cut.ttf: ");
    }
    assert_contains(trp_error_message(), "cut short");
    assert_fails(load(write_bytes("web.woff2", "wOF2\0\0\0\0", 8), (trp_font_options){0}), TRP_ERROR_UNSUPPORTED,
                 "web.woff2: is a WOFF");
}

// Writes blocks.ttf with one table filled with a byte.
static const char *write_spoilt(const char *tag, uint8_t filler) {
    const trp_bytes whole = read_bytes(BLOCKS("blocks.ttf"));
    uint8_t bytes[4096];
    memcpy(bytes, whole.data, whole.size);
    const uint8_t *record = bytes + 12;
    while (memcmp(record, tag, 4) != 0) {
        record += 16;
    }
    memset(bytes + (record[10] << 8 | record[11]), filler, (size_t)(record[14] << 8 | record[15]));
    return write_bytes("spoilt.ttf", bytes, whole.size);
}

static void a_damaged_table_or_glyph_is_refused_by_name(void **state) {
    const stage *on = *state;
    assert_fails(load(write_spoilt("head", 0), (trp_font_options){0}), TRP_ERROR_FORMAT,
                 "spoilt.ttf: is a damaged font");
    assert_fails(load(write_spoilt("cmap", 0xff), (trp_font_options){0}), TRP_ERROR_FORMAT,
                 "spoilt.ttf: is a damaged font");
    const trp_label_desc desc = label_in(kept_font(write_spoilt("glyf", 0x7f), 0), "A");
    assert_fails(trp_label_create(on->scene, &desc, NULL), TRP_ERROR_FORMAT, "spoilt.ttf: glyph 2 is damaged");
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
}

static void fallbacks_are_checked_and_kept_alive(void **state) {
    trp_font *list[64] = {0};
    assert_fails(load(DEJAVU, (trp_font_options){.fallbacks = list, .fallback_count = 1}), TRP_ERROR_ARGUMENT,
                 "fallback 0 is null");
    assert_ok(trp_font_load(BLOCKS("blocks.ttf"), NULL, &list[0]));
    for (size_t i = 1; i < COUNT_OF(list); i++) {
        list[i] = list[0];
    }
    assert_fails(load(DEJAVU, (trp_font_options){.fallbacks = list, .fallback_count = 64}), TRP_ERROR_LIMIT,
                 "at most 63");
    trp_font *font =
        kept_font_with(NOTO("SansHebrew-Regular"), (trp_font_options){.fallbacks = list, .fallback_count = 63});
    trp_font_release(list[0]);
    assert_text_covers(*state, label_in(font, "A"), 0, trp_font_describe(font).baseline - 8, 8, 8);
}

static void a_font_says_which_texts_it_covers(void **state) {
    (void)state;
    trp_font *blocks = kept_font(BLOCKS("blocks.ttf"), 0);
    assert_true(trp_font_covers(blocks, "A V\n\t\u200d\u3000") && !trp_font_covers(blocks, "AB"));
    assert_true(trp_font_covers(kept_font_before(BLOCKS("blocks.ttf"), kept_font(DEJAVU, 0)), "AB"));
    assert_true(trp_font_covers(NULL, "café €") && !trp_font_covers(NULL, "Ж"));
}

static void a_load_that_runs_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    trp_result result = TRP_ERROR_OUT_OF_MEMORY;
    for (size_t request = 1; result != TRP_OK; request++) {
        meter memory = {.fail_at = request};
        trp_font *font = NULL;
        result =
            trp_font_load(BLOCKS("blocks.otf"), &(trp_load_options){.read.allocator = meter_allocator(&memory)}, &font);
        assert_int_equal(result, meter_has_refused(&memory) ? TRP_ERROR_OUT_OF_MEMORY : TRP_OK);
        assert_true((font != NULL) == (result == TRP_OK));
        trp_font_release(font);
        assert_int_equal(memory.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(truetype_and_opentype_are_16_pixels_unless_told),
        ON_ONE(a_labels_size_is_as_good_as_the_fonts),
        ON_ONE(a_collection_gives_the_face_that_is_asked_for),
        ON_NULL(an_absurd_size_is_refused_by_name),
        cmocka_unit_test(a_file_that_is_cut_short_anywhere_is_refused_by_name),
        ON_NULL(a_damaged_table_or_glyph_is_refused_by_name),
        ON_ONE(fallbacks_are_checked_and_kept_alive),
        cmocka_unit_test(a_font_says_which_texts_it_covers),
        cmocka_unit_test(a_load_that_runs_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
