// What the names of an Aseprite export's frames say of where each frame came from.
#ifndef TRP_STRIPS_H
#define TRP_STRIPS_H

#include "formats/draft.h"

/// Frames of one stem, in order of number: a sprite, or one layer or tag of a sprite.
typedef struct trp_strip {
    const trp_numbered *frames; ///< Those with no number in their name are numbered from 0.
    int32_t length;
} trp_strip;

typedef struct trp_strips {
    trp_numbered *frames; ///< All of the draft's, strip after strip.
    int32_t frame_count;
    TRP_ARRAY(trp_strip) list;
} trp_strips;

/// Both have no strips if memory runs out. The second makes one strip of all frames, whatever their stems, and has none
/// unless each frame has a number of its own.
trp_strips trp_find_strips(const trp_draft *draft);
trp_strips trp_find_timeline(const trp_draft *draft);

/// How many of the strip's frames have a lower number.
int32_t trp_strip_count_below(const trp_strip *strip, uint64_t number);

/// Whether a name ends as Aseprite's default ones do, like "hero 0.aseprite".
bool trp_is_default_name(const trp_numbered *name);

/// The "(body)" that ends the first `length` bytes of a name, as in "hero (body)"; else empty.
trp_bytes trp_layer_in_name(const char *name, size_t length);

#endif
