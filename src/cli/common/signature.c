#include "common/signature.h"

#include "common/system.h"
#include <zlib.h>

#define CHUNK_START "tEXtSoftware\0troupe "

enum { WORD_BYTES = 4, DIGITS = 8, END_BYTES = 12, CHUNK_BYTES = sizeof CHUNK_START - 1 + DIGITS };

/// The signature's chunk, and the chunk that ends every PNG.
typedef struct ending {
    uint8_t length[WORD_BYTES], chunk[CHUNK_BYTES], check[WORD_BYTES], end[END_BYTES];
} ending;

static void put_word(uint8_t bytes[WORD_BYTES], uLong word) {
    for (int i = 0; i < WORD_BYTES; i++) {
        bytes[i] = (uint8_t)(word >> (8 * (WORD_BYTES - 1 - i)));
    }
}

// Reads the next `size` bytes, and gives what should follow them.
static bool make_ending(FILE *file, uint64_t size, const char *signer, ending *made) {
    uLong sum = crc32(0, (const Bytef *)signer, (uInt)strlen(signer));
    uint8_t block[1 << 14];
    for (size_t wanted = 0; size > 0; size -= wanted) {
        wanted = size < sizeof block ? (size_t)size : sizeof block;
        if (fread(block, 1, wanted, file) != wanted) {
            return false;
        }
        sum = crc32(sum, block, (uInt)wanted);
    }
    *made = (ending){.chunk = CHUNK_START, .end = {0, 0, 0, 0, 'I', 'E', 'N', 'D', 0xae, 0x42, 0x60, 0x82}};
    char digits[DIGITS + 1];
    snprintf(digits, sizeof digits, "%08x", (unsigned)sum);
    memcpy(made->chunk + CHUNK_BYTES - DIGITS, digits, DIGITS);
    put_word(made->length, CHUNK_BYTES - WORD_BYTES);
    put_word(made->check, crc32(0, made->chunk, CHUNK_BYTES));
    return true;
}

bool sign_png(const char *path, const char *signer) {
    FILE *file = fopen(path, "r+b");
    if (file == NULL) {
        return false;
    }
    ending made;
    const bool written = make_ending(file, status_of(path).size - END_BYTES, signer, &made) &&
                         fseek(file, 0, SEEK_CUR) == 0 && fwrite(&made, sizeof made, 1, file) == 1;
    return fclose(file) == 0 && written;
}

bool may_replace(const char *path, const char *signer) {
    const file_status status = status_of(path);
    FILE *file = status.kind == KIND_PLAIN && status.size > sizeof(ending) ? fopen(path, "rb") : NULL;
    if (file == NULL) {
        return status.kind == KIND_ABSENT;
    }
    ending expected;
    ending found;
    const bool is_signed = make_ending(file, status.size - sizeof found, signer, &expected) &&
                           fread(&found, sizeof found, 1, file) == 1 && memcmp(&found, &expected, sizeof found) == 0;
    fclose(file);
    return is_signed;
}
