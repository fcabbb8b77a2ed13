#include "formats/tiled/unpack.h"

#include "base/os.h"
#include "formats/common/cursor.h"
#include "formats/common/text.h"
#include "image/read.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
// For a context in memory of our own.
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>
#include <zstd_errors.h>

enum { GID_BYTES = 4, ZLIB_OR_GZIP = MAX_WBITS + 32 };

// What the functions that unpack give in place of a size.
#define TOO_LONG (SIZE_MAX - 1)
#define DAMAGED SIZE_MAX

// An infinite map has thousands of chunks, which share these. Both live in the load's memory, and need no closing.
typedef struct trp_unpacker {
    z_stream zlib;
    ZSTD_DCtx *zstd;
} trp_unpacker;

bool trp_unpack_check_count(const trp_place *place, size_t found, size_t declared) {
    if (found > declared) {
        trp_complain(place, "holds more than the %zu tiles that its width and height make", declared);
    } else if (found < declared) {
        trp_complain(place, "holds %zu tiles, where its width and height make %zu", found, declared);
    }
    return found == declared;
}

bool trp_unpack_csv(trp_field text, trp_gids gids) {
    static const char separators[] = "," TRP_SPACES;
    const char *next = text.text + strspn(text.text, separators);
    size_t count = 0;
    const trp_locale previous = trp_os_use_plain_locale();
    while (*next != '\0' && count < gids.count) {
        char *end = NULL;
        const double number = strtod(next, &end);
        if (end == next || strchr(separators, *end) == NULL || !trp_tiled_is_gid(number)) {
            break;
        }
        gids.items[count++] = (uint32_t)number;
        next = end + strspn(end, separators);
    }
    trp_os_restore_locale(&previous);
    if (*next != '\0' && count < gids.count) {
        trp_complain(&text.place, "tile %zu must be a number from 0 to 4294967295, not \"%.*s\"", count,
                     (int)TRP_MIN(strcspn(next, separators), 40), next);
        return false;
    }
    return trp_unpack_check_count(&text.place, count + (*next != '\0'), gids.count);
}

static void *zlib_allocate(void *loader, unsigned count, unsigned element) {
    return trp_loader_allocate(loader, count, element);
}

static void zlib_free(void *loader, void *block) {
    (void)loader, (void)block;
}

static size_t inflate_into(trp_tiled_map *map, trp_bytes packed, void *bytes, size_t room) {
    z_stream *stream = &map->unpacker->zlib;
    const bool fresh = stream->state == NULL;
    if (fresh) {
        *stream = (z_stream){.zalloc = zlib_allocate, .zfree = zlib_free, .opaque = map->loader};
    }
    if ((fresh ? inflateInit2(stream, ZLIB_OR_GZIP) : inflateReset(stream)) != Z_OK) {
        return DAMAGED;
    }
    stream->next_in = packed.data;
    stream->avail_in = (uInt)TRP_MIN(packed.size, (size_t)UINT_MAX);
    stream->next_out = bytes;
    stream->avail_out = (uInt)TRP_MIN(room, (size_t)UINT_MAX);
    const int status = inflate(stream, Z_FINISH);
    if (status == Z_STREAM_END) {
        return stream->total_out;
    }
    return status == Z_BUF_ERROR && stream->avail_out == 0 && stream->avail_in > 0 ? TOO_LONG : DAMAGED;
}

static size_t decompress_into(trp_tiled_map *map, trp_bytes packed, void *bytes, size_t room) {
    trp_unpacker *unpacker = map->unpacker;
    if (unpacker->zstd == NULL) {
        const size_t size = ZSTD_estimateDCtxSize();
        void *memory = trp_loader_allocate(map->loader, 1, size);
        unpacker->zstd = memory != NULL ? ZSTD_initStaticDCtx(memory, size) : NULL;
    }
    if (unpacker->zstd == NULL) {
        return DAMAGED;
    }
    const size_t size = ZSTD_decompressDCtx(unpacker->zstd, bytes, room, packed.data, packed.size);
    if (ZSTD_isError(size)) {
        return ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall ? TOO_LONG : DAMAGED;
    }
    return size;
}

static size_t unpack_into(trp_tiled_map *map, trp_packing packing, trp_bytes packed, void *bytes, size_t room) {
    if (packing == TRP_PACKING_NONE) {
        memcpy(bytes, packed.data, TRP_MIN(packed.size, room));
        return packed.size <= room ? packed.size : TOO_LONG;
    }
    if (map->unpacker == NULL) {
        map->unpacker = trp_loader_allocate(map->loader, 1, sizeof *map->unpacker);
    }
    if (map->unpacker == NULL) {
        return DAMAGED;
    }
    return (packing == TRP_PACKING_ZSTD ? decompress_into : inflate_into)(map, packed, bytes, room);
}

bool trp_unpack_base64(trp_tiled_map *map, trp_field text, trp_packing packing, trp_gids gids) {
    const trp_read_options *options = &map->loader->options.read;
    const char *url = trp_loader_format(map->loader, "data:;base64,%s", text.text);
    trp_content packed = {0};
    const trp_result result = url != NULL ? trp_read_url(options, url, &packed) : TRP_ERROR_OUT_OF_MEMORY;
    if (result != TRP_OK) {
        trp_report(&text.place, result, "%s", result == TRP_ERROR_FORMAT ? "is not base64" : trp_error_message());
        return false;
    }
    const size_t room = gids.count * GID_BYTES;
    const size_t size = unpack_into(map, packing, (trp_bytes){packed.data, packed.size}, gids.items, room);
    trp_free(&options->allocator, packed.data);
    if (size == DAMAGED) {
        trp_complain(&text.place, "its compressed tiles are damaged or cut short");
        return false;
    }
    if (!trp_unpack_check_count(&text.place, size / GID_BYTES, gids.count)) {
        return false;
    }
    trp_cursor cursor = trp_cursor_over((trp_bytes){gids.items, room});
    for (size_t i = 0; i < gids.count; i++) {
        gids.items[i] = trp_take_u32(&cursor);
    }
    return true;
}
