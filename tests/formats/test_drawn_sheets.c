// Sheets of each format, drawn: turns, trim, pages and premultiplied pages, in one draw call.
#include "support/ase_file.h"
#include "support/loading.h"
#include "support/stage.h"

static const trp_rgba red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255};

static void show(stage *on, loaded sheet, trp_frame_index index, float y) {
    assert_clean(sheet);
    trp_actor_desc desc = trp_actor_desc_default();
    desc.source = (trp_source){.sheet = sheet.sheet, .index = index};
    desc.position = (trp_vec2){2, y + 1};
    assert_ok(trp_actor_create(on->scene, &desc, NULL));
}

static void every_format_shows_a_turned_and_trimmed_frame_upright_in_one_draw_call(void **state) {
    stage *on = *state;
    // Red, green and blue in a row, at (1, 1) of 4 x 2. Each image has it stored another way.
    write_png("clockwise.png", 1, 3, (trp_rgba[]){red, green, blue});
    write_png("anticlockwise.png", 1, 3, (trp_rgba[]){blue, green, red});
    write_png("upside-down.png", 3, 1, (trp_rgba[]){blue, green, red});
    const loaded json = load_text("s.json", "{'meta': {'image': 'clockwise.png'}, 'frames': {'f': {'rotated': true,"
                                            "'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 1}, 'sourceSize': {'w': 4, 'h': 2},"
                                            "'spriteSourceSize': {'x': 1, 'y': 1, 'w': 3, 'h': 1}}}}");
    const loaded xml =
        load_text("s.xml", "<TextureAtlas imagePath='clockwise.png'><SubTexture x='0' y='0' width='1' height='3' "
                           "rotated='true' frameX='-1' frameY='-1' frameWidth='4' frameHeight='2'/></TextureAtlas>");
    static const char page[] = "%s.png\nf\nbounds:0,0,3,1\noffsets:1,0,4,2\nrotate:%d\n\n";
    const loaded atlas =
        load_text("s.atlas", text_of("%s%s%s", text_of(page, "anticlockwise", 90), text_of(page, "upside-down", 180),
                                     text_of(page, "clockwise", 270)));
    show(on, json, 0, 0);
    show(on, xml, 0, 2);
    for (trp_frame_index i = 0; i < 3; i++) {
        show(on, atlas, i, 4 + 2 * (float)i);
    }
    const trp_picture *picture = stage_capture(on);
    for (int32_t y = 0; y < 10; y += 2) {
        assert_pixel(picture, 1, y, (trp_rgba){0});
        assert_pixel(picture, 0, y + 1, (trp_rgba){0});
        assert_pixel(picture, 1, y + 1, red);
        assert_pixel(picture, 2, y + 1, green);
        assert_pixel(picture, 3, y + 1, blue);
    }
    assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, 1);
}

static void a_premultiplied_page_is_not_multiplied_again(void **state) {
    stage *on = *state;
    write_png("half.png", 1, 1, &(trp_rgba){128, 128, 128, 128});
    static const char atlas[] = "half.png\npma:%s\nf\nbounds:0,0,1,1\noffsets:0,1,4,2";
    show(on, load_text("s.atlas", text_of(atlas, "true")), 0, 0);
    show(on, load_text("s.atlas", text_of(atlas, "false")), 0, 2);
    assert_ok(trp_scene_set_background(on->scene, (trp_rgba){0, 0, 0, 255}));
    assert_pixel(stage_capture(on), 0, 0, (trp_rgba){128, 128, 128, 255});
    assert_pixel(&on->picture, 0, 2, (trp_rgba){64, 64, 64, 255});
}

static void an_aseprite_file_plays_from_its_url_and_from_memory(void **state) {
    stage *on = *state;
    static ase_file file;
    ase_begin(&file, (trp_size){4, 2}, 32, 0);
    ase_add_layer(&file, (ase_layer){0});
    ase_add_cel(&file, (ase_cel){.width = 1, .height = 1, .data = {&red, 4}});
    ase_add_frame(&file, 100);
    ase_add_cel(&file, (ase_cel){.width = 1, .height = 1, .data = {&green, 4}});
    const loaded sheets[] = {load_file(write_bytes("s.ase", file.bytes, file.size)),
                             load_with(NULL, (trp_load_options){.content = {file.bytes, file.size}})};
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        trp_actor_desc desc = trp_actor_desc_default();
        desc.sheet = sheets[i].sheet;
        desc.position = (trp_vec2){2, 1 + 2 * (float)i};
        assert_ok(trp_actor_create(on->scene, &desc, NULL));
    }
    assert_pixel(stage_capture(on), 0, 0, red);
    assert_ok(trp_scene_advance(on->scene, 0.15));
    assert_pixel(stage_capture(on), 0, 0, green);
    assert_pixel(&on->picture, 0, 2, green);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(every_format_shows_a_turned_and_trimmed_frame_upright_in_one_draw_call),
        ON_ONE(a_premultiplied_page_is_not_multiplied_again),
        ON_ONE(an_aseprite_file_plays_from_its_url_and_from_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
