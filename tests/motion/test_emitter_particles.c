// When particles are born, where they go and how they look.
#include "movers.h"

#include <math.h>
#include <string.h>

enum { MANY = 8000, BINS = 8 };

static trp_emitter_desc burst_of(uint32_t count, float life) {
    trp_emitter_desc desc = lasting(life);
    desc.burst = count;
    return desc;
}

static void assert_counts(stage *on, trp_emitter_desc desc, double step, const char *counts) {
    const trp_actor emitter = add_emitter(on, desc, 0, 0);
    for (size_t i = 0; counts[i] != '\0'; i++) {
        assert_int_equal(particles_of(on, emitter).count, counts[i] - '0');
        advance_by(on, step);
    }
}

static void the_default_emitter_is_as_documented_and_has_no_particles(void **state) {
    stage *on = *state;
    const trp_emitter_desc desc = trp_emitter_desc_default();
    assert_true(desc.burst_interval == 0 && desc.duration == 0 && !desc.follows && !desc.expires);
    assert_true(desc.life.least == 1 && desc.life.most == 1 && desc.scale.least == 1 && desc.scale.most == 1);
    assert_near(desc.direction.most - desc.direction.least, 2 * HALF_TURN, 1e-6);
    assert_true(desc.stage_count == 1 && desc.stages[0].scale == 1);
    assert_memory_equal(&desc.stages[0].color, &WHITE, sizeof WHITE);
    assert_counts(on, desc, 1, "000");
}

static void particles_are_born_by_rate_bursts_and_intervals_until_the_duration_is_over(void **state) {
    stage *on = *state;
    advance_by(on, 0.123);
    trp_emitter_desc desc = lasting(0.9F);
    desc.rate = 4;
    assert_counts(on, desc, 0.125, "0011223344444");
    desc.duration = 0.6;
    assert_counts(on, desc, 0.125, "00112222221100");
    desc = burst_of(3, 0.9F);
    assert_counts(on, desc, 0.25, "333300");
    desc.burst_interval = 0.75;
    assert_counts(on, desc, 0.25, "33363363363");
    desc.duration = 1;
    desc.rate = 2.5F;
    assert_counts(on, desc, 0.25, "334755400");
}

static void a_flow_is_as_steady_after_thirty_days_as_at_first(void **state) {
    stage *on = *state;
    const float rates[] = {3, 7000.5F};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        trp_emitter_desc desc = lasting(2);
        desc.rate = rates[i];
        const trp_actor emitter = add_emitter(on, desc, 0, 0);
        const double t = THIRTY_DAYS + 0.25;
        advance_by(on, t);
        const particles all = particles_of(on, emitter);
        assert_int_equal(all.count, (size_t)(2 * rates[i]));
        for (size_t n = 0; n < all.count; n++) {
            const double number = floor(t * rates[i]) - (double)(all.count - 1 - n);
            assert_near(all.items[n].age, t - number / rates[i], 1e-5);
        }
    }
}

// Each eighth of the range has its share, to within five standard deviations.
static void assert_even(const double *values, double least, double most) {
    size_t bins[BINS] = {0};
    for (size_t i = 0; i < MANY; i++) {
        const double fraction = (values[i] - least) / (most - least);
        assert_near(fraction, 0.5, 0.5001);
        bins[(size_t)fmin(fmax(fraction * BINS, 0), BINS - 1)]++;
    }
    for (size_t bin = 0; bin < BINS; bin++) {
        assert_in_range(bins[bin], MANY / BINS - 150, MANY / BINS + 150);
    }
}

static double correlation(const double *first, const double *second, size_t count) {
    double sums[5] = {0};
    for (size_t i = 0; i < count; i++) {
        const double terms[] = {first[i], second[i], first[i] * first[i], second[i] * second[i], first[i] * second[i]};
        for (size_t term = 0; term < COUNT_OF(terms); term++) {
            sums[term] += terms[term] / (double)count;
        }
    }
    return (sums[4] - sums[0] * sums[1]) / sqrt((sums[2] - sums[0] * sums[0]) * (sums[3] - sums[1] * sums[1]));
}

static void particles_start_evenly_in_a_box_in_a_disc_or_on_a_ring(void **state) {
    stage *on = *state;
    static double values[2][MANY];
    trp_emitter_desc desc = burst_of(MANY, 1);
    desc.area = (trp_vec2){40, 10};
    for (desc.shape = TRP_EMIT_BOX; desc.shape <= TRP_EMIT_RING; desc.shape++) {
        const particles all = particles_of(on, add_emitter(on, desc, 100, 50));
        assert_int_equal(all.count, MANY);
        for (size_t i = 0; i < MANY; i++) {
            const double x = (all.items[i].matrix.tx - 100) / 20;
            const double y = (all.items[i].matrix.ty - 50) / 5;
            values[0][i] = desc.shape == TRP_EMIT_BOX ? x : atan2(y, x) / HALF_TURN;
            values[1][i] = desc.shape == TRP_EMIT_BOX ? y : 2 * (x * x + y * y) - 1;
            assert_true(desc.shape != TRP_EMIT_RING || fabs(values[1][i] - 1) < 1e-3);
        }
        assert_even(values[0], -1, 1);
        if (desc.shape != TRP_EMIT_RING) {
            assert_even(values[1], -1, 1);
            assert_near(correlation(values[0], values[1], MANY), 0, 0.05);
        }
    }
}

static void each_range_is_taken_evenly_and_apart_from_the_rest(void **state) {
    stage *on = *state;
    const trp_range ranges[] = {{2, 5}, {10, 30}, {-1, 2}, {0.5F, 1.5F}, {-1, 1}, {0.5F, 3}, {-4, 4}};
    static double values[COUNT_OF(ranges)][MANY];
    static trp_particle born[MANY];
    trp_emitter_desc desc = burst_of(MANY, 1);
    trp_range *const fields[] = {&desc.life, &desc.speed, &desc.direction, &desc.rotation, &desc.spin, &desc.scale};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = ranges[i];
    }
    desc.area.x = 8;
    const trp_actor emitter = add_emitter(on, desc, 0, 0);
    memcpy(born, particles_of(on, emitter).items, sizeof born);
    advance_by(on, 1);
    const particles all = particles_of(on, emitter);
    for (size_t i = 0; i < MANY; i++) {
        const trp_matrix then = born[i].matrix;
        const trp_matrix now = all.items[i].matrix;
        assert_true(then.ty == 0 && born[i].age == 0 && all.items[i].age == 1);
        values[0][i] = born[i].life;
        values[1][i] = hypotf(now.tx - then.tx, now.ty);
        values[2][i] = atan2f(now.ty, now.tx - then.tx);
        values[3][i] = atan2f(then.b, then.a);
        values[4][i] = atan2f(now.b, now.a) - values[3][i];
        values[5][i] = hypotf(now.a, now.b);
        values[6][i] = then.tx;
    }
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        assert_even(values[i], ranges[i].least, ranges[i].most);
        assert_near(correlation(values[i], values[i] + 1, MANY - 1), 0, 0.05);
        for (size_t other = 0; other < i; other++) {
            assert_near(correlation(values[i], values[other], MANY), 0, 0.05);
        }
    }
    advance_by(on, 2.5);
    size_t survivors = 0;
    for (size_t i = 0; i < MANY; i++) {
        survivors += born[i].life > 3.5;
    }
    assert_int_equal(particles_of(on, emitter).count, survivors);
}

// One particle, which sets off along the emitter's x axis.
static trp_emitter_desc shot(float speed) {
    trp_emitter_desc desc = burst_of(1, 8);
    desc.speed = (trp_range){speed, speed};
    desc.direction = (trp_range){0, 0};
    return desc;
}

static void gravity_and_drag_follow_the_closed_form(void **state) {
    stage *on = *state;
    const float drags[] = {0, 1e-7F, 1e-3F, 0.03F, 0.7F, 40, 1e30F};
    for (size_t i = 0; i < COUNT_OF(drags); i++) {
        trp_emitter_desc desc = shot(30);
        desc.gravity = (trp_vec2){-4, 10};
        desc.drag = drags[i];
        const trp_actor emitter = add_emitter(on, desc, 5, 6);
        for (int step = 0; step < 8; step++) {
            const double t = step * 0.75;
            const double k = drags[i];
            const double coasted = k > 0 ? -expm1(-k * t) / k : t;
            const double fallen = k > 0 ? (t - coasted) / k : t * t / 2;
            const trp_matrix matrix = particles_of(on, emitter).items[0].matrix;
            assert_near(matrix.tx, 5 + 30 * coasted - 4 * fallen, 0.01);
            assert_near(matrix.ty, 6 + 10 * fallen, 0.01);
            advance_by(on, 0.75);
        }
    }
}

static void all_but_gravity_is_along_the_emitters_own_axes(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = shot(10);
    desc.direction = (trp_range){0.5F, 0.5F};
    desc.rotation = (trp_range){0.25F, 0.25F};
    desc.spin = (trp_range){-1, -1};
    desc.scale = (trp_range){1.5F, 1.5F};
    desc.gravity.y = 3;
    const trp_matrix axes = matrix_of(7, 8, 1, -2, 3);
    for (int mix = 0; mix < 4; mix++) {
        desc.faces_direction = mix & 1;
        desc.follows = mix & 2;
        const trp_actor emitter = add_cell(on, 0, 0, 0);
        assert_ok(trp_actor_set_matrix(on->scene, emitter, axes));
        assert_ok(trp_actor_set_emitter(on->scene, emitter, &desc));
        advance_by(on, 2);
        const double rotation = desc.faces_direction ? -1.25 : -1.75;
        trp_matrix expected = product(axes, matrix_of(20 * cos(0.5), 20 * sin(0.5), rotation, 1.5, 1.5));
        expected.ty += 6;
        assert_matrix(particles_of(on, emitter).items[0].matrix, expected);
    }
}

static void stages_are_spread_evenly_over_a_life_and_blended(void **state) {
    stage *on = *state;
    const trp_particle_stage stages[] = {{1, {240, 0, 0, 240}}, {3, {0, 120, 0, 120}}, {0, {0, 0, 240, 0}}, {2, WHITE}};
    for (uint32_t count = 1; count <= TRP_MAX_PARTICLE_STAGES; count++) {
        trp_emitter_desc desc = burst_of(1, 6);
        desc.scale = (trp_range){2, 2};
        desc.stage_count = count;
        memcpy(desc.stages, stages, sizeof stages);
        const trp_actor emitter = add_emitter(on, desc, 0, 0);
        for (uint32_t step = 0; step < 12; step++) {
            const trp_particle_stage *from = &stages[step * (count - 1) / 12];
            const double to = step * (count - 1) % 12 / 12.0;
            const trp_particle particle = particles_of(on, emitter).items[0];
            assert_near(particle.matrix.a, 2 * (from[0].scale * (1 - to) + from[1].scale * to), 1e-4);
            assert_rgb(particle.color, from[0].color.r * (1 - to) + from[1].color.r * to,
                       from[0].color.g * (1 - to) + from[1].color.g * to,
                       from[0].color.b * (1 - to) + from[1].color.b * to);
            assert_near(particle.color.a, from[0].color.a * (1 - to) + from[1].color.a * to, 1);
            advance_by(on, 0.5);
        }
    }
}

static void particles_take_the_emitters_look_as_it_is_now_and_it_shows_nothing_itself(void **state) {
    stage *on = *state;
    assert_ok(trp_scene_set_background(on->scene, (trp_rgba){0, 0, 100, 255}));
    trp_actor_desc look = block_desc(WHITE, (trp_rect){20, 20, 2, 2});
    look.fit = TRP_FIT_STRETCH;
    look.size = (trp_vec2){10, 6};
    look.pivot = (trp_vec2){1, 0.5F};
    const trp_actor emitter = add_actor(on, look);
    trp_emitter_desc desc = shot(30);
    desc.stages[0].color = (trp_rgba){200, 100, 0, 255};
    assert_ok(trp_actor_set_emitter(on->scene, emitter, &desc));
    advance_by(on, 1);
    const trp_rect particle = {40, 17, 10, 6};
    assert_int_equal(count_near(stage_capture(on), particle, (trp_rgba){200, 100, 0, 255}), 60);
    assert_int_equal(count_near(&on->picture, (trp_rect){0, 0, 128, 128}, (trp_rgba){0, 0, 100}), 128 * 128 - 60);
    assert_true(actor_at(on, 45, 20).id == 0 && actor_at(on, 15, 20).id == 0);
    assert_ok(trp_actor_set_tint(on->scene, emitter, (trp_rgb){51, 255, 255}));
    assert_ok(trp_actor_set_added(on->scene, emitter, (trp_rgb){0, 0, 50}));
    assert_ok(trp_actor_set_opacity(on->scene, emitter, 0.6F));
    assert_ok(trp_actor_set_blend(on->scene, emitter, TRP_BLEND_ADD));
    assert_pixel(stage_capture(on), 45, 20, (trp_rgba){24, 60, 130, 255});
    assert_memory_equal(&particles_of(on, emitter).items[0].color, (&(trp_rgba){40, 100, 0, 153}), sizeof(trp_rgba));
    assert_ok(trp_actor_set_blend(on->scene, emitter, TRP_BLEND_MULTIPLY));
    assert_pixel(stage_capture(on), 45, 20, (trp_rgba){0, 0, 52, 255});
    assert_ok(trp_actor_set_visible(on->scene, emitter, false));
    assert_pixel(stage_capture(on), 45, 20, (trp_rgba){0, 0, 100, 255});
}

static void assert_steps(stage *on, const char *clip, float speed, bool fitted, const char *steps) {
    trp_actor_desc look = player_desc(hero_sheet(), clip);
    look.speed = speed;
    const trp_actor emitter = add_actor(on, look);
    advance_by(on, 0.3);
    trp_emitter_desc desc = burst_of(1, 2);
    desc.fits_clip = fitted;
    assert_ok(trp_actor_set_emitter(on->scene, emitter, &desc));
    advance_by(on, 0.01);
    for (size_t i = 0; steps[i] != '\0'; i++) {
        const uint32_t step = (uint32_t)(steps[i] - '0');
        assert_int_equal(particles_of(on, emitter).items[0].step, step);
        assert_pixel(stage_capture(on), 1, 1, reel_color(step + (strcmp(clip, "die") == 0 ? 16 : 0)));
        advance_by(on, 0.25);
    }
    assert_ok(trp_actor_destroy(on->scene, emitter));
}

static void a_particle_plays_the_clip_from_birth_at_the_actors_speed_or_once_over_its_life(void **state) {
    assert_steps(*state, "walk", 1, false, "01230123");
    assert_steps(*state, "walk", 0.5F, false, "00112233");
    assert_steps(*state, "walk", -1, false, "32103210");
    assert_steps(*state, "walk", 0, false, "000");
    assert_steps(*state, "die", 1, false, "01233333");
    assert_steps(*state, "die", 3, true, "00112233");
    assert_steps(*state, "walk", 3, true, "00112233");
}

static void the_seed_alone_decides_the_particles_whatever_the_time_and_the_steps(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = burst_of(5, 9);
    desc.rate = 10;
    desc.burst_interval = 0.4;
    desc.speed = (trp_range){1, 50};
    trp_particle seen[3][35];
    for (size_t run = 0; run < COUNT_OF(seen); run++) {
        desc.seed = run == 2;
        const trp_actor emitter = add_emitter(on, desc, 0, 0);
        for (size_t step = 0; step < 1 + 30 * run; step++) {
            advance_by(on, 1.55 / (double)(1 + 30 * run));
        }
        assert_int_equal(particles_of(on, emitter).count, COUNT_OF(seen[0]));
        memcpy(seen[run], particles_of(on, emitter).items, sizeof seen[0]);
    }
    assert_memory_equal(seen[0], seen[1], sizeof seen[0]);
    // No two particles set off alike, within a seed or across two.
    for (size_t i = 0; i < COUNT_OF(seen[0]) * COUNT_OF(seen[0]); i++) {
        const trp_particle *first = &seen[0][i / COUNT_OF(seen[0])];
        for (size_t run = 0; run < 3; run += 2) {
            const trp_particle *second = &seen[run][i % COUNT_OF(seen[0])];
            assert_true(first == second ||
                        hypotf(first->matrix.tx / first->age - second->matrix.tx / second->age,
                               first->matrix.ty / first->age - second->matrix.ty / second->age) > 1e-3);
        }
    }
}

static void particles_are_drawn_as_actors_would_be_at_their_listed_poses(void **state) {
    stage *on = *state;
    trp_emitter_desc desc = burst_of(6, 2);
    desc.rate = 9;
    desc.burst_interval = 0.7;
    desc.life.least = 1;
    desc.area = (trp_vec2){20, 20};
    desc.speed = (trp_range){0, 10};
    desc.scale = (trp_range){2, 4};
    desc.stage_count = 2;
    desc.stages[1] = (trp_particle_stage){1.5F, {0, 100, 255, 255}};
    const trp_actor emitter = add_actor(on, player_desc(hero_sheet(), "walk"));
    place(on, emitter, 50, 50);
    assert_ok(trp_actor_set_emitter(on->scene, emitter, &desc));
    advance_by(on, THIRTY_DAYS + 0.03);
    assert_ok(trp_actor_burst(on->scene, emitter, 5));
    advance_by(on, 0.41);
    stage twin = second_stage(on);
    const particles all = particles_of(on, emitter);
    for (size_t i = 0; i < all.count; i++) {
        const trp_actor actor = add_cell(&twin, all.items[i].step, 0, 0);
        const trp_rgba color = all.items[i].color;
        assert_ok(trp_actor_set_matrix(twin.scene, actor, all.items[i].matrix));
        assert_ok(trp_actor_set_tint(twin.scene, actor, (trp_rgb){color.r, color.g, color.b}));
    }
    assert_same_pictures(on, &twin, 1);
    trp_scene_destroy(twin.scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(the_default_emitter_is_as_documented_and_has_no_particles),
        ON_NULL(particles_are_born_by_rate_bursts_and_intervals_until_the_duration_is_over),
        ON_NULL(a_flow_is_as_steady_after_thirty_days_as_at_first),
        ON_NULL(particles_start_evenly_in_a_box_in_a_disc_or_on_a_ring),
        ON_NULL(each_range_is_taken_evenly_and_apart_from_the_rest),
        ON_NULL(gravity_and_drag_follow_the_closed_form),
        ON_NULL(all_but_gravity_is_along_the_emitters_own_axes),
        ON_NULL(stages_are_spread_evenly_over_a_life_and_blended),
        ON_EACH(particles_take_the_emitters_look_as_it_is_now_and_it_shows_nothing_itself),
        ON_EACH(a_particle_plays_the_clip_from_birth_at_the_actors_speed_or_once_over_its_life),
        ON_NULL(the_seed_alone_decides_the_particles_whatever_the_time_and_the_steps),
        ON_EACH(particles_are_drawn_as_actors_would_be_at_their_listed_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
