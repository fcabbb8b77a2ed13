// What a child follows, how a family is sorted, and how it is made and ended.
#include "movers.h"

#include <math.h>

enum { SHAPE_FLAGS = TRP_FOLLOW_ROTATION | TRP_FOLLOW_SCALE | TRP_FOLLOW_FLIP };

typedef struct traits {
    trp_vec2 position;
    float rotation;
    trp_vec2 scale;
    trp_rgb tint;
    float opacity;
} traits;

static const traits GENERATIONS[] = {{{50, 40}, 0.7F, {-2, 1.5F}, {255, 128, 204}, 0.8F},
                                     {{5, -3}, -1.9F, {0.5F, -3}, {51, 255, 153}, 0.6F},
                                     {{-2, 7}, 0.4F, {1.25F, 2}, {200, 100, 255}, 0.4F}};

static trp_actor add_generation(stage *on, size_t generation) {
    const traits *own = &GENERATIONS[generation];
    trp_actor_desc desc = corner_desc((trp_source){.sheet = hero_sheet()}, own->position.x, own->position.y);
    desc.rotation = own->rotation;
    desc.scale = own->scale;
    desc.tint = own->tint;
    desc.opacity = own->opacity;
    desc.added.r = generation == 0 ? 99 : 0;
    return add_actor(on, desc);
}

// As much of a generation's rotation and scale as the flags take.
static trp_matrix axes(size_t generation, uint32_t follows) {
    const traits *own = &GENERATIONS[generation];
    const trp_vec2 size = follows & TRP_FOLLOW_SCALE ? own->scale : (trp_vec2){1, 1};
    const trp_vec2 sign = follows & TRP_FOLLOW_FLIP ? own->scale : (trp_vec2){1, 1};
    return matrix_of(0, 0, follows & TRP_FOLLOW_ROTATION ? own->rotation : 0, copysignf(size.x, sign.x),
                     copysignf(size.y, sign.y));
}

// The pose of a generation, where `follows` has each one's flags towards its parent.
static trp_pose expected_pose(size_t generation, const uint32_t *follows, trp_matrix parent) {
    const traits *own = &GENERATIONS[generation];
    trp_matrix matrix = matrix_of(own->position.x, own->position.y, own->rotation, own->scale.x, own->scale.y);
    double look[] = {own->tint.r, own->tint.g, own->tint.b, own->opacity};
    uint32_t shared = TRP_FOLLOW_ALL;
    for (size_t older = generation; older-- > 0;) {
        shared &= follows[older + 1];
        matrix = product(axes(older, shared), matrix);
        const trp_rgb tint = shared & TRP_FOLLOW_TINT ? GENERATIONS[older].tint : (trp_rgb){255, 255, 255};
        look[0] *= tint.r / 255.0;
        look[1] *= tint.g / 255.0;
        look[2] *= tint.b / 255.0;
        look[3] *= shared & TRP_FOLLOW_OPACITY ? GENERATIONS[older].opacity : 1;
    }
    matrix.tx += parent.tx;
    matrix.ty += parent.ty;
    return (trp_pose){matrix,
                      {(uint8_t)lround(look[0]), (uint8_t)lround(look[1]), (uint8_t)lround(look[2])},
                      .opacity = (float)look[3],
                      .visible = (shared & TRP_FOLLOW_VISIBILITY) == 0};
}

static void assert_pose(trp_pose actual, trp_pose expected) {
    assert_matrix(actual.matrix, expected.matrix);
    assert_rgb(actual.tint, expected.tint.r, expected.tint.g, expected.tint.b);
    assert_rgb(actual.added, expected.added.r, expected.added.g, expected.added.b);
    assert_near(actual.opacity, expected.opacity, 1.01 / 255);
    assert_int_equal(actual.visible, expected.visible);
}

static void each_mix_of_flags_over_three_generations_follows_what_all_between_follow(void **state) {
    stage *on = *state;
    const trp_actor actors[] = {add_generation(on, 0), add_generation(on, 1), add_generation(on, 2)};
    assert_ok(trp_actor_set_visible(on->scene, actors[0], false));
    for (uint32_t mix = 0; mix < 64 * 64; mix++) {
        const uint32_t follows[] = {0, mix / 64, mix % 64};
        assert_ok(trp_actor_attach(on->scene, actors[2], actors[1], follows[2]));
        assert_ok(trp_actor_attach(on->scene, actors[1], actors[0], follows[1]));
        const trp_pose child = expected_pose(1, follows, (trp_matrix){.tx = 50, .ty = 40});
        assert_pose(pose_of(on, actors[1]), child);
        assert_pose(pose_of(on, actors[2]), expected_pose(2, follows, child.matrix));
    }
}

static void each_flag_alone_shows_in_the_picture(void **state) {
    stage *on = *state;
    trp_actor_desc desc = corner_desc((trp_source){0}, 60, 60);
    desc.rotation = QUARTER_TURN;
    desc.scale = (trp_vec2){-2, 3};
    desc.tint = (trp_rgb){255, 0, 255};
    desc.opacity = 0.2F;
    desc.visible = false;
    const trp_actor parent = add_actor(on, desc);
    const trp_actor child = add_actor(on, block_desc(WHITE, (trp_rect){10, 4, 6, 2}));
    const struct {
        uint32_t follows;
        trp_rect covered;
        trp_rgba color;
    } cases[] = {{0, {70, 64, 6, 2}, WHITE},
                 {TRP_FOLLOW_ROTATION, {54, 70, 2, 6}, WHITE},
                 {TRP_FOLLOW_SCALE, {80, 72, 12, 6}, WHITE},
                 {TRP_FOLLOW_FLIP, {44, 64, 6, 2}, WHITE},
                 {TRP_FOLLOW_TINT, {70, 64, 6, 2}, {255, 0, 255, 255}},
                 {TRP_FOLLOW_OPACITY, {70, 64, 6, 2}, {255, 255, 255, 51}},
                 {TRP_FOLLOW_VISIBILITY, {0}, CLEAR},
                 {SHAPE_FLAGS, {42, 28, 6, 12}, WHITE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const trp_rect covered = cases[i].covered;
        assert_ok(trp_actor_attach(on->scene, child, parent, cases[i].follows));
        assert_covers(on, covered.x, covered.y, covered.width, covered.height);
        assert_pixel(&on->picture, covered.x, covered.y, cases[i].color);
    }
}

static void a_child_shows_and_hides_with_the_ancestors_whose_visibility_it_follows(void **state) {
    stage *on = *state;
    const trp_actor root = add_cell(on, 0, 0, 0);
    const trp_actor child = add_child(on, root, TRP_FOLLOW_VISIBILITY, 10, 0);
    const trp_actor grandchild = add_child(on, child, TRP_FOLLOW_VISIBILITY, 10, 0);
    add_child(on, child, 0, 0, 10);
    assert_covers(on, 0, 0, 24, 14);
    assert_ok(trp_actor_set_visible(on->scene, root, false));
    assert_covers(on, 10, 10, 4, 4);
    assert_true(actor_info(on, grandchild).visible && actor_at(on, 21, 1).id == 0);
    assert_ok(trp_actor_set_visible(on->scene, child, false));
    assert_ok(trp_actors_set_visible(on->scene, (trp_actor_list){&root, 1}, &(bool){true}, 0));
    assert_covers(on, 0, 0, 14, 14);
    assert_ok(trp_actor_set_visible(on->scene, child, true));
    assert_covers(on, 0, 0, 24, 14);
}

static void a_parents_matrix_gives_its_shear_with_its_scale_and_its_mirror_as_a_flip_in_x(void **state) {
    stage *on = *state;
    const trp_actor parent = add_cell(on, 0, 0, 0);
    const trp_actor child = add_child(on, parent, 0, 3, 4);
    const trp_matrix parts[] = {matrix_of(0, 0, 0.5, 1, 1), {-1, 0, 0, 1}, {2, 0, 1, 3}};
    const uint32_t flags[] = {TRP_FOLLOW_ROTATION, TRP_FOLLOW_FLIP, TRP_FOLLOW_SCALE};
    trp_matrix whole = product(parts[0], product(parts[1], parts[2]));
    whole.tx = 10;
    assert_ok(trp_actor_set_matrix(on->scene, parent, whole));
    for (uint32_t follows = 0; follows <= SHAPE_FLAGS; follows++) {
        trp_matrix expected = matrix_of(10, 0, 0, 1, 1);
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            expected = follows & flags[part] ? product(expected, parts[part]) : expected;
        }
        assert_ok(trp_actor_attach(on->scene, child, parent, follows));
        assert_matrix(pose_of(on, child).matrix, product(expected, matrix_of(3, 4, 0, 1, 1)));
    }
}

static void a_child_follows_the_rotation_of_a_parent_scaled_to_nothing(void **state) {
    stage *on = *state;
    const trp_actor parent = add_generation(on, 0);
    assert_ok(trp_actor_set_scale(on->scene, parent, (trp_vec2){0, 0}));
    const trp_actor child = add_child(on, parent, TRP_FOLLOW_ROTATION | TRP_FOLLOW_FLIP, 0, 0);
    assert_matrix(pose_of(on, child).matrix, matrix_of(50, 40, 0.7, 1, 1));
}

static void a_childs_motion_and_values_are_relative_to_its_moving_parent(void **state) {
    stage *on = *state;
    const trp_actor parent = add_cell(on, 0, 10, 20);
    const trp_actor child = add_cell(on, 0, 3, 0);
    set_motion(on, parent, {5, 0}, .spin = QUARTER_TURN / 2);
    set_motion(on, child, .velocity = {1, 0});
    start_tween(on, parent, TRP_TWEEN_OPACITY, .to.opacity = 0.2F, 4);
    advance_by(on, 1);
    assert_ok(trp_actor_attach(on->scene, child, parent, TRP_FOLLOW_ALL));
    advance_by(on, 1);
    assert_matrix(pose_of(on, child).matrix, matrix_of(20, 25, QUARTER_TURN, 1, 1));
    assert_near(pose_of(on, child).opacity, 0.6, 1e-6);
    assert_matrix(actor_info(on, child).matrix, matrix_of(5, 0, 0, 1, 1));
    assert_true(actor_info(on, child).opacity == 1);
}

static void a_pose_leaves_the_layers_options_out(void **state) {
    stage *on = *state;
    trp_layer_desc desc = trp_layer_desc_default();
    desc.offset = (trp_vec2){7, 7};
    desc.opacity = 0.5F;
    desc.visible = false;
    assert_ok(trp_layer_set(on->scene, FIRST_LAYER, &desc));
    assert_pose(pose_of(on, add_generation(on, 0)),
                (trp_pose){matrix_of(50, 40, 0.7, -2, 1.5), {255, 128, 204}, {99, 0, 0}, 0.8F, true});
}

static void a_detached_child_is_drawn_as_it_was_and_keeps_its_own_children(void **state) {
    stage *on = *state;
    for (uint32_t follows = 0; follows <= TRP_FOLLOW_ALL; follows++) {
        const trp_actor actors[] = {add_generation(on, 0), add_generation(on, 1), add_generation(on, 2)};
        assert_ok(trp_actor_set_visible(on->scene, actors[0], false));
        assert_ok(trp_actor_attach(on->scene, actors[1], actors[0], follows));
        assert_ok(trp_actor_attach(on->scene, actors[2], actors[1], TRP_FOLLOW_ALL));
        set_motion(on, actors[0], {1, 2}, .spin = 1);
        advance_by(on, 1);
        const trp_pose before[] = {pose_of(on, actors[1]), pose_of(on, actors[2])};
        assert_ok(trp_actor_detach(on->scene, actors[1]));
        advance_by(on, 1);
        assert_ok(trp_actor_destroy(on->scene, actors[0]));
        assert_pose(pose_of(on, actors[1]), before[0]);
        assert_pose(pose_of(on, actors[2]), before[1]);
        assert_true(parent_of(on, actors[1]).id == 0 && parent_of(on, actors[2]).id == actors[1].id);
    }
}

static void detaching_ends_the_tweens_of_the_position_and_of_what_was_followed(void **state) {
    stage *on = *state;
    const trp_actor parent = add_generation(on, 0);
    const uint32_t follows[] = {0, TRP_FOLLOW_TINT | TRP_FOLLOW_ROTATION, TRP_FOLLOW_ALL};
    const char *const ended[] = {"0 rotation, 0 scale, 0 tint, 0 added, 0 opacity", "0 scale, 0 added, 0 opacity",
                                 "0 added"};
    for (size_t i = 0; i < COUNT_OF(follows); i++) {
        const trp_actor child = add_child(on, parent, follows[i], 0, 0);
        for (int property = 0; property < TWEENED_COUNT; property++) {
            start_tween(on, child, (trp_tweened)property, .seconds = 1 + property);
        }
        assert_ok(trp_actor_detach(on->scene, child));
        assert_reports(on, 10, ended[i]);
    }
    start_tween(on, parent, TRP_TWEEN_POSITION, .seconds = 1);
    assert_ok(trp_actor_detach(on->scene, parent));
    assert_reports(on, 1, "0 position");
}

static size_t count_children(const stage *on, trp_actor actor) {
    size_t count = SIZE_MAX;
    assert_ok(trp_actor_get_children(on->scene, actor, NULL, 0, &count));
    return count;
}

static void a_new_parent_replaces_the_old_and_each_lists_its_own_children(void **state) {
    stage *on = *state;
    const trp_actor parents[] = {add_cell(on, 0, 10, 0), add_cell(on, 0, 20, 0)};
    assert_int_equal(count_children(on, parents[0]), 0);
    trp_actor children[4];
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        children[i] = add_child(on, parents[0], TRP_FOLLOW_ALL, 1, 2);
        add_child(on, children[i], 0, 0, 0);
    }
    assert_ok(trp_actor_attach(on->scene, children[1], parents[1], TRP_FOLLOW_TINT));
    assert_ok(trp_actor_destroy(on->scene, children[3]));
    assert_at(on, children[1], 21, 2);
    trp_actor listed[3] = {0};
    uint32_t follows = 0;
    assert_ok(trp_actor_get_parent(on->scene, children[1], &listed[0], &follows));
    assert_true(listed[0].id == parents[1].id && follows == TRP_FOLLOW_TINT);
    size_t count = 0;
    assert_ok(trp_actor_get_children(on->scene, parents[0], listed, 1, &count));
    assert_true(count == 2 && listed[1].id == 0);
    assert_ok(trp_actor_get_children(on->scene, parents[0], listed, 3, &count));
    assert_true((listed[0].id == children[0].id && listed[1].id == children[2].id) ||
                (listed[0].id == children[2].id && listed[1].id == children[0].id));
    assert_true(listed[2].id == 0 && count_children(on, parents[1]) == 1);
}

static void a_cycle_is_refused_even_where_only_a_whole_list_makes_one(void **state) {
    stage *on = *state;
    const trp_actor a = add_cell(on, 0, 1, 0);
    const trp_actor b = add_child(on, a, 0, 2, 0);
    const trp_actor c = add_child(on, b, 0, 4, 0);
    const trp_actor d = add_cell(on, 0, 8, 0);
    assert_fails(trp_actor_attach(on->scene, d, d, 0), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_actor_attach(on->scene, a, c, 0), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_actors_attach(on->scene, (trp_actor_list){(trp_actor[]){d, b}, 2}, (trp_actor[]){c, d}, 0, 0),
                 TRP_ERROR_ARGUMENT, "");
    assert_true(parent_of(on, a).id == 0 && parent_of(on, b).id == a.id && parent_of(on, d).id == 0);
    assert_int_equal(count_children(on, c), 0);
    assert_at(on, c, 7, 0);
    // The first step takes away what would make the second a cycle.
    assert_ok(trp_actors_attach(on->scene, (trp_actor_list){(trp_actor[]){b, a}, 2}, (trp_actor[]){d, c}, 0, 0));
    assert_at(on, a, 15, 0);
}

static void destroying_an_actor_destroys_its_descendants_and_no_others(void **state) {
    stage *on = *state;
    const trp_actor root = add_cell(on, 0, 0, 0);
    const trp_actor doomed = add_child(on, root, 0, 10, 0);
    const trp_actor sibling = add_child(on, root, 0, 0, 10);
    const trp_actor last = add_child(on, add_child(on, doomed, 0, 10, 0), 0, 10, 0);
    assert_covers(on, 0, 0, 34, 14);
    assert_ok(trp_actor_destroy(on->scene, doomed));
    assert_covers(on, 0, 0, 4, 14);
    assert_fails(trp_actor_destroy(on->scene, last), TRP_ERROR_DISPOSED, "");
    assert_true(trp_scene_actor_count(on->scene) == 2 && trp_renderer_cache_stats(on->renderer).leases == 2);
    const trp_actor all[] = {add_child(on, sibling, 0, 0, 0), root, sibling};
    assert_ok(trp_actors_destroy(on->scene, (trp_actor_list){all, COUNT_OF(all)}));
    assert_true(trp_scene_actor_count(on->scene) == 0 && trp_renderer_cache_stats(on->renderer).leases == 0);
}

static void a_family_is_in_one_layer_and_runs_on_its_time(void **state) {
    stage *on = *state;
    const trp_layer layers[] = {add_timed_layer(on, 2), add_timed_layer(on, 0.5F)};
    const trp_actor root = add_cell(on, 0, 0, 0);
    const trp_actor child = add_cell(on, 0, 0, 0);
    const trp_actor grandchild = add_child(on, child, 0, 0, 0);
    set_motion(on, grandchild, .velocity = {1, 0});
    set_motion(on, root, .velocity = {0, 1});
    assert_ok(trp_actor_set_layer(on->scene, root, layers[0]));
    advance_by(on, 1);
    assert_ok(trp_actor_attach(on->scene, child, root, 0));
    assert_int_equal(actor_info(on, grandchild).layer.id, layers[0].id);
    advance_by(on, 1);
    assert_at(on, grandchild, 3, 4);
    assert_ok(trp_actor_set_layer(on->scene, child, layers[1]));
    assert_true(actor_info(on, root).layer.id == layers[1].id && actor_info(on, grandchild).layer.id == layers[1].id);
    advance_by(on, 2);
    assert_at(on, grandchild, 4, 5);
    assert_ok(trp_actor_detach(on->scene, child));
    assert_int_equal(actor_info(on, grandchild).layer.id, layers[1].id);
}

// It covers the middle of the screen from anywhere near it, and its colour and user data say its letter.
static trp_actor add_lettered(stage *on, char letter, trp_actor parent, float depth, float y) {
    trp_actor_desc desc = corner_desc((trp_source){.sheet = hero_sheet(), .index = (uint32_t)(letter - 'a')}, 0, y);
    desc.fit = TRP_FIT_STRETCH;
    desc.size = (trp_vec2){100, 100};
    desc.depth = depth;
    desc.user_data = (uint64_t)letter;
    const trp_actor actor = add_actor(on, desc);
    assert_ok(parent.id != 0 ? trp_actor_attach(on->scene, actor, parent, TRP_FOLLOW_ALL) : TRP_OK);
    return actor;
}

static const char *back_to_front(stage *on) {
    static char letters[32];
    trp_hit hits[sizeof letters - 1];
    size_t count = 0;
    assert_ok(trp_view_pick_all(&(trp_view){on->scene}, (trp_box){64, 64, 1, 1}, hits, COUNT_OF(hits), &count));
    for (size_t i = 0; i < count; i++) {
        letters[count - 1 - i] = (char)hits[i].user_data;
    }
    letters[count] = '\0';
    assert_pixel(stage_capture(on), 64, 64, reel_color((uint32_t)hits[0].user_data - 'a'));
    assert_int_equal(actor_at(on, 64, 64).id, hits[0].actor.id);
    return letters;
}

static void siblings_go_by_depth_and_then_creation_each_with_its_own_children(void **state) {
    stage *on = *state;
    const trp_actor none = {0};
    const trp_actor a = add_lettered(on, 'a', none, 0, 0);
    const trp_actor b = add_lettered(on, 'b', none, 0, 0);
    add_lettered(on, 'c', none, 0, 0);
    const trp_actor d = add_lettered(on, 'd', b, 5, 0);
    const trp_actor e = add_lettered(on, 'e', b, -0.0F, 0);
    add_lettered(on, 'f', b, -1, 0);
    const trp_actor g = add_lettered(on, 'g', b, -2, 0);
    add_lettered(on, 'h', g, 9, 0);
    add_lettered(on, 'i', d, -9, 0);
    assert_string_equal(back_to_front(on), "aghfbeidc");
    assert_ok(trp_actor_attach(on->scene, a, b, 0));
    assert_string_equal(back_to_front(on), "ghfbaeidc");
    assert_ok(trp_actor_set_depth(on->scene, b, 1));
    assert_string_equal(back_to_front(on), "cghfbaeid");
    assert_ok(trp_actors_set_depths(on->scene, (trp_actor_list){(trp_actor[]){g, e}, 2}, (float[]){7, -3}, 0));
    assert_string_equal(back_to_front(on), "cefbaidgh");
    assert_ok(trp_actor_detach(on->scene, e));
    assert_ok(trp_actor_detach(on->scene, a));
    assert_string_equal(back_to_front(on), "eacfbidgh");
    assert_ok(trp_actor_set_layer(on->scene, d, add_timed_layer(on, 1)));
    assert_ok(trp_actor_destroy(on->scene, g));
    assert_string_equal(back_to_front(on), "eacfbid");
}

static void a_family_is_sorted_as_one_by_its_roots_y_as_that_moves(void **state) {
    stage *on = *state;
    assert_ok(trp_layer_set(on->scene, FIRST_LAYER, plain_layer(0, true)));
    const trp_actor none = {0};
    const trp_actor a = add_lettered(on, 'a', none, 0, 10);
    const trp_actor b = add_lettered(on, 'b', none, 0, 20);
    add_lettered(on, 'c', a, 0, 30);
    const trp_actor d = add_lettered(on, 'd', a, 0, -20);
    add_lettered(on, 'e', b, -1, 25);
    assert_string_equal(back_to_front(on), "acdeb");
    place(on, a, 0, 20);
    assert_string_equal(back_to_front(on), "acdeb");
    place(on, b, 0, 19);
    assert_string_equal(back_to_front(on), "ebacd");
    set_motion(on, a, .velocity = {0, -2});
    advance_by(on, 1);
    assert_string_equal(back_to_front(on), "acdeb");
    start_tween(on, b, TRP_TWEEN_POSITION, .to.position = {0, 0}, 1);
    advance_by(on, 0.5);
    assert_string_equal(back_to_front(on), "ebacd");
    assert_ok(trp_actor_detach(on->scene, d));
    assert_string_equal(back_to_front(on), "debac");
}

// Twenty of the links are a pixel further on than the one before, and only the last shows.
static void check_chain(stage *on, uint32_t links) {
    const trp_actor root = add_actor(on, corner_desc((trp_source){0}, 10, 10));
    trp_actor last = root;
    for (uint32_t i = 1; i < links; i++) {
        const trp_actor link = add_actor(on, corner_desc((trp_source){0}, i % (links / 20) == 0 ? 1 : 0, 0));
        assert_ok(trp_actor_attach(on->scene, link, last, TRP_FOLLOW_ALL));
        last = link;
    }
    const trp_actor tip = add_actor(on, block_desc(WHITE, (trp_rect){1, 0, 4, 2}));
    assert_ok(trp_actor_attach(on->scene, tip, last, TRP_FOLLOW_ALL));
    assert_covers(on, 30, 10, 4, 2);
    assert_fails(trp_actor_attach(on->scene, root, tip, 0), TRP_ERROR_ARGUMENT, "");
    set_motion(on, root, {5, 0}, .spin = QUARTER_TURN);
    assert_ok(trp_actor_set_tint(on->scene, root, (trp_rgb){0, 0, 255}));
    advance_by(on, 1);
    assert_covers(on, 13, 30, 2, 4);
    assert_pixel(&on->picture, 13, 30, BLUE);
    assert_int_equal(actor_at(on, 13.5F, 32).id, tip.id);
    assert_ok(trp_actor_set_layer(on->scene, tip, add_timed_layer(on, 1)));
    assert_ok(trp_actor_set_visible(on->scene, root, false));
    assert_covers(on, 0, 0, 0, 0);
    assert_ok(trp_actor_destroy(on->scene, root));
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
}

static void a_chain_of_any_depth_is_drawn_right(void **state) {
    check_chain(*state, 200);
    check_chain(*state, 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(each_mix_of_flags_over_three_generations_follows_what_all_between_follow),
        ON_EACH(each_flag_alone_shows_in_the_picture),
        ON_ONE(a_child_shows_and_hides_with_the_ancestors_whose_visibility_it_follows),
        ON_NULL(a_parents_matrix_gives_its_shear_with_its_scale_and_its_mirror_as_a_flip_in_x),
        ON_NULL(a_child_follows_the_rotation_of_a_parent_scaled_to_nothing),
        ON_NULL(a_childs_motion_and_values_are_relative_to_its_moving_parent),
        ON_NULL(a_pose_leaves_the_layers_options_out),
        ON_NULL(a_detached_child_is_drawn_as_it_was_and_keeps_its_own_children),
        ON_NULL(detaching_ends_the_tweens_of_the_position_and_of_what_was_followed),
        ON_NULL(a_new_parent_replaces_the_old_and_each_lists_its_own_children),
        ON_NULL(a_cycle_is_refused_even_where_only_a_whole_list_makes_one),
        ON_ONE(destroying_an_actor_destroys_its_descendants_and_no_others),
        ON_NULL(a_family_is_in_one_layer_and_runs_on_its_time),
        ON_ONE(siblings_go_by_depth_and_then_creation_each_with_its_own_children),
        ON_ONE(a_family_is_sorted_as_one_by_its_roots_y_as_that_moves),
        ON_EACH(a_chain_of_any_depth_is_drawn_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
