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

int main(void) {
    const struct CMUnitTest tests[] = {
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
