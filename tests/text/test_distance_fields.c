// Distance-field BMFonts. The one glyph of each is a square from (3, 3) to (9, 9), in a field of 12 x 12.
#include "support/files.h"
#include "support/fonts.h"
#include "support/rig.h"
#include <math.h>
#include <string.h>

enum { SIDE = 12, RANGE = 4, ZOOM = 10 };

// It errs away from the edge, so that half a pixel from it is wholly in or out.
static uint8_t level_of(double depth) {
    const double level = fmin(fmax(depth / RANGE + 0.5, 0), 1) * 255;
    return (uint8_t)(depth > 0 ? ceil(level) : floor(level));
}

static trp_rgba texel_of(const char *type, int32_t x, int32_t y) {
    const double across = 3 - fabs(x + 0.5 - 6);
    const double down = 3 - fabs(y + 0.5 - 6);
    const uint8_t pseudo = level_of(fmin(across, down));
    const uint8_t real = across < 0 && down < 0 ? level_of(-hypot(across, down)) : pseudo;
    if (type[0] == 'm') {
        return (trp_rgba){level_of(across), level_of(down), pseudo, strcmp(type, "mtsdf") == 0 ? real : 255};
    }
    return type[0] == 'p' ? (trp_rgba){pseudo, pseudo, pseudo, 255} : (trp_rgba){255, 255, 255, real};
}

static void write_page(const char *type) {
    trp_rgba page[SIDE][SIDE + 2] = {0};
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        page[i / SIDE][2 + i % SIDE] = texel_of(type, i % SIDE, i / SIDE);
    }
    write_png("field.png", SIDE + 2, SIDE, page[0]);
}

#define TEXT_FORM                                                                                                      \
    "info size=12\ncommon lineHeight=12 base=9\npage id=0 file=\"field.png\"\n"                                        \
    "char id=65 x=2 y=0 width=12 height=12 xoffset=-1 yoffset=-2 xadvance=7\nkerning first=65 second=65 amount=1\n"

static const char *write_font(const char *type, size_t form) {
    write_page(type);
    const char *const forms[] = {
        text_of(TEXT_FORM "distanceField fieldType=%s distanceRange=4", type),
        text_of(
            "<font><info size='12'/><common lineHeight='12' base='9'/><pages><page id='0' file='field.png'/></pages>"
            "<distanceField fieldType='%s' distanceRange='4'/><chars><char id='65' index='3' char='A' x='2' y='0' "
            "width='12' height='12' xoffset='-1' yoffset='-2' xadvance='7' chnl='15'/></chars>"
            "<kernings><kerning first='65' second='65' amount='1'/></kernings></font>",
            type),
        text_of(
            "{\"pages\": [\"field.png\"], \"chars\": [{\"id\": 65, \"char\": \"A\", \"x\": 2, \"y\": 0, \"width\": 12, "
            "\"height\": 12, \"xoffset\": -1, \"yoffset\": -2, \"xadvance\": 7, \"chnl\": 15, \"page\": 0}], "
            "\"info\": {\"size\": 12, \"charset\": [\"A\"], \"unicode\": 1}, \"common\": {\"lineHeight\": 12, "
            "\"base\": 9}, "
            "\"distanceField\": {\"fieldType\": \"%s\", \"distanceRange\": 4}, "
            "\"kernings\": [{\"first\": 65, \"second\": 65, \"amount\": 1}]}",
            type),
    };
    return write_text("field.fnt", forms[form]);
}

static trp_label_desc magnified(trp_font *font) {
    trp_label_desc desc = label_in(font, "A");
    desc.scale = (trp_vec2){ZOOM, ZOOM};
    return desc;
}

static void each_kind_of_field_in_each_form_is_sharp_at_any_scale(void **state) {
    stage *on = *state;
    const char *const types[] = {"sdf", "psdf", "msdf", "mtsdf"};
    for (size_t i = 0; i < 3 * COUNT_OF(types); i++) {
        trp_font *font = kept_font(write_font(types[i / 3], i % 3), 0);
        assert_true(trp_font_describe(font).scalable);
        assert_text_covers(on, label_in(font, "AA"), 2, 1, 14, 6);
        const trp_picture *picture = picture_of_text(on, magnified(font));
        assert_int_equal(count_near(picture, (trp_rect){0, 40, 128, 1}, CLEAR), 128 - 60);
        assert_int_equal(count_near(picture, (trp_rect){21, 40, 58, 1}, WHITE), 58);
        // Only the fields of several channels keep a corner.
        assert_int_equal(pixel_at(picture, 20, 10).a > 240, types[i / 3][0] == 'm');
    }
}

static void a_field_that_its_file_does_not_declare_is_one_on_request(void **state) {
    write_page("msdf");
    const char *path = write_text("silent.fnt", TEXT_FORM);
    assert_false(trp_font_describe(kept_font(path, 0)).scalable);
    trp_font *told = kept_font_with(path, (trp_font_options){.distance_range = RANGE});
    assert_draw_alike(*state, magnified(told), magnified(kept_font(write_font("msdf", 0), 0)));
}

static void a_field_takes_an_outline_wider_than_its_range(void **state) {
    trp_label_desc desc = label_in(kept_font(write_font("msdf", 0), 0), "A");
    desc.position = (trp_vec2){20, 20};
    desc.outline.width = 6;
    assert_text_covers(*state, desc, 16, 15, 18, 18);
}

static void a_field_shows_at_once_and_puts_no_page_on_the_device(void **state) {
    rig *on = rig_start_holding(*state);
    add_text(on->scene, label_in(kept_font(write_font("sdf", 2), 0), "A"));
    assert_pixel(rig_capture(on), 4, 4, WHITE);
    assert_int_equal(on->job_count, 0);
    assert_int_equal(rig_stats(on).images, 1);
}

static void a_fault_in_the_json_form_is_named_with_its_place(void **state) {
    (void)state;
    write_page("sdf");
    const char *path = write_text(
        "bad.json", "{\"pages\": [\"field.png\"], \"common\": {\"lineHeight\": 9}, \"chars\": "
                    "[{\"id\": 65, \"x\": 0, \"y\": 0, \"width\": \"wide\", \"height\": 1, \"xadvance\": 1}]}");
    assert_fails(trp_font_load(path, NULL, &(trp_font *){NULL}), TRP_ERROR_FORMAT, "bad.json: chars[0].width");
}

static void a_load_that_runs_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    const char *path = write_font("msdf", 2);
    bool refused = true;
    for (size_t request = 1; refused; request++) {
        meter memory = {.fail_at = request};
        trp_font *font = NULL;
        const trp_result result =
            trp_font_load(path, &(trp_load_options){.read.allocator = meter_allocator(&memory)}, &font);
        refused = meter_has_refused(&memory);
        assert_true(result == TRP_OK ? trp_font_describe(font).scalable : result == TRP_ERROR_OUT_OF_MEMORY);
        trp_font_release(font);
        assert_int_equal(memory.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(each_kind_of_field_in_each_form_is_sharp_at_any_scale),
        ON_ONE(a_field_that_its_file_does_not_declare_is_one_on_request),
        ON_ONE(a_field_takes_an_outline_wider_than_its_range),
        RIG_ONE(a_field_shows_at_once_and_puts_no_page_on_the_device),
        cmocka_unit_test(a_fault_in_the_json_form_is_named_with_its_place),
        cmocka_unit_test(a_load_that_runs_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
