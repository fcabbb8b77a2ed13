// Moving actors over to a sheet's new definition.
#ifndef TRP_REBIND_H
#define TRP_REBIND_H

#include "scene/scene.h"

/// Rebinds the actors of every sheet that was replaced. Fails only if memory runs out, and can then be called again.
trp_result trp_rebind_replaced(trp_scene *scene);

#endif
