// Copies of targets on their way to the host.
#ifndef TRP_READBACKS_H
#define TRP_READBACKS_H

#include <troupe/renderer.h>

/// Gives up what the readbacks have on the device. They then fail.
void trp_readbacks_drop(trp_renderer *renderer);

void trp_readbacks_free(trp_renderer *renderer);

#endif
