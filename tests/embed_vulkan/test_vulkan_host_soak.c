// Long runs in each kind of target. The engine fails them on a validation message, a submit, a wait or a leak.
#include "embed_vulkan/churn.h"
#include "embed_vulkan/watch.h"

static void run(engine *on, size_t frames) {
    const size_t draws = watched.draws;
    churn(on, frames, 200);
    // troupe does go through the table that is watched.
    assert_in_range(watched.draws - draws, 2 * frames - 1, 2 * frames);
    assert_in_range(on->driver_blocks, 1, 200);
    assert_in_range(on->memory.blocks, 1, 200);
    assert_true(trp_renderer_frame_stats(on->renderer).gpu_seconds >= 0);
}

static void a_thousand_frames_come_out_right(void **state) {
    run(*state, 1000);
}

static void any_number_of_frames_may_be_in_flight(void **state) {
    run(*state, 40);
}

static void a_profile_follows_the_hosts_frames_and_times_each_view(void **state) {
    engine *on = *state;
    stage shown = {TRP_BACKEND_VULKAN, on->renderer, on->scene};
    add_actor(&shown, block_desc(RED, (trp_rect){0, 0, 8, 8}));
    assert_ok(trp_profile_start(on->renderer, NULL));
    assert_ok(trp_renderer_show_statistics(on->renderer, true));
    for (int frame = 0; frame < 8; frame++) {
        engine_begin_frame(on);
        engine_draw_views(on, (trp_view[]){{on->scene}, {on->scene}}, 2);
        engine_draw_views(on, &(trp_view){on->scene}, 1);
        engine_end_frame(on);
    }
    // The statistics' plate covers so small a screen, but for its margin.
    const trp_picture *picture = engine_finish(on);
    assert_pixel(picture, 1, 1, RED);
    assert_int_equal(count_near(picture, (trp_rect){0, 4, 8, 4}, RED), 0);
    trp_profile_frame first;
    assert_int_equal(trp_profile_list_frames(on->renderer, &first, 1), 7);
    assert_true(first.passes == 2 && first.stats.draw_calls == 3);
    trp_zone zones[512];
    const size_t count = trp_profile_list_zones(on->renderer, zones, COUNT_OF(zones));
    double seconds = 0;
    size_t views = 0;
    for (const trp_zone *zone = zones; zone < zones + count; zone++) {
        seconds += zone->kind == TRP_ZONE_PASS && zone->frame == first.number ? zone->seconds : 0;
        views += zone->kind == TRP_ZONE_VIEW && zone->frame == first.number;
    }
    assert_int_equal(views, 3);
    assert_near(first.stats.gpu_seconds, seconds, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ENGINE(a_profile_follows_the_hosts_frames_and_times_each_view, .dynamic = false),
        ON_ENGINE(a_thousand_frames_come_out_right, .dynamic = false, .multisampled = true),
        ON_ENGINE(a_thousand_frames_come_out_right, .dynamic = false, .srgb = true),
        ON_ENGINE(a_thousand_frames_come_out_right, .dynamic = true, .depth = true),
        ON_ENGINE(any_number_of_frames_may_be_in_flight, .frames_in_flight = 1, .secondary = true,
                  .second_subpass = true),
        ON_ENGINE(any_number_of_frames_may_be_in_flight, .frames_in_flight = 5, .secondary = true, .dynamic = true,
                  .depth = true, .multisampled = true, .srgb = true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
