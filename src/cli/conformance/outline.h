// A shape on the oracle's screen, and how much of each pixel it covers, from the rules of docs/shapes.md.
#ifndef CLI_CONFORMANCE_OUTLINE_H
#define CLI_CONFORMANCE_OUTLINE_H

#include "conformance/canvas.h"
#include "conformance/placement.h"
#include "conformance/rounded_box.h"

typedef struct oracle_outline {
    const trp_shape *desc;
    oracle_bounds bounds;
    bool doubtful;                     ///< Snapping could have gone either way.
    rounded_box box, hole;             ///< Of a rectangle or a circle.
    oracle_point points[MOST_POINTS];  ///< Of any other shape, as the rest is. Before any transform.
    oracle_point corners[MOST_POINTS]; ///< The same points on screen.
    size_t point_count;
    rounded_box lines[MOST_POINTS];
    size_t line_count;
} oracle_outline;

void oracle_place_outline(const oracle_view *view, const oracle_sprite *sprite, oracle_outline *outline);

/// Lists the coverage of each time that the pixel is blended, and returns how many those are. A rectangle or a circle
/// always has one.
size_t oracle_outline_cover(const oracle_outline *outline, oracle_point centre, const oracle_tolerance *tolerance,
                            oracle_coverage blends[MOST_POINTS]);

#endif
