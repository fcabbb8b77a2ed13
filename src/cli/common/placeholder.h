// Checkered pixels in the place of a missing image.
#ifndef CLI_PLACEHOLDER_H
#define CLI_PLACEHOLDER_H

#include "common/report.h"

/// Gives the URL of one of a sheet's images enough pixels for every frame on it, and swaps `lease` for one on those.
trp_result acquire_placeholder(trp_renderer *renderer, const trp_sheet_desc *sheet, uint32_t image, trp_image *lease);

#endif
