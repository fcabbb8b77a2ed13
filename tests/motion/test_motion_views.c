// Picking, culling, sorting, occlusion and pixel counts see an actor where it is drawn.
#include "parade.h"

#include "conformance/dice.h"

#include <math.h>

static uint64_t pixels_shaded(const stage *on) {
    uint64_t total = 0;
    assert_ok(trp_view_count_pixels(&(trp_view){on->scene}, NULL, &total));
    return total;
}

static void picking_and_pixel_counts_see_an_actor_where_it_has_got_to(void **state) {
    stage *on = *state;
    const trp_actor parent = add_actor(on, corner_desc((trp_source){0}, -100, 20));
    const trp_actor child = add_child(on, parent, TRP_FOLLOW_ALL, 10, 0);
    set_motion(on, parent, {75, 0}, .spin = QUARTER_TURN / 2);
    start_tween(on, parent, TRP_TWEEN_SCALE, .to.scale = {2, 3}, 1);
    assert_int_equal(pixels_shaded(on), 0);
    advance_by(on, 2);
    assert_int_equal(pixels_shaded(on), 12 * 8);
    for (trp_pick_mode mode = TRP_PICK_PIXEL; mode <= TRP_PICK_BOX; mode++) {
        const trp_vec2 points[] = {{38.5F, 40.5F}, {49.5F, 47.5F}, {37.5F, 44}, {50.5F, 44}, {44, 39.5F}, {44, 48.5F}};
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            trp_hit hit;
            assert_ok(trp_view_pick(&(trp_view){on->scene}, points[i], mode, &hit));
            assert_int_equal(hit.actor.id, i < 2 ? child.id : 0);
        }
    }
    set_motion(on, parent, 0);
    start_tween(on, parent, TRP_TWEEN_OPACITY, .to.opacity = 0, 1, .repeat = TRP_REPEAT_BACK_AND_FORTH);
    advance_by(on, 1);
    assert_int_equal(actor_at(on, 44, 44).id, 0);
    advance_by(on, 0.5);
    assert_int_equal(actor_at(on, 44, 44).id, child.id);
}

static void add_distant_crowd(stage *on, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_cell(on, 0, 5000 + (float)(i % 100) * 10, 5000 + (float)i / 10);
    }
}

static void culling_keeps_a_mover_while_it_is_in_view(void **state) {
    stage *on = *state;
    add_distant_crowd(on, 5000);
    set_motion(on, add_cell(on, 0, -1000, 50), .velocity = {1000, 0});
    for (int second = 0; second < 3; second++) {
        const trp_frame_stats stats = draw_stats(on);
        assert_int_equal(stats.drawn, second == 1);
        assert_int_equal(stats.culled, stats.actors - stats.drawn);
        advance_by(on, 1);
    }
}

static void culling_keeps_what_swings_or_grows_into_view_from_far_away(void **state) {
    stage *on = *state;
    add_distant_crowd(on, 5000);
    const trp_actor planet = add_actor(on, corner_desc((trp_source){0}, 64, 1064));
    const trp_actor giant = add_cell(on, 0, -900, 0);
    add_child(on, planet, TRP_FOLLOW_ALL, 0, 1000);
    set_motion(on, planet, .spin = QUARTER_TURN);
    start_tween(on, giant, TRP_TWEEN_SCALE, .to.scale = {240, 1}, 0.5, 2.5, .repeat = TRP_REPEAT_BACK_AND_FORTH);
    assert_covers(on, 0, 0, 0, 0);
    advance_by(on, 2);
    assert_covers(on, 60, 60, 4, 4);
    advance_by(on, 1);
    assert_covers(on, 0, 0, 60, 4);
    assert_in_range(trp_renderer_frame_stats(on->renderer).culled, 5000, 5002);
}

static void particles_are_drawn_though_their_emitter_is_out_of_view(void **state) {
    stage *on = *state;
    add_distant_crowd(on, 5000);
    trp_emitter_desc desc = lasting(10);
    desc.burst = 1;
    const trp_actor leaver = add_emitter(on, desc, 10, 10);
    place(on, leaver, 9000, 0);
    desc.speed = (trp_range){500, 500};
    desc.direction = (trp_range){0, 0};
    desc.gravity.y = 20;
    add_emitter(on, desc, -950, 0);
    assert_covers(on, 10, 10, 4, 4);
    advance_by(on, 2);
    assert_covers(on, 10, 10, 44, 34);
}

enum { SWARM = 24000, FIELD = 1500 };

static trp_actor swarm[SWARM];

static trp_vec2 roll_point(dice *rolls, double reach) {
    const float x = roll_float(rolls, -reach, reach);
    return (trp_vec2){x, roll_float(rolls, -reach, reach)};
}

// Most stay near where they start, so that bounds on their ways leave most out of any view.
static void stir(stage *on, size_t number, dice *rolls) {
    const trp_actor actor = swarm[number];
    const bool is_child = number % 4 == 3;
    const trp_vec2 start = roll_point(rolls, is_child ? 30 : FIELD);
    const trp_vec2 way = roll_point(rolls, roll_chance(rolls, 0.05) ? 900 : 40);
    place(on, actor, start.x, start.y);
    const uint32_t kind = roll_below(rolls, 8);
    if (kind < 3 && (!is_child || number % 64 == 3)) {
        set_motion(on, actor, way, {-way.x / 3, -way.y / 4}, (float)kind);
    } else if (kind < 6) {
        trp_tween tween = {TRP_TWEEN_POSITION, .to.position = {start.x + way.x, start.y + way.y}, .repeat = kind % 3};
        tween.seconds = roll_real(rolls, 0.05, 6);
        tween.ease = (trp_ease)roll_below(rolls, TRP_EASE_COUNT);
        assert_ok(trp_actor_tween(on->scene, actor, &tween));
    } else if (kind == 6) {
        start_tween(on, actor, TRP_TWEEN_SCALE, .to.scale = {-3, 3}, 1, 1, TRP_EASE_ELASTIC_OUT, TRP_REPEAT_LOOP);
    }
}

// Every fourth is the child of the one before.
static void add_swarm(stage *on, dice *rolls) {
    trp_actor_desc desc = corner_desc((trp_source){.sheet = hero_sheet()}, 0, 0);
    desc.pivot = (trp_vec2){0.5F, 0.5F};
    for (size_t i = 0; i < SWARM; i++) {
        desc.user_data = i;
        assert_ok(trp_actor_create(on->scene, &desc, &swarm[i]));
        assert_ok(i % 4 == 3 ? trp_actor_attach(on->scene, swarm[i], swarm[i - 1], TRP_FOLLOW_ALL) : TRP_OK);
        stir(on, i, rolls);
    }
    assert_ok(trp_scene_wait(on->scene, 60));
}

static void assert_view_has_whom_poses_put_there(stage *on, trp_vec2 corner) {
    static trp_hit hits[SWARM];
    static bool listed[SWARM];
    trp_camera camera = trp_camera_default();
    camera.position = corner;
    assert_ok(trp_scene_set_camera(on->scene, &camera));
    const trp_picture *picture = stage_capture(on);
    const size_t drawn = trp_renderer_frame_stats(on->renderer).drawn;
    size_t count = 0;
    assert_ok(trp_view_pick_all(&(trp_view){on->scene}, (trp_box){0, 0, 128, 128}, hits, SWARM, &count));
    float last_y = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const size_t number = hits[i].user_data;
        const float y = pose_of(on, swarm[number - (number % 4 == 3)]).matrix.ty;
        assert_true(y <= last_y);
        last_y = y;
        listed[number] = true;
    }
    size_t inside = 0;
    for (size_t i = 0; i < SWARM; i++) {
        const trp_matrix m = pose_of(on, swarm[i]).matrix;
        const float beyond = fmaxf(fabsf(m.tx - corner.x - 64), fabsf(m.ty - corner.y - 64)) - 64;
        const float reach = 2 * (fabsf(m.a) + fabsf(m.b) + fabsf(m.c) + fabsf(m.d));
        const bool is_inside = beyond < 0 && fabsf(m.a * m.d - m.b * m.c) > 0.01;
        assert_true(listed[i] ? beyond <= reach : !is_inside);
        inside += is_inside;
        if (is_inside && fminf(hypotf(m.a, m.b), hypotf(m.c, m.d)) > 0.9) {
            assert_int_equal(pixel_at(picture, (int32_t)(m.tx - corner.x), (int32_t)(m.ty - corner.y)).a, 255);
        }
        listed[i] = false;
    }
    assert_true(inside > 0);
    assert_in_range(drawn, count, SWARM / 20);
}

static void in_a_large_layer_of_movers_each_view_has_whom_their_poses_put_there_in_order_of_y(void **state) {
    stage *on = *state;
    assert_ok(trp_layer_set(on->scene, FIRST_LAYER, plain_layer(0, true)));
    dice rolls = {9};
    add_swarm(on, &rolls);
    trp_vec2 corner = {0, 0};
    for (int frame = 0; frame < 36; frame++) {
        corner = frame % 6 == 5 ? roll_point(&rolls, FIELD / 2.0) : corner;
        for (int edit = 0; edit < (frame % 4 == 3 ? 50 : 0); edit++) {
            stir(on, roll_below(&rolls, SWARM), &rolls);
        }
        if (frame == 20) {
            set_time_scale(on, FIRST_LAYER, 5);
        }
        advance_by(on, frame % 12 == 11 ? 1.1 : 1 / 60.0);
        assert_view_has_whom_poses_put_there(on, corner);
    }
}

static stage own_stage(trp_backend backend, trp_occlusion occlusion) {
    trp_renderer_desc desc = stage_renderer_desc(backend);
    desc.occlusion = occlusion;
    stage made = {backend};
    assert_ok(trp_renderer_create(&desc, &made.renderer));
    assert_ok(trp_scene_create(made.renderer, NULL, &made.scene));
    return made;
}

static void occlusion_hides_an_actor_only_while_another_is_over_it_and_opaque(void **state) {
    stage on = own_stage(backend_of(state), TRP_OCCLUSION_ON);
    add_actor(&on, block_desc(RED, (trp_rect){40, 40, 8, 8}));
    const trp_actor parent = add_actor(&on, corner_desc((trp_source){0}, 0, 0));
    const trp_actor lid = add_actor(&on, block_desc(BLUE, (trp_rect){-32, 16, 64, 64}));
    assert_ok(trp_actor_attach(on.scene, lid, parent, TRP_FOLLOW_ALL));
    start_tween(&on, parent, TRP_TWEEN_POSITION, .to.position = {48, 0}, 1, .repeat = TRP_REPEAT_BACK_AND_FORTH);
    start_tween(&on, parent, TRP_TWEEN_OPACITY, .to.opacity = 0.2F, 1, 3.5);
    const trp_rgba colors[] = {RED, BLUE, RED, BLUE, RED, {204, 0, 51, 255}};
    for (size_t second = 0; second < COUNT_OF(colors); second++) {
        assert_pixel(stage_capture(&on), 44, 44, colors[second]);
        // The parent, which shows nothing, is always left out.
        assert_int_equal(trp_renderer_frame_stats(on.renderer).hidden, 1 + (second == 1 || second == 3));
        advance_by(&on, 1);
    }
    trp_picture_destroy(&on.picture);
    trp_renderer_destroy(on.renderer);
}

static void occlusion_changes_no_pixel_of_a_scene_in_motion(void **state) {
    stage stages[] = {own_stage(backend_of(state), TRP_OCCLUSION_OFF), own_stage(backend_of(state), TRP_OCCLUSION_ON)};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        add_parade(&stages[i]);
        const trp_actor lid = add_actor(&stages[i], block_desc(BLUE, (trp_rect){0, 60, 64, 64}));
        set_motion(&stages[i], lid, .velocity = {30, -20});
    }
    for (int frame = 0; frame < 8; frame++) {
        assert_same_pictures(&stages[0], &stages[1], 0);
        advance_by(&stages[0], 0.3);
        advance_by(&stages[1], 0.3);
    }
    trp_renderer_destroy(stages[0].renderer);
    trp_renderer_destroy(stages[1].renderer);
}

static void a_scene_in_motion_that_outgrows_a_buffer_draws_the_same(void **state) {
    rig *watched = *state;
    enum { APART = 20, FRAMES = 4 };
    static trp_actor others[PARADE * APART];
    trp_picture pictures[FRAMES];
    watched->desc.allocator = (trp_allocator){0};
    for (int limited = 0; limited < 2; limited++) {
        watched->device.max_buffer_texels = limited ? 1024 : 0;
        stage *on = start_stage(watched);
        add_parade_among(on, hero_sheet(), APART, others);
        for (size_t frame = 0; frame < FRAMES; frame++) {
            advance_by(on, 0.4);
            if (limited) {
                assert_in_range(picture_difference(rig_capture(watched), &pictures[frame]), 0, 1);
                trp_picture_destroy(&pictures[frame]);
            } else {
                pictures[frame] = take_picture(on);
            }
        }
        rig_stop(watched);
    }
}

// With the least limits, the first and the last of these actors are in different buffers.
static void families_and_movers_among_more_than_65536_actors_are_drawn_right(void **state) {
    stage *on = *state;
    const trp_actor first = add_cell(on, 3, 10, 10);
    const trp_actor early = add_cell(on, 4, 0, 8);
    const trp_actor_desc nothing = trp_actor_desc_default();
    for (size_t i = 0; i < 66000; i++) {
        assert_ok(trp_actor_create(on->scene, &nothing, NULL));
    }
    const trp_actor last = add_cell(on, 5, 60, 60);
    trp_emitter_desc desc = lasting(9);
    desc.burst = 1;
    desc.gravity.y = 4;
    add_emitter(on, desc, 100, 0);
    add_child(on, first, TRP_FOLLOW_ALL, 8, 0);
    assert_ok(trp_actor_attach(on->scene, early, last, TRP_FOLLOW_ALL));
    set_motion(on, first, .velocity = {0, 10});
    start_tween(on, last, TRP_TWEEN_POSITION, .to.position = {100, 60}, 4);
    for (int32_t second = 0; second < 3; second++) {
        const trp_picture *picture = stage_capture(on);
        assert_int_equal(count_near(picture, (trp_rect){10, 10 + 10 * second, 4, 4}, reel_color(3)), 16);
        assert_int_equal(count_near(picture, (trp_rect){18, 10 + 10 * second, 4, 4}, reel_color(1)), 16);
        assert_int_equal(count_near(picture, (trp_rect){60 + 10 * second, 60, 4, 4}, reel_color(5)), 16);
        assert_int_equal(count_near(picture, (trp_rect){60 + 10 * second, 68, 4, 4}, reel_color(4)), 16);
        assert_int_equal(count_near(picture, (trp_rect){100, 2 * second * second, 4, 4}, reel_color(0)), 16);
        assert_int_equal(count_near(picture, (trp_rect){0, 0, 128, 128}, CLEAR), 128 * 128 - 5 * 16);
        advance_by(on, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(picking_and_pixel_counts_see_an_actor_where_it_has_got_to),
        ON_NULL(culling_keeps_a_mover_while_it_is_in_view),
        ON_ONE(culling_keeps_what_swings_or_grows_into_view_from_far_away),
        ON_ONE(particles_are_drawn_though_their_emitter_is_out_of_view),
        ON_ONE(in_a_large_layer_of_movers_each_view_has_whom_their_poses_put_there_in_order_of_y),
        TEST_ON(USUAL_BACKEND, occlusion_hides_an_actor_only_while_another_is_over_it_and_opaque, NULL, NULL),
        TEST_ON_EACH(occlusion_changes_no_pixel_of_a_scene_in_motion, NULL, NULL),
        RIG_EACH(a_scene_in_motion_that_outgrows_a_buffer_draws_the_same),
        ON_EACH(families_and_movers_among_more_than_65536_actors_are_drawn_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
