#include "bench/rounds.h"

#include "bench/timing.h"
#include <math.h>
#include <string.h>

// Of the standard normal distribution. So each end of an interval is wrong at most one time in twenty.
static const double UPPER_5_PERCENT = 1.645;

// How many of `count` sorted values lie outside the interval at each end; negative if no interval is sure enough. This
// is the normal approximation, with a correction for continuity, to a rank statistic of that variance.
static int values_outside(double count, double variance) {
    return (int)floor(count / 2 - UPPER_5_PERCENT * sqrt(variance) - 0.5);
}

static int outside_sign_test(uint32_t count) {
    return values_outside(count, count / 4.0);
}

static int outside_ratios(uint32_t count, uint32_t others) {
    const uint32_t pairs = count * others;
    return count == 1 || others == 1 ? outside_sign_test(pairs)
                                     : values_outside(pairs, pairs * (count + others + 1) / 12.0);
}

static interval interval_of(double *values, uint32_t count, int outside) {
    const double median = summarize_times(values, count).median;
    return outside >= 0 ? (interval){median, values[outside], values[count - 1 - (uint32_t)outside]}
                        : (interval){median, NAN, NAN};
}

interval median_of(const per_round *figure) {
    per_round sorted = *figure;
    const int outside = outside_sign_test(sorted.count);
    return interval_of(sorted.values, sorted.count, outside < 0 && sorted.count > 1 ? 0 : outside);
}

bool can_compare(uint32_t count, uint32_t others) {
    return outside_ratios(count, others) >= 0;
}

interval ratio_of(const per_round *figure, const per_round *others) {
    double ratios[MOST_ROUNDS * MOST_ROUNDS];
    const uint32_t pairs = figure->count * others->count;
    for (uint32_t i = 0; i < pairs; i++) {
        ratios[i] = figure->values[i % figure->count] / others->values[i / figure->count];
    }
    const interval tested = interval_of(ratios, pairs, outside_ratios(figure->count, others->count));
    // The ratios' own median would not match the two medians that are shown beside it.
    const double ratio = median_of(figure).value / median_of(others).value;
    return has_bounds(tested) ? (interval){ratio, fmin(tested.low, ratio), fmax(tested.high, ratio)}
                              : without_bounds(ratio);
}
