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
    uint32_t repeat; ///< One-way passes; 0 is for ever.
} trp_tag;

/// Adds a clip for each tag. `durations` has seconds for each of the draft's frames.
void trp_add_tags(trp_draft *draft, const trp_tag *tags, size_t count, const double *durations);

/// Adds the clip "all", so that an animation with no tags can play too. A single frame gets none.
void trp_add_timeline(trp_draft *draft, const trp_place *place, const double *durations);

/// In a sheet of several sprites, each one's tags count from its own first frame. Moves them to where the names of the
/// draft's frames say they belong, or warns that the names do not say. Returns whether any moved.
bool trp_place_tags(const trp_draft *draft, const trp_place *place, trp_tag *tags, size_t count);

#endif
