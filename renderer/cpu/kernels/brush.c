#include "brush.h"

#include <stdlib.h>

static inline float across_from_corner(const sampler *from, int32_t x) {
    return (float)(x + from->tile.x) + 0.5F - from->corner.x;
}

// An upright sprite may be drawn texel for pixel and yet not be a direct item, as when the scissor cuts it. Its pixels
// in the band are from row `first` to row `last`.
static void fetch_in_place_if_unscaled(brush *made, const sampler *from, const trp_item *item, int32_t first,
                                       int32_t last) {
    const grid *frame = &from->fine;
    if (from->smoothed || made->is_slanted || fabsf(from->u.across) != 1 || abs(frame->steps.x) != 1 ||
        fabsf(from->v.down) != 1) {
        return;
    }
    const int32_t left = (int32_t)(across_from_corner(from, item->left) * from->u.across);
    const int32_t right = left + (int32_t)from->u.across * (item->right - 1 - item->left);
    const ptrdiff_t stride = from->v.down > 0 ? frame->steps.y : -frame->steps.y;
    // Far out in a vast picture, rounding can put an edge on a pixel's centre, and the lookup then needs its clamp.
    if (TRP_MIN(left, right) < 0 || TRP_MAX(left, right) > frame->last.x ||
        from->rows.first[last] - from->rows.first[first] != (last - first) * stride) {
        return;
    }
    const bool forwards = (from->u.across > 0) == (frame->steps.x > 0);
    const ptrdiff_t corner = from->rows.first[first] - first * stride + (ptrdiff_t)left * frame->steps.x;
    made->fetching = forwards ? FETCH_FORWARDS : FETCH_BACKWARDS;
    made->rows = (texel_rows){frame->first, forwards ? corner - item->left : corner + item->left, stride};
}

// Returns the mask's opacity.
static float prepare_cutter(const source *from, const trp_gpu_clipping *clipping, trp_point tile, trp_point rows,
                            cutter *made) {
    made->clipping = clipping != NULL && trp_clipping_is_masked(clipping) ? clipping : NULL;
    if (made->clipping == NULL) {
        return 1;
    }
    const trp_gpu_mask *mask = &clipping->mask;
    if ((mask->mode & TRP_MASK_FRAME) != 0) {
        const trp_gpu_frame *frame = &from->streams.frames[mask->frame];
        const uint32_t slot = from->batch->constants.slot_of_masks;
        TRP_KERNEL(aim_at_mask)
        (&made->mask, mask, frame, slot != 0 ? trp_batch_page(from->batch, slot) : page_of(from, frame), tile);
        TRP_KERNEL(find_rows)(&made->mask, rows.x, rows.y);
    }
    return mask->opacity;
}

bool TRP_KERNEL(make_brush)(const source *from, const trp_item *item, int32_t top, brush *made, brush_kit *kit) {
    const trp_batch *batch = from->batch;
    const trp_point tile = {(int32_t)batch->constants.tile.x, (int32_t)batch->constants.tile.y + top};
    const int32_t first = TRP_MAX(item->top - top, 0);
    const int32_t end = TRP_MIN(item->bottom - top, TRP_BAND_ROWS);
    trp_instance instance;
    placed sprite;
    const trp_gpu_layer *layer = find_instance(from, batch->features, item->entry, &instance);
    kit->sampler.tile = tile;
    if (!place(from, layer, &instance, item->entry, &sprite) ||
        (!sprite.is_shape && !TRP_KERNEL(aim)(&kit->sampler, &sprite, page_of(from, sprite.quad.frame)))) {
        return false;
    }
    sprite.opacity *=
        prepare_cutter(from, clipping_of(from, layer, instance.slot), tile, (trp_point){first, end}, &kit->cutter);
    const trp_gpu_look *look = &instance.look;
    const uint32_t opacity = (uint32_t)((float)as_opacity(look->opacity) * sprite.opacity + 0.5F);
    mix_ink(&made->ink, tint_of(look), opacity, (look->flags & TRP_LOOK_ADDITIVE) != 0);
    if (added_of(look) != 0 || batch->equation != TRP_EQUATION_OVER) {
        enrich_ink(&made->ink, added_of(look), opacity, batch->equation);
    }
    made->is_slanted = find_edges(sprite.corners, kit->edges);
    made->fetching = sprite.is_shape || kit->cutter.clipping != NULL ? FETCH_CUT : FETCH_SAMPLES;
    made->rows = (texel_rows){0};
    kit->cutter.is_shape = sprite.is_shape;
    if (sprite.is_shape) {
        kit->cutter.contour = sprite.contour;
        return true;
    }
    TRP_KERNEL(find_rows)(&kit->sampler, first, end);
    if (made->fetching == FETCH_SAMPLES && kit->sampler.is_upright) {
        fetch_in_place_if_unscaled(made, &kit->sampler, item, first, end - 1);
    }
    return true;
}
