#include "formats/common/inflate.h"

#include "base/memory.h"
#include <limits.h>

#define ZLIB_CONST
#include <zlib.h>

enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };

static void *zlib_allocate(void *loader, unsigned count, unsigned element) {
    return trp_loader_allocate(loader, count, element);
}

static void zlib_free(void *loader, void *block) {
    (void)loader, (void)block;
}

// A file's thousands of chunks or cels share one stream, which lives in the load's memory and needs no closing.
static z_stream *begin_stream(trp_loader *loader) {
    if (loader->inflater != NULL) {
        return inflateReset(loader->inflater) == Z_OK ? loader->inflater : NULL;
    }
    z_stream *stream = trp_loader_allocate(loader, 1, sizeof *stream);
    if (stream != NULL) {
        *stream = (z_stream){.zalloc = zlib_allocate, .zfree = zlib_free, .opaque = loader};
        loader->inflater = inflateInit2(stream, ZLIB_OR_GZIP) == Z_OK ? stream : NULL;
    }
    return loader->inflater;
}

trp_unpacked trp_inflate(trp_loader *loader, trp_bytes packed, void *bytes, size_t room) {
    z_stream *stream = begin_stream(loader);
    if (stream == NULL) {
        return (trp_unpacked){0, TRP_ENDING_DAMAGED};
    }
    stream->next_in = packed.data;
    stream->avail_in = (uInt)TRP_MIN(packed.size, (size_t)UINT_MAX);
    stream->next_out = bytes;
    stream->avail_out = (uInt)TRP_MIN(room, (size_t)UINT_MAX);
    const int status = inflate(stream, Z_FINISH);
    if (status == Z_BUF_ERROR) {
        return (trp_unpacked){stream->total_out, stream->avail_in > 0 ? TRP_ENDING_TOO_LONG : TRP_ENDING_CUT_SHORT};
    }
    return (trp_unpacked){stream->total_out, status == Z_STREAM_END ? TRP_ENDING_WHOLE : TRP_ENDING_DAMAGED};
}
