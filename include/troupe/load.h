// Sheets from files. The format is recognised by content; docs/formats.md lists them.
#ifndef TRP_LOAD_H
#define TRP_LOAD_H

#include "sheet.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a problem in a file means for the load.
typedef enum trp_severity {
    TRP_SEVERITY_WARNING, ///< The sheet loads, with what the message says recovered or left out.
    TRP_SEVERITY_ERROR,   ///< The load fails.
} trp_severity;

/// Receives every problem in a file, each with its place, on the thread that loads, or that polls a world.
typedef struct trp_problems {
    void (*report)(void *context, trp_severity severity, const char *message);
    void *context;
} trp_problems;

/// What only trp_font_load() reads. All zero is a file's first font, at 16 pixels if it has no size of its own.
typedef struct trp_font_options {
    float size;    ///< Pixels to the em, from 1 to 4,096; 0 is 16. A BMFont has the size that it was made at.
    uint32_t face; ///< Which of a collection's fonts, from 0.
    /// Fonts for the characters that this one lacks, in the order to try them, each followed by its own: at most 63 in
    /// all. The new font keeps them alive, and shows them at its own size.
    struct trp_font *const *fallbacks;
    size_t fallback_count;
    /// Above 0, a BMFont that does not say that it is a distance field is read as one, with this many pixels from its
    /// least value to its greatest.
    float distance_range;
} trp_font_options;

/// How to read a file. A renderer's allocator, io and limits do not apply: give them in `read`.
typedef struct trp_load_options {
    trp_read_options read;
    trp_problems problems;
    trp_bytes content;         ///< The file itself, in place of reading the URL, which may then be null.
    const char *image_url;     ///< Used in place of the first image that the file names.
    bool allow_missing_images; ///< An image that cannot be found is a warning, not an error.
    bool ignore_repeats;       ///< Aseprite tags and GIFs with a repeat count loop for ever.
    bool check_images;         ///< Decodes each image; a damaged one, or a frame that ends outside it, is an error.
    trp_font_options font;
} trp_load_options;

/// Reads a sheet file, or a bare image as a sheet of one frame, blocking. It decodes an image only to check it: if
/// asked to, or if it is larger than the file says. `options` may be null. The caller releases the sheet. On failure
/// the result and the message are the first error's. Any thread.
TRP_API trp_result trp_sheet_load(const char *url, const trp_load_options *options, trp_sheet **sheet);

/// Loads the sheet's file again and puts it behind the same handle, as trp_sheet_replace() does and under its rules.
/// On failure the sheet is unchanged. Images are reloaded apart, by trp_image_reload().
TRP_API trp_result trp_sheet_reload(trp_sheet *sheet, const trp_load_options *options);

/// trp_sheet_create() with the clips that the frames' names imply, in place of any in `desc`: names that differ only in
/// a trailing number, as "run-2.png" and "run-10.png" do, form a looping clip in numeric order. Any thread.
TRP_API trp_result trp_sheet_create_with_named_clips(const trp_sheet_desc *desc, trp_sheet **sheet);

#ifdef __cplusplus
}
#endif
#endif
