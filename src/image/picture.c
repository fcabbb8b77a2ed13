#include <troupe/picture.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/os.h"
#include "image/decode.h"
#include "image/png_encode.h"
#include "image/read.h"
#include "image/url.h"

static trp_result load_resolved(const trp_read_options *options, const char *url, trp_picture *picture) {
    trp_file file;
    TRP_TRY(trp_read(options, (trp_request){url}, &file));
    const trp_result result = trp_decode(&(trp_decoding){options}, trp_file_bytes(&file), picture);
    trp_file_destroy(&file);
    return result == TRP_OK ? TRP_OK : trp_error_at(result, url);
}

trp_result trp_picture_load(const char *url, const trp_read_options *options, trp_picture *picture) {
    TRP_NEED(url);
    TRP_NEED(picture);
    const trp_read_options filled = trp_read_options_filled(options);
    char *resolved = NULL;
    TRP_TRY(trp_url_resolve(&filled.allocator, filled.io.base_url, url, &resolved));
    const trp_result result = load_resolved(&filled, resolved, picture);
    trp_free(&filled.allocator, resolved);
    return result;
}

trp_result trp_picture_encode(const trp_picture *picture, trp_file *png) {
    TRP_NEED(picture);
    TRP_NEED(picture->rgba);
    TRP_NEED(png);
    if (picture->width <= 0 || picture->height <= 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a picture of %d x %d has no pixels", picture->width, picture->height);
    }
    return trp_png_encode(picture, png);
}

trp_result trp_picture_save(const trp_picture *picture, const char *path) {
    TRP_NEED(picture);
    TRP_NEED(picture->rgba);
    TRP_NEED(path);
    trp_file png = {0};
    trp_result result = trp_picture_encode(picture, &png);
    if (result == TRP_OK) {
        result = trp_os_write_file(&picture->allocator, path, trp_file_bytes(&png));
        trp_file_destroy(&png);
    }
    return result == TRP_OK ? TRP_OK : trp_error_at(result, path);
}

void trp_picture_destroy(trp_picture *picture) {
    if (picture != NULL) {
        trp_free(&picture->allocator, picture->rgba);
        *picture = (trp_picture){0};
    }
}
