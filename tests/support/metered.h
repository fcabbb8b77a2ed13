// A renderer whose memory is counted, for tests of what loading a world takes.
#ifndef SUPPORT_METERED_H
#define SUPPORT_METERED_H

#include "support/meter.h"

typedef struct metered {
    meter memory;
    trp_renderer *renderer;
} metered;

void start_metered(metered *run, trp_limits limits);

/// Closes the open map, and asserts that all memory has come back.
void stop_metered(metered *run);

/// Opens a map again and again, refusing each allocation in turn. It must load, or fail for memory, and leak nothing.
void check_each_failure(const char *path);

#endif
