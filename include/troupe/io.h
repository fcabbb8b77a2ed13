// Where bytes come from, and how they become pixels.
//
// A URL is one of:
// - a path, taken literally: `%`, `#` and `?` mean nothing in it. On Windows it may have a drive and backslashes;
// - `file:///...`, with percent escapes;
// - `data:...`, plain or base64;
// - `http://...` or `https://...`, if trp_io.allow_network is set;
// - `scheme:/...` for any other scheme, which only a trp_reader can serve.
#ifndef TRP_IO_H
#define TRP_IO_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Collects a file's bytes during a read.
typedef struct trp_sink trp_sink;

/// Appends to the file being read. Returns TRP_ERROR_LIMIT past trp_limits.file_bytes.
TRP_API trp_result trp_sink_write(trp_sink *sink, const void *data, size_t size);

/// Serves URLs from a host's archive. It is asked first for every URL but `data:`, from several threads at once.
typedef struct trp_reader {
    /// Writes the content of the resolved `url` to `sink`, passing on any failure of trp_sink_write().
    /// Returning TRP_ERROR_NOT_FOUND leaves the URL to troupe.
    trp_result (*read)(void *context, const char *url, trp_sink *sink);
    void *context;
} trp_reader;

/// Holds an image's pixels during a decode.
typedef struct trp_canvas trp_canvas;

/// Gives a decoder rows to fill: transparent, RGBA8, top first, tightly packed. troupe owns them.
/// Returns TRP_ERROR_LIMIT past trp_limits.image_side.
TRP_API trp_result trp_canvas_allocate(trp_canvas *canvas, trp_size size, uint8_t **rgba);

/// The allocator that a decoder should use for its own work. Valid during the decode.
TRP_API const trp_allocator *trp_canvas_allocator(const trp_canvas *canvas);

/// The limits, defaults filled in, that a decoder should keep to. Valid during the decode.
TRP_API const trp_limits *trp_canvas_limits(const trp_canvas *canvas);

/// Decodes an image format of the host's. It is asked before troupe's own, from several threads at once.
typedef struct trp_decoder {
    /// Calls trp_canvas_allocate() and fills the rows. Returning TRP_ERROR_UNSUPPORTED leaves the file to troupe.
    trp_result (*decode)(void *context, trp_bytes file, trp_canvas *canvas);
    void *context;
} trp_decoder;

/// How URLs are resolved, read and decoded. The callbacks' contexts must outlive whatever is given this.
typedef struct trp_io {
    const char *base_url; ///< The folder that relative URLs start from. Default: the working directory.
    trp_reader reader;
    trp_decoder decoder;
    bool allow_network;     ///< Lets `http:` and `https:` URLs be fetched, in a build with libcurl.
    double network_seconds; ///< Time limit for one fetch. Default 30.
} trp_io;

#ifdef __cplusplus
}
#endif
#endif
