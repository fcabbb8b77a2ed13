// A sheet while a format reads it. Each part is checked as it is added, so that a problem has its place in the file.
// Names are not copied: they must last as long as the load.
#ifndef TRP_DRAFT_H
#define TRP_DRAFT_H

#include "base/map.h"
#include "base/memory.h"
#include "formats/common/document.h"
#include "formats/numbering.h"
#include "image/repack.h"

/// What a format makes of two frames, or two clips, with one name.
typedef enum trp_repeats {
    TRP_REPEATS_WARNED,
    TRP_REPEATS_ALLOWED,
    TRP_REPEATS_REFUSED,
} trp_repeats;

/// How a document names one of its images.
typedef struct trp_page_desc {
    const char *path;  ///< May be null.
    bool first;        ///< Only a document's first image may turn out to be the one named after it.
    bool path_ignored; ///< The format's own engines go by the document's name.
    bool premultiplied;
    trp_size size; ///< What the document says that it is, or zero.
    bool shared;   ///< Other art may lie beside that much of it.
} trp_page_desc;

typedef struct trp_draft_page {
    trp_page_desc desc;
    const trp_document *document; ///< That names it; null if none does.
    const char *label;            ///< For messages.
    trp_size size;                ///< The image's own. Zero if that is not known.
    trp_size reach;               ///< Of its frames.
    float resolution;             ///< 0 if it is the sheet's.
    bool repacked;
} trp_draft_page;

/// What has to be done to a frame's rectangle before it can be drawn. All zero is nothing.
typedef struct trp_treatment {
    uint32_t mirrors; ///< TRP_MIRROR_*, of the whole upright frame.
    trp_channels channels;
    const trp_triangle *triangles;
    uint32_t triangle_count;
    trp_frame_index frame; ///< The draft sets it.
} trp_treatment;

typedef struct trp_draft {
    trp_loader *loader;
    trp_sheet_desc desc; ///< But for its lists, which follow.
    trp_repeats repeats;
    bool strict; ///< A frame that overhangs its image is a bad one, and is not cut to fit.
    TRP_ARRAY(trp_image_desc) images;
    TRP_ARRAY(trp_draft_page) pages; ///< One for each image.
    TRP_ARRAY(trp_frame_desc) frames;
    TRP_ARRAY(trp_clip_desc) clips;
    TRP_ARRAY(trp_slice_desc) slices;
    TRP_ARRAY(trp_treatment) treatments; ///< In order of frame.
    trp_map frame_names, clip_names;
    uint32_t blank_image; ///< 0 until a frame needs it.
    size_t step_count;    ///< In all clips.
} trp_draft;

/// A clip whose steps its format has yet to fill in.
typedef struct trp_draft_clip {
    const char *name;
    trp_frame_index *frames;
    double *durations; ///< Seconds; 8 fps at first.
    uint32_t step_count;
    bool once;
    TRP_ARRAY(trp_marker) markers;
} trp_draft_clip;

/// These add an image and return its index: one that the document names, the document itself, and one as it is given.
uint32_t trp_draft_add_page(trp_draft *draft, const trp_document *document, const trp_place *place, trp_page_desc page);
uint32_t trp_draft_add_embedded(trp_draft *draft, const trp_document *document, trp_decoder decoder);
uint32_t trp_draft_add_image(trp_draft *draft, const trp_place *place, trp_image_desc image, const char *label);

/// Sets the resolution of the latest page. That of the first is the sheet's.
void trp_draft_set_resolution(trp_draft *draft, double resolution);

/// Even a bad frame is added, so that later ones keep their positions.
void trp_draft_add_frame(trp_draft *draft, const trp_place *place, trp_frame_desc frame);
void trp_draft_add_treated(trp_draft *draft, const trp_place *place, trp_frame_desc frame, trp_treatment treatment);

/// Mends what packers write. A side of 0 gets the length that the stored part needs, and an empty picture a transparent
/// pixel. A frame whose stored part sticks out of it is widened, with a warning, leaving the picture where it was.
void trp_draft_fit_frame(trp_draft *draft, const trp_place *place, trp_frame_desc *frame);

/// Sets the stretching middle of a nine-slice, once the frame's size is set. One that does not fit gets a warning.
void trp_draft_set_center(const trp_place *place, trp_frame_desc *frame, trp_rect center);

/// The first frame, or clip, of that name.
bool trp_draft_find_frame(const trp_draft *draft, const char *name, trp_frame_index *frame);
bool trp_draft_find_clip(const trp_draft *draft, const char *name, trp_clip_index *clip);

/// Makes room for a clip's steps, unless there are none or too many. The name is that of the place.
bool trp_draft_begin_clip(trp_draft *draft, const trp_place *place, uint64_t step_count, trp_draft_clip *clip);
void trp_draft_add_clip(trp_draft *draft, const trp_place *place, const trp_draft_clip *clip);

/// These add clips that loop: those of a list, and those that the frames' names imply.
/// `durations`, which may be null, has seconds for each frame.
void trp_draft_add_clip_list(trp_draft *draft, const trp_place *place, trp_clip_list found, const double *durations);
void trp_draft_add_named_clips(trp_draft *draft, const trp_place *place, const double *durations);

/// The same for the frames of Adobe Animate, which appends four digits to a symbol's name, though that end in a digit.
void trp_draft_add_symbol_clips(trp_draft *draft, const trp_place *place);

/// Puts the keys in order of frame.
void trp_draft_add_slice(trp_draft *draft, const char *name, trp_slice_key *keys, size_t key_count);

/// Two steps of trp_draft_finish(): refusing images that were scaled after the sheet was made, and repacking those
/// that have frames with a treatment.
void trp_draft_check_pages(trp_draft *draft);
void trp_draft_repack(trp_draft *draft);

/// Makes the sheet unless the load has failed, and frees the draft.
void trp_draft_finish(trp_draft *draft, trp_sheet **sheet);

#endif
