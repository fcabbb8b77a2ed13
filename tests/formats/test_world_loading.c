// Loading a world off the frame, with jobs that run only when the test says so.
#include "support/hero_scenes.h"
#include "support/maps.h"
#include "support/rig.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char warning_game[] = "{'layouts': [{'layers': [{'config': {'wrapX': true}, 'instances': ["
                                   "{'id': 'word', 'config': {'text': 'hi', 'blend': 'add'}}]}]}]}";

static rig *start(void **state) {
    write_hero_scenes(state);
    return rig_start_holding(*state);
}

static trp_world *begin(const rig *on, const char *name, trp_world_options options) {
    trp_world *world = NULL;
    assert_ok(trp_world_begin_load(on->renderer, scratch_path(name), &options, &world));
    return world;
}

static trp_world_progress settle(rig *on, trp_world *world) {
    rig_settle(on);
    (void)trp_world_poll(world);
    rig_settle(on);
    return trp_world_poll(world);
}

static void collect(void *context, trp_severity severity, const char *message) {
    const char **problems = context;
    *problems = text_of("%s%s: %s\n", *problems, severity == TRP_SEVERITY_ERROR ? "error" : "warning", message);
}

static size_t actors_of(const rig *on, const trp_world *world) {
    assert_ok(trp_scene_draw(trp_world_scene(world)));
    return trp_renderer_frame_stats(on->renderer).actors;
}

static void a_world_is_empty_until_a_poll_finds_it_read(void **state) {
    rig *on = start(state);
    trp_world *world = begin(on, "game.json", (trp_world_options){0});
    assert_int_equal(trp_world_poll(world).status, TRP_STATUS_PENDING);
    assert_fails(trp_world_wait(world, 0), TRP_ERROR_TIMEOUT, "game.json: was still being read");
    assert_int_equal(on->art.reads, 0);
    rig_settle(on);
    assert_null(trp_world_describe(world)->format);
    assert_null(trp_world_find(world, "bob"));
    assert_int_equal(actors_of(on, world), 0);

    const trp_scene *scene = trp_world_scene(world);
    assert_true(trp_world_poll(world).is_built);
    assert_ptr_equal(trp_world_scene(world), scene);
    assert_true(trp_actor_exists(scene, trp_node_actor(trp_world_find(world, "bob"))));
    assert_ok(trp_world_show_layout(world, "title"));
    assert_int_equal(actors_of(on, world), 1);
}

static void progress_covers_the_files_and_then_the_images(void **state) {
    rig *on = start(state);
    trp_world *world = begin(on, "map.tmx", (trp_world_options){0});
    const trp_world_progress unread = trp_world_poll(world);
    assert_true(!unread.is_built && unread.files == 0 && unread.fraction == 0);

    rig_run_job(on, 0);
    const trp_world_progress built = trp_world_poll(world);
    assert_true(built.is_built && built.status == TRP_STATUS_PENDING);
    assert_int_equal(built.files, 2);
    assert_int_equal(built.bytes,
                     read_bytes(scratch_path("map.tmx")).size + read_bytes(scratch_path("tiles.tsx")).size);
    assert_true(built.images.total == 1 && built.images.ready == 0);
    assert_true(built.fraction >= 0.5F && built.fraction < 1);
    assert_fails(trp_world_wait(world, 0), TRP_ERROR_TIMEOUT, "hero.png");

    const trp_world_progress ready = settle(on, world);
    assert_true(ready.status == TRP_STATUS_READY && ready.images.ready == 1 && ready.fraction == 1);
    assert_ok(trp_world_wait(world, 0));
}

static void assert_as_blocking(rig *on, const char *name, const char *layout, trp_result result, const char *text) {
    const char *expected = "";
    trp_world *world = NULL;
    const trp_world_options blocking = {{collect, &expected}, .layout = layout};
    assert_int_equal(trp_world_load(on->renderer, scratch_path(name), &blocking, &world), result);
    const char *message = text_of("%s", result != TRP_OK ? trp_error_message() : "");
    assert_contains(expected, text);

    const char *problems = "";
    world = begin(on, name, (trp_world_options){{collect, &problems}, .layout = layout});
    rig_settle(on);
    assert_string_equal(problems, "");
    assert_fails(settle(on, world).result, result, message);
    trp_error_set(TRP_OK, "something else");
    assert_fails(trp_world_wait(world, INFINITY), result, message);
    assert_int_equal(trp_world_poll(world).status, result == TRP_OK ? TRP_STATUS_READY : TRP_STATUS_FAILED);
    assert_string_equal(problems, expected);
}

static void problems_are_those_of_a_blocking_load_and_come_once_from_the_poll(void **state) {
    rig *on = start(state);
    write_quoted("warning.json", warning_game);
    write_text("wrong.tmx", hero_map("1,0,99,0,0,x"));
    assert_as_blocking(on, "warning.json", NULL, TRP_OK, "warning: ");
    assert_as_blocking(on, "wrong.tmx", NULL, TRP_ERROR_FORMAT, "error: ");
    assert_as_blocking(on, "absent.tmx", NULL, TRP_ERROR_NOT_FOUND, "absent.tmx");
    assert_as_blocking(on, "hero.json", NULL, TRP_ERROR_FORMAT, "is not a GameKumo project");
    assert_as_blocking(on, "game.json", "night", TRP_ERROR_NOT_FOUND, "no layout \"night\"");
}

static void a_world_that_its_scene_refuses_leaves_nothing_there(void **state) {
    ((rig *)*state)->desc.limits.actors = 2;
    rig *on = start(state);
    const char *problems = "";
    trp_world *world = begin(on, "game.json", (trp_world_options){.problems = {collect, &problems}});
    const trp_actor_desc own = trp_actor_desc_default();
    assert_ok(trp_actor_create(trp_world_scene(world), &own, NULL));
    assert_fails(settle(on, world).result, TRP_ERROR_LIMIT, "limit actors of 2");
    assert_contains(problems, "limit actors of 2");
    assert_int_equal(actors_of(on, world), 1);
    assert_null(trp_world_describe(world)->root);
    assert_int_equal(rig_stats(on).images, 0);
}

static void a_damaged_image_fails_a_world_that_is_built(void **state) {
    rig *on = start(state);
    write_bytes("hero.png", read_bytes(scratch_path("hero.png")).data, 45);
    trp_world *world = begin(on, "map.tmx", (trp_world_options){0});
    const trp_world_progress progress = settle(on, world);
    assert_fails(progress.result, TRP_ERROR_FORMAT, "hero.png");
    assert_true(progress.status == TRP_STATUS_FAILED && progress.is_built && progress.fraction < 1);
    assert_int_equal(progress.images.failed, 1);
}

static void the_inputs_are_copied(void **state) {
    rig *on = start(state);
    char *url = strdup(scratch_path("elsewhere.json"));
    char *layout = strdup("title");
    char *content = strdup(read_bytes(scratch_path("game.json")).data);
    trp_world *world = NULL;
    const trp_world_options options = {.content = {content, strlen(content)}, .layout = layout};
    assert_ok(trp_world_begin_load(on->renderer, url, &options, &world));
    free(url);
    free(layout);
    free(content);
    assert_int_equal(settle(on, world).status, TRP_STATUS_READY);
    assert_string_equal(trp_world_describe(world)->layout->name, "title");
}

static void a_load_that_is_dropped_reads_and_reports_nothing_more(void **state) {
    rig *on = start(state);
    write_quoted("warning.json", warning_game);
    const char *problems = "";
    const trp_world_options options = {.problems = {collect, &problems}};
    const size_t blocks = on->memory.blocks;
    trp_world_destroy(begin(on, "warning.json", options));
    trp_scene_destroy(trp_world_scene(begin(on, "warning.json", options)));
    rig_settle(on);
    assert_int_equal(on->art.reads, 0);

    trp_world *read = begin(on, "warning.json", options);
    rig_settle(on);
    trp_world_destroy(read);
    assert_int_equal(on->memory.blocks, blocks);
    (void)begin(on, "warning.json", options);
    rig_stop(on);
    assert_string_equal(problems, "");
}

static void inline_loading_reads_in_the_first_poll(void **state) {
    write_hero_scenes(state);
    rig *on = rig_start(*state);
    trp_world *world = begin(on, "map.tmx", (trp_world_options){0});
    assert_int_equal(on->art.reads, 0);
    assert_true(trp_world_poll(world).is_built);
    assert_ok(trp_renderer_update(on->renderer));
    assert_int_equal(trp_world_poll(world).status, TRP_STATUS_READY);
    assert_ok(trp_world_wait(begin(on, "game.json", (trp_world_options){0}), 0));
    (void)begin(on, "game.json", (trp_world_options){0});
}

static void another_kind_of_file_may_give_an_empty_world(void **state) {
    rig *on = start(state);
    const trp_world_options options = {.allow_other_files = true};
    trp_world *world = begin(on, "hero.json", options);
    assert_int_equal(settle(on, world).status, TRP_STATUS_READY);
    assert_null(trp_world_describe(world)->format);
    assert_ok(trp_world_load(on->renderer, scratch_path("hero.png"), &options, &world));
    assert_null(trp_world_describe(world)->format);
    assert_fails(trp_world_load(on->renderer, write_text("cut.tmx", "<map>"), &options, &world), TRP_ERROR_FORMAT,
                 "cut.tmx");
}

static void assert_corner(const trp_world *world, trp_rgba color) {
    trp_picture picture = {0};
    assert_ok(trp_scene_capture(trp_world_scene(world), trp_world_describe(world)->size, &picture));
    assert_memory_equal(picture.rgba, &color, sizeof color);
    trp_picture_destroy(&picture);
}

static void fresh_images_are_read_anew_and_their_users_keep_the_old(void **state) {
    ((rig *)*state)->desc.cache.keep_warm_bytes = 1 << 20;
    rig *on = start(state);
    trp_world *old = begin(on, "map.tmx", (trp_world_options){0});
    assert_ok(settle(on, old).result);
    trp_rgba pixels[12 * 4];
    memset(pixels, 255, sizeof pixels);
    write_png("hero.png", 12, 4, pixels);
    trp_world *fresh = begin(on, "map.tmx", (trp_world_options){.fresh_images = true});
    assert_ok(settle(on, fresh).result);
    assert_corner(old, HERO_RED);
    assert_corner(fresh, pixels[0]);
    trp_world_destroy(old);
    trp_world_destroy(fresh);
    assert_int_equal(rig_stats(on).warm_images, 1);

    write_hero_scenes(state);
    fresh = begin(on, "map.tmx", (trp_world_options){.fresh_images = true});
    assert_ok(settle(on, fresh).result);
    assert_corner(fresh, HERO_RED);
    assert_int_equal(rig_stats(on).images, 1);
}

static void load_short_of_memory(rig *on, const char *name, bool keep_failing) {
    bool has_refused = true;
    for (size_t refused = 1; has_refused; refused++) {
        rig_start(on);
        const char *problems = "";
        const trp_world_options options = {{collect, &problems}, read_bytes(scratch_path(name))};
        on->memory.keep_failing = keep_failing;
        on->memory.fail_at = on->memory.requests + refused;
        trp_world *world = NULL;
        trp_result result = trp_world_begin_load(on->renderer, scratch_path(name), &options, &world);
        result = result == TRP_OK ? trp_world_wait(world, INFINITY) : result;
        has_refused = meter_has_refused(&on->memory);
        on->memory.fail_at = 0;
        assert_true(result == TRP_OK || (has_refused && result == TRP_ERROR_OUT_OF_MEMORY));
        if (world != NULL && !trp_world_poll(world).is_built) {
            assert_int_equal(actors_of(on, world), 0);
            assert_contains(problems, "error: ");
        }
        rig_stop(on);
    }
}

static void running_out_of_memory_anywhere_is_clean(void **state) {
    write_hero_scenes(state);
    write_quoted("warning.json", warning_game);
    const char *const names[] = {"game.json", "map.tmx", "warning.json"};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        load_short_of_memory(*state, names[i / 2], i % 2 != 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(a_world_is_empty_until_a_poll_finds_it_read),
        RIG_NULL(progress_covers_the_files_and_then_the_images),
        RIG_NULL(problems_are_those_of_a_blocking_load_and_come_once_from_the_poll),
        RIG_NULL(a_world_that_its_scene_refuses_leaves_nothing_there),
        RIG_NULL(a_damaged_image_fails_a_world_that_is_built),
        RIG_NULL(the_inputs_are_copied),
        RIG_NULL(a_load_that_is_dropped_reads_and_reports_nothing_more),
        RIG_NULL(inline_loading_reads_in_the_first_poll),
        RIG_NULL(another_kind_of_file_may_give_an_empty_world),
        RIG_ONE(fresh_images_are_read_anew_and_their_users_keep_the_old),
        RIG_NULL(running_out_of_memory_anywhere_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
