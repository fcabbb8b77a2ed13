// Random emitters among the actors of a random scene.
#ifndef CLI_CONFORMANCE_RANDOM_EMITTER_H
#define CLI_CONFORMANCE_RANDOM_EMITTER_H

#include "conformance/figure.h"

/// Makes the figure an emitter. One that is already is set anew, bursts, stops, is moved or becomes ordinary.
trp_result random_emitter_change(random_scene *made, figure *who);

#endif
