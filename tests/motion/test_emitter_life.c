// Emitters that move, change and end.
#include "movers.h"

#include <math.h>

static trp_emitter_desc flow_of(float rate, float life) {
    trp_emitter_desc desc = lasting(life);
    desc.rate = rate;
    return desc;
}

// Asserts where the particles are, back to front, on the line y = 20, and that each is drawn there.
#define assert_trail(on, emitter, ...)                                                                                 \
    check_trail(on, emitter, (int32_t[]){__VA_ARGS__}, COUNT_OF(((int32_t[]){__VA_ARGS__})), __LINE__)
static void check_trail(stage *on, trp_actor emitter, const int32_t *xs, size_t count, int line) {
    const particles all = particles_of(on, emitter);
    check_near((double)all.count, (double)count, 0, __FILE__, line);
    const trp_picture *picture = stage_capture(on);
    for (size_t i = 0; i < count; i++) {
        check_at(all.items[i].matrix, xs[i], 20, __FILE__, line);
        check_pixel(picture, xs[i], 20, reel_color(0), __FILE__, line);
        check_pixel(picture, xs[i] + 3, 23, reel_color(0), __FILE__, line);
    }
}

static void particles_stay_where_they_were_born_or_follow_when_the_host_moves_the_emitter(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = flow_of(1, 3);
    for (int follows = 0; follows < 2; follows++) {
        desc.follows = follows;
        const trp_actor emitter = add_emitter(on, desc, 10, 20);
        advance_by(on, 1.5);
        for (int step = 2; step <= 4; step++) {
            const trp_vec2 position = {10 * (float)step, 20};
            assert_ok(step == 3 ? trp_actors_set_positions(on->scene, (trp_actor_list){&emitter, 1}, &position, 0)
                                : trp_actor_set_position(on->scene, emitter, position));
            advance_by(on, step < 4 ? 1 : 0);
        }
        assert_trail(on, emitter, follows ? 40 : 10, follows ? 40 : 20, follows ? 40 : 30);
        assert_ok(trp_actor_destroy(on->scene, emitter));
    }
}

static void particles_are_born_where_the_emitters_motion_and_its_parents_had_it_then(void **state) {
    stage *on = *state;
    const trp_actor parent = add_actor(on, corner_desc((trp_source){0}, 0, 20));
    const trp_actor emitter = add_emitter(on, flow_of(1, 9), 0, 0);
    assert_ok(trp_actor_attach(on->scene, emitter, parent, TRP_FOLLOW_ALL));
    set_motion(on, parent, .acceleration = {2, 0});
    start_tween(on, emitter, TRP_TWEEN_POSITION, .to.position = {20, 0}, 2);
    advance_by(on, 3.5);
    assert_trail(on, emitter, 11, 24, 29);
    set_motion(on, parent, .velocity = {15.5F, 0});
    advance_by(on, 1);
    assert_trail(on, emitter, 11, 24, 29, 40);
    set_motion(on, parent, 0);
    place(on, parent, 40, 20);
    advance_by(on, 1);
    assert_ok(trp_actor_detach(on->scene, emitter));
    assert_ok(trp_actor_destroy(on->scene, parent));
    set_motion(on, emitter, .velocity = {20, 0});
    advance_by(on, 1);
    assert_trail(on, emitter, 11, 24, 29, 40, 60, 70);
    assert_ok(trp_actor_attach(on->scene, emitter, add_actor(on, corner_desc((trp_source){0}, 10, 0)), 0));
    advance_by(on, 1);
    assert_trail(on, emitter, 11, 24, 29, 40, 60, 70, 100);
}

static void particles_that_stay_keep_the_axes_that_they_were_born_with(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = flow_of(1, 9);
    desc.speed = (trp_range){10, 10};
    desc.direction = (trp_range){0, 0};
    const trp_actor parent = add_cell(on, 0, 0, 0);
    const trp_actor emitter = add_emitter(on, desc, 0, 0);
    assert_ok(trp_actor_attach(on->scene, emitter, parent, TRP_FOLLOW_ALL));
    set_motion(on, emitter, .spin = 1);
    advance_by(on, 1.5);
    assert_ok(trp_actor_set_scale(on->scene, parent, (trp_vec2){2, 2}));
    advance_by(on, 1);
    const particles all = particles_of(on, emitter);
    assert_matrix(all.items[0].matrix, matrix_of(15 * cos(1), 15 * sin(1), 1, 1, 1));
    assert_matrix(all.items[1].matrix, matrix_of(10 * cos(2), 10 * sin(2), 2, 2, 2));
}

static void two_bursts_in_one_frame_stay_each_where_the_emitter_was(void **state) {
    stage *on = *state;
    const trp_actor emitter = add_emitter(on, lasting(1), 10, 20);
    assert_ok(trp_actor_burst(on->scene, emitter, 2));
    place(on, emitter, 50, 20);
    assert_ok(trp_actor_burst(on->scene, emitter, 1));
    assert_ok(trp_actor_burst(on->scene, emitter, 0));
    place(on, emitter, 90, 20);
    assert_trail(on, emitter, 10, 10, 50);
    advance_by(on, 0.5);
    assert_ok(trp_actor_burst(on->scene, emitter, 1));
    assert_trail(on, emitter, 10, 10, 50, 90);
    advance_by(on, 0.6);
    assert_trail(on, emitter, 90);
    assert_covers(on, 90, 20, 4, 4);
}

static void each_burst_has_particles_of_its_own(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = lasting(1);
    desc.area.x = 1000;
    const trp_actor emitter = add_emitter(on, desc, 0, 0);
    assert_ok(trp_actor_burst(on->scene, emitter, 1));
    assert_ok(trp_actor_burst(on->scene, emitter, 1));
    const particles all = particles_of(on, emitter);
    assert_true(all.count == 2 && all.items[0].matrix.tx != all.items[1].matrix.tx);
}

static void particles_run_on_their_layers_time(void **state) {
    stage *on = *state;
    const trp_layer fast = add_timed_layer(on, 4);
    advance_by(on, 100);
    const trp_actor emitter = add_emitter(on, flow_of(1, 9), 0, 20);
    set_motion(on, emitter, .velocity = {10, 0});
    advance_by(on, 1.5);
    assert_ok(trp_scene_set_paused(on->scene, true));
    advance_by(on, 5);
    assert_ok(trp_scene_set_paused(on->scene, false));
    set_time_scale(on, FIRST_LAYER, 0);
    advance_by(on, 5);
    place(on, emitter, 25, 20);
    set_time_scale(on, FIRST_LAYER, 0.5F);
    advance_by(on, 2);
    assert_ok(trp_actor_set_layer(on->scene, emitter, fast));
    assert_trail(on, emitter, 10, 30);
    advance_by(on, 0.25);
    assert_trail(on, emitter, 10, 30, 40);
    assert_near(particles_of(on, emitter).items[0].age, 2.5, 1e-5);
}

static void a_changed_emitter_starts_now_and_leaves_the_living_particles_alone(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = flow_of(4, 5);
    desc.speed = (trp_range){5, 50};
    desc.stages[0].color = RED;
    const trp_actor emitters[] = {add_emitter(on, desc, 0, 0), add_emitter(on, desc, 0, 0)};
    advance_by(on, 1);
    desc = flow_of(1, 1);
    desc.gravity.y = 50;
    desc.seed = 9;
    assert_ok(trp_actor_set_emitter(on->scene, emitters[0], &desc));
    assert_ok(trp_actor_stop_emitting(on->scene, emitters[1]));
    advance_by(on, 1.25);
    trp_particle kept[5] = {0};
    size_t count = 0;
    assert_ok(trp_actor_get_particles(on->scene, emitters[0], kept, 4, &count));
    assert_true(count == 5 && kept[4].life == 0 && particles_of(on, emitters[1]).count == 4);
    assert_memory_equal(kept, particles_of(on, emitters[1]).items, 4 * sizeof *kept);
    assert_near(particles_of(on, emitters[0]).items[4].age, 0.25, 1e-5);
    trp_emitter_desc read;
    assert_ok(trp_actor_get_emitter(on->scene, emitters[0], &read));
    assert_true(read.rate == 1 && read.gravity.y == 50 && read.seed == 9 && read.life.most == 1);
}

static void with_no_emitter_an_actor_is_ordinary_again_and_its_particles_vanish(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = flow_of(1, 5);
    desc.duration = 2;
    desc.expires = true;
    const trp_actor actor = add_emitter(on, desc, 10, 20);
    advance_by(on, 1.5);
    place(on, actor, 50, 20);
    assert_covers(on, 10, 20, 4, 4);
    assert_ok(trp_actor_set_emitter(on->scene, actor, NULL));
    assert_covers(on, 50, 20, 4, 4);
    assert_int_equal(actor_at(on, 51, 21).id, actor.id);
    assert_reports(on, 20, "");
    size_t count = 0;
    assert_fails(trp_actor_get_emitter(on->scene, actor, &desc), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_actor_burst(on->scene, actor, 1), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_actor_stop_emitting(on->scene, actor), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_actor_get_particles(on->scene, actor, NULL, 0, &count), TRP_ERROR_ARGUMENT, "");
}

static void an_emitter_ends_once_when_its_last_particles_longest_life_is_over(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = flow_of(2, 3);
    desc.life.least = 0.1F;
    desc.duration = 1.2;
    const trp_actor emitter = add_emitter(on, desc, 0, 0);
    assert_reports(on, 3.99, "");
    assert_reports(on, 0.02, "0 emitter");
    const trp_event event = trp_scene_events(on->scene).items[0];
    assert_true(event.actor.id == emitter.id && event.count == 1 && event.result == TRP_OK);
    assert_reports(on, 9, "");
    for (int burst = 0; burst < 2; burst++) {
        assert_ok(trp_actor_burst(on->scene, emitter, 1));
        assert_reports(on, 2.99, "");
    }
    assert_reports(on, 0.02, "0 emitter");
}

static void stopping_ends_the_flow_and_the_repeated_bursts_and_an_emitter_can_expire_then(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = flow_of(1, 2);
    desc.burst = 2;
    desc.burst_interval = 0.75;
    desc.expires = true;
    const trp_actor emitter = add_emitter(on, desc, 0, 0);
    add_child(on, emitter, 0, 0, 0);
    assert_reports(on, THIRTY_DAYS + 0.8, "");
    assert_int_equal(particles_of(on, emitter).count, 8);
    assert_ok(trp_actor_stop_emitting(on->scene, emitter));
    assert_int_equal(particles_of(on, emitter).count, 8);
    assert_reports(on, 1.9, "");
    assert_int_equal(particles_of(on, emitter).count, 2);
    assert_reports(on, 0.1, "0 emitter");
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
}

static void an_emitter_holds_its_images_and_its_particles_are_no_actors(void **state) {
    stage *on = *state;
    const trp_actor emitter = add_emitter(on, flow_of(100, 1), 50, 50);
    for (int frame = 0; frame < 3; frame++) {
        const trp_frame_stats stats = draw_stats(on);
        assert_in_range(stats.actors, 100, 103);
        assert_int_equal(trp_scene_actor_count(on->scene), 1);
        assert_int_equal(trp_renderer_cache_stats(on->renderer).leases, 1);
        advance_by(on, 1);
    }
    size_t count = 0;
    assert_ok(trp_view_pick_all(&(trp_view){on->scene}, (trp_box){0, 0, 128, 128}, NULL, 0, &count));
    assert_int_equal(count, 0);
    assert_ok(trp_actor_set_lifetime(on->scene, emitter, 1));
    assert_reports(on, 1, "0 lifetime");
    assert_int_equal(draw_stats(on).actors, 0);
    assert_int_equal(trp_renderer_cache_stats(on->renderer).images, 0);
}

static void particles_are_drawn_at_the_emitters_place_in_the_order_in_one_call_with_actors(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){0, 20, 40, 4}));
    const trp_actor emitter = add_emitter(on, flow_of(1, 9), 0, 20);
    add_actor(on, block_desc(BLUE, (trp_rect){20, 20, 20, 4}));
    set_motion(on, emitter, .velocity = {10, 0});
    advance_by(on, 2.5);
    assert_pixel(stage_capture(on), 11, 21, reel_color(0));
    assert_pixel(&on->picture, 21, 21, BLUE);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, 1);
    assert_ok(trp_actor_set_depth(on->scene, emitter, 1));
    assert_trail(on, emitter, 10, 20);
    assert_ok(trp_actor_set_depth(on->scene, emitter, -1));
    assert_pixel(stage_capture(on), 11, 21, RED);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, 1);
}

static void the_newest_of_a_flow_is_in_front_and_a_later_burst_is_in_front_of_the_flow(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = flow_of(1, 4);
    desc.stage_count = 2;
    desc.stages[1] = (trp_particle_stage){1, {255, 55, 255, 255}};
    const trp_actor emitter = add_actor(on, block_desc(GREEN, (trp_rect){0, 0, 4, 4}));
    assert_ok(trp_actor_set_emitter(on->scene, emitter, &desc));
    advance_by(on, 10.5);
    assert_pixel(stage_capture(on), 1, 1, (trp_rgba){0, 230, 0, 255});
    assert_ok(trp_actor_burst(on->scene, emitter, 1));
    advance_by(on, 2);
    assert_pixel(stage_capture(on), 1, 1, (trp_rgba){0, 155, 0, 255});
    const float ages[] = {3.5F, 2.5F, 1.5F, 0.5F, 2};
    for (size_t i = 0; i < COUNT_OF(ages); i++) {
        assert_near(particles_of(on, emitter).items[i].age, ages[i], 1e-5);
    }
}

static void the_most_particles_alive_at_once_count_towards_the_limit_on_actors(void **state) {
    rig *watched = *state;
    watched->desc.limits.actors = 100;
    stage *on = start_stage(watched);
    const trp_actor emitter = add_cell(on, 0, 0, 0);
    const trp_emitter_desc floods[] = {flow_of(60, 2), flow_of(3e38F, 3600)};
    for (size_t i = 0; i < COUNT_OF(floods); i++) {
        assert_fails(trp_actor_set_emitter(on->scene, emitter, &floods[i]), TRP_ERROR_LIMIT, "");
    }
    assert_fails(trp_actor_burst(on->scene, emitter, 1), TRP_ERROR_ARGUMENT, "");
    trp_emitter_desc desc = lasting(2);
    desc.burst = 30;
    desc.burst_interval = 0.6;
    assert_fails(trp_actor_set_emitter(on->scene, emitter, &desc), TRP_ERROR_LIMIT, "");
    desc.burst_interval = 0;
    assert_ok(trp_actor_set_emitter(on->scene, emitter, &desc));
    assert_fails(trp_actor_burst(on->scene, emitter, UINT32_MAX), TRP_ERROR_LIMIT, "");
    assert_fails(trp_actor_burst(on->scene, emitter, 70), TRP_ERROR_LIMIT, "");
    assert_ok(trp_actor_burst(on->scene, emitter, 69));
    const trp_actor_desc another = trp_actor_desc_default();
    assert_fails(trp_actor_create(on->scene, &another, NULL), TRP_ERROR_LIMIT, "");
    assert_int_equal(particles_of(on, emitter).count, 99);
    advance_by(on, 2.1);
    assert_ok(trp_actor_burst(on->scene, emitter, 99));
    assert_ok(trp_actor_set_emitter(on->scene, emitter, NULL));
    assert_ok(trp_actor_create(on->scene, &another, NULL));
}

static void a_value_that_is_not_finite_or_out_of_its_range_is_refused_and_changes_nothing(void **state) {
    stage *on = *state;
    const trp_emitter_desc good = flow_of(2, 1);
    const trp_actor emitter = add_emitter(on, good, 0, 0);
    advance_by(on, 0.75);
    trp_emitter_desc desc;
    // The first ten may not be negative.
    float *const fields[] = {
        &desc.rate,        &desc.area.x,          &desc.area.y,         &desc.life.least,      &desc.life.most,
        &desc.scale.least, &desc.scale.most,      &desc.drag,           &desc.stages[0].scale, &desc.speed.most,
        &desc.speed.least, &desc.direction.least, &desc.direction.most, &desc.rotation.least,  &desc.rotation.most,
        &desc.spin.least,  &desc.spin.most,       &desc.gravity.x,      &desc.gravity.y};
    const float bads[] = {NAN, INFINITY, -INFINITY, -1};
    for (size_t i = 0; i < COUNT_OF(fields) * 3 + 10; i++) {
        desc = good;
        *fields[i % COUNT_OF(fields)] = bads[i / COUNT_OF(fields)];
        assert_fails(trp_actor_set_emitter(on->scene, emitter, &desc), TRP_ERROR_ARGUMENT, "");
    }
    trp_emitter_desc others[] = {good, good, good, good, good, good, good, good, good, good};
    others[0].burst_interval = -1;
    others[1].burst_interval = NAN;
    others[2].duration = -1;
    others[3].duration = INFINITY;
    others[4].shape = TRP_EMIT_RING + 1;
    others[5].life.least = 0;
    others[6].life.most = 3601;
    others[7].stage_count = 0;
    others[8].stage_count = TRP_MAX_PARTICLE_STAGES + 1;
    others[9].spin.least = 1;
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_fails(trp_actor_set_emitter(on->scene, emitter, &others[i]), TRP_ERROR_ARGUMENT, "");
    }
    advance_by(on, 0.5);
    assert_int_equal(particles_of(on, emitter).count, 2);
}

static void an_emitter_that_is_set_in_every_frame_keeps_its_rate(void **state) {
    stage *on = *state;
    const trp_emitter_desc desc = flow_of(4, 9);
    const trp_actor emitter = add_emitter(on, desc, 0, 0);
    for (int frame = 0; frame < 105; frame++) {
        advance_by(on, 0.02);
        assert_ok(trp_actor_set_emitter(on->scene, emitter, &desc));
    }
    assert_int_equal(particles_of(on, emitter).count, 8);
}

static void a_particle_born_just_as_its_emitter_jumps_stays_where_that_landed(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = lasting(0.9F);
    desc.burst = 1;
    desc.burst_interval = 1;
    const trp_actor looper = add_emitter(on, desc, 10, 20);
    start_tween(on, looper, TRP_TWEEN_POSITION, .to.position = {90, 20}, 1, .repeat = TRP_REPEAT_LOOP);
    advance_by(on, 1);
    const trp_actor jumper = add_emitter(on, lasting(1), 100, 20);
    start_tween(on, jumper, TRP_TWEEN_POSITION, .to.position = {50, 20});
    assert_ok(trp_actor_burst(on->scene, jumper, 1));
    for (int frame = 0; frame < 6; frame++) {
        advance_by(on, 1 / 60.0);
        assert_trail(on, looper, 10);
        assert_trail(on, jumper, 50);
    }
}

static void an_emitter_whose_duration_is_over_before_its_first_birth_still_ends(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = flow_of(1, 1);
    desc.duration = 0.5;
    desc.expires = true;
    add_emitter(on, desc, 0, 0);
    assert_reports(on, 9, "0 emitter");
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
}

static void particles_that_a_change_keeps_from_being_born_do_not_count_towards_the_limit(void **state) {
    rig *watched = *state;
    watched->desc.limits.actors = 100;
    stage *on = start_stage(watched);
    const trp_emitter_desc desc = flow_of(60, 1);
    assert_ok(trp_actor_set_emitter(on->scene, add_emitter(on, desc, 0, 0), &desc));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(particles_stay_where_they_were_born_or_follow_when_the_host_moves_the_emitter),
        ON_EACH(particles_are_born_where_the_emitters_motion_and_its_parents_had_it_then),
        ON_NULL(particles_that_stay_keep_the_axes_that_they_were_born_with),
        ON_EACH(two_bursts_in_one_frame_stay_each_where_the_emitter_was),
        ON_NULL(each_burst_has_particles_of_its_own),
        ON_ONE(particles_run_on_their_layers_time),
        ON_NULL(a_changed_emitter_starts_now_and_leaves_the_living_particles_alone),
        ON_ONE(with_no_emitter_an_actor_is_ordinary_again_and_its_particles_vanish),
        ON_NULL(an_emitter_ends_once_when_its_last_particles_longest_life_is_over),
        ON_NULL(stopping_ends_the_flow_and_the_repeated_bursts_and_an_emitter_can_expire_then),
        ON_NULL(an_emitter_holds_its_images_and_its_particles_are_no_actors),
        ON_EACH(particles_are_drawn_at_the_emitters_place_in_the_order_in_one_call_with_actors),
        ON_EACH(the_newest_of_a_flow_is_in_front_and_a_later_burst_is_in_front_of_the_flow),
        RIG_NULL(the_most_particles_alive_at_once_count_towards_the_limit_on_actors),
        ON_NULL(a_value_that_is_not_finite_or_out_of_its_range_is_refused_and_changes_nothing),
        ON_NULL(an_emitter_that_is_set_in_every_frame_keeps_its_rate),
        ON_EACH(a_particle_born_just_as_its_emitter_jumps_stays_where_that_landed),
        ON_NULL(an_emitter_whose_duration_is_over_before_its_first_birth_still_ends),
        RIG_NULL(particles_that_a_change_keeps_from_being_born_do_not_count_towards_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
