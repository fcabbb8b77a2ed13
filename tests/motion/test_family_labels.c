// Labels and panels as families.
#include "movers.h"

/// A label or a panel, 18 x 12.
typedef struct sign {
    trp_label label;
    trp_panel panel;
    trp_actor root;
} sign;

static trp_label_desc label_desc(const char *text) {
    trp_label_desc desc = trp_label_desc_default();
    desc.text = text;
    desc.anchor = (trp_vec2){0.5F, 0.5F};
    desc.user_data = 7;
    return desc;
}

static trp_panel_desc panel_desc(float width) {
    static trp_sheet *sheet;
    if (sheet == NULL) {
        const trp_frame_desc frame = {"box", {0, 0, 12, 12}, .center = {4, 4, 4, 4}};
        sheet = kept_sheet(&(trp_sheet_desc){&(trp_image_desc){reel_path()}, 1, &frame, 1});
    }
    trp_panel_desc desc = trp_panel_desc_default();
    desc.sheet = sheet;
    desc.size = (trp_vec2){width, 12};
    desc.anchor = (trp_vec2){0.5F, 0.5F};
    desc.user_data = 7;
    return desc;
}

static sign add_sign(stage *on, bool is_panel) {
    const trp_label_desc label = label_desc("Hit");
    const trp_panel_desc panel = panel_desc(18);
    sign made = {0};
    assert_ok(is_panel ? trp_panel_create(on->scene, &panel, &made.panel)
                       : trp_label_create(on->scene, &label, &made.label));
    assert_ok(is_panel ? trp_panel_get_actor(on->scene, made.panel, &made.root)
                       : trp_label_get_actor(on->scene, made.label, &made.root));
    assert_ok(trp_scene_wait(on->scene, 60));
    return made;
}

// Makes the sign that many characters wide, and gives it the fields that it shares with `look`.
static void set_sign(stage *on, sign which, size_t width, trp_actor_desc look) {
    trp_label_desc label = label_desc(&"Hit Hit Hit"[11 - width]);
    trp_panel_desc panel = panel_desc(6 * (float)width);
    label.position = panel.position = look.position;
    label.rotation = panel.rotation = look.rotation;
    label.scale = panel.scale = look.scale;
    label.tint = panel.tint = look.tint;
    label.opacity = panel.opacity = look.opacity;
    assert_ok(which.panel.id != 0 ? trp_panel_set(on->scene, which.panel, &panel)
                                  : trp_label_set(on->scene, which.label, &label));
}

static void assert_gone(stage *on, sign which) {
    assert_false(trp_actor_exists(on->scene, which.root));
    assert_fails(which.panel.id != 0 ? trp_panel_get_actor(on->scene, which.panel, &which.root)
                                     : trp_label_get_actor(on->scene, which.label, &which.root),
                 TRP_ERROR_DISPOSED, "");
    assert_fails(which.panel.id != 0 ? trp_panel_destroy(on->scene, which.panel)
                                     : trp_label_destroy(on->scene, which.label),
                 TRP_ERROR_DISPOSED, "");
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
}

// Compares with a sign that was put there by its descriptor.
static void assert_shows_sign(stage *on, bool is_panel, size_t width, trp_actor_desc look) {
    stage twin = second_stage(on);
    set_sign(&twin, add_sign(&twin, is_panel), width, look);
    assert_same_pictures(on, &twin, 1);
    trp_scene_destroy(twin.scene);
}

static void only_glyphs_and_parts_count_as_actors_and_the_root_shows_nothing(void **state) {
    stage *on = *state;
    const sign label = add_sign(on, false);
    assert_int_equal(trp_scene_actor_count(on->scene), 3);
    assert_int_equal(parent_of(on, actor_at(on, 0, 0)).id, label.root.id);
    const sign panel = add_sign(on, true);
    assert_int_equal(trp_scene_actor_count(on->scene), 12);
    assert_int_equal(parent_of(on, actor_at(on, 0, 0)).id, panel.root.id);
    place(on, label.root, 50, 50);
    place(on, panel.root, 50, 50);
    size_t count = 0;
    assert_ok(trp_view_pick_all(&(trp_view){on->scene}, (trp_box){0, 0, 128, 128}, NULL, 0, &count));
    assert_int_equal(count, 12);
    assert_int_equal(draw_stats(on).actors, 12);
}

static void an_attached_sign_follows_its_parent(void **state) {
    stage *on = *state;
    trp_actor_desc look = corner_desc((trp_source){0}, 60, 50);
    look.rotation = QUARTER_TURN;
    look.scale = (trp_vec2){-2, 3};
    look.tint = (trp_rgb){255, 102, 0};
    look.opacity = 0.6F;
    for (int is_panel = 0; is_panel < 2; is_panel++) {
        const trp_actor parent = add_actor(on, look);
        const sign made = add_sign(on, is_panel);
        assert_ok(trp_actor_attach(on->scene, made.root, parent, TRP_FOLLOW_ALL));
        assert_shows_sign(on, is_panel, 3, look);
        assert_ok(trp_actor_set_layer(on->scene, parent, add_timed_layer(on, 1)));
        const trp_layer layer = actor_info(on, parent).layer;
        set_sign(on, made, 7, trp_actor_desc_default());
        assert_shows_sign(on, is_panel, 7, look);
        assert_true(actor_info(on, parent).layer.id == layer.id && actor_info(on, made.root).layer.id == layer.id);
        assert_ok(trp_actor_destroy(on->scene, parent));
        assert_gone(on, made);
    }
}

static void a_signs_tweens_go_on_when_it_is_set_but_for_those_of_fields_that_changed(void **state) {
    stage *on = *state;
    for (int is_panel = 0; is_panel < 2; is_panel++) {
        const sign made = add_sign(on, is_panel);
        trp_actor_desc set = trp_actor_desc_default();
        start_tween(on, made.root, TRP_TWEEN_POSITION, .to.position = {80, 120}, 4);
        start_tween(on, made.root, TRP_TWEEN_OPACITY, .to.opacity = 0.2F, 4);
        start_tween(on, made.root, TRP_TWEEN_SCALE, .to.scale = {3, 3}, 5);
        advance_by(on, 1);
        set.scale = (trp_vec2){2, 2};
        set_sign(on, made, 7, set);
        advance_by(on, 1);
        set.position = (trp_vec2){40, 60};
        set.opacity = 0.6F;
        assert_shows_sign(on, is_panel, 7, set);
        assert_ok(trp_actor_set_lifetime(on->scene, made.root, 4));
        advance_by(on, 3.5);
        assert_int_equal(count_events(on, TRP_EVENT_TWEEN_ENDED), 2);
        assert_reports(on, 0.5, "7 lifetime");
        assert_gone(on, made);
    }
}

static void what_is_attached_to_a_sign_outlasts_its_changes_and_goes_with_it(void **state) {
    stage *on = *state;
    for (int is_panel = 0; is_panel < 2; is_panel++) {
        const sign made = add_sign(on, is_panel);
        const trp_actor icon = add_child(on, made.root, TRP_FOLLOW_ALL, 3, 4);
        set_sign(on, made, 11, corner_desc((trp_source){0}, 10, 20));
        set_sign(on, made, 1, corner_desc((trp_source){0}, 20, 30));
        assert_at(on, icon, 23, 34);
        assert_ok(is_panel ? trp_panel_destroy(on->scene, made.panel) : trp_label_destroy(on->scene, made.label));
        assert_gone(on, made);
    }
}

static void a_sign_is_sorted_as_one_with_the_glyphs_that_it_gains_later(void **state) {
    stage *on = *state;
    assert_ok(trp_layer_set(on->scene, FIRST_LAYER, plain_layer(0, true)));
    const sign label = add_sign(on, false);
    const trp_actor cover = add_actor(on, block_desc(RED, (trp_rect){0, 50, 128, 20}));
    set_sign(on, label, 11, corner_desc((trp_source){0}, 64, 50));
    assert_int_equal(actor_at(on, 94, 52).id, cover.id);
    place(on, label.root, 64, 51);
    assert_int_equal(parent_of(on, actor_at(on, 94, 52)).id, label.root.id);
}

static void signs_that_go_with_a_parent_or_expire_leave_no_memory_behind(void **state) {
    rig *watched = *state;
    stage *on = start_stage(watched);
    size_t held = 0;
    for (int round = 0; round < 60; round++) {
        const trp_actor parent = add_cell(on, 0, 0, 0);
        const sign outer = add_sign(on, round % 2);
        assert_ok(trp_actor_attach(on->scene, outer.root, parent, 0));
        assert_ok(trp_actor_attach(on->scene, add_sign(on, round % 2 == 0).root, outer.root, 0));
        assert_ok(round % 4 < 2 ? trp_actor_destroy(on->scene, parent) : trp_actor_set_lifetime(on->scene, parent, 1));
        advance_by(on, 1);
        assert_gone(on, outer);
        assert_int_equal(draw_stats(on).actors, 0);
        held = round == 27 ? watched->memory.bytes : held;
    }
    assert_in_range(watched->memory.bytes, 0, held);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(only_glyphs_and_parts_count_as_actors_and_the_root_shows_nothing),
        ON_ONE(an_attached_sign_follows_its_parent),
        ON_ONE(a_signs_tweens_go_on_when_it_is_set_but_for_those_of_fields_that_changed),
        ON_NULL(what_is_attached_to_a_sign_outlasts_its_changes_and_goes_with_it),
        ON_NULL(a_sign_is_sorted_as_one_with_the_glyphs_that_it_gains_later),
        RIG_NULL(signs_that_go_with_a_parent_or_expire_leave_no_memory_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
