// The files of an LDtk project: finding them, what may be wrong with them, and their limits.
#include "support/levels.h"
#include "support/metered.h"
#include <stdlib.h>
#include <string.h>

#define ONE_TILE "{'px': [0, 0], 'src': [0, 0]}"

enum { MEGABYTE = 1 << 20 };

static const char *repeated(const char *text, size_t count) {
    const size_t length = strlen(text);
    char *all = calloc(count * length + 1, 1);
    assert_non_null(all);
    for (size_t i = 0; i < count; i++) {
        memcpy(all + i * length, text, length + 1);
    }
    const char *kept = text_of("%s", all);
    free(all);
    return kept;
}

static const char *level_entry(const char *path) {
    return text_of("{'identifier': 'L', 'layerInstances': null, 'externalRelPath': '%s'},", path);
}

static void paths_in_a_levels_own_file_start_from_the_project(void **state) {
    const char *background = "'bgRelPath': 'tiles.png', '__bgPos': {'cropRect': [0, 0, 1, 1], 'scale': [1, 1], "
                             "'topLeftPx': [0, 0]},";
    write_quoted("game/cave.ldtkl", text_of("\xef\xbb\xbf%s", level_text("Cave", background, "")));
    const open_map map = open_clean_map(renderer_of(state), project_text("", "", level_entry("game\\\\cave.ldtkl")));
    assert_string_equal(map.info->layout->name, "Cave");
    assert_string_equal(map.info->images[0], scratch_path("tiles.png"));
    assert_int_equal(map.info->file_count, 2);
}

static void a_level_file_that_cannot_be_used_is_named(void **state) {
    trp_renderer *renderer = renderer_of(state);
    write_quoted("good.ldtkl", level_text("L", "", ""));
    write_quoted("other.json", "{'frames': []}");
    static const struct {
        const char *path;
        trp_result result;
        const char *message;
    } faults[] = {
        {"gone.ldtkl", TRP_ERROR_NOT_FOUND, "cannot find the level \"gone.ldtkl\""},
        {"other.json", TRP_ERROR_FORMAT, "\"other.json\" is not an LDtk level"},
        {"map", TRP_ERROR_FORMAT, "\"map\" is not an LDtk level"},
        {"good.ldtkl", TRP_ERROR_FORMAT, "is an earlier level's file"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const char *levels = text_of("%s%s", level_entry("good.ldtkl"), level_entry(faults[i].path));
        assert_outcome(open_map_text(renderer, project_text("", "", levels)), faults[i].result, faults[i].message);
    }
}

static void a_level_alone_says_to_open_its_project(void **state) {
    assert_outcome(open_map_text(renderer_of(state), level_text("L", "", "")), TRP_ERROR_FORMAT, "open the .ldtk file");
}

static const char *with_tileset(const char *members, const char *tiles) {
    return project_text(text_of("{%s, 'uid': 1, 'identifier': 'T', 'tileGridSize': 8}", members), "",
                        level_text("L", "", layer_text("a", "", tiles)));
}

static void a_broken_tileset_is_an_error_only_if_a_tile_is_drawn_from_it(void **state) {
    static const struct {
        const char *members, *message;
        trp_result result;
        bool warns;
    } faults[] = {
        {"'relPath': 'gone.png'", "cannot find the image \"gone.png\"", TRP_ERROR_NOT_FOUND, true},
        {"'relPath': 'tiles.png', 'padding': -1", "padding: must be at least 0", TRP_ERROR_FORMAT, true},
        {"'relPath': null", "\"T\", which has no image file", TRP_ERROR_NOT_FOUND},
        {"'embedAtlas': 'LdtkIcons'", "icons that are built into LDtk", TRP_ERROR_NOT_FOUND},
        {"'relPath': 'tiles.png', 'padding': 8", "holds no tile", TRP_ERROR_FORMAT},
        {"'uid': 9, 'relPath': 'tiles.png'", "none of the project's tilesets", TRP_ERROR_FORMAT},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const open_map unused = open_map_text(renderer_of(state), with_tileset(faults[i].members, ""));
        assert_outcome(unused, TRP_OK, faults[i].warns ? faults[i].message : "");
        assert_int_equal(unused.problems[0] != '\0', faults[i].warns);
        assert_outcome(open_map_text(renderer_of(state), with_tileset(faults[i].members, ONE_TILE)), faults[i].result,
                       faults[i].message);
    }
}

static void a_missing_image_may_be_allowed(void **state) {
    const char *path = write_quoted("map", with_tileset("'relPath': 'gone.png', 'pxWid': 8, 'pxHei': 8", ONE_TILE));
    const open_map map = open_map_file(renderer_of(state), path, (trp_world_options){.allow_missing_images = true});
    assert_outcome(map, TRP_OK, "gone.png");
    assert_int_equal(map.info->layers[0].actors, 1);
}

static void a_wrong_value_is_reported_where_it_stands(void **state) {
    static const struct {
        const char *more, *tiles;
        trp_result result;
        const char *message;
    } faults[] = {
        {"", "{'px': [0], 't': 0}", TRP_ERROR_FORMAT, "\"a\": gridTiles[0].px: must be a list of 2 numbers"},
        {"", "{'px': [0, 1e9], 't': 0}", TRP_ERROR_FORMAT, "px[1]: must be within"},
        {"", "{'px': [0, 0], 'src': [3, 0]}", TRP_ERROR_FORMAT, "3, 0 is not the corner of a tile in \"T\""},
        {"", "{'px': [0, 0], 'src': [32, 0]}", TRP_OK, "outside the image of \"T\", and are left out: 1"},
        {"'__gridSize': 0,", "", TRP_ERROR_FORMAT, "__gridSize: must be at least 1"},
        {"'__cWid': 1000000,", "", TRP_ERROR_LIMIT, "reaches more than"},
        {"'intGridCsv': [1, 2],", "", TRP_ERROR_FORMAT, "intGridCsv: holds 2"},
        {"'intGrid': [{'coordId': 8}],", "", TRP_ERROR_FORMAT, "must be one of the layer's cells"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const char *project = one_level("", layer_text("a", faults[i].more, faults[i].tiles));
        assert_outcome(open_map_text(renderer_of(state), project), faults[i].result, faults[i].message);
    }
    assert_outcome(open_map_text(renderer_of(state), project_text("", "", "")), TRP_ERROR_FORMAT, "has no levels");
    const char *crop = "'bgRelPath': 'tiles.png', '__bgPos': {'cropRect': [0, 0, 40, 1], 'scale': [1, 1], "
                       "'topLeftPx': [0, 0]},";
    assert_outcome(open_map_text(renderer_of(state), project_text("", "", level_text("L", crop, ""))),
                   TRP_ERROR_FRAME_BOUNDS, "ends outside tiles.png");
}

static void a_small_file_cannot_get_past_the_limits(void **state) {
    (void)state;
    metered run = {0};
    start_metered(&run, (trp_limits){.file_bytes = MEGABYTE, .actors = 50});
    const char *half = layer_text("a", "'__cWid': 400, '__cHei': 400, 'intGrid': [{'coordId': 0}],", "");
    assert_outcome(open_map_text(run.renderer, one_level("", text_of("%s, %s", half, half))), TRP_ERROR_LIMIT,
                   "400 x 400 values take the project over the limit file_bytes");
    const char *pattern = "'bgRelPath': 'tiles.png', 'bgPos': 'Repeat', '__bgPos': {'cropRect': [0, 0, 1, 1], "
                          "'scale': [1, 1], 'topLeftPx': [0, 0]},";
    assert_outcome(open_map_text(run.renderer, project_text("", "", level_text("L", pattern, ""))), TRP_ERROR_LIMIT,
                   "repeats 32 x 16 times");
    assert_outcome(open_map_text(run.renderer, one_level("", layer_text("a", "", repeated(ONE_TILE ",", 100)))),
                   TRP_ERROR_LIMIT, "limit actors");
    assert_outcome(open_map_text(run.renderer, one_level("", repeated("{},", TRP_MAX_LAYERS))), TRP_ERROR_LIMIT,
                   "may have 4095 layers");
    assert_in_range(run.memory.peak_bytes, 0, 4 * MEGABYTE);
    stop_metered(&run);
}

// As trees of JSON, the values, or all the files at once, would take more than such a limit allows a load.
static void large_int_grids_and_many_level_files_load_under_a_tight_limit(void **state) {
    (void)state;
    metered run = {0};
    start_metered(&run, (trp_limits){.file_bytes = (size_t)8 * MEGABYTE});
    const char *values = text_of("'__cWid': 1000, '__cHei': 1000, 'intGridCsv': [%s 5],", repeated("0,", 999999));
    const open_map large = open_clean_map(run.renderer, one_level("", layer_text("a", values, "")));
    assert_int_equal(trp_node_cell(level_layer(&large, "a"), (trp_point){999, 999}).value, 5);

    const char *level = level_text("L", text_of("'other': [%s],", repeated("0,", 2000)), layer_text("a", "", ONE_TILE));
    const char *entries = "";
    for (int i = 0; i < 500; i++) {
        write_quoted(text_of("many/%d.ldtkl", i), level);
        entries = text_of("%s%s", entries, level_entry(text_of("many/%d.ldtkl", i)));
    }
    assert_int_equal(open_clean_map(run.renderer, project_text(LEVEL_TILESET, "", entries)).info->layout_count, 500);
    stop_metered(&run);
}

static void what_is_kept_of_level_files_counts_towards_the_limit(void **state) {
    (void)state;
    metered run = {0};
    start_metered(&run, (trp_limits){.file_bytes = (size_t)2 * MEGABYTE});
    const char *level = level_text("L", text_of("'__neighbours': [%s],", repeated("0,", 20000)), "");
    const char *entries = "";
    for (int i = 0; i < 50; i++) {
        write_quoted(text_of("%d.ldtkl", i), level);
        entries = text_of("%s%s", entries, level_entry(text_of("%d.ldtkl", i)));
    }
    assert_outcome(open_map_text(run.renderer, project_text("", "", entries)), TRP_ERROR_LIMIT, "holds so many items");
    assert_in_range(run.memory.peak_bytes, 0, 80 * MEGABYTE);
    stop_metered(&run);
}

// The padding moves the points at which the load needs a fresh block of memory, and so can fail.
static void failed_allocations_leak_nothing(void **state) {
    (void)state;
    write_tiles();
    const char *whole = read_bytes(SOURCE_FOLDER "/tests/fuzz/seeds/ldtk/whole.ldtk").data;
    for (int padding = 0; padding < 4096; padding += 256) {
        check_each_failure(write_text("map", text_of("{\"iid\": \"%*s\", %s", padding, "", whole + 1)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_NULL(paths_in_a_levels_own_file_start_from_the_project),
        MAP_NULL(a_level_file_that_cannot_be_used_is_named),
        MAP_NULL(a_level_alone_says_to_open_its_project),
        MAP_NULL(a_broken_tileset_is_an_error_only_if_a_tile_is_drawn_from_it),
        MAP_NULL(a_missing_image_may_be_allowed),
        MAP_NULL(a_wrong_value_is_reported_where_it_stands),
        cmocka_unit_test(a_small_file_cannot_get_past_the_limits),
        cmocka_unit_test(large_int_grids_and_many_level_files_load_under_a_tight_limit),
        cmocka_unit_test(what_is_kept_of_level_files_counts_towards_the_limit),
        cmocka_unit_test(failed_allocations_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
