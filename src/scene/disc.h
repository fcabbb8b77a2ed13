// The disc that holds all that a posed actor and its descendants can draw.
#ifndef TRP_DISC_H
#define TRP_DISC_H

#include "scene/snapshot.h"

typedef struct trp_disc {
    trp_vec2 center;
    float reach;
} trp_disc;

/// How far from its position it can draw at any time, if its ancestors scale nothing up. `kin` may be null.
float trp_posed_reach(const trp_streams *streams, const trp_kin *kin, float margin, uint32_t slot);

/// How far from its parent's position a child's can be at any time.
float trp_child_distance(const trp_streams *streams, uint32_t slot);

/// That of a posed member: where it is now, or in a layer that is `swept`, for the member's present interval.
trp_disc trp_member_disc(const trp_snapshot *scene, const trp_layer_state *layer, uint32_t slot);

#endif
