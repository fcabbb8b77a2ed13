// Dropping sprites that opaque ones in front hide completely, and trimming small unscaled ones to what shows of them.
//
// It is exact because it is conservative: a sprite is taken to touch every pixel that rounding or filtering could let
// it, and to cover only those that it must. Rotated sprites can be hidden, but hide nothing.
#ifndef TRP_OCCLUSION_H
#define TRP_OCCLUSION_H

#include "scene/order.h"
#include "view/coverage.h"
#include "view/shot.h"

/// Lists those of `slots`, which are in draw order, that may show, and for each its element of TRP_STREAM_TRIM.
trp_result trp_occlude(trp_coverage *coverage, const trp_scene *scene, const trp_shot *shot, const trp_slots *slots,
                       trp_slots *kept, trp_slots *trims);

#endif
