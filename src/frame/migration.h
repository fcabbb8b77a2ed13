// Effects are shaders, so a renderer that took the CPU by itself moves to a driver for its first one. That is a
// recovery on another backend, but for what only the device has: targets' pixels, and readbacks.
#ifndef TRP_MIGRATION_H
#define TRP_MIGRATION_H

#include <troupe/effect.h>

/// trp_effect_create(), on the first driver that can run the effect. If none can, the renderer is as it was.
trp_result trp_migrate_for_effect(trp_renderer *renderer, const trp_effect_desc *desc, trp_effect *effect);

#endif
