#include "support/archive.h"

#include "base/error.h"
#include "support/check.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char scheme[] = "art:/";

static trp_result read_file(void *context, const char *url, trp_sink *sink) {
    archive *art = context;
    if (++art->reads == art->failing_read) {
        return TRP_FAIL(TRP_ERROR_IO, "the archive is scratched");
    }
    if (strncmp(url, scheme, strlen(scheme)) != 0) {
        return TRP_ERROR_NOT_FOUND;
    }
    const archive_file *file = &art->files[strtoul(url + strlen(scheme), NULL, 10) % ARCHIVE_FILES];
    return file->size.width > 0 ? trp_sink_write(sink, file, sizeof *file) : TRP_ERROR_NOT_FOUND;
}

trp_rgba archive_pixel(const archive_file *file, int32_t x, int32_t y) {
    const trp_rgba color = file->color;
    return file->patterned ? (trp_rgba){(uint8_t)(color.r + x * 5), (uint8_t)(color.g + y * 5),
                                        (uint8_t)(color.b + x / 8 * 3 + y / 8 * 7), 255}
                           : color;
}

static trp_result decode_file(void *context, trp_bytes bytes, trp_canvas *canvas) {
    archive *art = context;
    if (++art->decodes == art->failing_decode) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "the archive is garbled");
    }
    archive_file file;
    if (bytes.size != sizeof file || memcmp(bytes.data, scheme, strlen(scheme)) != 0) {
        return TRP_ERROR_UNSUPPORTED;
    }
    memcpy(&file, bytes.data, sizeof file);
    uint8_t *rgba = NULL;
    TRP_TRY(trp_canvas_allocate(canvas, file.size, &rgba));
    trp_rgba *next = (trp_rgba *)rgba;
    for (int32_t y = 0; y < file.size.height; y++) {
        for (int32_t x = 0; x < file.size.width; x++) {
            *next++ = archive_pixel(&file, x, y);
        }
    }
    return TRP_OK;
}

trp_io archive_io(archive *art) {
    return (trp_io){.reader = {read_file, art}, .decoder = {decode_file, art}};
}

const char *archive_solid(archive *art, size_t number, trp_size size, trp_rgba color) {
    assert_in_range(number, 0, ARCHIVE_FILES - 1);
    archive_file *file = &art->files[number];
    *file = (archive_file){.size = size, .color = color};
    snprintf(file->url, sizeof file->url, "%s%d", scheme, (int)(number % ARCHIVE_FILES));
    return file->url;
}

const char *archive_pattern(archive *art, size_t number, trp_size size) {
    const trp_rgba seed = {(uint8_t)(number * 41), (uint8_t)(number / 16 * 29), (uint8_t)(number * 101), 255};
    const char *url = archive_solid(art, number, size, seed);
    art->files[number].patterned = true;
    return url;
}

const char *archive_missing(archive *art, size_t number) {
    return archive_solid(art, number, (trp_size){0}, (trp_rgba){0});
}
