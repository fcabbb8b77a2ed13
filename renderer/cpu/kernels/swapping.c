// Between RGBA and BGRA.
#include "cpu/kernels.h"
#include "lanes.h"

static inline words swapped(words pixels) {
    const words red_blue = pixels & 0x00ff00ff;
    return (pixels & 0xff00ff00) | red_blue << 16 | red_blue >> 16;
}

void TRP_KERNEL(copy_swapped)(void *to, const void *from, size_t count) {
    const size_t whole = count / LANES * sizeof(words);
    for (size_t done = 0; done < whole; done += sizeof(words)) {
        store((char *)to + done, swapped(load((const char *)from + done)));
    }
    words rest = {0};
    memcpy(&rest, (const char *)from + whole, count % LANES * sizeof(uint32_t));
    rest = swapped(rest);
    memcpy((char *)to + whole, &rest, count % LANES * sizeof(uint32_t));
}
