// Outlines and shadows.
#include "support/files.h"
#include "support/fonts.h"
#include "support/rig.h"
#include <math.h>

// Its `A` is as that of the font of blocks.
static trp_font *bitmap_font(void) {
    return kept_font(
        write_text("square.fnt", text_of("info size=16\ncommon lineHeight=16 base=12\npage id=0 file=\"%s\"\n"
                                         "char id=65 x=0 y=0 width=8 height=8 yoffset=4 xadvance=10",
                                         solid_path(WHITE, 8, 8))),
        0);
}

static trp_label_desc outlined(trp_font *font, const char *text, float width) {
    trp_label_desc desc = label_in(font, text);
    desc.position = (trp_vec2){20, 16};
    desc.tint = (trp_rgb){0, 255, 0};
    desc.outline = (trp_text_outline){width, {255, 0, 0}};
    return desc;
}

static void an_outline_lies_behind_every_glyph_in_its_own_colour(void **state) {
    stage *on = *state;
    trp_font *const fonts[] = {kept_font(BLOCKS("blocks.ttf"), 0), bitmap_font()};
    for (size_t i = 0; i < COUNT_OF(fonts); i++) {
        assert_text_covers(on, outlined(fonts[i], "AA", 3), 17, 17, 24, 14);
        assert_int_equal(count_near(&on->picture, (trp_rect){20, 20, 18, 8}, GREEN), 2 * 8 * 8);
        assert_int_equal(count_near(&on->picture, (trp_rect){17, 20, 24, 8}, RED), (3 + 2 + 3) * 8);
        assert_pixel(&on->picture, 17, 17, CLEAR);
    }
}

static void an_outline_has_round_corners_of_its_very_width_at_any_zoom(void **state) {
    stage *on = *state;
    trp_label_desc desc = outlined(kept_font(BLOCKS("blocks.ttf"), 0), "A", 2.3F);
    desc.scale = (trp_vec2){6, 6};
    const trp_picture *picture = picture_of_text(on, desc);
    for (int32_t i = 0; i < 20 * 20; i++) {
        const trp_point beyond = {i % 20, i / 20};
        const double depth = 2.3 * 6 - hypot(beyond.x + 0.5, beyond.y + 0.5);
        const uint8_t alpha = pixel_at(picture, 20 + 48 + beyond.x, 16 + 72 + beyond.y).a;
        assert_near(alpha / 255.0, fmin(fmax(depth + 0.5, 0), 1), 0.25);
    }
}

static void a_pixel_fonts_outline_is_as_hard_as_its_glyphs(void **state) {
    stage *on = *state;
    assert_text_covers(on, outlined(NULL, "T", 1), 19, 18, 7, 9);
    assert_int_equal(count_soft_pixels(&on->picture), 0);
    assert_pixel(&on->picture, 19, 18, RED);
}

static void a_shadow_is_the_outlined_text_behind_it_all(void **state) {
    stage *on = *state;
    trp_font *const fonts[] = {kept_font(BLOCKS("blocks.ttf"), 0), bitmap_font()};
    for (size_t i = 0; i < COUNT_OF(fonts); i++) {
        trp_label_desc desc = outlined(fonts[i], "AA", 1);
        desc.shadow = (trp_text_shadow){{-5, 4}, {0, 0, 255, 255}};
        assert_text_covers(on, desc, 14, 19, 25, 14);
        assert_pixel(&on->picture, 27, 26, GREEN);
        assert_pixel(&on->picture, 28, 26, RED);
        assert_pixel(&on->picture, 27, 32, BLUE);
        desc.outline.width = 0;
        desc.shadow.color.a = 102;
        desc.opacity = 0.5F;
        assert_pixel(picture_of_text(on, desc), 16, 31, (trp_rgba){0, 0, 255, 51});
    }
}

static void a_label_that_loses_its_outline_looks_like_one_that_never_had_it(void **state) {
    stage *on = *state;
    trp_label_desc desc = outlined(kept_font(DEJAVU, 0), "Plain", 0);
    const trp_label label = add_text(on->scene, desc);
    trp_picture plain = take_picture(on);
    desc.outline.width = 2;
    assert_ok(trp_label_set(on->scene, label, &desc));
    assert_int_not_equal(picture_difference(stage_capture(on), &plain), 0);
    desc.outline.width = 0;
    assert_ok(trp_label_set(on->scene, label, &desc));
    assert_looks_like(on, &plain);
    trp_picture_destroy(&plain);
}

static void a_bitmap_fonts_outline_comes_in_the_frame_that_its_page_does(void **state) {
    rig *on = rig_start_holding(*state);
    add_text(on->scene, outlined(bitmap_font(), "A", 2));
    assert_pixel(rig_capture(on), 19, 22, CLEAR);
    rig_settle(on);
    assert_pixel(rig_capture(on), 19, 22, RED);
    assert_pixel(&on->picture, 20, 22, GREEN);
    assert_empties(on);
}

static void a_bitmap_fonts_outline_follows_new_pixels_on_its_page(void **state) {
    rig *on = rig_start(*state);
    add_text(on->scene, outlined(bitmap_font(), "A", 2));
    rig_settle(on);
    assert_pixel(rig_capture(on), 19, 22, RED);
    trp_image page = {0};
    assert_ok(trp_image_acquire(on->renderer, &(trp_image_desc){solid_path(WHITE, 8, 8)}, &page));
    const uint8_t clear[4 * 8 * 4] = {0};
    assert_ok(trp_image_update(on->renderer, page, (trp_point){0, 0}, &(trp_pixels){clear, 4, 8}));
    check_covers(rig_capture(on), (trp_rect){22, 18, 8, 12}, __FILE__, __LINE__);
    assert_ok(trp_image_reload(on->renderer, page));
    rig_settle(on);
    check_covers(rig_capture(on), (trp_rect){18, 18, 12, 12}, __FILE__, __LINE__);
    assert_ok(trp_image_release(on->renderer, page));
    assert_empties(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(an_outline_lies_behind_every_glyph_in_its_own_colour),
        ON_ONE(an_outline_has_round_corners_of_its_very_width_at_any_zoom),
        ON_ONE(a_pixel_fonts_outline_is_as_hard_as_its_glyphs),
        ON_ONE(a_shadow_is_the_outlined_text_behind_it_all),
        ON_ONE(a_label_that_loses_its_outline_looks_like_one_that_never_had_it),
        RIG_ONE(a_bitmap_fonts_outline_comes_in_the_frame_that_its_page_does),
        RIG_ONE(a_bitmap_fonts_outline_follows_new_pixels_on_its_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
