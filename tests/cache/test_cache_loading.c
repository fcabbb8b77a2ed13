// Loads end late, out of order or badly, and the picture stays right.
#include "support/rig.h"
#include <math.h>

static const trp_size small = {16, 16};

static trp_source solid(rig *on, size_t number, trp_rgba color) {
    return (trp_source){.url = archive_solid(&on->art, number, small, color)};
}

static void change_source(rig *on, trp_actor actor, trp_source source) {
    assert_ok(trp_actor_set_source(on->scene, actor, &source));
    assert_ok(trp_scene_draw(on->scene));
}

static void an_actor_shows_what_it_had_until_the_new_source_is_ready(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_actor actor = rig_show(on, solid(on, 0, RED), 0, 0);
    assert_pixel(rig_capture(on), 0, 0, CLEAR);
    assert_false(rig_frame(on, actor).shown);
    assert_int_equal(on->art.reads, 0);
    rig_settle(on);
    change_source(on, actor, solid(on, 1, BLUE));
    assert_pixel(rig_capture(on), 0, 0, RED);
    assert_int_equal(rig_frame(on, actor).status, TRP_STATUS_PENDING);
    assert_string_equal(rig_frame(on, actor).url, "art:/0");
    rig_run_job(on, 0);
    assert_pixel(rig_capture(on), 0, 0, BLUE);
    assert_int_equal(rig_stats(on).images, 1);
}

static void a_failed_source_keeps_the_picture_is_reported_once_and_fails_the_wait(void **state) {
    rig *on = rig_start(*state);
    const trp_actor actors[] = {rig_show(on, solid(on, 0, RED), 0, 0), rig_show(on, solid(on, 0, RED), 20, 0)};
    assert_ok(trp_actor_set_user_data(on->scene, actors[0], 77));
    assert_ok(trp_scene_wait(on->scene, 0));
    on->art.failing_read = 2;
    assert_ok(trp_actor_set_source(on->scene, actors[0], (trp_source[]){solid(on, 1, GREEN)}));
    change_source(on, actors[1], solid(on, 1, GREEN));
    assert_fails(trp_scene_wait(on->scene, 0), TRP_ERROR_IO, "art:/1: the archive is scratched");
    assert_pixel(rig_capture(on), 0, 0, RED);
    assert_int_equal(rig_frame(on, actors[0]).status, TRP_STATUS_FAILED);

    const trp_events events = rig_events(on);
    assert_int_equal(events.count, 1);
    assert_true(events.items[0].kind == TRP_EVENT_SOURCE_FAILED && events.items[0].result == TRP_ERROR_IO);
    assert_true(events.items[0].actor.id == actors[0].id && events.items[0].user_data == 77);
    assert_contains(events.items[0].text, "art:/1: the archive is scratched");
    assert_pixel(rig_capture(on), 20, 0, RED);
    assert_int_equal(rig_events(on).count, 0);
    assert_int_equal(on->art.reads, 2);

    change_source(on, actors[0], solid(on, 2, BLUE));
    assert_fails(trp_scene_wait(on->scene, 0), TRP_ERROR_IO, "art:/1");
    assert_ok(trp_actor_destroy(on->scene, actors[1]));
    assert_ok(trp_scene_wait(on->scene, 0));
    assert_pixel(rig_capture(on), 0, 0, BLUE);
}

static void a_valid_source_recovers_an_actor_whose_first_failed(void **state) {
    rig *on = rig_start(*state);
    const trp_actor actor = rig_show(on, (trp_source){.url = archive_missing(&on->art, 0)}, 0, 0);
    assert_fails(trp_scene_wait(on->scene, 0), TRP_ERROR_NOT_FOUND, "art:/0");
    assert_pixel(rig_capture(on), 0, 0, CLEAR);
    change_source(on, actor, solid(on, 1, BLUE));
    assert_ok(trp_scene_wait(on->scene, 0));
    assert_pixel(rig_capture(on), 0, 0, BLUE);
    assert_int_equal(rig_stats(on).images, 1);
}

static void acquiring_or_reloading_a_failed_image_tries_it_again(void **state) {
    rig *on = rig_start(*state);
    const trp_image first = rig_acquire(on, archive_missing(&on->art, 0));
    const trp_image second = rig_acquire(on, archive_missing(&on->art, 1));
    rig_show(on, (trp_source){.image = first}, 0, 0);
    rig_show(on, (trp_source){.image = second}, 20, 0);
    assert_fails(trp_image_wait(on->renderer, second, 0), TRP_ERROR_NOT_FOUND, "art:/1");
    solid(on, 0, RED);
    solid(on, 1, BLUE);
    assert_fails(trp_image_wait(on->renderer, first, 0), TRP_ERROR_NOT_FOUND, "art:/0");
    rig_acquire(on, "art:/0");
    assert_ok(trp_image_reload(on->renderer, second));
    assert_ok(trp_scene_wait(on->scene, 0));
    assert_ok(trp_image_wait(on->renderer, first, 0));
    assert_pixel(rig_capture(on), 0, 0, RED);
    assert_pixel(&on->picture, 20, 0, BLUE);
}

static void two_early_requests_are_one_decode_and_two_leases(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_image first = rig_acquire(on, solid(on, 0, RED).url);
    const trp_image second = rig_acquire(on, "art:/0");
    rig_settle(on);
    assert_ok(trp_image_release(on->renderer, first));
    rig_show(on, (trp_source){.image = second}, 0, 0);
    assert_pixel(rig_capture(on), 0, 0, RED);
    assert_int_equal(on->art.decodes, 1);
}

static void the_newest_request_wins_whichever_load_ends_first(void **state) {
    rig *on = rig_start_holding(*state);
    for (size_t first_to_end = 0; first_to_end < 2; first_to_end++) {
        // The preload keeps the older load going.
        const trp_image older = rig_acquire(on, solid(on, 0, RED).url);
        change_source(on, rig_show(on, solid(on, 0, RED), 0, 0), solid(on, 1, BLUE));
        rig_run_job(on, first_to_end);
        assert_pixel(rig_capture(on), 0, 0, first_to_end == 0 ? CLEAR : BLUE);
        rig_run_job(on, 0);
        assert_pixel(rig_capture(on), 0, 0, BLUE);
        assert_ok(trp_image_release(on->renderer, older));
        assert_empties(on);
    }
}

static void going_back_to_the_shown_source_drops_the_pending_one(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_actor actor = rig_show(on, solid(on, 0, RED), 0, 0);
    rig_settle(on);
    change_source(on, actor, (trp_source){.url = archive_missing(&on->art, 1)});
    change_source(on, actor, solid(on, 0, RED));
    assert_ok(trp_scene_wait(on->scene, 0));
    rig_settle(on);
    assert_pixel(rig_capture(on), 0, 0, RED);
    assert_int_equal(rig_events(on).count, 0);
    assert_int_equal(rig_stats(on).images, 1);
}

static void a_load_that_ends_after_its_entry_was_released_is_dropped(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_image stale = rig_acquire(on, solid(on, 0, BLUE).url);
    assert_ok(trp_renderer_update(on->renderer));
    assert_ok(trp_image_release(on->renderer, stale));
    rig_show(on, solid(on, 0, BLUE), 0, 0);
    assert_ok(trp_renderer_update(on->renderer));
    rig_run_job(on, 1);
    solid(on, 0, RED);
    rig_run_job(on, 0);
    assert_pixel(rig_capture(on), 0, 0, BLUE);
    assert_int_equal(rig_stats(on).pending_loads, 0);
    assert_ok(trp_scene_wait(on->scene, 0));
    assert_empties(on);
}

static void a_finished_load_whose_entry_is_released_is_never_uploaded(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_image image = rig_acquire(on, solid(on, 0, RED).url);
    assert_ok(trp_renderer_update(on->renderer));
    rig_run_job(on, 0);
    assert_ok(trp_image_release(on->renderer, image));
    rig_settle(on);
    assert_int_equal(on->device.peak_bytes, 0);
}

static void waits_time_out_and_progress_counts_what_has_ended(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_image outsider = rig_acquire(on, solid(on, 0, RED).url);
    rig_show(on, solid(on, 1, GREEN), 0, 0);
    rig_show(on, solid(on, 1, GREEN), 0, 0);
    rig_show(on, (trp_source){.url = archive_missing(&on->art, 2)}, 0, 0);
    assert_fails(trp_image_wait(on->renderer, outsider, 0), TRP_ERROR_TIMEOUT, "art:/0");
    assert_fails(trp_scene_wait(on->scene, 0.01), TRP_ERROR_TIMEOUT, "");
    assert_fails(trp_scene_wait(on->scene, NAN), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_image_wait(on->renderer, outsider, -1), TRP_ERROR_ARGUMENT, "");
    for (size_t ended = 1; ended <= 2; ended++) {
        rig_run_job(on, 1);
        assert_ok(trp_renderer_update(on->renderer));
        const trp_progress progress = trp_scene_progress(on->scene);
        assert_true(progress.total == 2 && progress.ready == 1 && progress.failed == ended - 1);
    }
    assert_fails(trp_scene_wait(on->scene, INFINITY), TRP_ERROR_NOT_FOUND, "art:/2");
    assert_int_equal(trp_renderer_progress(on->renderer).total, 3);
}

static trp_scene *prepare_scene(rig *on, const char *left, const char *right) {
    trp_scene *scene = NULL;
    assert_ok(trp_scene_create(on->renderer, NULL, &scene));
    const trp_actor_desc descs[] = {corner_desc((trp_source){.url = left}, 0, 0),
                                    corner_desc((trp_source){.url = right}, 20, 0)};
    assert_ok(trp_actors_create(scene, descs, 0, COUNT_OF(descs), NULL));
    return scene;
}

static void a_scene_that_fails_to_prepare_leaves_the_shown_one_alone(void **state) {
    rig *on = rig_start(*state);
    rig_show(on, solid(on, 0, RED), 0, 0);
    assert_ok(trp_scene_draw(on->scene));
    const trp_cache_stats before = rig_stats(on);
    trp_scene *next = prepare_scene(on, solid(on, 1, BLUE).url, archive_missing(&on->art, 2));
    assert_fails(trp_scene_wait(next, INFINITY), TRP_ERROR_NOT_FOUND, "art:/2");
    assert_ok(trp_scene_wait(on->scene, 0));
    assert_int_equal(rig_events(on).count, 0);
    trp_scene_destroy(next);
    const trp_cache_stats after = rig_stats(on);
    assert_memory_equal(&after, &before, sizeof after);
    assert_pixel(rig_capture(on), 0, 0, RED);
}

static void images_that_both_scenes_use_stay_loaded_across_the_switch(void **state) {
    rig *on = rig_start_holding(*state);
    rig_show(on, solid(on, 0, RED), 0, 0);
    rig_show(on, solid(on, 1, GREEN), 20, 0);
    rig_settle(on);
    trp_scene *next = prepare_scene(on, solid(on, 2, BLUE).url, "art:/0");
    assert_pixel(rig_capture(on), 0, 0, RED);
    rig_run_job(on, 0);
    assert_ok(trp_scene_wait(next, 0));
    trp_scene_destroy(on->scene);
    on->scene = next;
    assert_pixel(rig_capture(on), 0, 0, BLUE);
    assert_pixel(&on->picture, 20, 0, RED);
    assert_int_equal(on->art.reads, 3);
    assert_int_equal(rig_stats(on).images, 2);
}

static void inline_loading_loads_all_in_order_at_the_next_update_and_not_before(void **state) {
    rig *on = *state;
    on->desc.cache.upload_budget = 1;
    on->art.failing_read = 3;
    rig_start(on);
    trp_image images[5];
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        images[i] = rig_acquire(on, solid(on, 9 - i, RED).url);
    }
    assert_ok(trp_scene_advance(on->scene, 1));
    assert_int_equal(on->art.reads, 0);
    assert_ok(trp_renderer_update(on->renderer));
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        assert_int_equal(rig_info(on, images[i]).status, i == 2 ? TRP_STATUS_FAILED : TRP_STATUS_READY);
    }
}

static void run_at_once(void *context, void (*run)(void *job), void *job) {
    (void)context;
    run(job);
}

static void a_host_may_run_a_job_at_once(void **state) {
    rig *on = *state;
    on->desc.loading = TRP_LOADING_THREADS;
    on->desc.jobs.submit = run_at_once;
    const trp_actor actor = rig_show(rig_start(on), solid(on, 0, RED), 0, 0);
    assert_ok(trp_scene_wait(on->scene, 0));
    assert_true(rig_frame(on, actor).shown);
}

static void each_of_two_scenes_hears_of_a_shared_failure_once(void **state) {
    rig *on = rig_start(*state);
    trp_scene *scenes[2] = {on->scene};
    assert_ok(trp_scene_create(on->renderer, NULL, &scenes[1]));
    size_t heard[2] = {0};
    for (size_t round = 0; round < 3; round++) {
        for (size_t i = 0; i < 2; i++) {
            // Each good image that arrives has its scene look at every actor again.
            trp_actor_desc desc = trp_actor_desc_default();
            desc.source = round == 0 ? (trp_source){.url = "art:/missing"} : solid(on, 2 * round + i, RED);
            assert_ok(trp_actor_create(scenes[i], &desc, NULL));
            assert_ok(trp_renderer_update(on->renderer));
            assert_ok(trp_scene_advance(scenes[i], 0));
            heard[i] += trp_scene_events(scenes[i]).count;
        }
    }
    assert_true(heard[0] == 1 && heard[1] == 1);
    trp_scene_destroy(scenes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(each_of_two_scenes_hears_of_a_shared_failure_once),
        RIG_ONE(an_actor_shows_what_it_had_until_the_new_source_is_ready),
        RIG_ONE(a_failed_source_keeps_the_picture_is_reported_once_and_fails_the_wait),
        RIG_ONE(a_valid_source_recovers_an_actor_whose_first_failed),
        RIG_ONE(acquiring_or_reloading_a_failed_image_tries_it_again),
        RIG_ONE(two_early_requests_are_one_decode_and_two_leases),
        RIG_ONE(the_newest_request_wins_whichever_load_ends_first),
        RIG_ONE(going_back_to_the_shown_source_drops_the_pending_one),
        RIG_ONE(a_load_that_ends_after_its_entry_was_released_is_dropped),
        RIG_NULL(a_finished_load_whose_entry_is_released_is_never_uploaded),
        RIG_NULL(waits_time_out_and_progress_counts_what_has_ended),
        RIG_ONE(a_scene_that_fails_to_prepare_leaves_the_shown_one_alone),
        RIG_ONE(images_that_both_scenes_use_stay_loaded_across_the_switch),
        RIG_NULL(inline_loading_loads_all_in_order_at_the_next_update_and_not_before),
        RIG_NULL(a_host_may_run_a_job_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
