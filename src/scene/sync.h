// Keeping a scene in step with the cache: sources that arrive or fail, and sheets that are replaced.
#ifndef TRP_SYNC_H
#define TRP_SYNC_H

#include <troupe/scene.h>

/// Fails only if memory runs out, and can then be called again.
trp_result trp_scene_sync(trp_scene *scene);

#endif
