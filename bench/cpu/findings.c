#include "findings.h"

#include "bench/timing.h"
#include <math.h>
#include <time.h>

void clear_fields(suite *bench) {
    for (size_t i = 0; i < COUNT_OF(bench->fields); i++) {
        close_field(&bench->fields[i]);
        bench->fields[i] = (field){0};
    }
}

double read_clock(const suite *bench) {
    struct timespec now;
    clock_gettime(bench->clock == CLOCK_KIND_CPU ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void add_value(series *values, double value) {
    values->values[values->count++] = value;
}

void add_lap(series *values, const suite *bench, double started) {
    add_value(values, 1000 * (read_clock(bench) - started));
}

double median_of(series *values) {
    return summarize_times(values->values, values->count).median;
}

double mean_of(const series *values) {
    double sum = 0;
    for (size_t i = 0; i < values->count; i++) {
        sum += values->values[i];
    }
    return sum / (double)values->count;
}

void print_findings_heading(void) {
    printf("%-40s %16s  %-18s %9s %7s %8s\n", "", "troupe", "beside", "", "ratio", "at most");
}

void report_finding(suite *bench, finding found) {
    const double judged = found.peer_name != NULL ? found.value / found.peer : found.value;
    printf("%-40s %10.2f %-5s", found.what, found.value, found.unit);
    if (found.peer_name != NULL) {
        printf("  %-18s %9.2f %7.3f", found.peer_name, found.peer, judged);
    } else if (isfinite(found.most)) {
        printf("  %36s", "");
    }
    if (isfinite(found.most)) {
        const bool met = judged <= found.most;
        printf(" %8.3g  %s", found.most, met ? "met" : "MISSED");
        bench->missed += !met;
    }
    putchar('\n');
    fflush(stdout);
}
