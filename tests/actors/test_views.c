// Several cameras in one frame: viewports, scissors, choices of layers, snapping, and screen against world.
#include "conformance/dice.h"
#include "support/command_output.h"
#include "support/props.h"

#include <math.h>

static const trp_picture *capture_views(stage *on, const trp_view *views, size_t count) {
    trp_picture_destroy(&on->picture);
    assert_ok(trp_renderer_capture(on->renderer, views, count, (trp_size){0}, &on->picture));
    return &on->picture;
}

#define assert_view_covers(on, view, ...)                                                                              \
    check_covers(capture_views(on, view, 1), (trp_rect){__VA_ARGS__}, __FILE__, __LINE__)

static trp_layer add_block_in_layer(stage *on, int32_t order, trp_rgba color, trp_rect rect) {
    trp_layer_desc layer = trp_layer_desc_default();
    layer.order = order;
    trp_actor_desc block = block_desc(color, rect);
    assert_ok(trp_layer_create(on->scene, &layer, &block.layer));
    add_actor(on, block);
    return block.layer;
}

static void a_view_with_only_a_scene_is_what_the_scene_draws(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){10, 20, 8, 4}));
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.position = {4, 8}, .zoom = 2}));
    assert_view_covers(on, &(trp_view){on->scene}, 12, 24, 16, 8);
    assert_covers(on, 12, 24, 16, 8);
}

static void a_views_camera_stands_in_for_the_scenes_and_leaves_it_alone(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){10, 20, 8, 4}));
    const trp_view view = {on->scene, &(trp_camera){.position = {10, 0}, .zoom = 3}};
    assert_view_covers(on, &view, 0, 60, 24, 12);
    assert_covers(on, 10, 20, 8, 4);
}

static void the_anchor_is_a_fraction_of_the_viewport_which_also_clips(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){0, 0, 100, 4}));
    const trp_view view = {on->scene, &(trp_camera){.anchor = {0.5F, 0.25F}, .zoom = 1}, .viewport = {20, 40, 60, 80}};
    assert_view_covers(on, &view, 50, 60, 30, 4);
}

static void a_scissor_clips_in_screen_units_and_moves_nothing(void **state) {
    stage *on = *state;
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){128, 96}, 2));
    add_actor(on, block_desc(RED, (trp_rect){0, 0, 64, 64}));
    add_actor(on, block_desc(GREEN, (trp_rect){15, 12, 1, 1}));
    trp_view view = {on->scene, .scissor = {10, 10, 20, 20}};
    assert_view_covers(on, &view, 20, 20, 40, 40);
    assert_int_equal(count_pixels_of(&on->picture, GREEN), 4);
    assert_pixel(&on->picture, 30, 24, GREEN);
    view.scissor = (trp_box){-5, 40, 1e9F, 1e9F};
    assert_view_covers(on, &view, 0, 80, 128, 16);
    view.viewport = (trp_box){8, 0, 16, 44};
    assert_view_covers(on, &view, 16, 80, 32, 8);
}

static void a_scissor_that_is_empty_or_off_screen_leaves_only_the_background(void **state) {
    stage *on = *state;
    assert_ok(trp_scene_set_background(on->scene, BLUE));
    add_actor(on, block_desc(RED, (trp_rect){0, 0, 128, 128}));
    const trp_box scissors[] = {{10, 10, 0, 20}, {200, 0, 20, 20}, {-30, -30, 30, 30}, {3e38F, 0, 3e38F, 9}};
    for (size_t i = 0; i < COUNT_OF(scissors); i++) {
        const trp_view view = {on->scene, .scissor = scissors[i]};
        assert_int_equal(count_pixels_of(capture_views(on, &view, 1), BLUE), 128 * 128);
    }
}

static void viewports_that_touch_share_no_pixel_and_leave_no_gap(void **state) {
    stage *on = *state;
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){128, 128}, 1.5F));
    trp_actor_desc glow = block_desc((trp_rgba){100, 0, 0, 255}, (trp_rect){-1, -1, 130, 130});
    glow.blend = TRP_BLEND_ADD;
    add_actor(on, glow);
    assert_ok(trp_scene_set_background(on->scene, BLACK));
    const trp_view views[] = {{on->scene, .viewport = {0, 0, 33, 90}},
                              {on->scene, .viewport = {33, 0, 60, 20.25F}},
                              {on->scene, .viewport = {33, 20.25F, 60, 70}}};
    assert_int_equal(count_pixels_of(capture_views(on, views, 3), (trp_rgba){100, 0, 0, 255}), 128 * 128);
}

static void each_camera_of_a_split_screen_shows_its_own_actors_frame_after_frame(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){0, 0, 8, 8}));
    const trp_actor far = add_actor(on, block_desc(GREEN, (trp_rect){5000, 0, 8, 8}));
    const trp_view views[] = {{on->scene, .viewport = {0, 0, 64, 128}},
                              {on->scene, &(trp_camera){.position = {5000, 0}, .zoom = 2}, {64, 0, 64, 128}}};
    for (int32_t y = 0; y < 40; y += 16) {
        assert_ok(trp_actor_set_position(on->scene, far, (trp_vec2){5000, (float)y}));
        const trp_picture *picture = capture_views(on, views, 2);
        assert_pixel(picture, 7, 7, RED);
        assert_pixel(picture, 64, 2 * y, GREEN);
        assert_int_equal(count_pixels_of(picture, RED), 8 * 8);
        assert_int_equal(count_pixels_of(picture, GREEN), 16 * 16);
    }
    assert_ok(trp_renderer_draw(on->renderer, views, 2));
    assert_int_equal(trp_renderer_frame_stats(on->renderer).upload_bytes, 0);
}

static void many_views_of_one_scene_each_keep_their_camera(void **state) {
    stage *on = *state;
    enum { VIEWS = 20 };
    trp_camera cameras[VIEWS];
    trp_view views[VIEWS];
    trp_layer_desc shifted = trp_layer_desc_default();
    shifted.offset.x = 1;
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &shifted));
    for (uint32_t i = 0; i < VIEWS; i++) {
        add_actor(on, corner_desc((trp_source){.sheet = hero_sheet(), .index = i}, 100 * (float)i, 0));
        cameras[i] = (trp_camera){.position = {100 * (float)i, 0}, .zoom = 1};
        views[i] = (trp_view){on->scene, &cameras[i], {6 * (float)i, 9, 6, 6}};
    }
    const trp_picture *picture = capture_views(on, views, VIEWS);
    for (uint32_t i = 0; i < VIEWS; i++) {
        assert_pixel(picture, (int32_t)i * 6, 9, CLEAR);
        assert_pixel(picture, (int32_t)i * 6 + 1, 9, reel_color(i));
    }
}

static void later_views_draw_over_earlier_ones_on_the_first_ones_background(void **state) {
    stage *on = *state;
    stage other = {.renderer = on->renderer};
    assert_ok(trp_scene_create(on->renderer, &(trp_scene_desc){.background = WHITE}, &other.scene));
    assert_ok(trp_scene_set_background(on->scene, BLUE));
    add_actor(on, block_desc(RED, (trp_rect){0, 0, 8, 8}));
    add_actor(&other, block_desc(GREEN, (trp_rect){4, 4, 8, 8}));
    const trp_view views[] = {{on->scene}, {other.scene}, {on->scene}};
    assert_pixel(capture_views(on, views, 2), 5, 5, GREEN);
    assert_pixel(&on->picture, 1, 1, RED);
    assert_pixel(&on->picture, 20, 20, BLUE);
    assert_pixel(capture_views(on, views + 1, 2), 5, 5, RED);
    assert_pixel(&on->picture, 20, 20, WHITE);
    trp_scene_destroy(other.scene);
}

static void a_view_draws_only_its_layers_and_in_their_own_order(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(WHITE, (trp_rect){0, 0, 2, 2}));
    const trp_layer front = add_block_in_layer(on, 5, RED, (trp_rect){10, 0, 8, 2});
    const trp_layer back = add_block_in_layer(on, -5, GREEN, (trp_rect){14, 0, 8, 2});
    add_block_in_layer(on, 2, BLUE, (trp_rect){30, 0, 2, 2});
    trp_layer chosen[] = {front, back, front};
    trp_view view = {on->scene, .layers = chosen, .layer_count = 3};
    assert_view_covers(on, &view, 10, 0, 12, 2);
    assert_pixel(&on->picture, 15, 0, RED);
    chosen[1] = (trp_layer){0};
    assert_view_covers(on, &view, 0, 0, 18, 2);

    view = (trp_view){on->scene, .has_orders = true, .first_order = 2, .last_order = 5};
    assert_view_covers(on, &view, 10, 0, 22, 2);
    trp_layer_desc moved = trp_layer_desc_default();
    moved.order = 6;
    assert_ok(trp_layer_set(on->scene, front, &moved));
    assert_view_covers(on, &view, 30, 0, 2, 2);
    view = (trp_view){on->scene, .layers = chosen, .layer_count = 2, .has_orders = true, .last_order = 5};
    assert_view_covers(on, &view, 0, 0, 2, 2);
    moved.visible = false;
    assert_ok(trp_layer_set(on->scene, front, &moved));
    view.has_orders = false;
    assert_view_covers(on, &view, 0, 0, 2, 2);
}

static void a_capture_in_tiles_keeps_each_viewport_and_scissor(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){0, 0, 300, 2}));
    const trp_view view = {on->scene, .viewport = {4000, 1, 400, 3}, .scissor = {4090, 0, 20, 4}};
    trp_picture_destroy(&on->picture);
    assert_ok(trp_renderer_capture(on->renderer, &view, 1, (trp_size){9000, 4}, &on->picture));
    check_covers(&on->picture, (trp_rect){4090, 1, 20, 2}, __FILE__, __LINE__);
}

static void snapping_keeps_a_smoothed_sprite_sharp_unless_it_is_rotated(void **state) {
    stage *on = *state;
    trp_actor_desc desc = corner_desc((trp_source){.url = reel_path()}, 10, 21);
    desc.filter = TRP_FILTER_LINEAR;
    const trp_actor actor = add_actor(on, desc);
    trp_picture sharp = take_picture(on);
    assert_ok(trp_actor_set_position(on->scene, actor, (trp_vec2){10.6F, 20.4F}));
    trp_camera camera = {.position = {0.3F, -0.3F}, .zoom = 1};
    const trp_view view = {on->scene, &camera};
    assert_true(picture_difference(capture_views(on, &view, 1), &sharp) > 1);
    camera.snap = true;
    assert_int_equal(picture_difference(capture_views(on, &view, 1), &sharp), 0);
    trp_picture_destroy(&sharp);

    assert_ok(trp_actor_set_rotation(on->scene, actor, 0.3F));
    assert_ok(trp_scene_set_camera(on->scene, &camera));
    trp_picture turned = take_picture(on);
    camera.snap = false;
    assert_int_equal(picture_difference(capture_views(on, &view, 1), &turned), 0);
    trp_picture_destroy(&turned);
}

static void a_world_point_converts_to_where_it_is_drawn_and_back(void **state) {
    stage *on = *state;
    trp_actor_desc dot = block_desc(RED, (trp_rect){0, 0, 4, 4});
    dot.has_pivot = false;
    const trp_actor actor = add_actor(on, dot);
    dice rolls = {11};
    for (int i = 0; i < 24; i++) {
        const float scale = 1 + (float)(i % 3) / 2;
        assert_ok(trp_renderer_resize(on->renderer, (trp_size){128, 128}, scale));
        trp_layer_desc layer = trp_layer_desc_default();
        layer.offset.y = roll_float(&rolls, -50, 50);
        layer.parallax.x = roll_float(&rolls, -1, 2);
        layer.screen_space = i % 4 == 3;
        assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &layer));
        trp_camera camera = {.position = {700, -300}, .anchor = {0.3F, 1}, .zoom = roll_float(&rolls, 0.7, 3)};
        camera.rotation = roll_float(&rolls, -4, 4);
        const trp_view view = {on->scene, &camera, {4, 8, 58, 50}};
        const trp_vec2 screen = {20 + (float)i, 45 - (float)i};
        trp_vec2 world;
        trp_vec2 back;
        assert_ok(trp_view_to_world(&view, (trp_layer){0}, screen, &world));
        assert_ok(trp_view_to_screen(&view, (trp_layer){0}, world, &back));
        assert_near(hypotf(back.x - screen.x, back.y - screen.y), 0, 1e-3);
        assert_ok(trp_actor_set_position(on->scene, actor, world));
        assert_pixel(capture_views(on, &view, 1), (int32_t)(screen.x * scale), (int32_t)(screen.y * scale), RED);
    }
}

static void conversion_follows_the_cameras_definition(void **state) {
    stage *on = *state;
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){400, 200}, 2));
    const trp_view view = {on->scene, &(trp_camera){{1000, 50}, {0.5F, 0.5F}, 4, acosf(0)}};
    trp_vec2 screen;
    assert_ok(trp_view_to_screen(&view, (trp_layer){0}, (trp_vec2){1010, 50}, &screen));
    assert_near(screen.x, 100, 1e-3);
    assert_near(screen.y, 10, 1e-3);
}

static void a_bad_view_is_refused(void **state) {
    stage *on = *state;
    stage other = {0};
    const trp_renderer_desc desc = stage_renderer_desc(TRP_BACKEND_NULL);
    assert_ok(trp_renderer_create(&desc, &other.renderer));
    assert_ok(trp_scene_create(other.renderer, NULL, &other.scene));
    assert_fails(trp_renderer_draw(on->renderer, &(trp_view){other.scene}, 1), TRP_ERROR_ARGUMENT, "another renderer");
    trp_renderer_destroy(other.renderer);
    assert_fails(trp_renderer_draw(on->renderer, &(trp_view){on->scene}, 0), TRP_ERROR_ARGUMENT, "0 views");
    assert_fails(trp_renderer_draw(on->renderer, NULL, 1), TRP_ERROR_ARGUMENT, "views");

    const trp_view bad[] = {{0},
                            {on->scene, &(trp_camera){.zoom = 0}},
                            {on->scene, .viewport = {0, 0, -1, 5}},
                            {on->scene, .scissor = {NAN, 0, 5, 5}},
                            {on->scene, .layer_count = 1}};
    trp_vec2 point = {0};
    for (const trp_view *view = bad; view < bad + COUNT_OF(bad); view++) {
        assert_fails(trp_renderer_draw(on->renderer, view, 1), TRP_ERROR_ARGUMENT, "");
        assert_fails(trp_renderer_capture(on->renderer, view, 1, (trp_size){0}, &on->picture), TRP_ERROR_ARGUMENT, "");
        assert_fails(trp_view_to_world(view, (trp_layer){0}, point, &point), TRP_ERROR_ARGUMENT, "");
        assert_fails(trp_view_to_screen(view, (trp_layer){0}, point, &point), TRP_ERROR_ARGUMENT, "");
        assert_fails(trp_view_pick(view, point, TRP_PICK_BOX, &(trp_hit){0}), TRP_ERROR_ARGUMENT, "");
        assert_fails(trp_view_pick_all(view, (trp_box){0}, NULL, 0, &(size_t){0}), TRP_ERROR_ARGUMENT, "");
        assert_fails(trp_view_count_pixels(view, NULL, &(uint64_t){0}), TRP_ERROR_ARGUMENT, "");
    }
    assert_fails(trp_view_to_world(&(trp_view){on->scene}, (trp_layer){0}, (trp_vec2){INFINITY, 0}, &point),
                 TRP_ERROR_ARGUMENT, "finite");
}

static void a_layer_of_another_scene_is_refused(void **state) {
    stage *on = *state;
    stage other = {.renderer = on->renderer};
    assert_ok(trp_scene_create(on->renderer, NULL, &other.scene));
    add_block_in_layer(on, 0, RED, (trp_rect){0, 0, 1, 1});
    const trp_layer foreign = add_block_in_layer(&other, 0, RED, (trp_rect){0, 0, 1, 1});
    const trp_view view = {on->scene, .layers = &foreign, .layer_count = 1};
    assert_fails(trp_renderer_draw(on->renderer, &view, 1), TRP_ERROR_DISPOSED, "layer");
    assert_fails(trp_view_to_world(&(trp_view){on->scene}, foreign, (trp_vec2){0}, &(trp_vec2){0}), TRP_ERROR_DISPOSED,
                 "layer");
    trp_scene_destroy(other.scene);
}

static void a_fitted_camera_shows_the_whole_box_centred(void **state) {
    const stage *on = *state;
    const trp_camera camera = trp_camera_fit((trp_box){100, -40, 64, 16}, trp_renderer_screen_size(on->renderer));
    trp_vec2 corner = {0};
    assert_ok(trp_view_to_screen(&(trp_view){on->scene, &camera}, (trp_layer){0}, (trp_vec2){164, -40}, &corner));
    assert_true(corner.x == 128 && corner.y == 48);
    assert_true(trp_camera_fit((trp_box){0}, (trp_vec2){8, 8}).zoom == 1);
    assert_true(trp_camera_fit((trp_box){0, 0, 4, 4}, (trp_vec2){0}).zoom == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(a_fitted_camera_shows_the_whole_box_centred),
        ON_ONE(a_view_with_only_a_scene_is_what_the_scene_draws),
        ON_ONE(a_views_camera_stands_in_for_the_scenes_and_leaves_it_alone),
        ON_EACH(the_anchor_is_a_fraction_of_the_viewport_which_also_clips),
        ON_EACH(a_scissor_clips_in_screen_units_and_moves_nothing),
        ON_EACH(a_scissor_that_is_empty_or_off_screen_leaves_only_the_background),
        ON_EACH(viewports_that_touch_share_no_pixel_and_leave_no_gap),
        ON_EACH(each_camera_of_a_split_screen_shows_its_own_actors_frame_after_frame),
        ON_EACH(many_views_of_one_scene_each_keep_their_camera),
        ON_EACH(later_views_draw_over_earlier_ones_on_the_first_ones_background),
        ON_ONE(a_view_draws_only_its_layers_and_in_their_own_order),
        ON_EACH(a_capture_in_tiles_keeps_each_viewport_and_scissor),
        ON_EACH(snapping_keeps_a_smoothed_sprite_sharp_unless_it_is_rotated),
        ON_ONE(a_world_point_converts_to_where_it_is_drawn_and_back),
        ON_NULL(conversion_follows_the_cameras_definition),
        ON_NULL(a_bad_view_is_refused),
        ON_NULL(a_layer_of_another_scene_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
