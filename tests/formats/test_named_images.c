// Every format of image works wherever a file or an actor names one.
#include "support/ase_file.h"
#include "support/loading.h"
#include "support/maps.h"
#include "support/props.h"

#define CASES SOURCE_FOLDER "/tests/formats/cases/"

static void check_corner(const trp_picture *picture, const char *path, trp_size size) {
    trp_picture expected = {0};
    assert_ok(trp_picture_load(path, NULL, &expected));
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            const trp_rgba color = pixel_at(&expected, x, y);
            assert_pixel(picture, x, y, color.a != 0 ? color : CLEAR);
        }
    }
    trp_picture_destroy(&expected);
}

static void a_tileset_may_be_an_aseprite_bmp_or_webp_file(void **state) {
    static const char *const formats[] = {"aseprite", "bmp", "webp"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *folder = text_of(CASES "tiled-%s-tileset", formats[i]);
        assert_string_equal(
            open_map_file(renderer_of(state), text_of("%s/map.tmx", folder), (trp_world_options){0}).problems, "");
        check_corner(draw_map(), text_of("%s/expected.png", folder), (trp_size){16, 8});
    }
}

static void a_fonts_page_may_be_a_tga(void **state) {
    stage *on = *state;
    trp_label_desc desc = trp_label_desc_default();
    assert_ok(trp_font_load(CASES "font-tga-page/font.fnt", NULL, &desc.font));
    desc.text = "AB";
    trp_label label;
    assert_ok(trp_label_create(on->scene, &desc, &label));
    check_corner(stage_capture(on), CASES "font-tga-page/expected.png", (trp_size){100, 100});
    assert_ok(trp_label_destroy(on->scene, label));
    trp_font_release(desc.font);
}

static void a_sheet_knows_the_size_of_an_image_in_any_format(void **state) {
    (void)state;
    static const char *const images[] = {"bmp/soft-32.bmp", "tga/soft-runs.tga", "gif/cutout-disposals.gif",
                                         "webp/cutout-animated.webp"};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        const trp_bytes image = read_bytes(text_of(SOURCE_FOLDER "/tests/fuzz/seeds/decoder_%s", images[i]));
        write_bytes("art", image.data, image.size);
        assert_problem(load_text("s.xml", "<TextureAtlas imagePath='art'><SubTexture name='a' x='10' y='0' width='4' "
                                          "height='4'/></TextureAtlas>"),
                       TRP_OK, "overhangs art, which is 13 x 11");
    }
}

static const char *write_sprite(ase_layer layer) {
    static ase_file file;
    ase_begin(&file, (trp_size){1, 1}, 32, 0);
    ase_add_layer(&file, layer);
    ase_add_cel(&file, (ase_cel){.width = 1, .height = 1, .data = {&RED, 4}});
    ase_add_frame(&file, 100);
    ase_add_cel(&file, (ase_cel){.width = 1, .height = 1, .data = {&BLUE, 4}});
    return write_bytes("hero.aseprite", file.bytes, file.size);
}

static void one_file_is_its_first_frame_as_an_image_and_all_of_them_as_a_sheet(void **state) {
    stage *on = *state;
    const char *path = write_sprite((ase_layer){0});
    const loaded sheet = load_file(path);
    add_actor(on, corner_desc((trp_source){.url = path}, 0, 0));
    assert_covers(on, 0, 0, 1, 1);
    add_actor(on, corner_desc((trp_source){.sheet = sheet.sheet, .index = 1}, 1, 0));
    assert_covers(on, 0, 0, 2, 1);
    assert_pixel(&on->picture, 0, 0, RED);
    assert_pixel(&on->picture, 1, 0, BLUE);
}

static void only_an_aseprite_images_first_frame_has_to_fit_the_limit(void **state) {
    (void)state;
    trp_picture picture = {0};
    assert_ok(trp_picture_load(write_sprite((ase_layer){0}), &(trp_read_options){.limits.image_side = 1}, &picture));
    assert_pixel(&picture, 0, 0, RED);
    trp_picture_destroy(&picture);
}

static void an_aseprite_image_that_cannot_be_drawn_right_is_refused(void **state) {
    (void)state;
    assert_fails(trp_picture_load(write_sprite((ase_layer){.mode = 99}), NULL, &(trp_picture){0}),
                 TRP_ERROR_UNSUPPORTED, "hero.aseprite: layers[0] \"ink\": the blend mode 99");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_ONE(a_tileset_may_be_an_aseprite_bmp_or_webp_file),
        ON_ONE(a_fonts_page_may_be_a_tga),
        cmocka_unit_test(a_sheet_knows_the_size_of_an_image_in_any_format),
        ON_ONE(one_file_is_its_first_frame_as_an_image_and_all_of_them_as_a_sheet),
        cmocka_unit_test(only_an_aseprite_images_first_frame_has_to_fit_the_limit),
        cmocka_unit_test(an_aseprite_image_that_cannot_be_drawn_right_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
