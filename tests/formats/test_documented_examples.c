// The examples of docs/formats.md, docs/scenes.md and docs/text.md that are not the game's, word for word.
#include "support/fonts.h"
#include "support/loading.h"
#include "support/stage.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void the_sheet_json_loads(void **state) {
    (void)state;
    const char *start = strstr(read_bytes(SOURCE_FOLDER "/docs/formats.md").data, "```json\n");
    assert_non_null(start);
    start += strlen("```json\n");
    write_bytes("knight.json", start, strcspn(start, "`"));
    static const trp_rgba pixels[86 * 35];
    write_png("knight.png", 86, 35, pixels);
    const loaded sheet = load_with("knight.json", (trp_load_options){.check_images = true});
    assert_clean(sheet);
    assert_string_equal(clips_of(sheet), "idle: 0 1");
    assert_string_equal(timing_of(sheet, 0), "1600000 60000");
    assert_string_equal(sheet.desc->clips[0].markers[0].name, "wink");
}

static void the_slice_is_found(void **state) {
    (void)state;
    trp_sheet *sheet =
        load_text("s.json", "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 8}, 'duration': 100}], "
                            "'meta': {'image': 'a.png', 'slices': [{'name': 'hand', 'keys': [{'frame': 0, "
                            "'bounds': {'x': 1, 'y': 2, 'w': 3, 'h': 4}}]}]}}")
            .sheet;
    const trp_frame_index frame_index = 0;
    trp_slice_key hand;
    trp_result result = trp_sheet_find_slice(sheet, "hand", frame_index, &hand);
    assert_ok(result);
    assert_memory_equal(&hand.bounds, &((trp_rect){1, 2, 3, 4}), sizeof(trp_rect));
}

static trp_world *wave_in_the_meadow(trp_renderer *renderer) {
    trp_world *world = NULL;
    if (trp_world_load(renderer, "samples/kumo/meadow.kumo", NULL, &world) != TRP_OK) {
        fprintf(stderr, "%s\n", trp_error_message());
        return NULL;
    }
    trp_scene *scene = trp_world_scene(world);
    trp_actor_play(scene, trp_node_actor(trp_world_find(world, "hero-1")), "wave");
    trp_scene_wait(scene, 10);
    trp_scene_draw(scene);
    return world;
}

static void the_hero_of_the_project_waves(void **state) {
    const stage *on = *state;
    assert_int_equal(chdir(SOURCE_FOLDER), 0);
    trp_world *world = wave_in_the_meadow(on->renderer);
    trp_playback_info hero;
    assert_ok(trp_actor_get_playback(trp_world_scene(world), trp_node_actor(trp_world_find(world, "hero-1")), &hero));
    assert_string_equal(hero.clip, "wave");
    assert_true(trp_renderer_frame_stats(on->renderer).drawn > 0);
    trp_world_destroy(world);
}

static trp_status draw_loading_screen(trp_world *world, trp_scene *screen, trp_actor bar) {
    const trp_world_progress progress = trp_world_poll(world);
    if (progress.status == TRP_STATUS_FAILED) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_actor_set_scale(screen, bar, (trp_vec2){progress.fraction, 1});
    trp_scene_draw(progress.status == TRP_STATUS_READY ? trp_world_scene(world) : screen);
    return progress.status;
}

static void the_loading_screen_gives_way_to_the_world(void **state) {
    const stage *on = *state;
    const trp_actor_desc blank = trp_actor_desc_default();
    trp_actor bar;
    trp_world *world = NULL;
    assert_ok(trp_actor_create(on->scene, &blank, &bar));
    assert_ok(trp_world_begin_load(on->renderer, SOURCE_FOLDER "/samples/kumo/meadow.kumo", NULL, &world));
    trp_status status = TRP_STATUS_PENDING;
    while (status == TRP_STATUS_PENDING) {
        status = draw_loading_screen(world, on->scene, bar);
    }
    assert_int_equal(status, TRP_STATUS_READY);
    assert_true(trp_renderer_frame_stats(on->renderer).drawn > 1);
    trp_world_destroy(world);
}

// The actors under a point.
static size_t hits_at(trp_scene *scene, float x, float y) {
    size_t count = 0;
    trp_hit hit;
    assert_ok(trp_scene_wait(scene, 60));
    assert_ok(trp_view_pick_all(&(trp_view){.scene = scene}, (trp_box){x, y, 1, 1}, &hit, 1, &count));
    return count;
}

static void the_score_grows(void **state) {
    trp_scene *scene = ((stage *)*state)->scene;
    trp_label_desc score = trp_label_desc_default();
    score.text = "Score 0";
    score.position = (trp_vec2){8, 8};
    score.scale = (trp_vec2){2, 2};
    score.depth = 1;

    trp_label label;
    trp_label_create(scene, &score, &label);

    score.text = "Score 120";
    trp_label_set(scene, label, &score);
    assert_int_equal(hits_at(scene, 8 + 8 * 12 + 4, 20), 1);
    assert_int_equal(hits_at(scene, 8 + 9 * 12 + 4, 20), 0);
}

static void the_font_has_a_fallback(void **state) {
    (void)state;
    const trp_bytes latin = read_bytes(BLOCKS("blocks.ttf"));
    const trp_bytes naskh = read_bytes(NOTO("NaskhArabic-Regular"));
    write_bytes("fonts/latin.ttf", latin.data, latin.size);
    write_bytes("fonts/arabic.ttf", naskh.data, naskh.size);
    assert_int_equal(chdir(scratch_path(".")), 0);
    trp_font *arabic = NULL;
    trp_font *font = NULL;
    if (trp_font_load("fonts/arabic.ttf", NULL, &arabic) == TRP_OK) {
        const trp_load_options options = {.font = {.size = 20, .fallbacks = &arabic, .fallback_count = 1}};
        trp_font_load("fonts/latin.ttf", &options, &font);
        trp_font_release(arabic); // The font keeps it alive, as a label does the font.
    }
    assert_true(trp_font_describe(font).size == 20 && trp_font_covers(font, "A \u0645"));
    trp_font_release(font);
}

static void the_panel_has_its_size(void **state) {
    trp_scene *scene = ((stage *)*state)->scene;
    trp_sheet *skin =
        load_text("skin.json",
                  "{'texture': 'a.png', 'frames': [{'name': 'window', "
                  "'rect': {'x': 0, 'y': 0, 'w': 12, 'h': 12}, 'center': {'x': 4, 'y': 4, 'w': 4, 'h': 4}}]}")
            .sheet;
    trp_panel_desc box = trp_panel_desc_default();
    box.sheet = skin;
    box.name = "window";
    box.size = (trp_vec2){240, 96};
    trp_panel_create(scene, &box, NULL);
    assert_int_equal(hits_at(scene, 100, 94), 1);
    assert_int_equal(hits_at(scene, 100, 97), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sheet_json_loads),
        cmocka_unit_test(the_slice_is_found),
        ON_NULL(the_hero_of_the_project_waves),
        ON_NULL(the_loading_screen_gives_way_to_the_world),
        ON_NULL(the_score_grows),
        ON_NULL(the_font_has_a_fallback),
        ON_NULL(the_panel_has_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
