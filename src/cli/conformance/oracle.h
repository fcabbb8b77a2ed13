// A slow CPU rasteriser, written from the documented rules. It shares no code with the library.
#ifndef CLI_CONFORMANCE_ORACLE_H
#define CLI_CONFORMANCE_ORACLE_H

#include "conformance/canvas.h"
#include "conformance/placement.h"

/// Sorts the sprites, and draws them over the canvas.
///
/// Each blend and each smoothed sample adds to what its pixel is allowed, and a sprite on top scales that as it scales
/// the colour. A pixel is masked if its centre is within 1/32 pixel of a quad's edge or, under the nearest filter, of a
/// texel of another colour, and under a sprite whose snapping, or whose order by y, is nearly a tie.
///
/// Exact ties are not masked. Under the nearest filter, a centre on the edge of an upright quad, or of one of its
/// texels, belongs to what lies to the right of it or below it on screen. Snapping rounds a half down.
///
/// Where a shape, a clip rectangle or a mask leaves a range of coverages open, the pixel is allowed all of them.
void oracle_draw(oracle_canvas *canvas, const oracle_view *view, oracle_sprite *sprites, size_t count);

#endif
