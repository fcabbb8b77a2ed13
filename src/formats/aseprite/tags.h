// Aseprite's tags, which its JSON and its own files share.
#ifndef TRP_TAGS_H
#define TRP_TAGS_H

#include "formats/draft.h"

/// As the binary files number them.
typedef enum trp_direction {
    TRP_DIRECTION_FORWARD,
    TRP_DIRECTION_REVERSE,
    TRP_DIRECTION_PINGPONG,
    TRP_DIRECTION_PINGPONG_REVERSE,
    TRP_DIRECTION_COUNT,
} trp_direction;

typedef struct trp_tag {
    trp_place place; ///< Holds the tag's name.
    int32_t from, to;
    trp_direction direction;
    uint32_t repeat;            ///< One-way passes; 0 is for ever.
    const trp_numbered *frames; ///< What `from` and `to` count, unless that is all of the draft's frames.
} trp_tag;

/// Adds a clip for each tag. `durations` has seconds for each of the draft's frames.
void trp_add_tags(trp_draft *draft, const trp_tag *tags, size_t count, const double *durations);

/// Adds the clip "all", so that an animation with no tags can play too. A single frame gets none.
/// `repeat` is as in a tag.
void trp_add_timeline(trp_draft *draft, const trp_place *place, const double *durations, uint32_t repeat);

#endif
