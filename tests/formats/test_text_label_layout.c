// Where glyphs go. Most tests use a font whose glyphs are the reel's cells, so that a picture reads back as text.
#include "support/files.h"
#include "support/props.h"
#include <math.h>
#include <string.h>

// Letters a to z are cells 0 to 25.
static trp_font *cell_font(const char *more) {
    const char *file = text_of("common lineHeight=4 base=4\npage id=0 file=\"%s\"\n"
                               "char id=32 x=0 y=0 width=0 height=0 xadvance=4\n%s\n",
                               reel_path(), more);
    for (trp_frame_index cell = 0; cell < 26; cell++) {
        file = text_of("%schar id=%u x=%d y=%d width=4 height=4 xadvance=4\n", file, 'a' + cell, reel_rect(cell).x,
                       reel_rect(cell).y);
    }
    trp_font *font = NULL;
    assert_ok(trp_font_load(NULL, &(trp_load_options){.content = {file, strlen(file)}}, &font));
    return font;
}

// Cell 26, which reads back as `{`.
#define GLYPH(id) "char id=" #id " x=8 y=12 width=4 height=4 xadvance=4\n"

static char letter_at(const trp_picture *picture, int32_t column, int32_t row) {
    const trp_rgba seen = pixel_at(picture, column * REEL_CELL, row * REEL_CELL);
    for (trp_frame_index cell = 0; cell < REEL_CELLS; cell++) {
        const trp_rgba color = reel_color(cell);
        if (memcmp(&seen, &color, sizeof seen) == 0) {
            return (char)('a' + cell);
        }
    }
    return ' ';
}

// The lines that a label shows, joined by `|`, without the spaces at their ends.
static const char *read_back(stage *on, trp_label_desc desc) {
    trp_label label;
    trp_vec2 size;
    assert_ok(trp_label_create(on->scene, &desc, &label));
    assert_ok(trp_label_measure(on->scene, &desc, &size));
    const trp_picture *picture = stage_capture(on);
    const char *lines = "";
    for (int32_t row = 0; row < (int32_t)size.y / REEL_CELL; row++) {
        char line[32];
        int length = 0;
        for (int32_t column = 0; column < (int32_t)sizeof line; column++) {
            line[column] = letter_at(picture, column, row);
            length = line[column] != ' ' ? column + 1 : length;
        }
        lines = text_of("%s%s%.*s", lines, row > 0 ? "|" : "", length, line);
    }
    assert_ok(trp_label_destroy(on->scene, label));
    return lines;
}

static trp_label_desc label_of(trp_font *font, const char *text, float wrap_width) {
    trp_label_desc desc = trp_label_desc_default();
    desc.font = font;
    desc.text = text;
    desc.wrap_width = wrap_width;
    return desc;
}

typedef struct example {
    const char *text;
    float columns;
    const char *shown;
} example;

static void check_examples(stage *on, trp_font *font, const example *examples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(read_back(on, label_of(font, examples[i].text, examples[i].columns * REEL_CELL)),
                            examples[i].shown);
    }
    trp_font_release(font);
}

static void lines_break_at_line_ends_at_spaces_and_inside_long_words(void **state) {
    const example examples[] = {
        {"a\nb\r\nc\rd\n\ne\n", 0, "a|b|c|d||e|"},
        {"one two three", 7, "one two|three"},
        {"one two three", 6.9F, "one|two|three"},
        {"one    two", 5, "one|two"},
        {"one   \ntwo", 3, "one|two"},
        {"  one two", 6, "  one|two"},
        {"a abcdefgh b", 3, "a|abc|def|gh|b"},
        {" abcd", 3, " ab|cd"},
        {"abc", 0.1F, "a|b|c"},
        {"a b\u00a0c", 4, "a|b c"},
        {"ab\u200bcd", 3, "ab|cd"},
        {"a\tb\t\tc", 0, "a   b       c"},
    };
    check_examples(*state, cell_font(""), examples, COUNT_OF(examples));
}

static void bad_utf8_and_missing_glyphs_show_as_the_replacement(void **state) {
    const example examples[] = {
        {"a\u6f22z", 0, "a{z"},
        {"a\x80z", 0, "a{z"},
        {"a\xe6\xbcz", 0, "a{z"},
        {"a\xf0\x9f\x98", 0, "a{"},
        {"\xc1\xa1", 0, "{{"},
        {"\xe0\x81\xa1", 0, "{{{"},
        {"\xed\xa0\x80", 0, "{{{"},
        {"\xf4\x90\x80\x80", 0, "{{{{"},
        {"\ufeffa\u200d\ufe0fz", 0, "az"},
        {"\u00e9\u20ac\U0001f600", 0, "bcd"},
    };
    trp_font *font = cell_font(GLYPH(65533) "char id=63 x=0 y=0 width=4 height=4 xadvance=4\n"
                                            "char id=233 x=4 y=0 width=4 height=4 xadvance=4\n"
                                            "char id=8364 x=8 y=0 width=4 height=4 xadvance=4\n"
                                            "char id=128512 x=12 y=0 width=4 height=4 xadvance=4");
    check_examples(*state, font, examples, COUNT_OF(examples));
}

static void a_font_with_no_replacement_uses_its_fallback_its_question_mark_or_a_box(void **state) {
    stage *on = *state;
    check_examples(on, cell_font(GLYPH(-1)), &(example){"a!b", 0, "a{b"}, 1);
    check_examples(on, cell_font(GLYPH(63)), &(example){"a!b", 0, "a{b"}, 1);
    trp_label_desc desc = label_of(cell_font(""), "!", 0);
    desc.position = (trp_vec2){20, 20};
    assert_ok(trp_label_create(on->scene, &desc, NULL));
    trp_font_release(desc.font);
    assert_covers(on, 20, 17, 5, 7);
}

static void kerning_moves_only_its_pair_and_counts_in_wrapping(void **state) {
    const example examples[] = {{"abba", 0, "a bba"}, {"a\nb", 0, "a|b"}, {"ab", 2, "a|b"}, {"xyz", 0, "yz"}};
    trp_font *font = cell_font("kerning first=120 second=121 amount=-4\nkerning first=97 second=98 amount=4");
    check_examples(*state, font, examples, COUNT_OF(examples));
}

static void lines_are_aligned_within_the_longest(void **state) {
    trp_label_desc desc = label_of(cell_font(""), "abcde abc  abc\na", 5.5F * REEL_CELL);
    desc.align = TRP_ALIGN_CENTER;
    assert_string_equal(read_back(*state, desc), "abcde| abc| abc|  a");
    desc.align = TRP_ALIGN_RIGHT;
    assert_string_equal(read_back(*state, desc), "abcde|  abc|  abc|    a");
    trp_font_release(desc.font);
}

static void a_label_scales_and_turns_about_its_anchor_on_any_layer(void **state) {
    stage *on = *state;
    trp_layer layers[2] = {0};
    trp_layer_desc sorted = trp_layer_desc_default();
    sorted.y_sorted = true;
    assert_ok(trp_layer_create(on->scene, &sorted, &layers[1]));
    trp_label_desc desc =
        label_of(cell_font("char id=65 x=0 y=4 width=4 height=4 xoffset=-1 yoffset=2 xadvance=4"), "abc\nA", 0);
    desc.position = (trp_vec2){60, 60};
    desc.anchor = (trp_vec2){1, 0.5F};
    desc.scale = (trp_vec2){2, 3};
    desc.rotation = acosf(0);
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        trp_label label;
        desc.layer = layers[i];
        assert_ok(trp_label_create(on->scene, &desc, &label));
        assert_covers(on, 42, 34, 30, 26);
        assert_pixel(&on->picture, 71, 59, reel_color(2));
        assert_pixel(&on->picture, 42, 34, reel_color(8));
        assert_ok(trp_label_destroy(on->scene, label));
    }
    trp_font_release(desc.font);
}

static void a_label_on_a_y_sorted_layer_sorts_as_a_whole(void **state) {
    stage *on = *state;
    trp_layer_desc sorted = trp_layer_desc_default();
    sorted.y_sorted = true;
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &sorted));
    add_actor(on, block_desc(BLACK, (trp_rect){4, 2, 4, 20}));
    trp_font *font = cell_font("");
    assert_string_equal(read_back(on, label_of(font, "\nab\ncd", 0)), "|a|c");
    trp_font_release(font);
}

static void the_built_in_font_draws_tinted_in_the_same_batch(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(BLUE, (trp_rect){0, 0, 12, 12}));
    trp_label_desc desc = label_of(NULL, " T", 0);
    desc.tint = (trp_rgb){255, 0, 0};
    assert_ok(trp_label_create(on->scene, &desc, NULL));
    const trp_picture *picture = stage_capture(on);
    for (int32_t i = 0; i < 12 * 12; i++) {
        const int32_t x = i % 12;
        const int32_t y = i / 12;
        const bool inked = (y == 3 && x >= 6 && x <= 10) || (x == 8 && y >= 3 && y <= 9);
        assert_pixel(picture, x, y, inked ? RED : BLUE);
    }
    assert_int_equal(draw_stats(on).draw_calls, 1);
}

static void each_ascii_character_and_latin_letter_has_a_built_in_glyph_of_its_own(void **state) {
    stage *on = *state;
    const char *text = "\ufffd\u00b0\u00b7\n";
    for (int code = '!'; code <= '~'; code++) {
        text = text_of("%s%c%s", text, code, (code - ' ') % 20 == 0 ? "\n" : "");
    }
    for (int code = 0xc0; code <= 0xff; code++) {
        text = text_of("%s\xc3%c%s", text, code - 0x40, (code - 0xbf + 94) % 20 == 0 ? "\n" : "");
    }
    trp_label_desc desc = label_of(NULL, text, 0);
    assert_ok(trp_label_create(on->scene, &desc, NULL));
    const trp_picture *picture = stage_capture(on);
    uint64_t seen[3 + 94 + 64];
    for (int32_t i = 0; i < (int32_t)COUNT_OF(seen); i++) {
        const int32_t cell = i < 3 ? i : i + 17;
        seen[i] = 0;
        for (int32_t bit = 0; bit < 5 * 12; bit++) {
            seen[i] = seen[i] << 1 | (pixel_at(picture, cell % 20 * 6 + bit % 5, cell / 20 * 12 + bit / 5).a > 0);
        }
        assert_int_not_equal(seen[i], 0);
        for (int32_t earlier = 0; earlier < i; earlier++) {
            assert_int_not_equal(seen[earlier], seen[i]);
        }
    }
}

static void measuring_gives_the_longest_line_by_all_lines_after_scale(void **state) {
    const stage *on = *state;
    trp_label_desc desc = label_of(NULL, "one three \u00e9", 40);
    desc.scale = (trp_vec2){-2, 3};
    trp_vec2 size;
    assert_ok(trp_label_measure(on->scene, &desc, &size));
    assert_true(size.x == 60 && size.y == 108);
    desc.text = NULL;
    assert_ok(trp_label_measure(on->scene, &desc, &size));
    assert_true(size.x == 0 && size.y == 3 * (float)trp_font_describe(NULL).line_height);
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(lines_break_at_line_ends_at_spaces_and_inside_long_words),
        ON_ONE(bad_utf8_and_missing_glyphs_show_as_the_replacement),
        ON_ONE(a_font_with_no_replacement_uses_its_fallback_its_question_mark_or_a_box),
        ON_ONE(kerning_moves_only_its_pair_and_counts_in_wrapping),
        ON_ONE(lines_are_aligned_within_the_longest),
        ON_ONE(a_label_scales_and_turns_about_its_anchor_on_any_layer),
        ON_ONE(a_label_on_a_y_sorted_layer_sorts_as_a_whole),
        ON_ONE(the_built_in_font_draws_tinted_in_the_same_batch),
        ON_ONE(each_ascii_character_and_latin_letter_has_a_built_in_glyph_of_its_own),
        ON_NULL(measuring_gives_the_longest_line_by_all_lines_after_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
