// Which pixels a frame stands for, and what happens when its image lacks them.
#include "support/files.h"
#include "support/props.h"

#include <string.h>

static trp_actor add_without_waiting(stage *on, trp_actor_desc desc) {
    trp_actor actor = {0};
    assert_ok(trp_actor_create(on->scene, &desc, &actor));
    return actor;
}

static trp_actor add_source(stage *on, trp_source source) {
    return add_actor(on, corner_desc(source, 0, 0));
}

static void assert_fails_on_arrival(stage *on, trp_actor actor) {
    assert_fails(trp_scene_wait(on->scene, 60), TRP_ERROR_FRAME_BOUNDS, "reel.png");
    assert_int_equal(actor_frame(on, actor).status, TRP_STATUS_FAILED);
    advance_by(on, 0);
    const trp_events events = trp_scene_events(on->scene);
    assert_int_equal(events.count, 1);
    assert_int_equal(events.items[0].kind, TRP_EVENT_SOURCE_FAILED);
    assert_int_equal(events.items[0].result, TRP_ERROR_FRAME_BOUNDS);
    assert_int_equal(events.items[0].actor.id, actor.id);
    assert_contains(events.items[0].text, "reel.png");
    advance_by(on, 0);
    assert_int_equal(trp_scene_events(on->scene).count, 0);
}

static void grid_cells_are_numbered_left_to_right_and_then_down(void **state) {
    stage *on = *state;
    const trp_frame_index cells[] = {0, 1, 7, 8, 31};
    const trp_actor actor = add_source(on, (trp_source){.sheet = hero_sheet()});
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        assert_ok(trp_actor_set_source(on->scene, actor, &(trp_source){.sheet = hero_sheet(), .index = cells[i]}));
        assert_shows(on, actor, cells[i]);
        assert_int_equal(actor_frame(on, actor).index, cells[i]);
        assert_covers(on, 0, 0, 4, 4);
    }
}

static void a_grid_skips_its_margin_and_spacing_and_names_its_first_cells(void **state) {
    stage *on = *state;
    trp_sheet_desc desc = reel_desc();
    desc.grid = (trp_grid_desc){.cell = {2, 2}, .margin = 1, .spacing = 2, .name_count = 10};
    desc.grid.names = (const char *[10]){[0] = "first", [9] = "tenth"};
    const trp_actor actor = add_source(on, (trp_source){.sheet = kept_sheet(&desc), .name = "tenth"});
    const trp_frame_info info = actor_frame(on, actor);
    assert_int_equal(info.index, 9);
    assert_string_equal(info.frame.name, "tenth");
    assert_memory_equal(&info.frame.rect, (&(trp_rect){5, 5, 2, 2}), sizeof(trp_rect));
    assert_covers(on, 0, 0, 2, 2);
    assert_pixel(&on->picture, 1, 1, reel_color(9));
}

static void a_frame_may_be_given_with_no_sheet(void **state) {
    stage *on = *state;
    const trp_actor actor = add_source(on, (trp_source){.url = reel_path()});
    assert_covers(on, 0, 0, 32, 16);
    assert_contains(actor_frame(on, actor).url, "reel.png");
    assert_ok(trp_actor_set_source(on->scene, actor, &(trp_source){.url = reel_path(), .rect = reel_rect(10)}));
    assert_shows(on, actor, 10);
    assert_ok(trp_actor_set_source(on->scene, actor, &(trp_source){.url = reel_path(), .cell = {4, 4}, .index = 19}));
    assert_shows(on, actor, 19);

    trp_image image;
    assert_ok(trp_image_acquire(on->renderer, &(trp_image_desc){.url = reel_path()}, &image));
    assert_ok(trp_actor_set_source(on->scene, actor, &(trp_source){.image = image, .rect = reel_rect(5)}));
    assert_ok(trp_image_release(on->renderer, image));
    assert_shows(on, actor, 5);
    assert_fails(trp_actor_set_source(on->scene, actor, &(trp_source){.image = image}), TRP_ERROR_DISPOSED, "");

    assert_ok(trp_actor_set_source(on->scene, actor, &(trp_source){0}));
    assert_covers(on, 0, 0, 0, 0);
    assert_false(actor_frame(on, actor).shown);
}

static void with_no_frames_and_no_grid_each_image_is_a_frame(void **state) {
    stage *on = *state;
    const trp_image_desc images[] = {{.url = solid_path(RED, 3, 5)}, {.url = solid_path(BLUE, 7, 2)}};
    const trp_clip_desc clip = {.name = "blink", .frames = reel_frames, .step_count = 2, .fps = 1};
    trp_sheet *sheet =
        kept_sheet(&(trp_sheet_desc){.images = images, .image_count = 2, .clips = &clip, .clip_count = 1});
    const trp_actor actor = add_actor(on, player_desc(sheet, NULL));
    assert_covers(on, 0, 0, 3, 5);
    advance_by(on, 1);
    assert_covers(on, 0, 0, 7, 2);
    assert_pixel(&on->picture, 6, 1, BLUE);
    assert_contains(actor_frame(on, actor).url, "7x2.png");
    assert_fails(trp_actor_set_source(on->scene, actor, &(trp_source){.sheet = sheet, .index = 2}),
                 TRP_ERROR_FRAME_BOUNDS, "2");
}

static void pixels_embedded_in_a_sheet_are_copied_and_cached_under_its_url(void **state) {
    stage *on = *state;
    trp_rgba pixels[] = {RED, GREEN, WHITE, BLUE, BLACK, WHITE};
    const trp_image_desc image = {.url = "pack:/hero.ase", .pixels = {(uint8_t *)pixels, 2, 2, 3 * sizeof *pixels}};
    trp_sheet *sheet = kept_sheet(&(trp_sheet_desc){.images = &image, .image_count = 1});
    memset(pixels, 0, sizeof pixels);
    add_source(on, (trp_source){.sheet = sheet});
    assert_pixel(stage_capture(on), 1, 0, GREEN);
    assert_pixel(&on->picture, 0, 1, BLUE);
    trp_image_info info;
    assert_int_equal(trp_renderer_list_images(on->renderer, &info, 1), 1);
    assert_string_equal(info.url, "pack:/hero.ase");
}

static void actors_keep_their_sheet_alive(void **state) {
    stage *on = *state;
    trp_sheet *sheet = NULL;
    assert_ok(trp_sheet_create(trp_sheet_describe(hero_sheet()), &sheet));
    const trp_actor_desc desc = player_desc(sheet, "walk");
    const trp_actor actor = add_without_waiting(on, desc);
    trp_sheet_release(sheet);
    assert_ok(trp_scene_wait(on->scene, 60));
    assert_ok(trp_actor_play(on->scene, actor, "run"));
    advance_by(on, 0.25);
    assert_shows(on, actor, 9);
}

static void a_sheet_holds_no_image_and_is_shared_by_scenes_and_renderers(void **state) {
    stage *on = *state;
    trp_sheet *sheet = reel_sheet(NULL, 0);
    assert_int_equal(trp_renderer_cache_stats(on->renderer).images, 0);
    const trp_renderer_desc desc = stage_renderer_desc(on->backend);
    stage other = {.backend = on->backend};
    assert_ok(trp_renderer_create(&desc, &other.renderer));
    assert_ok(trp_scene_create(other.renderer, NULL, &other.scene));
    const trp_actor here = add_source(on, (trp_source){.sheet = sheet, .index = 3});
    const trp_actor there = add_source(&other, (trp_source){.sheet = sheet, .index = 4});
    assert_shows(&other, there, 4);
    trp_renderer_destroy(other.renderer);
    assert_shows(on, here, 3);
    assert_ok(trp_actor_destroy(on->scene, here));
    assert_int_equal(trp_renderer_cache_stats(on->renderer).images, 0);
}

static void a_bad_source_fails_at_once_and_changes_nothing(void **state) {
    stage *on = *state;
    trp_sheet_desc desc = reel_desc();
    desc.grid = (trp_grid_desc){0};
    desc.frames = &(trp_frame_desc){.name = "only", .rect = reel_rect(3)};
    desc.frame_count = 1;
    trp_sheet *sheet = kept_sheet(&desc);
    const struct {
        trp_source source;
        trp_result result;
    } cases[] = {
        {{.sheet = sheet, .name = "ghost"}, TRP_ERROR_FRAME_BOUNDS},
        {{.sheet = sheet, .index = 1}, TRP_ERROR_FRAME_BOUNDS},
        {{.sheet = hero_sheet(), .name = "ghost"}, TRP_ERROR_FRAME_BOUNDS},
        {{.sheet = sheet, .url = "other.png"}, TRP_ERROR_FRAME_INVALID},
        {{.url = "other.png", .rect = {-1, 0, 4, 4}}, TRP_ERROR_FRAME_INVALID},
        {{.url = "other.png", .rect = {0, 0, 4, 0}}, TRP_ERROR_FRAME_INVALID},
        {{.url = "other.png", .cell = {4, -4}}, TRP_ERROR_FRAME_INVALID},
        {{.url = "other.png", .rect = {0, 0, 4, 4}, .cell = {4, 4}}, TRP_ERROR_FRAME_INVALID},
    };
    const trp_actor actor = add_source(on, (trp_source){.sheet = sheet, .name = "only"});
    const trp_cache_stats before = trp_renderer_cache_stats(on->renderer);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const trp_actor_desc refused = corner_desc(cases[i].source, 0, 0);
        assert_fails(trp_actor_set_source(on->scene, actor, &cases[i].source), cases[i].result, "");
        assert_fails(trp_actor_create(on->scene, &refused, NULL), cases[i].result, "");
    }
    const trp_cache_stats after = trp_renderer_cache_stats(on->renderer);
    assert_memory_equal(&before, &after, sizeof before);
    assert_int_equal(trp_scene_actor_count(on->scene), 1);
    assert_shows(on, actor, 3);
}

static void what_depends_on_the_image_fails_when_it_arrives(void **state) {
    stage *on = *state;
    const trp_source sources[] = {
        {.url = reel_path(), .rect = {29, 0, 4, 4}},
        {.url = reel_path(), .rect = {0, 13, 4, 4}},
        {.url = reel_path(), .rect = {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}},
        {.url = reel_path(), .cell = {5, 4}},
        {.url = reel_path(), .cell = {4, 5}},
        {.url = reel_path(), .cell = {4, 4}, .index = REEL_CELLS},
        {.sheet = hero_sheet(), .index = REEL_CELLS},
        {.sheet = hero_sheet(), .index = 1000000},
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const trp_actor actor = add_without_waiting(on, corner_desc(sources[i], 0, 0));
        assert_int_equal(actor_frame(on, actor).status, TRP_STATUS_PENDING);
        assert_fails_on_arrival(on, actor);
        assert_false(actor_frame(on, actor).shown);
        assert_int_equal(draw_stats(on).drawn, 0);
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

static void a_frame_outside_a_loaded_image_leaves_the_picture_until_a_valid_one(void **state) {
    stage *on = *state;
    const trp_actor actor = add_source(on, (trp_source){.sheet = hero_sheet(), .index = 6});
    assert_ok(trp_actor_set_source(on->scene, actor, &(trp_source){.url = reel_path(), .rect = {30, 0, 4, 4}}));
    assert_fails_on_arrival(on, actor);
    assert_shows(on, actor, 6);
    assert_ok(trp_actor_set_source(on->scene, actor, &(trp_source){.sheet = hero_sheet(), .index = 7}));
    assert_ok(trp_scene_wait(on->scene, 0));
    assert_int_equal(actor_frame(on, actor).status, TRP_STATUS_READY);
    assert_shows(on, actor, 7);
}

static trp_sheet *sheet_with_a_bad_frame(void) {
    const trp_image_desc images[] = {{.url = reel_path()}};
    const trp_frame_desc frames[] = {
        {.rect = reel_rect(0)}, {.rect = reel_rect(1)}, {.name = "astray", .rect = {96, 0, 4, 4}}};
    const trp_clip_desc clips[] = {
        {.name = "good", .frames = reel_frames, .step_count = 2},
        {.name = "bad", .frames = reel_frames, .step_count = 3},
    };
    return kept_sheet(&(trp_sheet_desc){.images = images,
                                        .image_count = 1,
                                        .frames = frames,
                                        .frame_count = 3,
                                        .clips = clips,
                                        .clip_count = 2,
                                        .url = "hero.json"});
}

static void a_bad_frame_that_nobody_uses_harms_nobody(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, player_desc(sheet_with_a_bad_frame(), "good"));
    advance_by(on, 0.125);
    assert_int_equal(trp_scene_events(on->scene).count, 0);
    assert_shows(on, actor, 1);
}

static void playing_a_clip_asks_for_all_its_frames(void **state) {
    stage *on = *state;
    const trp_actor actor = add_without_waiting(on, player_desc(sheet_with_a_bad_frame(), "bad"));
    const char *const parts[] = {"hero.json", "astray", "(96, 0, 4, 4)", "32 x 16"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_fails(trp_scene_wait(on->scene, 60), TRP_ERROR_FRAME_BOUNDS, parts[i]);
    }
    assert_fails_on_arrival(on, actor);
    assert_ok(trp_actor_play(on->scene, actor, "good"));
    assert_ok(trp_scene_wait(on->scene, 0));
    assert_shows(on, actor, 0);
}

static void a_failure_is_reported_once_for_the_first_actor_that_asked(void **state) {
    stage *on = *state;
    trp_actor_desc desc = corner_desc((trp_source){.url = scratch_path("absent.png")}, 0, 0);
    desc.user_data = 7;
    const trp_actor first = add_without_waiting(on, desc);
    desc.user_data = 8;
    add_without_waiting(on, desc);
    assert_fails(trp_scene_wait(on->scene, 60), TRP_ERROR_NOT_FOUND, "absent.png");
    advance_by(on, 0);
    const trp_events events = trp_scene_events(on->scene);
    assert_int_equal(events.count, 1);
    assert_int_equal(events.items[0].result, TRP_ERROR_NOT_FOUND);
    assert_int_equal(events.items[0].actor.id, first.id);
    assert_int_equal(events.items[0].user_data, 7);
}

static void a_described_sheet_can_be_edited_into_a_variant(void **state) {
    stage *on = *state;
    trp_sheet_desc desc = *trp_sheet_describe(hero_sheet());
    const trp_clip_desc clips[] = {desc.clips[1], {.name = "own", .frames = reel_frames + 30, .step_count = 2}};
    desc.clips = clips;
    desc.clip_count = 2;
    const trp_actor actor = add_actor(on, player_desc(kept_sheet(&desc), NULL));
    advance_by(on, 0.5);
    assert_shows(on, actor, 10);
    assert_ok(trp_actor_play(on->scene, actor, "own"));
    assert_shows(on, actor, 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(grid_cells_are_numbered_left_to_right_and_then_down),
        ON_ONE(a_grid_skips_its_margin_and_spacing_and_names_its_first_cells),
        ON_ONE(a_frame_may_be_given_with_no_sheet),
        ON_ONE(with_no_frames_and_no_grid_each_image_is_a_frame),
        ON_ONE(pixels_embedded_in_a_sheet_are_copied_and_cached_under_its_url),
        ON_ONE(actors_keep_their_sheet_alive),
        ON_NULL(a_sheet_holds_no_image_and_is_shared_by_scenes_and_renderers),
        ON_NULL(a_bad_source_fails_at_once_and_changes_nothing),
        ON_NULL(what_depends_on_the_image_fails_when_it_arrives),
        ON_ONE(a_frame_outside_a_loaded_image_leaves_the_picture_until_a_valid_one),
        ON_ONE(a_bad_frame_that_nobody_uses_harms_nobody),
        ON_NULL(playing_a_clip_asks_for_all_its_frames),
        ON_NULL(a_failure_is_reported_once_for_the_first_actor_that_asked),
        ON_ONE(a_described_sheet_can_be_edited_into_a_variant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
