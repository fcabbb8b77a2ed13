// How many seeds a random test plays.
#ifndef SUPPORT_SEEDS_H
#define SUPPORT_SEEDS_H

#include <stdint.h>
#include <stdlib.h>

/// TROUPE_TEST_SEEDS, if that is set.
static inline uint64_t seed_count(uint64_t usual) {
    const char *asked = getenv("TROUPE_TEST_SEEDS");
    return asked != NULL ? strtoull(asked, NULL, 10) : usual;
}

#endif
