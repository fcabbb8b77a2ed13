#include "common/output.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static struct sigaction usual_actions[COUNT_OF(interrupts)];
static volatile sig_atomic_t held_signal;

void begin_output(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // Text is escaped a character at a time, and the lines of commands that run side by side should not mingle.
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
}

static trp_result flush_stdout(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return FAIL(TRP_ERROR_IO, "cannot write to standard output: %s", strerror(errno));
    }
    return TRP_OK;
}

exit_code end_output(exit_code code) {
    return code != EXIT_OK ? code : exit_code_of(flush_stdout());
}

static void hold_signal(int number) {
    held_signal = number;
}

// A signal mask would cover only this thread, and a driver's threads could still take the signal.
void hold_interrupts(void) {
    struct sigaction hold = {.sa_handler = hold_signal, .sa_flags = SA_RESTART};
    sigemptyset(&hold.sa_mask);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        sigaction(interrupts[i], &hold, &usual_actions[i]);
    }
}

void release_interrupts(void) {
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        sigaction(interrupts[i], &usual_actions[i], NULL);
    }
    const int number = held_signal;
    held_signal = 0;
    if (number != 0) {
        raise(number);
    }
}

trp_result save_picture(const trp_picture *picture, const char *path) {
    // A pipe or a device is written in place, and may block for good.
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return trp_picture_save(picture, path);
    }
    hold_interrupts();
    const trp_result result = trp_picture_save(picture, path);
    release_interrupts();
    return result;
}

trp_result write_stdout(trp_bytes bytes) {
    fwrite(bytes.data, 1, bytes.size, stdout);
    return flush_stdout();
}
