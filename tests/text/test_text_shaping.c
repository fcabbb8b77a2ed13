// Which glyphs a text becomes, in which order, and on which lines.
#include "support/files.h"
#include "support/fonts.h"
#include <stdlib.h>
#include <string.h>

// A bitmap font with a cell of the reel for each of some characters.
static trp_font *reel_font(const char *name, const uint32_t *codes, size_t count, trp_font *fallback) {
    const char *file = text_of("info size=16\ncommon lineHeight=16 base=12\npage id=0 file=\"%s\"\n", reel_path());
    for (trp_frame_index cell = 0; cell < count; cell++) {
        file = text_of("%schar id=%u x=%d y=%d width=4 height=4 xadvance=4\n", file, codes[cell], reel_rect(cell).x,
                       reel_rect(cell).y);
    }
    return kept_font_with(write_text(name, file),
                          (trp_font_options){.fallbacks = &fallback, .fallback_count = fallback != NULL});
}

static void pairs_are_kerned_and_ligatures_formed(void **state) {
    const stage *on = *state;
    trp_font *font = kept_font(BLOCKS("blocks.ttf"), 0);
    const struct {
        const char *text;
        float width;
    } cases[] = {{"VA", 20},   {"AV", 18}, {"if", 20},  {"fi", 10},  {"101", 30},
                 {"0111", 32}, {"22", 20}, {"222", 10}, {"A\tA", 50}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_near(measure_text(on->scene, label_in(font, cases[i].text)).x, cases[i].width, 0);
    }
    assert_text_covers(*state, label_in(font, "fi"), 0, 0, 6, 12);
}

// A second line, which shows nothing, takes a text off the short way for numbers.
static void numbers_are_set_as_the_shaper_sets_them(void **state) {
    const stage *on = *state;
    const char *const paths[] = {DEJAVU,    NOTO("Sans-Regular"), NOTO("Serif-Italic"), CANTARELL,
                                 MICRO_HEI, BLOCKS("blocks.otf")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        trp_font *font = kept_font(paths[i], 0);
        assert_draw_alike(*state, label_in(font, "-1,170.74% (1/2)"), label_in(font, "-1,170.74% (1/2)\n"));
        for (uint32_t n = 0; n < 3000; n++) {
            char text[8] = {0};
            for (uint32_t place = 0, mixed = n * 2654435761U; place < 5; place++, mixed >>= 6) {
                text[place] = (char)(' ' + mixed % 32);
            }
            const float width = measure_text(on->scene, label_in(font, text)).x;
            text[5] = '\n';
            assert_near(measure_text(on->scene, label_in(font, text)).x, width, 1e-4);
        }
    }
}

static void both_spellings_of_an_accent_draw_alike_in_every_font(void **state) {
    trp_font *const fonts[] = {
        NULL,
        kept_font(DEJAVU, 0),
        kept_font(CANTARELL, 0),
        kept_font_before(BLOCKS("blocks.ttf"), kept_font(NOTO("Sans-Regular"), 0)),
        reel_font("composed.fnt", (uint32_t[]){'e', 0xe9, 0xc1}, 3, NULL),
        reel_font("decomposed.fnt", (uint32_t[]){'e', 'A', 0x301}, 3, NULL),
        reel_font("both.fnt", (uint32_t[]){'e', 'A', 0x301, 0xe9, 0xc1}, 5, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(fonts); i++) {
        assert_draw_alike(*state, label_in(fonts[i], "\u00e9\u00c1e"), label_in(fonts[i], "e\u0301A\u0301e"));
    }
    assert_pixel(picture_of_text(*state, label_in(fonts[4], "e\u0301")), 0, 0, reel_color(1));
    assert_pixel(picture_of_text(*state, label_in(fonts[5], "\u00e9")), 4, 0, reel_color(2));
    trp_font *hangul = kept_font(MICRO_HEI, 0);
    assert_draw_alike(*state, label_in(hangul, "\ud55c"), label_in(hangul, "\u1112\u1161\u11ab"));
    // The ohm sign is a spelling of omega, which a font may tell apart.
    trp_font *ohms = reel_font("ohms.fnt", (uint32_t[]){0x3a9, 0x2126}, 2, NULL);
    assert_pixel(picture_of_text(*state, label_in(ohms, "\u2126")), 0, 0, reel_color(1));
}

static trp_label_desc directed(trp_font *font, const char *text, trp_direction direction, float wrap_width) {
    trp_label_desc desc = label_in(font, text);
    desc.direction = direction;
    desc.wrap_width = wrap_width;
    return desc;
}

static void mixed_directions_are_ordered_line_by_line(void **state) {
    trp_font *font =
        reel_font("both-ways.fnt", (uint32_t[]){'a', 'b', '1', '2', '(', ')', ' ', 0x5d0, 0x5d1, 0x5d2, '!'}, 11, NULL);
    const struct {
        const char *text;
        trp_direction direction;
        float wrap_width;
        const char *shown;
    } cases[] = {
        {"a \u05d0\u05d1 b", TRP_DIRECTION_LEFT_TO_RIGHT, 0, "a \u05d1\u05d0 b"},
        {"\u05d0 ab 12 \u05d1!", TRP_DIRECTION_RIGHT_TO_LEFT, 0, "!\u05d1 ab 12 \u05d0"},
        {"\u05d0(\u05d1\u05d2)", TRP_DIRECTION_RIGHT_TO_LEFT, 0, "(\u05d2\u05d1)\u05d0"},
        {"ab!", TRP_DIRECTION_RIGHT_TO_LEFT, 0, "!ab"},
        {"\u05d0 \u05d1 \u05d2 ab", TRP_DIRECTION_RIGHT_TO_LEFT, 16, "\u05d1 \u05d0\nab \u05d2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_draw_alike(*state, directed(font, cases[i].text, cases[i].direction, cases[i].wrap_width),
                          label_in(font, cases[i].shown));
    }
    assert_pixel(picture_of_text(*state, label_in(font, "\u05d0\u05d1")), 0, 0, reel_color(7));
}

static void a_truetype_paragraph_runs_as_its_first_letter_does(void **state) {
    trp_font *font = kept_font(BLOCKS("blocks.ttf"), 0);
    assert_text_covers(*state, label_in(font, "\u05d0 A"), 0, 4, 24, 8);
    assert_text_covers(*state, directed(font, "\u05d0 A", TRP_DIRECTION_LEFT_TO_RIGHT, 0), 0, 4, 28, 8);
    assert_draw_alike(*state, label_in(font, "\u05d0 A\nA \u05d0"),
                      directed(font, "A \u05d0\nA \u05d0", TRP_DIRECTION_LEFT_TO_RIGHT, 0));
}

static void a_fallback_shows_what_the_font_lacks_at_its_size_and_baseline(void **state) {
    trp_font *bitmap = reel_font("first.fnt", (uint32_t[]){'a'}, 1, kept_font(BLOCKS("blocks.ttf"), 100));
    assert_text_covers(*state, label_in(bitmap, "aA"), 0, 0, 12, 12);
    trp_font *blocks = kept_font_before(BLOCKS("blocks.ttf"), reel_font("second.fnt", (uint32_t[]){'a', 'A'}, 2, NULL));
    const trp_picture *picture = picture_of_text(*state, label_in(blocks, "Aa"));
    assert_pixel(picture, 0, 8, WHITE);
    assert_pixel(picture, 10, 0, reel_color(0));
    // What no font has is the first one's own sign for that.
    assert_text_covers(*state, label_in(blocks, "z"), 1, 11, 6, 1);

    trp_font *arabic = kept_font(NOTO("SansArabic-Regular"), 0);
    trp_font *latin = kept_font_before(NOTO("Sans-Regular"), arabic);
    trp_label_desc borrowed = label_in(latin, "\u0645\u0631\u062d\u0628\u0627");
    borrowed.position.y = (float)(trp_font_describe(arabic).baseline - trp_font_describe(latin).baseline);
    assert_draw_alike(*state, borrowed, label_in(arabic, borrowed.text));
}

static void colour_glyphs_keep_their_colours_whatever_the_tint(void **state) {
    trp_label_desc desc = label_in(kept_font(BLOCKS("painted.ttf"), 0), "VA");
    desc.tint = (trp_rgb){0, 255, 0};
    const trp_picture *picture = picture_of_text(*state, desc);
    assert_pixel(picture, 2, 2, RED);
    assert_pixel(picture, 2, 10, BLUE);
    assert_pixel(picture, 12, 10, GREEN);

    // DejaVu has a plain heart, and the selector asks for the picture.
    desc.font = kept_font_before(DEJAVU, kept_font(NOTO("ColorEmoji"), 0));
    desc.size = 40;
    desc.text = "\u2764";
    assert_pixel(picture_of_text(*state, desc), 17, 22, GREEN);
    desc.text = "\u2764\ufe0f";
    const trp_rgba heart = pixel_at(picture_of_text(*state, desc), 25, 22);
    assert_true(heart.r > 200 && heart.g < 100 && heart.a == 255);
}

static void lines_break_by_unicodes_rules_in_every_font(void **state) {
    const struct {
        const char *text, *widest, *shown;
    } cases[] = {
        {"a well-known", "a well-kno", "a well-\nknown"},
        {"so what ?", "so what", "so\nwhat ?"},
        {"a 1,000.50", "a 1,000.5", "a\n1,000.50"},
        {"a co\u00adop", "a coo", "a\ncoop"},
        {"山川草木。花", "山川草木", "山川草\n木。花"},
        {"\U0001f1ef\U0001f1f5\U0001f1eb\U0001f1f7", "", "\U0001f1ef\U0001f1f5\n\U0001f1eb\U0001f1f7"},
        {"e\u0301e\u0301", "", "\u00e9\n\u00e9"},
    };
    trp_font *const fonts[] = {NULL, kept_font_before(DEJAVU, kept_font(MICRO_HEI, 0))};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        trp_font *font = fonts[i % 2];
        const float width = measure_text(((stage *)*state)->scene, label_in(font, cases[i / 2].widest)).x + 0.5F;
        assert_draw_alike(*state, directed(font, cases[i / 2].text, TRP_DIRECTION_AUTO, width),
                          label_in(font, cases[i / 2].shown));
    }
}

static void chinese_in_a_bitmap_font_wraps_as_in_the_reference_picture(void **state) {
    const stage *on = *state;
    const char *folder = SOURCE_FOLDER "/tests/formats/cases/text-wrap-cjk";
    trp_font *font = kept_font(text_of("%s/font.fnt", folder), 0);
    add_text(on->scene, directed(font, read_bytes(text_of("%s/text.txt", folder)).data, TRP_DIRECTION_AUTO, 48));
    trp_picture expected;
    trp_picture drawn;
    assert_ok(trp_picture_load(text_of("%s/expected.png", folder), NULL, &expected));
    assert_ok(trp_scene_wait(on->scene, 60));
    assert_ok(trp_scene_capture(on->scene, (trp_size){400, 100}, &drawn));
    assert_int_equal(picture_difference(&drawn, &expected), 0);
    trp_picture_destroy(&expected);
    trp_picture_destroy(&drawn);
}

// The text libraries assert, where they meet a character that they have no rule for.
static void every_character_can_be_laid_out(void **state) {
    const stage *on = *state;
    trp_font *font = kept_font(BLOCKS("blocks.ttf"), 0);
    char text[4 * 256 + 1];
    for (uint32_t first = 0; first < 0x110000; first += first < 0x20000 ? 256 : 0x4000) {
        char *end = text;
        for (uint32_t code = first + (first == 0); code < first + 256; code++) {
            end = put_utf8(end, code);
        }
        assert_true(measure_text(on->scene, directed(font, text, TRP_DIRECTION_AUTO, 50)).y >= 16);
    }
}

static void ten_times_the_text_makes_ten_times_the_lines(void **state) {
    const stage *on = *state;
    const char *phrase = "\u05d0\u05d0 (AV) fi A\u0301 ";
    const size_t length = strlen(phrase);
    char *text = calloc(20000 + 1, length);
    for (size_t i = 0; i < 20000 * length; i++) {
        text[i] = phrase[i % length];
    }
    trp_label_desc desc = directed(kept_font(BLOCKS("blocks.ttf"), 0), text, TRP_DIRECTION_AUTO, 115);
    assert_near(measure_text(on->scene, desc).y, 20000 * 16, 0);
    text[2000 * length] = '\0';
    assert_near(measure_text(on->scene, desc).y, 2000 * 16, 0);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(pairs_are_kerned_and_ligatures_formed),
        ON_ONE(numbers_are_set_as_the_shaper_sets_them),
        ON_ONE(both_spellings_of_an_accent_draw_alike_in_every_font),
        ON_ONE(mixed_directions_are_ordered_line_by_line),
        ON_ONE(a_truetype_paragraph_runs_as_its_first_letter_does),
        ON_ONE(a_fallback_shows_what_the_font_lacks_at_its_size_and_baseline),
        ON_ONE(colour_glyphs_keep_their_colours_whatever_the_tint),
        ON_ONE(lines_break_by_unicodes_rules_in_every_font),
        ON_ONE(chinese_in_a_bitmap_font_wraps_as_in_the_reference_picture),
        ON_NULL(every_character_can_be_laid_out),
        ON_NULL(ten_times_the_text_makes_ten_times_the_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
