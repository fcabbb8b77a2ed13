// Worlds on the loader threads, behind a reader that blocks. cmocka asserts only on the main thread.
#include "support/hero_scenes.h"
#include "support/rig.h"
#include <math.h>
#include <sched.h>
#include <string.h>

enum { ROUNDS = 60 };

/// Holds up each read of a map until it is open.
static struct {
    atomic_bool is_open;
    atomic_size_t maps, tilesets; ///< Reads begun.
} gate;

static trp_result read_behind_gate(void *context, const char *url, trp_sink *sink) {
    (void)context;
    (void)sink;
    gate.tilesets += strstr(url, "tiles.tsx") != NULL;
    if (strstr(url, "map.tmx") != NULL) {
        gate.maps++;
        while (!gate.is_open) {
            sched_yield();
        }
    }
    return TRP_ERROR_NOT_FOUND;
}

static rig *start(void **state) {
    write_hero_scenes(state);
    gate.is_open = false;
    gate.maps = gate.tilesets = 0;
    rig *on = *state;
    on->desc.loading = TRP_LOADING_THREADS;
    on->desc.io.reader = (trp_reader){read_behind_gate};
    return rig_start(on);
}

static trp_world *begin_held_map(const rig *on) {
    trp_world *world = NULL;
    assert_ok(trp_world_begin_load(on->renderer, scratch_path("map.tmx"), NULL, &world));
    while (gate.maps == 0) {
        sched_yield();
    }
    return world;
}

static void frames_and_images_go_on_while_a_file_is_read_once(void **state) {
    rig *on = start(state);
    trp_world *world = begin_held_map(on);
    const trp_result image = trp_image_wait(on->renderer, rig_acquire(on, scratch_path("hero.png")), INFINITY);
    const trp_result drawn = trp_scene_draw(trp_world_scene(world));
    const trp_result waited = trp_world_wait(world, 0.001);
    const trp_world_progress progress = trp_world_poll(world);
    gate.is_open = true;
    assert_ok(image);
    assert_ok(drawn);
    assert_int_equal(waited, TRP_ERROR_TIMEOUT);
    assert_true(progress.status == TRP_STATUS_PENDING && !progress.is_built);
    assert_ok(trp_world_wait(world, INFINITY));
    assert_int_equal(gate.maps, 1);
}

static void destroying_a_world_does_not_wait_for_its_load_and_stops_it(void **state) {
    rig *on = start(state);
    trp_world_destroy(begin_held_map(on));
    gate.is_open = true;
    rig_stop(on);
    assert_int_equal(gate.tilesets, 0);
}

static void follow(const rig *on, trp_world *world, size_t polls) {
    trp_world_progress progress = trp_world_poll(world);
    for (size_t i = 0; i < polls && progress.status == TRP_STATUS_PENDING; i++) {
        const float before = progress.fraction;
        assert_ok(trp_renderer_update(on->renderer));
        sched_yield();
        progress = trp_world_poll(world);
        assert_ok(progress.result);
        assert_true(progress.fraction >= before);
    }
}

static void worlds_and_their_renderer_can_end_at_any_point_of_their_loads(void **state) {
    rig *on = start(state);
    gate.is_open = true;
    for (size_t round = 0; round < ROUNDS; round++) {
        trp_world *worlds[4];
        for (size_t i = 0; i < COUNT_OF(worlds); i++) {
            const trp_world_options options = {.fresh_images = i == round % 8};
            const char *url = scratch_path(i % 2 == 0 ? "map.tmx" : "game.json");
            assert_ok(trp_world_begin_load(on->renderer, url, &options, &worlds[i]));
        }
        follow(on, worlds[0], round % 3 == 0 ? SIZE_MAX : round);
        trp_world_destroy(worlds[1]);
        trp_scene_destroy(trp_world_scene(worlds[2]));
        rig_stop(on);
        rig_start(on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(frames_and_images_go_on_while_a_file_is_read_once),
        RIG_NULL(destroying_a_world_does_not_wait_for_its_load_and_stops_it),
        RIG_NULL(worlds_and_their_renderer_can_end_at_any_point_of_their_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
