// Random clip rectangles, masks and effect parameters, on the families and layers of a random scene.
#ifndef CLI_CONFORMANCE_RANDOM_CLIPPING_H
#define CLI_CONFORMANCE_RANDOM_CLIPPING_H

#include "conformance/figure.h"

/// Sets, replaces or ends some of the figure's, as far as the scene has them.
trp_result random_clipping_change(random_scene *made, figure *who);

/// The same for a layer, by its number.
trp_result random_clipping_change_layer(random_scene *made, uint32_t number);

#endif
