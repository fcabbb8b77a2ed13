#include "image/download.h"

#include "base/memory.h"
#include <string.h>

trp_download *trp_download_create(const char *url, trp_file *file) {
    trp_download *made = trp_allocate(&file->allocator, 1, sizeof *made + strlen(url) + 1);
    if (made == NULL) {
        trp_file_destroy(file);
        return NULL;
    }
    atomic_init(&made->holds, 1);
    atomic_init(&made->taken, false);
    made->allocator = file->allocator;
    made->file = *file;
    memcpy(made->url, url, strlen(url) + 1);
    *file = (trp_file){0};
    return made;
}

void trp_download_retain(trp_download *download) {
    if (download != NULL) {
        atomic_fetch_add(&download->holds, 1);
    }
}

void trp_download_release(trp_download *download) {
    if (download != NULL && atomic_fetch_sub(&download->holds, 1) == 1) {
        const trp_allocator allocator = download->allocator;
        trp_file_destroy(&download->file);
        trp_free(&allocator, download);
    }
}

trp_file trp_download_take(trp_download *download, const char *url) {
    if (download == NULL || strcmp(download->url, url) != 0 || atomic_exchange(&download->taken, true)) {
        return (trp_file){0};
    }
    const trp_file file = download->file;
    download->file = (trp_file){0};
    return file;
}
