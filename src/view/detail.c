#include "view/detail.h"

#include <math.h>

// A larger cell costs more in pixels than as a sprite.
static const double LARGEST_CELL_PIXELS = 6 * 6;

// An overview stills the tiles, so it waits until they are many. It waits much longer unless they are shrunk, or if an
// effect would take its patches for their frames.
static const double MANY_SHRUNK_TILES = 1 << 14;
static const double MANY_TILES = 1 << 20;

trp_detail trp_detail_of(const trp_projection *projection, const trp_layer_state *layer) {
    const trp_layer_tiles *tiles = &layer->tiles;
    if (tiles->tilemaps.count == 0) {
        return TRP_DETAIL_ANY;
    }
    const double zoom = (double)projection->content_scale * (layer->desc.screen_space ? 1 : projection->camera.zoom);
    const double cell_pixels = tiles->cell_area * zoom * zoom;
    const double in_view =
        fmin((double)projection->viewport.width * projection->viewport.height / cell_pixels, (double)tiles->count);
    if (layer->desc.no_overview || tiles->unreadable || cell_pixels >= LARGEST_CELL_PIXELS ||
        in_view <= (tiles->texel * zoom <= 0.5 && layer->desc.effect.id == 0 ? MANY_SHRUNK_TILES : MANY_TILES)) {
        return TRP_DETAIL_TILES;
    }
    const double level = fmax(round(-log2(zoom)), floor(log2((double)tiles->texel))) - TRP_FINEST_EXPONENT;
    return (trp_detail)fmin(TRP_DETAIL_FINEST + fmax(level, 0), TRP_DETAIL_COARSEST);
}
