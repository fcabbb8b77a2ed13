#include "image/schemes.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/base64.h"
#include "image/url.h"
#include <string.h>

trp_result trp_read_data_url(const trp_read_options *options, const char *url, trp_sink *sink) {
    static const char marker[] = ";base64";
    const char *comma = strchr(url, ',');
    if (comma == NULL) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "has no comma before its data");
    }
    char *data = trp_duplicate_text(&options->allocator, comma + 1);
    if (data == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    size_t length = trp_url_unescape(data, strlen(data));
    const size_t marker_length = strlen(marker);
    const bool base64 = (size_t)(comma - url) >= marker_length && trp_url_starts_with(comma - marker_length, marker);
    trp_result result = base64 ? trp_base64_decode((trp_bytes){data, length}, (uint8_t *)data, &length) : TRP_OK;
    if (result == TRP_OK) {
        result = trp_sink_write(sink, data, length);
    }
    trp_free(&options->allocator, data);
    return result;
}
