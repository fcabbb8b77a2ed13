// How a font's glyphs lie in its pages, and which characters they stand for.
#include "support/image_files.h"
#include "support/loading.h"
#include "support/props.h"

#define PAGE "\npage id=0 file=\"page.png\"\n"
#define GLYPH "x=0 y=0 width=2 height=1 xadvance=2"

static const trp_picture *draw_text(stage *on, const char *path, const char *text) {
    trp_font *font = NULL;
    assert_ok(trp_font_load(path, NULL, &font));
    trp_label_desc desc = trp_label_desc_default();
    desc.font = font;
    desc.text = text;
    trp_label label;
    assert_ok(trp_label_create(on->scene, &desc, &label));
    stage_capture(on);
    assert_ok(trp_label_destroy(on->scene, label));
    trp_font_release(font);
    return &on->picture;
}

static void every_layout_of_channels_draws_the_glyph(void **state) {
    const struct {
        const char *common, *more;
        trp_rgba page[2], drawn[2];
    } cases[] = {
        {"alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4", "", {{255, 255, 255, 0}, WHITE}, {CLEAR, WHITE}},
        {"alphaChnl=4 redChnl=0 greenChnl=0 blueChnl=0", "", {BLACK, WHITE}, {CLEAR, WHITE}},
        {"alphaChnl=4 redChnl=3 greenChnl=0 blueChnl=3", "", {BLACK, GREEN}, {CLEAR, WHITE}},
        {"alphaChnl=1 redChnl=0 greenChnl=0 blueChnl=0", "", {BLACK, WHITE}, {CLEAR, WHITE}},
        {"alphaChnl=4 redChnl=1 greenChnl=0 blueChnl=3", "", {RED, {255, 255, 0, 255}}, {BLACK, WHITE}},
        {"packed=1", "chnl=1", {{255, 255, 0, 255}, {0, 0, 255, 0}}, {CLEAR, WHITE}},
        {"packed=1", "chnl=2", {{255, 0, 255, 255}, {0, 255, 0, 0}}, {CLEAR, WHITE}},
        {"packed=1", "chnl=4", {{0, 255, 255, 255}, {255, 0, 0, 0}}, {CLEAR, WHITE}},
        {"packed=1", "chnl=8", {{255, 255, 255, 0}, BLACK}, {CLEAR, WHITE}},
        {"packed=1", "chnl=15", {RED, BLUE}, {RED, BLUE}},
        {"packed=1 alphaChnl=2", "chnl=4", {{128, 0, 0, 0}, {255, 0, 0, 0}}, {BLACK, WHITE}},
        {"", "\ndistanceField fieldType=msdf distanceRange=4", {{255, 60, 0, 255}, {0, 200, 255, 255}}, {CLEAR, WHITE}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_png("page.png", 2, 1, cases[i].page);
        const char *text =
            text_of("common lineHeight=4 %s" PAGE "char id=65 " GLYPH " %s", cases[i].common, cases[i].more);
        const trp_picture *picture = draw_text(*state, write_text("font.fnt", text), "A");
        assert_pixel(picture, 0, 0, cases[i].drawn[0]);
        assert_pixel(picture, 1, 0, cases[i].drawn[1]);
    }
}

static void a_grey_page_is_coverage(void **state) {
    const trp_bytes page = png_file(&(png_recipe){{2, 1}, PNG_GREY, 8, .samples = (uint16_t[]){0, 128}});
    write_bytes("page.png", page.data, page.size);
    const trp_picture *picture =
        draw_text(*state, write_text("font.fnt", "common lineHeight=4" PAGE "char id=65 " GLYPH), "A");
    assert_pixel(picture, 0, 0, CLEAR);
    assert_pixel(picture, 1, 0, (trp_rgba){255, 255, 255, 128});
}

static void a_page_that_is_no_file_is_a_region_of_the_atlas_beside_the_font(void **state) {
    write_png("skin/ui.png", 3, 2, (trp_rgba[]){RED, RED, RED, CLEAR, GREEN, BLUE});
    write_text("skin/ui.atlas", "ui.png\nsize: 3, 2\nbutton\nbounds: 0, 0, 3, 1\npage\nbounds: 1, 1, 2, 1\n");
    const trp_picture *picture =
        draw_text(*state, write_text("skin/font.fnt", "common lineHeight=4" PAGE "char id=65 " GLYPH), "A");
    assert_pixel(picture, 0, 0, GREEN);
    assert_pixel(picture, 1, 0, BLUE);
}

static void a_space_that_the_font_lacks_is_blank(void **state) {
    write_png("page.png", 2, 1, (trp_rgba[]){RED, RED});
    const char *path = write_text("font.fnt", "common lineHeight=4" PAGE "char id=65 " GLYPH "\nchar id=63 " GLYPH
                                              "\nchar id=32 x=0 y=0 width=0 height=0 xadvance=3");
    check_covers(draw_text(*state, path, "\u00a0\u202f\u2009\u3000\u2060\u200eA"), (trp_rect){12, 0, 2, 1}, __FILE__,
                 __LINE__);
}

static void a_charsets_codes_become_unicode_and_fractions_add_up(void **state) {
    write_png("page.png", 2, 1, (trp_rgba[]){RED, CLEAR});
    const char *path = write_text("font.fnt", "info unicode=0 charset=\"RUSSIAN\"\ncommon lineHeight=4" PAGE
                                              "char id=200 x=0 y=0 width=1 height=1 xadvance=2.25");
    check_covers(draw_text(*state, path, "\u0418\u0418\u0418\u0418\u0418"), (trp_rect){0, 0, 10, 1}, __FILE__,
                 __LINE__);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(every_layout_of_channels_draws_the_glyph),
        ON_ONE(a_grey_page_is_coverage),
        ON_ONE(a_page_that_is_no_file_is_a_region_of_the_atlas_beside_the_font),
        ON_ONE(a_space_that_the_font_lacks_is_blank),
        ON_ONE(a_charsets_codes_become_unicode_and_fractions_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
