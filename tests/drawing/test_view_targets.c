// Picking, conversions and pixel counts in a view that names the target it is drawn into.
#include "support/rig.h"
#include <math.h>

enum { WIDTH = 40, HEIGHT = 150 };

static const trp_camera centred = {.anchor = {0.5F, 0.5F}, .zoom = 1};

static trp_image make_target(const rig *on, trp_size size) {
    trp_image target = {0};
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){size, "screen:/map"}, &target));
    return target;
}

static trp_actor add(const rig *on, trp_actor_desc desc) {
    trp_actor actor = {0};
    assert_ok(trp_actor_create(on->scene, &desc, &actor));
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    return actor;
}

// The screen differs from the target in size, scale and origin.
static trp_view start(rig *on) {
    on->desc.io = (trp_io){0};
    on->desc.logical.size = (trp_size){16, 9};
    rig_start(on);
    return (trp_view){on->scene, &centred, .target = make_target(on, (trp_size){WIDTH, HEIGHT})};
}

static uint64_t pick(const trp_view *view, float x, float y) {
    trp_hit hit = {0};
    assert_ok(trp_view_pick(view, (trp_vec2){x, y}, TRP_PICK_PIXEL, &hit));
    return hit.actor.id;
}

static void a_view_picks_and_counts_the_pixels_that_its_target_holds(void **state) {
    static uint32_t overdraw[HEIGHT][WIDTH];
    rig *on = *state;
    const trp_view view = start(on);
    const trp_actor block = add(on, block_desc(RED, (trp_rect){15, 60, 10, 4}));
    trp_readback readback = {0};
    uint64_t total = 0;
    assert_ok(trp_renderer_draw_into(on->renderer, view.target, &view, 1));
    assert_ok(trp_readback_create(on->renderer, view.target, &readback));
    assert_ok(trp_readback_wait(on->renderer, readback, INFINITY, &on->picture));
    assert_ok(trp_view_count_pixels(&view, overdraw[0], &total));
    assert_int_equal(total, 5 * 4);
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            const bool shows = pixel_at(&on->picture, x, y).a > 0;
            assert_int_equal(pick(&view, (float)x, (float)y), shows ? block.id : 0);
            assert_int_equal(overdraw[y][x], shows);
        }
    }
    size_t count = 0;
    assert_ok(trp_view_pick_all(&view, (trp_box){30, 130, 8, 8}, NULL, 0, &count));
    assert_int_equal(count, 1);
    assert_int_equal(pick(&view, WIDTH, 136), 0);
}

static void conversions_follow_the_target_and_without_one_the_screen(void **state) {
    rig *on = *state;
    trp_view view = start(on);
    trp_vec2 point = {0};
    assert_ok(trp_view_to_world(&view, (trp_layer){0}, (trp_vec2){0}, &point));
    assert_true(point.x == -20 && point.y == -75);
    make_target(on, (trp_size){10, 12});
    assert_ok(trp_view_to_screen(&view, (trp_layer){0}, (trp_vec2){0}, &point));
    assert_true(point.x == 5 && point.y == 6);

    const trp_image target = view.target;
    view.target = (trp_image){0};
    assert_ok(trp_renderer_draw_into(on->renderer, target, &view, 1));
    assert_ok(trp_view_to_screen(&view, (trp_layer){0}, (trp_vec2){0}, &point));
    assert_true(point.x == 8 && point.y == 4.5F);
}

static void a_sprite_that_shows_the_target_is_neither_picked_nor_counted_in_it(void **state) {
    rig *on = *state;
    trp_view view = start(on);
    const trp_actor block = add(on, block_desc(RED, (trp_rect){0, 0, 2, 2}));
    const trp_actor map = add(on, corner_desc((trp_source){.image = view.target}, 0, 0));
    uint64_t total = 0;
    assert_ok(trp_view_count_pixels(&view, NULL, &total));
    assert_int_equal(total, 4);
    assert_int_equal(pick(&view, 20, 75), block.id);
    view.target = (trp_image){0};
    assert_int_equal(pick(&view, 9, 5), map.id);
}

static void a_view_that_names_a_target_is_drawn_nowhere_else(void **state) {
    rig *on = *state;
    const trp_view view = start(on);
    trp_image other = {0};
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){{WIDTH, HEIGHT}}, &other));
    assert_fails(trp_renderer_draw(on->renderer, &view, 1), TRP_ERROR_ARGUMENT, "view 0 names a target");
    assert_fails(trp_renderer_draw_into(on->renderer, other, &view, 1), TRP_ERROR_ARGUMENT, "names a target");
    assert_fails(trp_renderer_capture(on->renderer, &view, 1, (trp_size){0}, &on->picture), TRP_ERROR_ARGUMENT,
                 "names a target");
    assert_ok(trp_renderer_draw_into(on->renderer, rig_acquire(on, "screen:/map"), &view, 1));
}

static void a_views_target_must_be_a_living_target(void **state) {
    rig *on = *state;
    trp_view view = start(on);
    assert_ok(trp_image_release(on->renderer, view.target));
    assert_fails(trp_view_pick(&view, (trp_vec2){0}, TRP_PICK_BOX, &(trp_hit){0}), TRP_ERROR_DISPOSED, "image");
    view.target = rig_acquire(on, solid_path(RED, 2, 2));
    assert_fails(trp_view_count_pixels(&view, NULL, &(uint64_t){0}), TRP_ERROR_ARGUMENT, "is not a target");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(a_view_picks_and_counts_the_pixels_that_its_target_holds),
        RIG_NULL(conversions_follow_the_target_and_without_one_the_screen),
        RIG_NULL(a_sprite_that_shows_the_target_is_neither_picked_nor_counted_in_it),
        RIG_NULL(a_view_that_names_a_target_is_drawn_nowhere_else),
        RIG_NULL(a_views_target_must_be_a_living_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
