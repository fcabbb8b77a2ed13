#include "common/interrupts.h"

#include "common/report.h"
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static struct sigaction usual_actions[COUNT_OF(interrupts)];
static _Atomic(const char *) idle_folder;
static atomic_int held_signal;

static void hold_signal(int number) {
    const int saved = errno;
    const char *folder = idle_folder;
    held_signal = number;
    // Removing the folder both shows that nothing has been written, and stops that from happening.
    if (folder == NULL || rmdir(folder) == 0) {
        release_interrupts();
    }
    errno = saved;
}

// A signal mask would cover only this thread, and a driver's threads could still take the signal.
void hold_interrupts(const char *folder) {
    struct sigaction hold = {.sa_handler = hold_signal, .sa_flags = SA_RESTART};
    sigemptyset(&hold.sa_mask);
    idle_folder = folder;
    held_signal = 0;
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        sigaction(interrupts[i], NULL, &usual_actions[i]);
    }
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        if (usual_actions[i].sa_handler != SIG_IGN) {
            sigaction(interrupts[i], &hold, NULL);
        }
    }
}

void release_interrupts(void) {
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        sigaction(interrupts[i], &usual_actions[i], NULL);
    }
    idle_folder = NULL;
    if (held_signal != 0) {
        raise(held_signal);
    }
}
