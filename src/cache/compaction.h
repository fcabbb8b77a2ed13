// Choosing the moves that empty thinly used pages.
#ifndef TRP_COMPACTION_H
#define TRP_COMPACTION_H

#include "cache/atlas.h"

/// If a page can be spared, gives a second place to an image on it, or to one in its way. Else null.
trp_region *trp_compaction_plan_move(trp_atlas *atlas);

#endif
