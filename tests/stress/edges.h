// Limits, tried from both sides.
#ifndef STRESS_EDGES_H
#define STRESS_EDGES_H

#include "support/check.h"

/// Asserts that `attempt(most)` succeeds, and that one more is refused with a message that holds `name`.
#define assert_limit(attempt, most, name)                                                                              \
    do {                                                                                                               \
        assert_ok(attempt(most));                                                                                      \
        assert_fails(attempt((most) + 1), TRP_ERROR_LIMIT, name);                                                      \
    } while (0)

#endif
