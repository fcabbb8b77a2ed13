#include "formats/tiled/unpack.h"

#include "base/os.h"
#include "formats/common/cursor.h"
#include "formats/common/inflate.h"
#include "formats/common/text.h"
#include "image/read.h"
#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#define SEPARATORS "," TRP_SPACES

enum { GID_BYTES = 4, MOST_DIGITS = 10 };

bool trp_unpack_check_count(const trp_place *place, size_t found, size_t declared) {
    if (found > declared) {
        trp_complain(place, "holds more than the %zu tiles that its width and height make", declared);
    } else if (found < declared) {
        trp_complain(place, "holds %zu tiles, where its width and height make %zu", found, declared);
    }
    return found == declared;
}

// Nearly every gid is a few digits and a comma, for which strtod() is ten times slower. Returns how many there were.
static size_t unpack_plain(const char **text, trp_gids gids) {
    const char *next = *text;
    size_t count = 0;
    while (count < gids.count) {
        uint64_t number = 0;
        size_t length = 0;
        for (; length < MOST_DIGITS && (unsigned)(next[length] - '0') < 10; length++) {
            number = number * 10 + (unsigned)(next[length] - '0');
        }
        if (length == 0 || next[length] != ',' || number > UINT32_MAX) {
            break;
        }
        gids.items[count++] = (uint32_t)number;
        for (next += length + 1; *next == ' ' || *next == '\n'; next++) {
        }
    }
    *text = next + strspn(next, SEPARATORS);
    return count;
}

bool trp_unpack_csv(trp_field text, trp_gids gids) {
    const char *next = text.text + strspn(text.text, SEPARATORS);
    size_t count = 0;
    const trp_locale previous = trp_os_use_plain_locale();
    while (*next != '\0' && count < gids.count) {
        char *end = NULL;
        const double number = strtod(next, &end);
        if (end == next || strchr(SEPARATORS, *end) == NULL || !trp_tiled_is_gid(number)) {
            break;
        }
        gids.items[count++] = (uint32_t)number;
        next = end + strspn(end, SEPARATORS);
        count += unpack_plain(&next, (trp_gids){gids.items + count, gids.count - count});
    }
    trp_os_restore_locale(&previous);
    if (*next != '\0' && count < gids.count) {
        trp_complain(&text.place, "tile %zu must be a number from 0 to 4294967295", count);
        return false;
    }
    return trp_unpack_check_count(&text.place, count + (*next != '\0'), gids.count);
}

// An infinite map has thousands of chunks, which share a context. zstd's stable API takes no allocator.
static trp_unpacked decompress_into(trp_tiled_map *map, trp_bytes packed, void *bytes, size_t room) {
    map->zstd = map->zstd != NULL ? map->zstd : ZSTD_createDCtx();
    if (map->zstd == NULL) {
        trp_loader_check(map->loader, TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "out of memory"));
        return (trp_unpacked){0, TRP_ENDING_DAMAGED};
    }
    const size_t size = ZSTD_decompressDCtx(map->zstd, bytes, room, packed.data, packed.size);
    if (ZSTD_isError(size)) {
        const bool too_long = ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall;
        return (trp_unpacked){0, too_long ? TRP_ENDING_TOO_LONG : TRP_ENDING_DAMAGED};
    }
    return (trp_unpacked){size, TRP_ENDING_WHOLE};
}

static trp_unpacked unpack_into(trp_tiled_map *map, trp_packing packing, trp_bytes packed, void *bytes, size_t room) {
    if (packing == TRP_PACKING_NONE) {
        const size_t size = TRP_MIN(packed.size, room);
        memcpy(bytes, packed.data, size);
        return (trp_unpacked){size, size == packed.size ? TRP_ENDING_WHOLE : TRP_ENDING_TOO_LONG};
    }
    return packing == TRP_PACKING_ZSTD ? decompress_into(map, packed, bytes, room)
                                       : trp_inflate(map->loader, packed, bytes, room);
}

bool trp_unpack_base64(trp_tiled_map *map, trp_field text, trp_packing packing, trp_gids gids) {
    const trp_read_options *options = &map->loader->options.read;
    const char *url = trp_loader_format(map->loader, "data:;base64,%s", text.text);
    trp_file packed = {0};
    const trp_result result = url != NULL ? trp_read(options, (trp_request){url}, &packed) : TRP_ERROR_OUT_OF_MEMORY;
    if (result != TRP_OK) {
        trp_report(&text.place, result, "%s", result == TRP_ERROR_FORMAT ? "is not base64" : trp_error_message());
        return false;
    }
    const size_t room = gids.count * GID_BYTES;
    const trp_unpacked unpacked = unpack_into(map, packing, trp_file_bytes(&packed), gids.items, room);
    trp_file_destroy(&packed);
    if (unpacked.ending == TRP_ENDING_DAMAGED || unpacked.ending == TRP_ENDING_CUT_SHORT) {
        trp_complain(&text.place, "its compressed tiles are damaged or cut short");
        return false;
    }
    const size_t found = unpacked.ending == TRP_ENDING_WHOLE ? unpacked.size / GID_BYTES : SIZE_MAX;
    if (!trp_unpack_check_count(&text.place, found, gids.count)) {
        return false;
    }
    trp_cursor cursor = trp_cursor_over((trp_bytes){gids.items, room});
    for (size_t i = 0; i < gids.count; i++) {
        gids.items[i] = trp_take_u32(&cursor);
    }
    return true;
}
