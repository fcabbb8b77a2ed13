// Tiled maps in tests: small ones written in the scratch folder, and loading and drawing any.
#ifndef SUPPORT_MAPS_H
#define SUPPORT_MAPS_H

#include "support/files.h"
#include "support/stage.h"
#include <troupe/world.h>

/// tiles.png: 4 x 2 tiles of 8 x 8, opaque, with no two pixels alike.
#define MAP_TILESET "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>"
#define MAP_JSON_TILESET "{'firstgid': 1, 'tilewidth': 8, 'tileheight': 8, 'image': 'tiles.png'}"

/// These write tiles.png, and give one of its pixels.
void write_tiles(void);
trp_rgba tiles_pixel(int32_t x, int32_t y);

/// Writes `text` to a scratch file, with each ' made a ".
const char *write_quoted(const char *name, const char *text);

/// An orthogonal map of 8 x 8 cells. `more` adds attributes.
const char *map_text(int32_t width, int32_t height, const char *more, const char *body);

/// A layer as large as its map.
const char *csv_layer(const char *attributes, const char *gids);

/// Only the latest is open: opening another, or close_map(), destroys its world and its picture.
typedef struct open_map {
    trp_result result;
    trp_world *world;
    trp_scene *scene;
    const trp_world_info *info;
    const char *problems; ///< A line for each: "warning: ..." or "error: ...".
} open_map;

open_map open_map_file(trp_renderer *renderer, const char *path, trp_world_options options);

/// Writes tiles.png and the map, and opens that.
open_map open_map_text(trp_renderer *renderer, const char *text);

/// The same, asserting that there is no problem.
open_map open_clean_map(trp_renderer *renderer, const char *text);

/// Asserts the result of opening a map, and that one of its problems holds `text`.
#define assert_outcome(map, result_wanted, text)                                                                       \
    do {                                                                                                               \
        const open_map refused = (map);                                                                                \
        assert_contains(refused.problems, text);                                                                       \
        assert_int_equal(refused.result, result_wanted);                                                               \
    } while (0)

void close_map(void);

/// The open map, at its own size. Valid until the next call.
const trp_picture *draw_map(void);

/// Lists what the open map shows, back to front. The list is valid until the next call.
const trp_hit *map_actors(trp_renderer *renderer, size_t *count);

/// Entries for a cmocka test list, like those of stage.h, that close the map afterwards.
#define MAP_NULL(test) TEST_ON(TRP_BACKEND_NULL, test, stage_open, close_map_stage)
#define MAP_ONE(test) TEST_ON(USUAL_BACKEND, test, stage_open, close_map_stage)
#define MAP_EACH(test) TEST_ON_EACH(test, stage_open, close_map_stage)

int close_map_stage(void **state);

static inline trp_renderer *renderer_of(void **state) {
    return ((stage *)*state)->renderer;
}

#endif
