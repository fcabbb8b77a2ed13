// Work that no single change calls for, done once many have made it pay.
#ifndef TRP_UPKEEP_H
#define TRP_UPKEEP_H

#include <troupe/scene.h>

/// Called by each advance and draw, after trp_scene_sync(). Gives memory back once most slots have been vacant for some
/// seconds of frames, which gives the actors other slots. Fails only if memory runs out, and then changes nothing.
trp_result trp_upkeep_reclaim(trp_scene *scene);

/// Called by each draw. Puts a layer's members in order of birth, once sorting them has cost as much as that does.
trp_result trp_upkeep_unshuffle(trp_scene *scene);

#endif
