// Frames that are numbered in their names, and the clips that follow from that.
#ifndef TRP_NUMBERING_H
#define TRP_NUMBERING_H

#include "base/arena.h"
#include <troupe/sheet.h>

/// "walk_07.png" has the stem "walk" and the number 7.
typedef struct trp_numbered {
    const char *stem; ///< Not closed by a zero.
    size_t stem_length;
    bool has_number;
    uint64_t number; ///< A longer one than fits counts as the largest.
    trp_frame_index frame;
} trp_numbered;

typedef struct trp_clip_list {
    trp_clip_desc *items; ///< Each has only its name, `frames` and `step_count`.
    size_t count;
} trp_clip_list;

/// The length of a name without its image extension, if it has one.
size_t trp_length_before_extension(const char *name);

/// Whether a character can stand between the parts of a name.
bool trp_is_separator(char character);

/// `name` may be null.
trp_numbered trp_split_name(const char *name);
void trp_split_names(const trp_frame_desc *frames, size_t count, trp_numbered *numbered);

bool trp_same_stem(const trp_numbered *first, const trp_numbered *second);

/// Makes a clip, in numeric order, of each stem that `least` or more of the frames have. It reorders `frames`.
/// The clips come in the order in which their stems first appear.
trp_result trp_clips_from_numbers(trp_arena *arena, trp_numbered *frames, size_t count, size_t least,
                                  trp_clip_list *clips);

/// Makes a clip of each two or more frames whose names differ only in a trailing number.
trp_result trp_clips_from_names(trp_arena *arena, const trp_frame_desc *frames, size_t count, trp_clip_list *clips);

/// The same, but that "burst 10000" and "burst 20000" begin the clips "burst 1" and "burst 2".
trp_result trp_clips_from_symbols(trp_arena *arena, const trp_frame_desc *frames, size_t count, trp_clip_list *clips);

#endif
