// Clip rectangles and masks, on a layer or a family. They cost no draw call, and picking respects them.
// docs/shapes.md says how they nest.
#ifndef TRP_CLIPPING_H
#define TRP_CLIPPING_H

#include "view.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Shows an actor and its descendants only inside a box, or everywhere again if that is null. The box is measured as a
/// child's position is, so it moves, turns and scales with the actor. Refuses one that is not finite, or has a negative
/// size.
TRP_API trp_result trp_actor_set_clip_rect(trp_scene *scene, trp_actor actor, const trp_box *box);

/// Multiplies the opacity of an actor and its descendants, at each pixel, by the alpha that `mask` has there, in place
/// of any mask that the actor had. A null `mask` ends that, and so does destroying it.
///
/// The mask is an actor of the same scene, in any layer, that shows a frame, a rectangle or a circle. It counts as it
/// would be drawn, with its motion, clip, filter and opacity, whether or not it is visible: hide it unless it is to be
/// drawn too. While it shows anything else, nothing shows through it. Returns TRP_ERROR_ARGUMENT if it does so now
/// because it is another shape, an emitter, or the root of a label or a panel.
TRP_API trp_result trp_actor_set_mask(trp_scene *scene, trp_actor actor, trp_actor mask);

/// Shows a layer only inside a box, or everywhere again if that is null. The box is in screen units from the viewport's
/// top left, so the layer's offset and the camera scroll under it.
TRP_API trp_result trp_layer_set_clip_rect(trp_scene *scene, trp_layer layer, const trp_box *box);

/// trp_actor_set_mask(), for all that a layer draws.
TRP_API trp_result trp_layer_set_mask(trp_scene *scene, trp_layer layer, trp_actor mask);

#ifdef __cplusplus
}
#endif
#endif
