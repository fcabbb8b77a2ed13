// Seeded tilemaps, edited under a moving camera, draw and pick as the same tiles do when each is an actor.
#include "support/files.h"
#include "support/seeds.h"
#include "tiling.h"
#include <math.h>
#include <stdlib.h>

enum { SIDE = 40, FIRST = -20, WIDTH = 8, HEIGHT = 6, SIDE_OF_HEXAGON = 2, SKEW_X = 3, SKEW_Y = -1, WALKERS = 12 };

// Tiles 1 to 3 are these frames, and tile 4 is a clip of the first two.
static const trp_frame_desc frames[] = {
    {.rect = {0, 0, WIDTH, HEIGHT}}, {.rect = {8, 2, WIDTH, HEIGHT}}, {.rect = {4, 4, 12, 20}}};
static const trp_vec2 TALL_OFFSET = {-2, 1};
static const float TALL_SORT_OFFSET = 5;

typedef struct game {
    dice rolls;
    trp_sheet *sheet;
    trp_tile_grid grid;
    bool y_sorted;
    trp_tilemap map;
    trp_tile tiles[SIDE * SIDE];
    trp_actor_desc walkers[WALKERS];
} game;

static trp_sheet *speckled_sheet(void) {
    trp_rgba pixels[24 * 24];
    dice rolls = {5};
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] =
            (trp_rgba){roll_byte(&rolls), roll_byte(&rolls), roll_byte(&rolls), roll_chance(&rolls, 0.2) ? 0 : 255};
    }
    const trp_clip_desc clip = {"blink", reel_frames, .step_count = 2, .fps = 4};
    return kept_sheet(&(trp_sheet_desc){&(trp_image_desc){write_png("speckled.png", 24, 24, pixels)}, 1, frames, 3,
                                        .clips = &clip, .clip_count = 1});
}

// The bottom left of a cell's box.
static trp_point corner_of(const trp_tile_grid *grid, int32_t x, int32_t y) {
    const int32_t side = grid->orientation == TRP_ORIENTATION_HEXAGONAL ? SIDE_OF_HEXAGON : 0;
    const int32_t pushed = ((grid->staggers_x ? x : y) & 1) != grid->staggers_even;
    switch (grid->orientation) {
    case TRP_ORIENTATION_ORTHOGONAL:
        return (trp_point){x * WIDTH, (y + 1) * HEIGHT};
    case TRP_ORIENTATION_ISOMETRIC:
        return (trp_point){(x - y - 1) * WIDTH / 2, (x + y + 2) * HEIGHT / 2};
    case TRP_ORIENTATION_OBLIQUE:
        return (trp_point){x * WIDTH + (y + 1) * SKEW_X, (y + 1) * HEIGHT + x * SKEW_Y};
    default:
        return grid->staggers_x ? (trp_point){x * (WIDTH + side) / 2, (y + 1) * HEIGHT + pushed * HEIGHT / 2}
                                : (trp_point){x * WIDTH + pushed * WIDTH / 2, y * (HEIGHT + side) / 2 + HEIGHT};
    }
}

typedef struct placed_tile {
    int32_t line, place, cell;
} placed_tile;

static int compare_places(const void *first, const void *second) {
    const placed_tile *a = first;
    const placed_tile *b = second;
    return a->line != b->line ? a->line - b->line : a->place - b->place;
}

static placed_tile place_of(const trp_tile_grid *grid, int32_t cell) {
    const int32_t x = FIRST + cell % SIDE;
    const int32_t y = FIRST + cell / SIDE;
    if (grid->orientation == TRP_ORIENTATION_ORTHOGONAL || grid->orientation == TRP_ORIENTATION_OBLIQUE) {
        return (placed_tile){grid->upwards ? -y : y, grid->leftwards ? -x : x, cell};
    }
    return (placed_tile){corner_of(grid, x, y).y, corner_of(grid, x, y).x, cell};
}

// A child draws the tile, and its parent stands where the tile sorts.
static void add_as_actors(const game *of, trp_scene *scene, int32_t cell) {
    const trp_tile tile = of->tiles[cell];
    const uint32_t frame = (tile & TRP_TILE_NUMBER) - 1;
    const trp_point corner = corner_of(&of->grid, FIRST + cell % SIDE, FIRST + cell / SIDE);
    const float rise = of->grid.orientation == TRP_ORIENTATION_OBLIQUE ? (HEIGHT - SKEW_Y) / 2.0F : HEIGHT / 2.0F;
    const trp_vec2 foot = {(float)corner.x + of->grid.origin.x, (float)corner.y + of->grid.origin.y};
    trp_actor_desc desc = trp_actor_desc_default();
    desc.position = (trp_vec2){foot.x, foot.y - rise + (frame == 2 ? TALL_SORT_OFFSET : 0)};
    trp_actor parent;
    trp_actor child;
    assert_ok(trp_actor_create(scene, &desc, &parent));

    const bool swaps = (tile & TRP_TILE_FLIP_DIAGONAL) != 0;
    const float x = (tile & TRP_TILE_FLIP_X) != 0 ? -1 : 1;
    const float y = (tile & TRP_TILE_FLIP_Y) != 0 ? -1 : 1;
    const trp_rect rect = frames[frame % 3].rect;
    const trp_vec2 offset = frame == 2 ? TALL_OFFSET : (trp_vec2){0};
    const trp_vec2 middle = {offset.x + (float)(swaps ? rect.height : rect.width) / 2,
                             offset.y + foot.y - desc.position.y - (float)(swaps ? rect.width : rect.height) / 2};
    desc.source = frame < 3 ? (trp_source){of->sheet, .index = frame} : (trp_source){0};
    desc.sheet = frame < 3 ? NULL : of->sheet;
    desc.user_data = 1000 + (uint64_t)cell;
    assert_ok(trp_actor_create(scene, &desc, &child));
    assert_ok(trp_actor_attach(scene, child, parent, TRP_FOLLOW_ALL));
    assert_ok(trp_actor_set_matrix(scene, child,
                                   swaps ? (trp_matrix){0, y, x, 0, middle.x, middle.y}
                                         : (trp_matrix){x, 0, 0, y, middle.x, middle.y}));
}

static trp_scene *make_twin(const game *of, const stage *on) {
    trp_scene *twin = NULL;
    assert_ok(trp_scene_create(on->renderer, NULL, &twin));
    assert_ok(trp_layer_set(twin, (trp_layer){0}, plain_layer(0, of->y_sorted)));
    placed_tile order[SIDE * SIDE];
    for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
        order[cell] = place_of(&of->grid, cell);
    }
    qsort(order, COUNT_OF(order), sizeof *order, compare_places);
    assert_ok(trp_actors_create(twin, of->walkers, 0, WALKERS / 2, NULL));
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (of->tiles[order[i].cell] != 0) {
            add_as_actors(of, twin, order[i].cell);
        }
    }
    assert_ok(trp_actors_create(twin, of->walkers + WALKERS / 2, 0, WALKERS / 2, NULL));
    const trp_camera camera = trp_scene_camera(on->scene);
    assert_ok(trp_scene_set_camera(twin, &camera));
    assert_ok(trp_scene_advance(twin, trp_scene_time(on->scene)));
    return twin;
}

static void edit(game *of, trp_scene *scene, int count) {
    const uint32_t flips = of->grid.orientation == TRP_ORIENTATION_HEXAGONAL ? 0xc0000000 : 0xe0000000;
    for (int i = 0; i < count; i++) {
        const int32_t cell = roll_whole(&of->rolls, 0, SIDE * SIDE - 1);
        const trp_point at = {FIRST + cell % SIDE, FIRST + cell / SIDE};
        const trp_tile number = roll_below(&of->rolls, 5);
        of->tiles[cell] = number > 0 ? number | (roll_below(&of->rolls, 8) << 29 & flips) : 0;
        assert_ok(trp_tilemap_set(scene, of->map, at, of->tiles[cell]));
    }
}

static void start(game *of, const stage *on, uint32_t seed) {
    dice *rolls = &of->rolls;
    trp_tilemap_desc desc = trp_tilemap_desc_default();
    of->grid = (trp_tile_grid){{WIDTH, HEIGHT},
                               (trp_orientation)(seed % 5),
                               {(float)roll_whole(rolls, -9, 9), 3},
                               .side = SIDE_OF_HEXAGON,
                               .skew = {SKEW_X, SKEW_Y}};
    of->grid.staggers_x = of->grid.leftwards = roll_chance(rolls, 0.5);
    of->grid.staggers_even = of->grid.upwards = roll_chance(rolls, 0.5);
    desc.grid = of->grid;
    desc.sheet = of->sheet;
    for (size_t i = 0; i < WALKERS; i++) {
        of->walkers[i] = corner_desc((trp_source){of->sheet, .index = 2}, (float)roll_whole(rolls, -60, 60),
                                     (float)roll_whole(rolls, -60, 60));
        of->walkers[i].user_data = 1 + i;
    }
    assert_ok(trp_actors_create(on->scene, of->walkers, 0, WALKERS / 2, NULL));
    of->map = add_tilemap(on->scene, desc);
    assert_ok(trp_actors_create(on->scene, of->walkers + WALKERS / 2, 0, WALKERS / 2, NULL));
    assert_ok(
        trp_tilemap_define(on->scene, of->map, 3, 1,
                           &(trp_tile_desc){of->sheet, 2, .offset = TALL_OFFSET, .sort_offset = TALL_SORT_OFFSET}));
    assert_ok(trp_tilemap_define(on->scene, of->map, 4, 1, &(trp_tile_desc){of->sheet, .clip = "blink"}));
    edit(of, on->scene, SIDE * SIDE);
}

static uint64_t number_of(const trp_scene *scene, trp_hit hit) {
    trp_point cell = {0};
    return hit.user_data == 0 && trp_actor_get_cell(scene, hit.actor, &(trp_tilemap){0}, &cell) == TRP_OK
               ? (uint64_t)(1000 + (cell.y - FIRST) * SIDE + cell.x - FIRST)
               : hit.user_data;
}

// With `lifts`, the tiles that it finds become actors.
static void compare_picks(game *of, trp_scene *scene, trp_scene *twin, bool lifts) {
    for (int i = 0; i < 20; i++) {
        const trp_box box = {roll_float(&of->rolls, 0, 100), roll_float(&of->rolls, 0, 100), 20, 20};
        const trp_hit hit = hit_at(scene, box.x, box.y);
        assert_int_equal(number_of(scene, hit), hit_at(twin, box.x, box.y).user_data);
        trp_hit hits[2][6];
        size_t counts[2];
        assert_ok(trp_view_pick_all(&(trp_view){scene}, box, hits[0], 6, &counts[0]));
        assert_ok(trp_view_pick_all(&(trp_view){twin}, box, hits[1], 6, &counts[1]));
        assert_int_equal(counts[0], counts[1]);
        for (size_t k = 0; k < counts[0] && k < 6; k++) {
            assert_int_equal(number_of(scene, hits[0][k]), hits[1][k].user_data);
        }
        if (hit.actor.id != 0 && lifts) {
            assert_ok(trp_actor_set_visible(scene, hit.actor, true));
        }
    }
}

static void compare(game *of, stage *on, bool lifts) {
    stage twin = {on->backend, on->renderer, make_twin(of, on)};
    stage_capture(&twin);
    for (int i = 0; i < 1 + lifts; i++) {
        assert_looks_like(on, &twin.picture);
        assert_in_range(trp_renderer_frame_stats(on->renderer).draw_calls, 0, 1);
        compare_picks(of, on->scene, twin.scene, lifts);
    }
    trp_picture_destroy(&twin.picture);
    trp_scene_destroy(twin.scene);
}

static void tiles_draw_and_pick_as_actors_do(void **state) {
    stage *on = *state;
    trp_sheet *sheet = speckled_sheet();
    for (uint32_t seed = 0; seed < seed_count(5); seed++) {
        game of = {{seed}, sheet};
        trp_scene_destroy(on->scene);
        assert_ok(trp_scene_create(on->renderer, NULL, &on->scene));
        start(&of, on, seed);
        for (int round = 0; round < 6; round++) {
            of.y_sorted = round % 3 != 0;
            assert_ok(trp_layer_set(on->scene, (trp_layer){0}, plain_layer(0, of.y_sorted)));
            for (int frame = 0; frame < 4; frame++) {
                edit(&of, on->scene, roll_whole(&of.rolls, 0, 9));
                look_from(on->scene, (float)roll_whole(&of.rolls, -160, 40), (float)roll_whole(&of.rolls, -120, 40),
                          (float)roll_whole(&of.rolls, 1, 2));
                advance_by(on, 0.078125);
                draw_stats(on);
            }
            compare(&of, on, round == 5);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_EACH(tiles_draw_and_pick_as_actors_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
