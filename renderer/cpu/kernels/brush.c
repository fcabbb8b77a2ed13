#include "brush.h"

// A sprite may be drawn texel for pixel and yet not be a direct item, as when the scissor cuts it. The pixel at `x` in
// `row` is one of its own.
static void fetch_in_place_if_unscaled(brush *made, const sampler *from, int32_t x, int32_t row) {
    const grid *frame = &from->fine;
    const float step = from->u.across * (float)frame->steps.x;
    if (from->smoothed || made->is_slanted || fabsf(from->u.across) != 1 || fabsf(step) != 1 ||
        fabsf(from->v.down) != 1) {
        return;
    }
    const ptrdiff_t column = (ptrdiff_t)(across_from_corner(from, x) * from->u.across);
    const ptrdiff_t stride = from->v.down > 0 ? frame->steps.y : -frame->steps.y;
    const ptrdiff_t first = from->rows.first[row] - row * stride + column * frame->steps.x;
    made->fetching = step > 0 ? FETCH_FORWARDS : FETCH_BACKWARDS;
    made->rows = (texel_rows){frame->first, step > 0 ? first - x : first + x, stride};
}

bool TRP_KERNEL(make_brush)(const source *from, const trp_item *item, int32_t top, brush *made,
                            brush_kit *kit) {
    const trp_batch *batch = from->batch;
    const trp_point tile = {(int32_t)batch->constants.tile.x, (int32_t)batch->constants.tile.y + top};
    placed sprite;
    place(from, item->slot, &sprite);
    if (!TRP_KERNEL(aim)(&kit->sampler, &sprite, page_of(from, sprite.quad.frame), tile)) {
        return false;
    }
    const uint32_t opacity = (uint32_t)((float)as_opacity(sprite.look->opacity) * sprite.opacity + 0.5F);
    mix_ink(&made->ink, tint_of(sprite.look), opacity, (sprite.look->flags & TRP_LOOK_ADDITIVE) != 0);
    if (added_of(sprite.look) != 0 || batch->equation != TRP_EQUATION_OVER) {
        enrich_ink(&made->ink, added_of(sprite.look), opacity, batch->equation);
    }
    made->is_slanted = find_edges(sprite.corners, kit->edges);
    made->fetching = FETCH_SAMPLES;
    made->rows = (texel_rows){0};
    const int32_t first = TRP_MAX(item->top - top, 0);
    TRP_KERNEL(find_rows)(&kit->sampler, first, TRP_MIN(item->bottom - top, TRP_BAND_ROWS));
    if (kit->sampler.is_upright) {
        fetch_in_place_if_unscaled(made, &kit->sampler, item->left, first);
    }
    return true;
}
