#include "formats/font/bmfont.h"

void trp_bmfont_set_common(trp_bmfont *file, const trp_place *place, trp_bmfont_common common) {
    if (common.line_height < 1) {
        trp_complain(place, "lineHeight must be above 0, not %d", (int)common.line_height);
    }
    file->has_common = true;
    file->common = common;
}

void trp_bmfont_add_kerning(trp_bmfont *file, uint32_t first, uint32_t second, float amount) {
    const trp_kerning kerning = {first, second, (uint32_t)file->kernings.count, amount};
    TRP_APPEND(file->loader, file->kernings, kerning);
}
