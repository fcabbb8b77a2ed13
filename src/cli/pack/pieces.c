#include "common/system.h"
#include "pack/packing.h"
#include <stdlib.h>
#include <string.h>

char *join_text(const char *start, size_t length, const char *end) {
    const size_t size = length + strlen(end) + 1;
    char *joined = malloc(size);
    if (joined != NULL) {
        snprintf(joined, size, "%.*s%s", (int)length, start, end);
    }
    return joined;
}

// A picture with nothing in it keeps one transparent pixel, since a frame cannot be empty.
static trp_rect visible_part(const trp_picture *picture) {
    trp_point least = {picture->width, picture->height};
    trp_point most = {-1, -1};
    const uint8_t *alpha = picture->rgba + 3;
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            if (alpha[4 * ((size_t)y * (size_t)picture->width + (size_t)x)] != 0) {
                least = (trp_point){x < least.x ? x : least.x, y < least.y ? y : least.y};
                most = (trp_point){x > most.x ? x : most.x, y};
            }
        }
    }
    return most.x < 0 ? (trp_rect){0, 0, 1, 1}
                      : (trp_rect){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

// The length of the folder that all the paths start with.
static size_t shared_folder(piece_list pieces) {
    const char *first = pieces.items[0].path;
    size_t length = (size_t)(base_name(first) - first);
    for (size_t i = 1; i < pieces.count; i++) {
        while (length > 0 &&
               (strchr(SLASHES, first[length - 1]) == NULL || strncmp(first, pieces.items[i].path, length) != 0)) {
            length--;
        }
    }
    return length;
}

static trp_result name_pieces(piece_list pieces, bool with_folders) {
    const size_t shared = shared_folder(pieces);
    for (size_t i = 0; i < pieces.count; i++) {
        piece *next = &pieces.items[i];
        const char *start = with_folders ? next->path + shared : base_name(next->path);
        const char *dot = strrchr(base_name(start), '.');
        free(next->name);
        next->name =
            join_text(start, dot != NULL && dot > base_name(start) ? (size_t)(dot - start) : strlen(start), "");
        if (next->name == NULL) {
            return FAIL_OUT_OF_MEMORY();
        }
    }
    return TRP_OK;
}

static int compare_names(const void *first, const void *second) {
    return strcmp((*(const piece *const *)first)->name, (*(const piece *const *)second)->name);
}

static trp_result check_names_differ(piece_list pieces) {
    const piece **sorted = calloc(pieces.count, sizeof *sorted);
    if (sorted == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (size_t i = 0; i < pieces.count; i++) {
        sorted[i] = &pieces.items[i];
    }
    qsort(sorted, pieces.count, sizeof *sorted, compare_names);
    trp_result result = TRP_OK;
    for (size_t i = 1; result == TRP_OK && i < pieces.count; i++) {
        if (compare_names(&sorted[i - 1], &sorted[i]) == 0) {
            result = FAIL(TRP_ERROR_ARGUMENT, "%s and %s would both be the frame \"%s\"; rename one, or leave it out",
                          sorted[i - 1]->path, sorted[i]->path, sorted[i]->name);
        }
    }
    free(sorted);
    return result;
}

// Folders come into the names only if the files' own names do not tell them apart.
static trp_result choose_names(piece_list pieces) {
    TRY(name_pieces(pieces, false));
    if (check_names_differ(pieces) == TRP_OK) {
        return TRP_OK;
    }
    TRY(name_pieces(pieces, true));
    return check_names_differ(pieces);
}

static trp_result keep_part(piece *loose, const trp_picture *picture, trp_rect kept) {
    const size_t row = 4 * (size_t)kept.width;
    *loose = (piece){loose->path, NULL, {picture->width, picture->height}, kept, malloc(row * (size_t)kept.height)};
    for (int32_t y = 0; loose->rgba != NULL && y < kept.height; y++) {
        const size_t from = (size_t)(kept.y + y) * (size_t)picture->width + (size_t)kept.x;
        memcpy(loose->rgba + (size_t)y * row, picture->rgba + 4 * from, row);
    }
    return loose->rgba != NULL ? TRP_OK : FAIL_OUT_OF_MEMORY();
}

static trp_result load_piece(piece *loose, bool untrimmed) {
    trp_picture picture = {0};
    TRY(trp_picture_load(loose->path, NULL, &picture));
    const trp_result result = keep_part(
        loose, &picture, untrimmed ? (trp_rect){0, 0, picture.width, picture.height} : visible_part(&picture));
    trp_picture_destroy(&picture);
    return result;
}

exit_code load_pieces(word_list paths, const pack_settings *settings, piece_list *pieces) {
    *pieces = (piece_list){calloc(paths.count, sizeof(piece))};
    if (pieces->items == NULL) {
        return exit_code_of(FAIL_OUT_OF_MEMORY());
    }
    pieces->count = paths.count;
    bool failed = false;
    double area = 0;
    for (size_t i = 0; i < paths.count; i++) {
        pieces->items[i].path = paths.items[i];
        failed |= exit_code_of(load_piece(&pieces->items[i], settings->untrimmed)) != EXIT_OK;
        area += (double)pieces->items[i].kept.width * pieces->items[i].kept.height;
        if (area > (double)settings->most_side * settings->most_side) {
            return exit_code_of(fail_to_fit(settings));
        }
    }
    return failed ? EXIT_FAILED : exit_code_of(choose_names(*pieces));
}

void free_pieces(piece_list *pieces) {
    for (size_t i = 0; i < pieces->count; i++) {
        free(pieces->items[i].name);
        free(pieces->items[i].rgba);
    }
    free(pieces->items);
}
