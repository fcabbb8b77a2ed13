#include "support/ase_file.h"

#include "support/check.h"
#include <string.h>
#include <zlib.h>

static void store(uint8_t *bytes, uint64_t value, size_t width) {
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static void put_bytes(ase_file *file, const void *data, size_t size) {
    assert_true(size <= sizeof file->bytes - file->size);
    memcpy(file->bytes + file->size, data, size);
    file->size += size;
    const size_t starts[] = {0, file->frame, file->chunk};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        store(file->bytes + starts[i], file->size - starts[i], 4);
    }
}

void ase_put(ase_file *file, const char *widths, ...) {
    va_list numbers;
    va_start(numbers, widths);
    for (; *widths != '\0'; widths++) {
        uint8_t bytes[8];
        store(bytes, va_arg(numbers, unsigned), sizeof bytes);
        put_bytes(file, bytes, (size_t)(*widths - '0'));
    }
    va_end(numbers);
}

void ase_put_name(ase_file *file, const char *name) {
    ase_put(file, "2", (unsigned)strlen(name));
    put_bytes(file, name, strlen(name));
}

void ase_put_compressed(ase_file *file, trp_bytes data, bool with_length) {
    uint8_t packed[sizeof file->bytes];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, data.data, data.size), Z_OK);
    ase_put(file, with_length ? "4" : "", (unsigned)size);
    put_bytes(file, packed, size);
}

void ase_begin(ase_file *file, trp_size size, uint16_t bits, uint32_t flags) {
    *file = (ase_file){0};
    ase_put(file, "42222242", 0, 0xA5E0, 0, size.width, size.height, bits, flags, 70);
    file->size = 128;
    ase_add_frame(file, 100);
}

void ase_add_frame(ase_file *file, uint16_t milliseconds) {
    file->bytes[6]++;
    file->frame = file->chunk = file->size;
    ase_put(file, "422224", 0, 0xF1FA, 0, milliseconds, 0, 0);
}

void ase_add_chunk(ase_file *file, uint16_t type) {
    file->bytes[file->frame + 6]++;
    file->chunk = file->size;
    ase_put(file, "42", 0, type);
}

void ase_add_layer(ase_file *file, ase_layer layer) {
    ase_add_chunk(file, 0x2004);
    ase_put(file, "2224213", !layer.hidden + 8 * layer.background + 64 * layer.reference, layer.kind, layer.depth, 0,
            layer.mode, 255 - layer.fading, 0);
    ase_put_name(file, "ink");
    ase_put(file, layer.kind == ASE_TILEMAP ? "4" : "", 0);
}

void ase_add_cel(ase_file *file, ase_cel cel) {
    ase_add_chunk(file, 0x2005);
    ase_put(file, "2221225", cel.layer, cel.x, cel.y, 255 - cel.fading, cel.kind, cel.z_index, 0);
    if (cel.kind == ASE_LINKED) {
        ase_put(file, "2", cel.link);
        return;
    }
    ase_put(file, "22", cel.width, cel.height);
    ase_put(file, cel.kind == ASE_TILES ? "2444482" : "", 32, 0x1fffffff, 1U << 31, 1U << 30, 1U << 29, 0, 0);
    if (cel.kind == ASE_RAW) {
        put_bytes(file, cel.data.data, cel.data.size);
    } else {
        ase_put_compressed(file, cel.data, false);
    }
}

void ase_add_palette(ase_file *file, uint32_t first, const trp_rgba *colors, uint32_t count) {
    ase_add_chunk(file, 0x2019);
    ase_put(file, "4448", first + count, first, first + count - 1, 0);
    for (uint32_t i = 0; i < count; i++) {
        ase_put(file, "21111", 1, colors[i].r, colors[i].g, colors[i].b, colors[i].a);
        ase_put_name(file, "shade");
    }
}
