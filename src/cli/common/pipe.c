#include "common/pipe.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_ROOM = 1 << 16, MOST_BYTES = 256 << 20 };

static trp_result read_to_end(int file, const char *path, piped *content) {
    size_t room = 0;
    ssize_t size = 0;
    do {
        content->size += (size_t)size;
        if (content->size > MOST_BYTES) {
            return FAIL(TRP_ERROR_LIMIT, "%s: is over the limit of %d bytes", path, MOST_BYTES);
        }
        if (content->size == room) {
            room += room < MOST_BYTES / 2 ? room + FIRST_ROOM : MOST_BYTES + 1 - room;
            char *grown = realloc(content->data, room);
            if (grown == NULL) {
                return FAIL_OUT_OF_MEMORY();
            }
            content->data = grown;
        }
        size = read(file, content->data + content->size, room - content->size);
    } while (size > 0);
    return size == 0 ? TRP_OK : FAIL(TRP_ERROR_IO, "%s: cannot read: %s", path, strerror(errno));
}

trp_result read_if_pipe(const char *path, piped *content) {
    *content = (piped){0};
    struct stat status;
    // Opening a pipe that nobody writes to would block for ever. One that cannot be opened is reported by the load.
    const int file = stat(path, &status) == 0 && S_ISFIFO(status.st_mode) ? open(path, O_RDONLY | O_NONBLOCK) : -1;
    if (file < 0) {
        return TRP_OK;
    }
    fcntl(file, F_SETFL, O_RDONLY);
    const trp_result result = read_to_end(file, path, content);
    close(file);
    return result;
}
