// The FILE of a command, opened for drawing: an image, a sheet or a scene.
#ifndef CLI_SUBJECT_H
#define CLI_SUBJECT_H

#include "common/content.h"
#include "common/options.h"

typedef struct subject_options {
    const char *image_url; ///< Replaces the sheet's first image.
    trp_size grid;         ///< If not zero, the file is an image of such cells.
    const char *layout;    ///< Of a scene.
    bool placeholders;
    bool has_filter; ///< Use `filter`, whatever the file says.
    trp_filter filter;
    bool quiet;        ///< Print no warnings.
    trp_bytes content; ///< If it has data, the file has been read already. It must outlive the subject.
} subject_options;

/// Rows for a command's table.
#define SUBJECT_OPTIONS(options)                                                                                       \
    layout_option(options), grid_option(options), image_option(options), placeholders_option(options)

option layout_option(subject_options *options);
option grid_option(subject_options *options);
option image_option(subject_options *options);
option placeholders_option(subject_options *options);
option filter_option(subject_options *options);

/// Once it is open, it has either a world or a sheet.
typedef struct subject {
    const char *file;
    trp_file content;
    trp_io io;
    struct watch *inputs; ///< Null unless open_subject() made it.
    subject_options options;
    trp_renderer *renderer;
    bool borrows_renderer;
    trp_world *world; ///< Its scene is ready to draw, with the file's own camera.
    trp_sheet *sheet;
    uint32_t frame_count; ///< Of the sheet; known for a grid too.
    trp_image *images;    ///< Leases: on each of the sheet's images, or on the world's placeholders.
    size_t image_count;
} subject;

/// Reads the file, printing its warnings, and makes a renderer for it. Call close_subject() whatever this returns.
trp_result open_subject(subject *opened, const char *file, const subject_options *options,
                        const trp_renderer_desc *renderer);

/// The same in steps, for a renderer of the caller's, which must have the same `io` and outlive the subject. Any file
/// is first loaded as a world, off this thread and with its images read anew. Place it once trp_world_poll() has built
/// that, or with no world to take it for a sheet. Placing does not wait for a world's images.
trp_result read_subject(subject *opened, const char *file, const subject_options *options, const trp_io *io);
trp_result begin_subject(subject *opened, trp_renderer *renderer);
trp_result place_subject(subject *opened, trp_renderer *renderer);

/// Whether a world that is built came from a scene's file, and not from an image or a sheet. Accepts null.
bool is_scene(const trp_world *world);

/// Accepts a zeroed subject.
void close_subject(subject *opened);

/// The filter for the sheet's actors.
trp_filter subject_filter(const subject *opened);

/// Waits for a scene that shows the subject. With --placeholders, what cannot be drawn right is no failure.
trp_result wait_for_subject(const subject *opened, trp_scene *scene);

/// A frame's image pixels per world unit.
float subject_resolution(const subject *opened, trp_frame_index frame);

/// A frame's untrimmed size, in image pixels. `frame` is less than frame_count.
trp_result subject_frame_size(const subject *opened, trp_frame_index frame, trp_size *size);

/// What --layout knows it by: its name, or else its id.
const char *layout_name(const trp_node *layout);

/// Fails, saying that `flag` is for sheets, if the file is a scene.
trp_result check_not_scene(const subject *opened, const char *flag);

/// Fails if writing to `path` would replace the file or one that it names. It is for after open_subject().
trp_result check_not_input(const subject *opened, const char *path);

#endif
