#include "formats/common/probe.h"

#include "base/list.h"
#include "base/os.h"
#include "formats/common/memo.h"
#include "image/decode.h"
#include "image/download.h"
#include "image/jpeg.h"
#include "image/png.h"
#include "image/read.h"
#include "image/url.h"
#include <string.h>

// Stopping a fetch part of the way would cost its connection, and the rest would be fetched later all the same.
static trp_result read_enough(const trp_loader *loader, const char *url, trp_file *file) {
    const trp_read_options *options = &loader->options.read;
    const trp_request request = {url, trp_url_is_network(url) ? 0 : TRP_PNG_HEAD_BYTES, trp_loader_cancelled(loader)};
    TRP_TRY(trp_read(options, request, file));
    if (request.head == 0 || !trp_is_jpeg(trp_file_bytes(file))) {
        return TRP_OK;
    }
    // A JPEG's size can come anywhere. One that is too long is refused when it is loaded.
    trp_file_destroy(file);
    const trp_result result = trp_read(options, (trp_request){url}, file);
    return result == TRP_ERROR_LIMIT ? TRP_OK : result;
}

static trp_result look(trp_loader *loader, const char *url, trp_probe *probe) {
    const trp_read_options *options = &loader->options.read;
    trp_file file = {0};
    const trp_result result = read_enough(loader, url, &file);
    if (result != TRP_OK) {
        return result == TRP_ERROR_IO && trp_url_is_path(url) && trp_os_is_folder(url) ? TRP_ERROR_NOT_FOUND : result;
    }
    if (trp_declared_size(&options->allocator, trp_file_bytes(&file), &probe->size) == TRP_ERROR_OUT_OF_MEMORY) {
        trp_file_destroy(&file);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    if (!trp_url_is_network(url) || file.size > options->limits.file_bytes - loader->download_bytes) {
        trp_file_destroy(&file);
        return TRP_OK;
    }
    loader->download_bytes += file.size;
    probe->download = trp_download_create(url, &file);
    return probe->download != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

static void release_download(trp_cleanup *cleanup) {
    trp_download_release(TRP_OWNER(cleanup, trp_probe, cleanup)->download);
}

const trp_probe *trp_probe_url(trp_loader *loader, const char *url) {
    static const trp_probe no_memory = {.result = TRP_ERROR_OUT_OF_MEMORY, .message = "out of memory"};
    loader = trp_loader_outermost(loader);
    trp_probe *probe = trp_recall(&loader->probes, trp_text_bytes(url));
    if (probe == NULL && (probe = trp_remember(loader, &loader->probes, trp_text_bytes(url), sizeof *probe)) != NULL) {
        trp_loader_defer(loader, &probe->cleanup, release_download);
        probe->result = look(loader, url, probe);
        trp_loader_check(loader, probe->result == TRP_ERROR_OUT_OF_MEMORY ? probe->result : TRP_OK);
        probe->message = probe->result != TRP_OK ? trp_loader_format(loader, "%s", trp_error_message()) : "";
    }
    return loader->out_of_memory ? &no_memory : probe;
}

trp_result trp_probe_read(trp_loader *loader, const char *url, trp_file *file) {
    const trp_probe *probe = trp_url_is_network(url) ? trp_probe_url(loader, url) : NULL;
    if (probe != NULL && probe->result != TRP_OK) {
        return trp_error_set(probe->result, "%s", probe->message);
    }
    if (probe == NULL || probe->download == NULL || probe->download->file.data == NULL) {
        return trp_read(&loader->options.read, (trp_request){url, .cancelled = trp_loader_cancelled(loader)}, file);
    }
    const trp_file *kept = &probe->download->file;
    const trp_allocator *allocator = &loader->options.read.allocator;
    trp_file copy = {trp_duplicate(allocator, kept->data, kept->size), kept->size,
                     kept->moved_to != NULL ? trp_duplicate_text(allocator, kept->moved_to) : NULL, *allocator};
    if (copy.data == NULL || (copy.moved_to == NULL) != (kept->moved_to == NULL)) {
        trp_file_destroy(&copy);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *file = copy;
    return TRP_OK;
}

trp_result trp_probe_decode(trp_loader *loader, const trp_image_desc *image, trp_picture *picture) {
    trp_file file = {0};
    TRP_TRY(image->encoded.data == NULL ? trp_probe_read(loader, image->url, &file) : TRP_OK);
    const trp_result result = trp_decode(&(trp_decoding){&loader->options.read, image->decoder},
                                         file.data != NULL ? trp_file_bytes(&file) : image->encoded, picture);
    trp_file_destroy(&file);
    return result;
}

trp_result trp_probe_decoded_size(trp_loader *loader, const trp_image_desc *image, trp_size *size) {
    trp_picture picture = {0};
    const trp_result result = trp_probe_decode(loader, image, &picture);
    *size = (trp_size){picture.width, picture.height};
    trp_picture_destroy(&picture);
    return result;
}

trp_result trp_probe_size(trp_loader *loader, const trp_image_desc *image, trp_size *size) {
    const trp_size declared = trp_probe_url(loader, image->url)->size;
    if (declared.width > 0) {
        *size = declared;
        return trp_check_image_size(&(trp_decoding){&loader->options.read}, declared);
    }
    return trp_probe_decoded_size(loader, image, size);
}
