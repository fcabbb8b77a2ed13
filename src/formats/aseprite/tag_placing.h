// Finding the frames of each tag in an Aseprite export. Tags count the frames of their own sprite, while the export may
// hold only some of those, or the frames of several sprites, layers or tags. Only the frames' names tell which.
#ifndef TRP_TAG_PLACING_H
#define TRP_TAG_PLACING_H

#include "formats/aseprite/tags.h"

typedef struct trp_placed_tags {
    TRP_ARRAY(trp_tag) tags; ///< Without those that cannot be placed, which get a warning.
    /// For each of the draft's frames, its number in its sprite. Null if that is its position, or is of no one sprite.
    uint32_t *sources;
    bool several_sprites;
} trp_placed_tags;

trp_placed_tags trp_place_tags(const trp_draft *draft, const trp_tag *tags, size_t count);

#endif
