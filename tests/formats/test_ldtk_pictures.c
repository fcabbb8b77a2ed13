// Levels look as their lists of tiles do when plain code draws them in order.
#include "conformance/dice.h"
#include "support/command_output.h"
#include "support/levels.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLES "ldtk/deepnight+ldtk/"

/// Opaque, so that its colours need no alpha.
typedef struct canvas {
    int width, height;
    double *rgb;
} canvas;

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static double number_or(const cJSON *object, const char *key, double fallback) {
    return cJSON_IsNumber(member(object, key)) ? json_number_at(object, key) : fallback;
}

static int item_of(const cJSON *object, const char *key, int index) {
    return cJSON_GetArrayItem(member(object, key), index)->valueint;
}

static cJSON *parse_file(const char *folder, const char *name) {
    cJSON *json = cJSON_Parse(read_bytes(text_of("%s%s", folder, name)).data);
    assert_non_null(json);
    return json;
}

static void blend(const canvas *onto, int x, int y, trp_rgba color, double opacity) {
    const double alpha = opacity * color.a / 255;
    const double channels[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3 && x >= 0 && y >= 0 && x < onto->width && y < onto->height; i++) {
        double *value = &onto->rgb[(y * onto->width + x) * 3 + i];
        *value += (channels[i] - *value) * alpha;
    }
}

static void paint_tile(const canvas *onto, const cJSON *layer, const cJSON *tile, const trp_picture *image, int side) {
    const int flips = (int)number_or(tile, "f", 0);
    const int cell = (int)json_number_at(layer, "__gridSize");
    const int left = item_of(tile, "px", 0) + (int)number_or(layer, "__pxTotalOffsetX", 0);
    const int top = item_of(tile, "px", 1) + (int)number_or(layer, "__pxTotalOffsetY", 0);
    const double opacity = number_or(tile, "a", 1) * number_or(layer, "__opacity", 1);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            blend(onto, left + ((flips & 1) != 0 ? cell - 1 - x : x), top + ((flips & 2) != 0 ? cell - 1 - y : y),
                  pixel_at(image, item_of(tile, "src", 0) + x, item_of(tile, "src", 1) + y), opacity);
        }
    }
}

static void paint_layer(const canvas *onto, const char *folder, const cJSON *project, const cJSON *layer) {
    const cJSON *tileset = member(member(project, "defs"), "tilesets")->child;
    while (tileset != NULL && json_number_at(tileset, "uid") != number_or(layer, "__tilesetDefUid", -1)) {
        tileset = tileset->next;
    }
    if (tileset == NULL) {
        return;
    }
    trp_picture image = {0};
    assert_ok(trp_picture_load(text_of("%s%s", folder, json_text_at(tileset, "relPath")), NULL, &image));
    static const char *const lists[] = {"autoLayerTiles", "gridTiles"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const cJSON *list = member(layer, lists[i]);
        for (const cJSON *tile = list != NULL ? list->child : NULL; tile != NULL; tile = tile->next) {
            paint_tile(onto, layer, tile, &image, (int)json_number_at(tileset, "tileGridSize"));
        }
    }
    trp_picture_destroy(&image);
}

static canvas paint_level(const char *folder, const cJSON *project, const cJSON *level) {
    canvas made = {(int)json_number_at(level, "pxWid"), (int)json_number_at(level, "pxHei")};
    made.rgb = calloc((size_t)made.width * (size_t)made.height * 3, sizeof *made.rgb);
    assert_non_null(made.rgb);
    const unsigned long color = strtoul(json_text_at(level, "__bgColor") + 1, NULL, 16);
    for (int i = 0; i < made.width * made.height; i++) {
        blend(&made, i % made.width, i / made.width,
              (trp_rgba){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255}, 1);
    }
    const cJSON *layers = member(level, "layerInstances");
    for (int i = cJSON_GetArraySize(layers); i > 0; i--) {
        paint_layer(&made, folder, project, cJSON_GetArrayItem(layers, i - 1));
    }
    return made;
}

// A device rounds after each blend, and keeps an opacity in 8 bits.
static void check_level(const open_map *map, const char *folder, const cJSON *project, const cJSON *level) {
    assert_ok(trp_world_show_layout(map->world, json_text_at(level, "identifier")));
    const trp_picture *drawn = draw_map();
    const canvas expected = paint_level(folder, project, level);
    assert_true(drawn->width == expected.width && drawn->height == expected.height);
    size_t wrong = 0;
    for (int i = 0; i < expected.width * expected.height * 4; i++) {
        wrong += fabs(drawn->rgba[i] - (i % 4 < 3 ? expected.rgb[i / 4 * 3 + i % 4] : 255)) > 2;
    }
    free(expected.rgb);
    assert_int_equal(wrong, 0);
}

// Returns how many levels it has compared.
static size_t check_project(void **state, const char *folder, const char *name) {
    const open_map map = open_map_file(renderer_of(state), text_of("%s%s", folder, name), (trp_world_options){0});
    assert_string_equal(map.problems, "");
    cJSON *project = parse_file(folder, name);
    size_t count = 0;
    for (const cJSON *level = member(project, "levels")->child; level != NULL; level = level->next, count++) {
        const char *path = cJSON_GetStringValue(member(level, "externalRelPath"));
        cJSON *own = path != NULL ? parse_file(folder, path) : NULL;
        check_level(&map, folder, project, own != NULL ? own : level);
        cJSON_Delete(own);
    }
    cJSON_Delete(project);
    assert_int_equal(map.info->layout_count, count);
    return count;
}

static void every_level_of_the_editors_samples_is_drawn_right(void **state) {
    const char *folder = text_of("%s/", corpus_path(SAMPLES));
    assert_int_equal(check_project(state, folder, "AutoLayers_5_Advanced.ldtk"), 1);
    assert_int_equal(check_project(state, folder, "SeparateLevelFiles.ldtk"), 3);
    assert_int_equal(check_project(state, folder, "Typical_2D_platformer_example.ldtk"), 4);
}

static const char *random_tiles(dice *rolls, int cell, int count) {
    const char *tiles = "";
    for (int i = 0; i < count; i++) {
        const int astray = roll_chance(rolls, 0.3) ? cell : 0;
        const int x = roll_whole(rolls, -1, 20) * cell + roll_whole(rolls, 0, astray);
        const int y = roll_whole(rolls, -1, 3) * cell + roll_whole(rolls, 0, astray);
        const int id = roll_whole(rolls, 0, 7);
        const int flips = roll_whole(rolls, 0, 3);
        tiles = text_of("%s%s{'px': [%d, %d], 'src': [%d, %d], 'f': %d, 'a': %s}", tiles, i > 0 ? "," : "", x, y,
                        id % 4 * 8, id / 4 * 8, flips, roll_chance(rolls, 0.2) ? "0.8" : "1");
    }
    return tiles;
}

// The cells are smaller than the tiles, as large, and larger; and the longest lists outgrow the tilemaps.
static void tiles_that_overlap_keep_the_order_of_their_list(void **state) {
    write_tiles();
    dice rolls = {1};
    static const int cells[] = {3, 8, 11};
    for (int round = 0; round < 9; round++) {
        const int cell = cells[round % 3];
        const char *more =
            text_of("'__gridSize': %d, '__cWid': 20, '__pxTotalOffsetX': 3, '__pxTotalOffsetY': 5,", cell);
        const char *layer = layer_text("a", more, random_tiles(&rolls, cell, 20 << round / 3 * 2));
        const char *level = level_text("L", "'pxWid': 240, 'pxHei': 48, '__bgColor': '#203040',", layer);
        write_quoted("stacks.ldtk", project_text(LEVEL_TILESET, "", level));
        assert_int_equal(check_project(state, scratch_path(""), "stacks.ldtk"), 1);
    }
}

static void a_bare_project_is_drawn_as_expected(void **state) {
    trp_picture expected = {0};
    assert_ok(trp_picture_load(SOURCE_FOLDER "/tests/formats/ldtk_project/expected.png", NULL, &expected));
    const open_map map =
        open_map_file(renderer_of(state), SOURCE_FOLDER "/tests/formats/ldtk_project/a.ldtk", (trp_world_options){0});
    assert_string_equal(map.problems, "");
    assert_string_equal(map.info->format, "ldtk");
    assert_int_equal(picture_difference(draw_map(), &expected), 0);
    trp_picture_destroy(&expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_EACH(every_level_of_the_editors_samples_is_drawn_right),
        MAP_EACH(tiles_that_overlap_keep_the_order_of_their_list),
        MAP_ONE(a_bare_project_is_drawn_as_expected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
