// After a lost device: the same handles, and the same pixels.
#include "support/troop.h"

static void a_lost_device_is_reopened_with_the_same_handles_and_pixels(void **state) {
    rig *on = *state;
    on->device.borrowed = NULL;
    trp_actor actors[100];
    add_troop(rig_start(on), COUNT_OF(actors), false, actors);
    trp_image image;
    assert_ok(trp_image_acquire(on->renderer, &(trp_image_desc){"mem:/dot", .pixels = {&RED.r, 1, 1}}, &image));
    assert_ok(trp_actor_set_depth(on->scene, rig_show(on, (trp_source){.image = image}, 5, 5), 2));
    assert_ok(trp_scene_wait(on->scene, 0));
    assert_ok(trp_image_update(on->renderer, image, (trp_point){0}, &(trp_pixels){&BLUE.r, 1, 1}));
    assert_ok(trp_scene_advance(on->scene, 0.4));
    trp_picture before = rig_keep_picture(on);
    const trp_cache_stats stats = rig_stats(on);
    // The pixels must not depend on files that have changed since.
    archive_missing(&on->art, 0);

    on->device.lost = true;
    assert_ok(trp_scene_draw(on->scene));
    assert_int_equal(on->device.opens, 2);
    assert_int_equal(picture_difference(rig_capture(on), &before), 0);
    assert_ok(trp_renderer_recover(on->renderer));
    assert_int_equal(on->device.opens, 3);
    assert_int_equal(picture_difference(rig_capture(on), &before), 0);
    assert_pixel(&before, 5, 5, BLUE);
    trp_picture_destroy(&before);

    assert_true(rig_stats(on).leases == stats.leases && rig_stats(on).views == stats.views);
    assert_int_equal(rig_stats(on).gpu_bytes, on->device.bytes);
    assert_ok(trp_actor_destroy(on->scene, actors[0]));
    assert_ok(trp_image_release(on->renderer, image));
    assert_empties(on);
}

static void a_scene_that_was_not_shown_and_an_image_in_mid_upload_recover_too(void **state) {
    rig *on = *state;
    on->desc.cache.upload_budget = (size_t)64 * 20 * 4;
    rig_show(rig_start_holding(on), (trp_source){.url = archive_pattern(&on->art, 0, (trp_size){8, 8})}, 0, 0);
    rig_settle(on);
    rig_show(on, (trp_source){.url = archive_pattern(&on->art, 1, (trp_size){64, 64})}, 10, 0);
    assert_ok(trp_scene_draw(on->scene));
    rig_run_job(on, 0);
    assert_ok(trp_scene_draw(on->scene));
    assert_int_equal(rig_stats(on).pending_loads, 1);

    trp_scene *other = NULL;
    assert_ok(trp_scene_create(on->renderer, NULL, &other));
    on->device.lost = true;
    assert_ok(trp_scene_draw(other));
    rig_settle(on);
    assert_art(rig_capture(on), &on->art.files[0], 0, 0);
    assert_art(&on->picture, &on->art.files[1], 10, 0);
}

static void while_the_device_stays_away_draws_fail_and_all_else_goes_on(void **state) {
    rig *on = rig_start(*state);
    const trp_image image = rig_acquire(on, archive_solid(&on->art, 0, (trp_size){1, 1}, RED));
    rig_show(on, (trp_source){.image = image}, 0, 0);
    const trp_actor leaver = rig_show(on, (trp_source){.url = archive_pattern(&on->art, 1, (trp_size){300, 4})}, 0, 9);
    assert_ok(trp_scene_draw(on->scene));

    on->device.lost = on->device.unplugged = true;
    assert_fails(trp_scene_draw(on->scene), TRP_ERROR_DEVICE_LOST, "unplugged");
    assert_fails(trp_renderer_recover(on->renderer), TRP_ERROR_DEVICE_LOST, "unplugged");
    assert_ok(trp_actor_destroy(on->scene, leaver));
    assert_ok(trp_image_update(on->renderer, image, (trp_point){0}, &(trp_pixels){&BLUE.r, 1, 1}));
    rig_show(on, (trp_source){.url = archive_pattern(&on->art, 2, (trp_size){8, 8})}, 20, 20);
    assert_fails(trp_scene_capture(on->scene, (trp_size){0}, &on->picture), TRP_ERROR_DEVICE_LOST, "unplugged");
    assert_int_equal(trp_renderer_device(on->renderer)->backend, on->desc.backend);

    on->device.unplugged = false;
    assert_pixel(rig_capture(on), 0, 0, BLUE);
    assert_pixel(&on->picture, 0, 9, CLEAR);
    assert_art(&on->picture, &on->art.files[2], 20, 20);
}

static void a_renderer_can_be_destroyed_with_no_device(void **state) {
    rig *on = rig_start(*state);
    add_troop(on, 10, true, NULL);
    assert_ok(trp_scene_draw(on->scene));
    on->device.lost = on->device.unplugged = true;
    assert_fails(trp_scene_draw(on->scene), TRP_ERROR_DEVICE_LOST, "");
    rig_stop(on);
}

static void each_device_call_of_a_recovery_can_fail_and_the_next_draw_finishes_it(void **state) {
    rig *on = rig_start(*state);
    add_troop(on, 50, false, NULL);
    trp_picture before = rig_keep_picture(on);
    const trp_result failures[] = {TRP_ERROR_OUT_OF_MEMORY, TRP_ERROR_DEVICE_LOST};
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        on->device.failure = failures[i];
        for (size_t n = 1, reached = true; reached; n++) {
            on->device.lost = true;
            on->device.fail_at = on->device.calls + n;
            const trp_result result = trp_scene_draw(on->scene);
            reached = on->device.calls >= on->device.fail_at;
            assert_true(result == TRP_OK || (reached && (result == failures[i] || result == TRP_ERROR_DEVICE_LOST)));
            on->device.fail_at = 0;
            assert_int_equal(picture_difference(rig_capture(on), &before), 0);
        }
    }
    trp_picture_destroy(&before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(a_lost_device_is_reopened_with_the_same_handles_and_pixels),
        RIG_EACH(a_scene_that_was_not_shown_and_an_image_in_mid_upload_recover_too),
        RIG_EACH(while_the_device_stays_away_draws_fail_and_all_else_goes_on),
        RIG_NULL(a_renderer_can_be_destroyed_with_no_device),
        RIG_EACH(each_device_call_of_a_recovery_can_fail_and_the_next_draw_finishes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
