#include "common/content.h"

#include "common/system.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FIRST_ROOM = 1 << 16, MOST_BYTES = 256 << 20 };

static trp_result read_to_end(FILE *file, const char *path, trp_file *content) {
    size_t room = 0;
    size_t size = 0;
    do {
        content->size += size;
        if (content->size > MOST_BYTES) {
            return FAIL(TRP_ERROR_LIMIT, "%s: is over the limit of %d bytes", path, MOST_BYTES);
        }
        if (content->size == room) {
            room += room < MOST_BYTES / 2 ? room + FIRST_ROOM : MOST_BYTES + 1 - room;
            uint8_t *grown = realloc(content->data, room);
            if (grown == NULL) {
                return FAIL_OUT_OF_MEMORY();
            }
            content->data = grown;
        }
        size = fread(content->data + content->size, 1, room - content->size, file);
    } while (size > 0);
    return !ferror(file) ? TRP_OK : FAIL(TRP_ERROR_IO, "%s: cannot read: %s", path, strerror(errno));
}

trp_result read_if_pipe(const char *path, trp_file *content) {
    // One that cannot be opened is reported by the load.
    FILE *file = status_of(path).kind == KIND_PIPE ? open_pipe(path) : NULL;
    if (file == NULL) {
        return TRP_OK;
    }
    const trp_result result = read_to_end(file, path, content);
    fclose(file);
    return result;
}

trp_result read_ahead(const char **file, const trp_io *io, trp_file *content) {
    *content = (trp_file){0};
    if (strncasecmp(*file, "http://", strlen("http://")) != 0 &&
        strncasecmp(*file, "https://", strlen("https://")) != 0) {
        return read_if_pipe(*file, content);
    }
    TRY(trp_file_read(*file, &(trp_read_options){.io = *io}, content));
    *file = content->moved_to != NULL ? content->moved_to : *file;
    return TRP_OK;
}
