// How a renderer reads files. It stands apart because the image loader and the file loader share the name trp_loader.
#ifndef TRP_READING_H
#define TRP_READING_H

#include <troupe/renderer.h>

/// Its allocator, io and limits, with the defaults filled in.
const trp_read_options *trp_renderer_read_options(const trp_renderer *renderer);

#endif
