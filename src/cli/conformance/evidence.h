// Pictures that show people where a drawn picture is wrong.
#ifndef CLI_CONFORMANCE_EVIDENCE_H
#define CLI_CONFORMANCE_EVIDENCE_H

#include "conformance/canvas.h"

typedef struct evidence {
    trp_picture expected, drawn;
    trp_picture marked; ///< Red where it is wrong, blue where it is masked, and otherwise grey, lighter under sprites.
} evidence;

/// The caller destroys `pictures`. See is_pixel_wrong() for `twin`.
trp_result gather_evidence(const oracle_canvas *canvas, const trp_picture *drawn, const trp_picture *twin,
                           evidence *pictures);

void destroy_evidence(evidence *pictures);

/// By the canvas, or by not being that of `twin` where it must be.
bool is_pixel_wrong(const oracle_canvas *canvas, const trp_picture *drawn, const trp_picture *twin, size_t index);

#endif
