#include "formats/world/reading.h"

#include "frame/renderer.h"

const trp_read_options *trp_renderer_read_options(const trp_renderer *renderer) {
    return &renderer->cache.options;
}
