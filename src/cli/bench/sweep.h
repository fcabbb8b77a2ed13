// --sweep: options that take each of several values in turn.
#ifndef CLI_BENCH_SWEEP_H
#define CLI_BENCH_SWEEP_H

#include "common/options.h"

enum { MOST_SWEEP_VALUES = 64, SWEEP_VALUE_SIZE = 24, MOST_COMBINATIONS = 1024 };

#define SWEEP_KEYS "actors|sprite|size|filter|blend|backend|device|threads|occlusion|ordering|variants"

typedef struct sweep {
    const option *target;
    char values[MOST_SWEEP_VALUES][SWEEP_VALUE_SIZE];
    size_t count;
    size_t stride; ///< Between the combinations that differ only in this sweep's value, by one place.
} sweep;

/// In the order given. From one combination to the next, the last changes fastest.
typedef struct sweep_list {
    sweep items[MOST_REPEATS];
    size_t count;
    size_t combinations;
} sweep_list;

/// Reads each KEY=V1,V2 for the command's option of that name, which is left at one of the values.
trp_result parse_sweeps(const usage *use, const text_list *texts, sweep_list *sweeps);

/// Stores a combination's values in their options.
void apply_combination(const sweep_list *sweeps, size_t combination);

static inline const char *sweep_key(const sweep *swept) {
    return swept->target->name + 2;
}

static inline size_t sweep_place(const sweep *swept, size_t combination) {
    return combination / swept->stride % swept->count;
}

static inline const char *sweep_value(const sweep *swept, size_t combination) {
    return swept->values[sweep_place(swept, combination)];
}

/// Whether one of them has that key.
bool is_swept(const sweep_list *sweeps, const char *key);

/// Room for what describe_combination() writes.
enum { COMBINATION_SIZE = MOST_REPEATS * 2 * SWEEP_VALUE_SIZE };

/// Such as "actors=100 backend=gl", without the sweep `skipped`, which may be null.
void describe_combination(const sweep_list *sweeps, size_t combination, const sweep *skipped,
                          char text[COMBINATION_SIZE]);

#endif
