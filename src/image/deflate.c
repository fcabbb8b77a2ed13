#include "image/deflate.h"

#include "base/error.h"

#if TRP_HAS_LIBDEFLATE

#include <libdeflate.h>

size_t trp_deflate_bound(size_t size) {
    return libdeflate_zlib_compress_bound(NULL, size);
}

trp_result trp_deflate(trp_bytes bytes, int level, uint8_t *packed, size_t *size) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    if (compressor == NULL) {
        return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "out of memory while encoding");
    }
    *size = libdeflate_zlib_compress(compressor, bytes.data, bytes.size, packed, trp_deflate_bound(bytes.size));
    libdeflate_free_compressor(compressor);
    return TRP_OK;
}

#else

#include <zlib.h>

size_t trp_deflate_bound(size_t size) {
    return compressBound((uLong)size);
}

trp_result trp_deflate(trp_bytes bytes, int level, uint8_t *packed, size_t *size) {
    uLongf length = compressBound((uLong)bytes.size);
    const int status = compress2(packed, &length, bytes.data, (uLong)bytes.size, level);
    *size = length;
    return status == Z_OK ? TRP_OK : TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "out of memory while encoding");
}

#endif
