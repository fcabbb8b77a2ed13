// What a check found, and the forms that it takes.
#ifndef CLI_CHECK_FINDINGS_H
#define CLI_CHECK_FINDINGS_H

#include "common/report.h"
#include "conformance/trial.h"

typedef struct findings {
    trp_device_info device;
    trial_outcome *outcomes;
    size_t count;
    size_t by_status[TRIAL_PASSED + 1]; ///< How many of them have each.
} findings;

/// One line, printed as each scene ends.
void print_outcome(const trial_outcome *outcome);
void print_verdict(const findings *found);

trp_result print_findings_as_json(const findings *found);

/// An HTML page that needs no other file. `context` is the findings.
trp_result write_findings_page(FILE *stream, const void *context);

#endif
