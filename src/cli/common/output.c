#include "common/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

// Otherwise the next file that a driver opens would get the number, and what is printed. Writes still fail.
static void occupy_closed_streams(void) {
    int file = open("/dev/null", O_RDONLY);
    while (file >= 0 && file <= STDERR_FILENO) {
        file = open("/dev/null", O_RDONLY);
    }
    if (file >= 0) {
        close(file);
    }
}

void begin_output(void) {
    occupy_closed_streams();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // Text is escaped a character at a time, and the lines of commands that run side by side should not mingle.
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
}

trp_result flush_stdout(void) {
    // The stream remembers that a write failed, but not why.
    static int cause;
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return TRP_OK;
    }
    cause = cause != 0 ? cause : errno;
    return FAIL(TRP_ERROR_IO, "cannot write to standard output: %s", strerror(cause));
}

exit_code end_output(exit_code code) {
    return code != EXIT_OK ? code : exit_code_of(flush_stdout());
}

trp_result write_stdout(trp_bytes bytes) {
    fwrite(bytes.data, 1, bytes.size, stdout);
    return flush_stdout();
}
