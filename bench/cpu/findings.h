// Taking times, and printing each result beside its peer and its target.
#ifndef CPU_FINDINGS_H
#define CPU_FINDINGS_H

#include "field.h"

enum { MOST_RUNS = 1000 };

typedef enum clock_kind { CLOCK_KIND_WALL, CLOCK_KIND_CPU } clock_kind;

typedef struct suite {
    uint32_t actors, runs;
    unsigned clock; ///< A clock_kind.
    uint32_t missed;
    field fields[2]; ///< Zero when a measurement starts, and closed when it ends.
} suite;

/// Closes both fields, and makes them zero.
void clear_fields(suite *bench);

double read_clock(const suite *bench);

typedef struct series {
    double values[MOST_RUNS];
    size_t count;
} series;

void add_value(series *values, double value);

/// Adds the milliseconds since the clock read `started`.
void add_lap(series *values, const suite *bench, double started);

double median_of(series *values);
double mean_of(const series *values);

typedef struct finding {
    const char *what;
    const char *unit;
    double value;
    const char *peer_name; ///< With a peer, `most` bounds the value divided by the peer's.
    double peer;
    double most; ///< INFINITY if there is no target.
} finding;

void print_findings_heading(void);
void report_finding(suite *bench, finding found);

/// The measurements.
trp_result measure_idle(suite *bench);
trp_result measure_moving(suite *bench);
trp_result measure_changes(suite *bench);
trp_result measure_churn(suite *bench);
trp_result measure_sorting(suite *bench);
trp_result measure_motion(suite *bench);
trp_result measure_submitting(suite *bench);
trp_result measure_memory(suite *bench);
trp_result measure_return(suite *bench);
trp_result measure_growth(suite *bench);

#endif
