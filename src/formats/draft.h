// A sheet while a format reads it. Each part is checked as it is added, so that a problem has its place in the file.
// Names are not copied: they must last as long as the load.
#ifndef TRP_DRAFT_H
#define TRP_DRAFT_H

#include "base/map.h"
#include "base/memory.h"
#include "formats/common/document.h"
#include "formats/numbering.h"

/// What a format makes of two frames, or two clips, with one name.
typedef enum trp_repeats {
    TRP_REPEATS_WARNED,
    TRP_REPEATS_ALLOWED,
    TRP_REPEATS_REFUSED,
} trp_repeats;

typedef struct trp_draft_page {
    const char *label; ///< For messages.
    trp_size size;     ///< Zero unless the load checks images.
} trp_draft_page;

typedef struct trp_draft {
    trp_loader *loader;
    trp_sheet_desc desc; ///< But for its lists, which follow.
    trp_repeats repeats;
    TRP_ARRAY(trp_image_desc) images;
    TRP_ARRAY(trp_draft_page) pages; ///< One for each image.
    TRP_ARRAY(trp_frame_desc) frames;
    TRP_ARRAY(trp_clip_desc) clips;
    TRP_ARRAY(trp_slice_desc) slices;
    trp_map frame_names, clip_names;
    size_t step_count; ///< In all clips.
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

/// How a document names one of its images.
typedef struct trp_page_desc {
    const char *path; ///< May be null.
    bool first;       ///< Only a document's first image may turn out to be the one named after it.
    bool premultiplied;
} trp_page_desc;

/// These add an image and return its index: one that the document names, the document itself, and one as it is given.
uint32_t trp_draft_add_page(trp_draft *draft, const trp_document *document, const trp_place *place, trp_page_desc page);
uint32_t trp_draft_add_embedded(trp_draft *draft, const trp_document *document, trp_decoder decoder);
uint32_t trp_draft_add_image(trp_draft *draft, const trp_place *place, trp_image_desc image, const char *label);

/// Sets the sheet's resolution from that of its latest page; pages that disagree get a warning.
void trp_draft_set_resolution(trp_draft *draft, const trp_place *place, double resolution);

/// Even a bad frame is added, so that later ones keep their positions.
void trp_draft_add_frame(trp_draft *draft, const trp_place *place, trp_frame_desc frame);

/// Gives a side of 0 the length that the stored part needs. Widens a frame whose stored part sticks out of it, with a
/// warning, leaving the picture where it was.
void trp_draft_fit_frame(const trp_place *place, trp_frame_desc *frame);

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

/// Puts the keys in order of frame.
void trp_draft_add_slice(trp_draft *draft, const char *name, trp_slice_key *keys, size_t key_count);

/// Makes the sheet unless the load has failed, and frees the draft.
void trp_draft_finish(trp_draft *draft, trp_sheet **sheet);

#endif
