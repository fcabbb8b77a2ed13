#include "formats/ldtk/stacking.h"

#include "formats/common/memo.h"
#include <math.h>

// A tile and the corner of its cell lie within three squares each way.
enum { MOST_SQUARES = 9 };

typedef struct span {
    int32_t first, last;
} span;

// The corner counts, so that two tiles of one cell always meet.
static span squares_along(const trp_ldtk_layer *layer, int32_t cell, float shift) {
    const double square = TRP_MAX(layer->side, layer->tileset->side);
    const double corner = (double)cell * layer->side;
    const int32_t first = (int32_t)floor((corner + fmin(shift, 0)) / square);
    const int32_t last = (int32_t)ceil((corner + fmax((double)shift + layer->tileset->side, 1)) / square) - 1;
    return (span){first, last};
}

static uint32_t plane_after(const trp_ldtk_tile *earlier, trp_point cell) {
    const bool follows = cell.y != earlier->cell.y ? cell.y > earlier->cell.y : cell.x > earlier->cell.x;
    return TRP_MIN(earlier->plane + !follows, (uint32_t)TRP_LDTK_PLANES);
}

void trp_ldtk_stack(trp_ldtk_stacking *stacking, trp_ldtk_tile *tile, trp_vec2 shift) {
    const span across = squares_along(stacking->layer, tile->cell.x, shift.x);
    const span down = squares_along(stacking->layer, tile->cell.y, shift.y);
    trp_ldtk_tile *squares[MOST_SQUARES];
    size_t count = 0;
    tile->plane = 0;
    for (trp_point at = {0, down.first}; at.y <= down.last; at.y++) {
        for (at.x = across.first; at.x <= across.last && count < MOST_SQUARES; at.x++) {
            trp_ldtk_tile *latest = trp_recall(&stacking->latest, (trp_bytes){&at, sizeof at});
            if (latest != NULL) {
                tile->plane = TRP_MAX(tile->plane, plane_after(latest, tile->cell));
            } else {
                latest = trp_remember(stacking->loader, &stacking->latest, (trp_bytes){&at, sizeof at}, sizeof *latest);
            }
            squares[count] = latest;
            count += latest != NULL;
        }
    }
    for (size_t i = 0; i < count; i++) {
        *squares[i] = *tile;
    }
}
