// Reading a little-endian binary file. Past the end every read gives zero, so one check after many reads will do.
#ifndef TRP_CURSOR_H
#define TRP_CURSOR_H

#include <troupe/base.h>

typedef struct trp_cursor {
    const uint8_t *next;
    size_t left;
    bool overran;
} trp_cursor;

static inline trp_cursor trp_cursor_over(trp_bytes bytes) {
    return (trp_cursor){bytes.data, bytes.size};
}

/// The next `size` bytes, or none if there are fewer.
static inline trp_bytes trp_take(trp_cursor *cursor, size_t size) {
    if (size > cursor->left) {
        *cursor = (trp_cursor){cursor->next, 0, true};
        return (trp_bytes){cursor->next, 0};
    }
    const trp_bytes taken = {cursor->next, size};
    cursor->next += size;
    cursor->left -= size;
    return taken;
}

static inline uint32_t trp_take_unsigned(trp_cursor *cursor, size_t size) {
    const trp_bytes taken = trp_take(cursor, size);
    uint32_t value = 0;
    for (size_t i = 0; i < taken.size; i++) {
        value |= (uint32_t)((const uint8_t *)taken.data)[i] << 8 * i;
    }
    return value;
}

static inline uint8_t trp_take_u8(trp_cursor *cursor) {
    return (uint8_t)trp_take_unsigned(cursor, 1);
}

static inline uint16_t trp_take_u16(trp_cursor *cursor) {
    return (uint16_t)trp_take_unsigned(cursor, 2);
}

static inline int16_t trp_take_i16(trp_cursor *cursor) {
    return (int16_t)trp_take_unsigned(cursor, 2);
}

static inline uint32_t trp_take_u32(trp_cursor *cursor) {
    return trp_take_unsigned(cursor, 4);
}

static inline int32_t trp_take_i32(trp_cursor *cursor) {
    return (int32_t)trp_take_unsigned(cursor, 4);
}

#endif
