#include "common/placeholder.h"

#include "common/extent.h"
#include <math.h>
#include <stdlib.h>

enum { CHECK_SIDE = 4, BARE_SIDE = 64 };

static extent frames_extent(const trp_sheet_desc *sheet, uint32_t image) {
    extent needed = {1, 1};
    for (uint32_t i = 0; i < sheet->frame_count; i++) {
        const trp_rect rect = sheet->frames[i].rect;
        if (sheet->frames[i].image == image) {
            make_room(&needed, (double)rect.x + rect.width, (double)rect.y + rect.height);
        }
    }
    return needed;
}

// Only the image would say how many cells there are, so this makes room for those that the sheet mentions.
static extent grid_extent(const trp_sheet_desc *sheet) {
    const trp_grid_desc *grid = &sheet->grid;
    double cells = fmax(1, grid->name_count);
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        for (uint32_t step = 0; step < sheet->clips[i].step_count; step++) {
            cells = fmax(cells, sheet->clips[i].frames[step] + 1.0);
        }
    }
    const double columns = ceil(sqrt(cells));
    const double border = 2.0 * grid->margin - grid->spacing;
    return (extent){border + columns * ((double)grid->cell.width + grid->spacing),
                    border + ceil(cells / columns) * ((double)grid->cell.height + grid->spacing)};
}

static trp_rgba *checkered_pixels(size_t width, size_t height) {
    static const trp_rgba colors[] = {{255, 0, 255, 255}, {48, 48, 48, 255}};
    trp_rgba *pixels = calloc(width * height, sizeof *pixels);
    for (size_t i = 0; pixels != NULL && i < width * height; i++) {
        pixels[i] = colors[(i % width / CHECK_SIDE + i / width / CHECK_SIDE) % 2];
    }
    return pixels;
}

static trp_result lease_pixels(trp_renderer *renderer, const trp_image_desc *desc, trp_image *lease) {
    const trp_image failed = *lease;
    TRY(trp_image_acquire(renderer, desc, lease));
    TRY(trp_image_release(renderer, failed));
    TRY(trp_image_wait(renderer, *lease, INFINITY));
    // The pixels are laid out as the frames are, which is after any repacking.
    return desc->repack != NULL ? trp_image_update(renderer, *lease, (trp_point){0}, &desc->pixels) : TRP_OK;
}

trp_result acquire_placeholder(trp_renderer *renderer, const trp_sheet_desc *sheet, uint32_t image, trp_image *lease) {
    trp_image_desc desc = sheet->images[image];
    const extent needed = sheet->frame_count > 0       ? frames_extent(sheet, image)
                          : sheet->grid.cell.width > 0 ? grid_extent(sheet)
                                                       : (extent){BARE_SIDE, BARE_SIDE};
    const int32_t most = trp_renderer_device(renderer)->max_image_side;
    if (needed.width > most || needed.height > most) {
        return FAIL(TRP_ERROR_LIMIT, "%s: its placeholder would be %.0f x %.0f, over the device's limit of %d a side",
                    desc.url, needed.width, needed.height, most);
    }
    trp_rgba *pixels = checkered_pixels((size_t)needed.width, (size_t)needed.height);
    if (pixels == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    desc.pixels = (trp_pixels){(const uint8_t *)pixels, (int32_t)needed.width, (int32_t)needed.height};
    const trp_result result = lease_pixels(renderer, &desc, lease);
    free(pixels);
    return result;
}
