#include "render/film.h"

#include "common/saving.h"
#include "common/system.h"
#include <stdlib.h>

enum { MESSAGE_SIZE = 2048 };

// Encoding takes as much again.
static const double MOST_PICTURE_BYTES = 512e6;

typedef struct film_frame {
    char *path; ///< Null while its place is free.
    trp_picture picture;
    thread encoder;
    trp_file png;
    trp_result result;
    char message[MESSAGE_SIZE];
} film_frame;

struct film {
    size_t count, next; ///< The frames are a ring, whose next place holds the oldest.
    bool has_failed;
    film_frame frames[];
};

trp_result open_film(trp_size size, film **opened) {
    const size_t fitting = (size_t)(MOST_PICTURE_BYTES / (4.0 * size.width * size.height));
    // With one more than there are cores, none is idle while the oldest is awaited.
    const size_t count = fitting > core_count() ? core_count() + 1 : fitting > 0 ? fitting : 1;
    *opened = calloc(1, sizeof **opened + count * sizeof(film_frame));
    if (*opened == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    (*opened)->count = count;
    return TRP_OK;
}

static void encode(void *context) {
    film_frame *frame = context;
    frame->result = trp_picture_encode(&frame->picture, &frame->png);
    snprintf(frame->message, sizeof frame->message, "%s", trp_error_message());
    trp_picture_destroy(&frame->picture);
}

static trp_result print_png(FILE *stream, const void *context) {
    const trp_file *png = context;
    fwrite(png->data, 1, png->size, stream);
    return TRP_OK;
}

// Frees the next place, and writes what it held.
static trp_result write_oldest(film *opened) {
    film_frame *frame = &opened->frames[opened->next];
    if (frame->path == NULL) {
        return TRP_OK;
    }
    join_thread(&frame->encoder);
    trp_result result = TRP_OK;
    if (!opened->has_failed) {
        result = frame->result == TRP_OK
                     ? save_files(&(output_file){frame->path, .print = print_png, .context = &frame->png}, 1)
                     : FAIL(frame->result, "%s: %s", frame->path, frame->message);
        opened->has_failed = result != TRP_OK;
    }
    trp_file_destroy(&frame->png);
    free(frame->path);
    frame->path = NULL;
    return result;
}

trp_result add_to_film(film *opened, trp_picture picture, char *path) {
    film_frame *frame = &opened->frames[opened->next];
    *frame = (film_frame){path, picture};
    if (!start_thread(&frame->encoder, encode, frame)) {
        const trp_result result = FAIL(TRP_ERROR_OUT_OF_MEMORY, "%s: cannot start a thread to encode it on", path);
        trp_picture_destroy(&frame->picture);
        free(path);
        frame->path = NULL;
        return result;
    }
    opened->next = (opened->next + 1) % opened->count;
    return write_oldest(opened);
}

trp_result close_film(film *opened, trp_result result) {
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s", trp_error_message());
    trp_result earlier = TRP_OK;
    for (size_t i = 0; i < opened->count; i++, opened->next = (opened->next + 1) % opened->count) {
        const trp_result written = write_oldest(opened);
        earlier = earlier == TRP_OK ? written : earlier;
    }
    free(opened);
    return earlier != TRP_OK || result == TRP_OK ? earlier : FAIL(result, "%s", message);
}
