// What `troupe bench` concludes from its rounds, on numbers that are given.
#include "bench/profile.h"
#include "conformance/dice.h"
#include "support/check.h"

static per_round rounds_of(const double *values, uint32_t count) {
    per_round figure = {0};
    while (figure.count < count) {
        add_round(&figure, values[figure.count]);
    }
    return figure;
}

#define ROUNDS(...) rounds_of((double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

static void assert_interval(interval found, double value, double low, double high) {
    assert_true(found.value == value && found.low == low && found.high == high);
}

static void the_interval_of_a_median_leaves_out_more_rounds_as_there_are_more(void **state) {
    (void)state;
    per_round figure = ROUNDS(7);
    assert_true(median_of(&figure).value == 7 && !has_bounds(median_of(&figure)));
    figure = ROUNDS(9, 7);
    assert_interval(median_of(&figure), 7, 7, 9);
    figure = ROUNDS(5, 1, 4, 2, 300);
    assert_interval(median_of(&figure), 4, 1, 300);
    figure = ROUNDS(9, 8, 7, 6, 5, 4, 3, 2, 300);
    assert_interval(median_of(&figure), 6, 3, 9);
}

// Where nothing has changed, each way to deal the ranks between the two runs is as likely as any other.
static void over_all_orders_the_rank_test_cries_wolf_at_most_one_time_in_twenty(void **state) {
    (void)state;
    for (uint32_t count = 2; count <= 8; count++) {
        for (uint32_t others = 2; others <= 8; others++) {
            size_t orders = 0;
            size_t slower = 0;
            for (uint32_t dealt = 0; dealt < 1U << (count + others); dealt++) {
                per_round runs[2] = {0};
                for (uint32_t rank = 0; rank < count + others && __builtin_popcount(dealt) == (int)count; rank++) {
                    add_round(&runs[dealt >> rank & 1], 100 + rank);
                }
                orders += runs[1].count == count;
                slower += runs[1].count == count && ratio_of(&runs[1], &runs[0]).low > 1;
            }
            assert_true(20 * slower <= orders);
            assert_int_equal(slower > 0, can_compare(count, others));
            assert_true(count < 5 || others < 5 || 40 * slower >= orders);
        }
    }
    assert_true(can_compare(3, 3) && can_compare(5, 1) && !can_compare(4, 1) && !can_compare(1, 1));
}

static per_round noisy_rounds(dice *rolls, double usual) {
    per_round figure = {0};
    while (figure.count < USUAL_ROUNDS) {
        add_round(&figure, usual * roll_real(rolls, 0.85, 1.15) * (roll_chance(rolls, 0.03) ? 3 : 1));
    }
    return figure;
}

static void under_noise_with_spikes_the_same_work_passes_and_twice_the_work_fails(void **state) {
    (void)state;
    dice rolls = {1};
    size_t failed[2] = {0};
    for (size_t turn = 0; turn < 2000; turn++) {
        const per_round before = noisy_rounds(&rolls, 10);
        const per_round now = noisy_rounds(&rolls, turn % 2 == 0 ? 10 : 20);
        const interval ratio = ratio_of(&now, &before);
        assert_true(ratio.low <= ratio.value && ratio.value <= ratio.high);
        failed[turn % 2] += ratio.low > 1.25;
    }
    assert_in_range(failed[0], 0, 2);
    assert_in_range(failed[1], 990, 1000);
}

static bottleneck verdict_on(per_round vertices, per_round fill) {
    per_round shares[BOTTLENECK_COUNT] = {{.count = fill.count}, {.count = fill.count}, vertices, fill};
    return verdict_of(shares);
}

static void a_verdict_needs_a_clear_lead_in_enough_rounds(void **state) {
    (void)state;
    assert_int_equal(verdict_on(ROUNDS(5, 6, 5), ROUNDS(15, 16, 14)), BOTTLENECK_FILL);
    assert_int_equal(verdict_on(ROUNDS(15, 16, 14), ROUNDS(5, 6, 5)), BOTTLENECK_VERTICES);
    assert_int_equal(verdict_on(ROUNDS(14.6, 14.6, 14.6), ROUNDS(15.4, 15.4, 15.4)), BOTTLENECK_UNCLEAR);
    assert_int_equal(verdict_on(ROUNDS(5, 5, 20, 5, 5), ROUNDS(15, 15, 15, 15, 15)), BOTTLENECK_UNCLEAR);
    assert_int_equal(verdict_on(ROUNDS(1, 1), ROUNDS(99, 99)), BOTTLENECK_UNCLEAR);
    assert_int_equal(verdict_on(ROUNDS(0, 0, 0), ROUNDS(0, 0, 0)), BOTTLENECK_UNCLEAR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_of_a_median_leaves_out_more_rounds_as_there_are_more),
        cmocka_unit_test(over_all_orders_the_rank_test_cries_wolf_at_most_one_time_in_twenty),
        cmocka_unit_test(under_noise_with_spikes_the_same_work_passes_and_twice_the_work_fails),
        cmocka_unit_test(a_verdict_needs_a_clear_lead_in_enough_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
