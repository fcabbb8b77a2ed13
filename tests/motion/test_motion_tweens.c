// Tweens and their eases.
#include "movers.h"

#include "support/files.h"

#include <math.h>

static const char *const NAMES[] = {"position", "rotation", "scale", "tint", "added", "opacity"};

typedef enum curve { QUAD, CUBIC, QUART, QUINT, SINE, EXPO, CIRC, BACK, ELASTIC, BOUNCE } curve;

static double bounce_out(double x) {
    const double centres[] = {0, 1.5, 2.25, 2.625};
    const double floors[] = {0, 0.75, 0.9375, 0.984375};
    const int arc = (x >= 1 / 2.75) + (x >= 2 / 2.75) + (x >= 2.5 / 2.75);
    return 7.5625 * pow(x - centres[arc] / 2.75, 2) + floors[arc];
}

// The formulas of easings.net. Back and elastic have other constants in the halves of their in-and-out forms.
static double ease_in(curve kind, double x, bool halved) {
    const double overshoot = halved ? 1.70158 * 1.525 : 1.70158;
    switch (kind) {
    case SINE:
        return 1 - cos(x * HALF_TURN / 2);
    case EXPO:
        return pow(2, 10 * x - 10);
    case CIRC:
        return 1 - sqrt(1 - x * x);
    case BACK:
        return (overshoot + 1) * x * x * x - overshoot * x * x;
    case ELASTIC:
        return -pow(2, 10 * x - 10) * sin((10 * x - (halved ? 11.125 : 10.75)) * 2 * HALF_TURN / (halved ? 4.5 : 3));
    case BOUNCE:
        return 1 - bounce_out(1 - x);
    default:
        return pow(x, kind + 2);
    }
}

static double eased(trp_ease ease, double x) {
    if (ease == TRP_EASE_LINEAR || x == 0 || x == 1) {
        return x;
    }
    const curve kind = (curve)((ease - 1) / 3);
    if ((ease - 1) % 3 < 2) {
        return (ease - 1) % 3 == 0 ? ease_in(kind, x, false) : 1 - ease_in(kind, 1 - x, false);
    }
    return x < 0.5 ? ease_in(kind, 2 * x, true) / 2 : 1 - ease_in(kind, 2 - 2 * x, true) / 2;
}

// Each property is taken as one number from 0 to 1, in which a colour has 255 steps.
static trp_tween tween_of(trp_tweened property, float level, double seconds) {
    trp_tween tween = {property, .seconds = seconds};
    if (property == TRP_TWEEN_TINT || property == TRP_TWEEN_ADDED) {
        tween.to.tint = (trp_rgb){0, (uint8_t)lroundf(level * 255), 0};
    } else {
        tween.to.position = (trp_vec2){level, level};
    }
    return tween;
}

static trp_result set_level(stage *on, trp_actor actor, trp_tweened property, float level, bool in_bulk) {
    const trp_actor_list list = {&actor, 1};
    const trp_tween value = tween_of(property, level, 0);
    trp_scene *scene = on->scene;
    switch (property) {
    case TRP_TWEEN_POSITION:
        return in_bulk ? trp_actors_set_positions(scene, list, &value.to.position, 0)
                       : trp_actor_set_position(scene, actor, value.to.position);
    case TRP_TWEEN_ROTATION:
        return in_bulk ? trp_actors_set_rotations(scene, list, &level, 0) : trp_actor_set_rotation(scene, actor, level);
    case TRP_TWEEN_SCALE:
        return in_bulk ? trp_actors_set_scales(scene, list, &value.to.scale, 0)
                       : trp_actor_set_scale(scene, actor, value.to.scale);
    case TRP_TWEEN_TINT:
        return in_bulk ? trp_actors_set_tints(scene, list, &value.to.tint, 0)
                       : trp_actor_set_tint(scene, actor, value.to.tint);
    case TRP_TWEEN_ADDED:
        return in_bulk ? trp_actors_set_added(scene, list, &value.to.added, 0)
                       : trp_actor_set_added(scene, actor, value.to.added);
    default:
        return in_bulk ? trp_actors_set_opacities(scene, list, &level, 0) : trp_actor_set_opacity(scene, actor, level);
    }
}

#define assert_level(on, actor, property, level) check_level(on, actor, property, level, __LINE__)
static void check_level(const stage *on, trp_actor actor, trp_tweened property, double level, int line) {
    const trp_actor_info info = actor_info(on, actor);
    const trp_pose pose = pose_of(on, actor);
    const trp_matrix m = pose.matrix;
    const double own[] = {info.position.y,     info.rotation,        info.scale.y,
                          info.tint.g / 255.0, info.added.g / 255.0, info.opacity};
    const double drawn[] = {m.ty,        atan2f(m.b, m.a), hypotf(m.c, m.d), pose.tint.g / 255.0, pose.added.g / 255.0,
                            pose.opacity};
    const double tolerance = property >= TRP_TWEEN_TINT ? 1.01 / 255 : 1e-4;
    check_near(own[property], level, tolerance, __FILE__, line);
    check_near(drawn[property], level, tolerance, __FILE__, line);
}

// It goes from 0.2 to 1 in 4 seconds.
static trp_actor add_rising(stage *on, trp_tweened property) {
    const trp_actor actor = add_cell(on, 0, 0, 0);
    const trp_tween tween = tween_of(property, 1, 4);
    assert_ok(set_level(on, actor, property, 0.2F, false));
    assert_ok(trp_actor_tween(on->scene, actor, &tween));
    return actor;
}

static void each_ease_follows_its_formula_and_ends_exactly(void **state) {
    (void)state;
    for (trp_ease ease = 0; ease < TRP_EASE_COUNT; ease++) {
        for (int step = 0; step <= 512; step++) {
            assert_near(trp_ease_at(ease, (float)step / 512), eased(ease, step / 512.0), 2e-5);
        }
        assert_true(trp_ease_at(ease, 0) == 0 && trp_ease_at(ease, -0.5F) == 0 && trp_ease_at(ease, -INFINITY) == 0);
        assert_true(trp_ease_at(ease, 1) == 1 && trp_ease_at(ease, 1.5F) == 1 && trp_ease_at(ease, INFINITY) == 1);
        assert_true(isnan(trp_ease_at(ease, NAN)));
    }
    assert_true(isnan(trp_ease_at(TRP_EASE_COUNT, 0.5F)) && isnan(trp_ease_at((trp_ease)-1, 0)));
}

static void a_tween_with_each_ease_is_drawn_where_its_formula_says(void **state) {
    stage *on = *state;
    trp_actor actors[TRP_EASE_COUNT];
    for (trp_ease ease = 0; ease < TRP_EASE_COUNT; ease++) {
        actors[ease] = add_cell(on, ease, 28, 4.0F * (float)ease);
        start_tween(on, actors[ease], TRP_TWEEN_POSITION, .to.position = {92, 4.0F * (float)ease}, 13, .ease = ease);
    }
    for (int second = 0; second <= 13; second++) {
        const trp_picture *picture = stage_capture(on);
        for (trp_ease ease = 0; ease < TRP_EASE_COUNT; ease++) {
            const double x = 28 + 64 * eased(ease, second / 13.0);
            assert_at(on, actors[ease], x, 4 * ease);
            assert_pixel(picture, (int32_t)ceil(x - 0.4), 4 * (int32_t)ease, reel_color(ease));
            assert_pixel(picture, (int32_t)floor(x + 3.4), 4 * (int32_t)ease, reel_color(ease));
        }
        advance_by(on, 1);
    }
}

static void each_property_goes_from_its_value_to_the_tweens_and_reports_its_name_once(void **state) {
    stage *on = *state;
    for (trp_tweened property = 0; property < (trp_tweened)TWEENED_COUNT; property++) {
        const trp_actor actor = add_rising(on, property);
        assert_ok(trp_actor_set_user_data(on->scene, actor, 7));
        assert_level(on, actor, property, 0.2);
        assert_reports(on, 1, "");
        assert_level(on, actor, property, 0.4);
        assert_reports(on, 2.999999, "");
        assert_reports(on, 0.000001, text_of("7 %s", NAMES[property]));
        const trp_event event = trp_scene_events(on->scene).items[0];
        assert_true(event.kind == TRP_EVENT_TWEEN_ENDED && event.actor.id == actor.id);
        assert_true(event.count == 1 && event.result == TRP_OK);
        assert_reports(on, 9, "");
        assert_level(on, actor, property, 1);
    }
}

static void a_tween_ends_on_exactly_its_value(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 1e6F, -77.7F);
    assert_ok(trp_actor_set_rotation(on->scene, actor, 100));
    assert_ok(trp_actor_set_scale(on->scene, actor, (trp_vec2){1000, 3}));
    start_tween(on, actor, TRP_TWEEN_POSITION, .to.position = {0.1F, 0.3F}, 0.7, .ease = TRP_EASE_ELASTIC_OUT);
    start_tween(on, actor, TRP_TWEEN_ROTATION, .to.rotation = 20.1F, 0.3, .ease = TRP_EASE_SINE_IN);
    start_tween(on, actor, TRP_TWEEN_SCALE, .to.scale = {0.1F, -0.7F}, 0.1, .ease = TRP_EASE_EXPO_OUT);
    start_tween(on, actor, TRP_TWEEN_TINT, .to.tint = {1, 2, 3}, 0.2, .ease = TRP_EASE_BOUNCE_OUT);
    advance_by(on, 0.7);
    const trp_actor_info info = actor_info(on, actor);
    assert_true(info.position.x == 0.1F && info.position.y == 0.3F && info.rotation == 20.1F);
    assert_true(info.scale.x == 0.1F && info.scale.y == -0.7F);
    assert_true(info.tint.r == 1 && info.tint.g == 2 && info.tint.b == 3);
    assert_true(pose_of(on, actor).matrix.tx == 0.1F && pose_of(on, actor).matrix.ty == 0.3F);
}

static void a_rotation_turns_through_the_whole_difference(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    assert_ok(trp_actor_set_rotation(on->scene, actor, 10));
    start_tween(on, actor, TRP_TWEEN_ROTATION, .to.rotation = -30, 4);
    advance_by(on, 3);
    assert_near(actor_info(on, actor).rotation, -20, 1e-4);
    start_tween(on, actor, TRP_TWEEN_ROTATION, .to.rotation = 0, 4);
    advance_by(on, 1);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(0, 0, -15, 1, 1));
}

static void a_delay_holds_the_first_value_before_the_first_way_only(void **state) {
    stage *on = *state;
    trp_actor actors[3];
    for (trp_repeat repeat = 0; repeat <= TRP_REPEAT_BACK_AND_FORTH; repeat++) {
        actors[repeat] = add_cell(on, 0, 10, 0);
        start_tween(on, actors[repeat], TRP_TWEEN_POSITION, .to.position = {26, 0}, 2, 1.5, TRP_EASE_QUAD_IN, repeat);
    }
    // At each half second. The way back retraces the curve, and a loop that arrives is at its start.
    const double x[3][14] = {{10, 10, 10, 10, 11, 14, 19, 26, 26, 26, 26, 26, 26, 26},
                             {10, 10, 10, 10, 11, 14, 19, 10, 11, 14, 19, 10, 11, 14},
                             {10, 10, 10, 10, 11, 14, 19, 26, 19, 14, 11, 10, 11, 14}};
    for (size_t step = 0; step < COUNT_OF(x[0]); step++) {
        for (size_t i = 0; i < COUNT_OF(actors); i++) {
            assert_at(on, actors[i], x[i][step], 0);
        }
        assert_reports(on, 0.5, step == 6 ? "0 position" : "");
    }
}

static void a_tween_of_no_time_arrives_when_its_delay_is_over(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    start_tween(on, actor, TRP_TWEEN_POSITION, .to.position = {5, 6});
    assert_at(on, actor, 5, 6);
    assert_reports(on, 0, "0 position");
    start_tween(on, actor, TRP_TWEEN_POSITION, .to.position = {7, 8}, .delay = 1);
    assert_reports(on, 0.999999, "");
    assert_at(on, actor, 5, 6);
    assert_reports(on, 0.000001, "0 position");
    assert_at(on, actor, 7, 8);
}

static void repeats_keep_their_phase_for_thirty_days_and_more(void **state) {
    stage *on = *state;
    const double seconds[] = {0.7, 0.0064, 5000, 86400 * 7.0};
    trp_actor actors[COUNT_OF(seconds)][2];
    for (size_t i = 0; i < 2 * COUNT_OF(seconds); i++) {
        const trp_actor actor = actors[i / 2][i % 2] = add_cell(on, 0, 0, 8.0F * (float)i);
        start_tween(on, actor, TRP_TWEEN_POSITION, .to.position = {100, 8.0F * (float)i}, seconds[i / 2], 0.25,
                    .repeat = i % 2 == 0 ? TRP_REPEAT_LOOP : TRP_REPEAT_BACK_AND_FORTH);
    }
    for (int64_t month = 1; month <= 3; month++) {
        assert_reports(on, THIRTY_DAYS + 0.123457, "");
        const trp_picture *picture = stage_capture(on);
        for (size_t i = 0; i < 2 * COUNT_OF(seconds); i++) {
            const int64_t elapsed = month * 2592000123457 - 250000;
            const int64_t way = llround(seconds[i / 2] * 1e6);
            const double gone = 100 * (double)(elapsed % way) / (double)way;
            const double x = i % 2 == 1 && elapsed / way % 2 == 1 ? 100 - gone : gone;
            assert_at(on, actors[i / 2][i % 2], x, 8 * (double)i);
            assert_pixel(picture, (int32_t)ceil(x - 0.4), 8 * (int32_t)i, reel_color(0));
            assert_pixel(picture, (int32_t)floor(x + 3.4), 8 * (int32_t)i, reel_color(0));
        }
    }
}

static void colours_and_opacity_are_clamped_where_an_ease_overshoots(void **state) {
    stage *on = *state;
    const trp_actor tinted = add_actor(on, block_desc(WHITE, (trp_rect){0, 0, 4, 4}));
    const trp_actor lit = add_actor(on, block_desc(BLACK, (trp_rect){4, 0, 4, 4}));
    assert_ok(trp_actor_set_tint(on->scene, tinted, (trp_rgb){0, 255, 100}));
    assert_ok(trp_actor_set_opacity(on->scene, lit, 0));
    start_tween(on, tinted, TRP_TWEEN_TINT, .to.tint = {255, 0, 200}, 2, .ease = TRP_EASE_BACK_OUT);
    start_tween(on, lit, TRP_TWEEN_ADDED, .to.added = {255, 100, 0}, 2, .ease = TRP_EASE_BACK_OUT);
    start_tween(on, lit, TRP_TWEEN_OPACITY, .to.opacity = 1, 2, .ease = TRP_EASE_BACK_OUT);
    advance_by(on, 1);
    assert_rgb(pose_of(on, tinted).tint, 255, 0, 209);
    assert_true(pose_of(on, lit).opacity == 1 && actor_info(on, lit).opacity == 1);
    assert_pixel(stage_capture(on), 1, 1, (trp_rgba){255, 0, 209, 255});
    assert_pixel(&on->picture, 5, 1, (trp_rgba){255, 109, 0, 255});
}

static void the_opacity_to_arrive_at_is_clamped(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    start_tween(on, actor, TRP_TWEEN_OPACITY, .to.opacity = -3, 2);
    advance_by(on, 1);
    assert_level(on, actor, TRP_TWEEN_OPACITY, 0.5);
    assert_near(pose_of(on, actor).opacity * 255, roundf(pose_of(on, actor).opacity * 255), 1e-4);
}

static void a_new_tween_replaces_the_old_from_where_that_had_got(void **state) {
    stage *on = *state;
    for (trp_tweened property = 0; property < (trp_tweened)TWEENED_COUNT; property++) {
        const trp_actor actor = add_rising(on, property);
        advance_by(on, 2);
        const trp_tween back = tween_of(property, 0, 6);
        assert_ok(trp_actor_tween(on->scene, actor, &back));
        assert_level(on, actor, property, 0.6);
        assert_reports(on, 4, "");
        assert_level(on, actor, property, 0.2);
        assert_reports(on, 2, text_of("0 %s", NAMES[property]));
    }
}

// How each of a tween's three silent ends leaves its own property, and the other five.
static void setting_a_property_or_stopping_its_tween_ends_that_tween_alone_with_no_event(void **state) {
    stage *on = *state;
    for (int trial = 0; trial < 3 * TWEENED_COUNT; trial++) {
        const trp_tweened ended = (trp_tweened)(trial / 3);
        const trp_actor actor = add_cell(on, 0, 0, 0);
        for (trp_tweened property = 0; property < (trp_tweened)TWEENED_COUNT; property++) {
            const trp_tween tween = tween_of(property, 1, 4);
            assert_ok(set_level(on, actor, property, 0.2F, false));
            assert_ok(trp_actor_tween(on->scene, actor, &tween));
        }
        advance_by(on, 1);
        assert_ok(trial % 3 == 2 ? trp_actor_stop_tween(on->scene, actor, ended)
                                 : set_level(on, actor, ended, 0.2F, trial % 3));
        advance_by(on, 2);
        for (trp_tweened property = 0; property < (trp_tweened)TWEENED_COUNT; property++) {
            assert_level(on, actor, property, property != ended ? 0.8 : trial % 3 == 2 ? 0.4 : 0.2);
        }
        advance_by(on, 1);
        assert_int_equal(count_events(on, TRP_EVENT_TWEEN_ENDED), TWEENED_COUNT - 1);
    }
}

static void setting_a_matrix_ends_the_tweens_of_position_rotation_and_scale(void **state) {
    stage *on = *state;
    for (trp_tweened property = 0; property <= TRP_TWEEN_TINT; property++) {
        const trp_actor actor = add_rising(on, property);
        advance_by(on, 1);
        assert_ok(trp_actor_set_matrix(on->scene, actor, (trp_matrix){1, 2, 3, 4, 5, 6}));
        assert_reports(on, 3, property == TRP_TWEEN_TINT ? "0 tint" : "");
        assert_matrix(pose_of(on, actor).matrix, (trp_matrix){1, 2, 3, 4, 5, 6});
    }
}

static void stopping_a_tween_that_is_not_there_does_nothing(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    assert_ok(trp_actor_stop_tween(on->scene, actor, TRP_TWEEN_TINT));
    set_motion(on, actor, {1, 0}, .spin = 1);
    assert_ok(trp_actor_stop_tween(on->scene, actor, TRP_TWEEN_POSITION));
    assert_ok(trp_actor_stop_tween(on->scene, actor, TRP_TWEEN_ROTATION));
    advance_by(on, 2);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(2, 0, 2, 1, 1));
}

static void a_tween_and_a_motion_of_one_property_end_each_other(void **state) {
    stage *on = *state;
    const trp_actor actor = add_cell(on, 0, 0, 0);
    set_motion(on, actor, {2, 0}, {0, 2}, 1);
    advance_by(on, 1);
    start_tween(on, actor, TRP_TWEEN_POSITION, .to.position = {10, 9}, 8);
    advance_by(on, 1);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(3, 2, 2, 1, 1));
    set_motion(on, actor, .spin = 2);
    advance_by(on, 1);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(4, 3, 4, 1, 1));
    start_tween(on, actor, TRP_TWEEN_ROTATION, .to.rotation = 0, 8);
    set_motion(on, actor, 0);
    advance_by(on, 1);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(5, 4, 3.5, 1, 1));
    set_motion(on, actor, .acceleration = {2, 0});
    advance_by(on, 1);
    assert_matrix(pose_of(on, actor).matrix, matrix_of(6, 4, 3, 1, 1));
    set_motion(on, actor, .spin = 0.1F);
    assert_reports(on, 10, "");
    assert_matrix(pose_of(on, actor).matrix, matrix_of(6, 4, 4, 1, 1));
}

static void a_tween_of_an_actor_with_a_matrix_starts_with_no_jump(void **state) {
    stage *on = *state;
    const trp_matrix matrices[] = {matrix_of(5, 6, 1, 2, 3), matrix_of(5, 6, -2, -2, 3), {2, 0.5F, 1, -3, 5, 6},
                                   {0, 0, 0, 0, 5, 6},       {0, 0, 1, 2, 5, 6},         {1, 1, 2, 2, 5, 6}};
    for (size_t i = 0; i < 3 * COUNT_OF(matrices); i++) {
        const trp_tween tween = tween_of((trp_tweened)(i % 3), 0.5F, 100);
        const trp_actor actor = add_cell(on, 0, 0, 0);
        assert_ok(trp_actor_set_matrix(on->scene, actor, matrices[i / 3]));
        assert_ok(trp_actor_tween(on->scene, actor, &tween));
        advance_by(on, 1e-6);
        assert_matrix(pose_of(on, actor).matrix, matrices[i / 3]);
        advance_by(on, 100);
        const trp_actor_info info = actor_info(on, actor);
        assert_true((i % 3 == 0 ? info.position.x : i % 3 == 1 ? info.rotation : info.scale.x) == 0.5F);
    }
}

static void a_scale_grows_from_zero_and_through_it_at_the_actors_rotation(void **state) {
    stage *on = *state;
    trp_actor_desc desc = block_desc(RED, (trp_rect){40, 40, 8, 2});
    desc.rotation = QUARTER_TURN;
    desc.scale = (trp_vec2){0, 0};
    const trp_actor actor = add_actor(on, desc);
    start_tween(on, actor, TRP_TWEEN_SCALE, .to.scale = {4, 2}, 2);
    assert_covers(on, 0, 0, 0, 0);
    advance_by(on, 1);
    assert_covers(on, 38, 40, 2, 16);
    start_tween(on, actor, TRP_TWEEN_SCALE, .to.scale = {-2, 1}, 2);
    advance_by(on, 1);
    assert_covers(on, 0, 0, 0, 0);
    advance_by(on, 1);
    assert_covers(on, 38, 24, 2, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ease_follows_its_formula_and_ends_exactly),
        ON_EACH(a_tween_with_each_ease_is_drawn_where_its_formula_says),
        ON_NULL(each_property_goes_from_its_value_to_the_tweens_and_reports_its_name_once),
        ON_NULL(a_tween_ends_on_exactly_its_value),
        ON_NULL(a_rotation_turns_through_the_whole_difference),
        ON_NULL(a_delay_holds_the_first_value_before_the_first_way_only),
        ON_NULL(a_tween_of_no_time_arrives_when_its_delay_is_over),
        ON_EACH(repeats_keep_their_phase_for_thirty_days_and_more),
        ON_EACH(colours_and_opacity_are_clamped_where_an_ease_overshoots),
        ON_NULL(the_opacity_to_arrive_at_is_clamped),
        ON_NULL(a_new_tween_replaces_the_old_from_where_that_had_got),
        ON_NULL(setting_a_property_or_stopping_its_tween_ends_that_tween_alone_with_no_event),
        ON_NULL(setting_a_matrix_ends_the_tweens_of_position_rotation_and_scale),
        ON_NULL(stopping_a_tween_that_is_not_there_does_nothing),
        ON_NULL(a_tween_and_a_motion_of_one_property_end_each_other),
        ON_NULL(a_tween_of_an_actor_with_a_matrix_starts_with_no_jump),
        ON_EACH(a_scale_grows_from_zero_and_through_it_at_the_actors_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
