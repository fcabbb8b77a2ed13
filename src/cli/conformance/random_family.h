// Random families among the actors of a random scene.
#ifndef CLI_CONFORMANCE_RANDOM_FAMILY_H
#define CLI_CONFORMANCE_RANDOM_FAMILY_H

#include "conformance/figure.h"

/// Gives the figure a parent, in place of any that it has, unless the one that is drawn cannot be.
trp_result random_family_attach(random_scene *made, figure *who);

/// Fails if the actor's pose jumps.
trp_result random_family_detach(random_scene *made, figure *who);

/// Gives an `unsettled` figure a rotation and a scale that the model knows. Call it before anything depends on them.
trp_result random_family_settle(random_scene *made, figure *who);

#endif
