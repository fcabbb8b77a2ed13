// Where an actor lands.
#include "conformance/dice.h"
#include "support/files.h"
#include "support/props.h"
#include <string.h>

#include <float.h>
#include <math.h>

#define QUARTER_TURN ((float)M_PI_2)

/// Cells 0 and 1 of the reel side by side, 8 x 4, with the frame's own pivot at (x, y).
static trp_actor_desc domino(float x, float y) {
    trp_actor_desc desc = corner_desc((trp_source){.url = reel_path(), .rect = {0, 0, 8, 4}}, x, y);
    desc.has_pivot = false;
    return desc;
}

static trp_sheet *sheet_of(const char *url, trp_frame_desc frame, float pixels_per_unit, float resolution) {
    return kept_sheet(&(trp_sheet_desc){.images = &(trp_image_desc){.url = url},
                                        .image_count = 1,
                                        .frames = &frame,
                                        .frame_count = 1,
                                        .pixels_per_unit = pixels_per_unit,
                                        .resolution = resolution});
}

static void the_pivot_lands_on_the_position_and_an_actors_own_overrides_the_frames(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, domino(40, 20));
    assert_covers(on, 36, 18, 8, 4);
    assert_ok(trp_actor_set_pivot(on->scene, actor, &(trp_vec2){-1, 2}));
    assert_covers(on, 48, 12, 8, 4);
    assert_ok(trp_actor_set_pivot(on->scene, actor, NULL));
    assert_covers(on, 36, 18, 8, 4);
}

static void a_frames_pivot_is_a_fraction_of_the_untrimmed_frame(void **state) {
    stage *on = *state;
    const trp_frame_desc frame = {
        .rect = {0, 0, 4, 4}, .trim = {2, 10}, .size = {16, 20}, .has_pivot = true, .pivot = {0.25F, 1.5F}};
    trp_actor_desc desc = domino(40, 60);
    desc.source = (trp_source){.sheet = sheet_of(reel_path(), frame, 0, 0)};
    add_actor(on, desc);
    assert_covers(on, 38, 40, 4, 4);
}

static void rotation_is_clockwise_about_the_pivot_and_follows_scale(void **state) {
    stage *on = *state;
    trp_actor_desc desc = domino(40, 20);
    desc.has_pivot = true;
    desc.rotation = QUARTER_TURN;
    const trp_actor actor = add_actor(on, desc);
    assert_covers(on, 36, 20, 4, 8);
    assert_pixel(&on->picture, 37, 21, reel_color(0));
    assert_pixel(&on->picture, 37, 26, reel_color(1));
    assert_ok(trp_actor_set_scale(on->scene, actor, (trp_vec2){-2, 3}));
    assert_covers(on, 28, 4, 12, 16);
    assert_pixel(&on->picture, 30, 5, reel_color(1));
}

static void a_matrix_replaces_position_rotation_and_scale_until_one_is_set(void **state) {
    stage *on = *state;
    trp_actor_desc desc = domino(0, 0);
    desc.rotation = 1;
    desc.scale = (trp_vec2){5, 5};
    const trp_actor actor = add_actor(on, desc);
    assert_ok(trp_actor_set_matrix(on->scene, actor, (trp_matrix){0, 2, 3, 0, 40, 20}));
    assert_covers(on, 34, 12, 12, 16);
    assert_pixel(&on->picture, 40, 13, reel_color(0));
    const trp_actor_info info = actor_info(on, actor);
    assert_true(info.rotation == 0 && info.scale.x == 1 && info.scale.y == 1 && info.position.x == 40);
    assert_true(info.matrix.b == 2 && info.matrix.c == 3 && info.matrix.ty == 20);
    assert_ok(trp_actor_set_position(on->scene, actor, (trp_vec2){50, 30}));
    assert_covers(on, 44, 22, 12, 16);
    assert_ok(trp_actor_set_rotation(on->scene, actor, 0));
    assert_covers(on, 46, 28, 8, 4);
    assert_ok(trp_actor_set_matrix(on->scene, actor, (trp_matrix){0, 2, 3, 0, 40, 20}));
    assert_ok(trp_actor_set_scale(on->scene, actor, (trp_vec2){1, 1}));
    assert_covers(on, 36, 18, 8, 4);
}

static void stretch_fills_the_box_and_contain_is_centred_in_it_by_the_frames_size(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, domino(40, 40));
    assert_ok(trp_actor_set_size(on->scene, actor, (trp_vec2){16, 40}, TRP_FIT_STRETCH));
    assert_covers(on, 32, 20, 16, 40);
    assert_ok(trp_actor_set_size(on->scene, actor, (trp_vec2){16, 40}, TRP_FIT_CONTAIN));
    assert_covers(on, 32, 36, 16, 8);
    assert_ok(trp_actor_set_pivot(on->scene, actor, &(trp_vec2){0, 0}));
    assert_covers(on, 40, 56, 16, 8);
    assert_ok(trp_actor_set_size(on->scene, actor, (trp_vec2){40, 12}, TRP_FIT_CONTAIN));
    assert_ok(trp_actor_set_scale(on->scene, actor, (trp_vec2){2, 1}));
    assert_covers(on, 56, 40, 48, 12);
    assert_ok(trp_actor_set_size(on->scene, actor, (trp_vec2){40, 12}, TRP_FIT_NATURAL));
    assert_covers(on, 40, 40, 16, 4);
}

static void natural_size_follows_pixels_per_unit_only_if_sheet_and_scene_both_set_it(void **state) {
    stage *on = *state;
    const struct {
        float scene, sheet, resolution;
        int32_t side;
    } cases[] = {{32, 8, 0, 16}, {0, 8, 0, 4}, {32, 0, 0, 4}, {0, 0, 2, 2}, {32, 8, 2, 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trp_scene_destroy(on->scene);
        assert_ok(trp_scene_create(on->renderer, &(trp_scene_desc){.pixels_per_unit = cases[i].scene}, &on->scene));
        trp_sheet *sheet =
            sheet_of(reel_path(), (trp_frame_desc){.rect = reel_rect(0)}, cases[i].sheet, cases[i].resolution);
        const trp_actor actor = add_actor(on, player_desc(sheet, NULL));
        assert_covers(on, 0, 0, cases[i].side, cases[i].side);
        assert_ok(trp_actor_set_size(on->scene, actor, (trp_vec2){10, 10}, TRP_FIT_CONTAIN));
        assert_covers(on, 0, 0, 10, 10);
    }
}

static void a_trimmed_and_turned_frame_draws_as_the_loose_image_does(void **state) {
    stage *on = *state;
    trp_rgba loose[12 * 10] = {0};
    trp_rgba packed[4 * 6];
    for (trp_frame_index i = 0; i < 24; i++) {
        loose[(5 + i / 6) * 12 + 2 + i % 6] = packed[i % 6 * 4 + 3 - i / 6] = reel_color(i);
    }
    const trp_frame_desc frame = {.rect = {0, 0, 4, 6}, .turn = TRP_TURN_90, .trim = {2, 5}, .size = {12, 10}};
    const trp_source sources[] = {{.url = write_png("loose.png", 12, 10, loose)},
                                  {.sheet = sheet_of(write_png("packed.png", 4, 6, packed), frame, 0, 0)}};
    for (int i = 0; i < 24; i++) {
        trp_actor_desc desc = corner_desc(sources[0], 64, 64);
        desc.pivot = (trp_vec2){0.25F, 0.5F};
        desc.has_pivot = i % 2 == 0;
        desc.size = (trp_vec2){24, 40};
        desc.fit = (trp_fit)(i % 3);
        desc.rotation = QUARTER_TURN * (float)(i >> 1);
        desc.scale = (trp_vec2){i < 12 ? 1 : -2, 1};
        const trp_actor actor = add_actor(on, desc);
        trp_picture expected = take_picture(on);
        assert_ok(trp_actor_set_source(on->scene, actor, &sources[1]));
        assert_looks_like(on, &expected);
        trp_picture_destroy(&expected);
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

static void an_odd_frame_centred_on_a_whole_pixel_shows_each_texel_once_under_every_flip(void **state) {
    stage *on = *state;
    static trp_rgba pixels[45 * 35];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = (trp_rgba){(uint8_t)(i % 45 * 5), (uint8_t)(i / 45 * 7), 0, 255};
    }
    trp_actor_desc desc = domino(60, 50);
    desc.source = (trp_source){.url = write_png("odd.png", 45, 35, pixels)};
    const trp_actor actor = add_actor(on, desc);
    for (int flips = 0; flips < 4; flips++) {
        assert_ok(trp_actor_set_scale(on->scene, actor, (trp_vec2){flips & 1 ? -1 : 1, flips & 2 ? -1 : 1}));
        assert_covers(on, 37, 32, 45, 35);
        for (int32_t i = 0; i < 45 * 35; i++) {
            assert_pixel(&on->picture, 37 + (flips & 1 ? 44 - i % 45 : i % 45), 32 + (flips & 2 ? 34 - i / 45 : i / 45),
                         pixels[i]);
        }
    }
}

static void tiles_that_touch_leave_no_seam_and_no_overlap_at_any_zoom(void **state) {
    stage *on = *state;
    trp_actor_desc tile = block_desc((trp_rgba){255, 0, 0, 128}, (trp_rect){0, 0, 8, 8});
    for (int i = 0; i < 144; i++) {
        const trp_point cell = {i % 12 - 1, i / 12 - 1};
        tile.position = (trp_vec2){(float)cell.x * 8, (float)cell.y * 8};
        add_actor(on, tile);
    }
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){64, 64}, 1));
    dice rolls = {8};
    for (int i = 0; i < 32; i++) {
        trp_camera camera = {.position = {(float)i / 8, (float)i / -4},
                             .zoom = i % 2 == 0 ? 1 : roll_float(&rolls, 0.9, 3)};
        assert_ok(trp_scene_set_camera(on->scene, &camera));
        stage_capture(on);
        for (int32_t k = 0; k < 64 * 64; k++) {
            assert_int_equal(pixel_at(&on->picture, k % 64, k / 64).a, 128);
        }
    }
}

static void no_filter_scale_or_position_shows_a_texel_from_outside_the_frame(void **state) {
    stage *on = *state;
    trp_rgba pixels[9 * 9];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = i % 9 / 3 == 1 && i / 9 / 3 == 1 ? RED : GREEN;
    }
    const char *path = write_png("ringed.png", 9, 9, pixels);
    add_actor(on, block_desc(GREEN, (trp_rect){-100, 0, 30, 30}));
    const trp_source sources[] = {
        {.url = path, .rect = {3, 3, 3, 3}}, {.url = path, .rect = {3, 5, 1, 1}}, {.url = solid_path(RED, 2, 2)}};
    dice rolls = {2};
    for (int i = 0; i < 900; i++) {
        trp_actor_desc desc = corner_desc(sources[i % 3], roll_float(&rolls, 0, 128), 0);
        desc.position.y = roll_float(&rolls, 0, 128);
        desc.filter = (trp_filter)(i / 3 % 3);
        desc.rotation = i % 2 == 0 ? 0 : roll_float(&rolls, 0, 7);
        desc.scale.x = exp2f(roll_float(&rolls, -5, 4));
        desc.scale.y = -exp2f(roll_float(&rolls, -5, 4));
        add_actor(on, desc);
    }
    stage_capture(on);
    int drawn = 0;
    for (int32_t i = 0; i < 128 * 128; i++) {
        const uint8_t alpha = pixel_at(&on->picture, i % 128, i / 128).a;
        assert_pixel(&on->picture, i % 128, i / 128, alpha > 0 ? RED : CLEAR);
        drawn += alpha > 0;
    }
    assert_true(drawn > 4000);
}

static void an_actor_with_no_area_draws_nothing(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, domino(10.5F, 10.5F));
    assert_ok(trp_actor_set_scale(on->scene, actor, (trp_vec2){0, 5}));
    assert_covers(on, 0, 0, 0, 0);
    assert_ok(trp_actor_set_scale(on->scene, actor, (trp_vec2){1, 1}));
    assert_ok(trp_actor_set_size(on->scene, actor, (trp_vec2){0, 0}, TRP_FIT_CONTAIN));
    assert_covers(on, 0, 0, 0, 0);
}

static void a_huge_actor_covers_the_screen_from_far_outside_it(void **state) {
    stage *on = *state;
    trp_actor_desc desc = block_desc(RED, (trp_rect){-50000, -50000, 4, 4});
    desc.scale = (trp_vec2){25000, 25000};
    add_actor(on, desc);
    assert_covers(on, 0, 0, 128, 128);
}

static void actors_at_the_ends_of_the_number_range_harm_no_other(void **state) {
    stage *on = *state;
    const float extremes[] = {FLT_MAX, -FLT_MAX, FLT_TRUE_MIN, 1e20F};
    for (size_t i = 0; i < 64; i++) {
        trp_actor_desc desc = domino(extremes[i % 4], extremes[i / 4 % 4]);
        desc.scale = (trp_vec2){extremes[i / 16], extremes[i % 4]};
        desc.rotation = i % 3 == 0 ? 0 : extremes[i / 16];
        desc.depth = -fabsf(extremes[i % 4]);
        add_actor(on, desc);
    }
    add_actor(on, block_desc(BLUE, (trp_rect){8, 8, 4, 4}));
    assert_pixel(stage_capture(on), 9, 9, BLUE);
}

static void a_clip_whose_later_frames_reach_the_screen_is_not_culled(void **state) {
    stage *on = *state;
    const trp_frame_desc frames[] = {{.rect = reel_rect(0)}, {.rect = reel_rect(1), .trim = {100, 0}}};
    const trp_clip_desc clip = {.name = "lunge", .frames = reel_frames, .step_count = 2, .fps = 1};
    trp_actor_desc desc = player_desc(kept_sheet(&(trp_sheet_desc){.images = reel_desc().images,
                                                                   .image_count = 1,
                                                                   .frames = frames,
                                                                   .frame_count = 2,
                                                                   .clips = &clip,
                                                                   .clip_count = 1}),
                                      NULL);
    desc.position.x = -90;
    add_actor(on, desc);
    assert_covers(on, 0, 0, 0, 0);
    advance_by(on, 1);
    assert_covers(on, 10, 0, 4, 4);
}

static void an_image_that_fills_the_picture_is_drawn_as_it_is(void **state) {
    stage *on = *state;
    static const trp_size sizes[] = {{574, 135}, {187, 341}, {832, 82}, {311, 110}, {717, 244}};
    static trp_rgba pixels[717 * 244];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const int32_t count = sizes[i].width * sizes[i].height;
        for (int32_t at = 0; at < count; at++) {
            pixels[at] = (trp_rgba){(uint8_t)at, (uint8_t)(at >> 8), 0, 255};
        }
        const char *path = write_png(text_of("full%zu.png", i), sizes[i].width, sizes[i].height, pixels);
        const trp_actor actor = add_actor(on, corner_desc((trp_source){.url = path}, 0, 0));
        trp_picture picture;
        assert_ok(trp_scene_capture(on->scene, sizes[i], &picture));
        assert_int_equal(memcmp(picture.rgba, pixels, (size_t)count * sizeof *pixels), 0);
        trp_picture_destroy(&picture);
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(the_pivot_lands_on_the_position_and_an_actors_own_overrides_the_frames),
        ON_ONE(a_frames_pivot_is_a_fraction_of_the_untrimmed_frame),
        ON_ONE(rotation_is_clockwise_about_the_pivot_and_follows_scale),
        ON_ONE(a_matrix_replaces_position_rotation_and_scale_until_one_is_set),
        ON_ONE(stretch_fills_the_box_and_contain_is_centred_in_it_by_the_frames_size),
        ON_ONE(natural_size_follows_pixels_per_unit_only_if_sheet_and_scene_both_set_it),
        ON_ONE(a_trimmed_and_turned_frame_draws_as_the_loose_image_does),
        ON_EACH(an_odd_frame_centred_on_a_whole_pixel_shows_each_texel_once_under_every_flip),
        ON_EACH(tiles_that_touch_leave_no_seam_and_no_overlap_at_any_zoom),
        ON_EACH(no_filter_scale_or_position_shows_a_texel_from_outside_the_frame),
        ON_EACH(an_actor_with_no_area_draws_nothing),
        ON_EACH(a_huge_actor_covers_the_screen_from_far_outside_it),
        ON_EACH(actors_at_the_ends_of_the_number_range_harm_no_other),
        ON_ONE(a_clip_whose_later_frames_reach_the_screen_is_not_culled),
        ON_EACH(an_image_that_fills_the_picture_is_drawn_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
