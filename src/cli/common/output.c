#include "common/output.h"

#include "common/system.h"
#include <errno.h>
#include <string.h>

void begin_output(void) {
    prepare_streams();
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
