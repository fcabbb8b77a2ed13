// The search for the most actors that hold a frame rate.
#ifndef CLI_BENCH_SEARCH_H
#define CLI_BENCH_SEARCH_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { SEARCH_PERCENT = 3, FIRST_STRIDE_PERCENT = 6, LONGEST_STRIDE = 4, MOST_GUESSES = 32 };

/// Start with only `most` set.
typedef struct search {
    uint32_t most;
    uint32_t held;    ///< The largest number that did; 0 if none has.
    uint32_t failed;  ///< The smallest that did not; 0 if none has.
    uint32_t strides; ///< Taken so far without finding both.
    struct guess {
        uint32_t actors;
        double share;
    } guesses[MOST_GUESSES];
    uint32_t count;
} search;

/// Takes in the share of the budget that `actors` took, and returns the number to try next, or 0 when done. The first
/// guess is likely to be close, so strides start short, and lengthen until the answer lies between two guesses.
static inline uint32_t next_guess(search *state, uint32_t actors, double share) {
    const bool held = share <= 1;
    state->guesses[state->count++] = (struct guess){actors, share};
    *(held ? &state->held : &state->failed) = actors;
    const uint32_t gap = state->failed - state->held;
    if (state->held == state->most || state->failed == 1 || state->count == MOST_GUESSES) {
        return 0;
    }
    if (state->held > 0 && state->failed > 0) {
        return gap == 1 || (uint64_t)gap * 100 <= (uint64_t)state->held * SEARCH_PERCENT ? 0 : state->held + gap / 2;
    }
    const double stride = fmin(pow(1 + FIRST_STRIDE_PERCENT / 100.0, exp2(state->strides++)), LONGEST_STRIDE);
    return (uint32_t)(held ? fmin(ceil(actors * stride), state->most) : fmax(floor(actors / stride), 1));
}

static inline bool is_near_one(double ratio) {
    return ratio > 1 / 1.4 && ratio < 1.4;
}

/// Where noise has decided a guess, `held` is off by all of it. The mean of what the near guesses point to is not.
static inline uint32_t search_answer(const search *state) {
    double log_sum = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->count && state->held > 0 && state->failed > 0; i++) {
        const struct guess *tried = &state->guesses[i];
        if (is_near_one(tried->share) && is_near_one((double)tried->actors / state->held)) {
            log_sum += log(tried->actors / tried->share);
            count++;
        }
    }
    return count > 0 ? (uint32_t)fmin(fmax(exp(log_sum / count), 1), state->most) : state->held;
}

#endif
