// The results as one trace, with a process for each scene.
#include "bench/results.h"

#include <string.h>

// The library's trace has its heading on the first line, and closes on the last.
void write_trace(FILE *stream, const profile_list *all) {
    static const char ending[] = "\n]}\n";
    for (size_t i = 0; i < all->count; i++) {
        const trp_file *trace = &all->items[i].measured.trace;
        const char *whole = (const char *)trace->data;
        const size_t skipped = i > 0 ? strcspn(whole, "\n") : 0;
        fputs(i > 0 ? "," : "", stream);
        fwrite(whole + skipped, 1, trace->size - skipped - strlen(ending), stream);
    }
    fputs(ending, stream);
}
