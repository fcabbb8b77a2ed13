// Bounds on posed actors, for culling. A family is culled as one, by a disc round its root.
#ifndef TRP_REACH_H
#define TRP_REACH_H

#include "scene/scene.h"

/// Has the reach of an actor's ancestors allow for its own, and logs the change. Reaches only grow that way.
void trp_reach_widen(trp_scene *scene, uint32_t slot);

/// Works out anew the reach of an actor and its descendants, and widens that of its ancestors.
void trp_reach_measure(trp_scene *scene, uint32_t top);

/// Measures every family, if frames or margins have grown since the last call.
void trp_reach_sync(trp_scene *scene);

#endif
