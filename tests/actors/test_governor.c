// When TRP_OCCLUSION_AUTO runs the occlusion pass, given made-up costs.
#include "support/check.h"
#include "view/governor.h"

enum { SPRITES = 50000, FRAMES = 1000 };

// Frames on which the pass runs, if it takes `seconds` and saves that many sprites.
static int passes_run(trp_device_cost cost, size_t sprites, double seconds, double saved) {
    trp_governor governor = {0};
    int passes = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (trp_governor_wants(&governor, &cost, sprites)) {
            passes++;
            trp_governor_learn(&governor, &cost, seconds, saved);
        }
    }
    return passes;
}

static void on_and_off_are_obeyed_whatever_it_costs(void **state) {
    (void)state;
    assert_int_equal(passes_run((trp_device_cost){TRP_OCCLUSION_ON, false, 1e-9}, 1, 1, 0), FRAMES);
    assert_int_equal(passes_run((trp_device_cost){TRP_OCCLUSION_OFF, true, 1}, SPRITES, 0, SPRITES), 0);
}

static void a_software_device_starts_on_and_stays_on_while_it_pays(void **state) {
    (void)state;
    assert_int_equal(passes_run((trp_device_cost){.software = true}, SPRITES, 2e-3, 40000), FRAMES);
    assert_int_equal(passes_run((trp_device_cost){.software = true, .sprite_seconds = 1e-6}, SPRITES, 2e-3, 2100),
                     FRAMES);
}

static void a_pass_that_loses_is_only_tried_now_and_then(void **state) {
    (void)state;
    assert_in_range(passes_run((trp_device_cost){.software = true, .sprite_seconds = 1e-6}, SPRITES, 2e-3, 1900), 4, 8);
}

static void hardware_is_left_alone_unless_it_is_slow(void **state) {
    (void)state;
    assert_int_equal(passes_run((trp_device_cost){0}, SPRITES, 2e-3, 40000), 0);
    assert_int_equal(passes_run((trp_device_cost){.sprite_seconds = 50e-9}, SPRITES, 2e-3, 49000), 0);
    assert_int_equal(passes_run((trp_device_cost){.sprite_seconds = 1e-9}, 10000000, 2e-3, 9000000), 0);
    assert_int_equal(passes_run((trp_device_cost){.sprite_seconds = 400e-9}, SPRITES, 2e-3, 40000), FRAMES);
}

static void hardware_is_not_held_up_again_by_a_pass_that_is_slower_than_its_frame(void **state) {
    (void)state;
    assert_int_equal(passes_run((trp_device_cost){.sprite_seconds = 14e-9}, 10000000, 0.275, 9800000), 0);
    assert_int_equal(passes_run((trp_device_cost){.sprite_seconds = 25e-9}, 10000000, 0.275, 9800000), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_and_off_are_obeyed_whatever_it_costs),
        cmocka_unit_test(a_software_device_starts_on_and_stays_on_while_it_pays),
        cmocka_unit_test(a_pass_that_loses_is_only_tried_now_and_then),
        cmocka_unit_test(hardware_is_left_alone_unless_it_is_slow),
        cmocka_unit_test(hardware_is_not_held_up_again_by_a_pass_that_is_slower_than_its_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
