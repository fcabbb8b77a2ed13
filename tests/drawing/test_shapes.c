// Shapes, as actors and in the immediate list.
#include "support/props.h"
#include "support/rig.h"
#include <math.h>

static const trp_rgb red = {255, 0, 0}, green = {0, 255, 0}, white = {255, 255, 255};
static const trp_rect whole = {0, 0, 128, 128};
static const trp_vec2 arrow[] = {{10, 10}, {110, 60}, {10, 110}, {40, 60}};
static const double pi = 3.14159265358979;

static trp_actor add_shape(stage *on, trp_shape shape) {
    trp_actor actor = {0};
    assert_ok(trp_shape_create(on->scene, &shape, &actor));
    return actor;
}

// In whole pixels' worth of alpha.
static double area_drawn(const trp_picture *picture) {
    double sum = 0;
    for (int32_t i = 0; i < picture->width * picture->height; i++) {
        sum += picture->rgba[4 * i + 3] / 255.0;
    }
    return sum;
}

static double area_of(stage *on, trp_shape shape) {
    const trp_actor actor = add_shape(on, shape);
    const double area = area_drawn(stage_capture(on));
    assert_ok(trp_actor_destroy(on->scene, actor));
    return area;
}

static uint64_t picked(stage *on, float x, float y, trp_pick_mode mode) {
    trp_hit hit;
    assert_ok(trp_view_pick(&(trp_view){.scene = on->scene}, (trp_vec2){x, y}, mode, &hit));
    return hit.actor.id;
}

static void each_kind_covers_its_area(void **state) {
    stage *on = *state;
    trp_shape rounded = trp_shape_rectangle((trp_box){10.3F, 20.6F, 90, 50}, red);
    rounded.radius = 20;
    trp_shape ring = trp_shape_circle((trp_vec2){64, 64}, 50, red);
    ring.stroke = 7;
    trp_shape capsule = trp_shape_line((trp_vec2){20, 20}, (trp_vec2){80, 100}, 12, red);
    capsule.round_ends = true;
    trp_shape ellipse = trp_shape_circle((trp_vec2){64, 64}, 1, red);
    ellipse.scale = (trp_vec2){50, -20};
    ellipse.rotation = 0.7F;
    struct {
        trp_shape shape;
        double area;
    } cases[] = {
        {rounded, 90 * 50 - (4 - pi) * 400},
        {ring, pi * (50 * 50 - 43 * 43)},
        {capsule, 100 * 12 + pi * 36},
        {ellipse, pi * 1000},
        {trp_shape_line((trp_vec2){20, 20}, (trp_vec2){80, 100}, 12, red), 100 * 12},
        {trp_shape_polygon(arrow, 4, red), 70 * 100 / 2.0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_near(area_of(on, cases[i].shape), cases[i].area, cases[i].area * 0.002);
        cases[i].shape.hard_edged = true;
        assert_near(area_of(on, cases[i].shape), cases[i].area, cases[i].area * 0.02);
        assert_int_equal(count_alike(&on->picture, whole, RED) + count_alike(&on->picture, whole, CLEAR), 128 * 128);
    }
    assert_near(area_of(on, trp_shape_line((trp_vec2){20, 20}, (trp_vec2){80, 100}, 0.25F, red)), 25, 0.5);
}

static void edges_on_whole_pixels_are_sharp_and_a_border_lies_inside(void **state) {
    stage *on = *state;
    trp_shape frame = trp_shape_rectangle((trp_box){10, 20, 30, 40}, red);
    frame.stroke = 1;
    add_shape(on, frame);
    assert_covers(on, 10, 20, 30, 40);
    assert_int_equal(count_alike(&on->picture, whole, RED), 30 * 40 - 28 * 38);
    assert_int_equal(count_alike(&on->picture, (trp_rect){11, 21, 28, 38}, CLEAR), 28 * 38);
}

static void a_centre_on_a_hard_edge_belongs_to_what_is_right_of_it_or_below(void **state) {
    stage *on = *state;
    const trp_vec2 corners[] = {{10.5F, 20.5F}, {14.5F, 20.5F}, {14.5F, 22.5F}, {10.5F, 22.5F}};
    trp_shape bordered = trp_shape_rectangle((trp_box){10.5F, 20.5F, 4, 2}, red);
    bordered.stroke = 1;
    trp_shape shapes[] = {trp_shape_rectangle((trp_box){10.5F, 20.5F, 4, 2}, red), bordered,
                          trp_shape_line((trp_vec2){10.5F, 21.5F}, (trp_vec2){14.5F, 21.5F}, 2, red),
                          trp_shape_polygon(corners, 4, red)};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        shapes[i].hard_edged = true;
        assert_near(area_of(on, shapes[i]), 8, 0);
        check_covers(&on->picture, (trp_rect){10, 20, 4, 2}, __FILE__, __LINE__);
    }
}

static void translucent_strokes_and_fills_are_blended_once_and_have_no_seams(void **state) {
    stage *on = *state;
    trp_vec2 round[64];
    for (int i = 0; i < 64; i++) {
        round[i] = (trp_vec2){64.5F + 30 * cosf((float)i * 0.09817477F), 64.5F + 30 * sinf((float)i * 0.09817477F)};
    }
    const trp_vec2 square[] = {{44, 44}, {84, 44}, {84, 84}, {44, 84}};
    trp_shape shapes[] = {trp_shape_polygon(round, 64, red), trp_shape_polygon(round, 64, red),
                          trp_shape_polyline(square, 3, 60, red)};
    shapes[1].stroke = 64;
    const trp_rect insides[] = {{44, 44, 40, 40}, {24, 24, 80, 80}, {64, 24, 40, 40}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        shapes[i].opacity = 0.4F;
        area_of(on, shapes[i]);
        assert_int_equal(count_alike(&on->picture, insides[i], (trp_rgba){255, 0, 0, 102}),
                         insides[i].width * insides[i].height);
    }
}

// The line between two of its points passes a fifth of a pixel from a third.
static void a_concave_fill_has_no_streak_along_a_near_diagonal(void **state) {
    stage *on = *state;
    const trp_vec2 ell[] = {{4, 4}, {124, 4}, {124, 40}, {64.2F, 64.2F}, {40, 124}, {4, 124}};
    for (size_t first = 0; first < COUNT_OF(ell); first++) {
        trp_vec2 points[COUNT_OF(ell)];
        for (size_t i = 0; i < COUNT_OF(ell); i++) {
            points[i] = ell[(first + i) % COUNT_OF(ell)];
        }
        trp_shape shape = trp_shape_polygon(points, COUNT_OF(ell), red);
        shape.opacity = 0.4F;
        shape.position.x = 0.3F;
        area_of(on, shape);
        assert_int_equal(count_alike(&on->picture, (trp_rect){8, 8, 54, 54}, (trp_rgba){255, 0, 0, 102}), 54 * 54);
        for (int32_t i = 0; i < 128 * 128; i++) {
            assert_in_range(on->picture.rgba[4 * i + 3], 0, 103);
        }
    }
}

static void a_shape_stays_sharp_under_zoom(void **state) {
    stage *on = *state;
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.zoom = 1000}));
    area_of(on, trp_shape_circle((trp_vec2){0.064F, 0.064F}, 0.05F, red));
    assert_near(area_drawn(&on->picture), pi * 2500, 3);
    const size_t edge =
        (size_t)128 * 128 - count_alike(&on->picture, whole, RED) - count_alike(&on->picture, whole, CLEAR);
    assert_in_range(edge, 250, 340);
}

static void shapes_sort_among_sprites_and_follow_parents_and_tweens(void **state) {
    stage *on = *state;
    const trp_actor polygon = add_shape(on, trp_shape_polygon(arrow, 4, white));
    const trp_actor block = add_actor(on, block_desc(BLUE, (trp_rect){50, 50, 20, 20}));
    assert_pixel(stage_capture(on), 60, 60, BLUE);
    assert_ok(trp_actor_set_depth(on->scene, polygon, 1));
    const trp_tween tint = {.property = TRP_TWEEN_TINT, .to.tint = green, .seconds = 1};
    assert_ok(trp_actor_tween(on->scene, polygon, &tint));
    advance_by(on, 1);
    assert_pixel(stage_capture(on), 60, 60, GREEN);
    assert_int_equal(draw_stats(on).draw_calls, 1);
    assert_ok(trp_actor_attach(on->scene, polygon, block, TRP_FOLLOW_VISIBILITY));
    assert_pixel(stage_capture(on), 110, 110, GREEN);
    assert_pixel(&on->picture, 55, 62, BLUE);
    assert_ok(trp_actor_set_visible(on->scene, block, false));
    assert_near(area_drawn(stage_capture(on)), 0, 0);
}

static void resizing_a_rectangle_leaves_its_stroke(void **state) {
    stage *on = *state;
    trp_shape frame = trp_shape_rectangle((trp_box){10, 10, 20, 20}, red);
    frame.stroke = 2;
    assert_ok(trp_actor_set_size(on->scene, add_shape(on, frame), (trp_vec2){100, 50}, TRP_FIT_STRETCH));
    assert_int_equal(count_alike(stage_capture(on), whole, RED), 100 * 50 - 96 * 46);
}

static void an_actor_goes_from_clip_to_shape_and_back(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, player_desc(hero_sheet(), "walk"));
    const trp_shape polygon = trp_shape_polygon(arrow, 4, red);
    assert_ok(trp_actor_set_shape(on->scene, actor, &polygon));
    advance_by(on, 0.3);
    assert_near(area_drawn(stage_capture(on)), 3500, 7);
    assert_pixel(&on->picture, 60, 60, WHITE);
    const trp_shape dot = trp_shape_circle((trp_vec2){0}, 20, red);
    assert_ok(trp_actor_set_shape(on->scene, actor, &dot));
    assert_near(area_drawn(stage_capture(on)), pi * 100, 1);
    assert_ok(trp_actor_set_source(on->scene, actor, &(trp_source){.url = solid_path(BLUE, 2, 2)}));
    assert_int_equal(count_alike(stage_capture(on), whole, BLUE), 400);
}

static void particles_can_be_circles_but_not_polygons(void **state) {
    stage *on = *state;
    const trp_actor dot = add_shape(on, trp_shape_circle((trp_vec2){64, 64}, 10, red));
    trp_emitter_desc emitter = trp_emitter_desc_default();
    emitter.rate = 0;
    assert_ok(trp_actor_set_emitter(on->scene, dot, &emitter));
    assert_near(area_drawn(stage_capture(on)), 0, 0);
    assert_ok(trp_actor_burst(on->scene, dot, 1));
    advance_by(on, 0.001);
    assert_near(area_drawn(stage_capture(on)), pi * 100, 1);
    const trp_shape polygon = trp_shape_polygon(arrow, 4, red);
    assert_int_equal(trp_actor_set_shape(on->scene, dot, &polygon), TRP_ERROR_ARGUMENT);
    assert_int_equal(trp_actor_set_emitter(on->scene, add_shape(on, polygon), &emitter), TRP_ERROR_ARGUMENT);
}

static void picking_finds_a_shape_where_it_shows_and_once(void **state) {
    stage *on = *state;
    const trp_actor polygon = add_shape(on, trp_shape_polygon(arrow, 4, red));
    trp_shape ring = trp_shape_circle((trp_vec2){64, 64}, 30, red);
    ring.stroke = 4;
    const trp_actor front = add_shape(on, ring);
    assert_int_equal(picked(on, 92, 64, TRP_PICK_PIXEL), front.id);
    assert_int_equal(picked(on, 64, 64, TRP_PICK_PIXEL), polygon.id);
    assert_int_equal(picked(on, 20, 60, TRP_PICK_PIXEL), 0);
    assert_int_equal(picked(on, 20, 60, TRP_PICK_BOX), polygon.id);
    size_t count = 0;
    assert_ok(trp_view_pick_all(&(trp_view){.scene = on->scene}, (trp_box){0, 0, 128, 128}, NULL, 0, &count));
    assert_int_equal(count, 2);
    assert_int_equal(trp_scene_actor_count(on->scene), 2);
}

static void submitted_shapes_keep_their_order_with_sprites_and_last_a_frame(void **state) {
    stage *on = *state;
    trp_sprite sprite = trp_sprite_default();
    sprite.source.url = solid_path(BLUE, 20, 20);
    sprite.position = (trp_vec2){60, 60};
    const trp_shape shapes[] = {trp_shape_polygon(arrow, 4, red), trp_shape_circle((trp_vec2){60, 60}, 4, green)};
    for (int frame = 0; frame < 3; frame++) {
        assert_ok(trp_scene_submit_shapes(on->scene, shapes, 0, 1));
        assert_ok(trp_scene_submit(on->scene, &sprite, 0, 1));
        assert_ok(trp_scene_submit_shapes(on->scene, shapes + 1, 0, 1));
        assert_pixel(stage_capture(on), 60, 60, GREEN);
        assert_pixel(&on->picture, 67, 60, BLUE);
        assert_pixel(&on->picture, 80, 60, RED);
        assert_true(frame == 0 || trp_renderer_frame_stats(on->renderer).upload_bytes == 0);
    }
    assert_ok(trp_scene_submit(on->scene, &sprite, 0, 1));
    assert_covers(on, 50, 50, 20, 20);
    assert_int_equal(count_alike(&on->picture, whole, BLUE), 400);
}

static void shapes_show_at_once_while_images_load_elsewhere(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_shape dot = trp_shape_circle((trp_vec2){64, 64}, 10, red);
    trp_actor actor = {0};
    assert_ok(trp_shape_create(on->scene, &dot, &actor));
    assert_pixel(rig_capture(on), 64, 64, RED);
    assert_ok(trp_renderer_recover(on->renderer));
    assert_pixel(rig_capture(on), 64, 64, RED);
    assert_ok(trp_actor_destroy(on->scene, actor));
    assert_int_equal(rig_stats(on).images, 0);
}

static void a_fill_may_touch_itself_and_repeat_points(void **state) {
    stage *on = *state;
    const trp_vec2 keyhole[] = {{10, 10}, {60, 10}, {110, 10}, {110, 110}, {110, 110}, {10, 110}, {10, 10},
                                {40, 40}, {40, 80}, {80, 80},  {80, 40},   {40, 40},   {10, 10}};
    const trp_vec2 hourglass[] = {{10, 10}, {110, 10}, {60, 60}, {110, 110}, {10, 110}, {60, 60}};
    trp_shape holed = trp_shape_polygon(keyhole, COUNT_OF(keyhole), red);
    holed.hard_edged = true;
    holed.opacity = 0.4F;
    assert_near(area_of(on, holed), (10000 - 1600) * 0.4, 0.01);
    assert_near(area_of(on, trp_shape_polygon(hourglass, 6, red)), 5000, 50);
}

static void what_has_no_area_shows_nothing(void **state) {
    stage *on = *state;
    const trp_vec2 in_line[] = {{10, 10}, {20, 20}, {50, 50}};
    trp_shape flat = trp_shape_polygon(arrow, 4, red);
    flat.scale.y = 0;
    const trp_shape shapes[] = {trp_shape_circle((trp_vec2){9, 9}, 0, red),
                                trp_shape_rectangle((trp_box){9, 9.5F, 50, 0}, red),
                                trp_shape_line(in_line[0], in_line[1], 0, red),
                                trp_shape_line(in_line[0], in_line[0], 8, red),
                                trp_shape_polyline(NULL, 0, 8, red),
                                trp_shape_polygon(in_line, 3, red),
                                flat};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        assert_near(area_of(on, shapes[i]), 0, 0);
    }
}

static void bad_shapes_are_refused_and_change_nothing(void **state) {
    stage *on = *state;
    const trp_vec2 crossed[] = {{0, 0}, {9, 9}, {9, 0}, {0, 8}};
    const trp_vec2 star[] = {{0, -10}, {6, 8}, {-9, -3}, {9, -3}, {-6, 8}};
    const trp_vec2 endless[] = {{0, 0}, {NAN, 1}};
    const struct {
        trp_shape shape;
        trp_result result;
        const char *message;
    } cases[] = {
        {trp_shape_polygon(crossed, 4, red), TRP_ERROR_ARGUMENT, "crosses itself"},
        {trp_shape_polygon(star, 5, red), TRP_ERROR_ARGUMENT, "crosses itself"},
        {trp_shape_polyline(endless, 2, 1, red), TRP_ERROR_ARGUMENT, "point 1 is not finite"},
        {trp_shape_polyline(NULL, 2, 1, red), TRP_ERROR_ARGUMENT, "points"},
        {trp_shape_circle((trp_vec2){0}, -1, red), TRP_ERROR_ARGUMENT, "radius"},
        {trp_shape_line(star[0], star[1], -1, red), TRP_ERROR_ARGUMENT, "stroke"},
        {{.radius = 1}, TRP_ERROR_ARGUMENT, "start from"},
        {trp_shape_polygon(star, TRP_MAX_FILL_POINTS + 1, red), TRP_ERROR_LIMIT, "TRP_MAX_FILL_POINTS"},
        {trp_shape_polyline(star, TRP_MAX_STROKE_POINTS + 1, 1, red), TRP_ERROR_LIMIT, "TRP_MAX_STROKE_POINTS"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(trp_shape_create(on->scene, &cases[i].shape, NULL), cases[i].result);
        assert_contains(trp_error_message(), cases[i].message);
        const trp_shape pair[] = {trp_shape_circle((trp_vec2){9, 9}, 5, red), cases[i].shape};
        assert_int_equal(trp_scene_submit_shapes(on->scene, pair, 0, 2), cases[i].result);
        assert_contains(trp_error_message(), "item 1");
    }
    assert_int_equal(draw_stats(on).actors, 0);
    assert_int_equal(trp_renderer_cache_stats(on->renderer).images, 0);
}

static void pieces_count_against_the_limit_on_actors(void **state) {
    rig *on = *state;
    on->desc.limits.actors = 8;
    rig_start(on);
    const trp_shape stroke = trp_shape_polyline(arrow, 4, 1, red);
    trp_actor first = {0};
    assert_ok(trp_shape_create(on->scene, &stroke, &first));
    assert_ok(trp_shape_create(on->scene, &stroke, NULL));
    assert_int_equal(trp_shape_create(on->scene, &stroke, NULL), TRP_ERROR_LIMIT);
    assert_ok(trp_actor_set_shape(on->scene, first, &stroke));
    assert_ok(trp_actor_destroy(on->scene, first));
    assert_ok(trp_shape_create(on->scene, &stroke, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(each_kind_covers_its_area),
        ON_EACH(edges_on_whole_pixels_are_sharp_and_a_border_lies_inside),
        ON_EACH(a_centre_on_a_hard_edge_belongs_to_what_is_right_of_it_or_below),
        ON_EACH(translucent_strokes_and_fills_are_blended_once_and_have_no_seams),
        ON_ONE(a_concave_fill_has_no_streak_along_a_near_diagonal),
        ON_ONE(a_shape_stays_sharp_under_zoom),
        ON_ONE(shapes_sort_among_sprites_and_follow_parents_and_tweens),
        ON_ONE(resizing_a_rectangle_leaves_its_stroke),
        ON_ONE(an_actor_goes_from_clip_to_shape_and_back),
        ON_EACH(particles_can_be_circles_but_not_polygons),
        ON_NULL(picking_finds_a_shape_where_it_shows_and_once),
        ON_ONE(submitted_shapes_keep_their_order_with_sprites_and_last_a_frame),
        RIG_ONE(shapes_show_at_once_while_images_load_elsewhere),
        ON_ONE(a_fill_may_touch_itself_and_repeat_points),
        ON_EACH(what_has_no_area_shows_nothing),
        ON_NULL(bad_shapes_are_refused_and_change_nothing),
        RIG_NULL(pieces_count_against_the_limit_on_actors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
