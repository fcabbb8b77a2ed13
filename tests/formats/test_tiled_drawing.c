// What a map shows, where the rasterizer of Tiled 1.8 cannot tell: newer features, time and the camera.
#include "conformance/dice.h"
#include "support/maps.h"
#include <math.h>

static const trp_rgba clear = {0};

// Asserts that `area` shows the part of tiles.png at `from`, with each texel `scale` pixels wide.
static void check_area(const trp_picture *picture, trp_rect area, trp_point from, int32_t scale) {
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            assert_pixel(picture, area.x + x, area.y + y, tiles_pixel(from.x + x / scale, from.y + y / scale));
        }
    }
}

static void set_camera(open_map map, float x, float y) {
    trp_camera camera = map.info->camera;
    camera.position = (trp_vec2){x, y};
    assert_ok(trp_scene_set_camera(map.scene, &camera));
}

static void the_diagonal_flip_comes_before_the_other_two(void **state) {
    const char *gids = "1";
    for (uint32_t flips = 1; flips < 8; flips++) {
        gids = text_of("%s,%u", gids, flips << 29 | 1);
    }
    open_clean_map(renderer_of(state), map_text(8, 1, "", text_of(MAP_TILESET "%s", csv_layer("", gids))));
    const trp_picture *picture = draw_map();
    for (int32_t i = 0; i < 8 * 64; i++) {
        const int32_t flips = i / 64;
        const int32_t x = flips & 4 ? 7 - i % 8 : i % 8;
        const int32_t y = flips & 2 ? 7 - i / 8 % 8 : i / 8 % 8;
        assert_pixel(picture, flips * 8 + i % 8, i / 8 % 8, flips & 1 ? tiles_pixel(y, x) : tiles_pixel(x, y));
    }
}

static void the_margin_counts_once_and_a_partial_cell_is_dropped(void **state) {
    // 2 + 3 * 8 + 2 * 3 is the image's whole width, with no margin left on the right.
    const open_map map = open_map_text(
        renderer_of(state), map_text(3, 1, "",
                                     "<tileset firstgid='1' tilewidth='8' tileheight='8' margin='2' spacing='3'>"
                                     "<image source='tiles.png' width='999' height='999'/></tileset>\n"
                                     "<layer><data encoding='csv'>3,4,1</data></layer>"));
    assert_contains(map.problems, "line 3: no tileset has a picture for gid 4; cells left empty for that reason: 1");
    const trp_picture *picture = draw_map();
    check_area(picture, (trp_rect){0, 0, 8, 8}, (trp_point){24, 2}, 1);
    assert_pixel(picture, 12, 4, clear);
    check_area(picture, (trp_rect){16, 0, 8, 8}, (trp_point){2, 2}, 1);
}

static void a_collection_has_sparse_ids_and_parts_of_images(void **state) {
    const open_map map = open_clean_map(
        renderer_of(state),
        "{'type': 'map', 'width': 5, 'height': 2, 'tilewidth': 8, 'tileheight': 8, 'tilesets': [{'firstgid': 1, "
        "'tiles': [{'id': 70, 'image': 'tiles.png', 'x': 5, 'y': 3, 'width': 6, 'height': 11}, "
        "{'id': 3, 'image': 'tiles.png'}]}], 'layers': [{'type': 'tilelayer', 'data': [0,0,0,0,0, 4,0,0,0,71]}]}");
    const trp_picture *picture = draw_map();
    check_area(picture, (trp_rect){0, 0, 32, 16}, (trp_point){0, 0}, 1);
    check_area(picture, (trp_rect){32, 5, 6, 11}, (trp_point){5, 3}, 1);
    assert_pixel(picture, 32, 4, clear);
    assert_int_equal(map.info->image_count, 1);
}

static void tiles_can_be_drawn_at_the_size_of_the_grid(void **state) {
    open_clean_map(renderer_of(state),
                   map_text(2, 1, "",
                            "<tileset firstgid='1' tilewidth='4' tileheight='4' tilerendersize='grid'>"
                            "<image source='tiles.png'/></tileset>"
                            "<tileset firstgid='99' tilewidth='4' tileheight='2' tilerendersize='grid' "
                            "fillmode='preserve-aspect-fit'><image source='tiles.png'/></tileset>"
                            "<layer><data encoding='csv'>2,99</data></layer>"));
    const trp_picture *picture = draw_map();
    check_area(picture, (trp_rect){0, 0, 8, 8}, (trp_point){4, 0}, 2);
    check_area(picture, (trp_rect){8, 2, 8, 4}, (trp_point){0, 0}, 2);
    assert_pixel(picture, 10, 1, clear);
    assert_pixel(picture, 10, 6, clear);
}

#define ANIMATED_TILESET                                                                                               \
    "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/>"                                   \
    "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='6' duration='300'/></animation></tile>"  \
    "<tile id='1'><animation><frame tileid='2' duration='100'/><frame tileid='3' duration='0'/>"                       \
    "<frame tileid='4' duration='100'/></animation></tile></tileset>"

static void animated_tiles_follow_their_durations_and_stop_on_none(void **state) {
    const open_map map = open_clean_map(
        renderer_of(state), map_text(3, 1, "",
                                     ANIMATED_TILESET "<layer><data encoding='csv'>1,2,0</data></layer>"
                                                      "<objectgroup><object gid='1' x='16' y='8'/></objectgroup>"));
    static const struct {
        double step;
        trp_point looping, halting;
    } moments[] = {{0.05, {8, 0}, {16, 0}}, {0.1, {16, 8}, {24, 0}}, {0.2, {16, 8}, {24, 0}}, {0.1, {8, 0}, {24, 0}}};
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        assert_ok(trp_scene_advance(map.scene, moments[i].step));
        const trp_picture *picture = draw_map();
        check_area(picture, (trp_rect){0, 0, 8, 8}, moments[i].looping, 1);
        check_area(picture, (trp_rect){8, 0, 8, 8}, moments[i].halting, 1);
        check_area(picture, (trp_rect){16, 0, 8, 8}, moments[i].looping, 1);
    }
}

static void animating_tiles_uploads_nothing(void **state) {
    const open_map map = open_clean_map(renderer_of(state),
                                        map_text(2, 2, "", text_of(ANIMATED_TILESET "%s", csv_layer("", "1,1,3,1"))));
    draw_map();
    for (int frame = 0; frame < 10; frame++) {
        assert_ok(trp_scene_advance(map.scene, 0.07));
        draw_map();
        assert_int_equal(trp_renderer_frame_stats(renderer_of(state)).upload_bytes, 0);
    }
}

static void a_step_of_another_size_fills_its_tile(void **state) {
    open_clean_map(renderer_of(state),
                   map_text(1, 1, "",
                            "<tileset firstgid='1'><tile id='0' width='8' height='8'><image source='tiles.png'/>"
                            "<animation><frame tileid='1' duration='9'/></animation></tile>"
                            "<tile id='1' x='9' width='4' height='4'><image source='tiles.png'/></tile></tileset>"
                            "<layer><data encoding='csv'>1</data></layer>"));
    check_area(draw_map(), (trp_rect){0, 0, 8, 8}, (trp_point){9, 0}, 2);
}

static void parallax_multiplies_through_groups_and_counts_from_its_origin(void **state) {
    const open_map map =
        open_clean_map(renderer_of(state), map_text(8, 8, "parallaxoriginx='24' parallaxoriginy='40'",
                                                    "<group parallaxx='0.5' parallaxy='2'><imagelayer parallaxx='0.5'>"
                                                    "<image source='tiles.png'/></imagelayer></group>"));
    set_camera(map, 24, 40);
    check_area(draw_map(), (trp_rect){8, 0, 32, 8}, (trp_point){0, 8}, 1);
    set_camera(map, 24 + 16, 40 - 10);
    check_area(draw_map(), (trp_rect){8 - 4, -8 + 20, 32, 16}, (trp_point){0, 0}, 1);
}

static void a_repeating_image_fills_every_view_inside_the_map(void **state) {
    static const char *const factors[] = {"0", "0.3", "1", "2.5", "-1"};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        const open_map map = open_clean_map(
            renderer_of(state), map_text(40, 40, "parallaxoriginx='-70'",
                                         text_of("<imagelayer repeatx='1' repeaty='1' parallaxx='%s' parallaxy='%s'>"
                                                 "<image source='tiles.png'/></imagelayer>",
                                                 factors[i], factors[i])));
        assert_ok(trp_scene_wait(map.scene, INFINITY));
        static const trp_box views[] = {{160, 160, 320, 320}, {16, 304, 32, 32}, {304, 16, 32, 32}};
        for (size_t v = 0; v < COUNT_OF(views); v++) {
            const int32_t side = (int32_t)views[v].width;
            trp_picture *picture = &((stage *)*state)->picture;
            trp_picture_destroy(picture);
            set_camera(map, views[v].x, views[v].y);
            assert_ok(trp_scene_capture(map.scene, (trp_size){side, side}, picture));
            assert_int_equal(pixel_at(picture, 0, 0).a, 255);
            assert_int_equal(pixel_at(picture, side - 1, side - 1).a, 255);
        }
    }
}

static void the_background_tint_alpha_and_blend_modes_apply(void **state) {
    const open_map map =
        open_map_text(renderer_of(state),
                      map_text(4, 1, "backgroundcolor='#204060'",
                               text_of(MAP_TILESET "%s%s%s", csv_layer("tintcolor='#80ffff00'", "0,1,0,0"),
                                       csv_layer("mode='add'", "0,0,1,0"), csv_layer("mode='normal'", "0,0,0,1"))));
    assert_string_equal(map.problems, "");
    const trp_picture *picture = draw_map();
    assert_pixel(picture, 0, 0, (trp_rgba){32, 64, 96, 255});
    assert_pixel(picture, 8 + 4, 4, (trp_rgba){32, 64, 48, 255});
    assert_pixel(picture, 16 + 4, 4, (trp_rgba){64, 128, 196, 255});
    assert_pixel(picture, 24 + 4, 4, tiles_pixel(4, 4));
}

static void objects_are_drawn_from_the_top_down_unless_by_index(void **state) {
    const char *objects = "<object gid='1' x='0' y='12'/><object gid='2' x='0' y='8'/>"
                          "<object gid='3' x='0' y='13' visible='0'/><object x='0' y='14' width='8' height='8'/>";
    open_clean_map(renderer_of(state),
                   map_text(1, 2, "", text_of(MAP_TILESET "<objectgroup>%s</objectgroup>", objects)));
    check_area(draw_map(), (trp_rect){0, 4, 8, 8}, (trp_point){0, 0}, 1);
    open_clean_map(renderer_of(state),
                   map_text(1, 2, "", text_of(MAP_TILESET "<objectgroup draworder='index'>%s</objectgroup>", objects)));
    check_area(draw_map(), (trp_rect){0, 0, 8, 8}, (trp_point){8, 0}, 1);
}

static void a_template_shows_a_tile_of_its_own_tileset(void **state) {
    write_quoted("sets/tiles.tsj", "{'tilewidth': 4, 'tileheight': 4, 'image': '..\\\\tiles.png'}");
    write_quoted("kinds/big.tx", "<template><tileset firstgid='11' source='../sets/tiles.tsj'/>"
                                 "<object gid='12' width='8' height='8'/></template>");
    open_clean_map(renderer_of(state), map_text(3, 1, "",
                                                MAP_TILESET "<objectgroup><object template='kinds/big.tx' x='0' y='8'/>"
                                                            "<object template='kinds/big.tx' gid='3' x='8' y='8'/>"
                                                            "<object template='kinds/big.tx' x='16' y='8' width='4' "
                                                            "height='4'/></objectgroup>"));
    const trp_picture *picture = draw_map();
    check_area(picture, (trp_rect){0, 0, 8, 8}, (trp_point){4, 0}, 2);
    check_area(picture, (trp_rect){8, 0, 8, 8}, (trp_point){16, 0}, 1);
    check_area(picture, (trp_rect){16, 4, 4, 4}, (trp_point){4, 0}, 1);
}

static void an_infinite_isometric_map_is_never_cut_off(void **state) {
    open_clean_map(
        renderer_of(state),
        "<map orientation='isometric' infinite='1' width='100' height='100' tilewidth='8' tileheight='8'>" MAP_TILESET
        "<layer><data encoding='csv'><chunk x='32' y='-16' width='1' height='1'>2</chunk></data></layer></map>");
    check_area(draw_map(), (trp_rect){60, 0, 8, 8}, (trp_point){8, 0}, 1);
}

// One colour for the tiles in use, and another for all their neighbours in the image.
static void write_islands(trp_rgba land) {
    trp_rgba pixels[21 * 35];
    for (int32_t i = 0; i < 21 * 35; i++) {
        pixels[i] = i / 35 / 7 == 1 && i % 35 / 7 % 2 == 1 ? land : (trp_rgba){255, 0, 255, 255};
    }
    write_png("islands.png", 35, 21, pixels);
}

static const char *island_map(dice *rolls, int32_t corner) {
    const char *rows = "";
    for (int y = 0; y < 40; y++) {
        const char *row = "";
        for (int x = 0; x < 40; x++) {
            row = text_of("%s%u,", row, roll_below(rolls, 8) << 29 | (roll_chance(rolls, 0.5) ? 7 : 9));
        }
        rows = text_of("%s%s", rows, row);
    }
    return text_of("<map infinite='1' width='1' height='1' tilewidth='7' tileheight='7'><tileset firstgid='1' "
                   "tilewidth='7' tileheight='7'><image source='islands.png'/></tileset>"
                   "<layer offsetx='%d.3' parallaxy='0.999999'><data encoding='csv'>"
                   "<chunk x='%d' y='%d' width='40' height='40'>%s</chunk></data></layer></map>",
                   roll_whole(rolls, 0, 3), corner, corner, rows);
}

// The tiles are translucent, so that an overlap shows as well as a gap or a neighbour's texel does.
static void no_seam_shows_at_any_zoom_offset_or_filter(void **state) {
    stage *on = *state;
    dice rolls = {7};
    write_islands((trp_rgba){0, 255, 0, 128});
    for (int round = 0; round < 6; round++) {
        const int32_t corner = round < 3 ? -20 : 9000;
        const open_map map = open_map_file(on->renderer, write_quoted("map", island_map(&rolls, corner)),
                                           (trp_world_options){.filter = (trp_filter)(round % 3)});
        assert_ok(trp_scene_wait(map.scene, INFINITY));
        for (int view = 0; view < 40; view++) {
            trp_camera camera = map.info->camera;
            camera.zoom = view % 4 == 0 ? (float)roll_whole(&rolls, 1, 12) / 2 : exp2f(roll_float(&rolls, -1, 4));
            camera.position.x = (float)(corner + 20) * 7 + roll_float(&rolls, -20, 20);
            camera.position.y = (float)(corner + 20) * 7 + (float)roll_whole(&rolls, -80, 80) / 4;
            camera.rotation = view % 5 == 4 ? roll_float(&rolls, 0, 7) : 0;
            camera.snap = view % 7 == 6;
            assert_ok(trp_scene_set_camera(map.scene, &camera));
            trp_picture_destroy(&on->picture);
            assert_ok(trp_scene_capture(map.scene, (trp_size){75, 64}, &on->picture));
            for (int32_t i = 0; i < 75 * 64; i++) {
                assert_pixel(&on->picture, i % 75, i / 75, (trp_rgba){0, 255, 0, 128});
            }
        }
    }
}

static void a_layer_with_another_blend_mode_fails_by_name_and_the_rest_is_drawn(void **state) {
    const char *const layers[] = {csv_layer("name='glow' mode='overlay'", "0,1"),
                                  text_of("<group mode='multiply'>%s</group>", csv_layer("name='glow'", "0,1"))};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        const open_map map = open_map_text(
            renderer_of(state), map_text(2, 1, "", text_of(MAP_TILESET "%s%s", csv_layer("", "1,0"), layers[i])));
        assert_contains(map.problems, "warning: ");
        assert_fails(trp_scene_wait(map.scene, INFINITY), TRP_ERROR_UNSUPPORTED, "\"glow\": the blend mode");
        trp_picture picture;
        assert_ok(trp_scene_capture(map.scene, (trp_size){16, 8}, &picture));
        assert_pixel(&picture, 4, 4, tiles_pixel(4, 4));
        assert_int_equal(pixel_at(&picture, 12, 4).a, 0);
        trp_picture_destroy(&picture);
    }
    const char *hidden = text_of(MAP_TILESET "%s", csv_layer("mode='overlay' visible='0'", "1"));
    assert_contains(open_map_text(renderer_of(state), map_text(1, 1, "", hidden)).problems, "hidden layer");
    assert_int_equal(pixel_at(draw_map(), 4, 4).a, 0);
}

static void an_object_on_half_a_pixel_rounds_up_as_in_tiled(void **state) {
    static const char *const groups[] = {
        "<objectgroup><object gid='1' x='4.5' y='14.5'/>",
        "<objectgroup offsetx='0.25' offsety='-0.25'><object gid='1' x='4.25' y='14.75'/>",
        "<objectgroup offsetx='0.5' offsety='0.5'><object gid='1' x='4.5' y='14.5'/>",
        "<objectgroup><object gid='3221225473' x='12.5' y='6.5' rotation='180'/>",
    };
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        open_clean_map(renderer_of(state), map_text(3, 3, "", text_of(MAP_TILESET "%s</objectgroup>", groups[i])));
        const trp_picture *picture = draw_map();
        const int32_t top = i == 1 ? 8 : 7; // The picture starts above a layer that is moved up.
        assert_pixel(picture, 5, top, tiles_pixel(0, 0));
        assert_pixel(picture, 12, top + 7, tiles_pixel(7, 7));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_ONE(the_diagonal_flip_comes_before_the_other_two),
        MAP_ONE(the_margin_counts_once_and_a_partial_cell_is_dropped),
        MAP_ONE(a_collection_has_sparse_ids_and_parts_of_images),
        MAP_ONE(tiles_can_be_drawn_at_the_size_of_the_grid),
        MAP_ONE(animated_tiles_follow_their_durations_and_stop_on_none),
        MAP_ONE(animating_tiles_uploads_nothing),
        MAP_ONE(a_step_of_another_size_fills_its_tile),
        MAP_ONE(parallax_multiplies_through_groups_and_counts_from_its_origin),
        MAP_ONE(a_repeating_image_fills_every_view_inside_the_map),
        MAP_ONE(the_background_tint_alpha_and_blend_modes_apply),
        MAP_ONE(objects_are_drawn_from_the_top_down_unless_by_index),
        MAP_ONE(a_template_shows_a_tile_of_its_own_tileset),
        MAP_ONE(an_infinite_isometric_map_is_never_cut_off),
        MAP_EACH(no_seam_shows_at_any_zoom_offset_or_filter),
        MAP_ONE(a_layer_with_another_blend_mode_fails_by_name_and_the_rest_is_drawn),
        MAP_ONE(an_object_on_half_a_pixel_rounds_up_as_in_tiled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
