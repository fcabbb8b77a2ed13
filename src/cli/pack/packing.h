// The steps of `troupe pack`.
#ifndef CLI_PACKING_H
#define CLI_PACKING_H

#include "common/options.h"

typedef struct pack_settings {
    const char *output;
    uint32_t padding, most_side;
    bool untrimmed;
    double fps;
    bool has_pivot;
    trp_vec2 pivot;
} pack_settings;

/// A loose image.
typedef struct piece {
    const char *path;
    char *name;
    trp_size size;
    trp_rect kept;    ///< What trimming leaves of the image.
    uint8_t *rgba;    ///< Of that part.
    trp_point corner; ///< Where that goes in the sheet's image.
} piece;

typedef struct piece_list {
    piece *items;
    size_t count;
} piece_list;

/// Reads, names and trims the images, and prints every failure. `pieces` needs free_pieces() either way.
exit_code load_pieces(word_list paths, const pack_settings *settings, piece_list *pieces);
void free_pieces(piece_list *pieces);

/// The failure of images that do not fit.
trp_result fail_to_fit(const pack_settings *settings);

/// Gives each piece its corner, and draws them all into a picture that the caller frees.
trp_result arrange_pieces(piece_list pieces, const pack_settings *settings, trp_picture *picture);

/// Fails if the file at `output` is one of `inputs`, by any name, or is not a plain file.
trp_result check_output(const char *output, word_list inputs);

/// Fails if there is a picture at `path` that an earlier pack did not write there, or that has changed since.
trp_result check_own_picture(const char *path);

/// Writes the sheet as version 1 JSON, and its picture. Both files appear, or neither does.
trp_result save_sheet(const trp_sheet_desc *sheet, const trp_picture *picture, const pack_settings *settings);

/// The first `length` bytes of `start`, and then `end`, which the caller frees. Null if memory ran out.
char *join_text(const char *start, size_t length, const char *end);

#endif
