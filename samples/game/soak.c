#include "soak.h"

#include "autopilot.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { REPORTS = 60 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void sleep_until(double moment) {
    const double left = moment - now();
    if (left > 0) {
        nanosleep(&(struct timespec){.tv_sec = (time_t)left, .tv_nsec = (long)(fmod(left, 1) * 1e9)}, NULL);
    }
}

// 0 where the system does not say.
static long resident_kib(void) {
    long size = 0;
    FILE *status = fopen("/proc/self/status", "r");
    if (status != NULL) {
        char line[256];
        while (fgets(line, sizeof line, status) != NULL && sscanf(line, "VmRSS: %ld", &size) != 1) {
        }
        fclose(status);
    }
    return size;
}

void print_memory(const trp_renderer *renderer, const char *when) {
    const trp_cache_stats cache = trp_renderer_cache_stats(renderer);
    printf("memory %s: %ld KiB resident, %zu images, %zu views, %zu leases, %zu pages, %zu device bytes\n", when,
           resident_kib(), cache.images, cache.views, cache.leases, cache.pages, cache.gpu_bytes);
    fflush(stdout);
}

void soak(game *play, trp_window *window, double seconds, double rate) {
    autopilot pilot = {0};
    const double start = now();
    double played = 0;
    double next_report = 0;
    for (long frame = 1; played < seconds && (window == NULL || trp_window_poll(window)); frame++) {
        // However slow the frames are, the game keeps up with the clock.
        const double due = now() - start;
        const int steps = (int)ceil((due - played) / LONGEST_STEP);
        const float step = (float)(due - played) / (float)(steps > 0 ? steps : 1);
        for (int index = 0; index < steps; index++) {
            const input player = autopilot_play(&pilot, play, step);
            game_update(play, &player, step);
        }
        played = due;
        game_draw(play);
        if (played >= next_report) {
            char when[64];
            snprintf(when, sizeof when, "at %.0f s, frame %ld", played, frame);
            print_memory(play->renderer, when);
            next_report = played + fmax(1, seconds / REPORTS);
        }
        sleep_until(start + fmin(seconds, played + 1 / rate));
    }
}
