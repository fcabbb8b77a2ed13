#include "image/read.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/os.h"
#include "image/schemes.h"
#include "image/url.h"
#include <string.h>

struct trp_sink {
    const trp_read_options *options;
    TRP_ARRAY(uint8_t) bytes;
    size_t head;        ///< As in the request.
    trp_result refusal; ///< Kept in case a reader ignores it.
};

trp_read_options trp_read_options_filled(const trp_read_options *options) {
    trp_read_options filled = options != NULL ? *options : (trp_read_options){0};
    filled.limits = trp_limits_filled(filled.limits);
    filled.io.network_seconds = filled.io.network_seconds > 0 ? filled.io.network_seconds : 30;
    return filled;
}

static trp_result append(trp_sink *sink, const void *data, size_t size) {
    const size_t most = sink->options->limits.file_bytes;
    if (size > most - sink->bytes.count) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "is over the limit file_bytes of %zu", most);
    }
    TRP_TRY(TRP_RESERVE(&sink->options->allocator, sink->bytes, sink->bytes.count + size + 1));
    if (size > 0) {
        memcpy(sink->bytes.items + sink->bytes.count, data, size);
    }
    sink->bytes.count += size;
    sink->bytes.items[sink->bytes.count] = 0;
    return TRP_OK;
}

static bool has_its_head(const trp_sink *sink) {
    return sink->head > 0 && sink->bytes.count == sink->head;
}

trp_result trp_sink_write(trp_sink *sink, const void *data, size_t size) {
    TRP_NEED(sink);
    if (size > 0) {
        TRP_NEED(data);
    }
    if (sink->refusal == TRP_OK) {
        sink->refusal = append(sink, data, sink->head > 0 ? TRP_MIN(size, sink->head - sink->bytes.count) : size);
    }
    if (sink->refusal == TRP_OK && has_its_head(sink)) {
        sink->refusal = TRP_FAIL(TRP_ERROR_LIMIT, "no more of it is needed");
    }
    return sink->refusal;
}

static trp_result take_piece(void *sink, const void *data, size_t size) {
    return trp_sink_write(sink, data, size);
}

static trp_result read_into(trp_sink *sink, trp_request request, char **moved_to) {
    const char *url = request.url;
    const trp_read_options *options = sink->options;
    if (trp_url_has_scheme(url, "data")) {
        return trp_read_data_url(options, url, sink);
    }
    if (options->io.reader.read != NULL) {
        trp_error_set(TRP_ERROR_IO, "the host's reader failed");
        const trp_result result = options->io.reader.read(options->io.reader.context, url, sink);
        if (result != TRP_ERROR_NOT_FOUND || sink->refusal != TRP_OK) {
            return sink->refusal != TRP_OK ? sink->refusal : result;
        }
        sink->bytes.count = 0;
    }
    if (trp_url_is_path(url)) {
        return trp_os_read_file(url, request.head > 0 ? SIZE_MAX : options->limits.file_bytes, take_piece, sink);
    }
    if (trp_url_is_network(url)) {
        return trp_read_network_url(options, request, sink, moved_to);
    }
    return TRP_FAIL(TRP_ERROR_NOT_FOUND, "no reader has it, and it was not given from memory");
}

trp_result trp_read(const trp_read_options *options, trp_request request, trp_file *file) {
    trp_sink sink = {.options = options, .head = TRP_MIN(request.head, options->limits.file_bytes)};
    char *moved_to = NULL;
    trp_result result = read_into(&sink, request, &moved_to);
    if (result == TRP_OK || has_its_head(&sink)) {
        // An empty file gets its closing zero too.
        result = append(&sink, NULL, 0);
    }
    trp_file read = {sink.bytes.items, sink.bytes.count, moved_to, options->allocator};
    if (result != TRP_OK) {
        trp_file_destroy(&read);
        trp_error_at(result, request.url);
        return result;
    }
    *file = read;
    return TRP_OK;
}

trp_result trp_file_read(const char *url, const trp_read_options *options, trp_file *file) {
    TRP_NEED(url);
    TRP_NEED(file);
    const trp_read_options filled = trp_read_options_filled(options);
    char *resolved = NULL;
    TRP_TRY(trp_url_resolve(&filled.allocator, filled.io.base_url, url, &resolved));
    const trp_result result = trp_read(&filled, (trp_request){resolved}, file);
    trp_free(&filled.allocator, resolved);
    return result;
}

void trp_file_destroy(trp_file *file) {
    if (file != NULL) {
        trp_free(&file->allocator, file->data);
        trp_free(&file->allocator, file->moved_to);
        *file = (trp_file){0};
    }
}
