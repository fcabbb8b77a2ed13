// Making, changing and destroying labels and panels, and what a failure leaves behind.
#include "support/files.h"
#include "support/rig.h"
#include <math.h>
#include <string.h>

static trp_label_desc saying(const char *text) {
    trp_label_desc desc = trp_label_desc_default();
    desc.text = text;
    return desc;
}

static trp_label add_label(trp_scene *scene, trp_label_desc desc) {
    trp_label label;
    assert_ok(trp_label_create(scene, &desc, &label));
    return label;
}

static trp_font *reel_font(const rig *on) {
    const char *file = text_of("common lineHeight=4\npage file=\"%s\"\nchar id=97 x=0 y=0 width=4 height=4 xadvance=4\n"
                               "char id=98 x=4 y=0 width=4 height=4 xadvance=4",
                               reel_path());
    const trp_load_options options = {.read.allocator = on->desc.allocator, .content = {file, strlen(file)}};
    trp_font *font = NULL;
    assert_ok(trp_font_load(NULL, &options, &font));
    return font;
}

static trp_panel_desc reel_panel(const rig *on) {
    const trp_frame_desc frames[] = {{"near", {0, 0, 12, 12}, .center = {4, 4, 4, 4}},
                                     {"far", {16, 0, 12, 12}, .center = {4, 4, 4, 4}}};
    const trp_sheet_desc sheet = {&(trp_image_desc){reel_path()}, 1, frames, 2, .allocator = on->desc.allocator};
    trp_panel_desc desc = trp_panel_desc_default();
    assert_ok(trp_sheet_create(&sheet, &desc.sheet));
    desc.size = (trp_vec2){20, 20};
    return desc;
}

static trp_actor actor_at(const rig *on, float x, float y) {
    trp_hit hit;
    assert_ok(trp_view_pick(&(trp_view){on->scene}, (trp_vec2){x, y}, TRP_PICK_BOX, &hit));
    return hit.actor;
}

static void a_changed_label_looks_like_a_new_one(void **state) {
    stage *on = *state;
    trp_label_desc steps[] = {saying("first"), saying("a longer\nsecond"), saying(""), saying("end"), saying("end")};
    steps[1].rotation = 0.3F;
    steps[1].opacity = 0.5F;
    steps[1].filter = TRP_FILTER_LINEAR;
    steps[3].visible = false;
    steps[4].position = (trp_vec2){30, 40};
    trp_picture fresh[COUNT_OF(steps)];
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const trp_label label = add_label(on->scene, steps[i]);
        fresh[i] = take_picture(on);
        assert_ok(trp_label_destroy(on->scene, label));
    }
    assert_int_equal(picture_difference(&fresh[2], &fresh[3]), 0);
    const trp_label label = add_label(on->scene, saying(NULL));
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_ok(trp_label_set(on->scene, label, &steps[i]));
        assert_looks_like(on, &fresh[i]);
        trp_picture_destroy(&fresh[i]);
    }
}

static void changing_text_reuses_actors_and_allocates_nothing(void **state) {
    rig *on = rig_start(*state);
    const trp_label label = add_label(on->scene, saying("0123456789fps"));
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    const trp_actor first = actor_at(on, 2, 6);
    const size_t requests = on->memory.requests;
    for (int i = 0; i < 2000; i += 37) {
        const trp_label_desc desc = saying(i % 2 == 0 ? text_of("%d fps", i) : "");
        assert_ok(trp_label_set(on->scene, label, &desc));
        assert_int_equal(trp_scene_actor_count(on->scene), 13);
    }
    assert_int_equal(on->memory.requests, requests);
    assert_true(trp_actor_exists(on->scene, first));
}

static void setting_a_label_to_what_it_is_uploads_nothing(void **state) {
    stage *on = *state;
    char text[] = "same";
    const trp_label label = add_label(on->scene, saying(text));
    text[0] = 'g';
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    draw_stats(on);
    trp_label_desc desc;
    assert_ok(trp_label_get(on->scene, label, &desc));
    assert_string_equal(desc.text, "same");
    assert_ok(trp_label_set(on->scene, label, &desc));
    assert_int_equal(draw_stats(on).upload_bytes, 0);
}

static void a_label_that_becomes_far_shorter_gives_its_actors_back(void **state) {
    const stage *on = *state;
    const trp_label label = add_label(on->scene, saying(text_of("%01000d", 0)));
    const trp_label_desc desc = saying("a b");
    assert_ok(trp_label_set(on->scene, label, &desc));
    assert_int_equal(trp_scene_actor_count(on->scene), 2);
}

static void glyphs_carry_the_user_data_and_come_back_if_destroyed(void **state) {
    rig *on = rig_start(*state);
    trp_label_desc desc = saying("abc");
    desc.user_data = 77;
    desc.depth = 3;
    const trp_label label = add_label(on->scene, desc);
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    assert_ok(trp_actor_destroy(on->scene, actor_at(on, 8, 6)));
    assert_ok(trp_label_set(on->scene, label, &desc));
    trp_actor_info info;
    assert_ok(trp_actor_get_info(on->scene, actor_at(on, 8, 6), &info));
    assert_true(info.user_data == 77);
    trp_actor root;
    assert_ok(trp_actor_get_parent(on->scene, actor_at(on, 8, 6), &root, NULL));
    assert_ok(trp_actor_get_info(on->scene, root, &info));
    assert_true(info.depth == 3);
    assert_ok(trp_actor_destroy(on->scene, actor_at(on, 2, 6)));
    assert_ok(trp_label_destroy(on->scene, label));
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
}

static void a_set_undoes_what_the_host_did_to_a_glyph(void **state) {
    rig *on = rig_start(*state);
    const trp_label_desc desc = saying("abcdef");
    const trp_label label = add_label(on->scene, desc);
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    trp_picture before = rig_keep_picture(on);
    assert_ok(trp_actor_set_tint(on->scene, actor_at(on, 2, 6), (trp_rgb){255, 0, 0}));
    assert_ok(trp_actor_set_rotation(on->scene, actor_at(on, 32, 6), -1));
    assert_ok(trp_actor_set_blend(on->scene, actor_at(on, 8, 6), TRP_BLEND_MULTIPLY));
    assert_ok(trp_actor_set_visible(on->scene, actor_at(on, 14, 6), false));
    assert_ok(trp_actor_set_position(on->scene, actor_at(on, 20, 6), (trp_vec2){60, 60}));
    assert_ok(
        trp_actor_play_with(on->scene, actor_at(on, 26, 6), &(trp_play_desc){.sheet = hero_sheet(), .clip = "walk"}));
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    assert_ok(trp_label_set(on->scene, label, &desc));
    assert_int_equal(picture_difference(rig_capture(on), &before), 0);
    trp_picture_destroy(&before);
}

static void a_label_that_grows_into_view_is_drawn(void **state) {
    stage *on = *state;
    trp_label_desc desc = saying("TT");
    desc.position.x = -600;
    const trp_label label = add_label(on->scene, desc);
    assert_pixel(stage_capture(on), 2, 3, CLEAR);
    desc.text = text_of("T%100s", "T");
    assert_ok(trp_label_set(on->scene, label, &desc));
    assert_pixel(stage_capture(on), 2, 3, WHITE);
}

static void a_handle_is_good_only_for_its_own_live_object(void **state) {
    rig *on = rig_start(*state);
    trp_label_desc desc = saying("a");
    const trp_label gone = add_label(on->scene, desc);
    assert_ok(trp_label_destroy(on->scene, gone));
    const trp_label live = add_label(on->scene, desc);
    trp_scene *other = NULL;
    assert_ok(trp_scene_create(on->renderer, NULL, &other));
    assert_fails(trp_label_destroy(other, live), TRP_ERROR_DISPOSED, "label");
    add_label(other, desc);
    assert_ok(trp_label_get(on->scene, live, &desc));
    assert_fails(trp_label_set(other, live, &desc), TRP_ERROR_DISPOSED, "another scene's");
    assert_fails(trp_label_set(on->scene, gone, &desc), TRP_ERROR_DISPOSED, "destroyed");
    assert_fails(trp_label_get(on->scene, (trp_label){0}, &desc), TRP_ERROR_DISPOSED, "null");
    assert_fails(trp_panel_destroy(on->scene, (trp_panel){live.id}), TRP_ERROR_DISPOSED, "panel");
    assert_fails(trp_label_create(NULL, &desc, NULL), TRP_ERROR_ARGUMENT, "null");
    assert_fails(trp_label_set(on->scene, live, NULL), TRP_ERROR_ARGUMENT, "null");
}

static void fonts_and_sheets_live_while_shown_and_end_with_the_scene(void **state) {
    rig *on = rig_start(*state);
    trp_label_desc text = saying("ab");
    text.font = reel_font(on);
    const trp_label label = add_label(on->scene, text);
    trp_font_release(text.font);
    trp_panel_desc frame = reel_panel(on);
    trp_panel panel;
    frame.position.y = 10;
    frame.name = "far";
    assert_ok(trp_panel_create(on->scene, &frame, &panel));
    trp_sheet_release(frame.sheet);

    assert_ok(trp_label_get(on->scene, label, &text));
    assert_ok(trp_panel_get(on->scene, panel, &frame));
    text.text++;
    frame.position.x = 10;
    assert_ok(trp_label_set(on->scene, label, &text));
    assert_ok(trp_panel_set(on->scene, panel, &frame));
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    assert_pixel(rig_capture(on), 0, 0, reel_color(1));
    assert_pixel(&on->picture, 10, 10, reel_color(4));
    assert_empties(on);
}

static void no_old_glyph_shows_while_a_new_font_loads(void **state) {
    rig *on = rig_start_holding(*state);
    trp_label_desc desc = saying("ab");
    const trp_label label = add_label(on->scene, desc);
    rig_settle(on);
    assert_ok(trp_scene_wait(on->scene, 0));
    desc.font = reel_font(on);
    assert_ok(trp_label_set(on->scene, label, &desc));
    trp_font_release(desc.font);
    assert_int_equal(actor_at(on, 2, 2).id, 0);
    rig_settle(on);
    assert_ok(trp_scene_wait(on->scene, 0));
    assert_int_not_equal(actor_at(on, 2, 2).id, 0);
}

static void a_refused_change_leaves_the_label_as_it_was(void **state) {
    rig *on = *state;
    on->desc.limits.actors = 8;
    rig_start(on);
    add_label(on->scene, saying("\nlow"));
    const trp_label label = add_label(on->scene, saying("old"));
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    trp_picture before = rig_keep_picture(on);
    trp_label_desc bad[10];
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        bad[i] = saying("newer");
    }
    bad[0].wrap_width = -1;
    bad[1].anchor.y = NAN;
    bad[2].align = (trp_align)3;
    bad[3].position.x = INFINITY;
    bad[4].opacity = NAN;
    bad[5].filter = (trp_filter)3;
    bad[6].scale.x = 1e38F;
    bad[7].layer.id = 12345;
    bad[8].text = "longer";
    bad[9].text = "over the limit alone";
    const trp_result results[] = {TRP_ERROR_DISPOSED, TRP_ERROR_LIMIT, TRP_ERROR_LIMIT};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_fails(trp_label_set(on->scene, label, &bad[i]), i < 7 ? TRP_ERROR_ARGUMENT : results[i - 7], "");
        assert_int_equal(trp_scene_actor_count(on->scene), 6);
        assert_int_equal(picture_difference(rig_capture(on), &before), 0);
    }
    trp_picture_destroy(&before);
}

typedef struct composites {
    trp_label label;
    trp_panel panel;
    trp_label_desc text;
    trp_panel_desc frame;
} composites;

enum { STEP_COUNT = 4 };

static trp_result take_step(trp_scene *scene, composites *all, int step) {
    all->text.text = step == 0 ? "ba" : "a much longer text, with missing glyphs";
    all->frame.name = step == 1 ? "near" : "far";
    const trp_label_desc built_in = saying(all->text.text);
    switch (step) {
    case 0:
        return trp_label_create(scene, &built_in, &all->label);
    case 1:
        return trp_panel_create(scene, &all->frame, &all->panel);
    case 2:
        return trp_label_set(scene, all->label, &all->text);
    default:
        return trp_panel_set(scene, all->panel, &all->frame);
    }
}

// What the scene holds, and what shows at a point of the label and one of the panel.
static const char *summary(const rig *on) {
    const char *said = text_of("%zu actors, %zu leases", trp_scene_actor_count(on->scene), rig_stats(on).leases);
    for (int y = 3; y < 50; y += 40) {
        const trp_actor actor = actor_at(on, 3, (float)y);
        const trp_frame_info shown = actor.id != 0 ? rig_frame(on, actor) : (trp_frame_info){0};
        said = text_of("%s; %d,%d", said, shown.frame.rect.x, shown.frame.rect.y);
    }
    return said;
}

// Returns whether the step made as many requests as that.
static bool fail_one_request(rig *on, int step, size_t request) {
    rig_start_holding(on);
    composites all = {.text = saying(NULL), .frame = reel_panel(on)};
    all.text.font = reel_font(on);
    all.frame.position.y = 40;
    for (int earlier = 0; earlier < step; earlier++) {
        assert_ok(take_step(on->scene, &all, earlier));
    }
    rig_settle(on);
    assert_ok(trp_scene_wait(on->scene, 0));
    const char *before = summary(on);
    on->memory.fail_at = on->memory.requests + request;
    const trp_result result = take_step(on->scene, &all, step);
    const bool refused = meter_has_refused(&on->memory);
    on->memory.fail_at = 0;
    if (result != TRP_OK) {
        assert_int_equal(result, TRP_ERROR_OUT_OF_MEMORY);
        assert_string_equal(summary(on), before);
        assert_ok(take_step(on->scene, &all, step));
    }
    rig_settle(on);
    trp_font_release(all.text.font);
    trp_sheet_release(all.frame.sheet);
    rig_stop(on);
    return refused;
}

static void a_failed_allocation_changes_nothing_and_leaks_nothing(void **state) {
    for (int step = 0; step < STEP_COUNT; step++) {
        size_t request = 1;
        while (fail_one_request(*state, step, request)) {
            request++;
        }
        assert_true(request > 3);
    }
}

static void a_label_that_grows_stays_behind_what_was_made_after_it(void **state) {
    stage *on = *state;
    trp_label_desc desc = trp_label_desc_default();
    desc.text = "Score 9";
    trp_label labels[2];
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        assert_ok(trp_label_create(on->scene, &desc, &labels[i]));
        add_actor(on, block_desc(i == 0 ? BLUE : RED, (trp_rect){0, 0, 128, 128}));
    }
    trp_picture covered = take_picture(on);
    static const char *const texts[] = {"Score 1000", "", "Score 1000000"};
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        desc.text = texts[i / 2];
        assert_ok(trp_label_set(on->scene, labels[i % 2], &desc));
        assert_looks_like(on, &covered);
    }
    trp_picture_destroy(&covered);
}

static void a_label_that_grows_stays_in_front_of_what_was_made_before_it(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){0, 0, 128, 128}));
    trp_label_desc desc = trp_label_desc_default();
    desc.text = "Score 1000";
    trp_label label;
    assert_ok(trp_label_create(on->scene, &desc, &label));
    trp_picture whole = take_picture(on);
    assert_ok(trp_label_destroy(on->scene, label));
    desc.text = "";
    assert_ok(trp_label_create(on->scene, &desc, &label));
    add_actor(on, block_desc(RED, (trp_rect){100, 100, 8, 8}));
    desc.text = "Score 1000";
    assert_ok(trp_label_set(on->scene, label, &desc));
    assert_looks_like(on, &whole);
    trp_picture_destroy(&whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(a_changed_label_looks_like_a_new_one),
        RIG_NULL(changing_text_reuses_actors_and_allocates_nothing),
        ON_NULL(setting_a_label_to_what_it_is_uploads_nothing),
        ON_NULL(a_label_that_becomes_far_shorter_gives_its_actors_back),
        RIG_NULL(glyphs_carry_the_user_data_and_come_back_if_destroyed),
        RIG_ONE(a_set_undoes_what_the_host_did_to_a_glyph),
        ON_ONE(a_label_that_grows_into_view_is_drawn),
        RIG_NULL(a_handle_is_good_only_for_its_own_live_object),
        RIG_ONE(fonts_and_sheets_live_while_shown_and_end_with_the_scene),
        RIG_NULL(no_old_glyph_shows_while_a_new_font_loads),
        RIG_ONE(a_refused_change_leaves_the_label_as_it_was),
        RIG_NULL(a_failed_allocation_changes_nothing_and_leaks_nothing),
        ON_ONE(a_label_that_grows_stays_behind_what_was_made_after_it),
        ON_ONE(a_label_that_grows_stays_in_front_of_what_was_made_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
