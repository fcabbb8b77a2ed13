// The oracle's eases: Robert Penner's curves, as easings.net gives them.
#ifndef CLI_CONFORMANCE_EASING_H
#define CLI_CONFORMANCE_EASING_H

#include <troupe/troupe.h>

#define FULL_TURN 6.283185307179586

/// `fraction` is clamped from 0 to 1.
double oracle_ease(trp_ease ease, double fraction);

#endif
