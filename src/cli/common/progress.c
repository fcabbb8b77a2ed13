#include "common/progress.h"

#include "common/report.h"
#include "common/system.h"
#include <math.h>

enum { BAR_WIDTH = 24, UPDATES_PER_SECOND = 10 };

progress begin_progress(const char *label, uint64_t total) {
    return (progress){label, total, .shown = total > 1 && is_terminal(stderr), .started = now_seconds()};
}

void show_progress(progress *bar, uint64_t done) {
    const double now = now_seconds();
    if (!bar->shown || done == 0 || now - bar->updated < 1.0 / UPDATES_PER_SECOND) {
        return;
    }
    bar->updated = now;
    fputc('\r', stderr);
    print_text(stderr, "%.20s [", bar->label);
    for (uint64_t i = 0; i < BAR_WIDTH; i++) {
        fputc(i < done * BAR_WIDTH / bar->total ? '#' : '-', stderr);
    }
    const double seconds_left = ceil((now - bar->started) * (double)(bar->total - done) / (double)done);
    fprintf(stderr, "] %llu/%llu, %.0f s left\033[K", (unsigned long long)done, (unsigned long long)bar->total,
            seconds_left);
    fflush(stderr);
}

void end_progress(const progress *bar) {
    if (bar->shown) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
}
