// The FILE of a command, opened for drawing.
#ifndef CLI_SUBJECT_H
#define CLI_SUBJECT_H

#include "common/options.h"

typedef struct subject_options {
    const char *image_url; ///< Replaces the sheet's first image.
    trp_size grid;         ///< If not zero, the file is an image of such cells.
    bool placeholders;
} subject_options;

/// Rows for a command's table.
#define SUBJECT_OPTIONS(options) grid_option(options), image_option(options), placeholders_option(options)

option grid_option(subject_options *options);
option image_option(subject_options *options);
option placeholders_option(subject_options *options);

typedef struct subject {
    const char *file;
    trp_renderer *renderer;
    trp_sheet *sheet;
    trp_image *images;    ///< A lease on each of the sheet's images, which lasts as long as the renderer.
    uint32_t frame_count; ///< Known for a grid too.
} subject;

/// Reads the file, printing its warnings, and makes a renderer for it. Call close_subject() whatever this returns.
trp_result open_subject(subject *opened, const char *file, const subject_options *options,
                        const trp_renderer_desc *renderer);
void close_subject(subject *opened);

/// A frame's untrimmed size, in image pixels. `frame` is less than frame_count.
trp_result subject_frame_size(const subject *opened, trp_frame_index frame, trp_size *size);

/// Fails if writing to `path` would replace the file or one of its images.
trp_result check_not_input(const subject *opened, const char *path);

#endif
