// Putting a layout's layers and actors into the scene, all or nothing.
#ifndef TRP_SHOWING_H
#define TRP_SHOWING_H

#include "world/recording.h"

/// Puts a recording in place of what is shown. On failure that stays.
trp_result trp_world_show(trp_world *world, trp_recording *recording);

#endif
