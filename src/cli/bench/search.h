// The search for the most actors that hold a frame rate.
#ifndef CLI_BENCH_SEARCH_H
#define CLI_BENCH_SEARCH_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { SEARCH_PERCENT = 3, FIRST_STRIDE_PERCENT = 6, LONGEST_STRIDE = 4 };

static const double NEAR_BUDGET = 1.4;

/// Start with only `most` set.
typedef struct search {
    uint32_t most;
    uint32_t held;    ///< The largest number that did; 0 if none has.
    uint32_t failed;  ///< The smallest that did not; 0 if none has.
    uint32_t strides; ///< Taken so far without finding both.
    double log_sum;   ///< Of the answers that the guesses near the budget point to.
    uint32_t near_count;
} search;

/// Takes in the share of the budget that `actors` took, and returns the number to try next, or 0 when done. The first
/// guess is likely to be close, so strides start short, and lengthen until the answer lies between two guesses.
static inline uint32_t next_guess(search *state, uint32_t actors, double share) {
    const bool held = share <= 1;
    if (share > 1 / NEAR_BUDGET && share < NEAR_BUDGET) {
        state->log_sum += log(actors / share);
        state->near_count++;
    }
    *(held ? &state->held : &state->failed) = actors;
    const uint32_t gap = state->failed - state->held;
    if (state->held == state->most || state->failed == 1) {
        return 0;
    }
    if (state->held > 0 && state->failed > 0) {
        return gap == 1 || (uint64_t)gap * 100 <= (uint64_t)state->held * SEARCH_PERCENT ? 0 : state->held + gap / 2;
    }
    const double stride = fmin(pow(1 + FIRST_STRIDE_PERCENT / 100.0, exp2(state->strides++)), LONGEST_STRIDE);
    return (uint32_t)(held ? fmin(ceil(actors * stride), state->most) : fmax(floor(actors / stride), 1));
}

/// Where noise has decided a guess, `held` is off by all of it. The mean of what the near guesses point to is not.
static inline uint32_t search_answer(const search *state) {
    if (state->held == 0 || state->failed == 0 || state->near_count == 0) {
        return state->held;
    }
    return (uint32_t)fmin(fmax(exp(state->log_sum / state->near_count), 1), state->most);
}

#endif
