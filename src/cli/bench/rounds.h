// A figure as each round found it, and what the rounds together say. The intervals assume no distribution.
#ifndef CLI_BENCH_ROUNDS_H
#define CLI_BENCH_ROUNDS_H

#include "common/interval.h"
#include <stdbool.h>
#include <stdint.h>

enum {
    MOST_ROUNDS = 100,
    FEWEST_SURE_ROUNDS = 5, ///< For a median's interval.
    USUAL_ROUNDS = 11,      ///< So that two spoilt ones change no interval, and hide no change.
};

typedef struct per_round {
    double values[MOST_ROUNDS];
    uint32_t count;
} per_round;

/// There is room for it.
static inline void add_round(per_round *figure, double value) {
    figure->values[figure->count++] = value;
}

/// The median of at least one round, by nearest rank, with the sign test's 90% interval. With too few that is
/// their whole range, which is less sure, and one round has none.
interval median_of(const per_round *figure);

/// Whether so many rounds could ever show a difference.
bool can_compare(uint32_t count, uint32_t others);

/// The ratio of their medians, with the Mann-Whitney test's 90% interval, or the sign test's if either has one round.
/// It has none unless they can be compared. All values are above 0.
interval ratio_of(const per_round *figure, const per_round *others);

#endif
