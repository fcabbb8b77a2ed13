// The search for the most actors that hold a frame rate.
#ifndef CLI_BENCH_SEARCH_H
#define CLI_BENCH_SEARCH_H

#include <stdbool.h>
#include <stdint.h>

enum { SEARCH_STRIDE = 4, SEARCH_PERCENT = 3 };

/// Start with only `most` set.
typedef struct search {
    uint32_t most;
    uint32_t held;   ///< The largest number that did; 0 if none has.
    uint32_t failed; ///< The smallest that did not; 0 if none has.
} search;

/// Takes in the result for `actors`, and returns the number to try next, or 0 once `held` is the answer.
static inline uint32_t next_guess(search *state, uint32_t actors, bool held) {
    *(held ? &state->held : &state->failed) = actors;
    if (state->failed == 0) {
        const uint64_t more = (uint64_t)actors * SEARCH_STRIDE;
        return actors == state->most ? 0 : more < state->most ? (uint32_t)more : state->most;
    }
    const uint32_t gap = state->failed - state->held;
    if (gap == 1 || (uint64_t)gap * 100 <= (uint64_t)state->held * SEARCH_PERCENT) {
        return 0;
    }
    return state->held > 0 ? state->held + gap / 2 : (gap + SEARCH_STRIDE - 1) / SEARCH_STRIDE;
}

#endif
