// From a resolved URL to its bytes.
#ifndef TRP_READ_H
#define TRP_READ_H

#include <troupe/picture.h>

/// Bytes that the holder frees. A zero byte follows them.
typedef struct trp_content {
    uint8_t *data;
    size_t size;
} trp_content;

/// `options`, which may be null, with the defaults filled in. The other calls here need that.
trp_read_options trp_read_options_filled(const trp_read_options *options);

/// Blocks. A failure's message starts with the URL.
trp_result trp_read_url(const trp_read_options *options, const char *url, trp_content *content);

/// TRP_OK if the URL can be read, found by reading as little as possible; else why not.
trp_result trp_probe_url(const trp_read_options *options, const char *url);

#endif
