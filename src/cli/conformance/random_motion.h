// Random motion for the actors of a random scene.
#ifndef CLI_CONFORMANCE_RANDOM_MOTION_H
#define CLI_CONFORMANCE_RANDOM_MOTION_H

#include "conformance/figure.h"

/// Starts or stops a velocity and a spin, a tween or a lifetime.
trp_result random_motion_change(random_scene *made, figure *who);

#endif
