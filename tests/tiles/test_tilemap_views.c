// What a view of a tilemap costs, and the overview that it draws from far away.
#include "support/files.h"
#include "support/rig.h"
#include "tiling.h"
#include <math.h>

enum { CHUNK_BYTES = TRP_TILE_CHUNK_SIDE * TRP_TILE_CHUNK_SIDE * 72, SCREEN = 128 };

static const trp_rect WHOLE_SCREEN = {0, 0, SCREEN, SCREEN};

static void set_overview(trp_scene *scene, bool wanted) {
    trp_layer_desc layer = trp_layer_desc_default();
    layer.no_overview = !wanted;
    assert_ok(trp_layer_set(scene, (trp_layer){0}, &layer));
}

typedef struct cost {
    size_t most_sprites, uploaded, bytes;
} cost;

static cost cost_of_panning(rig *on, int32_t side, float zoom) {
    rig_start(on);
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    assert_ok(trp_tilemap_fill(on->scene, map, (trp_rect){0, 0, side, side}, 1));
    const size_t before = on->memory.bytes;
    cost taken = {0};
    for (int frame = 0; frame < 100; frame++) {
        look_from(on->scene, (float)(frame * 4) / zoom, 0, zoom);
        assert_ok(trp_scene_draw(on->scene));
        const trp_frame_stats stats = trp_renderer_frame_stats(on->renderer);
        taken.most_sprites = stats.actors > taken.most_sprites ? stats.actors : taken.most_sprites;
        taken.uploaded += stats.upload_bytes;
    }
    taken.bytes = on->memory.bytes - before;
    rig_stop(on);
    return taken;
}

static void a_frames_cost_follows_the_view_and_not_the_map(void **state) {
    const cost small = cost_of_panning(*state, 200, 1);
    const cost large = cost_of_panning(*state, 2000, 1);
    assert_memory_equal(&small, &large, sizeof small);
    assert_in_range(large.most_sprites, 32 * 32, 5 * 4 * 256);
    assert_in_range(cost_of_panning(*state, 2000, 0.1F).most_sprites, 1, 9);
}

static void the_limit_actors_bounds_the_tiles_in_view_and_not_those_seen_before(void **state) {
    rig *on = *state;
    on->desc.limits.actors = 2000;
    rig_start(on);
    assert_ok(trp_tilemap_fill(on->scene, add_tilemap(on->scene, reel_tiles()), (trp_rect){0, 0, 500, 500}, 1));
    look_from(on->scene, 0, 0, 0.5F);
    assert_fails(trp_scene_draw(on->scene), TRP_ERROR_LIMIT, "the tiles in view are over the limit actors of 2000");
    for (int frame = 0; frame < 20; frame++) {
        look_from(on->scene, (float)(frame * 90), 400, 4);
        assert_ok(trp_scene_draw(on->scene));
        assert_true(trp_renderer_frame_stats(on->renderer).drawn >= 64);
    }
}

static void check_edits(rig *on, trp_occlusion occlusion) {
    on->desc.occlusion = occlusion;
    on->desc.size = (trp_size){640, 360};
    stage view = {.renderer = rig_start(on)->renderer, .scene = on->scene};
    trp_tilemap maps[3];
    for (int32_t i = 0; i < 3; i++) {
        trp_tilemap_desc desc = reel_tiles();
        assert_ok(trp_layer_create(on->scene, plain_layer(i, i == 2), &desc.layer));
        maps[i] = add_tilemap(on->scene, desc);
        scatter(on->scene, maps[i], 400, 8, 0.3);
    }
    dice rolls = {3};
    static const float zooms[] = {4, 1, 0.5F, 0.1F};
    for (size_t i = 0; i < COUNT_OF(zooms) * 40; i++) {
        if (i % 40 == 0) {
            look_from(on->scene, 0, 0, zooms[i / 40]);
            draw_stats(&view);
            assert_int_equal(draw_stats(&view).upload_bytes, 0);
        }
        const trp_point cell = {roll_whole(&rolls, 0, 39), roll_whole(&rolls, 0, 21)};
        const trp_tile tile = tile_at(on->scene, maps[i % 3], cell.x, cell.y) != 0 ? roll_below(&rolls, 2) * 9 : 1;
        assert_ok(trp_tilemap_set(on->scene, maps[i % 3], cell, tile));
        assert_in_range(draw_stats(&view).upload_bytes, 0, CHUNK_BYTES / 4);
    }
    rig_stop(on);
}

static void setting_a_cell_uploads_less_than_a_chunk(void **state) {
    check_edits(*state, TRP_OCCLUSION_OFF);
    check_edits(*state, TRP_OCCLUSION_ON);
}

// Tiles of 16 x 16, 16 x 8 and 24 x 40, with holes and translucent pixels.
static trp_tilemap_desc patterned_tiles(trp_orientation orientation) {
    static const trp_frame_desc frames[] = {
        {.rect = {0, 0, 16, 16}}, {.rect = {8, 8, 16, 8}, .turn = TRP_TURN_90}, {.rect = {0, 0, 24, 40}}};
    trp_rgba pixels[24 * 40];
    dice rolls = {2};
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = (trp_rgba){roll_byte(&rolls), roll_byte(&rolls), roll_byte(&rolls),
                               (uint8_t[]){0, 255, 255, 128}[roll_below(&rolls, 4)]};
    }
    trp_tilemap_desc desc = trp_tilemap_desc_default();
    desc.grid = (trp_tile_grid){{16, 16}, orientation, .side = 8, .skew = {4, 0}};
    desc.sheet =
        kept_sheet(&(trp_sheet_desc){&(trp_image_desc){write_png("patterned.png", 24, 40, pixels)}, 1, frames, 3});
    desc.tint = (trp_rgb){255, 200, 100};
    return desc;
}

static void assert_overview_is_near(stage *on, trp_size size) {
    trp_picture pictures[2];
    for (int i = 0; i < 2; i++) {
        set_overview(on->scene, i == 1);
        assert_ok(trp_scene_capture(on->scene, size, &pictures[i]));
        assert_true((trp_renderer_frame_stats(on->renderer).drawn < 100) == (i == 1));
    }
    assert_in_range(picture_difference(&pictures[0], &pictures[1]), 0, 3);
    trp_picture_destroy(&pictures[0]);
    trp_picture_destroy(&pictures[1]);
}

static void at_a_power_of_two_the_overview_is_the_tiles_picture_also_after_edits(void **state) {
    stage *on = *state;
    assert_ok(trp_scene_set_background(on->scene, BLUE));
    for (trp_orientation orientation = 0; orientation <= TRP_ORIENTATION_OBLIQUE; orientation++) {
        const trp_tilemap map = add_tilemap(on->scene, patterned_tiles(orientation));
        scatter(on->scene, map, 150, 3, 0.2);
        assert_ok(trp_scene_wait(on->scene, INFINITY));
        look_from(on->scene, -256, -64, 0.125F);
        assert_overview_is_near(on, (trp_size){280, 280});
        for (int32_t i = 0; i < 50; i++) {
            const trp_tile flips = orientation != TRP_ORIENTATION_HEXAGONAL ? (trp_tile)i << 29 : 0;
            assert_ok(trp_tilemap_set(on->scene, map, (trp_point){i * 2, i}, (trp_tile)i % 4 | flips));
        }
        assert_ok(trp_actor_destroy(on->scene, actor_at(on->scene, map, 6, 3)));
        assert_overview_is_near(on, (trp_size){280, 280});
        assert_ok(trp_tilemap_destroy(on->scene, map));
    }
}

static void an_overview_has_no_seam_at_any_zoom(void **state) {
    stage *on = *state;
    const trp_image_desc image = {solid_path(RED, 12, 10)};
    dice rolls = {4};
    for (trp_orientation orientation = 0; orientation <= TRP_ORIENTATION_OBLIQUE; orientation++) {
        trp_tilemap_desc desc = trp_tilemap_desc_default();
        desc.grid = (trp_tile_grid){{12, 10}, orientation, .side = 4, .skew = {5, 0}};
        desc.sheet = kept_sheet(&(trp_sheet_desc){&image, 1});
        const trp_tilemap map = add_tilemap(on->scene, desc);
        assert_ok(trp_tilemap_fill(on->scene, map, (trp_rect){-400, -400, 800, 800}, 1));
        for (int view = 0; view < 4; view++) {
            // Cells are smaller than texels in the smaller picture, and larger in the other.
            const int32_t side = view < 2 ? SCREEN : 4 * SCREEN;
            const trp_camera camera = {{roll_float(&rolls, -50, 50), roll_float(&rolls, -50, 50)},
                                       {0.5F, 0.5F},
                                       roll_float(&rolls, 0.05, 0.085) * (float)side / SCREEN,
                                       view % 2 == 0 ? 0.4F : 0};
            trp_picture picture;
            assert_ok(trp_scene_set_camera(on->scene, &camera));
            assert_ok(trp_scene_capture(on->scene, (trp_size){side, side}, &picture));
            assert_in_range(trp_renderer_frame_stats(on->renderer).drawn, 1, 99);
            assert_int_equal(count_near(&picture, (trp_rect){0, 0, side, side}, RED), side * side);
            trp_picture_destroy(&picture);
        }
        assert_ok(trp_tilemap_destroy(on->scene, map));
    }
}

static void a_texel_of_many_cells_is_their_mean_and_a_large_tile_keeps_its_size(void **state) {
    stage *on = *state;
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    const trp_image_desc images[] = {{solid_path(RED, 4, 4)}, {solid_path(BLUE, 4, 4)}};
    trp_sheet *sheet = kept_sheet(&(trp_sheet_desc){images, 2});
    assert_ok(trp_tilemap_define(on->scene, map, 1, 2, &(trp_tile_desc){sheet}));
    assert_ok(trp_tilemap_define(on->scene, map, 3, 1, &(trp_tile_desc){sheet, 1, .size = {160, 160}}));
    assert_ok(trp_tilemap_fill(on->scene, map, (trp_rect){0, 0, 512, 512}, 1));
    assert_ok(trp_tilemap_fill(on->scene, map, (trp_rect){41, 0, 1, 512}, 2));
    assert_ok(trp_tilemap_set(on->scene, map, (trp_point){200, 239}, 3));
    look_from(on->scene, 0, 0, 1.0F / 16);
    assert_pixel(stage_capture(on), 10, 70, (trp_rgba){191, 0, 64, 255});
    assert_pixel(&on->picture, 11, 70, RED);
    assert_int_equal(count_near(&on->picture, WHOLE_SCREEN, BLUE), 10 * 10);
    assert_int_equal(hit_at(on->scene, 100, 100).actor.id, actor_at(on->scene, map, 402, 402).id);
}

static void a_large_tile_in_a_larger_texel_counts_for_its_area(void **state) {
    stage *on = *state;
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    const trp_image_desc image = {solid_path(BLUE, 4, 4)};
    trp_sheet *sheet = kept_sheet(&(trp_sheet_desc){&image, 1});
    assert_ok(trp_tilemap_define(on->scene, map, 1, 1, &(trp_tile_desc){sheet, .size = {8, 8}}));
    assert_ok(trp_tilemap_fill(on->scene, map, (trp_rect){0, 0, 256, 256}, 1));
    assert_ok(trp_tilemap_set(on->scene, map, (trp_point){401, 42}, 1));
    look_from(on->scene, 0, 0, 1.0F / 16);
    assert_pixel(stage_capture(on), 10, 10, BLUE);
    assert_pixel(&on->picture, 100, 10, (trp_rgba){0, 0, 255, 64});
}

static void a_near_view_and_a_far_one_share_a_frame_and_follow_the_image(void **state) {
    stage *on = *state;
    const trp_image_desc source = {solid_path(GREEN, 4, 4)};
    trp_image image;
    assert_ok(trp_image_acquire(on->renderer, &source, &image));
    trp_tilemap_desc desc = reel_tiles();
    desc.sheet = kept_sheet(&(trp_sheet_desc){&source, 1, .grid.cell = {2, 2}});
    desc.grid.cell = (trp_size){2, 2};
    const trp_tilemap map = add_tilemap(on->scene, desc);
    assert_ok(trp_tilemap_define(on->scene, map, 1, 1, &(trp_tile_desc){desc.sheet, .transparency = 0.5F}));
    assert_ok(trp_tilemap_fill(on->scene, map, (trp_rect){0, 0, 512, 512}, 1));
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, plain_layer(0, true)));
    add_actor(on, block_desc(BLUE, (trp_rect){8, 8, 16, 16}));
    const trp_view views[] = {{on->scene, .viewport = {0, 0, 64, 128}},
                              {on->scene, &(trp_camera){.zoom = 0.125F}, {64, 0, 64, 128}}};
    const trp_rgba red[4] = {RED, RED, RED, RED};
    for (int round = 0; round < 2; round++) {
        const trp_rgba half = round == 0 ? (trp_rgba){0, 255, 0, 128} : (trp_rgba){255, 0, 0, 128};
        trp_picture picture;
        assert_ok(trp_renderer_capture(on->renderer, views, 2, (trp_size){0}, &picture));
        assert_pixel(&picture, 40, 40, half);
        assert_pixel(&picture, 69, 5, half);
        assert_pixel(&picture, 65, 1, BLUE);
        trp_picture_destroy(&picture);
        assert_ok(trp_image_update(on->renderer, image, (trp_point){0}, &(trp_pixels){&red[0].r, 2, 2}));
    }
    assert_ok(trp_image_release(on->renderer, image));
}

static void an_overview_is_let_go_and_comes_back_after_a_lost_device(void **state) {
    rig *on = rig_start(*state);
    assert_ok(trp_tilemap_fill(on->scene, add_tilemap(on->scene, reel_tiles()), (trp_rect){0, 0, 512, 512}, 3));
    look_from(on->scene, 0, 0, 0.125F);
    assert_pixel(rig_capture(on), 99, 99, reel_color(2));
    assert_in_range(rig_stats(on).images, 2, 10);
    assert_ok(trp_renderer_recover(on->renderer));
    assert_pixel(rig_capture(on), 99, 99, reel_color(2));
    for (int frame = 0; frame < 40; frame++) {
        look_from(on->scene, (float)frame * 8, 0, 1);
        assert_ok(trp_scene_draw(on->scene));
    }
    assert_int_equal(rig_stats(on).images, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(a_frames_cost_follows_the_view_and_not_the_map),
        RIG_NULL(the_limit_actors_bounds_the_tiles_in_view_and_not_those_seen_before),
        RIG_NULL(setting_a_cell_uploads_less_than_a_chunk),
        ON_EACH(at_a_power_of_two_the_overview_is_the_tiles_picture_also_after_edits),
        ON_EACH(an_overview_has_no_seam_at_any_zoom),
        ON_ONE(a_large_tile_in_a_larger_texel_counts_for_its_area),
        ON_ONE(a_texel_of_many_cells_is_their_mean_and_a_large_tile_keeps_its_size),
        ON_ONE(a_near_view_and_a_far_one_share_a_frame_and_follow_the_image),
        RIG_ONE(an_overview_is_let_go_and_comes_back_after_a_lost_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
