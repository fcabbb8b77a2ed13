#include "formats/tiled/unpack.h"

#include "base/bits.h"
#include "base/os.h"
#include "formats/common/inflate.h"
#include "formats/common/text.h"
#include "image/base64.h"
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

// The number that the first digits of eight characters make, with no branch on how many they are.
static TRP_INLINE uint64_t read_digits(const char *text, size_t *length) {
    uint64_t word = 0;
    memcpy(&word, text, sizeof word);
    word ^= 0x3030303030303030U;
    const uint64_t others = (word | (word + 0x7676767676767676U)) & 0x8080808080808080U;
    *length = others != 0 ? trp_trailing_zeros(others) / 8 : 8;
    word = *length > 0 ? word << (64 - 8 * *length) : 0;
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ffU;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffffU;
    return (word * 10000 + (word >> 32)) & UINT32_MAX;
}

// Nearly every gid is a few digits and a comma, for which strtod() is ten times slower. Returns how many there were.
static size_t unpack_plain(const char **text, const char *end, trp_gids gids) {
    const char *next = *text;
    size_t count = 0;
    while (count < gids.count && end - next > MOST_DIGITS) {
        size_t length = 0;
        uint64_t number = read_digits(next, &length);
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
    const char *text_end = next + strlen(next);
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
        count += unpack_plain(&next, text_end, (trp_gids){gids.items + count, gids.count - count});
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
    const trp_allocator *allocator = &map->loader->options.read.allocator;
    const trp_bytes digits = trp_text_bytes(text.text);
    uint8_t *packed = trp_allocate(allocator, trp_base64_room(digits.size), 1);
    size_t size = 0;
    const trp_result result = packed != NULL ? trp_base64_decode(digits, packed, &size) : TRP_ERROR_OUT_OF_MEMORY;
    // Gids are little-endian, as every supported machine is.
    const trp_unpacked unpacked =
        result == TRP_OK ? unpack_into(map, packing, (trp_bytes){packed, size}, gids.items, gids.count * GID_BYTES)
                         : (trp_unpacked){0};
    trp_free(allocator, packed);
    if (result != TRP_OK) {
        trp_report(&text.place, result, "%s", result == TRP_ERROR_FORMAT ? "is not base64" : trp_error_message());
        return false;
    }
    if (unpacked.ending == TRP_ENDING_DAMAGED || unpacked.ending == TRP_ENDING_CUT_SHORT) {
        trp_complain(&text.place, "its compressed tiles are damaged or cut short");
        return false;
    }
    const size_t found = unpacked.ending == TRP_ENDING_WHOLE ? unpacked.size / GID_BYTES : SIZE_MAX;
    return trp_unpack_check_count(&text.place, found, gids.count);
}
