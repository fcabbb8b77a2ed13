// Each thing in an LDtk project that changes the picture.
#include "support/command_output.h"
#include "support/levels.h"

#define FIRST_TILE "{'px': [0, 0], 'src': [0, 0]}"

static const trp_rgba clear = {0};

static const trp_picture *draw(void **state, const char *project) {
    open_clean_map(renderer_of(state), project);
    return draw_map();
}

static const char *with_tileset(const char *members, const char *tiles) {
    return project_text(text_of("{'uid': 1, 'identifier': 'T', 'relPath': 'tiles.png', %s}", members), "",
                        level_text("L", "", layer_text("a", "", tiles)));
}

static void the_first_layer_is_in_front_unless_it_is_hidden(void **state) {
    const char *layers = text_of("%s, %s, %s", layer_text("hidden", "'visible': false,", FIRST_TILE),
                                 layer_text("front", "", "{'px': [0, 0], 'src': [8, 0]}"),
                                 layer_text("back", "", "{'px': [0, 0], 'src': [16, 0]}, {'px': [8, 0], 't': 7}"));
    const trp_picture *picture = draw(state, one_level("", layers));
    assert_pixel(picture, 1, 2, tiles_pixel(9, 2));
    assert_pixel(picture, 9, 2, tiles_pixel(25, 10));
    assert_pixel(picture, 17, 2, clear);
}

static void a_level_has_its_own_colour_or_the_projects(void **state) {
    const char *levels = text_of("%s, %s", level_text("a", "'__bgColor': '#102030',", ""), level_text("b", "", ""));
    const open_map map = open_clean_map(
        renderer_of(state), text_of("{'defaultLevelBgColor': '#405060', 'defs': {}, 'levels': [%s]}", levels));
    assert_pixel(draw_map(), 31, 15, (trp_rgba){16, 32, 48, 255});
    assert_ok(trp_world_show_layout(map.world, "b"));
    assert_pixel(draw_map(), 0, 0, (trp_rgba){64, 80, 96, 255});
}

static void values_and_entities_are_not_drawn(void **state) {
    const char *more = "'__type': 'IntGrid', 'intGridCsv': [1, 1, 1, 1, 1, 1, 1, 1], 'entityInstances': [{'px': [0, 0],"
                       " 'width': 8, 'height': 8, '__tile': {'tilesetUid': 1, 'x': 0, 'y': 0, 'w': 8, 'h': 8}}],";
    const char *definition = "{'uid': 2, 'intGridValues': [{'value': 1, 'color': '#ff0000'}]}";
    assert_int_equal(count_pixels_of(draw(state, one_level(definition, layer_text("a", more, ""))), clear), 32 * 16);
}

static void tiles_lie_within_padding_and_between_spacing(void **state) {
    const trp_picture *picture =
        draw(state, with_tileset("'tileGridSize': 6, 'padding': 1, 'spacing': 2", "{'px': [0, 0], 't': 5}"));
    assert_pixel(picture, 0, 0, tiles_pixel(9, 9));
    assert_pixel(picture, 5, 5, tiles_pixel(14, 14));
    assert_pixel(picture, 6, 5, clear);
}

static void a_tile_that_the_image_cuts_off_is_drawn_as_far_as_it_goes(void **state) {
    const trp_picture *picture = draw(
        state, with_tileset("'tileGridSize': 10", "{'px': [0, 0], 'src': [30, 10]}, {'px': [16, 0], 't': 3, 'f': 1}"));
    assert_pixel(picture, 1, 5, tiles_pixel(31, 15));
    assert_pixel(picture, 2, 5, clear);
    assert_pixel(picture, 1, 6, clear);
    assert_pixel(picture, 23, 0, tiles_pixel(30, 0));
    assert_pixel(picture, 21, 0, clear);
}

static void ids_count_by_the_image_as_it_was_saved(void **state) {
    const char *project = with_tileset("'tileGridSize': 8, 'pxWid': 16, 'pxHei': 16", "{'px': [0, 0], 't': 3}");
    assert_pixel(draw(state, project), 0, 0, tiles_pixel(8, 8));
}

static void a_layer_may_override_its_tileset(void **state) {
    write_png("red.png", 1, 1, &(trp_rgba){255, 0, 0, 255});
    const char *tilesets = LEVEL_TILESET ", {'uid': 5, 'identifier': 'R', 'relPath': 'red.png', 'tileGridSize': 1}";
    const char *level = level_text("L", "", layer_text("a", "'overrideTilesetUid': 5,", FIRST_TILE));
    assert_pixel(draw(state, project_text(tilesets, "", level)), 0, 0, (trp_rgba){255, 0, 0, 255});
}

static void the_pivot_places_a_tile_that_is_smaller_than_its_cell(void **state) {
    const char *definition = "{'uid': 2, 'tilePivotX': 0.5, 'tilePivotY': 1}";
    const char *layer = layer_text("a", "'__gridSize': 16,", FIRST_TILE ", {'px': [16, 0], 'src': [0, 0], 'f': 2}");
    const trp_picture *picture = draw(state, one_level(definition, layer));
    assert_pixel(picture, 4, 8, tiles_pixel(0, 0));
    assert_pixel(picture, 20, 0, tiles_pixel(0, 7));
    assert_int_equal(count_pixels_of(picture, clear), 32 * 16 - 2 * 64);
}

static void move_camera(const open_map *map, float x) {
    trp_camera camera = map->info->camera;
    camera.position.x += x;
    assert_ok(trp_scene_set_camera(map->scene, &camera));
}

static void a_parallax_layer_lines_up_in_the_middle_of_its_level(void **state) {
    const char *definition = "{'uid': 2, 'parallaxFactorX': 0.75, 'parallaxFactorY': -1, 'parallaxScaling': false}";
    const open_map map = open_clean_map(renderer_of(state), one_level(definition, layer_text("a", "", FIRST_TILE)));
    assert_pixel(draw_map(), 0, 0, tiles_pixel(0, 0));
    move_camera(&map, -8);
    assert_pixel(draw_map(), 2, 0, tiles_pixel(0, 0));
}

// The second scale leaves cells of no whole size.
static void parallax_scales_a_layer_about_the_middle_of_its_level(void **state) {
    const char *layer = layer_text("a", "'__pxTotalOffsetX': 4,", "{'px': [8, 8], 'src': [8, 8], 'f': 1}");
    const trp_picture *picture =
        draw(state, one_level("{'uid': 2, 'parallaxFactorX': -1, 'parallaxFactorY': -1}", layer));
    assert_pixel(picture, 8, 8, tiles_pixel(15, 8));
    assert_pixel(picture, 23, 15, tiles_pixel(8, 11));
    assert_int_equal(count_pixels_of(picture, clear), 32 * 16 - 16 * 8);
    picture = draw(state, one_level("{'uid': 2, 'parallaxFactorX': -0.05, 'parallaxFactorY': -0.05}", layer));
    assert_pixel(picture, 12, 8, tiles_pixel(15, 8));
    assert_pixel(picture, 19, 8, tiles_pixel(8, 8));
    assert_pixel(picture, 11, 8, clear);
}

static const char *with_background(const char *more, const char *placing) {
    const char *members = text_of("%s 'bgRelPath': 'tiles.png', '__bgPos': {%s},", more, placing);
    return project_text(LEVEL_TILESET, "", level_text("L", members, layer_text("a", "", "{'px': [24, 8], 't': 0}")));
}

static void a_background_image_is_cropped_scaled_and_placed_behind_the_layers(void **state) {
    const trp_picture *picture =
        draw(state, with_background("", "'cropRect': [4, 2, 9, 6], 'scale': [3, 2], 'topLeftPx': [2, 1]"));
    assert_pixel(picture, 2, 1, tiles_pixel(4, 2));
    assert_pixel(picture, 28, 6, tiles_pixel(12, 4));
    assert_pixel(picture, 29, 6, clear);
    assert_pixel(picture, 2, 13, clear);
    assert_pixel(picture, 24, 8, tiles_pixel(0, 0));
}

static void a_crop_may_cut_through_pixels(void **state) {
    const trp_picture *picture =
        draw(state, with_background("", "'cropRect': [1.25, 0, 8, 4], 'scale': [4, 4], 'topLeftPx': [0, 0]"));
    assert_pixel(picture, 2, 0, tiles_pixel(1, 0));
    assert_pixel(picture, 3, 0, tiles_pixel(2, 0));
    assert_pixel(picture, 31, 0, tiles_pixel(9, 0));
}

static void a_repeating_background_fills_the_level_from_its_pivot(void **state) {
    const char *more = "'pxWid': 74, 'pxHei': 40, 'bgPos': 'Repeat', 'bgPivotX': 0.5, 'bgPivotY': 1,";
    const trp_picture *picture =
        draw(state, with_background(more, "'cropRect': [0, 0, 32, 16], 'scale': [1, 1], 'topLeftPx': [21, 24]"));
    for (int32_t i = 0; i < 74 * 40; i++) {
        if (i / 74 / 8 != 1) {
            assert_pixel(picture, i % 74, i / 74, tiles_pixel((i % 74 + 11) % 32, (i / 74 + 8) % 16));
        }
    }
}

static void the_command_draws_and_lists_any_level(void **state) {
    (void)state;
    write_tiles();
    const char *levels = text_of("%s, %s", level_text("first", "", ""),
                                 level_text("second", "'pxWid': 9,", layer_text("ground", "", FIRST_TILE)));
    write_quoted("game.ldtk", project_text(LEVEL_TILESET, "", levels));
    assert_int_equal(run_command("troupe render game.ldtk --layout second --backend cpu -o level.png").status, 0);
    assert_int_equal(scratch_picture("level.png")->width, 9);
    assert_pixel(scratch_picture("level.png"), 3, 4, tiles_pixel(3, 4));
    const char *listed = run_command("troupe inspect game.ldtk").out;
    assert_contains(listed, "ldtk format, 32 x 16");
    assert_contains(listed, "first (listed here)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_ONE(the_first_layer_is_in_front_unless_it_is_hidden),
        MAP_ONE(a_level_has_its_own_colour_or_the_projects),
        MAP_ONE(values_and_entities_are_not_drawn),
        MAP_ONE(tiles_lie_within_padding_and_between_spacing),
        MAP_ONE(a_tile_that_the_image_cuts_off_is_drawn_as_far_as_it_goes),
        MAP_ONE(ids_count_by_the_image_as_it_was_saved),
        MAP_ONE(a_layer_may_override_its_tileset),
        MAP_ONE(the_pivot_places_a_tile_that_is_smaller_than_its_cell),
        MAP_ONE(a_parallax_layer_lines_up_in_the_middle_of_its_level),
        MAP_ONE(parallax_scales_a_layer_about_the_middle_of_its_level),
        MAP_ONE(a_background_image_is_cropped_scaled_and_placed_behind_the_layers),
        MAP_ONE(a_crop_may_cut_through_pixels),
        MAP_ONE(a_repeating_background_fills_the_level_from_its_pivot),
        cmocka_unit_test(the_command_draws_and_lists_any_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
