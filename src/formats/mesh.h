// The triangles of a frame that was packed as a polygon, whose rectangle holds parts of its neighbours too.
#ifndef TRP_MESH_H
#define TRP_MESH_H

#include "formats/common/field.h"
#include "formats/draft.h"

/// Gives the treatment the triangles that `indices` makes of `points`, which are in the image's pixels. Each is text
/// with spaces or commas between its numbers, or a JSON list of them, or of lists of them. A mesh that cannot be used
/// becomes the frame's fault.
void trp_read_mesh(const trp_place *place, trp_field points, trp_field indices, trp_frame_desc *frame,
                   trp_treatment *treatment);

#endif
