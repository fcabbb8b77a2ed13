#include "geometry/streams.h"

uint32_t trp_uneven_step(const trp_gpu_frame *frames, uint32_t count, uint32_t phase) {
    uint32_t found = 0;
    for (uint32_t left = count; left > 1; left -= left / 2) {
        found += frames[found + left / 2].start <= phase ? left / 2 : 0;
    }
    return found;
}
