// Random shapes among the actors of a random scene, and in its immediate list.
#ifndef CLI_CONFORMANCE_RANDOM_SHAPE_H
#define CLI_CONFORMANCE_RANDOM_SHAPE_H

#include "conformance/figure.h"

/// Whether the figure is to show a shape this time. It rolls only if the scene has shapes.
bool random_shape_is_next(random_scene *made, const figure *who);

/// Creates the figure's actor, from its look.
trp_result random_shape_create(random_scene *made, figure *who);

/// In place of what the figure shows.
trp_result random_shape_give(random_scene *made, figure *who);

/// Changes the size or the pivot of a figure that shows a shape.
trp_result random_shape_resize(random_scene *made, figure *who);

/// Call it once a figure that may have shown a shape has been given a frame or a clip.
trp_result random_shape_end(random_scene *made, figure *who);

/// Submits the scene's list of shapes and sprites, if it has one. About half are as they were last time. Call it once
/// before each draw.
trp_result random_shape_submit(random_scene *made);

#endif
