// What an episode has done, in memory that outlives its process, so that a crash or a hang can be told too.
#ifndef STRESS_JOURNAL_H
#define STRESS_JOURNAL_H

#include <troupe/troupe.h>

enum { JOURNAL_SIZE = 1 << 20, MOST_FUNCTIONS = 512, FUNCTION_NAME_SIZE = 48 };

typedef struct function_tally {
    char name[FUNCTION_NAME_SIZE];
    size_t calls, failures;
} function_tally;

typedef struct journal {
    uint32_t seed;
    size_t length;
    char text[JOURNAL_SIZE]; ///< This seed's calls.
    function_tally functions[MOST_FUNCTIONS];
} journal;

/// Shared with the processes that are forked after the first call.
journal *the_journal(void);

void note(const char *format, ...) TRP_PRINTF(1);

/// The tally of the function whose name `text` starts with.
function_tally *tally_of(const char *text);

#endif
